/* An optional library: what agents report when they are compiled with ETHO_TRACE.
 *
 * The game defines etho_trace(), which hears of every event. etho_trace_file.h can write them to a
 * file. Like the rest of the runtime this needs no heap, no libc and no writable global. */
#ifndef ETHO_TRACE_H
#define ETHO_TRACE_H

#include "etho.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Values ---- */

typedef enum {
    ETHO_VALUE_WORD, /* a bool, a member of an enum, a status, or "?" for the game's own types */
    ETHO_VALUE_INTEGER,
    ETHO_VALUE_FLOAT,
    ETHO_VALUE_FIXED,    /* `integer` is the raw value */
    ETHO_VALUE_TIME,     /* `integer` is in microseconds */
    ETHO_VALUE_POINTER,  /* `integer` is the address */
    ETHO_VALUE_UNSIGNED, /* `integer` has its 64 bits */
    ETHO_VALUE_TEXT,     /* in `word` */
    ETHO_VALUE_RECORD,   /* `word` is its type, and its `integer` fields follow */
    ETHO_VALUE_ARRAY,    /* its `integer` elements follow */
} etho_value_kind;

typedef struct {
    etho_value_kind kind;
    float real;
    int64_t integer;
    const char *word;
} etho_value;

typedef struct {
    const char *name, *type;
    etho_value value;
} etho_variable;

/* ---- What a definition says about itself ---- */

typedef enum { ETHO_STATE, ETHO_NODE, ETHO_UNNAMED_NODE } etho_unit_kind;

/* A unit is a state or a node. It goes by its constant, such as ENEMY_STATE_MIND. */
typedef struct {
    etho_unit_kind kind;
    unsigned parent;   /* the root's is ETHO_INACTIVE */
    const char *name;  /* `mind.track`, or an unnamed node as written: `wait: 2s` */
    const char *reads; /* what a node's conditions go by: `sees can_see() in()`; or NULL */
} etho_unit;

typedef struct {
    unsigned source;
    unsigned machine; /* that holds its target, or that it finishes; ETHO_INACTIVE for a reaction */
    const char *text;
} etho_transition;

/* A cooldown also runs while its unit is not active. The last two count ticks, not microseconds. */
typedef enum { ETHO_TIMER, ETHO_COOLDOWN, ETHO_TICK_TIMER, ETHO_TICK_COOLDOWN } etho_timer_kind;

typedef struct {
    etho_timer_kind kind;
    unsigned unit;
    unsigned transition; /* of that unit, from 1; or 0 if it is the unit's own */
    const char *text;    /* `timeout: 4s` */
    uint64_t left;       /* it means nothing while the timer does not run */
} etho_timer;

typedef struct {
    const char *name;
    bool (*in)(const void *agent, unsigned unit);
    const etho_unit *units; /* from ETHO_FIRST_STATE, each before what it holds */
    unsigned unit_count;
    const etho_transition *transitions; /* in the order of their sources */
    unsigned transition_count;
    void (*read)(const void *agent, etho_variable *blackboard);
    unsigned variable_count;
    void (*read_timers)(const void *agent, etho_timer *timers);
    unsigned timer_count;
} etho_definition;

/* ---- Events ---- */

typedef enum {
    ETHO_EVENT_TICK,   /* it lasts `step_us` */
    ETHO_EVENT_END,    /* the tick returns `status` */
    ETHO_EVENT_ENTER,  /* `number` and `name` are a unit's, as in the next three */
    ETHO_EVENT_EXIT,   /* of a state */
    ETHO_EVENT_ABORT,  /* of a node, for a `cause` */
    ETHO_EVENT_RESULT, /* a node ends with `status` */
    ETHO_EVENT_FIRE,   /* `number` is a row of the transitions, and `name` its text */
    ETHO_EVENT_CALL,   /* the hook `name` is called with `number` values */
    ETHO_EVENT_ANSWER, /* the hook `name` returns: one value, or a record in `number` */
    ETHO_EVENT_REFUSE, /* a node is not entered, for a `cause` */
    ETHO_EVENT_SCORE,  /* a node that chooses gives option `other`, from 0, the one value */
    /* The full queue refuses the event `name`, with `number` values. This one comes from whoever
     * raises it, so perhaps from an interrupt or another thread. */
    ETHO_EVENT_OVERFLOW,
} etho_event_kind;

