/* Each kind of body, described once for the parser, the checker, the lowering and the pictures; and
 * what follows from that for a whole tree: the statuses that each unit can give. */
#pragma once

#include "model/model.h"

/* A set of statuses. It extends Outcome. */
enum {
    MAY_SUCCEED = OUTCOME_SUCCESS,
    MAY_FAIL = OUTCOME_FAILURE,
    MAY_END = OUTCOME_DONE,
    MAY_RUN = 4,
};

/* What is written after a body's key. */
typedef enum {
    HOLDS_NOTHING,
    HOLDS_STATES,
    HOLDS_NODE,
    HOLDS_NODES,
    HOLDS_SUBJECT, /* an expression, with its nodes under `cases` */
    HOLDS_ACTIONS,
    HOLDS_CALL,
    HOLDS_CONDITION,
    HOLDS_DURATION, /* or `forever` */
    HOLDS_PICK,
} Contents;

/* How a body takes its children. */
typedef enum { TAKES_ONE, TAKES_IN_ORDER, TAKES_BY_SCORE, TAKES_ALL_AT_ONCE } Taking;

typedef struct {
    const char *key;
    Contents holds;
    unsigned statuses; /* of a node without children */
    Taking takes;
} BodyKind;

const BodyKind *body_kind(Body body);

static inline const char *body_key(Body body)
{
    return body_kind(body)->key;
}

static inline bool is_ordered(const Unit *unit)
{
    return body_kind(unit->body)->takes == TAKES_IN_ORDER;
}

static inline bool is_chooser(const Unit *unit)
{
    return body_kind(unit->body)->takes == TAKES_BY_SCORE;
}

/* Under a reactive node, a child runs while a later one is still active. */
static inline bool is_concurrent(const Unit *unit)
{
    return body_kind(unit->body)->takes == TAKES_ALL_AT_ONCE || unit->is_reactive;
}

/* The `check`s at the start of a sequence, if something else follows them. */
size_t leading_checks(const Unit *node);

/* Whether it is a child of a reactive selector whose gate or leading checks, on opening,
 * abort a later child before it goes on. */
bool preempts(const Unit *node);

/* Whether it is a state of a machine, and an `on` transition waits for its tree to succeed. */
bool is_step(const Unit *state);

/* As far as a unit's shape tells: in doubt, a status is possible. */
typedef struct {
    unsigned body;  /* what its body gives; for a machine, the ways in which it is finished */
    unsigned round; /* of a node: the same after `repeat` or `retry` */
    unsigned visit; /* and after the gate, aborts and `result` */
    size_t reached; /* how many of its children can ever be visited */
} Statuses;

/* By unit. */
const Statuses *find_statuses(Arena *arena, const Model *model);

/* The status with which a child lets a composite go on. */
unsigned passing_status(const Unit *composite);

unsigned apply_result(const Unit *node, unsigned statuses);

/* The condition of a `check` or a `wait_until`, or what a `switch` reads; or NULL. */
static inline const Expr *goes_by(const Unit *node)
{
    const BodyKind *kind = body_kind(node->body);
    return kind->holds == HOLDS_CONDITION || kind->holds == HOLDS_SUBJECT ? node->operand : NULL;
}
