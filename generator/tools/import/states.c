#include "tools/import/controller.h"

#include "base/decimal.h"

#include <math.h>

typedef struct {
    Arena *arena;
    Controller *controller;
    Timing timing;
    Text body;
} Writer;

/* The hooks that the machines around a state call for it, innermost first. */
typedef struct Inherited {
    const char *enter, *exit;
    const struct Inherited *outer;
} Inherited;

static void add_pair(Arena *arena, StringList *pairs, const char *key, const char *value)
{
    if (value && *value) {
        PUSH(arena, *pairs, arena_format(arena, "%s: %s", key, value));
    }
}

static const char *flow_map(Arena *arena, StringList pairs)
{
    return arena_format(arena, "{%s}", text_join(arena, pairs, ", "));
}

static void write_list(Writer *writer, int indent, const char *key, StringList items)
{
    if (items.count > 0) {
        text_format(&writer->body, "%*s%s:\n", indent, "", key);
    }
    EACH (const char, item, items) {
        text_format(&writer->body, "%*s  - %s\n", indent, "", item);
    }
}

static void write_actions(Writer *writer, int indent, const char *key, StringList actions)
{
    if (actions.count > 3) {
        write_list(writer, indent, key, actions);
    } else if (actions.count > 0) {
        text_format(&writer->body, actions.count == 1 ? "%*s%s: %s\n" : "%*s%s: [%s]\n", indent, "",
                    key, text_join(writer->arena, actions, ", "));
    }
}

/* ---- Transitions ---- */

/* One of Unity's transitions, in the list of the node that it is written on. */
typedef struct {
    Node *source;
    const Edge *edge;
    bool is_any_state;
    ExitTime time;
    const char *guard;
} Departure;

/* Without "can transition to self", Unity passes over a transition that would end in the current
 * state. etho would end the whole list there, so the condition has to say it. */
static const char *not_in_target(Writer *writer, Node *target)
{
    EdgeList routes = routes_into(writer->controller, target, TO_STATES);
    Text test = {.arena = writer->arena};
    EACH (const Edge, route, routes) {
        text_format(&test, "in(%s)", route->target->reference);
        if (route != LAST(routes)) {
            text_format(&test, " if %s else ", all_of(writer->arena, route->conditions));
        }
    }
    return arena_format(writer->arena, routes.count > 1 ? "not (%s)" : "not %s",
                        text_string(&test));
}

static const char *condition_of(Arena *arena, const Departure *departure, const Edge *route)
{
    const char *parts[] = {departure->time.when, all_of(arena, departure->edge->conditions),
                           departure->guard, route ? all_of(arena, route->conditions) : NULL};
    StringList conditions = {0};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i] && *parts[i]) {
            PUSH(arena, conditions, parts[i]);
        }
    }
    return all_of(arena, conditions);
}

/* Without a route, it finishes its machine. */
static const char *transition_text(Arena *arena, const Departure *departure, const Edge *route)
{
    const Node *source = departure->source;
    const Edge *edge = departure->edge;
    StringList pairs = {0};
    add_pair(arena, &pairs, "on",
             source->is_machine && !departure->is_any_state ? "success" : NULL);
    add_pair(arena, &pairs, "after", departure->time.after);
    add_pair(arena, &pairs, "when", condition_of(arena, departure, route));
    if (edge->offset > 0 && edge->target && edge->target->offset_name) {
        add_pair(arena, &pairs, "do",
                 arena_format(arena, "%s = %s", edge->target->offset_name,
                              decimal_text(arena, (float)edge->offset)));
    }
    if (!route) {
        add_pair(arena, &pairs, "finish", "success");
        return flow_map(arena, pairs);
    }
    const Node *target = route->target;
    bool is_sibling = !source->is_machine && target->parent == source->parent;
    bool can_be_active = edge->can_reenter || target->is_machine;
    add_pair(arena, &pairs, "to", is_sibling ? target->name : target->reference);
    add_pair(arena, &pairs, "reenter", !source->parent && can_be_active ? "true" : NULL);
    return flow_map(arena, pairs);
}

static void add_transitions(Writer *writer, Departure departure, StringList *lines)
{
    Node *source = departure.source;
    const Edge *edge = departure.edge;
    /* At a layer's top, Exit goes round through Entry. */
    bool goes_round = departure.is_any_state || !source->parent->parent;
    Node *target = edge->target || !goes_round ? edge->target : layer_of(source);
    if (edge->has_exit_time && !exit_time_of(&writer->timing, source, edge, &departure.time)) {
        return;
    }
    if (!target) {
        PUSH(writer->arena, *lines, transition_text(writer->arena, &departure, NULL));
        return;
    }
    if (!edge->can_reenter) {
        departure.guard = not_in_target(writer, target);
    }
    EdgeList routes = routes_into(writer->controller, target, TO_TARGETS);
    EACH (const Edge, route, routes) {
        PUSH(writer->arena, *lines, transition_text(writer->arena, &departure, route));
    }
}

