/* Warnings about logic, for a model without errors. Each is given only where it is sure, and what
 * one has reported counts as sound for the others, so that one mistake gives one message. */
#pragma once

#include "check/checker.h"
#include "model/bodies.h"
#include "model/expr_sites.h"
#include "model/sameness.h"

void give_warnings(const Checker *checker);

/* ---- logic.c ---- */

/* Whether conditions can be true together. It follows `and`, `or`, `not`, `if` and formulas down to
 * comparisons, and asks model/ranges.h what each side can be. Only "no" is sure: to whatever it
 * cannot see through, or has no time left for, it says yes. */

/* That each of a list of conditions is as wanted. A missing condition is true. */
typedef struct Claim {
    const Expr *expr;
    bool wanted;
    const struct Claim *next;
    size_t from; /* the operands before this one are dealt with */
} Claim;

/* What is known beside the claims. */
typedef struct {
    const Unit *active; /* a unit that is active, or NULL */
    bool has_no_triggers;
    bool is_before_entry; /* so `elapsed` is zero */
} Situation;

/* The work done so far on a definition, which is capped so that a huge one stays quick. */
typedef struct {
    Viewpoint view;
    size_t effort;
} Logic;

bool can_hold(Logic *logic, Situation situation, const Claim *claims);
bool can_be(Logic *logic, Situation situation, const Expr *condition, bool wanted);

/* Counts other work against the cap, and says whether there is room for it. */
bool logic_spend(Logic *logic, size_t effort);

/* ---- Shared by the kinds of warning ---- */

typedef struct {
    Arena *arena;
    const Checker *checker;
    const Model *model;
    Diagnostics allowed; /* takes what `allow` has turned off, and is never printed */
    Logic logic;
    const Statuses *statuses; /* by id */
} Advisor;

/* Where a warning about this unit goes. */
Diagnostics *audience(Advisor *advisor, const Unit *unit, MessageCode code);
#define WARN(advisor, unit, code, ...) report(audience(advisor, unit, code), code, __VA_ARGS__)

/* reach.c */
void warn_of_unreachable_states(Advisor *advisor);
void warn_of_unreachable_nodes(Advisor *advisor, const Unit *parent);
void warn_of_missing_cases(Advisor *advisor, const Unit *node);

/* history.c */
void warn_of_idle_history(Advisor *advisor);

/* transitions.c */

bool is_due_by(const Transition *one, const Transition *other); /* as far as time goes */
void warn_of_transitions(Advisor *advisor, const Unit *unit);

/* conditions.c */
void warn_of_conditions(Advisor *advisor, const Unit *unit);
void warn_of_conditional_action(Advisor *advisor, const Site *site);
void warn_of_chance(Advisor *advisor, const Site *site);

/* effects.c */
void warn_of_idle_keys(Advisor *advisor, const Unit *node);
void warn_of_late_elapsed(Advisor *advisor, const Unit *unit);
void warn_of_backward_range(Advisor *advisor, const Site *site);

/* precision.c */
bool warn_of_lost_constants(Advisor *advisor, const Unit *unit, const Expr *expr, bool is_stored);
void warn_of_lost_rates(Advisor *advisor, const Site *site);

/* unused.c */
void warn_of_unused(Advisor *advisor);
