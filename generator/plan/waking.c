/* Each function follows a part of the tick, and finds the first thing there that would call, draw,
 * or change a field other than by counting. */
#include "plan/waking.h"

#include "base/unreachable.h"
#include "model/expr_queries.h"
#include "plan/firings.h"
#include "plan/idle_visits.h"
#include "plan/unit_facts.h"

/* This bounds the depth of a formula. Beyond it, it is early. */
enum { MOST_MASKS = 8 };

static const Due *by_status(Asker asker, const Field *field, unsigned status, const Due *yes,
                            const Due *no)
{
    return due_if(asker, (Question){ASK_STATUS, .field = field, .status = status}, yes, no);
}

static const Due *by_streak(Asker asker, const Hold *hold, const Due *yes, const Due *no)
{
    return due_if(asker, (Question){ASK_HOLDING, .field = hold->streak}, yes, no);
}

static const Due *beat(Asker asker, const Periodic *periodic)
{
    if (!periodic->length) {
        return &NEVER;
    }
    if (runs_out(asker, periodic->timer) == &NOW) {
        return &NOW;
    }
    const Due *change = periodic->period ? &NEVER : until_changed(asker, periodic->length);
    const Due *due = periodic->timer->kind == FIELD_COUNTDOWN
                         ? runs_out(asker, periodic->timer)
                         : make_due(asker, (Due){DUE_BEAT, .periodic = periodic});
    return sooner(asker, due_by(asker, periodic->is_new, &NOW, &NEVER), sooner(asker, change, due));
}

/* ---- Transitions ---- */

static const Due *until_on_is(Asker asker, const Transition *transition, bool value)
{
    const Field *result = storage_of(asker.plan, transition->source)->result;
    const Due *if_true = value ? &NOW : &NEVER;
    const Due *if_false = value ? &NEVER : &NOW;
    if (!transition->on || !result) {
        return transition->on ? if_false : if_true;
    }
    return transition->on == OUTCOME_DONE
               ? by_status(asker, result, MAY_RUN, if_false, if_true)
               : by_status(asker, result, transition->on, if_true, if_false);
}

/* For its `on`, `after` and `when` together, and its `cooldown` unless it has `for`. */
static const Due *until_test_is(Asker asker, const Transition *transition, bool value)
{
    const TransitionStorage *storage = transition_storage(asker.plan, transition);
    const Field *timers[] = {storage->after, transition->held_for ? NULL : storage->cooldown};
    const Due *due = until_on_is(asker, transition, value);
    for (size_t i = 0; i < 2; i++) {
        due = value ? later(asker, due, runs_out(asker, timers[i]))
                    : sooner(asker, due, due_by(asker, timers[i], &NOW, &NEVER));
    }
    return (value ? later : sooner)(asker, due, until(asker, transition->when, value));
}

/* A streak of `for` that begins or breaks is work too. */
static const Due *transition_due(Asker asker, const Transition *transition, bool is_spared)
{
    const TransitionStorage *storage = transition_storage(asker.plan, transition);
    const Due *passing = until_test_is(asker, transition, true);
    if (!storage->hold.timer) {
        bool acts = transition->when && (transition->when->effects & EFFECT_ACTS);
        return is_spared && !acts ? &NEVER : passing;
    }
    const Due *firing = is_spared ? &NEVER
                                  : later(asker, runs_out(asker, storage->hold.timer),
                                          runs_out(asker, storage->cooldown));
    return by_streak(asker, &storage->hold,
                     sooner(asker, until_test_is(asker, transition, false), firing), passing);
}

/* A transition whose target is active does not fire. While its test passes it masks those after it,
 * and so breaks their streaks. */
