#include "lower/machines/transitions.h"

#include "ir/labels.h"
#include "lower/actions.h"
#include "lower/holds.h"
#include "lower/lanes.h"
#include "lower/machines/decide.h"
#include "lower/machines/enter.h"
#include "lower/machines/exit.h"
#include "lower/machines/one_branch.h"
#include "lower/timers.h"
#include "model/describe.h"
#include "plan/firings.h"

/* Up to this many transitions make one chain of `else if`, which compilers parse by recursion. */
enum { LONGEST_CHAIN = 32 };

/* One pass through a state's transitions. */
typedef struct {
    Block *out;
    Outcome finished; /* how its machine has just finished, and so has no active child; or none */
    const Block *otherwise;
    Sequel *sequel;
} Attempt;

static const Block *finish_routine(const Block *caller, const Unit *machine, Outcome outcome);

/* ---- Firing ---- */

/* `do`, between leaving the machine's child and entering the next. */
void run_between(Block *out, const Transition *transition, const Unit *machine, bool is_marked)
{
    bool stays = unit_holds(transition->source, machine);
    bool restarts = stays && transition->after;
    if (!is_marked &&
        (actions_observe(transition->actions) || (restarts && can_observe(transition->after)))) {
        mark(out, machine);
    }
    Where where = (stays ? inside : outside)(out, transition->source);
    run_actions(where, transition->actions);
    if (restarts) {
        start_timer(where, transition_storage(out->plan, transition)->after, transition->after);
    }
}

static void leave_by(Block *out, const Route *route)
{
    ir_run(out, route->left ? leave_routine(out, route->left)
                            : leave_inside_routine(out, route->machine));
}

/*     leave_near(self);
 *     enemy_hook_shout(self);
 *     enter_track(self); */
static void take_route(Block *out, const Transition *transition, const Route *route, bool has_child)
{
    if (has_child) {
        leave_by(out, route);
    }
    run_between(out, transition, route->machine, !has_child);
    ir_run(out, enter_toward_routine(out, route->entered, transition->target));
}

/*     if (ETHO_WITHIN(self->state, ENEMY_STATE_NEAR, ENEMY_STATE_NEAR_ATTACK)) {
 *         enter_watch(self);
 *     } else { enter_near_at_watch(self); } */
static void descend(Block *out, const Transition *transition, const Firing *firing)
{
    Chain chain = {out, false};
    EACH (const Route, route, firing->routes) {
        bool is_sure = route == LAST(firing->routes);
        chain_if(&chain, is_sure ? ir_truth(out, true) : is_active(out, route->machine));
        take_route(out, transition, route, true);
        decide_beside(out, transition->source, route->machine);
    }
    chain_end(&chain);
}

/*     leave_reload(self);
 *     self->state = SOLDIER_STATE_FIGHT;
 *     finish_fight_in_success(self); */
static void finish(Block *out, const Transition *transition, const Route *route)
{
    leave_by(out, route);
    mark(out, route->machine);
    run_between(out, transition, route->machine, true);
    go_on_with(out, finish_routine(out, route->machine, transition->finish));
}

/* What it has waited for is spent.
 *     self->chase_streak = 0;
 *     self->chase_cooldown = ETHO_MS(5000); */
void begin_firing(Block *out, const Transition *transition)
{
    const Unit *source = transition->source;
    const TransitionStorage *storage = transition_storage(out->plan, transition);
    use_triggers(out, transition->when);
    if (unit_holds(source, firing_of(out->plan, transition)->kept)) {
        clear_field(out, storage->hold.streak);
    }
    if (storage->cooldown) {
        start_timer(inside(out, source), storage->cooldown, transition->cooldown);
    }
    if ((transition->on & OUTCOME_SUCCESS) && step_done_for(out->plan, source)) {
        ir_set(out, ir_field(out, storage_of(out->plan, source)->result), ir_status(out, MAY_RUN));
    }
}

