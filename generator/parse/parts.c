#include "parse/parts.h"

#include "base/identifier.h"
#include "base/limits.h"
#include "base/text.h"

#include <string.h>

static const char *const parameter_words[] = {"node", "state", "curve", "action"};

/* ---- Declaring ---- */

/* A definition may have its own use for all these words but `node`: as an enum, or in the short
 * form as a default. */
static ParameterKind kind_of(const Parser *parser, const Part *part, const Yaml *details)
{
    const Yaml *type = short_or_long(details, "type");
    ParameterKind kind = PARAMETER_NODE;
    while (kind < PARAMETER_VALUE && !(type && text_equal(type->text, parameter_words[kind]))) {
        kind++;
    }
    if (kind == PARAMETER_NODE || kind == PARAMETER_VALUE) {
        return kind;
    }
    bool is_default = type == details && (map_get(&parser->declared, type->text) ||
                                          map_get(&part->parameters_by_name, type->text));
    return is_default || map_get(&parser->enums, type->text) ? PARAMETER_VALUE : kind;
}

/* Otherwise it gives only a default. */
static bool names_a_type(const Parser *parser, const Part *part, const Yaml *details)
{
    Type type;
    if (details->kind == YAML_MAP) {
        return yaml_get(details, "type") || yaml_get(details, "c_type") ||
               !yaml_get(details, "default");
    }
    bool is_taken = is_among(details->text, "|text|event|") &&
                    !map_get(&parser->enums, details->text) &&
                    (map_get(&parser->declared, details->text) ||
                     map_get(&part->parameters_by_name, details->text));
    return (!is_taken && find_type(parser, details->text, &type)) ||
           (is_identifier(details->text) && !map_get(&part->parameters_by_name, details->text) &&
            is_misspelt_type(parser, details->text));
}

static void add_parameter(Parser *parser, Part *part, const Yaml *name, const Yaml *details)
{
    Parameter *parameter = NEW(parser->arena, Parameter);
    parameter->name = name;
    parameter->index = part->parameters.count;
    parameter->fallback = yaml_get(details, "default");
    parameter->kind = kind_of(parser, part, details);
    if (parameter->kind == PARAMETER_VALUE && names_a_type(parser, part, details)) {
        parameter->type = parse_type(parser, details, true);
        parameter->is_broken = parameter->type.kind == TYPE_NONE;
    } else if (parameter->kind == PARAMETER_VALUE) {
        parameter->fallback = short_or_long(details, "default");
        parameter->kind = parameter->fallback->kind == YAML_MAP ? PARAMETER_NODE : PARAMETER_VALUE;
    }
    map_put(parser->arena, &part->parameters_by_name, name->text, parameter);
    PUSH(parser->arena, part->parameters, parameter);
}

Part *make_part(Parser *parser, const Yaml *name, const Yaml *body)
{
    Part *part = MAKE(parser->arena, Part, .name = name, .body = body);
    const Yaml *parameters = yaml_get(body, "params");
    for (size_t i = 0; parameters && i < parameters->keys.count; i++) {
        add_parameter(parser, part, parameters->keys.items[i], parameters->items.items[i]);
    }
    PUSH(parser->arena, parser->part_list, part);
    return part;
}

void add_part(Parser *parser, const Yaml *name, const Yaml *body)
{
    const Part *first = map_get(&parser->parts, name->text);
    if (first) {
        diagnostic_note(report(parser->diagnostics, CODE_PART, name->span,
                               "there is a part called `%s` already", name->text),
                        first->name->span, "it is declared here");
        return;
    }
    map_put(parser->arena, &parser->parts, name->text, make_part(parser, name, body));
}

/* ---- Arguments ---- */

const Parameter *find_parameter(const Expansion *in, const char *name)
{
    const Parameter *parameter = in ? map_get(&in->part->parameters_by_name, name) : NULL;
    return parameter && parameter->index < in->visible ? parameter : NULL;
}

const Argument *find_argument(Parser *parser, const Expansion *in, const char *name, Span span,
                              ParameterKind kind)
{
    const Parameter *parameter = find_parameter(in, name);
    if (!parameter || parameter->kind != kind) {
        return NULL;
    }
    observe_parameter(parser, span, parameter);
    return &in->arguments[parameter->index];
}

