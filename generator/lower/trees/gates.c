#include "lower/trees/gates.h"

#include "lower/actions.h"
#include "lower/lanes.h"
#include "lower/machines/exit.h"
#include "lower/records.h"
#include "lower/timers.h"
#include "lower/trees/leaves.h"
#include "lower/trees/reactive.h"
#include "lower/trees/rounds.h"
#include "model/describe.h"
#include "model/expr_queries.h"

const IrExpr *refusal(const Block *out, const Unit *node)
{
    return ir_status(out, apply_result(node, MAY_FAIL));
}

const IrExpr *gate_is_open(Block *out, const Unit *node)
{
    const Field *cooldown = storage_of(out->plan, node)->cooldown;
    return ir_and(out, cooldown ? has_run_out(out, cooldown) : ir_truth(out, true),
                  lower_condition(outside(out, node), node->when));
}

static const IrExpr *cause(const Block *out, const char *name)
{
    return ir_runtime_name(out, name, ir_runtime_type("etho_cause"));
}

/*     ETHO_TRACE_REFUSE(GUARD_STATE_CHASE, ETHO_CAUSE_WHEN); */
void trace_shut_gate(Block *out, const Unit *node)
{
    const Field *cooldown = storage_of(out->plan, node)->cooldown;
    const IrExpr *why = cause(out, node->when ? "ETHO_CAUSE_WHEN" : "ETHO_CAUSE_COOLDOWN");
    if (node->when && cooldown) {
        why = ir_choice(out, has_run_out(out, cooldown), why, cause(out, "ETHO_CAUSE_COOLDOWN"));
    }
    ir_trace(out, TRACE_REFUSE, IR_ARGS(ir_state(out, node), why));
}

/*     ETHO_TRACE_ABORT_INSIDE(GUARD_NODE_SELECTOR);
 *     abort_inside_selector(self); */
void abort_inside(Block *out, const Unit *node)
{
    ir_trace(out, TRACE_ABORT_INSIDE, IR_ARGS(ir_state(out, node)));
    ir_run(out, leave_inside_routine(out, node));
}

/* ---- `restart_on` ---- */

/* As a place, where the bytes count. */
static const IrExpr *watched_value(Block *out, const Field *snapshot, IrExprList *before)
{
    const IrExpr *now = is_access(snapshot->reading)
                            ? lower_expr(outside(out, snapshot->unit), snapshot->reading)
                            : ir_variable(out, snapshot->watched);
    bool needs_place = is_watched_by_bytes(out->model, snapshot->type) && !is_place(now);
    return needs_place ? spill(out, "now", now, snapshot->type, before) : now;
}

/* self->bb.last_seen != self->search_last_seen || !etho_same(&self->bb.x, ...) */
const IrExpr *has_changed(Block *out, const Unit *node)
{
    IrExprList changes = {0};
    EACH (const Field, snapshot, storage_of(out->plan, node)->snapshots) {
        IrExprList before = {0};
        const IrExpr *now = watched_value(out, snapshot, &before);
        const IrExpr *is_same = are_alike(out, snapshot->type, now, ir_field(out, snapshot), true);
        PUSH(out->module->arena, changes, ir_after(out, before, ir_not(out, is_same)));
    }
    return ir_any(out, changes);
}

/*     self->search_last_seen = self->bb.last_seen; */
void take_snapshot(Block *out, const Field *snapshot)
{
    IrExprList before = {0};
    const IrExpr *now = watched_value(out, snapshot, &before);
    now = ir_hoist(out, ir_after(out, before, now));
    const IrExpr *then = ir_field(out, snapshot);
    if (is_watched_by_bytes(out->model, snapshot->type)) {
        ir_do_runtime(out, "etho_copy",
                      IR_ARGS(ir_address(out, then), ir_address(out, now), ir_size_of(out, now)));
    } else {
        ir_do(out, assignment_of(out, then, now));
    }
}

/* ---- Starting ---- */

/*     ETHO_TRACE_ENTER(GUARD_STATE_SEARCH);
 *     self->state = GUARD_STATE_SEARCH;
 *     self->search_timeout = ETHO_MS(8000); */
