#include "lower/tick/stopping.h"

#include "base/text.h"
#include "ir/walk.h"
#include "lower/actions.h"
#include "lower/lanes.h"
#include "lower/machines/exit.h"
#include "lower/records.h"
#include "lower/tick/after_load.h"
#include "lower/tick/entry_points.h"
#include "lower/timers.h"

static const IrType VOID = {.kind = IR_TYPE_VOID};
static const IrType STATUS = {.kind = IR_TYPE_STATUS};

static const IrExpr *mark_called(const Block *out, const char *name)
{
    const IrExpr *mark = ir_runtime_name(out, name, ir_type(IR_TYPE_INDEX));
    return has_saves(out->model) && !text_equal(name, "ETHO_NO_CALL")
               ? ir_runtime_call(out, mark->type, "ETHO_SIGNED", IR_ARGS(mark))
               : mark;
}

static void set_mark(Block *out, const char *name)
{
    ir_set(out, ir_field(out, out->plan->storage->call), mark_called(out, name));
}

static const IrExpr *mark_is(const Block *out, Relation relation, const char *name)
{
    return ir_compare(out, ir_field(out, out->plan->storage->call), relation,
                      mark_called(out, name));
}

void while_running(Block *out, const Block *work)
{
    /* No lane matches anything while the agent is not running. */
    bool guards_itself = work->fork && !work->fork->is_complete;
    ir_run_if(out, guards_itself ? ir_truth(out, true) : is_running(out), work);
}

/*     const etho_time step = {0}; */
void declare_step(Block *out, const Field *last_step)
{
    if (ir_uses(out->statements) & USES_STEP) {
        const IrExpr *step =
            last_step ? ir_field(out, last_step) : ir_list(out, IR_ARGS(ir_integer(out, 0)));
        ir_declare(out, (Local){.implicit = USES_STEP,
                                .type = ir_const(ir_implicit_type(USES_STEP)),
                                .initial = step});
    }
}

/*     if (self->state >= ENEMY_ROOT) { leave_root(self); }
 *     self->state = ETHO_FAILURE; */
static void stop(Block *out)
{
    const Unit *root = out->model->root;
    Block *leave = ir_piece(out);
    ir_trace(leave, TRACE_LEAVE, IR_ARGS(ir_state(out, root)));
    ir_run(leave, leave_routine(out, root));
    while_running(out, leave);
    declare_step(out, NULL);
    forget_pending(out);
    ir_set(out, lane_of(out, root), ir_status(out, MAY_FAIL));
}

/*     self->stock_left = 3; */
static void reset_variable(Block *out, const Field *field)
{
    const IrExpr *place = ir_field(out, field);
    Block *setting = ir_piece(out);
    set_default(setting, place, field->type, field->variable->initial);
    if (is_compound(field->type)) {
        ir_do_runtime(out, "etho_clear", IR_ARGS(ir_address(out, place), ir_size_of(out, place)));
    }
    if (is_compound(field->type) || !ir_is_empty(setting)) {
        ir_run(out, setting);
        return;
    }
    if (field->kind == FIELD_FLAG || field->type.kind == TYPE_INTEGER) {
        clear_field(out, field);
    } else {
        ir_do_runtime(out, "etho_clear", IR_ARGS(ir_address(out, place), ir_size_of(out, place)));
    }
}

/*     self->flank_cooldown = 0;
 *     self->state = ETHO_INACTIVE; */
static void make_new(Block *out)
{
    EACH (const Field, field, out->plan->storage->fields) {
        if (field->variable) {
            reset_variable(out, field);
        } else if (!field->scope && (field->unit || field->trigger)) {
            clear_field(out, field);
        }
    }
    unmark(out, out->model->root);
}

/* The mark stays while the `exit` hooks run, so they too can only change it.
 *     stop
 *     if (self->call != ETHO_STOP_ASKED) { make it new }
 *     self->call = ETHO_NO_CALL; */
