/* A trace file as a stream of events. docs/tracing.md has the format.
 *
 * A trace names all that it refers to, so it is read without a definition. Matching it with a model
 * afterwards says which of its states, transitions and variables still exist. Only declarations
 * are kept, so memory does not grow with the length of a trace.
 *
 *     file --read.c--> events --replay.c--> settled events --> words (tell.c), the page, a verdict
 */
#pragma once

#include "base/diagnostics.h"
#include "base/text.h"
#include "model/model.h"

/* A chip's stream says much again that has not changed, and may have been damaged on its way. */
enum { STREAM_FORMAT = 3, TRACE_FORMAT = 3 };

typedef struct TraceTimer TraceTimer;
typedef LIST(const TraceTimer) TraceTimerList;

typedef struct TraceUnit TraceUnit;
struct TraceUnit {
    const char *text; /* its name, or an unnamed node as written: `wait: 2s` */
    const char *path; /* `mind.track`, or for an unnamed node `patrol / wait: 2s` */
    bool is_node, is_named;
    size_t index;
    const TraceUnit *parent; /* NULL for the root */
    LIST(const TraceUnit) children;
    TraceTimerList timers; /* those of its transitions too */
    const Unit *match;     /* NULL until matched, or if it is gone */
};

typedef struct {
    const char *text; /* `when: moving, to: move` */
    const TraceUnit *source;
    const Transition *match;
} TraceTransition;

typedef struct {
    const char *name, *type;
    size_t index;
    const Variable *match;
} TraceVariable;

struct TraceTimer {
    const char *text; /* `timeout: 4s` */
    size_t index;
    const TraceUnit *unit;
    const TraceTransition *transition; /* or NULL */
    bool is_cooldown;                  /* it also runs while its unit is not active */
    bool counts_ticks;                 /* or else microseconds */
};

typedef struct {
    const char *name;
    uint32_t format;
    size_t index;       /* in the whole file */
    bool has_agents;    /* and so is complete */
    uint64_t announced; /* in a stream: how many declarations it has */
    LIST(TraceUnit) units;
    LIST(TraceTransition) transitions;
    LIST(TraceVariable) variables;
    TraceTimerList timers;

    /* Once matched: by their index in the model. NULL for what the trace does not know. */
    const TraceUnit **unit_for;
    const TraceVariable **variable_for; /* of a record or an array: its first part */
    Map reasons;
} TraceDefinition;

typedef struct {
    const char *label;
    TraceDefinition *definition;
    uint32_t number; /* since the last header */
    uint32_t run;    /* from 1; each further header begins another */
    bool has_ticked;
    uint64_t step;  /* of its last tick, in microseconds */
    uint64_t time;  /* after that tick, on the clock that all agents share */
    Text toggled;   /* the fields of its last `~` */
    void *follower; /* for whoever hears the events */
} TraceAgent;

/* Why a node was refused or aborted. */
typedef enum {
    CAUSE_UNKNOWN, /* format 1 gives none */
    CAUSE_WHEN,
    CAUSE_COOLDOWN,
    CAUSE_STAYED_OPEN,
    CAUSE_TIMEOUT,
    CAUSE_RESTART_ON,
    CAUSE_PRIORITY, /* this one and the rest name another unit */
    CAUSE_SCORE,
    CAUSE_PARENT,
    CAUSE_ENDED,
} Cause;

/* `index` is into the lists of the agent's definition. */
typedef enum {
    EVENT_AGENT,  /* it is declared */
    EVENT_TICK,   /* the agent has its step and time */
    EVENT_END,    /* text: running, success or failure */
    EVENT_ENTER,  /* index: a unit */
    EVENT_EXIT,   /* index: a state, no longer active */
    EVENT_ABORT,  /* index: a node, no longer active; cause, other */
    EVENT_RESULT, /* index: a node, no longer active if it was; text: success or failure */
    EVENT_REFUSE, /* index: a node, refused in this tick and in each until further notice; cause */
    EVENT_TOGGLE, /* index: a node whose last refusal stops standing, or stands again */
    EVENT_SCORE,  /* index: a node that chooses; other: an option, from 0; text: its score */
    EVENT_FIRE,   /* index: a transition */
    EVENT_CALL,   /* text: `shout`, `move_to(7)` */
    EVENT_ANSWER, /* text: what the last call returned */
    EVENT_VALUE,  /* index: a variable; text: its new value */
    EVENT_TIMER,  /* index: a timer; left; other: whether it stands still */
    EVENT_RESET,  /* text: all units that are active, for trace_list_next */
    EVENT_NOTE,   /* text; other: whether it is the agent's own word, and not the game's */

    /* Not in files. */
    EVENT_FAILURE,  /* text: the expectation that a scenario has broken */
    EVENT_MOMENT,   /* a tick with the writes before it begins, or what happens between two ticks */
    EVENT_APPEAR,   /* index: a unit that is active, though its entry was not seen */
    EVENT_VANISH,   /* index: a unit that is not, though its exit was not seen */
    EVENT_UNREFUSE, /* index: a node that was refused in the tick before, and not in this one */
} TraceEventKind;

/* Its text lasts until the next event. */
typedef struct {
    TraceEventKind kind;
    TraceAgent *agent;
    uint32_t index, other;
    Cause cause;
    uint64_t left;
    const char *text;
} TraceEvent;

/* Whoever follows a stream of events. */
typedef struct {
    void (*hear)(void *self, const TraceEvent *event);
    void *self;
} Listener;

typedef struct TraceReader TraceReader;

/* NULL after a failure, which it reports. */
TraceReader *trace_open(Arena *arena, Diagnostics *diagnostics, const char *path);

/* NULL at the end, or after a mistake, which it reports. If the file grows, it goes on. */
const TraceEvent *trace_next(TraceReader *reader);

/* Warns of any foreign lines that were passed over. */
void trace_close(TraceReader *reader);

/* Lets the next agent start at time zero, as each scenario does. */
void trace_restart_clock(TraceReader *reader);

/* Takes the next number off a list that the reader has checked. False at its end. */
bool trace_list_next(const char **list, uint32_t *number);

/* Fills in each `match`, by name, by `was`, and for what has no name by what it says. Only the
 * first call does anything. */
void trace_match(Arena *arena, TraceDefinition *definition, const Model *model);
