/* Sends agents' events through one function, such as a serial port's, for `etho view` to replay.
 *
 *     static etho_trace_stream stream;
 *     void etho_trace(const etho_event *event) { etho_trace_stream_write(&stream, event, put); }
 *
 * It needs no libc and no heap, and has no room to remember what it has sent. So it sends all that
 * is active and all timers in each tick, and the reader works out what is new. It also repeats the
 * names now and then, for whoever starts to listen late. docs/chip-tracing.md has the format. */
#ifndef ETHO_TRACE_STREAM_H
#define ETHO_TRACE_STREAM_H

#include "etho_trace_text.h"

/* Ticks between repeats of the names, up to 255; or 0 for none. As it is a prime, each agent of a
 * frame has its turn. */
#ifndef ETHO_TRACE_REPEAT
#define ETHO_TRACE_REPEAT 251
#endif

/* It begins zeroed. Its members are volatile because an interrupt may raise an event. */
typedef struct {
    const void *volatile agent; /* that the last line was about */
    volatile uint32_t hash;     /* of that agent's variables, as they were last sent */
    volatile uint16_t
        declared; /* the low bits of the address of the definition that was last declared */
    volatile uint8_t ticks; /* since the last repeat */
    volatile uint8_t stage;
} etho_trace_stream;

/* Call this from etho_trace(). `put` sends one byte, and waits if it has to. */
static inline void etho_trace_stream_write(etho_trace_stream *stream, const etho_event *event,
                                           void (*put)(char c));

/* ---- Lines ---- */

static inline void etho_stream_put(void *put, char c)
{
    (*(void (**)(char))put)(c);
}

/* As its bits, since decimals would take kilobytes of code. */
static inline void etho_stream_put_float(const etho_sink *sink, float real)
{
    union {
        float real;
        uint32_t bits;
    } same = {real};
    etho_put(sink, '%');
    etho_put_digits(sink, same.bits, 16);
}

static inline void etho_stream_put_names(const etho_subject *subject, bool is_first)
{
    const etho_sink *sink = subject->sink;
    const etho_definition *definition = subject->definition;
    etho_put_name(sink, ETHO_TEXT("etho trace 3"));
    etho_put_line(sink, is_first ? ETHO_TEXT("") : ETHO_TEXT(" continued"));
    etho_put_name(sink, ETHO_TEXT("definition"));
    etho_put_word(sink, ETHO_READ(definition->name));
    etho_put_index(sink,
                   ETHO_READ(definition->unit_count) + ETHO_READ(definition->transition_count) +
                       ETHO_READ(definition->variable_count) + ETHO_READ(definition->timer_count));
    etho_put(sink, '\n');
    etho_put_declarations(sink, definition, subject->agent);
}

static inline void etho_stream_put_units(const etho_subject *subject)
{
    etho_put(subject->sink, '=');
    for (unsigned i = 0; i < ETHO_READ(subject->definition->unit_count); i++) {
        if (etho_unit_is_active(subject->definition, subject->agent, ETHO_FIRST_STATE + i)) {
            etho_put_index(subject->sink, i);
        }
    }
    etho_put(subject->sink, '\n');
}

static inline void etho_stream_hash_variable(void *hash, const etho_variable *variable)
{
    *(uint32_t *)hash = etho_hash_value(*(uint32_t *)hash, &variable->value);
}

static inline void etho_stream_put_variable(void *subject, const etho_variable *variable)
{
    const etho_sink *sink = ((const etho_subject *)subject)->sink;
    etho_put(sink, ' ');
    etho_put_value(sink, &variable->value);
}

static inline void etho_stream_put_timer(void *context, const etho_timer *timer)
{
    const etho_subject *subject = (const etho_subject *)context;
    etho_put(subject->sink, ' ');
    if (etho_is_cooldown(timer) ||
        etho_unit_is_active(subject->definition, subject->agent, timer->unit)) {
        etho_put_digits(subject->sink, timer->left, 10);
    } else {
        etho_put(subject->sink, '-');
    }
}

