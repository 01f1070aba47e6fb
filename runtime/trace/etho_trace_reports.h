/* What generated code calls under ETHO_TRACE, to turn what it does into events. A game needs only
 * etho_trace.h. */
#ifndef ETHO_TRACE_REPORTS_H
#define ETHO_TRACE_REPORTS_H

#include "etho_trace.h"

/* ---- Tables ---- */

#define ETHO_ROWS(type, table) (const type *)(table), ETHO_COUNT(table), sizeof(table)[0]

/* The types of rows, given the bytes of the longest name. On AVR, `reads` only says whether. */
#ifdef __AVR__
#define ETHO_UNIT_ROW(bytes)                                                                       \
    struct {                                                                                       \
        etho_unit_kind kind;                                                                       \
        unsigned parent;                                                                           \
        const char *reads;                                                                         \
        char name[bytes];                                                                          \
    }
#define ETHO_TRANSITION_ROW(bytes)                                                                 \
    struct {                                                                                       \
        unsigned source, machine;                                                                  \
        char text[bytes];                                                                          \
    }
#define ETHO_READS(words) ((const char *)1)
#else
#define ETHO_UNIT_ROW(bytes) etho_unit
#define ETHO_TRANSITION_ROW(bytes) etho_transition
#define ETHO_READS(words) words
#endif

/* Each value has a scope of its own, so that all share one place on the stack. */
#define ETHO_REPORT_VARIABLE(out, name, type, value)                                               \
    do {                                                                                           \
        const etho_value etho_shown = value;                                                       \
        etho_report_variable(out, ETHO_TEXT(name), ETHO_TEXT(type), &etho_shown);                  \
    } while (0)
#define ETHO_REPORT_TIMER(out, kind, unit, transition, text, left)                                 \
    etho_report_timer(out, kind, unit, transition, ETHO_TEXT(text), left)

static inline void etho_report_variable(etho_visitor *out, const char *name, const char *type,
                                        const etho_value *value)
{
    etho_variable variable = {name, type, *value};
    out->variable(out->context, &variable);
}

static inline void etho_report_timer(etho_visitor *out, etho_timer_kind kind, unsigned unit,
                                     unsigned transition, const char *text, int64_t left)
{
    etho_timer timer = {kind, unit, transition, text, (uint64_t)left};
    out->timer(out->context, &timer);
}

/* ---- Values ---- */

static inline etho_value etho_value_of(etho_value_kind kind, int64_t integer)
{
    etho_value value = {kind, 0.0F, integer, NULL};
    return value;
}

static inline etho_value etho_integer_value(int64_t integer)
{
    return etho_value_of(ETHO_VALUE_INTEGER, integer);
}

static inline etho_value etho_fixed_value(etho_fixed fixed)
{
    return etho_value_of(ETHO_VALUE_FIXED, fixed.raw);
}

static inline etho_value etho_wide_value(int64_t raw)
{
    return etho_value_of(ETHO_VALUE_FIXED, raw);
}

static inline etho_value etho_time_value(etho_time time)
{
    return etho_value_of(ETHO_VALUE_TIME, etho_to_us(time));
}

static inline etho_value etho_address_value(uintptr_t address)
{
    return etho_value_of(ETHO_VALUE_POINTER, (int64_t)address);
}

static inline etho_value etho_float_value(float real)
{
    etho_value value = {ETHO_VALUE_FLOAT, real, 0, NULL};
    return value;
}

static inline etho_value etho_word_value(const char *word)
{
    etho_value value = {ETHO_VALUE_WORD, 0.0F, 0, word};
    return value;
}

static inline etho_value etho_unsigned_value(uint64_t bits)
{
    return etho_value_of(ETHO_VALUE_UNSIGNED,
                         bits > INT64_MAX ? -(int64_t)~bits - 1 : (int64_t)bits);
}

static inline etho_value etho_text_value(const char *text)
{
    etho_value value = {ETHO_VALUE_TEXT, 0.0F, 0, text ? text : ""};
    return value;
}

/* Without a type it is an array. */
static inline etho_value etho_parts_value(const char *type, int64_t count)
{
    etho_value value = {type ? ETHO_VALUE_RECORD : ETHO_VALUE_ARRAY, 0.0F, count, type};
    return value;
}

static inline etho_value etho_bool_value(bool truth)
{
    return etho_word_value(truth ? ETHO_TEXT("true") : ETHO_TEXT("false"));
}

static inline etho_value etho_status_value(etho_status status)
{
    return etho_word_value(etho_status_name(status));
}

/* `numbers` is NULL unless the members have their own. The game may have stored one that is none.
 */
#define ETHO_ENUM_VALUE(names, numbers, number)                                                    \
    etho_enum_value((const char *)(names), ETHO_COUNT(names), sizeof(names)[0], numbers,           \
                    (int32_t)(number))