static void build_start(Block *out, const Unit *node)
{
    const UnitStorage *storage = storage_of(out->plan, node);
    ir_trace(out, TRACE_ENTER, IR_ARGS(ir_state(out, node)));
    mark(out, node);
    start_unit(out, node);
    start_rounds(out, node);
    EACH (const Field, snapshot, storage->snapshots) {
        take_snapshot(out, snapshot);
    }
    if (!storage->started) {
        start_leaf(out, node);
    }
}

static void start(Block *out, const Unit *node)
{
    static const Routine kind = {"start", SECTION_ENTERING, build_start, .may_inline = true};
    ir_run(out, routine(out, &kind, node));
}

/*     self->chase_was_shut = true; */
static void remember_gate(Block *out, const Unit *node, const IrExpr *is_shut)
{
    const Field *was_shut = storage_of(out->plan, node)->was_shut;
    if (was_shut) {
        ir_set(out, ir_field(out, was_shut), is_shut);
    }
}

/* Passing a gate by a trigger counts as finding it shut, so that the next event interrupts too. */
static const IrExpr *passes_by_trigger(const Block *out, const Unit *node)
{
    VariableList triggers = triggers_used_by(out->module->arena, node->when);
    IrExprList tests = {0};
    EACH (const Variable, trigger, triggers) {
        PUSH(out->module->arena, tests, trigger_is_true(out, trigger));
    }
    return ir_any(out, tests);
}

/*     if (self->state > GUARD_NODE_CHASE_ATTACK) {
 *         if (!self->chase_was_shut) { return ETHO_FAILURE; }
 *         abort_inside_selector(self); */
static void take_over(Block *out, const Unit *node, const IrExpr *later_runs)
{
    const Field *was_shut = storage_of(out->plan, node)->was_shut;
    const IrExpr *was_open = was_shut ? ir_not(out, ir_field(out, was_shut)) : ir_truth(out, true);
    ir_if(out, later_runs)->comment = "abort: lower_priority";
    ir_if(out, ir_and(out, was_open, ir_not(out, has_changed(out, node))));
    ir_trace(out, TRACE_REFUSE, IR_ARGS(ir_state(out, node), cause(out, "ETHO_CAUSE_STAYED_OPEN")));
    ir_return(out, ir_status(out, MAY_FAIL));
    ir_end(out);
    ir_trace(out, TRACE_TAKE_OVER, IR_ARGS(ir_state(out, node)));
    ir_run(out, leave_inside_routine(out, node->parent));
    ir_end(out);
    remember_gate(out, node, passes_by_trigger(out, node));
}

static void refuse(Block *out, const Unit *node, const char *why)
{
    ir_trace(out, TRACE_REFUSE, IR_ARGS(ir_state(out, node), cause(out, why)));
    ir_return(out, refusal(out, node));
}

/* A cooldown leaves the flag as note_kept_turn has left it, so it is asked apart.
 *     if (!self->bb.danger) { self->flee_was_shut = true; return ETHO_FAILURE; } */
static void pass_guarding_gate(Block *out, const Unit *node)
{
    const Field *cooldown = storage_of(out->plan, node)->cooldown;
    if (cooldown) {
        ir_if(out, ir_not(out, has_run_out(out, cooldown)));
        refuse(out, node, "ETHO_CAUSE_COOLDOWN");
        ir_end(out);
    }
    const IrExpr *is_shut = ir_not(out, lower_condition(outside(out, node), node->when));
    if (!ir_is_false(is_shut)) {
        ir_if(out, is_shut);
        note_guard(out, node, ir_truth(out, false));
        refuse(out, node, "ETHO_CAUSE_WHEN");
        ir_end(out);
    }
    use_triggers(out, node->when);
    if (leading_checks(node) == 0) {
        note_guard(out, node, ir_truth(out, true));
    }
}

/*     if (!self->bb.sees) {
 *         return ETHO_FAILURE;
 *     } */