static Function *stop_as_asked(Module *module)
{
    Function *function = map_get(&module->shared, "stop");
    if (!function) {
        Block *out = begin_function(module, SECTION_LEAVING, (Label){.verb = "stop_as_asked"});
        out->function->returns = STATUS;
        out->function->is_rare = true;
        ir_do_runtime(out, "ETHO_ASSERT", IR_ARGS(mark_is(out, IS_UNEQUAL, "ETHO_NO_CALL")))
            ->comment = "or a hook has called init";
        stop(out);
        ir_if(out, mark_is(out, IS_UNEQUAL, "ETHO_STOP_ASKED"));
        make_new(out);
        ir_end(out);
        set_mark(out, "ETHO_NO_CALL");
        ir_return(out, ir_cast(out, STATUS, lane_of(out, out->model->root)));
        function = ir_finish(out);
        map_put(module->arena, &module->shared, "stop", function);
    }
    return function;
}

/*     const bool is_busy = self->call != ETHO_NO_CALL;
 *     self->call = ETHO_STOP_ASKED;
 *     if (!is_busy) { stop_as_asked(self); } */
static void ask(Block *out, const char *request)
{
    const IrExpr *is_busy =
        ir_declare(out, (Local){"is_busy", .type = ir_const(ir_type(IR_TYPE_BOOL)),
                                .initial = mark_is(out, IS_UNEQUAL, "ETHO_NO_CALL")});
    set_mark(out, request);
    ir_if(out, ir_not(out, is_busy));
    ir_do(out, ir_call(out, stop_as_asked(out->module), IR_NO_ARGS));
    ir_end(out);
}

unsigned lower_stop_and_restart(Module *module)
{
    Block *stopping = begin_entry_point(
        module, public_label("stop"), VOID, RUNS_HOOKS,
        "Aborts and leaves everything. Ticks then do nothing and return ETHO_FAILURE.");
    Block *restarting = begin_entry_point(
        module, public_label("restart"), VOID, RUNS_HOOKS,
        "Stops the agent and makes it new, but for its blackboard and its random numbers.");
    if (module->plan->storage->call) {
        ask(stopping, "ETHO_STOP_ASKED");
        ir_finish(stopping);
        ask(restarting, "ETHO_RESTART_ASKED");
    } else {
        stop(stopping);
        ir_do(restarting, ir_call(restarting, ir_finish(stopping), IR_NO_ARGS));
        make_new(restarting);
    }
    return ir_finish(restarting)->uses;
}

/*     if (ETHO_IS_BUSY(self->call)) { return ETHO_RUNNING; } */
void refuse_if_busy(Block *out, const IrExpr *result)
{
    const Field *call = out->plan->storage->call;
    if (call) {
        const IrExpr *mark = ir_field(out, call);
        if (out->function->section == SECTION_SAVING) {
            mark = ir_runtime_test(out, "ETHO_IS_SIGNED", IR_ARGS(mark));
        }
        ir_if(out, ir_runtime_test(out, "ETHO_IS_BUSY", IR_ARGS(mark)))->comment =
            "its own hook is calling";
        ir_return(out, result);
        ir_end(out);
    }
}

/*     self->call = ETHO_IN_CALL; */
void begin_call(Block *out)
{
    if (out->plan->storage->call) {
        set_mark(out, "ETHO_IN_CALL");
    }
}

/*     if (ETHO_RARELY(self->call != ETHO_IN_CALL)) { return stop_as_asked(self); }
 *     self->call = ETHO_NO_CALL; */
void end_call(Block *out)
{
    if (!out->plan->storage->call) {
        return;
    }
    const IrExpr *result = ir_call(out, stop_as_asked(out->module), IR_NO_ARGS);
    ir_if(out,
          ir_runtime_test(out, "ETHO_RARELY", IR_ARGS(mark_is(out, IS_UNEQUAL, "ETHO_IN_CALL"))));
    if (ir_is_void(out->function->returns)) {
        ir_do(out, result);
    } else {
        ir_return(out, result);
    }
    ir_end(out);
    set_mark(out, "ETHO_NO_CALL");
}

/*     end_call(self); */
void end_call_briefly(Block *out)
{
    Module *module = out->module;
    Block *body = map_get(&module->shared, "end call");
    if (!body) {
        body = begin_function(module, SECTION_TICK, (Label){.verb = "end_call"});
        body->function->is_hot = true;
        end_call(body);
        ir_finish(body);
        map_put(module->arena, &module->shared, "end call", body);
    }
    ir_run(out, body);
}

void share_stopping(Module *module)
{
    if (module->plan->storage->call) {
        stop_as_asked(module)->linkage = LINKAGE_FOR_HEADER;
        PUSH(module->arena, module->entry_points, stop_as_asked(module));
    }
}