static void fire(const Attempt *attempt, const Transition *transition)
{
    Block *out = attempt->out;
    const Firing *firing = firing_of(out->plan, transition);
    ir_trace(out, TRACE_FIRE,
             IR_ARGS(ir_state(out, transition->source),
                     ir_name(out, transition_label(transition), ir_type(IR_TYPE_INDEX))));
    begin_firing(out, transition);
    switch (firing->kind) {
    case FIRING_REACTS:
        run_actions(inside(out, transition->source), transition->actions);
        return;
    case FIRING_SWITCHES:
        take_route(out, transition, LAST(firing->routes), true);
        break;
    case FIRING_DESCENDS:
        if (attempt->finished) {
            take_route(out, transition, LAST(firing->routes), false);
        } else {
            descend(out, transition, firing);
        }
        break;
    case FIRING_FINISHES:
        finish(out, transition, LAST(firing->routes));
        break;
    }
    if (attempt->sequel) {
        attempt->sequel(out, transition);
    }
}

/* ---- Conditions ---- */

/* self->patrol_result == ETHO_SUCCESS */
static const IrExpr *on_is_true(const Block *out, const Transition *transition, Outcome finished)
{
    const Field *result = storage_of(out->plan, transition->source)->result;
    if (finished || !transition->on || !result) {
        return ir_truth(out, finished ? transition->on & finished : !transition->on);
    }
    bool is_either = transition->on == OUTCOME_DONE;
    return ir_compare(out, ir_field(out, result), is_either ? IS_UNEQUAL : IS_EQUAL,
                      ir_status(out, is_either ? MAY_RUN : transition->on));
}

/* Such a transition, with its target active, ends the list without firing. */
static bool may_find_target_active(const Attempt *attempt, const Transition *transition)
{
    return !attempt->finished && firing_of(attempt->out->plan, transition)->spares_target;
}

static bool is_last(const Transition *transition)
{
    return transition == LAST(transition->source->transitions);
}

static const IrExpr *is_over(const Block *out, const Field *timer)
{
    return timer ? has_run_out(out, timer) : ir_truth(out, true);
}

/* self->watch_after == 0 && self->bb.distance < 4.0f */
static const IrExpr *condition_of(const Attempt *attempt, const Transition *transition)
{
    Block *out = attempt->out;
    const TransitionStorage *storage = transition_storage(out->plan, transition);
    const IrExpr *on = on_is_true(out, transition, attempt->finished);
    if (ir_is_false(on)) {
        return on;
    }
    const IrExpr *after = is_over(out, storage->after);
    const IrExpr *cool = is_over(out, storage->cooldown);
    const IrExpr *when =
        with_one_branch(out, lower_condition(inside(out, transition->source), transition->when));
    /* The time of a `for` runs during the cooldown too. */
    when = transition->held_for ? ir_and(out, has_held(out, &storage->hold, when), cool)
                                : ir_and(out, cool, when);
    /* The last one has no list left to end. */
    const IrExpr *is_elsewhere = may_find_target_active(attempt, transition) && is_last(transition)
                                     ? ir_not(out, is_active(out, transition->target))
                                     : ir_truth(out, true);
    return ir_all(out, IR_ARGS(on, after, when, is_elsewhere));
}

const IrExpr *transition_condition(Block *out, const Transition *transition)
{
    return condition_of(&(Attempt){.out = out}, transition);
}

/* The C shows the condition; the comment adds what it does not. */
static const char *comment_on(Arena *arena, const Transition *transition)
{
    Transition shown = *transition;
    shown.when = NULL;
    shown.actions = (ActionList){0};
    const char *text = describe_transition(arena, &shown);
    if (transition->doc) {
        return *text ? arena_format(arena, "%s. %s", text, transition->doc) : transition->doc;
    }
    return *text ? text : NULL;
}

/* ---- The list ---- */

/*     if (self->state != GUARD_STATE_DEAD) {
 *         enter_dead(self);
 *     } else { decide_inside_root(self); } */
