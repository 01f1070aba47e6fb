/* The formulas of plan/waking.h as code. A value is microseconds, or under a fixed clock the ticks
 * that can be skipped, which is one fewer than a timer shows. */
#include "base/unreachable.h"
#include "etho.h"
#include "lower/lanes.h"
#include "lower/rhythms.h"
#include "lower/sleep/sleep.h"
#include "lower/tick/after_load.h"
#include "lower/tick/entry_points.h"
#include "lower/time_values.h"
#include "lower/timers.h"
#include "lower/trees/composites.h"
#include "lower/trees/gates.h"
#include "plan/waking.h"

/* In C89 the longest time is 71 minutes, and waking then is only early. */
static bool is_short(const Model *model)
{
    return has_fixed_clock(model) || is_c89(model);
}

static IrType due_type(const Model *model)
{
    return ir_unsigned_type(is_short(model) ? 4 : 8);
}

static const IrExpr *never(const Block *out)
{
    return is_short(out->model) ? ir_greatest(out, due_type(out->model))
                                : ir_duration(out, ETHO_NEVER);
}

/* As the expression `subject == label`, so that it is settled where it cannot vary. */
static const IrExpr *is_its_case(Block *out, const Unit *child)
{
    Arena *arena = out->module->arena;
    Expr *subject = child->parent->operand;
    Expr *test = MAKE(arena, Expr, EXPR_EQUAL, .type.kind = TYPE_BOOL, .effects = subject->effects);
    PUSH(arena, test->operands, subject);
    PUSH(arena, test->operands, child->label);
    return lower_expr(outside(out, child->parent), test);
}

static const IrExpr *answer(Block *out, const Question *question)
{
    const Unit *unit = question->unit;
    const IrExpr *field = question->field ? ir_field(out, question->field) : NULL;
    switch (question->kind) {
    case ASK_CONDITION:
        return lower_expr((question->is_outside ? outside : inside)(out, unit), question->expr);
    case ASK_FIELD:
        assert(question->field);
        return question->field->kind == FIELD_FLAG
                   ? field
                   : ir_compare(out, field, IS_UNEQUAL, ir_integer(out, 0));
    case ASK_STATUS:
        return ir_compare(out, field, IS_EQUAL, ir_status(out, question->status));
    case ASK_HOLDING:
        return ir_compare(out, field, IS_EQUAL, ir_integer(out, STREAK_TICKS));
    case ASK_ACTIVE:
        return is_active(out, unit);
    case ASK_CASE:
        return is_its_case(out, unit);
    case ASK_PASSED:
        return lane_stands(out, IS_GREATER, unit);
    case ASK_CHANGED:
        return has_changed(out, unit);
    case ASK_SETTLED:
        return has_verdict(out, unit);
    }
    UNREACHABLE();
}

/* The parts of a formula of that kind, and theirs; or the formula itself. */
static DueList parts_of(const Block *out, const Due *due, DueKind kind)
{
    Arena *arena = out->module->arena;
    DueList parts = {0};
    DueList waiting = {0};
    PUSH(arena, waiting, due);
    while (waiting.count > 0) {
        const Due *next = waiting.items[--waiting.count];
        if (next->kind == kind) {
            PUSH(arena, waiting, next->parts.items[1]);
            PUSH(arena, waiting, next->parts.items[0]);
        } else {
            PUSH(arena, parts, next);
        }
    }
    return parts;
}

/* ---- Formulas without a timer, which are conditions ---- */

static bool is_condition(const Block *out, const Due *due)
{
    bool is_made_up = due->kind == DUE_SOONEST || due->kind == DUE_LATEST;
    DueList parts = is_made_up ? parts_of(out, due, due->kind) : due->parts;
    EACH (const Due, part, parts) {
        if (!is_condition(out, part)) {
            return false;
        }
    }
    return parts.count > 0 || due->kind == DUE_NOW || due->kind == DUE_NEVER;
}

/* self->flee_was_shut ? self->bb.danger : !self->bb.danger */
static const IrExpr *is_due_now(Block *out, const Due *due)
{
    if (due->parts.count == 0) {
        return ir_truth(out, due->kind == DUE_NOW);
    }
    DueList parts = due->kind == DUE_IF ? due->parts : parts_of(out, due, due->kind);
    IrExprList tests = {0};
    EACH (const Due, part, parts) {
        PUSH(out->module->arena, tests, is_due_now(out, part));
    }
    if (due->kind != DUE_IF) {
        return (due->kind == DUE_LATEST ? ir_all : ir_any)(out, tests);
    }
    const IrExpr *test = answer(out, &due->question);
    assert(tests.items);
    for (size_t i = 0; i < 2; i++) {
        const IrExpr *other = tests.items[1 - i];
        if (tests.items[i]->is_known) {
            bool is_now = ir_is_true(tests.items[i]);
            const IrExpr *first = is_now == (i == 0) ? test : ir_not(out, test);
            return (is_now ? ir_any : ir_all)(out, IR_ARGS(first, other));
        }
    }
    return ir_choice(out, test, tests.items[0], tests.items[1]);
}