static void write_transitions(Writer *writer, Node *node, int indent)
{
    StringList lines = {0};
    if (node->counts_progress) {
        PUSH(writer->arena, lines, progress_reaction(&writer->timing, node, indent + 4));
    }
    EACH (const Edge, edge, node->any_state) {
        add_transitions(writer, (Departure){node, edge, .is_any_state = true}, &lines);
    }
    for (size_t i = 0; node->parent && i < node->edges.count; i++) {
        add_transitions(writer, (Departure){.source = node, node->edges.items[i]}, &lines);
    }
    write_list(writer, indent, "transitions", lines);
}

/* ---- States ---- */

/* Whether anything can reach the machine's Exit node. If not, its transitions can never fire. */
static bool can_exit(const Node *machine)
{
    EACH (const Node, child, machine->children) {
        EACH (const Edge, edge, child->edges) {
            if (!edge->target && (!child->is_machine || can_exit(child))) {
                return true;
            }
        }
    }
    return false;
}

static void write_initial(Writer *writer, const Node *machine, int indent)
{
    StringList lines = {0};
    size_t count = machine->initial.count;
    if (count == 1) {
        text_format(&writer->body, "%*sinitial: %s\n", indent, "",
                    LAST(machine->initial)->target->name);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const Edge *entry = machine->initial.items[i];
        StringList pairs = {0};
        add_pair(writer->arena, &pairs, "when",
                 i + 1 < count ? all_of(writer->arena, entry->conditions) : NULL);
        add_pair(writer->arena, &pairs, "to", entry->target->name);
        PUSH(writer->arena, lines, flow_map(writer->arena, pairs));
    }
    write_list(writer, indent, "initial", lines);
}

/* Only where the new name does not plainly come from the old. */
static const char *former_name(Arena *arena, const char *unity_name, const char *name)
{
    bool is_plain = text_equal(snake_name(arena, unity_name, ""), name);
    return is_plain ? "" : arena_format(arena, "\"%s\" in Unity.", unity_name);
}

static void write_doc(Writer *writer, const Node *node, int indent)
{
    const char *doc = former_name(writer->arena, node->unity_name, node->name);
    const char *tag = scalar_of(yaml_get(node->fields, "m_Tag"));
    if (*tag) {
        doc = arena_format(writer->arena, "%s%sTagged \"%s\".", doc, *doc ? " " : "", tag);
    }
    if (*doc && indent > 0) {
        text_format(&writer->body, "%*sdoc: %s\n", indent, "", quoted(writer->arena, doc));
    }
}

static void write_hooks(Writer *writer, Node *node, int indent, const Inherited *inherited)
{
    StringList enter = {0};
    StringList update = {0};
    StringList exit = {0};
    if (!node->is_machine) {
        start_progress(&writer->timing, node, &enter);
    }
    if (node->has_behaviours) {
        PUSH(writer->arena, enter, declare_after(writer->controller, node, "enter"));
        PUSH(writer->arena, update, declare_after(writer->controller, node, "update"));
        PUSH(writer->arena, exit, declare_after(writer->controller, node, "exit"));
    }
    for (; inherited && !node->is_machine; inherited = inherited->outer) {
        PUSH(writer->arena, enter, inherited->enter);
        PUSH(writer->arena, exit, inherited->exit);
    }
    if (node->offset_name) {
        PUSH(writer->arena, exit, arena_format(writer->arena, "%s = 0", node->offset_name));
    }
    write_actions(writer, indent, "enter", enter);
    write_actions(writer, indent, "update", update);
    write_actions(writer, indent, "exit", exit);
}

static void write_entry(Writer *writer, Node *node, int indent, const Inherited *inherited);