static void fire_unless_there(const Attempt *attempt, const Transition *transition)
{
    Block *out = attempt->out;
    if (!may_find_target_active(attempt, transition) || is_last(transition)) {
        fire(attempt, transition);
        return;
    }
    ir_if(out, ir_not(out, is_active(out, transition->target)));
    fire(attempt, transition);
    ir_else(out);
    go_on_with(out, attempt->otherwise);
    ir_end(out);
}

static bool can_chain(const Block *out, const Unit *unit)
{
    return !reports_kept(out) && unit->transitions.count <= LONGEST_CHAIN;
}

/*     if (self->bb.afraid) {
 *         enter_escape(self);
 *     } else if (self->lose_after == 0) { ... } else { otherwise }
 * Where they cannot make one chain, each `if` stands alone and returns. A reaction stands alone in
 * the `else` of those before it, so that it does not change their style. */
static void try_each(const Attempt *attempt, const Unit *unit, size_t first)
{
    Block *out = attempt->out;
    bool chains = can_chain(out, unit);
    Chain chain = {out, false};
    for (size_t i = first; i < unit->transitions.count; i++) {
        const Transition *transition = unit->transitions.items[i];
        if (chain.is_open && is_reaction(transition)) {
            chain_else(&chain);
            try_each(attempt, unit, i);
            chain_end(&chain);
            return;
        }
        const IrExpr *condition = condition_of(attempt, transition);
        if (ir_is_false(condition)) {
            continue;
        }
        out->origin.span = &transition->span;
        ir_heading(out, chain_if(&chain, condition), comment_on(out->module->arena, transition));
        fire_unless_there(attempt, transition);
        if (!chains && !is_reaction(transition)) {
            stop_deciding(out, firing_of(out->plan, transition)->kept);
        }
        if (ir_is_true(condition) && !is_reaction(transition)) {
            chain_end(&chain);
            return;
        }
        if (!chains || is_reaction(transition)) {
            chain_end(&chain);
        }
    }
    out->origin.span = &unit->name.span;
    chain_else(&chain);
    go_on_with(out, attempt->otherwise);
    chain_end(&chain);
}

void try_transitions(Block *out, const Unit *unit, const Block *otherwise, Sequel *sequel)
{
    try_each(&(Attempt){out, OUTCOME_NONE, otherwise, sequel}, unit, 0);
}

/* ---- Finishing ---- */

/* The root, or a machine that is a node, ends and leaves its status in the lane.
 *     ETHO_TRACE_LEAVE(DOOR_ROOT);
 *     self->state = ETHO_SUCCESS; */
static const Block *ending(const Block *host, const Unit *machine, Outcome outcome)
{
    Block *out = ir_piece(host);
    const Field *history = storage_of(out->plan, machine)->history;
    if (history) {
        ir_set(out, ir_field(out, history), ir_state(out, NULL));
    }
    if (!machine->parent) {
        ir_trace(out, TRACE_LEAVE, IR_ARGS(ir_state(out, machine)));
        ir_run(out, exit_routine(out, machine));
    }
    ir_set(out, lane_of(out, machine), ir_status(out, outcome));
    return out;
}

/* The machine tries its `on` transitions. If none fires it starts again, or ends. */
static void build_finish(Block *out, const Unit *machine, Outcome outcome)
{
    begin_deciding(out, machine);
    const Block *otherwise = machine->is_node || !machine->parent
                                 ? ending(out, machine, outcome)
                                 : enter_initial_routine(out, machine);
    try_each(&(Attempt){out, outcome, otherwise, NULL}, machine, 0);
    end_deciding(out, machine);
}

static void build_success(Block *out, const Unit *machine)
{
    build_finish(out, machine, OUTCOME_SUCCESS);
}

static void build_failure(Block *out, const Unit *machine)
{
    build_finish(out, machine, OUTCOME_FAILURE);
}

static const Block *finish_routine(const Block *caller, const Unit *machine, Outcome outcome)
{
    static const Routine success = {"finish", SECTION_DECIDING, build_success, false, "in_success"};
    static const Routine failure = {"finish", SECTION_DECIDING, build_failure, false, "in_failure"};
    return routine(caller, outcome == OUTCOME_SUCCESS ? &success : &failure, machine);
}
