#include "lower/machines/one_branch.h"

enum { MOST_TESTS = 4 }; /* as in ETHO_ALL */

/* It is cheap, and safe to work out when `&&` would not. A trigger is nearly always false, which a
 * processor can guess. */
static bool is_plain(const IrExpr *expr)
{
    if (expr->kind == IR_VARIABLE) {
        return !expr->variable->is_trigger;
    }
    bool is_made_up = expr->kind == IR_NOT || expr->kind == IR_COMPARE || expr->kind == IR_RAW;
    EACH (const IrExpr, operand, expr->operands) {
        is_made_up = is_made_up && is_plain(operand);
    }
    return is_made_up || expr->kind == IR_CONSTANT;
}

/* ETHO_ALL(self->bb.sees, self->bb.distance < 6.0f) */
const IrExpr *with_one_branch(const Block *out, const IrExpr *condition)
{
    if (wants_small(out->model) || !is_tuned(out->model)) {
        return condition;
    }
    if (condition->kind == IR_NOT) {
        return ir_not(out, with_one_branch(out, condition->operands.items[0]));
    }
    IrExprList tests = condition->operands;
    bool is_worth_it =
        (condition->kind == IR_AND || condition->kind == IR_OR) && tests.count <= MOST_TESTS;
    EACH (const IrExpr, test, tests) {
        is_worth_it = is_worth_it && is_plain(test);
    }
    return is_worth_it
               ? ir_runtime_test(out, condition->kind == IR_AND ? "ETHO_ALL" : "ETHO_ANY", tests)
               : condition;
}
