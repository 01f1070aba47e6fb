#include "lower/tick/tick.h"

#include "lower/live.h"
#include "lower/machines/act.h"
#include "lower/machines/decide.h"
#include "lower/machines/enter.h"
#include "lower/tick/after_load.h"
#include "lower/tick/entry_points.h"
#include "lower/tick/fused.h"
#include "lower/tick/jump_first.h"
#include "lower/tick/stopping.h"
#include "lower/tick/time_step.h"
#include "lower/trees/nodes.h"
#include "lower/trees/statuses.h"

static const IrType STATUS = {.kind = IR_TYPE_STATUS};

static bool has_tree(const Model *model)
{
    return model->root->body == BODY_TREE;
}

/* (etho_status)self->state */
static const IrExpr *how_it_ended(const Block *out)
{
    return ir_cast(out, STATUS, lane_of(out, out->model->root));
}

/* self->state >= DOOR_ROOT ? ETHO_RUNNING : (etho_status)self->state */
static const IrExpr *status_in_lane(const Block *out)
{
    return ir_choice(out, is_running(out), ir_status(out, MAY_RUN), how_it_ended(out));
}

/* The result of the tick that a running agent has just made. */
static const IrExpr *result_of_tick(Block *out)
{
    if (has_tree(out->model)) {
        return status_local(out);
    }
    bool can_end = statuses_of(out->plan, out->model->root)->body & MAY_END;
    return can_end ? status_in_lane(out) : ir_status(out, MAY_RUN);
}

/*     self->timer.any = etho_count_down(self->timer.any, us);
 *     ETHO_TRACE_TICK(step); */
static const Block *begin_routine(Module *module)
{
    Block *out = begin_function(module, SECTION_TIME, (Label){.verb = "begin_tick"});
    out->function->may_inline = true;
    out->function->given = out->model->target.is_untraced ? 0 : USES_STEP; /* a trace reports it */
    advance_time(out);
    ir_finish(out);
    return out;
}

/* A tree's result is a local of the tick, so there this is a piece of `host` and not a function.
 *     ETHO_TRACE_END(ETHO_RUNNING); */
static const Block *end_routine(const Block *host, bool triggers_are_seen)
{
    bool is_piece = has_tree(host->model);
    Block *out = is_piece ? ir_piece(host)
                          : begin_function(host->module, SECTION_TIME, (Label){.verb = "end_tick"});
    drop_triggers(out, triggers_are_seen);
    ir_trace(out, TRACE_END, IR_ARGS(result_of_tick(out)));
    if (!is_piece) {
        out->function->may_inline = true;
        ir_finish(out);
    }
    return out;
}

static const IrExpr *rarely(const Block *out, const IrExpr *condition)
{
    return ir_runtime_test(out, "ETHO_RARELY", IR_ARGS(condition));
}

/*     decide_root(self);
 *     act_root(self); */
static void decide_and_act(Block *out)
{
    const Unit *root = out->model->root;
    if (facts_of(out->plan, root)->is_fused) {
        ir_run(out, fused_routine(out, root));
        return;
    }
    ir_run(out, decide_routine(out, root));
    if (!has_tree(out->model)) {
        act_from_root(out);
        return;
    }
    Function *act = act_routine(out, root)->function;
    set_status(out, act->length == 1 ? tick_node(out, root->children.items[0])
                                     : ir_call(out, act, IR_NO_ARGS));
}

/*     if (self->state < ENEMY_ROOT && self->state != ETHO_INACTIVE) { return how it ended; }
 *     begin_tick(self, step);
 *     if (self->state == ETHO_INACTIVE) { enter_root(self); }
 *     decide and act
 *     end_tick(self); */
static void run_steps(Block *out, const Tick *tick)
{
    const Unit *root = out->model->root;
    const IrExpr *lane = lane_of(out, root);
    const IrExpr *is_new = ir_compare(out, lane, IS_EQUAL, ir_state(out, NULL));
    const IrExpr *is_at_rest = rarely(out, ir_compare(out, lane, IS_LESS, ir_state(out, root)));
    ir_if(out, ir_and(out, is_at_rest, ir_not(out, is_new)))->comment = "ended or stopped";
    ir_return(out, how_it_ended(out));
    ir_end(out);
    begin_call(out);
    ir_run(out, tick->begin);
    ir_run_if(out, rarely(out, is_new), enter_routine(out, root));
    start_what_is_pending(out);
    decide_and_act(out);
    ir_run(out, tick->end);
    end_call(out);
    ir_return(out, result_of_tick(out));
}

static void build_whole(Block *out, Tick *tick, bool triggers_are_seen)
{
    tick->end = end_routine(out, triggers_are_seen);
    guard_version(out, "ETHO_LIVE_TICK", USES_IMPLICIT);
    refuse_if_busy(out, ir_status(out, MAY_RUN));
    run_steps(out, tick);
    tick->whole = tick->entry_point = ir_finish(out);
}

static const char TICK_DOC[] = "Advances time, decides and acts.";

static Block *begin_tick_call(Module *module)
{
    return begin_entry_point(module, public_label("tick"), STATUS, USES_IMPLICIT, TICK_DOC);
}

/* A function with nothing left to do can jump to its last hook, which saves a tenth of a simple
 * tick. So all that comes after the hook is in the header, and becomes part of the game's loop.
 *     self->call = ETHO_IN_CALL;
 *     player_run_tick(self, step);
 *     if (ETHO_RARELY(self->call != ETHO_IN_CALL)) { ... } */
static void build_in_header(Module *module, Tick *tick, bool triggers_are_seen)
{
    Block *runner = begin_entry_point(module, (Label){.verb = "run_tick"}, ir_type(IR_TYPE_VOID),
                                      USES_IMPLICIT, NULL);
    runner->function->linkage = LINKAGE_FOR_HEADER;
    runner->function->section = SECTION_TICK;
    tick->end = end_routine(runner, triggers_are_seen);
    jump_first(runner, tick);
    share_stopping(module);

    Block *out = begin_header_function(module, public_label("tick"), STATUS, TICK_DOC);
    refuse_if_busy(out, ir_status(out, MAY_RUN));
    begin_call(out);
    ir_do(out, ir_call(out, ir_finish(runner), IR_NO_ARGS));
    end_call(out);
    ir_return(out, status_in_lane(out));
    tick->whole = tick->entry_point = ir_finish(out);
}

Tick lower_tick(Module *module, bool triggers_are_seen)
{
    const Model *model = module->plan->model;
    Tick tick = {.begin = begin_routine(module)};
    if (wants_small(model) || !is_tuned(model)) {
        build_whole(begin_tick_call(module), &tick, triggers_are_seen);
    } else if (can_jump_first(module->plan, &tick)) {
        build_in_header(module, &tick, triggers_are_seen);
    } else { /* crowds need the whole tick as a private function, which they can inline */
        Block *whole = begin_function(module, SECTION_TICK, (Label){.verb = "whole_tick"});
        whole->function->returns = STATUS;
        whole->function->is_hot = true;
        build_whole(whole, &tick, triggers_are_seen);
        Block *out = begin_tick_call(module);
        ir_run(out, whole);
        tick.entry_point = ir_finish(out);
    }
    return tick;
}
