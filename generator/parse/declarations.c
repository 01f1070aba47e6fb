/* Constants, enums, variables, formulas, curves, hooks and phases. */

#include "base/text.h"
#include "model/records.h"
#include "parse/parts.h"

/* ---- Variables ---- */

static Expr *parse_value(Parser *parser, const Yaml *value)
{
    return parse_code(parser, (Written){value, NULL}, NULL);
}

static void parse_keep(Parser *parser, Variable *variable, Written written, Unit *scope)
{
    const Yaml *details = written.value;
    const Yaml *keep = yaml_get(details, "keep");
    if (!keep || variable->type.kind == TYPE_NONE) {
        return;
    }
    if (!variable->is_trigger) {
        report(parser->diagnostics, CODE_MISPLACED_KEY, yaml_key(details, "keep")->span,
               "only a trigger or an event has `keep`");
    } else if (text_equal(keep->text, "until_used")) {
        variable->keep = KEEP_UNTIL_USED;
    } else {
        variable->keep = KEEP_FOR;
        variable->keep_for = parse_code(parser, value_in(written, "keep"), scope);
    }
}

static void read_save(Parser *parser, Variable *variable, const Yaml *details)
{
    const Yaml *save = yaml_get(details, "save");
    Type single = variable->type.element ? *variable->type.element : variable->type;
    TypeKind kind = single.kind;
    if (!save || save->is_broken || kind == TYPE_NONE) {
        return;
    }
    variable->save = text_equal(save->text, "bytes") ? SAVE_BYTES
                     : read_bool(save)               ? SAVE_TRUE
                                                     : SAVE_FALSE;
    const char *mistake = NULL;
    if (variable->save == SAVE_BYTES && kind != TYPE_OPAQUE) {
        mistake = kind == TYPE_POINTER ? "a pointer's bytes mean nothing in a later run"
                                       : "only a `c_type` is saved as bytes";
    } else if (variable->save == SAVE_TRUE && is_foreign(single)) {
        mistake = single.record ? "a pointer means nothing in a later run"
                                : "etho does not know how to save a `c_type`";
    } else if (variable->save == SAVE_FALSE && variable->is_trigger) {
        mistake = "a trigger is always saved";
    }
    if (mistake) {
        diagnostic_help(report(parser->diagnostics, CODE_BAD_VALUE, save->span, "%s", mistake),
                        "%s",
                        kind == TYPE_OPAQUE    ? "write `save: bytes` or `save: false`"
                        : kind == TYPE_POINTER ? "write `save: false`"
                                               : "remove `save`");
    }
}

static void parse_save(Parser *parser, Variable *variable, const Yaml *details)
{
    read_save(parser, variable, details);
    variable->save = parser->model->target.saves_all ? SAVE_BYTES : variable->save;
}

static void parse_max(Parser *parser, Variable *variable, Written written, Unit *scope)
{
    const Yaml *details = written.value;
    const Yaml *max = yaml_get(details, "max");
    if (max && variable->type.kind == TYPE_DURATION) {
        variable->max = parse_code(parser, value_in(written, "max"), scope);
    } else if (max && variable->type.kind != TYPE_NONE) {
        diagnostic_help(report(parser->diagnostics, CODE_MISPLACED_KEY,
                               yaml_key(details, "max")->span, "only a duration has `max`"),
                        "write `min(x, most)` where it is assigned");
    }
}

void parse_variable(Parser *parser, Variable *variable, Written name, const Yaml *details,
                    Unit *scope)
{
    const Yaml *type = short_or_long(details, "type");
    Written written = {details, name.in};
    variable->name = parse_name(parser, name.value, details);
    variable->type = refuse_text(parser, parse_type(parser, details, true), details);
    variable->is_trigger = variable->type.kind == TYPE_BOOL && !text_equal(type->text, "bool");
    variable->is_event = variable->is_trigger && text_equal(type->text, "event");
    if (variable->is_event && name.in) {
        diagnostic_help(report(parser->diagnostics, CODE_BAD_VALUE, type->span,
                               "only the blackboard holds events"),
                        "use `trigger`");
    } else if (!variable->is_event && yaml_get(details, "params") &&
               variable->type.kind != TYPE_NONE) {
        report(parser->diagnostics, CODE_MISPLACED_KEY, yaml_key(details, "params")->span,
               "only an `event` has `params`");
    }
    variable->initial = parse_code(parser, value_in(written, "default"), scope);
    parse_keep(parser, variable, written, scope);
    parse_save(parser, variable, details);
    parse_max(parser, variable, written, scope);
}

