#include "model/bodies.h"

static const BodyKind KINDS[BODY_COUNT] = {
    [BODY_NONE] = {"", HOLDS_NOTHING, .takes = TAKES_ONE},
    [BODY_LAYERS] = {"layers", HOLDS_STATES, .takes = TAKES_ALL_AT_ONCE},
    [BODY_TREE] = {"tree", HOLDS_NODE, .takes = TAKES_ONE},
    [BODY_STATES] = {"states", HOLDS_STATES, .takes = TAKES_ONE},
    [BODY_TASK] = {"task", HOLDS_CALL, .statuses = MAY_END | MAY_RUN},
    [BODY_DO] = {"do", HOLDS_ACTIONS, .statuses = MAY_SUCCEED},
    [BODY_CHECK] = {"check", HOLDS_CONDITION, .statuses = MAY_END},
    [BODY_WAIT] = {"wait", HOLDS_DURATION, .statuses = MAY_SUCCEED | MAY_RUN},
    [BODY_WAIT_UNTIL] = {"wait_until", HOLDS_CONDITION, .statuses = MAY_SUCCEED | MAY_RUN},
    [BODY_PICK] = {"pick", HOLDS_PICK, .statuses = MAY_END},
    [BODY_SEQUENCE] = {"sequence", HOLDS_NODES, .takes = TAKES_IN_ORDER},
    [BODY_SELECTOR] = {"selector", HOLDS_NODES, .takes = TAKES_IN_ORDER},
    [BODY_PARALLEL] = {"parallel", HOLDS_NODES, .takes = TAKES_ALL_AT_ONCE},
    [BODY_RANDOM] = {"random", HOLDS_NODES, .takes = TAKES_BY_SCORE},
    [BODY_UTILITY] = {"utility", HOLDS_NODES, .takes = TAKES_BY_SCORE},
    [BODY_SWITCH] = {"switch", HOLDS_SUBJECT, .takes = TAKES_ONE},
};

const BodyKind *body_kind(Body body)
{
    return &KINDS[body];
}

static size_t count_checks(const Unit *node)
{
    size_t count = 0;
    while (node->body == BODY_SEQUENCE && count < node->children.count &&
           node->children.items[count]->body == BODY_CHECK) {
        count++;
    }
    return count;
}

size_t leading_checks(const Unit *node)
{
    size_t count = count_checks(node);
    return count < node->children.count ? count : 0;
}

bool preempts(const Unit *node)
{
    const Unit *parent = node->parent;
    if (!parent || !parent->is_reactive || parent->body != BODY_SELECTOR || node->result ||
        node == LAST(parent->children)) {
        return false;
    }
    return count_checks(node) > 0 ? leading_checks(node) > 0
                                  : (node->when || node->cooldown) && node->body != BODY_CHECK;
}

bool is_step(const Unit *state)
{
    EACH (const Transition, transition, state->transitions) {
        if (transition->on & OUTCOME_SUCCESS) {
            return state->body == BODY_TREE && state->parent && !is_layer(state);
        }
    }
    return false;
}

unsigned passing_status(const Unit *composite)
{
    bool wants_all = composite->body == BODY_SEQUENCE ||
                     (composite->body == BODY_PARALLEL && composite->ends == ENDS_ALL);
    return wants_all ? MAY_SUCCEED : MAY_FAIL;
}

unsigned apply_result(const Unit *node, unsigned statuses)
{
    unsigned ends = statuses & MAY_END;
    if (node->result == RESULT_KEEP || !ends) {
        return statuses;
    }
    if (node->result == RESULT_INVERT) {
        return ends == MAY_END ? statuses : statuses ^ MAY_END;
    }
    return (statuses & MAY_RUN) | (node->result == RESULT_SUCCESS ? MAY_SUCCEED : MAY_FAIL);
}

/* A composite passes only if all its children do. In a sequence or a selector, a child that never
 * does hides those after it. */
static unsigned composite_statuses(Statuses *all, const Unit *node)
{
    unsigned passing = passing_status(node);
    unsigned by_all = passing;
    unsigned by_any = 0;
    size_t reached = 0;
    for (; reached < node->children.count && (by_all || !is_ordered(node)); reached++) {
        unsigned child = all[node->children.items[reached]->id].visit;
        by_all &= child;
        by_any |= child & ~passing;
    }
    all[node->id].reached = reached;
    return by_all | by_any;
}

/* For a node that ends as one of its children does. A `switch` may have none for its value. */
static unsigned statuses_of_any(const Statuses *all, const Unit *node)
{
    unsigned by_any = 0;
    bool may_miss = node->body == BODY_SWITCH;
    EACH (const Unit, child, node->children) {
        by_any |= all[child->id].visit;
        may_miss = may_miss && child->label;
    }
    return by_any | (may_miss ? MAY_FAIL : 0);
}

static unsigned body_statuses(Statuses *all, const Unit *unit)
{
    const BodyKind *kind = body_kind(unit->body);
    if (kind->holds == HOLDS_NODE || (unit->body == BODY_PARALLEL && unit->ends == ENDS_FIRST)) {
        return all[unit->children.items[0]->id].visit;
    }
    if (unit->body == BODY_SWITCH || unit->ends == ENDS_COUNT) {
        return statuses_of_any(all, unit);
    }
    if (kind->holds == HOLDS_NODES) {
        /* A chooser may try no child at all. */
        return composite_statuses(all, unit) | (is_chooser(unit) ? MAY_FAIL : 0);
    }
    bool has_no_end_of_its_own =
        kind->holds == HOLDS_STATES || (kind->holds == HOLDS_DURATION && !unit->operand);
    return has_no_end_of_its_own ? MAY_RUN : kind->statuses;
}

static void decorate(Statuses *statuses, const Unit *node)
{
    unsigned again = node->loop == LOOP_REPEAT ? MAY_SUCCEED : MAY_FAIL;
    statuses->round = statuses->body;
    if (node->loop != LOOP_NONE && (statuses->body & again)) {
        statuses->round = (node->rounds ? statuses->body : statuses->body & ~again) | MAY_RUN;
    }
    statuses->round |= has_a_round(node) ? 0 : again;
    bool refused = node->when || node->cooldown || (node->timeout && (statuses->round & MAY_RUN));
    statuses->visit = apply_result(node, statuses->round | (refused ? MAY_FAIL : 0));
}

const Statuses *find_statuses(Arena *arena, const Model *model)
{
    Statuses *all = NEW_ARRAY(arena, Statuses, model->units.count);
    for (size_t id = model->units.count; id-- > 0;) {
        const Unit *unit = model->units.items[id];
        EACH (const Transition, transition, unit->transitions) {
            all[finished_machine(transition)->id].body |= transition->finish;
        }
        all[id].reached = unit->children.count;
        all[id].body |= body_statuses(all, unit);
        decorate(&all[id], unit);
    }
    return all;
}
