#include "plan/dues.h"

#include "model/ranges.h"

const Due NOW = {.kind = DUE_NOW};
const Due NEVER = {.kind = DUE_NEVER};

const Due *make_due(Asker asker, Due due)
{
    Due *kept = NEW(asker.arena, Due);
    *kept = due;
    return kept;
}

static const Due *pair(Asker asker, Due due, const Due *a, const Due *b)
{
    PUSH(asker.arena, due.parts, a);
    PUSH(asker.arena, due.parts, b);
    return make_due(asker, due);
}

const Due *sooner(Asker asker, const Due *a, const Due *b)
{
    return a == &NOW || b == &NEVER   ? a
           : b == &NOW || a == &NEVER ? b
                                      : pair(asker, (Due){.kind = DUE_SOONEST}, a, b);
}

const Due *later(Asker asker, const Due *a, const Due *b)
{
    return a == &NEVER || b == &NOW   ? a
           : b == &NEVER || a == &NOW ? b
                                      : pair(asker, (Due){.kind = DUE_LATEST}, a, b);
}

const Due *due_if(Asker asker, Question question, const Due *yes, const Due *no)
{
    return yes == no ? yes : pair(asker, (Due){DUE_IF, .question = question}, yes, no);
}

const Due *due_by(Asker asker, const Field *field, const Due *set, const Due *clear)
{
    return field ? due_if(asker, (Question){ASK_FIELD, .field = field}, set, clear) : clear;
}

const Due *now_if_ever(Asker asker, const Due *due)
{
    if (due->parts.count == 0) {
        return due == &NEVER ? &NEVER : &NOW;
    }
    const Due *a = now_if_ever(asker, due->parts.items[0]);
    const Due *b = now_if_ever(asker, due->parts.items[1]);
    return due->kind == DUE_IF ? due_if(asker, due->question, a, b)
                               : (due->kind == DUE_LATEST ? later : sooner)(asker, a, b);
}

/* The variable clock cannot tell when a count of ticks runs out. */
const Due *runs_out(Asker asker, const Field *timer)
{
    bool is_timed = timer && (!timer->in_ticks || has_fixed_clock(asker.plan->model));
    return is_timed ? make_due(asker, (Due){DUE_TIMER, .timer = timer}) : &NOW;
}

/* ---- Conditions ---- */

static const Due *until_trigger_is(Asker asker, const Variable *trigger, bool value)
{
    const TriggerStorage *storage = trigger_storage(asker.plan, trigger);
    if (trigger->keep == KEEP_ONE_TICK) {
        return value ? &NEVER : &NOW;
    }
    const Due *lapse = storage->left ? runs_out(asker, storage->left) : &NEVER;
    return value ? due_by(asker, storage->holds ? storage->holds : storage->left, &NOW, &NEVER)
           : storage->holds ? due_by(asker, storage->holds, lapse, &NOW)
                            : lapse;
}

static bool names_a_node(const Expr *in)
{
    EACH (const Unit, unit, in->units) {
        if (unit->is_node) {
            return true;
        }
    }
    return false;
}

const Due *until_changed(Asker asker, const Expr *expr)
{
    unsigned steady = EFFECT_READS | EFFECT_EXTERN | (asker.is_outside ? EFFECT_ELAPSED : 0) |
                      (has_fixed_clock(asker.plan->model) ? EFFECT_DT : 0);
    if ((expr->effects & ~steady) || expr->kind == EXPR_POINTEE ||
        (expr->kind == EXPR_IN && asker.is_fresh && names_a_node(expr))) {
        return &NOW;
    }
    if (expr->kind == EXPR_VARIABLE && expr->variable->is_trigger) {
        const TriggerStorage *storage = trigger_storage(asker.plan, expr->variable);
        return due_by(asker, storage->holds ? storage->holds : storage->left,
                      until_trigger_is(asker, expr->variable, false), &NEVER);
    }
    if (expr->kind == EXPR_FORMULA || expr->kind == EXPR_BOUND) {
        return until_changed(asker, expr->kind == EXPR_FORMULA ? expr->formula->value
                                                               : expr->let->operands.items[0]);
    }
    const Due *due = &NEVER;
    EACH (const Expr, operand, expr->operands) {
        due = sooner(asker, due, until_changed(asker, operand));
    }
    return due;
}

