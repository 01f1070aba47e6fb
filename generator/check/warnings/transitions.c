/* Transitions that never get their turn, and pairs that undo each other. */
#include "check/warnings/warnings.h"
#include "model/expr_queries.h"
#include "model/keywords.h"
#include "model/records.h"

/* How many other transitions one is compared with. */
enum { WINDOW = 32 };

/* Transitions that are tried before another, nearest first, and the claim that none of them holds.
 */
typedef struct {
    const Transition *items[WINDOW];
    Claim claims[WINDOW];
    size_t count;
} Rivals;

/* Whether it may fail to hold while its `when` is true and its `after` is over. */
static bool may_hold_back(const Transition *transition)
{
    return transition->held_for || transition->cooldown;
}

bool is_due_by(const Transition *one, const Transition *other)
{
    if (may_hold_back(one)) {
        return false;
    }
    if (!one->after || !other->after || targets_inside(one)) {
        return !one->after;
    }
    return one->after->type.kind == other->after->type.kind &&
           (same_value(ANY_USE, one->after, other->after) ||
            bounds_of(ANY_USE, one->after).most <= bounds_of(ANY_USE, other->after).least);
}

static bool assigns(ActionList actions)
{
    EACH (Action, action, actions) {
        if (action->kind == ACTION_ASSIGN || assigns(action->then) || assigns(action->otherwise)) {
            return true;
        }
    }
    return false;
}

/* ---- Rivals ---- */

static void add_rival(Rivals *rivals, const Transition *rival)
{
    if (rivals->count < WINDOW) {
        size_t at = rivals->count++;
        rivals->items[at] = rival;
        rivals->claims[at] =
            (Claim){rival->when, false, at > 0 ? &rivals->claims[at - 1] : NULL, 0};
    }
}

static const Claim *none_holds(const Rivals *rivals)
{
    return rivals->count > 0 ? &rivals->claims[rivals->count - 1] : NULL;
}

/* Returns false at a reaction that assigns: what held before it says nothing of what holds after.
 */
static bool add_earlier(Rivals *rivals, TransitionList list, const Transition *late, Outcome on)
{
    bool has_own_turn = on && late->source->body == BODY_STATES;
    for (size_t back = 1; back <= late->index && back <= WINDOW; back++) {
        const Transition *early = list.items[late->index - back];
        bool is_tried = early->on ? early->on & on : !has_own_turn;
        if (is_tried && is_reaction(early) && assigns(early->actions)) {
            return false;
        }
        if (is_tried && !is_reaction(early) && is_due_by(early, late)) {
            add_rival(rivals, early);
        }
    }
    return !has_own_turn && late->index <= WINDOW;
}

/* Those of a state around it that leave that state, up to the first that may end its list. */
static bool add_outer(Rivals *rivals, const Unit *outer)
{
    TransitionList list = outer->transitions;
    for (size_t i = 0; i < list.count; i++) {
        if (i >= WINDOW || (is_reaction(list.items[i]) && assigns(list.items[i]->actions))) {
            return false;
        }
    }
    for (size_t i = 0; i < list.count && !targets_inside(list.items[i]); i++) {
        const Transition *early = list.items[i];
        bool has_own_time = early->after || (early->when && early->when->effects & EFFECT_ELAPSED);
        if (!is_reaction(early) && !early->on && !has_own_time && !may_hold_back(early)) {
            add_rival(rivals, early);
        }
    }
    return true;
}

static void find_rivals(Rivals *rivals, const Transition *late, Outcome on)
{
    const Unit *unit = late->source;
    bool goes_on = add_earlier(rivals, unit->transitions, late, on);
    for (; goes_on && unit->parent && !unit->is_node; unit = unit->parent) {
        /* Whatever is around a part differs from use to use. */
        goes_on = unit->parent->name.span.use == late->span.use && add_outer(rivals, unit->parent);
    }
}

/* ---- Shadows ---- */

static bool is_shadowed(Advisor *advisor, const Transition *late, const Claim *rivals)
{
    return rivals &&
           !can_hold(&advisor->logic, (Situation){0}, &(Claim){late->when, true, rivals, 0}) &&
           can_be(&advisor->logic, (Situation){0}, late->when, true);
}

