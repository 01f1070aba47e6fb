#include "tools/import/controller.h"

#include "base/limits.h"

#include <math.h>

typedef struct {
    Scope scope;
    Asset *asset;
    Controller *controller;
    NodeList nodes; /* of the layer that is being read */
} Reader;

/* ---- Parameters ---- */

static void read_parameter(Reader *reader, const Yaml *fields)
{
    Asset *asset = reader->asset;
    const Yaml *type = field(asset, fields, "m_Type");
    double code = number_of(asset, type, PARAMETER_BOOL);
    if (code != PARAMETER_FLOAT && code != PARAMETER_INT && code != PARAMETER_BOOL &&
        code != PARAMETER_TRIGGER) {
        report(asset->diagnostics, CODE_UNITY, type->span, "no parameter has the type %g", code);
        return;
    }
    Parameter *parameter = NEW(asset->arena, Parameter);
    parameter->type = (ParameterType)code;
    parameter->unity_name = field(asset, fields, "m_Name")->text;
    parameter->name = claim_name(asset->arena, &reader->controller->declared,
                                 snake_name(asset->arena, parameter->unity_name, "parameter"));
    const char *key = code == PARAMETER_FLOAT ? "m_DefaultFloat"
                      : code == PARAMETER_INT ? "m_DefaultInt"
                                              : "m_DefaultBool";
    parameter->initial = boundless_number_of(asset, yaml_get(fields, key), 0);
    PUSH(asset->arena, reader->controller->parameters, parameter);
    map_put(asset->arena, &reader->scope.parameters, parameter->unity_name, parameter);
}

/* ---- States and machines ---- */

static void read_speed(Reader *reader, Node *state)
{
    enum { FASTEST = 10000 }; /* Any clip then passes within a tick, and fixed point holds it. */
    Asset *asset = reader->asset;
    const Yaml *speed = yaml_get(state->fields, "m_Speed");
    state->speed = fabs(boundless_number_of(asset, speed, 1));
    if (state->speed > FASTEST) {
        report(asset->diagnostics, CODE_IMPORT_LOGIC, speed->span, "this speed is taken as %d",
               FASTEST);
        state->speed = FASTEST;
    }
    if (flag_of(asset, yaml_get(state->fields, "m_SpeedParameterActive"))) {
        const char *name = scalar_of(yaml_get(state->fields, "m_SpeedParameter"));
        const Parameter *factor = map_get(&reader->scope.parameters, name);
        state->speed_factor = factor && factor->type == PARAMETER_FLOAT ? factor : NULL;
        if (!state->speed_factor) {
            report(asset->diagnostics, CODE_IMPORT_LOGIC, state->fields->span,
                   "the speed parameter of `%s` is left out: the controller has no float `%s`",
                   state->unity_name, name);
        }
    }
}

static void read_state(Reader *reader, Node *state)
{
    Asset *asset = reader->asset;
    const Yaml *motion = field(asset, state->fields, "m_Motion");
    const Object *object =
        id_of(motion) && !yaml_get(motion, "guid") ? map_get(&asset->by_id, id_of(motion)) : NULL;
    omit(asset, object && text_equal(object->kind, "BlendTree") ? "blend trees" : "clips",
         id_of(motion) != NULL);
    read_speed(reader, state);
    for (Node *machine = state->parent; machine; machine = machine->parent) {
        machine->states++;
        machine->default_state = machine->default_state ? machine->default_state : state;
    }
}

static Node *read_node(Reader *reader, const Yaml *reference, Node *parent, bool is_machine);

static void read_children(Reader *reader, Node *machine)
{
    Asset *asset = reader->asset;
    const Yaml *states = list_of(asset, field(asset, machine->fields, "m_ChildStates"));
    EACH (const Yaml, child, states->items) {
        read_node(reader, field(asset, child, "m_State"), machine, false);
    }
    const Yaml *machines = list_of(asset, yaml_get(machine->fields, "m_ChildStateMachines"));
    EACH (const Yaml, child, machines->items) {
        read_node(reader, field(asset, child, "m_StateMachine"), machine, true);
    }
}

static bool has_room(Reader *reader, const Yaml *reference, const Node *parent)
{
    int depth = 0;
    for (; parent; parent = parent->parent) {
        depth++;
    }
    if (depth > LIMIT_UNIT_DEPTH - 4 ||
        reader->controller->nodes.count + reader->nodes.count >= LIMIT_UNITS - 1) {
        report(reader->asset->diagnostics, CODE_LIMIT, reference->span,
               "the controller has more states, or nests them deeper, than a definition can");
        return false;
    }
    if (map_get(&reader->scope.nodes, id_of(reference))) {
        report(reader->asset->diagnostics, CODE_UNITY, reference->span,
               "this object has a place in the layer already");
        return false;
    }
    return true;
}

