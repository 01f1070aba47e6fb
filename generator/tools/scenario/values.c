#include "tools/scenario/values.h"

#include "base/text.h"
#include "check/checker.h"
#include "parse/expression.h"

#include "model/describe.h"
#include "model/records.h"

ScriptReader script_reader(Arena *arena, Diagnostics *diagnostics, const Model *model)
{
    ScriptReader reader = {arena, diagnostics, model, checker_create(arena, diagnostics, model),
                           .script = NEW(arena, Script)};
    EACH (const Hook, hook, model->hooks) {
        map_put(arena, &reader.hooks, hook->name.text, hook);
        if (hook->has_abort) {
            Hook *abort = NEW(arena, Hook);
            abort->name.text = arena_format(arena, "%s_abort", hook->name.text);
            abort->name.span = hook->name.span;
            map_put(arena, &reader.hooks, abort->name.text, abort);
        }
    }
    return reader;
}

Entries entries_of(ScriptReader *reader, const Yaml *value)
{
    Entries entries = {0};
    if (value && value->kind != YAML_LIST && !value->is_broken) {
        PUSH(reader->arena, entries, value);
    }
    for (size_t i = 0; value && value->kind == YAML_LIST && i < value->items.count; i++) {
        const Yaml *item = value->items.items[i];
        if (item->kind != YAML_SCALAR || !item->is_broken) {
            PUSH(reader->arena, entries, item);
        }
    }
    return entries;
}

Expr *parsed(ScriptReader *reader, const Yaml *scalar)
{
    return parse_expression(reader->arena, reader->diagnostics, scalar, NULL, NULL);
}

static int64_t add_stand_in(ScriptReader *reader, const char *name, const Record *record)
{
    PUSH(reader->arena, reader->script->stand_ins, name);
    PUSH(reader->arena, reader->script->made_up, record);
    return (int64_t)reader->script->stand_ins.count;
}

Datum make_up_record(ScriptReader *reader, const Record *record)
{
    return (Datum){
        {TYPE_POINTER, .record = record},
        .value = {.integer = add_stand_in(reader,
                                          arena_format(reader->arena, "%s#%zu", record->name.text,
                                                       reader->script->stand_ins.count + 1),
                                          record)}};
}

/* The agent can only compare and pass on the game's own values, so any name will do for one. */
static Datum stand_in(ScriptReader *reader, const Expr *expr, Type type)
{
    if (expr->kind != EXPR_NAME || text_equal(expr->name, "null")) {
        bool is_null = expr->kind == EXPR_NAME || expr->type.kind == TYPE_POINTER;
        if (!is_null && (expr->kind != EXPR_LITERAL || expr->type.kind != TYPE_NONE)) {
            diagnostic_help(report(reader->diagnostics, CODE_SCENARIO, expr->span,
                                   "expected a stand-in for a `%s`",
                                   describe_type(reader->arena, type)),
                            "write `null`, or a name of your choice such as `player`");
        }
        return (Datum){.type = type};
    }
    Value *value = MAP_ENTRY(reader->arena, &reader->stand_ins, expr->name, Value);
    if (value->integer == 0) {
        value->integer = add_stand_in(reader, expr->name, type.record);
    }
    const Record **record = &reader->script->made_up.items[value->integer - 1];
    *record = *record ? *record : type.record;
    if (type.record && *record != type.record) {
        report(reader->diagnostics, CODE_SCENARIO, expr->span,
               "`%s` is a `%s` elsewhere in this file", expr->name, (*record)->name.text);
    }
    return (Datum){type, .value = *value};
}

static void add_part(ScriptReader *reader, Datum *whole, Datum part)
{
    PUSH(reader->arena, whole->parts, COPY(reader->arena, &part));
}

static Datum datum_from(ScriptReader *reader, Type type, Value value)
{
    Datum datum = {type, .value = value};
    datum.text =
        type.kind == TYPE_TEXT && value.built ? describe_expr(reader->arena, value.built) : "\"\"";
    for (size_t i = 0; i < part_count(type); i++) {
        add_part(reader, &datum,
                 datum_from(reader, part_type(type, i),
                            fold_part(reader->model->target.numbers, type, value, i)));
    }
    return datum;
}

