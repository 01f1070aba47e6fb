/* Conditions that never change, or that change with the frame rate. */
#include "check/warnings/warnings.h"
#include "model/describe.h"
#include "model/expr_queries.h"
#include "model/keywords.h"
#include "model/operators.h"

/* ---- Always or never true ---- */

static void explain_bounds(const Advisor *advisor, Diagnostic *warning, const Expr *comparison)
{
    EACH (Expr, side, comparison->operands) {
        const Expr *value = side->kind == EXPR_TO_REAL ? side->operands.items[0] : side;
        Bounds bounds = bounds_of(advisor->logic.view, value);
        if (!value->is_constant && !is_time(value->type) && bounds.least > INT32_MIN - 1.0 &&
            bounds.most <= UINT32_MAX) {
            diagnostic_help(warning, "`%s` is always from %.10g to %.10g",
                            quote_expr(advisor->arena, value), bounds.least, bounds.most);
        }
    }
}

static bool warn_if_fixed(Advisor *advisor, const Unit *unit, Situation situation, const Expr *expr)
{
    bool is_never = !can_be(&advisor->logic, situation, expr, true);
    if (!is_never && can_be(&advisor->logic, situation, expr, false)) {
        return false;
    }
    bool is_local = can_be(&advisor->logic, (Situation){0}, expr, is_never);
    MessageCode code = is_never ? CODE_NEVER_TRUE : CODE_ALWAYS_TRUE;
    Diagnostic *warning = WARN(advisor, unit, code, expr->span, "this condition is %s true%s",
                               is_never ? "never" : "always", is_local ? " here" : "");
    if (is_local && situation.is_before_entry && expr->effects & EFFECT_ELAPSED) {
        diagnostic_help(warning, "`elapsed` is this node's own time, which is zero at its gate");
    } else if (is_local) {
        diagnostic_help(warning, "it is evaluated only while `%s` is active",
                        describe_path(advisor->arena, situation.active));
    } else if (is_comparison(expr->kind)) {
        explain_bounds(advisor, warning, expr);
    } else if (expr->kind == EXPR_CHANCE || expr->kind == EXPR_CHANCE_PER) {
        diagnostic_help(warning, "a probability lies between 0 and 1: 30%% is `0.3`");
    } else if (expr->kind == (is_never ? EXPR_AND : EXPR_OR) && expr->operands.count == 2) {
        diagnostic_help(warning, "look at each side, and at whether `%s` is meant",
                        is_never ? "or" : "and");
    }
    return true;
}

/* Blames the smallest part that is fixed. A chain such as `0 <= ammo < 5` counts as one. */
static bool warn_of_condition(Advisor *advisor, const Unit *unit, Situation situation,
                              const Expr *expr)
{
    bool is_junction = !expr->call && (expr->kind == EXPR_AND || expr->kind == EXPR_OR);
    bool is_chain = is_junction && continues_chain(LAST(expr->operands));
    bool has_warned = false;
    for (size_t i = 0; is_junction && !is_chain && i < expr->operands.count; i++) {
        const Expr *operand = expr->operands.items[i];
        has_warned |= !operand->is_constant && warn_of_condition(advisor, unit, situation, operand);
    }
    return has_warned || warn_if_fixed(advisor, unit, situation, expr);
}

static void warn_of_key(Advisor *advisor, const Unit *unit, const Unit *active, const Expr *expr)
{
    if (expr) {
        Situation situation = {.active = expr->span.use ? NULL : active,
                               .is_before_entry = active != unit && !(unit->abort & ABORT_SELF)};
        warn_of_condition(advisor, unit, situation, expr);
    }
}

/* ---- Triggers ---- */

static bool needs_trigger(Advisor *advisor, const Expr *condition)
{
    return !can_be(&advisor->logic, (Situation){.has_no_triggers = true}, condition, true);
}