Expr *state_argument(Parser *parser, const Expansion *in, const char *path, Span span)
{
    size_t length = strcspn(path, ".");
    const Argument *argument =
        in ? find_argument(parser, in, arena_copy(parser->arena, path, length), span,
                           PARAMETER_STATE)
           : NULL;
    if (!argument) {
        return NULL;
    }
    Expr *state = reported_expr(parser, span);
    if (argument->value && argument->value->name) {
        *state = *argument->value;
        state->name = arena_format(parser->arena, "%s%s", state->name, path + length);
    }
    return state;
}

void report_not_a_value(Parser *parser, const Parameter *parameter, Span span)
{
    static const char *const uses[][2] = {
        [PARAMETER_NODE] = {"place it with `use: ", "`"},
        [PARAMETER_STATE] = {"go there with `to`, or ask `in(", ")`"},
        [PARAMETER_CURVE] = {"call it as `", "(x)`"},
        [PARAMETER_ACTION] = {"run it among actions, as in `do: ", "`"},
    };
    const char *name = parameter->name->text;
    diagnostic_help(report(parser->diagnostics, CODE_PART, span, "`%s` is %s %s, not a value", name,
                           parameter->kind == PARAMETER_ACTION ? "an" : "a",
                           parameter_words[parameter->kind]),
                    "%s%s%s", uses[parameter->kind][0], name, uses[parameter->kind][1]);
}

static Argument refuse_argument(Parser *parser, const Parameter *parameter, Written written)
{
    static const char *const wanted[][2] = {
        [PARAMETER_NODE] = {"a node", "write a mapping, such as {task: NAME} or {use: PART}"},
        [PARAMETER_STATE] = {"a state", "write its name or its path; a body needs the type `node`"},
        [PARAMETER_CURVE] = {"a curve", "write the name of one of the `curves`"},
        [PARAMETER_ACTION] = {"actions", "write one action or a list; a subtree needs `node`"},
        [PARAMETER_VALUE] = {"an expression", "a subtree needs the type `node`, and a list of "
                                              "actions the type `action`"},
    };
    if (!written.value->is_broken) {
        Diagnostic *message =
            report(parser->diagnostics, CODE_PART, span_in(written.value, written.in),
                   "`%s` takes %s", parameter->name->text, wanted[parameter->kind][0]);
        diagnostic_note(message, parameter->name->span, "it is declared here");
        diagnostic_help(message, "%s", wanted[parameter->kind][1]);
    }
    return (Argument){0};
}

static Expr *name_argument(Parser *parser, ExprKind kind, Written written, Unit *scope)
{
    return MAKE(parser->arena, Expr, kind, span_in(written.value, written.in),
                .name = written.value->text, .scope = scope, .has_argument = true);
}

/* The shape of an argument lets any node through. */
static bool is_conditional(const Yaml *map)
{
    return yaml_get(map, "when") && yaml_get(map, "do") &&
           map->keys.count == (yaml_get(map, "else") ? 3 : 2);
}

static Argument parse_argument(Parser *parser, const Parameter *parameter, Written written,
                               Unit *scope)
{
    const Yaml *value = written.value;
    bool is_text = value->kind == YAML_SCALAR && !value->is_broken;
    const Argument *handed_on =
        parameter->kind == PARAMETER_VALUE
            ? NULL
            : find_argument(parser, written.in, value->text, value->span, parameter->kind);
    if (handed_on) {
        return *handed_on;
    }
    const Curve *curve = map_get(&parser->curves, value->text);
    if (parameter->kind == PARAMETER_NODE && value->kind == YAML_MAP && !yaml_get(value, "else")) {
        return (Argument){.node = written};
    }
    if (parameter->kind == PARAMETER_STATE && is_text) {
        Expr *inner = state_argument(parser, written.in, value->text, value->span);
        return (Argument){.value = inner ? inner : name_argument(parser, EXPR_IN, written, scope)};
    }
    if (parameter->kind == PARAMETER_CURVE && curve) {
        observe_name(parser->diagnostics, value->span, 0, value->text, curve->name.span);
        return (Argument){.value = name_argument(parser, EXPR_NAME, written, scope)};
    }
    if (parameter->kind == PARAMETER_ACTION && (value->kind != YAML_MAP || is_conditional(value))) {
        return (Argument){.actions = parse_actions(parser, written, scope)};
    }
    if (parameter->kind == PARAMETER_VALUE && is_text) {
        return (Argument){.value = parse_code(parser, written, scope)};
    }
    return refuse_argument(parser, parameter, written);
}