VariableList parse_variables(Parser *parser, const Yaml *map, bool are_stored)
{
    VariableList list = {0};
    for (size_t i = 0; map && i < map->keys.count; i++) {
        Variable *variable = MAKE(parser->arena, Variable,
                                  parse_name(parser, map->keys.items[i], map->items.items[i]), i,
                                  .type = parse_type(parser, map->items.items[i], false));
        variable->is_out = read_bool(yaml_get(map->items.items[i], "out"));
        if (are_stored || variable->is_out) {
            variable->type = refuse_text(parser, variable->type, map->items.items[i]);
        }
        parse_save(parser, variable, map->items.items[i]);
        PUSH(parser->arena, list, variable);
    }
    return list;
}

static void add_blackboard_entry(Parser *parser, const Yaml *name, const Yaml *details)
{
    Variable *variable = MAKE(parser->arena, Variable, .index = parser->model->blackboard.count);
    parse_variable(parser, variable, (Written){name, NULL}, details, NULL);
    PUSH(parser->arena, parser->model->blackboard, variable);
    PUSH(parser->arena, parser->model->variables, variable);
    if (variable->is_event) {
        add_event(parser, variable, details);
    }
}

/* ---- Named values ---- */

/* A missing value has been reported, and stands in as a broken one. */
static Expr *parse_named_value(Parser *parser, const Yaml *details)
{
    const Yaml *value = short_or_long(details, "value");
    return parse_value(parser, value ? value : details);
}

static Expr *parse_constant_value(Parser *parser, const Yaml *name, const Yaml *details)
{
    const Yaml *value = short_or_long(details, "value");
    const Yaml *external = yaml_get(details, "extern");
    const Yaml *type = yaml_get(details, "type");
    Expr *expr = reported_expr(parser, (value ? value : name)->span);
    if (value && external) {
        report_conflict(parser, key_in((Written){details, NULL}, "extern"),
                        key_in((Written){details, NULL}, "value"), "keep one of them");
    } else if (!value && !(external && type)) {
        if (!details->is_broken) {
            report(parser->diagnostics, CODE_MISSING_KEY, details->span,
                   external ? "an `extern` needs `type`" : "a constant needs `value`");
        }
    } else if (external) {
        *expr = (Expr){EXPR_EXTERN, external->span, .name = external->text,
                       .type = parse_type(parser, details, false)};
    } else if (!type) {
        return parse_value(parser, value);
    } else {
        expr->type = parse_type(parser, details, false);
        bool is_bare_text = expr->type.kind == TYPE_TEXT && value->text[0] != '"';
        expr->name = (is_bare_text ? value : name)->text;
        if (!is_bare_text) {
            Expr *given = parse_value(parser, value);
            expr->kind = EXPR_ARGUMENT;
            PUSH(parser->arena, expr->operands, given);
        }
    }
    return expr;
}

static void add_constant(Parser *parser, const Yaml *name, const Yaml *details)
{
    Constant *constant = NEW(parser->arena, Constant);
    constant->name = parse_name(parser, name, details);
    constant->value = parse_constant_value(parser, name, details);
    PUSH(parser->arena, parser->model->constants, constant);
}

static void bind_parameters(Parser *parser, Expr *expr, const Map *lets)
{
    const char *head = head_of_path(parser, expr);
    if (head && map_get(lets, head)) {
        split_path(parser->arena, expr);
    }
    const Expr *let = expr->kind == EXPR_NAME ? map_get(lets, expr->name) : NULL;
    if (let) {
        const Variable *parameter = let->operands.items[0]->variable;
        observe_name(parser->diagnostics, expr->span, 0, expr->name, parameter->name.span);
        expr->kind = EXPR_BOUND;
        expr->let = let;
    }
    EACH (Expr, operand, expr->operands) {
        bind_parameters(parser, operand, lets);
    }
}