static inline etho_value etho_enum_value(const char *names, unsigned count, size_t width,
                                         const int32_t *numbers, int32_t number)
{
    for (unsigned i = 0; i < count; i++) {
        if ((numbers ? (int32_t)ETHO_CELL32(numbers[i]) : (int32_t)i) == number) {
            return etho_word_value(names + i * width);
        }
    }
    return etho_integer_value(number);
}

/* ---- Events ---- */

static inline etho_event etho_event_of(const etho_definition *definition, const void *agent,
                                       etho_event_kind kind, uint32_t number)
{
    etho_event event = {kind,         definition, agent,           number, NULL,
                        ETHO_RUNNING, NULL,       ETHO_CAUSE_NONE, 0,      0};
    return event;
}

static inline void etho_trace_plain(const etho_definition *definition, const void *agent,
                                    etho_event_kind kind, uint32_t number, etho_status status)
{
    etho_event event = etho_event_of(definition, agent, kind, number);
    event.status = status;
    if (kind == ETHO_EVENT_FIRE) {
        event.name = etho_transition_of(definition, (unsigned)number)->text;
    } else if (kind != ETHO_EVENT_END) {
        event.name = etho_unit_of(definition, (unsigned)number)->name;
    }
    etho_trace(&event);
}

static inline void etho_trace_tick(const etho_definition *definition, const void *agent,
                                   etho_time step)
{
    uint64_t step_us = (uint64_t)etho_to_us(step);
    uint32_t number = step_us < UINT32_MAX ? (uint32_t)step_us : UINT32_MAX;
    etho_event event = etho_event_of(definition, agent, ETHO_EVENT_TICK, number);
    event.step_us = step_us;
    etho_trace(&event);
}

static inline void etho_trace_end(const etho_definition *definition, const void *agent,
                                  etho_status status)
{
    etho_trace_plain(definition, agent, ETHO_EVENT_END, 0, status);
}

static inline void etho_trace_enter(const etho_definition *definition, const void *agent,
                                    unsigned unit)
{
    etho_trace_plain(definition, agent, ETHO_EVENT_ENTER, unit, ETHO_RUNNING);
}

static inline void etho_trace_visit(const etho_definition *definition, const void *agent,
                                    unsigned node)
{
    if (!etho_unit_is_active(definition, agent, node)) {
        etho_trace_enter(definition, agent, node);
    }
}

static inline void etho_trace_result(const etho_definition *definition, const void *agent,
                                     unsigned node, etho_status status)
{
    if (status != ETHO_RUNNING) {
        etho_trace_plain(definition, agent, ETHO_EVENT_RESULT, node, status);
    }
}

static inline void etho_trace_about(const etho_definition *definition, const void *agent,
                                    etho_event_kind kind, unsigned unit, etho_cause cause,
                                    uint32_t other, const etho_value *value)
{
    etho_event event = etho_event_of(definition, agent, kind, unit);
    event.name = etho_unit_of(definition, unit)->name;
    event.values = value;
    event.cause = cause;
    event.other = other;
    etho_trace(&event);
}

static inline void etho_trace_refuse(const etho_definition *definition, const void *agent,
                                     unsigned node, etho_cause cause)
{
    etho_trace_about(definition, agent, ETHO_EVENT_REFUSE, node, cause, 0, NULL);
}

static inline void etho_trace_score(const etho_definition *definition, const void *agent,
                                    unsigned node, uint32_t option, etho_value score)
{
    etho_trace_about(definition, agent, ETHO_EVENT_SCORE, node, ETHO_CAUSE_NONE, option, &score);
}

/* `value_of` makes an etho_value of one score. */
#define etho_trace_scores(definition, agent, node, scores, count, value_of)                        \
    do {                                                                                           \
        for (unsigned etho_i = 0; etho_i < (count); etho_i++) {                                    \
            etho_trace_score(definition, agent, node, etho_i, value_of((scores)[etho_i]));         \
        }                                                                                          \
    } while (0)

/* Leaves what is active of some siblings and all in them, which are a range of the table. Units go
 * innermost first and last to first, which is its order reversed. The cause is the siblings'. */
static inline void etho_trace_leave_range(const etho_definition *definition, const void *agent,
                                          unsigned first, unsigned last, etho_cause cause,
                                          unsigned other)
{
    for (unsigned unit = last; unit >= first; unit--) {
        if (!etho_unit_is_active(definition, agent, unit)) {
            continue;
        }
        unsigned outermost = unit;
        while (etho_unit_parent(definition, outermost) >= first) {
            outermost = etho_unit_parent(definition, outermost);
        }
        if (ETHO_READ(etho_unit_of(definition, unit)->kind) == ETHO_STATE) {
            etho_trace_plain(definition, agent, ETHO_EVENT_EXIT, unit, ETHO_RUNNING);
        } else {
            etho_trace_about(definition, agent, ETHO_EVENT_ABORT, unit,
                             outermost == unit ? cause : ETHO_CAUSE_PARENT,
                             outermost == unit ? other : outermost, NULL);
        }
    }
}