/* ---- Events ---- */

/* Names go before an agent's first tick, unless they were the last to go. */
static inline void etho_stream_select(etho_trace_stream *stream, const etho_subject *subject,
                                      bool is_tick)
{
    const etho_definition *definition = subject->definition;
    uint16_t address = (uint16_t)(uintptr_t)definition;
    uint8_t ticks = (uint8_t)(stream->ticks + is_tick);
    bool is_due = ETHO_TRACE_REPEAT > 0 && ticks == ETHO_TRACE_REPEAT;
    stream->ticks = is_due ? 0 : ticks;
    if (is_due || !stream->agent ||
        (address != stream->declared &&
         !etho_unit_is_active(definition, subject->agent, ETHO_FIRST_STATE))) {
        etho_stream_put_names(subject, !stream->agent);
        stream->declared = address;
        stream->hash = ~stream->hash;
    }
    stream->agent = subject->agent;
    etho_put(subject->sink, '@');
    etho_put_word(subject->sink, ETHO_READ(definition->name));
    etho_put(subject->sink, ' ');
    etho_put_digits(subject->sink, (uintptr_t)subject->agent, 16);
    etho_put(subject->sink, '\n');
}

/* All the variables, if any has changed or the last ones were another agent's. */
static inline void etho_stream_put_changes(etho_trace_stream *stream, etho_subject *subject)
{
    uint32_t hash =
        (uint32_t)((uintptr_t)subject->agent * 0x9e3779b1U + (uintptr_t)subject->definition);
    etho_visit_variables(subject->definition, subject->agent, etho_stream_hash_variable, &hash);
    if (hash != stream->hash && ETHO_READ(subject->definition->variable_count) > 0) {
        stream->hash = hash;
        etho_put(subject->sink, 'V');
        etho_visit_variables(subject->definition, subject->agent, etho_stream_put_variable,
                             subject);
        etho_put(subject->sink, '\n');
    }
}

static inline void etho_trace_stream_write(etho_trace_stream *stream, const etho_event *event,
                                           void (*put)(char c))
{
    enum { BETWEEN_TICKS, IN_TICK, WRITING, INTERRUPTED };
    uint8_t stage = stream->stage;
    stream->stage = stage >= WRITING ? INTERRUPTED : WRITING;
    if (stage >= WRITING) { /* a line is half written */
        return;
    }
    etho_sink sink = {etho_stream_put, etho_stream_put_float, (void *)&put};
    etho_subject subject = {&sink, event->definition, event->agent};
    bool is_tick = event->kind == ETHO_EVENT_TICK;
    if (is_tick || event->agent != stream->agent) {
        etho_stream_select(stream, &subject, is_tick);
        stage = BETWEEN_TICKS;
    }
    if (is_tick) {
        etho_stream_put_units(&subject);
    }
    /* An interrupt may find the variables half written. */
    if (event->kind != ETHO_EVENT_OVERFLOW &&
        (stage == BETWEEN_TICKS || etho_rests_on_values(event))) {
        etho_stream_put_changes(stream, &subject);
    }
    if (event->kind == ETHO_EVENT_END && ETHO_READ(event->definition->timer_count) > 0) {
        etho_put(&sink, 'W');
        etho_visit_timers(event->definition, event->agent, etho_stream_put_timer, &subject);
        etho_put(&sink, '\n');
    }
    etho_put_record(&sink, event, true);
    if (stream->stage == INTERRUPTED) {
        etho_put_line(&sink, ETHO_TEXT("# a full queue has refused an event of some agent"));
    }
    if (is_tick || event->kind == ETHO_EVENT_END) {
        stage = is_tick ? IN_TICK : BETWEEN_TICKS;
    }
    stream->stage = stage;
}

#endif