/* The parts of `vec2(1, 2)` and of `[1, 2]` are read one by one, since they may be stand-ins. */
Datum datum_of(ScriptReader *reader, Expr *expr, Type type)
{
    if (is_foreign(type)) {
        return stand_in(reader, expr, type);
    }
    bool has_parts = type.kind == TYPE_RECORD
                         ? expr->kind == EXPR_CALL && text_equal(expr->name, type.record->name.text)
                         : type.kind == TYPE_ARRAY && expr->kind == EXPR_LIST;
    if (!has_parts || expr->operands.count != part_count(type)) {
        return datum_from(reader, type, check_constant_as(reader->checker, expr, type)->value);
    }
    Datum datum = {.type = type};
    for (size_t i = 0; i < part_count(type); i++) {
        add_part(reader, &datum, datum_of(reader, expr->operands.items[i], part_type(type, i)));
    }
    return datum;
}

Datum read_datum(ScriptReader *reader, const Yaml *scalar, Type type)
{
    return scalar->is_broken ? (Datum){.type = type}
                             : datum_of(reader, parsed(reader, scalar), type);
}

/* ---- Hooks ---- */

static const Hook *find_hook(ScriptReader *reader, const char *name, Span span)
{
    const Hook *found = map_get(&reader->hooks, name);
    if (!found) {
        StringList names = {0};
        for (size_t i = 0;
             i < reader->model->hooks.count && diagnostics_can_suggest(reader->diagnostics); i++) {
            PUSH(reader->arena, names, reader->model->hooks.items[i]->name.text);
        }
        diagnostic_suggest(report(reader->diagnostics, CODE_UNKNOWN_NAME, span,
                                  "`%s` has no hook `%s`", reader->model->root->name.text, name),
                           name, names);
    } else {
        observe_name(reader->diagnostics, span, 0, name, found->name.span);
    }
    return found;
}

static void read_result(ScriptReader *reader, Reply *reply, const Yaml *scalar)
{
    const Hook *hook = reply->hook;
    const char *text = scalar->text;
    if (hook->kind == HOOK_QUERY) {
        read_answer(reader, scalar, hook, &reply->writes);
    } else if (hook->kind == HOOK_ACTION) {
        diagnostic_help(report(reader->diagnostics, CODE_SCENARIO, scalar->span,
                               "`%s` answers nothing", hook->name.text),
                        "only tasks and queries do; any hook can write, with `{set: {...}}`");
    } else if (is_among(text, "|running|success|failure|")) {
        reply->status = text;
    } else {
        report(reader->diagnostics, CODE_SCENARIO, scalar->span,
               "a task answers running, success or failure, not `%s`", text);
    }
}

static Reply *read_reply(ScriptReader *reader, const Hook *hook, const Yaml *written)
{
    Reply *reply = NEW(reader->arena, Reply);
    PUSH(reader->arena, reader->script->replies, reply);
    *reply = (Reply){.number = reader->script->replies.count, .hook = hook};
    const Yaml *result = written->kind == YAML_MAP ? yaml_get(written, "returns") : written;
    if (written->kind == YAML_MAP) {
        reply->writes = read_writes(reader, yaml_get(written, "set"), hook);
    }
    if (result && !result->is_broken) {
        read_result(reader, reply, result);
    }
    return reply;
}

Mock *read_mock(ScriptReader *reader, const Yaml *name, const Yaml *replies)
{
    Mock *mock = NEW(reader->arena, Mock);
    mock->hook = find_hook(reader, name->text, name->span);
    Entries entries = mock->hook ? entries_of(reader, replies) : (Entries){0};
    EACH (const Yaml, entry, entries) {
        PUSH(reader->arena, mock->replies, read_reply(reader, mock->hook, entry));
    }
    if (mock->hook && entries.count == 0 && !replies->is_broken) {
        report(reader->diagnostics, CODE_SCENARIO, replies->span, "`%s` is given no answer",
               name->text);
    }
    return mock->replies.count > 0 ? mock : NULL;
}