static const Due *transitions_due(Asker asker)
{
    TransitionList transitions = asker.unit->transitions;
    const Due *due = &NEVER;
    const Due *streaks = &NEVER; /* now, if a later one is holding */
    size_t masks = 0;
    for (size_t i = transitions.count; i-- > 0;) {
        const Transition *transition = transitions.items[i];
        const Due *own = transition_due(asker, transition, false);
        if (firing_of(asker.plan, transition)->spares_target) {
            Question is_there = about(ASK_ACTIVE, transition->target);
            bool is_followed = due == &NEVER || masks++ < MOST_MASKS;
            const Due *spared = sooner(asker, transition_due(asker, transition, true),
                                       later(asker, is_followed ? streaks : &NOW, own));
            own = due_if(asker, is_there, spared, own);
            if (is_followed && !transition->held_for) {
                due = later(asker, due,
                            due_if(asker, is_there, until_test_is(asker, transition, false), &NOW));
            }
        }
        due = sooner(asker, own, due);
        if (transition->held_for) {
            const Hold *hold = &transition_storage(asker.plan, transition)->hold;
            streaks = sooner(asker, streaks, by_streak(asker, hold, &NOW, &NEVER));
        }
    }
    return due;
}

/* ---- Nodes that are watched ---- */

static const Due *until_restarted(Asker asker, const Unit *node)
{
    const Due *due = &NEVER;
    EACH (const Expr, watched, node->restart_on) {
        due = sooner(asker, due, until_changed(asker, watched));
    }
    return storage_of(asker.plan, node)->snapshots.count == 0
               ? &NEVER
               : sooner(asker, due, due_if(asker, about(ASK_CHANGED, node), &NOW, &NEVER));
}

/* A `lower_priority` node, while a later one runs. */
static const Due *observer_due(Asker asker, const Unit *node)
{
    return due_by(asker, storage_of(asker.plan, node)->was_shut, until_gate_is(asker, node, true),
                  sooner(asker, until_gate_is(asker, node, false), until_restarted(asker, node)));
}

/* ---- Bodies ---- */

typedef struct {
    Asker asker;
    const Due **units;
} Analysis;

static const Due *unit_due(const Analysis *analysis, const Unit *unit)
{
    const Due *due = analysis->units[unit->id];
    return due == &NOW || due == &NEVER ? due
                                        : make_due(analysis->asker, (Due){DUE_UNIT, .unit = unit});
}

/* `otherwise` is for while it is not active. */
static const Due *if_active(const Analysis *analysis, const Unit *unit, const Due *otherwise)
{
    return can_stay(analysis->asker.plan, unit) ? due_if(analysis->asker, about(ASK_ACTIVE, unit),
                                                         unit_due(analysis, unit), otherwise)
                                                : otherwise;
}

static const Due *active_child_due(const Analysis *analysis, const Unit *unit)
{
    EACH (const Unit, child, unit->children) {
        if (can_stay(analysis->asker.plan, child) && analysis->units[child->id] != &NOW) {
            return make_due(analysis->asker, (Due){DUE_CHILD, .unit = unit});
        }
    }
    return &NOW;
}

static const Due *reactive_due(const Analysis *analysis, const Unit *node)
{
    Asker asker = analysis->asker;
    const Due *due = &NOW;
    size_t count = statuses_of(asker.plan, node)->reached;
    for (size_t i = count <= MOST_FRESH_NODES ? count : 0; i-- > 0;) {
        const Unit *child = node->children.items[i];
        const Due *retried = keeps_giving(asker, child, passing_status(node));
        due = if_active(analysis, child, sooner(asker, retried, due));
    }
    return due;
}

static const Due *ordered_due(const Analysis *analysis, const Unit *node)
{
    Asker asker = analysis->asker;
    if (node->is_reactive) {
        return reactive_due(analysis, node);
    }
    const Field *history = storage_of(asker.plan, node)->history;
    const Due *due = due_by(asker, has_saves(asker.plan->model) ? history : NULL, &NOW, &NEVER);
    EACH (const Unit, child, node->children) {
        if (is_observer(asker.plan, child)) {
            due =
                sooner(asker, due,
                       due_if(asker, about(ASK_PASSED, child), observer_due(asker, child), &NEVER));
        }
    }
    return sooner(asker, due, active_child_due(analysis, node));
}

