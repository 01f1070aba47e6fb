#include "plan/idle_visits.h"

#include "model/expr_queries.h"
#include "plan/unit_facts.h"

const Due *until_gate_is(Asker asker, const Unit *node, bool is_open)
{
    const Field *cooldown = storage_of(asker.plan, node)->cooldown;
    const Due *when = until(asking(asker, node, true), node->when, is_open);
    return is_open ? later(asker, runs_out(asker, cooldown), when)
                   : sooner(asker, due_by(asker, cooldown, &NOW, &NEVER), when);
}

static bool uses_kept_trigger(Asker asker, const Expr *condition)
{
    VariableList triggers = triggers_used_by(asker.arena, condition);
    EACH (const Variable, trigger, triggers) {
        if (trigger->keep != KEEP_ONE_TICK) {
            return true;
        }
    }
    return false;
}

/* A sequence or a selector gives the other status as long as one child before `end` does, after
 * checks that pass the turn on. */
static const Due *keeps_ending(Asker asker, const Unit *node, size_t from, size_t end)
{
    const Unit *child = node->children.items[from];
    unsigned passing = passing_status(node);
    const Due *due = keeps_giving(asker, child, passing ^ MAY_END);
    if (child->body != BODY_CHECK || from + 1 == end) {
        return due;
    }
    const Due *rest = keeps_ending(asker, node, from + 1, end);
    return later(asker, due, sooner(asker, keeps_giving(asker, child, passing), rest));
}

static const Due *ordered_keeps_giving(Asker asker, const Unit *node, unsigned status)
{
    /* Once its leading checks pass, a node that preempts aborts a later one. */
    bool preempts = storage_of(asker.plan, node)->guard_was_shut;
    if (status != passing_status(node)) {
        return keeps_ending(asker, node, 0, preempts ? leading_checks(node) : node->children.count);
    }
    const Due *due = &NEVER;
    EACH (const Unit, child, node->children) {
        due = sooner(asker, due, keeps_giving(asker, child, status));
    }
    return due;
}

static const Due *switch_keeps_giving(Asker asker, const Unit *node, unsigned status)
{
    const Due *due = status == MAY_FAIL ? &NEVER : &NOW;
    EACH (const Unit, child, node->children) {
        due = child->label ? due : keeps_giving(asker, child, status);
    }
    EACH (const Unit, child, node->children) {
        if (child->label) {
            due = due_if(asker, about(ASK_CASE, child), keeps_giving(asker, child, status), due);
        }
    }
    return sooner(asker, until_changed(asker, node->operand), due);
}

/* For a node whose gate is open. */
static const Due *body_keeps_giving(Asker asker, const Unit *node, unsigned status)
{
    const UnitStorage *storage = storage_of(asker.plan, node);
    bool is_inert =
        node->enter.count + node->update.count + node->exit.count + node->every.count == 0 &&
        !node->cooldown && !node->timeout && node->loop == LOOP_NONE && !node->history &&
        node->last - node->id < MOST_FRESH_NODES &&
        !(storage->guard_was_shut && leading_checks(node) == 0);
    asker = asking(asker, node, true);
    asker.is_fresh = true;
    EACH (const Expr, watched, node->restart_on) {
        is_inert = is_inert && !(watched->effects & EFFECT_ACTS);
    }
    unsigned body = apply_result(node, MAY_FAIL) == status ? MAY_FAIL : MAY_SUCCEED;
    if (!is_inert || apply_result(node, body) != status) {
        return &NOW;
    }
    bool waits_for_nothing =
        node->body == BODY_WAIT_UNTIL && !storage->hold.timer && body == MAY_SUCCEED;
    if (node->body == BODY_CHECK || waits_for_nothing) {
        return body == MAY_SUCCEED && uses_kept_trigger(asker, node->operand)
                   ? &NOW
                   : until(asker, node->operand, body == MAY_FAIL);
    }
    return is_ordered(node)            ? ordered_keeps_giving(asker, node, body)
           : node->body == BODY_SWITCH ? switch_keeps_giving(asker, node, body)
                                       : &NOW;
}

/* The status may come from the gate or from the body. A node that can preempt first has to note
 * that its condition is false. */
const Due *keeps_giving(Asker asker, const Unit *node, unsigned status)
{
    const UnitStorage *storage = storage_of(asker.plan, node);
    const Expr *when = node->when;
    bool gate_acts = when && ((when->effects & EFFECT_ACTS) || uses_kept_trigger(asker, when));
    const Due *due = gate_acts ? &NOW : body_keeps_giving(asker, node, status);
    due = apply_result(node, MAY_FAIL) == status
              ? later(asker, until_gate_is(asker, node, true), due)
              : sooner(asker, until_gate_is(asker, node, false), due);
    return storage->guard_was_shut
               ? due_by(asker, storage->guard_was_shut, due, runs_out(asker, storage->cooldown))
               : due;
}
