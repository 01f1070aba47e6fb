/* `crowd: true`, a strategy for speed: the calls around etho_crowd.h, which explains it. */
#include "ir/labels.h"
#include "lower/lanes.h"
#include "lower/live.h"
#include "lower/sleep/sleep.h"
#include "lower/tick/crowd.h"
#include "lower/tick/entry_points.h"
#include "lower/tick/jump_first.h"
#include "lower/tick/stopping.h"
#include "lower/time_values.h"
#include "plan/unit_facts.h"
#include "plan/waking.h"

/* More than tick_all has, since a game that asks for a crowd prefers speed to size. */
enum { MOST_OWN_LOOPS = 48 };

static const IrType VOID = {.kind = IR_TYPE_VOID};
static const IrType INDEX = {.kind = IR_TYPE_INDEX};
static const IrType SIZE = {.kind = IR_TYPE_SIZE};

/* One of the crowd's calls. */
typedef struct {
    Block *out;
    Grouping grouping;
    const IrExpr *crowd, *schedule;
    const IrExpr *frame, *group; /* in its tick */
    Function *wake, *next_due;
} Scheduler;

static Scheduler begin_call_on_crowd(Module *module, const char *verb, IrType returns,
                                     unsigned given, const char *doc)
{
    Block *out = begin_entry_point(module, public_label(verb), returns, given, doc);
    const IrExpr *crowd =
        ir_parameter(out, (Local){"crowd", .type = ir_pointer_to(ir_type(IR_TYPE_CROWD))});
    out->function->section = SECTION_CROWDS;
    return (Scheduler){
        out, choose_grouping(module), crowd,
        .schedule = ir_runtime_call(out, ir_pointer_to(VOID), "ETHO_SCHEDULE", IR_ARGS(crowd))};
}

static void declare_self(Block *out, const char *finder, IrExprList arguments)
{
    ir_declare_self(out, ir_implicit_type(USES_SELF),
                    ir_runtime_call(out, ir_pointer_to(VOID), finder, arguments));
}

/* self->state, or with more states than groups self->state % 256. Those bytes of another
 * version's agent may hold anything. */
static const IrExpr *group_of_self(const Block *out, Grouping grouping)
{
    const IrExpr *lane = ir_field(out, grouping.lane);
    return grouping.lane->limit <= grouping.groups && !out->model->target.live
               ? lane
               : ir_cast(out, INDEX,
                         ir_calculate(out, lane, OP_MODULO, ir_integer(out, grouping.groups)));
}

/*     etho_crowd_init(ETHO_SCHEDULE(crowd), agents, sizeof *agents, stride, count, room, 11, 16);
 */
static void lower_init(Module *module)
{
    Scheduler scheduler = begin_call_on_crowd(
        module, "crowd_init", VOID, 0,
        "Takes over agents that are initialised and lie `stride` bytes apart. All start awake.");
    Block *out = scheduler.out;
    const IrExpr *agents =
        ir_parameter(out, (Local){"agents", .type = ir_implicit_type(USES_SELF)});
    const IrExpr *stride = ir_parameter(out, (Local){"stride", .type = SIZE});
    const IrExpr *count = ir_parameter(out, (Local){"count", .type = SIZE});
    const IrExpr *room = ir_parameter(out, (Local){"room", .type = ir_pointer_to(VOID)});
    module->crowd_shift = scheduler.grouping.block_bits;
    module->crowd_groups = scheduler.grouping.groups;
    ir_do_runtime(out, "etho_crowd_init",
                  IR_ARGS(scheduler.schedule, agents, ir_size_of(out, ir_dereference(out, agents)),
                          stride, count, room, ir_integer(out, module->crowd_shift),
                          ir_integer(out, module->crowd_groups)));
    ir_finish(out);
}

/*     if (etho_crowd_wake(ETHO_SCHEDULE(crowd), index, self->state)) {
 *         const uint32_t ticks = (uint32_t)etho_crowd_slept(ETHO_SCHEDULE(crowd), index);
 *         if (ticks > 0) { pass_time(self, ticks); } */
