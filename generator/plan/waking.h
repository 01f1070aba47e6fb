/* What can wake each unit: how long, if the game writes nothing, until a tick does more there than
 * count time. It serves `next_due`, `skip` and crowds.
 *
 * The answer is a formula over the agent's fields. It may be early but never late, so whatever is
 * not understood here is due now. Working it out calls no hook and draws no number. */
#pragma once

#include "plan/storage.h"

/* A question about an agent between two ticks. */
typedef enum {
    ASK_CONDITION, /* `expr` is true */
    ASK_FIELD,     /* `field` is a flag that is set, or a number other than 0 */
    ASK_STATUS,    /* `field` holds `status` */
    ASK_HOLDING,   /* the streak in `field` goes on, if its condition is true in the next tick */
    ASK_ACTIVE,
    ASK_CASE,    /* the unit is the one that its `switch` would choose */
    ASK_PASSED,  /* the lane has gone beyond the unit */
    ASK_CHANGED, /* a variable of the unit's `restart_on` has */
    ASK_SETTLED, /* enough children of the `parallel` have ended */
} QuestionKind;

typedef struct {
    QuestionKind kind;
    const Unit *unit;
    const Expr *expr;
    bool is_outside; /* the expression is asked while the unit is not active */
    const Field *field;
    unsigned status;
} Question;

typedef enum {
    DUE_NOW,
    DUE_NEVER,
    DUE_TIMER,   /* when the countdown runs out */
    DUE_BEAT,    /* when the rhythm's period is up */
    DUE_ELAPSED, /* when the unit's `elapsed` reaches `limit`, or with `is_strict` passes it */
    DUE_UNIT,    /* when the unit, which is active, is due */
    DUE_CHILD,   /* the same for its one active child; now if it has none */
    DUE_SOONEST, /* of the parts */
    DUE_LATEST,
    DUE_IF, /* the first part if the answer is yes, and otherwise the second */
} DueKind;

typedef struct Due Due;
typedef LIST(const Due) DueList;

struct Due {
    DueKind kind;
    DueList parts;
    Question question;
    const Unit *unit;
    const Field *timer;
    const Periodic *periodic;
    const Expr *limit;
    bool is_strict;
};

/* By unit, for while it is active. Triggers and events that are raised are not in it. */
const Due **plan_waking(Arena *arena, const Plan *plan);
