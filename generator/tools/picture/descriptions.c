/* What the records of a recording refer to, as JSON. Units, transitions, variables and timers are
 * numbered as in the trace. templates/picture/data.js has the types. */
#include "base/json.h"
#include "model/bodies.h"
#include "model/describe.h"
#include "tools/picture/diagram.h"
#include "tools/picture/page.h"

static json_t *unit_number(const TraceUnit *unit)
{
    return unit ? json_size(unit->index) : json_null();
}

static json_t *reason_to_json(const Reason *reason)
{
    json_t *variables = json_array();
    json_t *units = json_array();
    json_t *timers = json_array();
    EACH (const TraceVariable, variable, reason->variables) {
        json_array_append_new(variables, json_size(variable->index));
    }
    EACH (const TraceUnit, unit, reason->units) {
        json_array_append_new(units, json_size(unit->index));
    }
    EACH (const TraceTimer, timer, reason->timers) {
        json_array_append_new(timers, json_size(timer->index));
    }
    return json_pack("{ss so so so so so}", "text", reason->text, "variables", variables, "units",
                     units, "timers", timers, "queries", json_strings(reason->queries), "aged",
                     unit_number(reason->aged));
}

static json_t *condition_to_json(Arena *arena, const TraceDefinition *definition,
                                 const TraceUnit *unit, const Expr *condition)
{
    return condition ? reason_to_json(expression_reason(arena, definition, unit, condition))
                     : json_null();
}

static json_t *unit_to_json(Arena *arena, const TraceDefinition *definition, const TraceUnit *unit)
{
    const Unit *match = unit->match;
    return json_pack(
        "{ss ss so so so so so}", "text", unit->text, "path", unit->path, "parent",
        unit_number(unit->parent), "match", match ? json_size(match->id) : json_null(), "gate",
        condition_to_json(arena, definition, unit, match ? match->when : NULL), "test",
        condition_to_json(arena, definition, unit, match ? goes_by(match) : NULL), "pause",
        condition_to_json(arena, definition, unit, match ? match->pause_while : NULL));
}

static json_t *transition_to_json(Arena *arena, TraceDefinition *definition, size_t index)
{
    const TraceTransition *transition = definition->transitions.items[index];
    const Transition *match = transition->match;
    const TraceUnit *target =
        match && match->target ? definition->unit_for[match->target->id] : NULL;
    return json_pack("{so so ss? ss? so}", "source", unit_number(transition->source), "target",
                     unit_number(target), "arrow", match ? arrow_id(arena, match) : NULL, "doc",
                     match ? match->doc : NULL, "reason",
                     reason_to_json(transition_reason(arena, definition, index)));
}

static json_t *definition_to_json(Arena *arena, TraceDefinition *definition)
{
    json_t *units = json_array();
    json_t *transitions = json_array();
    json_t *variables = json_array();
    json_t *timers = json_array();
    EACH (const TraceUnit, unit, definition->units) {
        json_array_append_new(units, unit_to_json(arena, definition, unit));
    }
    for (size_t i = 0; i < definition->transitions.count; i++) {
        json_array_append_new(transitions, transition_to_json(arena, definition, i));
    }
    EACH (const TraceVariable, variable, definition->variables) {
        bool is_renamed = variable->match && !is_compound(variable->match->type);
        const char *name = is_renamed ? describe_variable(arena, variable->match) : variable->name;
        json_add(variables, "{ss ss}", "name", name, "type", variable->type);
    }
    EACH (const TraceTimer, timer, definition->timers) {
        json_add(timers, "{ss so sb sb}", "text", timer->text, "unit", unit_number(timer->unit),
                 "is_cooldown", timer->is_cooldown, "counts_ticks", timer->counts_ticks);
    }
    return json_pack("{so so so so sb}", "units", units, "transitions", transitions, "variables",
                     variables, "timers", timers, "has_causes", definition->format > 1);
}

void describe_recording(const Recording *recording, json_t *page)
{
    Arena *arena = recording->arena;
    json_t *definitions = json_object();
    json_t *agents = json_array();
    json_t *reasons = json_array();
    EACH (const RecordedAgent, recorded, recording->agents) {
        const TraceAgent *agent = recorded->agent;
        const char *key = arena_format(arena, "%zu", agent->definition->index);
        if (!json_object_get(definitions, key)) {
            json_object_set_new(definitions, key, definition_to_json(arena, agent->definition));
        }
        const char *label = agent->run > 1 ? arena_format(arena, "%s (run %lu)", agent->label,
                                                          (unsigned long)agent->run)
                                           : agent->label;
        json_add(agents, "{ss ss sb}", "label", label, "definition", key, "has_failed",
                 recorded->has_failed);
    }
    EACH (const Reason, reason, recording->reasons) {
        json_array_append_new(reasons, reason_to_json(reason));
    }
    json_put(page, "{so so so}", "definitions", definitions, "agents", agents, "reasons", reasons);
}