static void pass_gate(Block *out, const Unit *node)
{
    bool observes = is_observer(out->plan, node);
    const IrExpr *later_runs = lane_stands(out, IS_GREATER, node);
    const IrExpr *is_shut = ir_not(out, gate_is_open(out, node));
    if (!ir_is_false(is_shut)) {
        bool would_end_selector = observes && apply_result(node, MAY_FAIL) != MAY_FAIL;
        ir_if(out, is_shut);
        trace_shut_gate(out, node);
        remember_gate(out, node, ir_truth(out, true));
        ir_return(out, would_end_selector ? ir_choice(out, later_runs, ir_status(out, MAY_FAIL),
                                                      refusal(out, node))
                                          : refusal(out, node));
        ir_end(out);
    }
    if (observes) {
        take_over(out, node, later_runs);
    }
    use_triggers(out, node->when);
}

/* ---- Going on ---- */

static void abort_node(Block *out, const Unit *node, const char *why)
{
    ir_trace(out, TRACE_ABORT, IR_ARGS(ir_state(out, node), cause(out, why)));
    ir_run(out, leave_routine(out, node));
}

static void give_up(Block *out, const Unit *node, const char *why)
{
    abort_node(out, node, why);
    unmark(out, node);
    ir_return(out, refusal(out, node));
}

static void give_up_as_shut(Block *out, const Unit *node)
{
    remember_gate(out, node, ir_truth(out, true));
    note_guard(out, node, ir_truth(out, false));
    give_up(out, node, "ETHO_CAUSE_WHEN");
}

/* Goes on from the `if` that starts the node.
 *     } else if (self->search_timeout == 0) {
 *         abort_search(self);
 *         return ETHO_FAILURE; */
static void check_running(Block *out, const Unit *node)
{
    Arena *arena = out->module->arena;
    const UnitStorage *storage = storage_of(out->plan, node);
    bool checks_self = node->when && (node->abort & ABORT_SELF);
    Block *found_open = ir_piece(out);
    if (checks_self && !ir_is_false(passes_by_trigger(out, node))) {
        remember_gate(found_open, node, ir_truth(out, false));
    }
    if (checks_self) {
        ir_else_if(out, ir_not(out, lower_expr(inside(out, node), node->when)))->comment =
            "abort: self";
        give_up_as_shut(out, node);
    } else if (node->when && has_saves(out->model) && needs_child(node)) {
        const IrExpr *is_shut = ir_not(out, lower_expr(inside(out, node), node->when));
        ir_else_if(out, ir_and(out, is_innermost(out, node), is_shut))->comment =
            "a load has lost the running child";
        give_up_as_shut(out, node);
    }
    if (node->restart_on.count > 0) {
        ir_else_if(out, has_changed(out, node))->comment = "restart_on";
        ir_run(out, found_open);
        abort_node(out, node, "ETHO_CAUSE_RESTART_ON");
        start(out, node);
        forget_kept_turn(out, node);
    }
    if (node->timeout) {
        ir_else_if(out, has_run_out(out, storage->timeout))->comment =
            arena_format(arena, "timeout: %s", describe_expr(arena, node->timeout));
        ir_run(out, found_open);
        give_up(out, node, "ETHO_CAUSE_TIMEOUT");
    }
    ir_else(out);
    ir_run(out, found_open);
    forget_kept_turn(out, node);
}

/* An agent's tree runs in most ticks, and a compiler would guess otherwise.
 *     ETHO_RARELY(self->state < GUARD_NODE_SELECTOR) */
static const IrExpr *is_starting(const Block *out, const Unit *node)
{
    const IrExpr *test = ir_not(out, is_active(out, node));
    bool is_hinted = !node->parent->parent && is_tuned(out->model) && !wants_small(out->model);
    return is_hinted ? ir_runtime_test(out, "ETHO_RARELY", IR_ARGS(test)) : test;
}

void admit_node(Block *out, const Unit *node)
{
    bool stays = can_stay(out->plan, node);
    if (stays) {
        ir_if(out, is_starting(out, node));
    }
    if (storage_of(out->plan, node)->guard_was_shut) {
        pass_guarding_gate(out, node);
    } else if (!node->parent->rescore) {
        pass_gate(out, node);
    }
    start(out, node);
    if (stays) {
        check_running(out, node);
        ir_end(out);
    }
}
