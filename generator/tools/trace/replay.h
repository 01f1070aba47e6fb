/* The rule for replaying a trace: what each event does to an agent, and to which moment it belongs.
 * Reports and the page hear the outcome, and decide nothing of the kind themselves.
 *
 * A moment is a tick, together with what the game wrote just before it, or else what happened
 * between two ticks: a phase, `stop`, `restart`. A note joins the moment before it. */
#pragma once

#include "tools/trace/trace.h"

/* ---- reasons.c ---- */

/* Why a transition fired or a node was refused or aborted: in words, and by what it went. Reports
 * and the page show the same words, each with the values of the moment beside them. */
typedef struct {
    Cause cause;
    const char *text; /* "`when: sees` is false"; empty if the trace does not say */
    LIST(const TraceVariable) variables;
    LIST(const TraceUnit) units; /* that `in()` asks about */
    StringList queries;
    TraceTimerList timers;
    const TraceUnit *aged; /* whose age matters, or NULL */
} Reason;

/* Of an EVENT_FIRE, EVENT_REFUSE or EVENT_ABORT. The same cause gives the same pointer. */
const Reason *reason_for(Arena *arena, const TraceEvent *event);

const Reason *transition_reason(Arena *arena, TraceDefinition *definition, size_t index);

/* What an expression of the matched model reads, through formulas too. It may be NULL. */
Reason *expression_reason(Arena *arena, const TraceDefinition *definition, const TraceUnit *holder,
                          const Expr *expr);

/* ---- replay.c ---- */

typedef struct {
    const Reason *reason;
    uint32_t other;
    Text answers;
    bool stands;
    size_t tick; /* in which a stream last gave it */
} Refusal;

typedef struct {
    uint64_t left, read_at; /* in the agent's own time, or in its ticks */
    bool is_held;
    uint64_t before; /* in a stream: what was left before this tick */
} Countdown;

typedef enum { STAGE_NEW, STAGE_WRITES, STAGE_TICK, STAGE_ENDED, STAGE_BETWEEN } Stage;

typedef struct {
    Arena *arena;
    TraceDefinition *definition;
    Listener listener; /* may be empty */
    Stage stage;
    size_t ticks;
    uint64_t time;    /* the sum of its steps */
    bool has_changed; /* a variable, a state or a named node has, in this tick */

    bool *active;       /* by unit */
    uint64_t *entered;  /* likewise */
    Refusal **refusals; /* likewise: the last one, or NULL */
    Text *values;       /* by variable; empty until the trace gives one */
    Countdown *timers;
    Text call, answers; /* the last call; lines `can_see(7) = true` since the last decision */
} Replay;

Replay *replay_start(Arena *arena, TraceDefinition *definition, Listener listener);

/* The listener hears each event just before it takes effect; a tick, once its time has passed. It
 * hears no EVENT_TOGGLE, and an EVENT_RESET is followed by what it changes. A firing, a refusal and
 * an abort have as their text the answers that their condition got, a line each. */
void replay_apply(Replay *replay, const TraceEvent *heard);

uint64_t replay_time_left(const Replay *replay, size_t timer);

/* The innermost active states and named nodes: `ears.quiet, mind.idle`. It may be empty. */
const char *replay_where(Arena *arena, const Replay *replay);

/* ---- tell.c ---- */

/* One agent's events in words, for a terminal. */
typedef struct Teller Teller;

/* It prints each moment as it ends. */
Teller *teller_of_all(Arena *arena, const Model *model, FILE *stream);

/* It keeps the last few moments of that many ticks, and tells ticks that are alike as one. It also
 * says what stands in the way of each node, and of the states that `wanted` asks about. */
Teller *teller_of_the_end(Arena *arena, const Model *model, size_t ticks, const Expr *wanted);

Listener teller_listener(Teller *teller);

/* Gives what was kept. */
const char *teller_finish(Teller *teller);