static void report_shadow(Advisor *advisor, const Transition *late, const Rivals *rivals,
                          const char *what)
{
    const Transition *early = NULL;
    for (size_t i = 0; i < rivals->count; i++) {
        bool hides = is_shadowed(advisor, late, &(Claim){rivals->items[i]->when, false, NULL, 0});
        early = hides ? rivals->items[i] : early;
    }
    if (early && early->when && !can_be(&advisor->logic, (Situation){0}, early->when, false)) {
        return; /* its condition is reported as always true */
    }
    Diagnostic *warning = WARN(advisor, late->source, CODE_SHADOWED, late->span, "%s", what);
    if (early) {
        diagnostic_note(warning, early->span, "whenever it holds, this is taken first");
    } else if (rivals->count > 0) {
        diagnostic_note(warning, rivals->items[0]->span,
                        "whenever it holds, this or one before it is taken first");
    }
    diagnostic_help(warning,
                    early && early->source != late->source
                        ? "a state's transitions outrank those of the states inside it"
                        : "the first that holds wins, so put the narrower condition first");
}

static bool warn_if_shadowed(Advisor *advisor, const Transition *late)
{
    Rivals rivals;
    rivals.count = 0;
    for (Outcome on = late->on ? OUTCOME_SUCCESS : OUTCOME_NONE; on < OUTCOME_DONE; on++) {
        if (on & late->on || on == late->on) {
            rivals.count = 0;
            find_rivals(&rivals, late, on);
            if (!is_shadowed(advisor, late, none_holds(&rivals))) {
                return false;
            }
        }
    }
    report_shadow(advisor, late, &rivals, "this transition can never fire");
    return true;
}

static void warn_if_never_chosen(Advisor *advisor, const Transition *entry)
{
    Rivals rivals;
    rivals.count = 0;
    add_earlier(&rivals, entry->source->initial, entry, OUTCOME_NONE);
    /* The last entry has to be there, whether or not the others cover every case. */
    bool is_required =
        entry == LAST(entry->source->initial) && rivals.count > 0 && rivals.items[0]->when;
    if (!is_required && is_shadowed(advisor, entry, none_holds(&rivals))) {
        report_shadow(advisor, entry, &rivals, "this entry of `initial` is never chosen");
    }
}

/* ---- Outcomes ---- */

static void report_never_finishes(Advisor *advisor, const Transition *transition)
{
    const Unit *source = transition->source;
    if (transition->span.use && source->body == BODY_TREE) {
        return; /* another use of the part may give it another subtree */
    }
    Diagnostic *warning = WARN(advisor, source, CODE_NEVER_FINISHES, transition->span,
                               "`on: %s` can never hold", outcome_word(transition->on));
    if (source->body == BODY_STATES) {
        diagnostic_help(warning, "none of this machine's children has `finish%s%s`",
                        transition->on == OUTCOME_DONE ? "" : ": ",
                        transition->on == OUTCOME_DONE ? "" : outcome_word(transition->on));
    } else if (source->body == BODY_TREE) {
        static const char *const verbs[] = {[OUTCOME_SUCCESS] = "succeeds",
                                            [OUTCOME_FAILURE] = "fails",
                                            [OUTCOME_DONE] = "finishes"};
        diagnostic_note(warning, source->children.items[0]->name.span, "this tree never %s",
                        verbs[transition->on]);
    } else {
        diagnostic_help(warning, "only `states` and a `tree` finish, and this state has neither");
    }
}

/* ---- Flipping ---- */

static bool is_passing(const Expr *expr)
{
    return expr->kind == EXPR_IN || (expr->kind == EXPR_VARIABLE && expr->variable->is_trigger);
}

/* Whether it goes on holding for as long as the blackboard stays as it is. */
static bool is_steady(const Transition *transition)
{
    const Expr *when = transition->when;
    return transition->target && !transition->on && !transition->after &&
           !may_hold_back(transition) &&
           (!when ||
            (when->effects == EFFECT_READS && !find_within(when, EFFECT_READS, is_passing)));
}

typedef struct {
    Map inputs; /* of either condition */
    bool is_changed;
    Logic *logic;
} Pair;