static void add_formula(Parser *parser, const Yaml *name, const Yaml *details)
{
    Formula *formula = NEW(parser->arena, Formula);
    formula->name = parse_name(parser, name, details);
    formula->value = parse_named_value(parser, details);
    formula->params = parse_variables(parser, yaml_get(details, "params"), false);
    Map lets = {0};
    EACH (const Variable, parameter, formula->params) {
        Expr *let = NEW(parser->arena, Expr);
        Expr *value = MAKE(parser->arena, Expr, EXPR_VARIABLE, .name = parameter->name.text,
                           .type = parameter->type, .variable = parameter);
        let->kind = EXPR_LET;
        PUSH(parser->arena, let->operands, value);
        map_put(parser->arena, &lets, value->name, let);
    }
    bind_parameters(parser, formula->value, &lets);
    PUSH(parser->arena, parser->model->formulas, formula);
}

static void add_curve(Parser *parser, const Yaml *name, const Yaml *details)
{
    Curve *curve = NEW(parser->arena, Curve);
    curve->name = parse_name(parser, name, details);
    if (!details->is_broken) {
        curve = parse_curve(parser->arena, parser->diagnostics, curve->name, details);
    }
    map_put(parser->arena, &parser->curves, name->text, curve);
    PUSH(parser->arena, parser->model->curves, curve);
    if (curve->is_tunable) {
        PUSH(parser->arena, parser->model->tunable_curves, curve);
    }
}

/* ---- Enums and phases ---- */

/* From a list of names or of `{name, doc}`, or from a mapping. NULL after a mistake. */
static Name *parse_label(Parser *parser, const Yaml *labels, size_t index)
{
    const Yaml *details = labels->items.items[index];
    const Yaml *name =
        labels->kind == YAML_MAP ? labels->keys.items[index] : short_or_long(details, "name");
    if (!is_sound(name)) {
        return NULL;
    }
    Name *label = NEW(parser->arena, Name);
    *label = parse_name(parser, name, details);
    map_put(parser->arena, &parser->declared, label->text, label);
    return label;
}

static Type narrowest_integer(int64_t least, int64_t most)
{
    Type type = {TYPE_INTEGER, 8, least >= 0, .count = 0};
    while (least < least_of(type) || most > greatest_of(type)) {
        type.bits = (uint8_t)(type.bits * 2);
    }
    return type;
}

/* As in C, a member without a value has one more than the member before. */
static void number_members(Parser *parser, Enum *enumeration, const Yaml *members)
{
    int64_t *values = NEW_ARRAY(parser->arena, int64_t, enumeration->members.count + 1);
    int64_t least = 0;
    int64_t most = 0;
    Map taken = {0};
    for (size_t i = 0;
         members && members->items.count == enumeration->members.count && i < members->items.count;
         i++) {
        const Yaml *written = yaml_get(members->items.items[i], "value");
        const Name *member = enumeration->members.items[i];
        values[i] = written ? parse_whole(parser, written, INT32_MIN, INT32_MAX)
                    : i > 0 ? values[i - 1] + 1
                            : 0;
        const char *key = arena_format(parser->arena, "%lld", (long long)values[i]);
        const Name *other = map_get(&taken, key);
        if (other) {
            diagnostic_note(report(parser->diagnostics, CODE_BAD_VALUE,
                                   written ? written->span : member->span,
                                   "two members have the value %s", key),
                            other->span, "`%s` has it", other->text);
        } else if (values[i] > INT32_MAX) {
            report(parser->diagnostics, CODE_RANGE, member->span, "its value, %s, is too large",
                   key);
        }
        map_put(parser->arena, &taken, key, member);
        least = values[i] < least ? values[i] : least;
        most = values[i] > most && values[i] <= INT32_MAX ? values[i] : most;
        enumeration->values = values[i] != (int64_t)i ? values : enumeration->values;
    }
    enumeration->stored = narrowest_integer(least, most);
}