static bool has_behaviours(Asset *asset, const Yaml *fields, const char *key)
{
    bool has_any = false;
    const Yaml *behaviours = list_of(asset, yaml_get(fields, key));
    EACH (const Yaml, behaviour, behaviours->items) {
        has_any |= yaml_get(behaviour, "guid") || follow(asset, behaviour, "MonoBehaviour");
    }
    return has_any;
}

static Node *read_node(Reader *reader, const Yaml *reference, Node *parent, bool is_machine)
{
    Asset *asset = reader->asset;
    const Object *object =
        follow(asset, reference, is_machine ? "AnimatorStateMachine" : "AnimatorState");
    if (!object || !has_room(reader, reference, parent)) {
        return NULL;
    }
    Node *node =
        MAKE(asset->arena, Node, object->fields, field(asset, object->fields, "m_Name")->text,
             parent, .is_machine = is_machine);
    node->has_behaviours = has_behaviours(asset, node->fields, "m_StateMachineBehaviours") ||
                           has_behaviours(asset, node->fields, "m_Behaviours"); /* Unity 5.0 */
    map_put(asset->arena, &reader->scope.nodes, object->id, node);
    PUSH(asset->arena, reader->nodes, node);
    (is_machine ? read_children : read_state)(reader, node);
    if (parent && (!is_machine || node->states > 0)) {
        PUSH(asset->arena, parent->children, node);
    }
    return node;
}

/* ---- Transitions, once all that they can lead to is known ---- */

/* Entry and Exit nodes always lead somewhere: to a default state, if no transition holds. */
static void end_with(Asset *asset, EdgeList *edges, Node *state)
{
    for (size_t i = 0; i < edges->count; i++) {
        if (edges->items[i]->conditions.count == 0) {
            omit(asset, "transitions behind one that always holds", edges->count - i - 1);
            edges->count = i + 1;
            return;
        }
    }
    Edge *edge =
        MAKE(asset->arena, Edge, .span = asset->whole, .target = state, .can_reenter = true);
    PUSH(asset->arena, *edges, edge);
}

static void link_machine(Reader *reader, Node *machine)
{
    Asset *asset = reader->asset;
    Scope *scope = &reader->scope;
    const Yaml *fields = machine->fields;
    Node *stated = follow_node(scope, field(asset, fields, "m_DefaultState"), "AnimatorState");
    Node *inherited = machine->parent ? machine->parent->default_state : NULL;
    if (stated || !machine->default_state) {
        machine->default_state = stated ? stated : inherited;
    }
    read_edges(scope, yaml_get(fields, "m_EntryTransitions"), EDGES_OF_MACHINE, &machine->entries);
    end_with(asset, &machine->entries, machine->default_state);
    if (machine->parent) {
        end_with(asset, &machine->edges, inherited);
    }
    read_edges(scope, yaml_get(fields, "m_AnyStateTransitions"), EDGES_OF_ANY_STATE,
               &layer_of(machine)->any_state);
    const Yaml *pairs = list_of(asset, yaml_get(fields, "m_StateMachineTransitions"));
    EACH (const Yaml, pair, pairs->items) {
        const char *id = id_of(field(asset, pair, "first"));
        Node *child = id ? map_get(&scope->nodes, id) : NULL;
        if (child && child->is_machine) { /* Unity keeps the entry of one that was deleted */
            read_edges(scope, field(asset, pair, "second"), EDGES_OF_MACHINE, &child->edges);
        }
    }
}

static void link_node(Reader *reader, Node *node)
{
    Asset *asset = reader->asset;
    if (node->is_machine) {
        link_machine(reader, node);
    } else {
        read_edges(&reader->scope, field(asset, node->fields, "m_Transitions"), EDGES_OF_STATE,
                   &node->edges);
    }
    if (!node->is_machine || node->states > 0) {
        PUSH(asset->arena, reader->controller->nodes, node);
    } else {
        omit(asset, node->parent ? "empty machines" : "empty layers", 1);
    }
    if (node->is_machine && node->states == 0 && node->has_behaviours) {
        report(asset->diagnostics, CODE_IMPORT_LOGIC, node->fields->span,
               "`%s` has no state, so it is left out with its behaviours", node->unity_name);
    }
}