static void report_unknown_parameter(Parser *parser, const Part *part, Written name)
{
    Diagnostic *message =
        report(parser->diagnostics, CODE_PART, span_in(name.value, name.in),
               "the part `%s` has no parameter `%s`", part->name->text, name.value->text);
    diagnostic_note(message, part->name->span, "it is declared here");
    StringList known = {0};
    for (size_t i = 0; i < part->parameters.count && diagnostics_can_suggest(parser->diagnostics);
         i++) {
        PUSH(parser->arena, known, part->parameters.items[i]->name->text);
    }
    diagnostic_suggest(message, name.value->text, known);
}

/* Puts each value of `with` at its parameter's index. False if one has no parameter. */
static bool match_arguments(Parser *parser, const Part *part, Written with, const Yaml **given)
{
    bool all_match = !with.value || !with.value->is_broken;
    for (size_t i = 0; with.value && i < with.value->keys.count; i++) {
        const Yaml *name = with.value->keys.items[i];
        const Parameter *parameter = map_get(&part->parameters_by_name, name->text);
        if (parameter) {
            observe_parameter(parser, name->span, parameter);
            given[parameter->index] = with.value->items.items[i];
        } else {
            report_unknown_parameter(parser, part, (Written){name, with.in});
            all_match = false;
        }
    }
    return all_match;
}

static void report_missing_argument(Parser *parser, const Expansion *use, const Parameter *wanted)
{
    const char *name = wanted->name->text;
    Diagnostic *message = report(parser->diagnostics, CODE_PART, use->use->span,
                                 "the part `%s` needs `%s`", use->part->name->text, name);
    diagnostic_note(message, wanted->name->span, "it is declared here, without a default");
    diagnostic_help(message, "add `with: {%s: ...}`", name);
}

static void bind_arguments(Parser *parser, Expansion *expansion, Written user, Unit *scope)
{
    const Part *part = expansion->part;
    const Yaml **given = NEW_ARRAY(parser->arena, const Yaml *, part->parameters.count + 1);
    Written with = value_in(user, "with");
    bool all_match = match_arguments(parser, part, with, given) && !user.value->is_broken;
    EACH (const Parameter, parameter, part->parameters) {
        Written written = {given[parameter->index], user.in};
        if (!written.value && parameter->fallback) {
            Expansion *so_far = COPY(parser->arena, expansion);
            written = (Written){parameter->fallback, so_far};
        }
        if (written.value) {
            expansion->arguments[parameter->index] =
                parse_argument(parser, parameter, written, scope);
        } else if (all_match && !parameter->is_broken) {
            report_missing_argument(parser, expansion, parameter);
        }
        expansion->visible++;
    }
}

/* ---- Variables ---- */

/* A part that stands for its own argument may be used twice by one unit. */
static const char *key_prefix(Parser *parser, const Part *part, const Stack *stack)
{
    size_t uses = 0;
    EACH (const Written, layer, stack->layers) {
        uses += layer->value == part->body;
    }
    return uses > 0 ? arena_format(parser->arena, "%s_%zu", part->name->text, uses + 1)
                    : part->name->text;
}

/* All are named before any is parsed, since a `keep` may read a later one. */
static void add_variables(Parser *parser, Expansion *expansion, const char *prefix, Unit *owner)
{
    const Yaml *map = yaml_get(expansion->part->body, "variables");
    VariableList *all = &parser->model->variables;
    size_t first = all->count;
    for (size_t i = 0; map && i < map->keys.count; i++) {
        const Yaml *name = map->keys.items[i];
        const Parameter *parameter = find_parameter(expansion, name->text);
        if (parameter) {
            diagnostic_note(report(parser->diagnostics, CODE_REPEATED_NAME, name->span,
                                   "`%s` is declared twice", name->text),
                            parameter->name->span, "it is also a parameter");
        }
        Variable *variable =
            MAKE(parser->arena, Variable, .name = {.text = name->text, .span = name->span},
                 .index = all->count, .owner = owner, .part = prefix);
        map_put(parser->arena, &expansion->variables, name->text, variable);
        PUSH(parser->arena, *all, variable);
    }
    for (size_t i = 0; map && i < map->keys.count; i++) {
        parse_variable(parser, all->items[first + i], (Written){map->keys.items[i], expansion},
                       map->items.items[i], owner);
    }
}

/* ---- Using ---- */

static Expansion *new_expansion(Parser *parser, Part *part)
{
    Expansion *expansion = MAKE(parser->arena, Expansion, .part = part);
    expansion->arguments = NEW_ARRAY(parser->arena, Argument, part->parameters.count + 1);
    part->is_used = true;
    return expansion;
}

const Expansion *trial_expansion(Parser *parser, Part *part, Unit *unit)
{
    Expansion *expansion = new_expansion(parser, part);
    expansion->visible = part->parameters.count;
    add_variables(parser, expansion, part->name->text, unit);
    return expansion;
}