/* ---- Values ---- */

/* etho_count_down(self->lose_after, 1) */
static const IrExpr *in_steps(const Block *out, const IrExpr *left)
{
    IrType type = due_type(out->model);
    if (!has_fixed_clock(out->model)) {
        return is_c89(out->model) ? ir_saturate(out, left, type.range) : left;
    }
    if (left->kind == IR_FIELD && range_within(left->type.range, type.range)) {
        return ir_runtime_call(out, type, "etho_count_down", IR_ARGS(left, ir_integer(out, 1)));
    }
    left = left->kind == IR_SATURATE ? left->operands.items[0] : left;
    return ir_saturate(out, ir_calculate(out, left, OP_SUBTRACT, ir_integer(out, 1)), type.range);
}

static const IrExpr *chosen(const Block *out, const IrExpr *test, const IrExpr *a, const IrExpr *b)
{
    return !test->is_known ? ir_choice(out, test, a, b) : ir_is_true(test) ? a : b;
}

/* For a timer that counts up, and never reaches an endless time. */
static const IrExpr *reaching(const Block *out, const Field *timer, const IrExpr *end)
{
    Range ends = end->type.range;
    const IrExpr *is_endless =
        ends.low == ETHO_NEVER || ends.high < ETHO_NEVER || is_short(out->model)
            ? ir_truth(out, ends.low == ETHO_NEVER)
            : ir_compare(out, end, IS_EQUAL, never(out));
    return chosen(out, is_endless, never(out), in_steps(out, left_until(out, timer, end)));
}

static const IrExpr *elapsed_limit(Block *out, const Due *due)
{
    const IrExpr *limit = lower_expr(inside(out, due->unit), due->limit);
    bool converts = has_fixed_clock(out->model);
    if (limit->is_known) {
        int64_t us = etho_max64(etho_add64(limit->type.range.low, due->is_strict), 0);
        return converts ? ir_integer(out, ticks_in(out->model, us)) : ir_duration(out, us);
    }
    limit = ir_calculate(out, limit, OP_ADD, ir_integer(out, due->is_strict));
    limit = ir_saturate(out, limit, RANGE_OF_TIMER);
    return converts ? time_to_ticks(out, limit) : limit;
}

/* etho_min64(a, b), nested no deeper than it must be */
static const IrExpr *extreme(const Block *out, DueKind kind, IrExprList values)
{
    static const char *const names[][2] = {{"etho_max64", "etho_min64"},
                                           {"etho_later", "etho_sooner"}};
    size_t half = values.count / 2;
    assert(values.items);
    if (half == 0) {
        return values.items[0];
    }
    return ir_runtime_call(
        out, due_type(out->model), names[is_short(out->model)][kind == DUE_SOONEST],
        IR_ARGS(extreme(out, kind, (IrExprList){values.items, half}),
                extreme(out, kind, (IrExprList){values.items + half, values.count - half})));
}

static const Block *due_routine(const Block *caller, const Unit *unit);
static const Block *child_routine(const Block *caller, const Unit *unit);
static const IrExpr *value_of(Block *out, const Due *due);

/* self->bb.battery > 3600 ? self->parked_after : ETHO_NEVER */
static const IrExpr *extreme_of(Block *out, DueKind kind, DueList parts)
{
    IrExprList values = {0};
    IrExprList tests = {0};
    EACH (const Due, part, parts) {
        if (kind == DUE_LATEST && is_condition(out, part)) {
            PUSH(out->module->arena, tests, is_due_now(out, part));
        } else {
            PUSH(out->module->arena, values, value_of(out, part));
        }
    }
    return chosen(out, ir_all(out, tests), extreme(out, kind, values), never(out));
}

