/* An optional library: what agents report when they are compiled with ETHO_TRACE.
 *
 * The game defines etho_trace(), which hears of every event. etho_trace_file.h can write them to a
 * file, and etho_trace_stream.h to a chip's serial port. Like the rest of the runtime this needs no
 * heap, no libc and no writable global. */
#ifndef ETHO_TRACE_H
#define ETHO_TRACE_H

#include "etho.h"

#ifdef __cplusplus
extern "C" {
#endif

/* On AVR a definition, its tables and all names are in flash. ETHO_READ gives a character of a
 * name, or any other member of those. ETHO_TEXT makes a name inside a function. A name in a table
 * is the end of its row, because an initializer cannot put a text in flash and point to it. */
// NOLINTBEGIN(bugprone-macro-parentheses): texts and declared names cannot be parenthesized.
#ifdef __AVR__
#define ETHO_READ(cell) ((__typeof__(cell))etho_flash(&(cell), sizeof(cell)))
#define ETHO_TEXT(text)                                                                            \
    (__extension__({                                                                               \
        static const char etho_text[] ETHO_FLASH = text;                                           \
        &etho_text[0];                                                                             \
    }))
#define ETHO_NAME_CELL(name) char name[1]
#else
#define ETHO_READ(cell) (cell)
#define ETHO_TEXT(text) text
#define ETHO_NAME_CELL(name) const char *name
#endif
// NOLINTEND(bugprone-macro-parentheses)

/* ---- Values ---- */

typedef enum {
    ETHO_VALUE_WORD, /* a bool, a member of an enum, a status, or "?" for the game's own types */
    ETHO_VALUE_INTEGER,
    ETHO_VALUE_FLOAT,
    ETHO_VALUE_FIXED,    /* `integer` is the raw value */
    ETHO_VALUE_TIME,     /* `integer` is in microseconds */
    ETHO_VALUE_POINTER,  /* `integer` is the address */
    ETHO_VALUE_UNSIGNED, /* `integer` has its 64 bits */
    ETHO_VALUE_TEXT,     /* in `word`, which is in RAM on AVR too */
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
    unsigned parent;      /* the root's is ETHO_INACTIVE */
    const char *reads;    /* what a node's conditions go by: `sees can_see() in()`; or NULL */
    ETHO_NAME_CELL(name); /* `mind.track`, or an unnamed node as written: `wait: 2s` */
} etho_unit;

typedef struct {
    unsigned source;
    unsigned machine; /* that holds its target, or that it finishes; ETHO_INACTIVE for a reaction */
    ETHO_NAME_CELL(text);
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

/* It is shown one variable or timer at a time, so that a chip needs no room for all. */
typedef struct {
    void (*variable)(void *context, const etho_variable *variable);
    void (*timer)(void *context, const etho_timer *timer);
    void *context;
} etho_visitor;

typedef struct {
    const char *name;
    bool (*in)(const void *agent, unsigned unit);
    const etho_unit *units; /* from ETHO_FIRST_STATE, each before what it holds */
    unsigned unit_count, unit_size;
    const etho_transition *transitions; /* in the order of their sources */
    unsigned transition_count, transition_size;
    void (*visit_variables)(const void *agent, etho_visitor *visitor);
    unsigned variable_count;
    void (*visit_timers)(const void *agent, etho_visitor *visitor);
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

/* ---- Asking a definition ---- */

static inline const etho_unit *etho_unit_of(const etho_definition *definition, unsigned unit)
{
    size_t offset = (size_t)(unit - ETHO_FIRST_STATE) * ETHO_READ(definition->unit_size);
    return (const etho_unit *)(const void *)((const char *)ETHO_READ(definition->units) + offset);
}

static inline const etho_transition *etho_transition_of(const etho_definition *definition,
                                                        unsigned row)
{
    size_t offset = (size_t)row * ETHO_READ(definition->transition_size);
    return (
        const etho_transition *)(const void *)((const char *)ETHO_READ(definition->transitions) +
                                               offset);
}

static inline unsigned etho_unit_parent(const etho_definition *definition, unsigned unit)
{
    return ETHO_READ(etho_unit_of(definition, unit)->parent);
}

static inline bool etho_unit_is_active(const etho_definition *definition, const void *agent,
                                       unsigned unit)
{
    return ETHO_READ(definition->in)(agent, unit);
}

static inline unsigned etho_last_inside(const etho_definition *definition, unsigned unit)
{
    unsigned last = unit;
    while (last + 1 - ETHO_FIRST_STATE < ETHO_READ(definition->unit_count) &&
           etho_unit_parent(definition, last + 1) >= unit) {
        last++;
    }
    return last;
}

static inline unsigned etho_first_transition(const etho_definition *definition, unsigned source)
{
    unsigned row = 0;
    while (ETHO_READ(etho_transition_of(definition, row)->source) != source) {
        row++;
    }
    return row;
}

/* NULL if there is no such unit. */
static inline const char *etho_unit_name(const etho_definition *definition, unsigned unit)
{
    bool exists = unit - ETHO_FIRST_STATE < ETHO_READ(definition->unit_count);
    return exists ? etho_unit_of(definition, unit)->name : NULL;
}

/* The path of the innermost active state or named node inside `unit`, for an overlay or a log. Of
 * several that are active at once it is the last. NULL if there is none. */
static inline const char *etho_active_name(const etho_definition *definition, const void *agent,
                                           unsigned unit)
{
    for (unsigned inner = etho_last_inside(definition, unit); inner > unit; inner--) {
        const etho_unit *found = etho_unit_of(definition, inner);
        if (ETHO_READ(found->kind) != ETHO_UNNAMED_NODE &&
            etho_unit_is_active(definition, agent, inner)) {
            return found->name;
        }
    }
    return NULL;
}

static inline bool etho_is_cooldown(const etho_timer *timer)
{
    return timer->kind == ETHO_COOLDOWN || timer->kind == ETHO_TICK_COOLDOWN;
}

static inline void etho_visit_variables(const etho_definition *definition, const void *agent,
                                        void (*visit)(void *context, const etho_variable *variable),
                                        void *context)
{
    etho_visitor visitor = {visit, NULL, context};
    if (ETHO_READ(definition->variable_count) > 0) {
        ETHO_READ(definition->visit_variables)(agent, &visitor);
    }
}

static inline void etho_visit_timers(const etho_definition *definition, const void *agent,
                                     void (*visit)(void *context, const etho_timer *timer),
                                     void *context)
{
    etho_visitor visitor = {NULL, visit, context};
    if (ETHO_READ(definition->timer_count) > 0) {
        ETHO_READ(definition->visit_timers)(agent, &visitor);
    }
}

static inline void etho_keep_variable(void *next, const etho_variable *variable)
{
    *(*(etho_variable **)next)++ = *variable;
}

static inline void etho_keep_timer(void *next, const etho_timer *timer)
{
    *(*(etho_timer **)next)++ = *timer;
}

/* `out` has room for `variable_count`. */
static inline void etho_read_variables(const etho_definition *definition, const void *agent,
                                       etho_variable *out)
{
    etho_visit_variables(definition, agent, etho_keep_variable, (void *)&out);
}

/* `out` has room for `timer_count`. */
static inline void etho_read_timers(const etho_definition *definition, const void *agent,
                                    etho_timer *out)
{
    etho_visit_timers(definition, agent, etho_keep_timer, (void *)&out);
}

/* ---- Words ---- */

static inline const char *etho_cause_name(etho_cause cause)
{
    static const char names[][sizeof "stayed_open"] ETHO_FLASH = {
        "",           "when",     "cooldown", "stayed_open", "timeout",
        "restart_on", "priority", "score",    "parent",      "ended"};
    return names[cause];
}

static inline const char *etho_status_name(etho_status status)
{
    if (status == ETHO_RUNNING) {
        return ETHO_TEXT("running");
    }
    return status == ETHO_SUCCESS ? ETHO_TEXT("success") : ETHO_TEXT("failure");
}

#ifdef __cplusplus
}
#endif

#endif