static bool report_if_cycle(Parser *parser, Part *part, Written name)
{
    const Expansion *first = name.in;
    while (first && first->part != part) {
        first = first->outer;
    }
    if (!first) {
        return false;
    }
    const char *cycle = part->name->text;
    for (const Expansion *in = name.in; in != first->outer; in = in->outer) {
        cycle = arena_format(parser->arena, "%s -> %s", in->part->name->text, cycle);
        in->part->is_in_cycle = true;
    }
    diagnostic_help(report(parser->diagnostics, CODE_CYCLE, span_in(name.value, name.in),
                           "a part uses itself: %s", cycle),
                    "parts are written out at build time; loop with `repeat` or a transition");
    return true;
}

static void report_unknown_part(Parser *parser, Written name)
{
    const Parameter *parameter = name.in ? find_parameter(name.in, name.value->text) : NULL;
    if (parameter) {
        Diagnostic *error = report(parser->diagnostics, CODE_PART, span_in(name.value, name.in),
                                   "`use` cannot place the parameter `%s`", name.value->text);
        diagnostic_help(error, "give it the type `node`, which serves for a state's body too");
        return;
    }
    Diagnostic *message = report(parser->diagnostics, CODE_PART, span_in(name.value, name.in),
                                 "unknown part `%s`", name.value->text);
    if (!diagnostics_can_suggest(parser->diagnostics)) {
        return;
    }
    StringList known = {0};
    EACH (const Part, part, parser->part_list) {
        PUSH(parser->arena, known, part->name->text);
    }
    for (size_t i = 0; name.in && i < name.in->visible; i++) {
        PUSH(parser->arena, known, name.in->part->parameters.items[i]->name->text);
    }
    diagnostic_suggest(message, name.value->text, known);
}

static Written use_part(Parser *parser, const Stack *stack, Written user, Written name, Unit *scope)
{
    Part *part = map_get(&parser->parts, name.value->text);
    if (!part) {
        report_unknown_part(parser, name);
    } else {
        observe_name(parser->diagnostics, name.value->span, 0, part->name->text, part->name->span);
    }
    if (!part || part->is_in_cycle || report_if_cycle(parser, part, name)) {
        return (Written){0};
    }
    Expansion *expansion = new_expansion(parser, part);
    PartUse *use =
        MAKE(parser->arena, PartUse, span_in(name.value, name.in), scope, part->name->text);
    expansion->use = use;
    expansion->outer = name.in;
    bind_arguments(parser, expansion, user, scope);
    add_variables(parser, expansion, key_prefix(parser, part, stack), scope);
    return (Written){part->body, expansion};
}

static void refuse_with(Parser *parser, Written user)
{
    const Yaml *with = yaml_key(user.value, "with");
    if (with && !user.value->is_broken) {
        report(parser->diagnostics, CODE_MISPLACED_KEY, span_in(with, user.in),
               "`with` belongs beside the `use` of a part");
    }
}

/* What a mapping's `use` stands for. It has no value after a mistake. */
static Written follow_use(Parser *parser, Stack *stack, Written user, Unit *scope)
{
    Written name = value_in(user, "use");
    const Argument *subtree =
        find_argument(parser, user.in, name.value->text, name.value->span, PARAMETER_NODE);
    if (subtree) {
        refuse_with(parser, user);
        return subtree->node;
    }
    stack->part = stack->part ? stack->part : text_of(name.value);
    return name.value->is_broken ? (Written){0} : use_part(parser, stack, user, name, scope);
}

Stack expand_uses(Parser *parser, Written unit, Unit *scope)
{
    Stack stack = {0};
    while (unit.value) {
        Written *layer = COPY(parser->arena, &unit);
        PUSH(parser->arena, stack.layers, layer);
        stack.is_broken |= unit.value->is_broken;
        const Yaml *use = yaml_get(unit.value, "use");
        if (!use) {
            refuse_with(parser, unit);
            return stack;
        }
        Span span = span_in(use, unit.in);
        if (stack.layers.count > LIMIT_UNIT_DEPTH) {
            pass_limit(parser, span, "parts that stand for each other", LIMIT_UNIT_DEPTH);
        }
        unit = parser->is_past_limit ? (Written){0} : follow_use(parser, &stack, unit, scope);
        unit.value = unit.value && spend_on(parser, unit.value, span) ? unit.value : NULL;
    }
    stack.is_broken = true;
    return stack;
}
