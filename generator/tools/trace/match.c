/* Finds what a trace names in a definition that may have changed since.
 *
 * Everything is looked up by its text under its nearest named ancestor, so a match survives added
 * siblings, a new order, and a new unnamed node in between. Equal texts pair up in written order.
 */
#include "model/describe.h"
#include "model/records.h"
#include "tools/trace/trace.h"

typedef struct {
    LIST(const void) things;
    size_t taken;
} Candidates;

typedef struct {
    Arena *arena;
    Map candidates;
} Index;

static const char *key_of(Index *index, const char *kind, const Unit *owner, const char *text)
{
    return arena_format(index->arena, "%s %zu %s", kind, owner->id, text);
}

static void offer(Index *index, const char *kind, const Unit *owner, const char *text,
                  const void *thing)
{
    const char *key = key_of(index, kind, owner, text);
    Candidates *candidates = MAP_ENTRY(index->arena, &index->candidates, key, Candidates);
    PUSH(index->arena, candidates->things, thing);
}

static const void *take(Index *index, const char *kind, const Unit *owner, const char *text)
{
    Candidates *found =
        owner ? map_get(&index->candidates, key_of(index, kind, owner, text)) : NULL;
    return found && found->taken < found->things.count ? found->things.items[found->taken++] : NULL;
}

static void offer_named(Index *index, const char *kind, const Unit *owner, const Name *name,
                        const void *thing)
{
    offer(index, kind, owner, name->text, thing);
    EACH (const char, earlier, name->was) {
        offer(index, kind, owner, earlier, thing);
    }
}

static void offer_unit(Index *index, const Unit *unit)
{
    const Unit *owner = unit->parent ? nearest_named(unit->parent) : NULL;
    if (owner && unit->name.text) {
        offer_named(index, "named", owner, &unit->name, unit);
    } else if (owner) {
        offer(index, "unnamed", owner, describe_body(index->arena, unit), unit);
    }
    EACH (Transition, transition, unit->transitions) {
        offer(index, "transition", unit, describe_transition(index->arena, transition), transition);
    }
}

static const Unit *take_unit(Index *index, const TraceUnit *unit)
{
    const TraceUnit *owner = unit->parent;
    while (!owner->is_named && owner->parent) {
        owner = owner->parent;
    }
    return take(index, unit->is_named ? "named" : "unnamed", owner->match, unit->text);
}

void trace_match(Arena *arena, TraceDefinition *definition, const Model *model)
{
    if (definition->unit_for) {
        return;
    }
    Index index = {.arena = arena};
    EACH (Unit, unit, model->units) {
        offer_unit(&index, unit);
    }
    EACH (Variable, variable, model->variables) {
        VariableList parts = plain_parts(arena, variable);
        EACH (const Variable, part, parts) {
            Name name = {describe_variable(arena, part), .was = part->name.was};
            offer_named(&index, "variable", model->root, &name, variable);
        }
    }
    definition->unit_for = NEW_ARRAY(arena, const TraceUnit *, model->units.count);
    definition->variable_for = NEW_ARRAY(arena, const TraceVariable *, model->variables.count + 1);
    EACH (TraceUnit, unit, definition->units) {
        unit->match = unit->parent ? take_unit(&index, unit) : model->root;
        if (unit->match) {
            definition->unit_for[unit->match->id] = unit;
        }
    }
    EACH (TraceTransition, transition, definition->transitions) {
        transition->match = take(&index, "transition", transition->source->match, transition->text);
    }
    EACH (TraceVariable, variable, definition->variables) {
        variable->match = take(&index, "variable", model->root, variable->name);
        if (variable->match && !definition->variable_for[variable->match->index]) {
            definition->variable_for[variable->match->index] = variable;
        }
    }
}