static const IrExpr *value_of(Block *out, const Due *due)
{
    if (is_condition(out, due)) {
        return chosen(out, is_due_now(out, due), ir_integer(out, 0), never(out));
    }
    switch (due->kind) {
    case DUE_TIMER:
        return in_steps(out, ir_field(out, due->timer));
    case DUE_BEAT: {
        const Field *timer = due->periodic->timer;
        return reaching(out, timer, look_at_beat(inside(out, timer->unit), due->periodic).period);
    }
    case DUE_ELAPSED:
        return reaching(out, storage_of(out->plan, due->unit)->elapsed, elapsed_limit(out, due));
    case DUE_UNIT:
        return ir_call(out, due_routine(out, due->unit)->function, IR_NO_ARGS);
    case DUE_CHILD:
        return ir_call(out, child_routine(out, due->unit)->function, IR_NO_ARGS);
    case DUE_SOONEST:
    case DUE_LATEST:
        return extreme_of(out, due->kind, parts_of(out, due, due->kind));
    case DUE_IF: {
        const IrExpr *test = answer(out, &due->question);
        if (test->is_known) {
            return value_of(out, due->parts.items[ir_is_false(test)]);
        }
        const IrExpr *yes = value_of(out, due->parts.items[0]);
        return ir_choice(out, test, yes, value_of(out, due->parts.items[1]));
    }
    case DUE_NOW:
    case DUE_NEVER:
        break;
    }
    UNREACHABLE();
}

/* ---- Statements ---- */

static void return_due(Block *out, const Due *due);

/* Gives false if the test is sure to pass, so that nothing may follow. */
static bool return_if(Block *out, const IrExpr *test, const IrExpr *value)
{
    Block *leave = ir_piece(out);
    ir_return(leave, value);
    ir_run_if(out, test, leave);
    return !ir_is_true(test);
}

/* The unit whose active child alone gives the value, which without one is "now"; or NULL. */
static const Unit *left_to_child_of(const Block *out, const Due *due)
{
    if (due->kind == DUE_IF && due->question.kind == ASK_ACTIVE &&
        due->parts.items[1]->kind == DUE_NOW) {
        const Unit *unit = left_to_child_of(out, due->parts.items[0]);
        return unit && unit_holds(due->question.unit, unit) ? unit : NULL;
    }
    return due->kind == DUE_UNIT    ? left_to_child_of(out, out->plan->waking[due->unit->id])
           : due->kind == DUE_CHILD ? due->unit
                                    : NULL;
}

/* Such a unit needs no routine: its children stand in for it. */
static void add_children(Block *out, Fork *fork, const Unit *unit)
{
    EACH (const Unit, child, unit->children) {
        const Due *due = out->plan->waking[child->id];
        const Unit *inner = left_to_child_of(out, due);
        if (inner && ir_same(lane_of(out, inner), fork->subject)) {
            add_children(out, fork, inner);
        } else if (due->kind != DUE_NOW) {
            Block *work = ir_piece(out);
            work->origin.span = &child->name.span;
            if (child->children.count > 0) {
                ir_run(work, due_routine(out, child));
            } else {
                return_due(work, due);
            }
            add_branch(fork, child, work);
        }
    }
}

/*     switch (self->state) {
 *     case ENEMY_STATE_LOSE:
 *         return self->bb.sees ? 0 : self->lose_after; ...
 *     default:
 *         return 0; */
static void return_child_due(Block *out, const Unit *unit)
{
    Fork fork = {.subject = lane_of(out, unit)};
    Block *now = ir_piece(out);
    add_children(out, &fork, unit);
    ir_return(now, ir_integer(out, 0));
    run_fork(out, fork, now);
}

/* Short tests share a line.
 *     if (self->bb.afraid || !self->bb.sees) { return 0; }
 *     return etho_min64(self->lose_after, due_inside_near(self)); */
static void return_soonest(Block *out, const Due *due)
{
    enum { MOST_IN_ONE_TEST = 16 };
    const IrExpr *now = ir_integer(out, 0);
    DueList parts = parts_of(out, due, DUE_SOONEST);
    DueList timed = {0};
    IrExprList tests = {0};
    EACH (const Due, part, parts) {
        const IrExpr *test = is_condition(out, part) ? is_due_now(out, part) : NULL;
        if (!test) {
            PUSH(out->module->arena, timed, part);
        } else if (test->kind != IR_AND && test->kind != IR_CHOICE &&
                   tests.count < MOST_IN_ONE_TEST) {
            PUSH(out->module->arena, tests, test);
        } else if (!return_if(out, test, now)) {
            return;
        }
    }
    const IrExpr *is_now = ir_any(out, tests);
    if (timed.count == 0 || (timed.count == 1 && timed.items[0]->kind == DUE_TIMER)) {
        const IrExpr *later = timed.count > 0 ? value_of(out, timed.items[0]) : never(out);
        ir_return(out, chosen(out, is_now, now, later));
    } else if (return_if(out, is_now, now)) {
        if (timed.count == 1) {
            return_due(out, timed.items[0]);
        } else {
            ir_return(out, extreme_of(out, DUE_SOONEST, timed));
        }
    }
}

