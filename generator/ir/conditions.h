/* Making conditions. What is known at build time drops out as they are made, so the code that
 * builds on one can ask whether it is known. */
#pragma once

#include "ir/expressions.h"

const IrExpr *ir_not(const Block *out, const IrExpr *condition);
const IrExpr *ir_compare(const Block *out, const IrExpr *a, Relation relation, const IrExpr *b);

const IrExpr *ir_all(const Block *out, IrExprList conditions);
const IrExpr *ir_any(const Block *out, IrExprList conditions);

static inline const IrExpr *ir_and(const Block *out, const IrExpr *a, const IrExpr *b)
{
    return ir_all(out, IR_ARGS(a, b));
}

/* A call of the runtime that gives a bool. */
static inline const IrExpr *ir_runtime_test(const Block *out, const char *name,
                                            IrExprList arguments)
{
    return ir_runtime_call(out, ir_type(IR_TYPE_BOOL), name, arguments);
}

/* Whether `lane`, which holds a state, holds the unit or something inside it. */
const IrExpr *ir_within(const Block *out, const IrExpr *lane, const Unit *unit);

/* The same for a number that may be no state at all. */
const IrExpr *ir_names_part_of(const Block *out, const IrExpr *number, const Unit *unit);

static inline bool ir_is_true(const IrExpr *condition)
{
    return condition->is_known && condition->type.range.low != 0;
}

static inline bool ir_is_false(const IrExpr *condition)
{
    return condition->is_known && condition->type.range.low == 0;
}
