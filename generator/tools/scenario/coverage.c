#include "tools/scenario/scenario.h"

#include "base/files.h"
#include "model/describe.h"

static bool is_of_the_same(Arena *arena, const Reach *one, const Reach *other)
{
    return same_file(arena, one->model->sources.items[0]->path,
                     other->model->sources.items[0]->path) &&
           one->model->units.count == other->model->units.count &&
           one->transition_count == other->transition_count;
}

void coverage_add(Arena *arena, Coverage *coverage, const ScenarioRun *run)
{
    EACH (Reach, reach, coverage->definitions) {
        if (is_of_the_same(arena, reach, run->reach)) {
            for (size_t i = 0; i < reach->model->units.count; i++) {
                reach->units[i] |= run->reach->units[i];
            }
            for (size_t i = 0; i < reach->transition_count; i++) {
                reach->transitions[i] |= run->reach->transitions[i];
            }
            return;
        }
    }
    PUSH(arena, coverage->definitions, run->reach);
}

typedef struct {
    const char *what;
    size_t reached, all;
} Tally;

/* Counts one thing, and begins its line if it was not reached. */
static bool is_missed(Text *text, Tally *tally, bool is_reached, Span span)
{
    tally->all++;
    tally->reached += is_reached;
    if (!is_reached) {
        text_format(text, "%s:%u:%u: not reached: %s ", span.source->path, span.line, span.column,
                    tally->what);
    }
    return !is_reached;
}

static const char *place_of(Arena *arena, const Unit *unit)
{
    const char *path = describe_path(arena, unit);
    return *path ? path : "the root";
}

static size_t add_definition(Text *text, const Reach *reach)
{
    Arena *arena = text->arena;
    Tally states = {.what = "state"};
    Tally nodes = {.what = "node"};
    Tally transitions = {.what = "transition"};
    EACH (const Unit, unit, reach->model->units) {
        if (unit->parent && is_missed(text, unit->is_node ? &nodes : &states,
                                      reach->units[unit->id], unit->name.span)) {
            if (!unit->name.text) {
                text_format(text, "{%s} in ", describe_body(arena, unit));
            }
            text_format(text, "%s\n", place_of(arena, unit));
        }
        EACH (const Transition, transition, unit->transitions) {
            if (is_missed(text, &transitions, reach->transitions[transitions.all],
                          transition->span)) {
                text_format(text, "{%s} of %s\n", describe_transition(arena, transition),
                            place_of(arena, unit));
            }
        }
    }
    text_format(text, "%s: reached %zu of %zu states, %zu of %zu nodes, %zu of %zu transitions\n",
                reach->model->sources.items[0]->path, states.reached, states.all, nodes.reached,
                nodes.all, transitions.reached, transitions.all);
    return states.all + nodes.all + transitions.all -
           (states.reached + nodes.reached + transitions.reached);
}

const char *coverage_text(Arena *arena, const Coverage *coverage, size_t *missed)
{
    Text text = {.arena = arena};
    EACH (const Reach, reach, coverage->definitions) {
        *missed += add_definition(&text, reach);
    }
    return text_string(&text);
}
