/* What is written, and has no effect where it stands. */
#include "check/warnings/warnings.h"
#include "model/expr_queries.h"
#include "model/keywords.h"

static bool waits_in_every_tick(const Unit *node)
{
    const Unit *parent = node->parent;
    return (node->body == BODY_WAIT || node->held_for) && !node->when && !node->cooldown &&
           parent->is_reactive && parent->body == BODY_SEQUENCE && node != LAST(parent->children);
}

void warn_of_idle_keys(Advisor *advisor, const Unit *node)
{
    if (node->abort == ABORT_SELF && !node->when) {
        diagnostic_help(WARN(advisor, node, CODE_NO_EFFECT, node->abort_span,
                             "`abort: self` has no effect without `when`"),
                        "give this node the condition that it should watch");
    }
    if (node->abort & ABORT_LOWER_PRIORITY && !node->when && !node->cooldown &&
        node->restart_on.count == 0 && !node->parent->is_reactive) {
        diagnostic_help(WARN(advisor, node, CODE_NO_EFFECT, node->abort_span,
                             "`abort: %s` has no effect without a gate to watch",
                             abort_word(node->abort)),
                        "give this node a `when`; or, to try it again in every tick, give its "
                        "selector `reactive: true`");
    }
    if (node->rounds && is_settled(node->rounds) && node->rounds->value.integer <= 0) {
        diagnostic_help(WARN(advisor, node, CODE_NO_EFFECT, node->rounds->span,
                             "with this count, the body never runs"),
                        "for rounds without end, write `%s: forever`", loop_key(node));
    }
    if (waits_in_every_tick(node)) {
        diagnostic_help(WARN(advisor, node, CODE_NO_EFFECT, node->name.span,
                             "a reactive sequence starts this wait again as soon as it is over, so "
                             "what follows never runs for more than one tick"),
                        "put the wait and what follows it into a `sequence` of their own");
    }
    if (node->inertia && !node->rescore) {
        diagnostic_help(WARN(advisor, node, CODE_NO_EFFECT, node->inertia->span,
                             "`inertia` has no effect without `rescore`"),
                        "add `rescore: DURATION`, so that a better child can take over");
    }
}

static bool is_elapsed(const Expr *expr)
{
    return expr->kind == EXPR_ELAPSED;
}

static void warn_if_elapsed(Advisor *advisor, const Unit *unit, const Expr *expr, const char *key)
{
    if (expr && find_within(expr, EFFECT_ELAPSED, is_elapsed)) {
        diagnostic_help(WARN(advisor, unit, CODE_NO_EFFECT, expr->span,
                             "`elapsed` is always zero here: this `%s` comes after leaving", key),
                        "read it in `exit`, and keep it in a variable");
    }
}

static bool leaves_source(const Transition *transition)
{
    return transition->finish ? finished_machine(transition) != transition->source
                              : transition->target && !targets_inside(transition);
}

static void warn_of_late_actions(Advisor *advisor, const Unit *unit, ActionList actions)
{
    EACH (const Action, action, actions) {
        warn_if_elapsed(advisor, unit, action->value, "do");
        warn_of_late_actions(advisor, unit, action->then);
        warn_of_late_actions(advisor, unit, action->otherwise);
    }
}

void warn_of_late_elapsed(Advisor *advisor, const Unit *unit)
{
    warn_if_elapsed(advisor, unit, unit->cooldown, "cooldown");
    EACH (Transition, transition, unit->transitions) {
        if (leaves_source(transition)) {
            warn_of_late_actions(advisor, unit, transition->actions);
        }
    }
}

static bool is_backward(const Expr *expr)
{
    if (expr->kind != EXPR_RANDOM && expr->kind != EXPR_RANDOM_INT) {
        return false;
    }
    const Expr *from = expr->operands.items[0];
    const Expr *to = expr->operands.items[1];
    return from->is_constant && to->is_constant &&
           (expr->kind == EXPR_RANDOM ? from->value.real > to->value.real
                                      : from->value.integer > to->value.integer);
}

void warn_of_backward_range(Advisor *advisor, const Site *site)
{
    const Expr *range = find_within(site->expr, EFFECT_DRAWS, is_backward);
    if (range) {
        diagnostic_help(WARN(advisor, site->unit, CODE_NO_EFFECT, range->span,
                             "this runs backward, so it always gives `%s`",
                             quote_expr(advisor->arena, range->operands.items[0])),
                        "put the smaller end first");
    }
}
