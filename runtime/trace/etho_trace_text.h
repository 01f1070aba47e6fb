/* A part of both trace writers: values, declarations and events as text, one byte at a time.
 * docs/tracing.md has the format. */
#ifndef ETHO_TRACE_TEXT_H
#define ETHO_TRACE_TEXT_H

#include "etho_trace.h"

typedef struct etho_sink {
    void (*put)(void *to, char c);
    void (*put_float)(const struct etho_sink *sink, float real);
    void *to;
} etho_sink;

/* ---- Words and numbers ---- */

static inline void etho_put(const etho_sink *sink, char c)
{
    sink->put(sink->to, c);
}

static inline void etho_put_name(const etho_sink *sink, const char *name)
{
    for (char c = ETHO_READ(*name); c; name++, c = ETHO_READ(*name)) {
        etho_put(sink, (char)(c == '\n' || c == '\r' ? ' ' : c));
    }
}

static inline void etho_put_line(const etho_sink *sink, const char *name)
{
    etho_put_name(sink, name);
    etho_put(sink, '\n');
}

static inline void etho_put_word(const etho_sink *sink, const char *name)
{
    etho_put(sink, ' ');
    etho_put_name(sink, name);
}

static inline void etho_put_digits(const etho_sink *sink, uint64_t number, unsigned base)
{
    char digits[20];
    unsigned count = 0;
    do {
        /* Most numbers are small, and a chip divides those much faster. */
        uint64_t higher = number > UINT16_MAX ? number / base : (unsigned)number / base;
        unsigned digit = (unsigned)number - (unsigned)higher * base;
        digits[count++] = (char)(digit < 10 ? '0' + digit : 'a' + digit - 10);
        number = higher;
    } while (number > 0);
    while (count > 0) {
        etho_put(sink, digits[--count]);
    }
}

static inline void etho_put_index(const etho_sink *sink, uint32_t index)
{
    etho_put(sink, ' ');
    etho_put_digits(sink, index, 10);
}

/* ---- Values ---- */

/* Gives the number without it. */
static inline uint64_t etho_put_sign(const etho_sink *sink, int64_t number)
{
    if (number >= 0) {
        return (uint64_t)number;
    }
    etho_put(sink, '-');
    return 0 - (uint64_t)number;
}

/* In the fewest decimals that give the same Q16.16. `rest` is what the digits have yet to say, and
 * `unit` the last bit's worth, both in 65,536ths of the current digit. */
static inline void etho_put_fixed(const etho_sink *sink, uint64_t raw)
{
    uint32_t rest = (uint32_t)raw & 0xffffU;
    etho_put_digits(sink, raw >> 16, 10);
    if (rest > 0) {
        etho_put(sink, '.');
    }
    for (uint32_t unit = 10; rest > 0; unit *= 10) {
        uint32_t tenfold = rest * 10;
        rest = tenfold & 0xffffU;
        bool rounds_up = rest >= 0x8000U;
        bool is_last = 2 * (rounds_up ? 0x10000U - rest : rest) < unit;
        etho_put(sink, (char)('0' + (tenfold >> 16) + (is_last && rounds_up)));
        rest = is_last ? 0 : rest;
    }
}

/* A space would end the field, so it is `\s`. */
static inline void etho_put_text(const etho_sink *sink, const char *text)
{
    etho_put(sink, '"');
    for (; *text; text++) {
        const char *pair = ETHO_TEXT("\"\"\\\\ s\nn\rr\tt");
        while (ETHO_READ(*pair) && ETHO_READ(*pair) != *text) {
            pair += 2;
        }
        if (ETHO_READ(*pair)) {
            etho_put(sink, '\\');
            etho_put(sink, ETHO_READ(pair[1]));
        } else {
            etho_put(sink, *text);
        }
    }
    etho_put(sink, '"');
}