static Function *wake_function(Module *module)
{
    Scheduler scheduler = begin_call_on_crowd(module, "crowd_wake", ir_implicit_type(USES_SELF), 0,
                                              "Brings an agent up to date. Until the next frame "
                                              "the game may write, save, stop or replace "
                                              "it.");
    Block *out = scheduler.out;
    const Field *last_step = out->plan->storage->last_step;
    const IrExpr *index = ir_parameter(out, (Local){"index", .type = SIZE});
    IrExprList agent = IR_ARGS(scheduler.schedule, index);
    declare_self(out, "etho_crowd_agent", agent);
    ir_if(out, ir_runtime_test(
                   out, "etho_crowd_wake",
                   IR_ARGS(scheduler.schedule, index, group_of_self(out, scheduler.grouping))));
    const IrExpr *slept = ir_runtime_call(out, ir_unsigned_type(8), "etho_crowd_slept", agent);
    IrType time = ir_implicit_type(USES_STEP);
    bool is_fixed = has_fixed_clock(out->model);
    slept = ir_declare_here(
        out, is_fixed ? (Local){"ticks", .type = ir_const(ir_unsigned_type(4)), .initial = slept}
                      : (Local){.implicit = USES_STEP, .type = ir_const(time), .initial = slept});
    ir_if(out, ir_compare(out, slept, IS_GREATER, ir_integer(out, 0)));
    ir_do(out, ir_call(out, passing_function(module), is_fixed ? IR_ARGS(slept) : IR_NO_ARGS));
    ir_end(out);
    if (last_step) {
        ir_set(out, ir_field(out, last_step),
               ir_runtime_call(out, time, "etho_crowd_last_step", agent));
    }
    ir_end(out);
    ir_return(out, ir_implicit(out, USES_SELF));
    return ir_finish(out);
}

/* ---- A frame ---- */

static const IrExpr *ask_frame(const Scheduler *scheduler, const char *name)
{
    return ir_runtime_test(scheduler->out, name, IR_ARGS(scheduler->frame));
}

/*     if (etho_crowd_is_retuned(ETHO_SCHEDULE(crowd), tuning, sizeof *tuning)) { wake each } */
static void follow_tuning(const Scheduler *scheduler)
{
    Block *out = scheduler->out;
    const IrExpr *tuning = ir_implicit(out, USES_TUNING);
    ir_if(out, ir_runtime_test(out, "etho_crowd_is_retuned",
                               IR_ARGS(scheduler->schedule, tuning,
                                       ir_size_of(out, ir_dereference(out, tuning)))));
    const IrExpr *count =
        ir_runtime_call(out, SIZE, "etho_crowd_count", IR_ARGS(scheduler->schedule));
    const IrExpr *index = ir_count_up_to(out, "i", SIZE, count);
    ir_do(out, ir_call(out, scheduler->wake, IR_ARGS(scheduler->crowd, index)));
    ir_end(out);
    ir_end(out);
}

/*     etho_end_turn(&frame, group, self->state,
 *                   etho_may_sleep(&frame, group, self->state) ? enemy_next_due(self) + 1 : 0); */
static void end_turn(Block *out, const Scheduler *scheduler, bool can_sleep)
{
    const IrExpr *group = scheduler->group;
    const IrExpr *new_group = group_of_self(out, scheduler->grouping);
    const IrExpr *due = ir_integer(out, 0);
    if (can_sleep) {
        const IrExpr *idle = ir_call(out, scheduler->next_due, IR_NO_ARGS);
        const IrExpr *asks = ir_and(
            out,
            ir_runtime_test(out, "etho_may_sleep", IR_ARGS(scheduler->frame, group, new_group)),
            ir_not(out, is_stale(out, NULL)));
        due = ir_choice(
            out, asks,
            ir_calculate(out, idle, OP_ADD, ir_integer(out, has_fixed_clock(out->model))), due);
    }
    ir_do_runtime(out, "etho_end_turn", IR_ARGS(scheduler->frame, group, new_group, due));
}

/*     while (etho_has_turn(&frame)) {
 *         enemy_agent *self = (enemy_agent *)etho_whose_turn(&frame, sizeof *self); */
static void begin_turns(Block *out, const Scheduler *scheduler)
{
    ir_loop(out, NULL, ask_frame(scheduler, "etho_has_turn"), NULL);
    const IrExpr *size = ir_size_of(out, ir_dereference(out, ir_implicit(out, USES_SELF)));
    declare_self(out, "etho_whose_turn", IR_ARGS(scheduler->frame, size));
}

/* Such a loop skips the jump on the state. It ends early at an agent that the game has changed.
 *     while (etho_has_turn(&frame)) { ...
 *         if (self->state != group) { break; } */
static const Block *own_loop(const Scheduler *scheduler, const Tick *tick, const Unit *state)
{
    Block *out = ir_piece(scheduler->out);
    const Due **waking = out->plan->waking;
    begin_turns(out, scheduler);
    const IrExpr *fits = fits_own_loop(out, NULL, scheduler->group);
    ir_if(out, ir_runtime_test(out, "ETHO_RARELY", IR_ARGS(ir_not(out, fits))));
    ir_break(out);
    ir_end(out);
    begin_call(out);
    tick_from(out, tick, state);
    end_call_briefly(out);
    end_turn(out, scheduler,
             waking[state->id]->kind != DUE_NOW && waking[state->parent->id]->kind != DUE_NOW);
    ir_end(out);
    return out;
}