/* Says whether the pair had one of them already. */
static bool add_inputs(Arena *arena, Pair *pair, const Expr *steady)
{
    bool is_shared = false;
    ExprList variables = inputs_of(arena, steady);
    EACH (const Expr, variable, variables) {
        is_shared |= !map_add(arena, &pair->inputs, variable->name);
    }
    return is_shared;
}

static void note_assignment(void *context, const Site *site)
{
    Pair *pair = context;
    const Expr *target = site->action       ? site->action->target
                         : site->unit->pick ? site->unit->pick->into
                                            : NULL;
    target = target ? access_root(target) : NULL;
    pair->is_changed |= !logic_spend(pair->logic, 1) ||
                        (target && target->name && map_get(&pair->inputs, target->name));
}

/* Whether both conditions read one variable, and neither state assigns to any that they read. */
static bool have_same_inputs(Advisor *advisor, const Transition *there, const Transition *back)
{
    if (!there->when || !back->when) {
        return !there->when && !back->when;
    }
    Pair pair = {.logic = &advisor->logic};
    add_inputs(advisor->arena, &pair, there->when);
    bool is_shared = add_inputs(advisor->arena, &pair, back->when);
    const Unit *states[] = {there->source, there->target};
    for (size_t i = 0; is_shared && i < COUNT_OF(states); i++) {
        for (size_t id = states[i]->id; id <= states[i]->last && !pair.is_changed; id++) {
            pair.is_changed = !logic_spend(&advisor->logic, 1);
            visit_sites(advisor->model->units.items[id], note_assignment, &pair);
        }
    }
    return is_shared && !pair.is_changed;
}

static bool both_fire(Advisor *advisor, const Transition *there, const Transition *back)
{
    Rivals rivals;
    rivals.count = 0;
    find_rivals(&rivals, there, OUTCOME_NONE);
    find_rivals(&rivals, back, OUTCOME_NONE);
    Claim second = {back->when, true, none_holds(&rivals), 0};
    return can_hold(&advisor->logic, (Situation){0}, &(Claim){there->when, true, &second, 0}) &&
           logic_spend(&advisor->logic, 1);
}

static void report_flip(Advisor *advisor, const Transition *there, const Transition *back)
{
    const Unit *unit = unit_allows(there->source, CODE_FLIP_FLOP) ? there->source : back->source;
    Diagnostic *warning = WARN(advisor, unit, CODE_FLIP_FLOP, back->span,
                               "`%s` and `%s` can flip back and forth in every tick",
                               there->source->name.text, there->target->name.text);
    diagnostic_note(warning, there->span, "this can hold at the same time");
    diagnostic_help(warning, "leave a gap between the two conditions, or add `after`");
}

/* The child that a machine always starts in, or NULL. */
static const Unit *sure_start(const Unit *state)
{
    return state->initial.count == 1 && !state->history ? state->initial.items[0]->target : NULL;
}

static void warn_if_flipping(Advisor *advisor, const Transition *there)
{
    const Unit *home = there->source;
    if (!is_steady(there) || unit_holds(home, there->target) || unit_holds(there->target, home)) {
        return;
    }
    for (const Unit *state = there->target; state; state = sure_start(state)) {
        bool is_found_from_there = state == there->target && state->id < home->id;
        for (size_t i = 0; !is_found_from_there && i < state->transitions.count && i < WINDOW;
             i++) {
            const Transition *back = state->transitions.items[i];
            if (back->target == home && is_steady(back) && both_fire(advisor, there, back) &&
                have_same_inputs(advisor, there, back)) {
                report_flip(advisor, there, back);
                return;
            }
        }
    }
}

void warn_of_transitions(Advisor *advisor, const Unit *unit)
{
    EACH (Transition, transition, unit->transitions) {
        if (transition->on && !(advisor->statuses[unit->id].body & transition->on)) {
            report_never_finishes(advisor, transition);
        } else if (!warn_if_shadowed(advisor, transition)) {
            warn_if_flipping(advisor, transition);
        }
    }
    EACH (Transition, entry, unit->initial) {
        warn_if_never_chosen(advisor, entry);
    }
}
