#include "lower/trees/reactive.h"

#include "lower/lanes.h"
#include "lower/machines/exit.h"
#include "lower/timers.h"
#include "lower/trees/statuses.h"

static bool can_be_passed_over(const Block *out, const Unit *child)
{
    return child->index > 0 && can_stay(out->plan, child);
}

/*     abort_heal(self);
 *     self->heal_state = ETHO_INACTIVE; */
static void abort_child(Block *out, const Unit *child)
{
    ir_run(out, leave_routine(out, child));
    unmark(out, child);
}

/*     } else if (self->heal_state == GUARD_NODE_HEAL) { abort it } */
void abort_passed_over(Chain *turn, const Unit *child)
{
    Block *out = turn->out;
    if (can_be_passed_over(out, child)) {
        chain_if(turn, is_active(out, child));
        ir_trace(out, TRACE_PASS_OVER, IR_ARGS(ir_state(out, child)));
        abort_child(out, child);
    }
}

/*     if (winner < GUARD_NODE_PATROL && self->state == GUARD_NODE_PATROL) { abort it } */
static void build_preempt(Block *out, const Unit *node)
{
    out->function->doc = "Aborts the child that runs after `winner`.";
    const IrExpr *winner = ir_parameter(out, (Local){"winner", .type = ir_type(IR_TYPE_STATE)});
    EACH (const Unit, child, node->children) {
        if (can_be_passed_over(out, child)) {
            ir_if(out, ir_and(out, ir_compare(out, winner, IS_LESS, ir_state(out, child)),
                              is_active(out, child)));
            abort_child(out, child);
            ir_end(out);
        }
    }
}

/*     if (self->flee_was_shut) { preempt_in_selector(self, GUARD_NODE_FLEE); }
 *     self->flee_was_shut = false; */
void note_guard(Block *out, const Unit *node, const IrExpr *is_open)
{
    static const Routine kind = {"preempt_in", SECTION_LEAVING, .build = build_preempt};
    const Field *was_shut = storage_of(out->plan, node)->guard_was_shut;
    if (!was_shut) {
        return;
    }
    if (!ir_is_false(is_open)) {
        ir_if(out, ir_and(out, is_open, ir_field(out, was_shut)))->comment =
            "its condition has turned true";
        ir_trace(out, TRACE_TAKE_OVER, IR_ARGS(ir_state(out, node)));
        ir_do(out, ir_call(out, routine(out, &kind, node->parent)->function,
                           IR_ARGS(ir_state(out, node))));
        ir_end(out);
    }
    ir_set(out, ir_field(out, was_shut), ir_not(out, is_open));
}

/*     if (status != ETHO_FAILURE) { self->attack_was_shut = true; } */
void note_kept_turn(Block *out, const Unit *child)
{
    const Field *was_shut = storage_of(out->plan, child)->guard_was_shut;
    if (was_shut && child->cooldown) {
        Block *note = ir_piece(out);
        ir_set(note, ir_field(note, was_shut), ir_truth(note, true))->comment =
            "it preempts again after its cooldown";
        if_status(out, statuses_of(out->plan, child)->visit, MAY_RUN | MAY_SUCCEED, note);
    }
}

/* Leading checks note their own result in each visit. */
void forget_kept_turn(Block *out, const Unit *child)
{
    if (child->cooldown && leading_checks(child) == 0) {
        clear_field(out, storage_of(out->plan, child)->guard_was_shut);
    }
}
