/* States that no transition leads to, and nodes that their parents never get to. */
#include "base/text.h"
#include "check/warnings/warnings.h"
#include "model/describe.h"
#include "model/keywords.h"

typedef struct {
    bool is_active;  /* in some run */
    bool is_started; /* entered by default, or started again */
    bool is_target;  /* of any transition, also one that can never fire */
} Reach;

typedef struct {
    Arena *arena;
    Reach *reach;
    TransitionList pending;
} Flood;

static void start(Flood *flood, const Unit *unit);

static void activate(Flood *flood, const Unit *unit)
{
    if (!unit || flood->reach[unit->id].is_active) {
        return;
    }
    flood->reach[unit->id].is_active = true;
    activate(flood, unit->parent);
    PUSH_ALL(flood->arena, flood->pending, unit->transitions);
    for (size_t i = 0; unit->body != BODY_STATES && i < unit->children.count; i++) {
        start(flood, unit->children.items[i]);
    }
}

static void start(Flood *flood, const Unit *unit)
{
    if (!flood->reach[unit->id].is_started) {
        flood->reach[unit->id].is_started = true;
        activate(flood, unit);
        EACH (Transition, entry, unit->initial) {
            start(flood, entry->target);
        }
    }
}

static void flood_from(Flood *flood, const Unit *unit)
{
    start(flood, unit);
    while (flood->pending.count > 0) {
        const Transition *transition = LAST(flood->pending);
        flood->pending.count--;
        if (!is_reaction(transition)) {
            start(flood, transition->target ? transition->target : finished_machine(transition));
        }
    }
}

static void report_state(Advisor *advisor, const Unit *state)
{
    Diagnostic *warning = WARN(advisor, state, CODE_UNREACHABLE, state->name.span,
                               "the state `%s` can never be reached", state->name.text);
    if (state == state->parent->initial.items[0]->target) {
        diagnostic_help(warning, "every transition into `%s` goes to another of its children",
                        describe_path(advisor->arena, state->parent));
    } else {
        diagnostic_help(warning, "add `to: %s` to a state that can be reached, or remove it",
                        state->name.text);
    }
}

void warn_of_unreachable_states(Advisor *advisor)
{
    UnitList units = advisor->model->units;
    Flood flood = {advisor->arena, NEW_ARRAY(advisor->arena, Reach, units.count), {0}};
    flood_from(&flood, advisor->model->root);
    EACH (Unit, unit, units) {
        EACH (Transition, transition, unit->transitions) {
            flood.reach[transition->target ? transition->target->id : 0].is_target = true;
        }
    }
    /* Those that nothing leads to come first, since they may be all that the others lack. */
    for (int targets = 0; targets < 2; targets++) {
        EACH (Unit, unit, units) {
            Reach reach = flood.reach[unit->id];
            if (!reach.is_active && reach.is_target == targets &&
                flood.reach[unit->parent->id].is_active) {
                report_state(advisor, unit);
                flood_from(&flood, unit);
            }
        }
    }
}

static const char *describe_node(Arena *arena, const Unit *node)
{
    return node->name.text ? arena_format(arena, "the node `%s`", node->name.text) : "this node";
}

static void warn_of_blocked_child(Advisor *advisor, const Unit *parent)
{
    unsigned needed = passing_status(parent);
    for (size_t i = 1; i < parent->children.count; i++) {
        const Unit *before = parent->children.items[i - 1];
        const Unit *node = parent->children.items[i];
        /* What a part is given may differ in its next use. */
        bool may_differ = node->name.span.use && node->name.span.use != before->name.span.use &&
                          parent->name.span.use != before->name.span.use;
        if (!(advisor->statuses[before->id].visit & needed) && !may_differ) {
            Diagnostic *warning =
                WARN(advisor, node, CODE_UNREACHABLE, node->name.span, "%s can never be reached",
                     describe_node(advisor->arena, node));
            diagnostic_note(warning, before->name.span, "the `%s` stops here: this never %s",
                            body_key(parent->body),
                            needed == OUTCOME_SUCCESS ? "succeeds" : "fails");
            diagnostic_help(warning, needed == OUTCOME_SUCCESS
                                         ? "change their order, or run them in a `parallel`"
                                         : "give the earlier node a `when`, or make it the last");
            return;
        }
    }
}

void warn_of_unreachable_nodes(Advisor *advisor, const Unit *parent)
{
    if (is_ordered(parent)) {
        warn_of_blocked_child(advisor, parent);
    }
    EACH (Unit, node, parent->children) {
        if (node->score && bounds_of(advisor->logic.view, node->score).most <= 0) {
            Diagnostic *warning = WARN(advisor, node, CODE_UNREACHABLE, node->score->span,
                                       "%s is never tried", describe_node(advisor->arena, node));
            diagnostic_help(warning, "a `%s` must be above 0 to count", score_key(node));
        }
    }
}

void warn_of_missing_cases(Advisor *advisor, const Unit *node)
{
    const Enum *enumeration = node->body == BODY_SWITCH ? node->operand->type.enumeration : NULL;
    if (!enumeration) {
        return;
    }
    bool *has_case = NEW_ARRAY(advisor->arena, bool, enumeration->members.count);
    EACH (const Unit, child, node->children) {
        if (!child->label) {
            return;
        }
        has_case[child->label->value.integer] = true;
    }
    StringList missing = {0};
    for (size_t i = 0; i < enumeration->members.count; i++) {
        if (!has_case[i]) {
            PUSH(advisor->arena, missing, enumeration->members.items[i]->text);
        }
    }
    if (missing.count > 0) {
        diagnostic_help(WARN(advisor, node, CODE_MISSING_CASE, node->operand->span,
                             "this `switch` has no case for `%s`",
                             text_join(advisor->arena, missing, "`, `")),
                        "add what is missing to `cases`; or, if it should fail, "
                        "`else: {check: false}`");
    }
}