static void read_arguments(ScriptReader *reader, CallPattern *call, const Hook *hook, Expr *expr)
{
    if (expr->operands.count != hook->params.count) {
        diagnostic_help(report(reader->diagnostics, CODE_SCENARIO, expr->span,
                               "`%s` takes %zu argument%s, not %zu", call->hook, hook->params.count,
                               hook->params.count == 1 ? "" : "s", expr->operands.count),
                        "its name alone stands for a call with any arguments");
        return;
    }
    for (size_t i = 0; i < hook->params.count; i++) {
        Datum *argument = NEW(reader->arena, Datum);
        *argument = datum_of(reader, expr->operands.items[i], hook->params.items[i]->type);
        PUSH(reader->arena, call->arguments, argument);
    }
}

CallPattern *read_call(ScriptReader *reader, const Yaml *scalar)
{
    size_t errors = reader->diagnostics->errors;
    Expr *expr = parsed(reader, scalar);
    if (expr->kind != EXPR_NAME && expr->kind != EXPR_CALL) {
        if (reader->diagnostics->errors == errors) {
            report(reader->diagnostics, CODE_SCENARIO, scalar->span,
                   "expected a hook's name, or a call such as `move_to(7)`");
        }
        return NULL;
    }
    CallPattern *call = MAKE(reader->arena, CallPattern, .span = scalar->span, .text = scalar->text,
                             .hook = expr->name);
    const Hook *hook = find_hook(reader, expr->name, expr->span);
    if (hook && expr->kind == EXPR_CALL) {
        read_arguments(reader, call, hook, expr);
    }
    return call;
}

/* ---- The rest ---- */

const Expr *read_condition(ScriptReader *reader, const Yaml *scalar)
{
    const Expr *condition =
        check_as(reader->checker, parsed(reader, scalar), (Type){.kind = TYPE_BOOL});
    if (condition->effects & (EFFECT_DRAWS | EFFECT_DT | EFFECT_ELAPSED)) {
        report(reader->diagnostics, CODE_SCENARIO, scalar->span,
               "a scenario asks from outside any tick or state, so it cannot use `dt`, `elapsed` "
               "or a random number");
    }
    return condition;
}

const Expr *read_state_test(ScriptReader *reader, const Yaml *name)
{
    return MAKE(reader->arena, Expr, .kind = EXPR_IN, .span = name->span, .name = name->text,
                .type.kind = TYPE_BOOL, .effects = EFFECT_READS,
                .units = check_state_name(reader->checker, name->text, name->span));
}

const Name *read_phase(ScriptReader *reader, const Yaml *name)
{
    StringList names = {0};
    EACH (const Name, phase, reader->model->phases) {
        if (text_equal(phase->text, name->text)) {
            observe_name(reader->diagnostics, name->span, 0, phase->text, phase->span);
            return phase;
        }
        PUSH(reader->arena, names, phase->text);
    }
    diagnostic_suggest(report(reader->diagnostics, CODE_UNKNOWN_NAME, name->span,
                              "`%s` has no phase `%s`", reader->model->root->name.text, name->text),
                       name->text, names);
    return NULL;
}

const Expr *read_length(ScriptReader *reader, const Yaml *scalar)
{
    Expr *length = parsed(reader, scalar);
    TypeKind kind = length->kind == EXPR_TO_TICKS ? TYPE_TICKS : TYPE_DURATION;
    length = check_constant_as(reader->checker, length, (Type){.kind = kind});
    if (length->type.kind != TYPE_NONE && length->value.integer <= 0) {
        report(reader->diagnostics, CODE_SCENARIO, scalar->span, "this must be more than zero");
    }
    return length->type.kind != TYPE_NONE && length->value.integer > 0 ? length : NULL;
}