static void add_enum(Parser *parser, const Yaml *name, const Yaml *details)
{
    enum { MOST_MEMBERS = 256 };
    Enum *enumeration = NEW(parser->arena, Enum);
    enumeration->name = parse_name(parser, name, details);
    const Yaml *members = short_or_long(details, "members");
    for (size_t i = 0; members && i < members->items.count; i++) {
        Name *member = parse_label(parser, members, i);
        if (member) {
            PUSH(parser->arena, enumeration->members, member);
        }
    }
    number_members(parser, enumeration, members);
    check_type_name(parser, name);
    if (enumeration->members.count == 0 && !details->is_broken) {
        report(parser->diagnostics, CODE_BAD_VALUE, details->span, "an enum needs a member");
    } else if (enumeration->members.count > MOST_MEMBERS) {
        report(parser->diagnostics, CODE_LIMIT, name->span, "an enum has at most %d members",
               MOST_MEMBERS);
    }
    parser->has_lost_names |= details->is_broken && enumeration->members.count == 0;
    map_put(parser->arena, &parser->enums, name->text, enumeration);
    PUSH(parser->arena, parser->model->enums, enumeration);
}

static void add_phases(Parser *parser, const Yaml *phases)
{
    for (size_t i = 0; phases && i < phases->items.count; i++) {
        Name *phase = parse_label(parser, phases, i);
        if (phase) {
            PUSH(parser->arena, parser->model->phases, phase);
        }
    }
}

/* ---- Hooks ---- */

static void add_hook(Parser *parser, HookKind kind, const Yaml *name, const Yaml *details)
{
    Hook *hook = NEW(parser->arena, Hook);
    hook->name = parse_name(parser, name, details);
    hook->kind = kind;
    hook->params = parse_variables(parser, yaml_get(details, "params"), false);
    hook->memory = parse_variables(parser, yaml_get(details, "memory"), true);
    const Yaml *returns = yaml_get(details, "returns");
    hook->returns = returns ? parse_type(parser, returns, false) : (Type){.kind = TYPE_NONE};
    hook->has_abort = read_bool(yaml_get(details, "abort"));
    hook->extern_name = text_of(yaml_get(details, "extern"));
    if (hook->extern_name && hook->memory.count > 0) {
        report_conflict(parser, key_in((Written){details, NULL}, "memory"),
                        key_in((Written){details, NULL}, "extern"),
                        "an extern function gets only its parameters");
    }
    PUSH(parser->arena, parser->model->hooks, hook);
}

static void add_action(Parser *parser, const Yaml *name, const Yaml *details)
{
    add_hook(parser, HOOK_ACTION, name, details);
}

static void add_query(Parser *parser, const Yaml *name, const Yaml *details)
{
    add_hook(parser, HOOK_QUERY, name, details);
}

static void add_task(Parser *parser, const Yaml *name, const Yaml *details)
{
    add_hook(parser, HOOK_TASK, name, details);
}

void parse_declarations(Parser *parser, YamlList files)
{
    /* Enums and types come first, since the others name them. */
    static const struct {
        const char *key;
        void (*add)(Parser *parser, const Yaml *name, const Yaml *details);
    } sections[] = {
        {"enums", add_enum},
        {"types", add_record},
        {"constants", add_constant},
        {"tuning", add_tuning},
        {"blackboard", add_blackboard_entry},
        {"formulas", add_formula},
        {"curves", add_curve},
        {"actions", add_action},
        {"queries", add_query},
        {"tasks", add_task},
        {"parts", add_part},
    };
    parser->files = files;
    for (size_t section = 0; section < COUNT_OF(sections); section++) {
        EACH (const Yaml, file, files) {
            const Yaml *map = yaml_get(file, sections[section].key);
            for (size_t i = 0; map && i < map->keys.count; i++) {
                map_put(parser->arena, &parser->declared, map->keys.items[i]->text, map);
                sections[section].add(parser, map->keys.items[i], map->items.items[i]);
            }
        }
        if (sections[section].add == add_record) {
            complete_records(parser, files);
        }
    }
    EACH (const Yaml, file, files) {
        add_phases(parser, yaml_get(file, "phases"));
    }
}
