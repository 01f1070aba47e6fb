/* For waking.c: making formulas, and those that say when a condition can change. */
#pragma once

#include "plan/waking.h"

extern const Due NOW, NEVER;

/* Where a condition is asked. */
typedef struct {
    Arena *arena;
    const Plan *plan;
    const Unit *unit;
    bool is_outside;
    bool is_fresh; /* in a visit that starts nodes, and ends them again in the same tick */
} Asker;

static inline Asker asking(Asker asker, const Unit *unit, bool is_outside)
{
    asker.unit = unit;
    asker.is_outside = is_outside;
    return asker;
}

static inline Question about(QuestionKind kind, const Unit *unit)
{
    return (Question){kind, .unit = unit};
}

const Due *make_due(Asker asker, Due due);

const Due *sooner(Asker asker, const Due *a, const Due *b);
const Due *later(Asker asker, const Due *a, const Due *b);
const Due *due_if(Asker asker, Question question, const Due *yes, const Due *no);

/* By a flag, or by whether a number is other than 0. Without the field it is `clear`. */
const Due *due_by(Asker asker, const Field *field, const Due *set, const Due *clear);

/* Now, unless it is never. */
const Due *now_if_ever(Asker asker, const Due *due);

/* Without a timer it is now. */
const Due *runs_out(Asker asker, const Field *timer);

/* Until the value may be another than it is between these ticks. */
const Due *until_changed(Asker asker, const Expr *expr);

/* Until the condition may have that value, or asking it may call or draw. NULL is true. */
const Due *until(Asker asker, const Expr *condition, bool value);