static void warn_of_trigger_abort(Advisor *advisor, const Unit *node)
{
    VariableList triggers = triggers_used_by(advisor->arena, node->when);
    bool is_instant =
        node->children.count == 0 && !(body_kind(node->body)->statuses & MAY_RUN) && !node->loop;
    if (triggers.count == 0 || is_instant || !needs_trigger(advisor, node->when)) {
        return;
    }
    Diagnostic *warning =
        WARN(advisor, node, CODE_TRIGGER_ABORT, node->when->span,
             "`%s` is a trigger, so `abort: %s` stops this node in the tick after it starts",
             triggers.items[0]->name.text, abort_word(node->abort));
    diagnostic_help(warning, "%s, or test a `bool` that stays true",
                    node->abort == ABORT_BOTH ? "write `abort: lower_priority`" : "remove `abort`");
    if (node->abort == ABORT_BOTH) {
        diagnostic_replace(warning, "lower_priority")->span = node->abort_span;
    }
}

void warn_of_conditions(Advisor *advisor, const Unit *unit)
{
    EACH (Transition, transition, unit->transitions) {
        warn_of_key(advisor, unit, unit, transition->when);
    }
    EACH (Transition, entry, unit->initial) {
        warn_of_key(advisor, unit, unit, entry->when);
    }
    warn_of_key(advisor, unit, unit, unit->pause_while);
    warn_of_key(advisor, unit, unit->parent, unit->when);
    /* `check: false` is the way to write a node that fails. */
    if (unit->body == BODY_WAIT_UNTIL ||
        (unit->body == BODY_CHECK && unit->operand->kind != EXPR_LITERAL)) {
        warn_of_key(advisor, unit, unit, unit->operand);
    }
    if (unit->abort & ABORT_SELF && unit->when) {
        warn_of_trigger_abort(advisor, unit);
    }
}

void warn_of_conditional_action(Advisor *advisor, const Site *site)
{
    if (site->action && site->action->kind == ACTION_IF) {
        warn_of_condition(advisor, site->unit, (Situation){0}, site->expr);
    }
}

/* ---- Chance ---- */

static bool is_formula(const Expr *expr)
{
    return expr->kind == EXPR_FORMULA;
}

static bool is_plain_chance(const Expr *expr)
{
    if (expr->kind != EXPR_CHANCE || expr->effects & EFFECT_DT) {
        return false;
    }
    Bounds odds = bounds_of(ANY_USE, expr->operands.items[0]);
    return odds.most > 0 && odds.least < 1;
}

/* Whether a later transition takes the state away in the first tick that this one is tried. */
static bool is_tried_once(Advisor *advisor, const Transition *transition)
{
    TransitionList all = transition->source->transitions;
    for (size_t i = transition->index + 1; i < all.count && logic_spend(&advisor->logic, 1); i++) {
        const Transition *later = all.items[i];
        Claim misses = {later->when, false, NULL, 0};
        if (!is_reaction(later) && !later->on && is_due_by(later, transition) &&
            !can_hold(&advisor->logic, (Situation){0},
                      &(Claim){transition->when, true, &misses, 0})) {
            return true;
        }
    }
    return false;
}

void warn_of_chance(Advisor *advisor, const Site *site)
{
    const Expr *expr = site->expr;
    const Expr *chance =
        site->pace == PACE_EACH_TICK ? find_within(expr, EFFECT_DRAWS, is_plain_chance) : NULL;
    if (!chance || (expr->type.kind == TYPE_BOOL && needs_trigger(advisor, expr)) ||
        (site->transition && is_tried_once(advisor, site->transition))) {
        return;
    }
    Diagnostic *warning = WARN(advisor, site->unit, CODE_CHANCE_EACH_TICK, chance->span,
                               "this is drawn in every tick, so its odds depend on the frame rate");
    if (find_within(expr, EFFECT_DRAWS, is_formula)) {
        diagnostic_note(warning, expr->span, "this `%s` is evaluated in every tick", site->key);
    }
    diagnostic_help(warning, "write `chance(%s per 1s)`, or draw it in `enter` or `every`",
                    quote_expr(advisor->arena, chance->operands.items[0]));
    diagnostic_wrap(warning, "", " per 1s")->span = chance->operands.items[0]->span;
}