static void return_due(Block *out, const Due *due)
{
    const Unit *parent = left_to_child_of(out, due);
    if (due->kind == DUE_SOONEST) {
        return_soonest(out, due);
    } else if (parent) {
        return_child_due(out, parent);
    } else if (due->kind != DUE_IF || is_condition(out, due)) {
        ir_return(out, value_of(out, due));
    } else {
        const IrExpr *test = answer(out, &due->question);
        if (ir_is_false(test) || return_if(out, test, value_of(out, due->parts.items[0]))) {
            return_due(out, due->parts.items[1]);
        }
    }
}

static void begin_due(Block *out)
{
    out->function->returns = due_type(out->model);
    out->function->only_reads = true;
}

static void build_due(Block *out, const Unit *unit)
{
    begin_due(out);
    return_due(out, out->plan->waking[unit->id]);
}

static void build_child(Block *out, const Unit *unit)
{
    begin_due(out);
    return_child_due(out, unit);
}

static const Block *due_routine(const Block *caller, const Unit *unit)
{
    static const Routine kind = {"due", SECTION_SLEEPING, .build = build_due};
    return routine(caller, &kind, unit);
}

static const Block *child_routine(const Block *caller, const Unit *unit)
{
    static const Routine kind = {"due_inside", SECTION_SLEEPING, .build = build_child};
    return routine(caller, &kind, unit);
}

/* ---- The agent ---- */

static const IrExpr *ask_queue(const Block *out, const char *name)
{
    const IrExpr *queue = ir_address(out, ir_field(out, out->plan->storage->queue));
    return ir_runtime_test(out, name, IR_ARGS(queue));
}

/* self->call != ETHO_NO_CALL || self->bb.footsteps */
static const IrExpr *has_news(const Block *out)
{
    const Storage *storage = out->plan->storage;
    Arena *arena = out->module->arena;
    IrExprList news = {0};
    if (storage->call) {
        PUSH(arena, news,
             ir_compare(out, ir_field(out, storage->call), IS_UNEQUAL,
                        ir_runtime_name(out, "ETHO_NO_CALL", ir_type(IR_TYPE_INDEX))));
    }
    EACH (const Variable, variable, out->model->variables) {
        if (variable->is_trigger && !variable->is_event) {
            PUSH(arena, news, ir_variable(out, variable));
        }
    }
    if (storage->turns) {
        PUSH(arena, news, ask_queue(out, "etho_queue_has_own"));
    }
    PUSH(arena, news, anything_is_pending(out));
    return ir_any(out, news);
}

/*     if (self->state < ENEMY_ROOT) { return self->state == ETHO_INACTIVE ? 0 : ETHO_NEVER; }
 *     if (self->bb.footsteps) { return 0; } */
static void build_idle_time(Block *out, const Unit *root)
{
    const IrExpr *lane = lane_of(out, root);
    const IrExpr *is_new = ir_compare(out, lane, IS_EQUAL, ir_state(out, NULL));
    const IrExpr *now = ir_integer(out, 0);
    const Due *due = out->plan->waking[root->id];
    begin_due(out);
    return_if(out, ir_compare(out, lane, IS_LESS, ir_state(out, root)),
              ir_choice(out, is_new, now, never(out)));
    if (due->kind != DUE_NOW) {
        return_if(out, has_news(out), now);
    }
    return_due(out, due);
}

const IrExpr *idle_time(const Block *out)
{
    static const Routine kind = {"idle_time_of", SECTION_SLEEPING, .build = build_idle_time};
    return ir_call(out, routine(out, &kind, out->model->root)->function, IR_NO_ARGS);
}

/*     if (!etho_queue_is_empty(&self->queue) && self->state >= ROBOT_ROOT) { return 0; }
 *     return idle_time_of_root(self); */
Function *lower_next_due(Module *module)
{
    const Model *model = module->plan->model;
    Block *out = begin_entry_point(
        module, (Label){.verb = "next_due"},
        has_fixed_clock(model) ? due_type(model) : ir_implicit_type(USES_STEP),
        USES_SELF | USES_TUNING,
        has_fixed_clock(model) ? "How many ticks would only count time, if the game writes nothing."
                               : "How long ticks would only count time, if the game writes "
                                 "nothing. It may be ETHO_NEVER.");
    out->function->section = SECTION_SLEEPING;
    out->function->only_reads = true;
    if (model->queued) {
        const IrExpr *has_event = ir_not(out, ask_queue(out, "etho_queue_is_empty"));
        return_if(out, ir_and(out, has_event, is_running(out)), ir_integer(out, 0));
    }
    ir_return(out, idle_time(out));
    return ir_finish(out);
}