/* A child that has ended leaves its status in its lane, unless it is to start again. After a patch,
 * those that have ended may be enough. */
static const Due *parallel_due(const Analysis *analysis, const Unit *node)
{
    Asker asker = analysis->asker;
    unsigned lasting = node->quorum ? MAY_END : node->ends == ENDS_FIRST ? 0 : passing_status(node);
    const Due *due = has_saves(asker.plan->model) && lasting
                         ? due_if(asker, about(ASK_SETTLED, node), &NOW, &NEVER)
                         : &NEVER;
    EACH (const Unit, child, node->children) {
        const Field *lane = storage_of(asker.plan, child)->lane;
        const Due *ended = &NOW;
        for (unsigned status = MAY_SUCCEED; status <= MAY_FAIL; status++) {
            ended = status & lasting ? by_status(asker, lane, status, &NEVER, ended) : ended;
        }
        due = sooner(asker, due, if_active(analysis, child, ended));
    }
    return due;
}

static const Due *layers_due(const Analysis *analysis, const Unit *state)
{
    const Due *due = &NEVER;
    EACH (const Unit, layer, state->children) {
        due = sooner(analysis->asker, due, unit_due(analysis, layer));
    }
    return due;
}

/* A tree that has ended starts again in each tick, and may have nothing to do but fail. */
static const Due *tree_due(const Analysis *analysis, const Unit *state)
{
    Asker asker = analysis->asker;
    const Unit *top = state->children.items[0];
    bool is_heeded = storage_of(asker.plan, state)->result;
    return if_active(analysis, top, is_heeded ? &NOW : keeps_giving(asker, top, MAY_FAIL));
}

static const Due *wait_due(Asker asker, const Unit *node)
{
    const UnitStorage *storage = storage_of(asker.plan, node);
    const Due *due = storage->wait ? runs_out(asker, storage->wait) : &NEVER;
    return storage->started ? due_by(asker, storage->started, due, &NOW) : due;
}

static const Due *wait_until_due(Asker asker, const Unit *node)
{
    const Hold *hold = &storage_of(asker.plan, node)->hold;
    const Due *due = until(asker, node->operand, true);
    if (!hold->timer) {
        return due;
    }
    return by_streak(
        asker, hold,
        sooner(asker, until(asker, node->operand, false), runs_out(asker, hold->timer)), due);
}

static const Due *body_due(const Analysis *analysis, const Unit *unit)
{
    Asker asker = asking(analysis->asker, unit, false);
    switch (unit->body) {
    case BODY_NONE:
        return &NEVER;
    case BODY_LAYERS:
        return layers_due(analysis, unit);
    case BODY_TREE:
        return tree_due(analysis, unit);
    case BODY_STATES:
    case BODY_RANDOM:
    case BODY_UTILITY:
    case BODY_SWITCH:
        return active_child_due(analysis, unit);
    case BODY_SEQUENCE:
    case BODY_SELECTOR:
        return ordered_due(analysis, unit);
    case BODY_PARALLEL:
        return parallel_due(analysis, unit);
    case LEAF_BODIES:
        return unit->body == BODY_WAIT         ? wait_due(asker, unit)
               : unit->body == BODY_WAIT_UNTIL ? wait_until_due(asker, unit)
                                               : &NOW;
    case BODY_COUNT:
        break;
    }
    UNREACHABLE();
}

/* ---- Units ---- */

/* What can abort a node that runs. Finding its gate open is noted, if a trigger opened it. */
static const Due *aborts_due(Asker asker, const Unit *node)
{
    const UnitStorage *storage = storage_of(asker.plan, node);
    const Due *due = until_restarted(asker, node);
    if (node->abort & ABORT_SELF) {
        bool notes = triggers_used_by(asker.arena, node->when).count > 0;
        due = sooner(asker, due, due_by(asker, notes ? storage->was_shut : NULL, &NOW, &NEVER));
        due = sooner(asker, due, until(asker, node->when, false));
    }
    return node->timeout ? sooner(asker, due, runs_out(asker, storage->timeout)) : due;
}