typedef enum {
    ETHO_CAUSE_NONE,
    ETHO_CAUSE_WHEN,        /* it is false */
    ETHO_CAUSE_COOLDOWN,    /* it has not run out */
    ETHO_CAUSE_STAYED_OPEN, /* a `lower_priority` gate was open at the last look too */
    ETHO_CAUSE_TIMEOUT,
    ETHO_CAUSE_RESTART_ON,
    ETHO_CAUSE_PRIORITY, /* the earlier node `other` takes over */
    ETHO_CAUSE_SCORE,    /* the node `other` scores better */
    ETHO_CAUSE_PARENT,   /* `other`, which holds it, is left or aborted */
    ETHO_CAUSE_ENDED,    /* its parent `other` has ended without it */
} etho_cause;

typedef struct {
    etho_event_kind kind;
    const etho_definition *definition;
    const void *agent;
    uint32_t number;
    const char *name;
    etho_status status;
    const etho_value *values;
    etho_cause cause;
    uint32_t other;
    uint64_t step_us; /* a tick also has it in `number`, as far as that holds it */
} etho_event;

/* The game defines this. It must not change the agent. */
void etho_trace(const etho_event *event);

static inline const etho_unit *etho_unit_of(const etho_definition *definition, unsigned unit)
{
    return &definition->units[unit - ETHO_FIRST_STATE];
}

/* NULL if there is no such unit. */
static inline const char *etho_unit_name(const etho_definition *definition, unsigned unit)
{
    bool exists = unit - ETHO_FIRST_STATE < definition->unit_count;
    return exists ? etho_unit_of(definition, unit)->name : NULL;
}

/* The path of the innermost active state or named node inside `unit`, for an overlay or a log. Of
 * several that are active at once it is the last. NULL if there is none. */
static inline const char *etho_active_name(const etho_definition *definition, const void *agent,
                                           unsigned unit)
{
    const char *name = NULL;
    for (unsigned inner = unit + 1; inner - ETHO_FIRST_STATE < definition->unit_count &&
                                    etho_unit_of(definition, inner)->parent >= unit;
         inner++) {
        const etho_unit *found = etho_unit_of(definition, inner);
        if (found->kind != ETHO_UNNAMED_NODE && definition->in(agent, inner)) {
            name = found->name;
        }
    }
    return name;
}

static inline const char *etho_cause_name(etho_cause cause)
{
    static const char *const names[] = {"",        "when",       "cooldown", "stayed_open",
                                        "timeout", "restart_on", "priority", "score",
                                        "parent",  "ended"};
    return names[cause];
}

static inline const char *etho_status_name(etho_status status)
{
    if (status == ETHO_RUNNING) {
        return "running";
    }
    return status == ETHO_SUCCESS ? "success" : "failure";
}

/* ---- The rest is called by generated code ---- */

#define ETHO_ROWS(table) (table), sizeof(table) / sizeof((table)[0])

static inline void etho_report(etho_variable *out, const char *name, const char *type,
                               etho_value value)
{
    out->name = name;
    out->type = type;
    out->value = value;
}

static inline void etho_report_timer(etho_timer *out, etho_timer_kind kind, unsigned unit,
                                     unsigned transition, const char *text, int64_t left)
{
    out->kind = kind;
    out->unit = unit;
    out->transition = transition;
    out->text = text;
    out->left = (uint64_t)left;
}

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
    return etho_word_value(truth ? "true" : "false");
}

static inline etho_value etho_status_value(etho_status status)
{
    return etho_word_value(etho_status_name(status));
}

/* `members` ends with NULL. The game may have stored a number that is no member. */
static inline etho_value etho_enum_value(const char *const *members, unsigned member)
{
    for (unsigned i = 0; members[i]; i++) {
        if (i == member) {
            return etho_word_value(members[i]);
        }
    }
    return etho_integer_value(member);
}