/* Gives the value that follows it and its parts: `vec2(1,2)`, `[1,2]`. */
static inline const etho_value *etho_put_value(const etho_sink *sink, const etho_value *value)
{
    const etho_value *next = value + 1;
    etho_value_kind kind = value->kind;
    if (kind == ETHO_VALUE_RECORD || kind == ETHO_VALUE_ARRAY) {
        etho_put_name(sink, kind == ETHO_VALUE_RECORD ? value->word : ETHO_TEXT(""));
        for (unsigned i = 0; i < (unsigned)value->integer; i++) {
            etho_put(sink, (char)(i > 0 ? ',' : kind == ETHO_VALUE_ARRAY ? '[' : '('));
            next = etho_put_value(sink, next);
        }
        etho_put(sink, kind == ETHO_VALUE_ARRAY ? ']' : ')');
    } else if (kind == ETHO_VALUE_TEXT) {
        etho_put_text(sink, value->word);
    } else if (kind == ETHO_VALUE_WORD) {
        etho_put_name(sink, value->word);
    } else if (kind == ETHO_VALUE_FLOAT) {
        sink->put_float(sink, value->real);
    } else if (kind == ETHO_VALUE_FIXED) {
        etho_put_fixed(sink, etho_put_sign(sink, value->integer));
    } else if (kind == ETHO_VALUE_UNSIGNED) {
        etho_put_digits(sink, (uint64_t)value->integer, 10);
    } else if (kind != ETHO_VALUE_POINTER) {
        etho_put_digits(sink, etho_put_sign(sink, value->integer), 10);
        etho_put_name(sink, kind == ETHO_VALUE_TIME ? ETHO_TEXT("us") : ETHO_TEXT(""));
    } else if (value->integer) {
        etho_put_name(sink, ETHO_TEXT("0x"));
        etho_put_digits(sink, (uint64_t)value->integer, 16);
    } else {
        etho_put_name(sink, ETHO_TEXT("null"));
    }
    return next;
}

/* A hash of a value, and of those before it. */
static inline uint32_t etho_hash_value(uint32_t hash, const etho_value *value)
{
    uint32_t words[] = {0, (uint32_t)value->integer, (uint32_t)((uint64_t)value->integer >> 32),
                        (uint32_t)(uintptr_t)value->word};
    for (unsigned i = 0; i < sizeof value->real; i++) {
        ((uint8_t *)words)[i] = ((const uint8_t *)&value->real)[i];
    }
    for (unsigned i = 0; i < ETHO_COUNT(words); i++) {
        hash = ((hash << 8 | hash >> 24) ^ words[i]) * 0x9e3779b1U;
    }
    return hash;
}

/* ---- Declarations ---- */

/* What is being written of, for a visitor. */
typedef struct {
    const etho_sink *sink;
    const etho_definition *definition;
    const void *agent;
} etho_subject;

static inline void etho_declare_unit(const etho_sink *sink, const etho_unit *unit)
{
    etho_unit_kind kind = ETHO_READ(unit->kind);
    unsigned parent = ETHO_READ(unit->parent);
    const char *name = unit->name;
    for (const char *at = name; kind != ETHO_UNNAMED_NODE && ETHO_READ(*at); at++) {
        name = ETHO_READ(*at) == '.' ? at + 1 : name;
    }
    etho_put_name(sink, kind == ETHO_STATE  ? ETHO_TEXT("state")
                        : kind == ETHO_NODE ? ETHO_TEXT("node")
                                            : ETHO_TEXT("unnamed"));
    etho_put_index(sink, parent == ETHO_INACTIVE ? 0 : parent - ETHO_FIRST_STATE);
    etho_put(sink, ' ');
    etho_put_line(sink, name);
}

static inline void etho_declare_variable(void *subject, const etho_variable *variable)
{
    const etho_sink *sink = ((const etho_subject *)subject)->sink;
    etho_put_name(sink, ETHO_TEXT("variable"));
    etho_put_word(sink, variable->name);
    etho_put(sink, ' ');
    etho_put_line(sink, variable->type);
}

static inline void etho_declare_timer(void *context, const etho_timer *timer)
{
    const etho_subject *subject = (const etho_subject *)context;
    const etho_sink *sink = subject->sink;
    etho_put_name(sink, etho_is_cooldown(timer) ? ETHO_TEXT("cooldown") : ETHO_TEXT("timer"));
    etho_put_index(sink, timer->unit - ETHO_FIRST_STATE);
    if (timer->transition) {
        etho_put_index(sink, etho_first_transition(subject->definition, timer->unit) +
                                 timer->transition - 1);
    } else {
        etho_put_word(sink, ETHO_TEXT("-"));
    }
    etho_put_name(sink, timer->kind >= ETHO_TICK_TIMER ? ETHO_TEXT(" ticks ") : ETHO_TEXT(" us "));
    etho_put_line(sink, timer->text);
}