/* Between the rounds of a `period`, the body is not visited. */
static const Due *rounds_due(Asker asker, const Unit *node, const Due *body)
{
    const UnitStorage *storage = storage_of(asker.plan, node);
    if (node->period) {
        const Due *rest = due_by(asker, storage->has_beat, &NOW, &NEVER);
        body = storage->resting ? due_by(asker, storage->resting, rest, body) : &NEVER;
    }
    if (has_saves(asker.plan->model) && !has_a_round(node)) {
        /* A patch may have left it no round. */
        body = due_by(asker, storage->rounds_left, body, &NOW);
    }
    return sooner(
        asker, sooner(asker, beat(asker, &storage->period), beat(asker, &storage->rescore)), body);
}

/* A tick's whole step counts as paused or as not, so a long one must not span a change. */
static const Due *until_pause_is(Asker asker, bool value)
{
    const Due *due = until(asker, asker.unit->pause_while, value);
    return has_fixed_clock(asker.plan->model) ? due : now_if_ever(asker, due);
}

static const Due *whole_due(const Analysis *analysis, const Unit *unit)
{
    Asker asker = asking(analysis->asker, unit, false);
    const UnitStorage *storage = storage_of(asker.plan, unit);
    if (unit->update.count > 0 || !can_stay(asker.plan, unit)) {
        return &NOW;
    }
    const Due *due = unit->is_node ? aborts_due(asker, unit) : &NEVER;
    for (size_t i = 0; i < unit->every.count; i++) {
        due = sooner(asker, due, beat(asker, &storage->every[i]));
    }
    const Due *transitions = transitions_due(asker);
    const Due *body = body_due(analysis, unit);
    if (unit->is_node) {
        return sooner(asker, due, rounds_due(asker, unit, sooner(asker, transitions, body)));
    }
    if (unit->pause_while) {
        body = due_by(asker, storage->paused, until_pause_is(asker, false),
                      sooner(asker, until_pause_is(asker, true), body));
    }
    return sooner(asker, sooner(asker, transitions, due), body);
}

/* What keeps the agent awake whatever reads it: under the variable clock a count of ticks, since
 * one long step is not many short ones; and a trigger whose flag a tick has to clear. */
static const Due *field_due(Asker asker, const Field *field)
{
    if (field->kind == FIELD_COUNTDOWN && !field->is_streak && runs_out(asker, field) == &NOW) {
        return due_by(asker, field, &NOW, &NEVER);
    }
    const TriggerStorage *kept =
        field->trigger ? trigger_storage(asker.plan, field->trigger) : NULL;
    return kept && field == kept->holds && kept->left
               ? due_by(asker, field, runs_out(asker, kept->left), &NEVER)
               : &NEVER;
}

const Due **plan_waking(Arena *arena, const Plan *plan)
{
    UnitList units = plan->model->units;
    Analysis analysis = {{.arena = arena, .plan = plan},
                         NEW_ARRAY(arena, const Due *, units.count)};
    Asker asker = analysis.asker;
    const Due **by_fields = NEW_ARRAY(arena, const Due *, units.count);
    for (size_t id = 0; id < units.count; id++) {
        by_fields[id] = &NEVER;
    }
    EACH (const Field, field, plan->storage->fields) {
        const Due **due = &by_fields[field->scope ? field->scope->id : 0];
        *due = sooner(asker, *due, field_due(asker, field));
    }
    for (size_t id = units.count; id-- > 0;) {
        analysis.units[id] = sooner(asker, by_fields[id], whole_due(&analysis, units.items[id]));
    }
    return analysis.units;
}
