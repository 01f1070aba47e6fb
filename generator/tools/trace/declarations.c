/* The records of a trace that declare definitions and agents. */
#include "tools/trace/reader.h"

#include <string.h>

static const char *kept(TraceReader *reader, const char *text)
{
    return arena_copy(reader->arena, text, strlen(text));
}

static const char *path_of(Arena *arena, const TraceUnit *unit)
{
    const TraceUnit *above = unit->parent;
    while (above && !above->is_named) {
        above = above->parent;
    }
    if (!above || !above->parent) {
        return unit->text;
    }
    return arena_format(arena, unit->is_named ? "%s.%s" : "%s / %s", above->path, unit->text);
}

static void read_unit(TraceReader *reader, TraceDefinition *definition, const char *record)
{
    size_t count = definition->units.count;
    uint32_t parent = take_index(reader, count > 0 ? count : 1);
    if (!is_sound(reader)) {
        return;
    }
    TraceUnit *unit = NEW(reader->arena, TraceUnit);
    unit->text = kept(reader, reader->rest);
    unit->is_node = !text_equal(record, "state");
    unit->is_named = !text_equal(record, "unnamed");
    unit->index = count;
    if (count > 0) {
        unit->parent = definition->units.items[parent];
        PUSH(reader->arena, definition->units.items[parent]->children, unit);
    }
    unit->path = path_of(reader->arena, unit);
    PUSH(reader->arena, definition->units, unit);
}

static void read_transition(TraceReader *reader, TraceDefinition *definition)
{
    uint32_t source = take_index(reader, definition->units.count);
    if (is_sound(reader)) {
        TraceTransition *transition = NEW(reader->arena, TraceTransition);
        transition->source = definition->units.items[source];
        transition->text = kept(reader, reader->rest);
        PUSH(reader->arena, definition->transitions, transition);
    }
}

static void read_variable(TraceReader *reader, TraceDefinition *definition)
{
    const char *name = take_word(reader);
    if (is_sound(reader)) {
        TraceVariable *variable = NEW(reader->arena, TraceVariable);
        *variable = (TraceVariable){kept(reader, name), kept(reader, reader->rest),
                                    .index = definition->variables.count};
        PUSH(reader->arena, definition->variables, variable);
    }
}

static void read_timer(TraceReader *reader, TraceDefinition *definition, bool is_cooldown)
{
    uint32_t owner = take_index(reader, definition->units.count);
    bool has_transition = !text_starts_with(reader->rest, "- ");
    reader->rest += has_transition ? 0 : 2;
    uint32_t transition = has_transition ? take_index(reader, definition->transitions.count) : 0;
    const char *measure = take_word(reader);
    if (has_shape(reader, is_among(measure, "|us|ticks|")) && is_sound(reader)) {
        TraceUnit *unit = definition->units.items[owner];
        TraceTimer *timer = NEW(reader->arena, TraceTimer);
        *timer = (TraceTimer){kept(reader, reader->rest),
                              definition->timers.count,
                              unit,
                              has_transition ? definition->transitions.items[transition] : NULL,
                              is_cooldown,
                              text_equal(measure, "ticks")};
        PUSH(reader->arena, definition->timers, timer);
        PUSH(reader->arena, unit->timers, timer);
    }
}

static bool is_complete(const TraceDefinition *definition)
{
    return definition && definition->units.count > 0 &&
           definition->announced == definition->units.count + definition->transitions.count +
                                        definition->variables.count + definition->timers.count;
}

static void read_definition(TraceReader *reader)
{
    Run *run = &reader->run;
    const char *name = take_word(reader);
    uint64_t announced = run->format == STREAM_FORMAT ? take_number(reader) : 0;
    if (!is_whole_record(reader)) {
        return;
    }
    const TraceDefinition *known = map_get(&run->by_name, name);
    run->is_repeat = is_complete(known) && known->announced == announced;
    if (!run->is_repeat) {
        TraceDefinition *definition = NEW(reader->arena, TraceDefinition);
        *definition =
            (TraceDefinition){kept(reader, name), run->format, .index = reader->definition_count++,
                              .announced = announced};
        PUSH(reader->arena, run->definitions, definition);
        map_put(reader->arena, &run->by_name, definition->name, definition);
    }
}

void read_declaration(TraceReader *reader, const char *record)
{
    if (text_equal(record, "definition")) {
        read_definition(reader);
        return;
    }
    Run *run = &reader->run;
    if (!has_shape(reader,
                   is_among(record, "|state|node|unnamed|transition|variable|timer|cooldown|")) ||
        run->is_repeat ||
        !has_shape(reader, run->definitions.count > 0 && !LAST(run->definitions)->has_agents)) {
        return;
    }
    if (text_equal(record, "transition")) {
        read_transition(reader, LAST(run->definitions));
    } else if (text_equal(record, "variable")) {
        read_variable(reader, LAST(run->definitions));
    } else if (is_among(record, "|timer|cooldown|")) {
        read_timer(reader, LAST(run->definitions), text_equal(record, "cooldown"));
    } else {
        read_unit(reader, LAST(run->definitions), record);
    }
}

static void add_agent(TraceReader *reader, TraceDefinition *definition, const char *label)
{
    Run *run = &reader->run;
    run->agent = NEW(reader->arena, TraceAgent);
    *run->agent = (TraceAgent){label, definition, (uint32_t)run->agents.count,
                               .run = reader->run_count, .time = reader->clock};
    definition->has_agents = true;
    PUSH(reader->arena, run->agents, run->agent);
    reader->event = (TraceEvent){EVENT_AGENT, .agent = run->agent};
}

bool read_agent(TraceReader *reader)
{
    Run *run = &reader->run;
    uint32_t index = take_index(reader, run->definitions.count);
    if (!is_sound(reader) || !require(reader, run->definitions.items[index]->units.count > 0,
                                      "expected a root state first")) {
        return false;
    }
    add_agent(reader, run->definitions.items[index], kept(reader, reader->rest));
    return true;
}

bool read_address(TraceReader *reader)
{
    Run *run = &reader->run;
    const char *name = take_word(reader);
    const char *address = take_word(reader);
    if (!has_shape(reader, !address[strspn(address, "0123456789abcdef")]) ||
        !is_whole_record(reader)) {
        return false;
    }
    TraceDefinition *definition = map_get(&run->by_name, name);
    reader->is_early = !is_complete(definition);
    if (reader->is_early) {
        run->agent = NULL;
        return has_shape(reader, false);
    }
    char key[48];
    snprintf(key, sizeof key, "%zu %s", definition->index, address);
    run->agent = map_get(&run->by_name, key);
    if (run->agent) {
        return false;
    }
    add_agent(reader, definition, arena_format(reader->arena, "%s %zu", name, run->agents.count));
    map_put(reader->arena, &run->by_name, kept(reader, key), run->agent);
    return true;
}