static inline etho_event etho_event_of(const etho_definition *definition, const void *agent,
                                       etho_event_kind kind, uint32_t number)
{
    etho_event event = {kind,         definition, agent,           number, NULL,
                        ETHO_RUNNING, NULL,       ETHO_CAUSE_NONE, 0,      0};
    return event;
}

/* The same, for members that have `numbers` of their own. */
static inline etho_value etho_numbered_value(const char *const *members, const int32_t *numbers,
                                             int64_t number)
{
    for (unsigned i = 0; members[i]; i++) {
        if (numbers[i] == number) {
            return etho_word_value(members[i]);
        }
    }
    return etho_integer_value(number);
}

static inline void etho_trace_plain(const etho_definition *definition, const void *agent,
                                    etho_event_kind kind, uint32_t number, etho_status status)
{
    etho_event event = etho_event_of(definition, agent, kind, number);
    event.status = status;
    if (kind == ETHO_EVENT_FIRE) {
        event.name = definition->transitions[number].text;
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
    if (!definition->in(agent, node)) {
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

static inline void etho_trace_scores(const etho_definition *definition, const void *agent,
                                     unsigned node, const float *scores, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        etho_trace_score(definition, agent, node, i, etho_float_value(scores[i]));
    }
}

static inline void etho_trace_integer_scores(const etho_definition *definition, const void *agent,
                                             unsigned node, const int32_t *scores, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        etho_trace_score(definition, agent, node, i, etho_integer_value(scores[i]));
    }
}

static inline void etho_trace_fixed_scores(const etho_definition *definition, const void *agent,
                                           unsigned node, const etho_fixed *scores, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        etho_trace_score(definition, agent, node, i, etho_fixed_value(scores[i]));
    }
}

static inline void etho_trace_wide_scores(const etho_definition *definition, const void *agent,
                                          unsigned node, const int64_t *scores, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        etho_trace_score(definition, agent, node, i, etho_value_of(ETHO_VALUE_FIXED, scores[i]));
    }
}

static inline unsigned etho_last_inside(const etho_definition *definition, unsigned unit)
{
    unsigned last = unit;
    while (last + 1 - ETHO_FIRST_STATE < definition->unit_count &&
           etho_unit_of(definition, last + 1)->parent >= unit) {
        last++;
    }
    return last;
}

/* Leaves what is active of some siblings and all in them, which are a range of the table. Units go
 * innermost first and last to first, which is its order reversed. The cause is the siblings'. */
static inline void etho_trace_leave_range(const etho_definition *definition, const void *agent,
                                          unsigned first, unsigned last, etho_cause cause,
                                          unsigned other)
{
    for (unsigned unit = last; unit >= first; unit--) {
        if (!definition->in(agent, unit)) {
            continue;
        }
        unsigned outermost = unit;
        while (etho_unit_of(definition, outermost)->parent >= first) {
            outermost = etho_unit_of(definition, outermost)->parent;
        }
        if (etho_unit_of(definition, unit)->kind == ETHO_STATE) {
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
    unsigned parent = etho_unit_of(definition, node)->parent;
    unsigned other = parent + 1;
    while (other < node && !definition->in(agent, other)) {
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
                           etho_last_inside(definition, etho_unit_of(definition, node)->parent),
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

static inline unsigned etho_first_transition(const etho_definition *definition, unsigned source)
{
    unsigned row = 0;
    while (definition->transitions[row].source != source) {
        row++;
    }
    return row;
}

static inline void etho_trace_fire(const etho_definition *definition, const void *agent,
                                   unsigned source, unsigned index)
{
    unsigned row = etho_first_transition(definition, source);
    etho_trace_plain(definition, agent, ETHO_EVENT_FIRE, row + index, ETHO_RUNNING);

    unsigned stays = definition->transitions[row + index].machine;
    while (stays != ETHO_INACTIVE && !definition->in(agent, stays)) {
        stays = etho_unit_of(definition, stays)->parent;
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

#ifdef __cplusplus
}
#endif

#endif
