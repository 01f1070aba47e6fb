#include "tools/import/controller.h"

#include "base/decimal.h"

enum { MODE_IF = 1, MODE_IF_NOT, MODE_GREATER, MODE_LESS, MODE_EQUAL = 6, MODE_NOT_EQUAL };
enum { INTERRUPTED_BY_NEXT_STATE = 2 }; /* The later values include it. */

Node *follow_node(Scope *scope, const Yaml *reference, const char *kind)
{
    const Object *object = follow(scope->asset, reference, kind);
    Node *node = object ? map_get(&scope->nodes, object->id) : NULL;
    if (object && !node) {
        report(scope->asset->diagnostics, CODE_UNITY, reference->span,
               "dangling reference: `%s` is in none of this layer's machines",
               scalar_of(yaml_get(object->fields, "m_Name")));
    }
    return node;
}

static bool drop(Scope *scope, Span span, const char *reason)
{
    report(scope->asset->diagnostics, CODE_IMPORT_LOGIC, span, "this transition is left out: %s",
           reason);
    return false;
}

/* NULL if the parameter's type has no such mode. */
static const char *condition_text(Arena *arena, const Parameter *parameter, double mode,
                                  double threshold)
{
    if (parameter->type == PARAMETER_BOOL || parameter->type == PARAMETER_TRIGGER) {
        const char *sign = mode == MODE_IF ? "" : mode == MODE_IF_NOT ? "not " : NULL;
        return sign ? arena_format(arena, "%s%s", sign, parameter->name) : NULL;
    }
    const char *sign = mode == MODE_GREATER     ? ">"
                       : mode == MODE_LESS      ? "<"
                       : mode == MODE_EQUAL     ? "=="
                       : mode == MODE_NOT_EQUAL ? "!="
                                                : NULL;
    const char *number = decimal_text(arena, (float)threshold);
    return sign ? arena_format(arena, "%s %s %s", parameter->name, sign, number) : NULL;
}

static bool read_condition(Scope *scope, const Yaml *condition, Edge *edge)
{
    Asset *asset = scope->asset;
    const char *name = field(asset, condition, "m_ConditionEvent")->text;
    double mode = number_of(asset, field(asset, condition, "m_ConditionMode"), 0);
    double threshold = boundless_number_of(asset, yaml_get(condition, "m_EventTreshold"), 0);
    const Parameter *parameter = map_get(&scope->parameters, name);
    const char *text = parameter ? condition_text(asset->arena, parameter, mode, threshold) : NULL;
    if (!text) {
        const char *problem = parameter ? "its condition does not suit the type of"
                                        : "the controller has no parameter";
        return drop(scope, condition->span, arena_format(asset->arena, "%s `%s`", problem, name));
    }
    if (parameter->type == PARAMETER_FLOAT && (mode == MODE_EQUAL || mode == MODE_NOT_EQUAL)) {
        diagnostic_help(report(asset->diagnostics, CODE_IMPORT_LOGIC, condition->span,
                               "`%s` is a float, for which Unity has only Greater and Less", name),
                        "this became `%s`, which Unity may not have followed", text);
    }
    PUSH(asset->arena, edge->conditions, text);
    return true;
}

static bool read_target(Scope *scope, const Yaml *fields, Edge *edge)
{
    if (flag_of(scope->asset, yaml_get(fields, "m_IsExit"))) {
        return true;
    }
    const Yaml *state = field(scope->asset, fields, "m_DstState");
    const Yaml *machine = yaml_get(fields, "m_DstStateMachine");
    if (!id_of(state) && !id_of(machine)) {
        return drop(scope, edge->span, "it leads nowhere");
    }
    edge->target = id_of(state) ? follow_node(scope, state, "AnimatorState")
                                : follow_node(scope, machine, "AnimatorStateMachine");
    return edge->target != NULL;
}

static bool read_timing(Scope *scope, const Yaml *fields, EdgeKind kind, Edge *edge)
{
    Asset *asset = scope->asset;
    edge->has_exit_time = flag_of(asset, field(asset, fields, "m_HasExitTime"));
    edge->exit_time =
        edge->has_exit_time ? boundless_number_of(asset, field(asset, fields, "m_ExitTime"), 1) : 0;
    edge->offset = number_of(asset, yaml_get(fields, "m_TransitionOffset"), 0);
    edge->can_reenter =
        kind == EDGES_OF_STATE || flag_of(asset, field(asset, fields, "m_CanTransitionToSelf"));
    if (!edge->has_exit_time && edge->conditions.count == 0) {
        return drop(scope, edge->span, "Unity ignores one with no condition and no exit time");
    }
    if (edge->has_exit_time && edge->exit_time <= 0) {
        report(
            asset->diagnostics, CODE_IMPORT_LOGIC, field(asset, fields, "m_ExitTime")->span,
            "Unity skips an exit time of 0 on a state's first frame, so this waits a whole loop");
        edge->exit_time = 1;
    } else if (edge->exit_time == 1 && edge->conditions.count > 0) {
        diagnostic_help(
            report(asset->diagnostics, CODE_IMPORT_LOGIC, field(asset, fields, "m_ExitTime")->span,
                   "Unity does not document when an exit time of exactly 1 tests its conditions"),
            "here they are tested only as the clip ends; to test them from then on, use `after`");
    }
    bool blends = flag_of(asset, yaml_get(fields, "m_TransitionDuration"));
    double interruption = number_of(asset, yaml_get(fields, "m_InterruptionSource"), 0);
    edge->holds_back = blends && interruption < INTERRUPTED_BY_NEXT_STATE;
    omit(asset, "blend times", blends);
    omit(asset, "interruption settings", interruption != 0);
    return true;
}

static bool read_edge(Scope *scope, const Yaml *fields, EdgeKind kind, Edge *edge)
{
    Asset *asset = scope->asset;
    edge->span = fields->span;
    edge->can_reenter = true;
    const Yaml *conditions = list_of(asset, field(asset, fields, "m_Conditions"));
    EACH (const Yaml, condition, conditions->items) {
        if (!read_condition(scope, condition, edge)) {
            return false;
        }
    }
    return read_target(scope, fields, edge) &&
           (kind == EDGES_OF_MACHINE || read_timing(scope, fields, kind, edge));
}

void read_edges(Scope *scope, const Yaml *references, EdgeKind kind, EdgeList *edges)
{
    Asset *asset = scope->asset;
    const char *wanted =
        kind == EDGES_OF_MACHINE ? "AnimatorTransition" : "AnimatorStateTransition";
    LIST(const Yaml) transitions = {0};
    bool has_solo = false;
    references = list_of(asset, references);
    EACH (const Yaml, reference, references->items) {
        const Object *object = follow(asset, reference, wanted);
        if (object) {
            PUSH(asset->arena, transitions, object->fields);
            has_solo |= flag_of(asset, yaml_get(object->fields, "m_Solo"));
        }
    }
    EACH (const Yaml, fields, transitions) {
        Edge *edge = NEW(asset->arena, Edge);
        if (flag_of(asset, yaml_get(fields, "m_Mute")) ||
            (has_solo && !flag_of(asset, yaml_get(fields, "m_Solo")))) {
            omit(asset, "transitions that mute or solo turns off", 1);
        } else if (read_edge(scope, fields, kind, edge)) {
            PUSH(asset->arena, *edges, edge);
        }
    }
}