/* The states of a small inner machine each get a copy of the loop, in which a compiler knows which
 * is active. */
static void run_own_loops(const Scheduler *scheduler, const Tick *tick)
{
    Block *out = scheduler->out;
    bool has_copies = out->model->units.count <= MOST_OWN_LOOPS && !has_saves(out->model);
    Fork fork = {.subject = scheduler->group};
    EACH (const Unit, state, out->model->root->children) {
        if (has_copies && is_plain_machine(state)) {
            EACH (const Unit, inner, state->children) {
                add_branch(&fork, inner, own_loop(scheduler, tick, state));
            }
        } else {
            add_branch(&fork, state, own_loop(scheduler, tick, state));
        }
    }
    run_fork(out, fork, NULL);
}

/*     for (unsigned group = 0; group < groups; group++) {
 *         if (etho_open_list(&frame, &lists[group])) {
 *             tick each
 *             etho_close_list(&frame, group, &lists[group]); */
static void tick_lists(Scheduler *scheduler, const Tick *tick)
{
    Block *out = scheduler->out;
    const IrExpr *lists =
        ir_declare(out, (Local){"lists", .type = ir_unsigned_type(2),
                                .length = ir_integer(out, out->module->crowd_groups)});
    const IrExpr *opening =
        ir_runtime_call(out, INDEX, "etho_open_block", IR_ARGS(scheduler->frame, lists));
    const IrExpr *groups =
        ir_declare_here(out, (Local){"groups", .type = ir_const(INDEX), .initial = opening});
    scheduler->group = ir_count_up_to(out, "group", INDEX, groups);
    const IrExpr *list = ir_address(out, ir_element(out, lists, scheduler->group));
    ir_if(out, ir_runtime_test(out, "etho_open_list", IR_ARGS(scheduler->frame, list)));
    bool has_loops = has_own_loops(out->plan, scheduler->grouping.lane, MOST_OWN_LOOPS);
    if (has_loops) {
        run_own_loops(scheduler, tick);
    }
    begin_turns(out, scheduler);
    ir_do(out, ir_call(out, has_loops ? tick->entry_point : tick->whole, IR_NO_ARGS));
    end_turn(out, scheduler, true);
    ir_end(out);
    ir_do_runtime(out, "etho_close_list", IR_ARGS(scheduler->frame, scheduler->group, list));
    ir_end(out);
    ir_end(out);
}

/*     while (etho_next_block(&frame)) {
 *         while (etho_has_alarm(&frame)) { enemy_crowd_wake(crowd, etho_take_alarm(&frame)); }
 *         tick the lists */
void lower_scheduler(Module *module, const Tick *tick, Function *next_due)
{
    lower_init(module);
    Function *wake = wake_function(module);
    Scheduler scheduler = begin_call_on_crowd(
        module, "crowd_tick", VOID, USES_IMPLICIT & ~USES_SELF,
        "Ticks each agent once, but leaves out those that would only count time.");
    Block *out = scheduler.out;
    scheduler.wake = wake;
    scheduler.next_due = next_due;
    IrType frame = ir_runtime_type("etho_frame");
    const IrExpr *step = has_fixed_clock(out->model)
                             ? ir_runtime_name(out, "ETHO_ONE_FRAME", ir_runtime_type("etho_time"))
                             : whole_step(out);
    const IrExpr *beginning =
        ir_runtime_call(out, frame, "etho_begin_frame", IR_ARGS(scheduler.schedule, step));
    scheduler.frame =
        ir_address(out, ir_declare(out, (Local){"frame", .type = frame, .initial = beginning}));
    if (has_tuning(out->model)) {
        follow_tuning(&scheduler);
    }
    ir_loop(out, NULL, ask_frame(&scheduler, "etho_next_block"), NULL);
    ir_loop(out, NULL, ask_frame(&scheduler, "etho_has_alarm"), NULL);
    const IrExpr *sleeper = ir_runtime_call(out, SIZE, "etho_take_alarm", IR_ARGS(scheduler.frame));
    ir_do(out, ir_call(out, wake, IR_ARGS(scheduler.crowd, sleeper)));
    ir_end(out);
    tick_lists(&scheduler, tick);
    ir_end(out);
    ir_finish(out);
}