/* ---- Layers ---- */

/* A synced layer is always in the same state as another one. */
static void omit_synced_layer(Asset *asset, const Yaml *fields)
{
    omit(asset, "synced layers", 1);
    if (list_of(asset, yaml_get(fields, "m_Behaviours"))->items.count > 0 ||
        flag_of(asset, yaml_get(fields, "m_SyncedLayerAffectsTiming"))) {
        report(asset->diagnostics, CODE_IMPORT_LOGIC, fields->span,
               "this synced layer is left out, with its own behaviours and its effect on timing");
    }
}

static void read_layer(Reader *reader, const Yaml *fields)
{
    Asset *asset = reader->asset;
    if (number_of(asset, yaml_get(fields, "m_SyncedLayerIndex"), -1) >= 0) {
        omit_synced_layer(asset, fields);
        return;
    }
    omit(asset, "masks", id_of(yaml_get(fields, "m_Mask")) != NULL);
    reader->scope.nodes = (Map){0};
    reader->nodes = (NodeList){0};
    Node *layer = read_node(reader, field(asset, fields, "m_StateMachine"), NULL, true);
    if (!layer || asset->diagnostics->errors > 0) {
        return;
    }
    layer->unity_name = field(asset, fields, "m_Name")->text;
    EACH (Node, node, reader->nodes) {
        link_node(reader, node);
    }
    if (layer->states > 0) {
        PUSH(asset->arena, reader->controller->layers, layer);
    }
}

/* By Unity's name, else by etho's, else by number. */
static const Yaml *find_layer(Asset *asset, const Yaml *layers, const char *wanted)
{
    StringList names = {0};
    const Yaml *found = NULL;
    EACH (const Yaml, layer, layers->items) {
        const char *name = field(asset, layer, "m_Name")->text;
        if (text_equal(name, wanted)) {
            return layer;
        }
        if (text_equal(snake_name(asset->arena, name, "layer"), wanted) ||
            text_equal(arena_format(asset->arena, "%zu", names.count), wanted)) {
            found = found ? found : layer;
        }
        PUSH(asset->arena, names, arena_format(asset->arena, "`%s`", name));
    }
    if (!found) {
        diagnostic_help(report(asset->diagnostics, CODE_UNITY, asset->whole,
                               "the controller has no layer `%s`", wanted),
                        "its layers are %s", text_join(asset->arena, names, ", "));
    }
    return found;
}

static const Yaml *find_controller(Asset *asset)
{
    const Yaml *found = NULL;
    const char *help = "the file is cut short, or is only a part of a controller";
    EACH (const Object, object, asset->objects) {
        if (text_equal(object->kind, "AnimatorController") && found) {
            report(asset->diagnostics, CODE_IMPORT_LOGIC, object->fields->span,
                   "this controller is left out: only the file's first is imported");
        } else if (text_equal(object->kind, "AnimatorController")) {
            found = object->fields;
        } else if (text_equal(object->kind, "AnimatorOverrideController")) {
            help = "an override controller only swaps clips: import the one that it overrides";
        }
    }
    if (!found) {
        diagnostic_help(report(asset->diagnostics, CODE_UNITY, asset->whole,
                               "the file holds no AnimatorController"),
                        "%s", help);
    }
    return found;
}

Controller *read_controller(Asset *asset, const char *layer)
{
    Controller *controller = NEW(asset->arena, Controller);
    Reader reader = {.scope = {.asset = asset}, .asset = asset, .controller = controller};
    const Yaml *fields = find_controller(asset);
    if (!fields) {
        return controller;
    }
    controller->asset = asset;
    controller->unity_name = scalar_of(yaml_get(fields, "m_Name"));
    const Yaml *parameters = list_of(asset, yaml_get(fields, "m_AnimatorParameters"));
    EACH (const Yaml, parameter, parameters->items) {
        read_parameter(&reader, parameter);
    }
    const Yaml *layers = list_of(asset, field(asset, fields, "m_AnimatorLayers"));
    const Yaml *chosen = layer ? find_layer(asset, layers, layer) : NULL;
    EACH (const Yaml, candidate, layers->items) {
        if (!layer || candidate == chosen) {
            read_layer(&reader, candidate);
        }
    }
    if (controller->layers.count == 0 && asset->diagnostics->errors == 0) {
        report(asset->diagnostics, CODE_UNITY, asset->whole, "%s has no state of its own",
               layer ? "that layer" : "the controller");
    }
    return controller;
}