static inline void etho_trace_leave_inside(const etho_definition *definition, const void *agent,
                                           unsigned unit)
{
    etho_trace_leave_range(definition, agent, unit + 1, etho_last_inside(definition, unit),
                           ETHO_CAUSE_ENDED, unit);
}

static inline void etho_trace_abort(const etho_definition *definition, const void *agent,
                                    unsigned node, etho_cause cause)
{
    etho_trace_leave_range(definition, agent, node, etho_last_inside(definition, node), cause, 0);
}

static inline void etho_trace_leave(const etho_definition *definition, const void *agent,
                                    unsigned state)
{
    etho_trace_abort(definition, agent, state, ETHO_CAUSE_NONE);
}

/* A reactive node does not get to its running child: an earlier one runs, or has ended it. */
static inline void etho_trace_pass_over(const etho_definition *definition, const void *agent,
                                        unsigned node)
{
    unsigned parent = etho_unit_parent(definition, node);
    unsigned other = parent + 1;
    while (other < node && !etho_unit_is_active(definition, agent, other)) {
        other = etho_last_inside(definition, other) + 1;
    }
    etho_trace_leave_range(definition, agent, node, etho_last_inside(definition, node),
                           other < node ? ETHO_CAUSE_PRIORITY : ETHO_CAUSE_ENDED,
                           other < node ? other : parent);
}

/* The node's later siblings give way to it. */
static inline void etho_trace_take_over(const etho_definition *definition, const void *agent,
                                        unsigned node)
{
    etho_trace_leave_range(definition, agent, etho_last_inside(definition, node) + 1,
                           etho_last_inside(definition, etho_unit_parent(definition, node)),
                           ETHO_CAUSE_PRIORITY, node);
}

/* The running child gives way to the one with this number. */
static inline void etho_trace_prefer(const etho_definition *definition, const void *agent,
                                     unsigned node, unsigned choice)
{
    unsigned child = node + 1;
    for (; choice > 0; choice--) {
        child = etho_last_inside(definition, child) + 1;
    }
    etho_trace_leave_range(definition, agent, node + 1, etho_last_inside(definition, node),
                           ETHO_CAUSE_SCORE, child);
}

static inline void etho_trace_fire(const etho_definition *definition, const void *agent,
                                   unsigned source, unsigned index)
{
    unsigned row = etho_first_transition(definition, source);
    etho_trace_plain(definition, agent, ETHO_EVENT_FIRE, row + index, ETHO_RUNNING);

    unsigned stays = ETHO_READ(etho_transition_of(definition, row + index)->machine);
    while (stays != ETHO_INACTIVE && !etho_unit_is_active(definition, agent, stays)) {
        stays = etho_unit_parent(definition, stays);
    }
    if (stays != ETHO_INACTIVE) {
        etho_trace_leave_inside(definition, agent, stays);
    }
}

static inline void etho_trace_named(const etho_definition *definition, const void *agent,
                                    etho_event_kind kind, const char *name,
                                    const etho_value *values, uint32_t count)
{
    etho_event event = etho_event_of(definition, agent, kind, count);
    event.name = name;
    event.values = values;
    etho_trace(&event);
}

static inline void etho_trace_call(const etho_definition *definition, const void *agent,
                                   const char *hook, const etho_value *values, uint32_t count)
{
    etho_trace_named(definition, agent, ETHO_EVENT_CALL, hook, values, count);
}

static inline void etho_trace_answer(const etho_definition *definition, const void *agent,
                                     const char *hook, etho_value value)
{
    etho_trace_named(definition, agent, ETHO_EVENT_ANSWER, hook, &value, 1);
}

/* Reports a task's answer, and hands it on. */
static inline etho_status etho_trace_status(const etho_definition *definition, const void *agent,
                                            const char *hook, etho_status status)
{
    etho_trace_answer(definition, agent, hook, etho_status_value(status));
    return status;
}

static inline void etho_trace_answers(const etho_definition *definition, const void *agent,
                                      const char *hook, const etho_value *values, uint32_t count)
{
    etho_trace_named(definition, agent, ETHO_EVENT_ANSWER, hook, values, count);
}

/* The first value is the event's name. */
#define etho_trace_overflow(definition, agent, ...)                                                \
    do {                                                                                           \
        const etho_value etho_values[] = {__VA_ARGS__};                                            \
        etho_trace_named(definition, agent, ETHO_EVENT_OVERFLOW, etho_values[0].word,              \
                         etho_values + 1, sizeof etho_values / sizeof etho_values[0] - 1);         \
    } while (0)

#endif