static void write_children(Writer *writer, const Node *machine, int indent,
                           const Inherited *inherited)
{
    Inherited own = {.outer = inherited};
    if (machine->has_behaviours) {
        report(writer->controller->asset->diagnostics, CODE_IMPORT_LOGIC, machine->fields->span,
               "the enter and exit hooks of `%s` run on every way in and out, while Unity calls "
               "OnStateMachineEnter and OnStateMachineExit only through Entry and Exit",
               machine->unity_name);
        own.enter = declare_after(writer->controller, machine, "state_enter");
        own.exit = declare_after(writer->controller, machine, "state_exit");
    }
    text_format(&writer->body, "%s%*sstates:\n", indent == 0 ? "\n" : "", indent, "");
    EACH (Node, child, machine->children) {
        write_entry(writer, child, indent + 2, machine->has_behaviours ? &own : inherited);
    }
}

static void write_keys(Writer *writer, Node *node, int indent, const Inherited *inherited)
{
    write_doc(writer, node, indent);
    write_hooks(writer, node, indent, inherited);
    write_initial(writer, node, indent);
    if (node->is_machine && node->parent && !can_exit(node)) {
        size_t written = node->edges.count - (LAST(node->edges)->span.line == 0);
        omit(writer->controller->asset, "transitions of machines that never exit", written);
    } else {
        write_transitions(writer, node, indent);
    }
    if (node->is_machine) {
        write_children(writer, node, indent, inherited);
    }
}

static void write_entry(Writer *writer, Node *node, int indent, const Inherited *inherited)
{
    text_format(&writer->body, "%*s%s:\n", indent, "", node->name);
    size_t start = writer->body.length;
    write_keys(writer, node, indent + 2, inherited);
    if (writer->body.length == start) {
        writer->body.length--;
        text_add(&writer->body, " {}\n");
    }
}

/* ---- The file ---- */

static const char *default_text(Arena *arena, const Parameter *parameter)
{
    if (parameter->initial == 0) {
        return NULL;
    }
    if (parameter->type == PARAMETER_INT) {
        return arena_format(arena, "%.0f", fmin(fmax(parameter->initial, INT32_MIN), INT32_MAX));
    }
    return parameter->type == PARAMETER_FLOAT ? decimal_text(arena, (float)parameter->initial)
                                              : "true";
}

static void write_parameter(Text *text, const Parameter *parameter)
{
    static const char *const types[] = {[PARAMETER_FLOAT] = "float",
                                        [PARAMETER_INT] = "int",
                                        [PARAMETER_BOOL] = "bool",
                                        [PARAMETER_TRIGGER] = "trigger"};
    Arena *arena = text->arena;
    const char *doc = former_name(arena, parameter->unity_name, parameter->name);
    StringList pairs = {0};
    add_pair(arena, &pairs, "type", types[parameter->type]);
    add_pair(arena, &pairs, "keep", parameter->type == PARAMETER_TRIGGER ? "until_used" : NULL);
    add_pair(arena, &pairs, "default", default_text(arena, parameter));
    add_pair(arena, &pairs, "doc", *doc ? quoted(arena, doc) : NULL);
    text_format(text, "  %s: %s\n", parameter->name,
                pairs.count == 1 ? types[parameter->type] : flow_map(arena, pairs));
}

static void add_section(Text *text, const char *key, const Text *lines)
{
    if (lines->length > 0) {
        text_format(text, "\n%s:\n%s", key, text_string(lines));
    }
}

static void write_body(Writer *writer)
{
    NodeList layers = writer->controller->layers;
    if (layers.count == 1) {
        text_add(&writer->body, "\n");
        write_keys(writer, layers.items[0], 0, NULL);
        return;
    }
    text_add(&writer->body, "\nlayers:");
    EACH (Node, layer, layers) {
        text_add(&writer->body, "\n");
        write_entry(writer, layer, 2, NULL);
    }
}

const char *write_controller(Controller *controller)
{
    Arena *arena = controller->asset->arena;
    const Text empty = {.arena = arena};
    Writer writer = {
        arena, controller, {controller, empty, empty, .formulas = empty}, .body = empty};
    EACH (const Parameter, parameter, controller->parameters) {
        write_parameter(&writer.timing.variables, parameter);
    }
    name_nodes(controller);
    plan_entries(controller);
    plan_timing(&writer.timing);
    write_body(&writer);
    report_guesses(&writer.timing);

    Text text = empty;
    const char *doc =
        arena_format(arena, "From the Unity controller \"%s\".", controller->unity_name);
    text_format(&text, "agent: %s\ndoc: %s\n", agent_name(arena, controller->unity_name),
                quoted(arena, doc));
    add_section(&text, "constants", &writer.timing.constants);
    add_section(&text, "blackboard", &writer.timing.variables);
    add_section(&text, "formulas", &writer.timing.formulas);
    text_add(&text, text_string(&writer.body));
    return text_string(&text);
}