/* The lines that follow `definition`. */
static inline void etho_put_declarations(const etho_sink *sink, const etho_definition *definition,
                                         const void *agent)
{
    etho_subject subject = {sink, definition, agent};
    for (unsigned i = 0; i < ETHO_READ(definition->unit_count); i++) {
        etho_declare_unit(sink, etho_unit_of(definition, ETHO_FIRST_STATE + i));
    }
    for (unsigned i = 0; i < ETHO_READ(definition->transition_count); i++) {
        const etho_transition *transition = etho_transition_of(definition, i);
        etho_put_name(sink, ETHO_TEXT("transition"));
        etho_put_index(sink, ETHO_READ(transition->source) - ETHO_FIRST_STATE);
        etho_put(sink, ' ');
        etho_put_line(sink, transition->text);
    }
    etho_visit_variables(definition, agent, etho_declare_variable, &subject);
    etho_visit_timers(definition, agent, etho_declare_timer, &subject);
}

/* ---- Events ---- */

/* Whether the variables that have changed must be written before an event in a tick. */
static inline bool etho_rests_on_values(const etho_event *event)
{
    if (event->kind == ETHO_EVENT_FIRE || event->kind == ETHO_EVENT_END ||
        event->cause == ETHO_CAUSE_RESTART_ON) {
        return true;
    }
    bool is_step = event->kind >= ETHO_EVENT_ENTER && event->kind <= ETHO_EVENT_RESULT;
    if (!is_step && (event->kind != ETHO_EVENT_REFUSE || event->cause == ETHO_CAUSE_COOLDOWN)) {
        return false;
    }
    const etho_unit *unit = etho_unit_of(event->definition, (unsigned)event->number);
    unsigned parent =
        is_step ? ETHO_READ(unit->parent) : (unsigned)ETHO_INACTIVE; /* which leads a case */
    return ETHO_READ(unit->reads) ||
           (parent != ETHO_INACTIVE && ETHO_READ(etho_unit_of(event->definition, parent)->reads));
}

static inline void etho_put_record(const etho_sink *sink, const etho_event *event, bool with_step)
{
    bool is_named = event->kind == ETHO_EVENT_CALL || event->kind == ETHO_EVENT_OVERFLOW;
    bool is_of_hook = is_named || event->kind == ETHO_EVENT_ANSWER;
    const char *letters = ETHO_TEXT("t.+-!r>caxso");
    etho_put(sink, ETHO_READ(letters[event->kind]));
    if (event->kind == ETHO_EVENT_TICK && with_step) {
        etho_put(sink, ' ');
        etho_put_digits(sink, event->step_us, 10);
    } else if (event->kind == ETHO_EVENT_FIRE) {
        etho_put_index(sink, event->number);
    } else if (is_named) {
        etho_put_word(sink, event->name);
    } else if (event->kind >= ETHO_EVENT_ENTER && !is_of_hook) {
        etho_put_index(sink, event->number - ETHO_FIRST_STATE);
    }
    if (event->status != ETHO_RUNNING) {
        etho_put_word(sink, etho_status_name(event->status));
    }
    if (event->cause != ETHO_CAUSE_NONE) {
        etho_put_word(sink, etho_cause_name(event->cause));
    }
    if (event->cause >= ETHO_CAUSE_PRIORITY) {
        etho_put_index(sink, event->other - ETHO_FIRST_STATE);
    } else if (event->kind == ETHO_EVENT_SCORE) {
        etho_put_index(sink, event->other);
    }
    for (const etho_value *value = event->values;
         value && value < event->values + (is_of_hook ? event->number : 1);) {
        etho_put(sink, ' ');
        value = etho_put_value(sink, value);
    }
    etho_put(sink, '\n');
}

#endif