/* As the condition stands between these ticks. */
static const Due *now_if(Asker asker, const Expr *condition, bool value)
{
    if (condition->is_constant) {
        return (condition->value.integer != 0) == value ? &NOW : &NEVER;
    }
    Question question = {ASK_CONDITION, asker.unit, condition, .is_outside = asker.is_outside};
    return due_if(asker, question, value ? &NOW : &NEVER, value ? &NEVER : &NOW);
}

/* `a and b` is false as soon as either is. It is true no sooner than each is, but an operand that
 * calls or draws is reached whatever follows it. */
static const Due *until_junction_is(Asker asker, const Expr *junction, bool value)
{
    bool needs_all = (junction->kind == EXPR_AND) == value;
    const Due *due = needs_all ? &NOW : &NEVER;
    EACH (const Expr, operand, junction->operands) {
        due = (needs_all ? later : sooner)(asker, due, until(asker, operand, value));
        if (needs_all && (operand->effects & EFFECT_ACTS)) {
            break;
        }
    }
    return due;
}

static bool is_elapsed(const Expr *expr)
{
    return expr->kind == EXPR_BOUND ? is_elapsed(expr->let->operands.items[0])
                                    : expr->kind == EXPR_ELAPSED;
}

/* `elapsed` only grows, so an order between it and a steady value changes once. NULL if the
 * expression is no such order. */
static const Due *until_order_is(Asker asker, const Expr *order, bool value)
{
    if (order->kind < EXPR_LESS || order->kind > EXPR_GREATER_EQUAL || asker.is_outside) {
        return NULL;
    }
    bool is_first = is_elapsed(order->operands.items[0]);
    const Expr *limit = order->operands.items[is_first];
    if (!is_elapsed(order->operands.items[!is_first]) || until_changed(asker, limit) != &NEVER) {
        return NULL;
    }
    Relation relation = relation_of(order->kind);
    relation = is_first ? relation : mirrored_relation(relation);
    if ((bool)(relation & IS_GREATER) != value) {
        return now_if(asker, order, value);
    }
    return make_due(asker, (Due){DUE_ELAPSED, .unit = asker.unit, .limit = limit,
                                 .is_strict = (bool)(relation & IS_EQUAL) != value});
}

const Due *until(Asker asker, const Expr *condition, bool value)
{
    if (!condition) {
        return value ? &NOW : &NEVER;
    }
    const Due *change = until_changed(asker, condition);
    ExprKind kind = condition->kind;
    if (change == &NEVER) {
        return now_if(asker, condition, value);
    }
    if (kind == EXPR_AND || kind == EXPR_OR) {
        return until_junction_is(asker, condition, value);
    }
    if (kind == EXPR_VARIABLE && condition->variable->is_trigger) {
        return until_trigger_is(asker, condition->variable, value);
    }
    if (kind == EXPR_NOT) {
        return until(asker, condition->operands.items[0], !value);
    }
    if (kind == EXPR_LET && !(condition->operands.items[0]->effects & EFFECT_ACTS)) {
        return until(asker, LAST(condition->operands), value);
    }
    if (kind == EXPR_FORMULA || kind == EXPR_BOUND) {
        return until(asker,
                     kind == EXPR_FORMULA ? condition->formula->value
                                          : condition->let->operands.items[0],
                     value);
    }
    const Due *order = until_order_is(asker, condition, value);
    return order ? order : sooner(asker, change, now_if(asker, condition, value));
}
