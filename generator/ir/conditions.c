#include "ir/conditions.h"

const IrExpr *ir_compare(const Block *out, const IrExpr *a, Relation relation, const IrExpr *b)
{
    IrExpr *expr = ir_node(out, IR_COMPARE, ir_type(IR_TYPE_BOOL), IR_ARGS(a, b));
    expr->relation = relation;
    expr->uses |= USES_COMPARISON;
    return expr;
}

/* A comparison is turned round, but of floats `!(a < b)` is not `a >= b`. */
const IrExpr *ir_not(const Block *out, const IrExpr *condition)
{
    if (condition->is_known) {
        return ir_truth(out, ir_is_false(condition));
    }
    if (condition->kind == IR_NOT && condition->operands.items[0]->type.kind == IR_TYPE_BOOL) {
        return condition->operands.items[0];
    }
    if (condition->kind == IR_COMPARE &&
        (condition->relation == IS_EQUAL || condition->relation == IS_UNEQUAL ||
         condition->operands.items[1]->type.kind == IR_TYPE_STATE ||
         (ir_is_whole(condition->operands.items[0]->type) &&
          ir_is_whole(condition->operands.items[1]->type)))) {
        return ir_compare(out, condition->operands.items[0], condition->relation ^ ANY_ORDER,
                          condition->operands.items[1]);
    }
    return ir_node(out, IR_NOT, ir_type(IR_TYPE_BOOL), IR_ARGS(condition));
}

const IrExpr *ir_names_part_of(const Block *out, const IrExpr *number, const Unit *unit)
{
    const IrExpr *first = ir_state(out, unit);
    if (unit->children.count == 0) {
        return ir_compare(out, number, IS_EQUAL, first);
    }
    const IrExpr *last = ir_state(out, out->model->units.items[unit->last]);
    return ir_runtime_test(out, "ETHO_WITHIN", IR_ARGS(number, first, last));
}

const IrExpr *ir_within(const Block *out, const IrExpr *lane, const Unit *unit)
{
    bool reaches_the_end = unit->children.count > 0 && unit->last + 1 == out->model->units.count;
    return reaches_the_end ? ir_compare(out, lane, IS_AT_LEAST, ir_state(out, unit))
                           : ir_names_part_of(out, lane, unit);
}

/* ---- Tests that settle each other ---- */

/* `subject relation constant`. The subject is NULL if the condition has another form. */
typedef struct {
    const IrExpr *subject;
    Relation relation;
    int64_t constant;
} Test;

static Test test_of(const IrExpr *condition)
{
    for (size_t i = 0; condition->kind == IR_COMPARE && i < 2; i++) {
        const IrExpr *subject = condition->operands.items[i];
        const IrExpr *constant = condition->operands.items[1 - i];
        if (constant->is_known && subject->operands.count == 0 && subject->kind != IR_CALL) {
            return (Test){subject,
                          i == 0 ? condition->relation : mirrored_relation(condition->relation),
                          constant->type.range.low};
        }
    }
    return (Test){0};
}

static bool passes(Test test, int64_t value)
{
    return possible_orders((Range){value, value}, (Range){test.constant, test.constant}) &
           test.relation;
}

/* Whether `a && b` is never true, or `a || b` always. The C would not be clean with such a pair,
 * since clang and gcc warn of it. */
static bool settle_each_other(Test a, Test b, bool decisive)
{
    if (!a.subject || !b.subject || !ir_same(a.subject, b.subject)) {
        return false;
    }
    for (int64_t i = 0; i < 6; i++) {
        Range near = {i < 3 ? a.constant : b.constant, 0};
        int64_t value = range_clamped(near, (Range){INT64_MIN + 1, INT64_MAX - 1}).low + i % 3 - 1;
        if (passes(a, value) != decisive && passes(b, value) != decisive) {
            return false;
        }
    }
    return true;
}

/* Returns whether `next` decides the whole, so that later conditions are never asked. */
static bool join(const Block *out, IrKind kind, IrExprList *joined, const IrExpr *next)
{
    bool decisive = kind == IR_OR;
    if (next->kind == kind) {
        EACH (const IrExpr, part, next->operands) {
            if (join(out, kind, joined, part)) {
                return true;
            }
        }
        return false;
    }
    if (joined->count > 0 && settle_each_other(test_of(LAST(*joined)), test_of(next), decisive)) {
        next = ir_truth(out, decisive);
        joined->count--;
    }
    bool decides = next->is_known && ir_is_true(next) == decisive;
    if (!next->is_known || decides) {
        PUSH(out->module->arena, *joined, next);
    }
    return decides;
}

static const IrExpr *junction(const Block *out, IrKind kind, IrExprList conditions)
{
    IrExprList joined = {0};
    EACH (const IrExpr, condition, conditions) {
        if (join(out, kind, &joined, condition)) {
            break;
        }
    }
    if (joined.count <= 1) {
        return joined.count == 1 ? joined.items[0] : ir_truth(out, kind == IR_AND);
    }
    return ir_node(out, kind, ir_type(IR_TYPE_BOOL), joined);
}

const IrExpr *ir_all(const Block *out, IrExprList conditions)
{
    return junction(out, IR_AND, conditions);
}

const IrExpr *ir_any(const Block *out, IrExprList conditions)
{
    return junction(out, IR_OR, conditions);
}
