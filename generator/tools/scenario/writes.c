/* What a scenario writes: variables and their parts, made-up records, and the answers of mocks. */
#include "base/text.h"
#include "check/checker.h"
#include "model/describe.h"
#include "model/records.h"
#include "tools/scenario/values.h"

typedef struct {
    ScriptReader *reader;
    WriteList *writes;
    bool is_to_parameter;
} Writer;

static Expr *new_place(ScriptReader *reader, Expr value, const Expr *whole)
{
    Expr *place = COPY(reader->arena, &value);
    if (whole) {
        PUSH(reader->arena, place->operands, (Expr *)whole);
    }
    return place;
}

static const Expr *part_place(ScriptReader *reader, const Expr *whole, size_t index)
{
    const Record *record = whole->type.record;
    Expr *part = new_place(
        reader, (Expr){record ? EXPR_FIELD : EXPR_ELEMENT, .type = part_type(whole->type, index)},
        whole);
    if (record) {
        part->variable = record->fields.items[index];
    } else {
        Expr *number =
            new_place(reader, (Expr){EXPR_LITERAL, .value.integer = (int64_t)index}, NULL);
        PUSH(reader->arena, part->operands, number);
    }
    return part;
}

static void write_datum(Writer writer, const Expr *place, const Datum *datum)
{
    for (size_t i = 0; i < datum->parts.count; i++) {
        write_datum(writer, part_place(writer.reader, place, i), datum->parts.items[i]);
    }
    if (!is_compound(datum->type)) {
        Write *write =
            MAKE(writer.reader->arena, Write, place, writer.is_to_parameter, .datum = *datum);
        PUSH(writer.reader->arena, *writer.writes, write);
    }
}

static void write_value(Writer writer, const Expr *place, const Yaml *value);

/* Those that it leaves out stay as they are. */
static void write_fields(Writer writer, const Expr *place, const Yaml *map)
{
    ScriptReader *reader = writer.reader;
    const Record *record = place->type.record;
    for (size_t i = 0; i < map->keys.count; i++) {
        const Yaml *name = map->keys.items[i];
        const Variable *field = find_field(record, name->text);
        if (field) {
            observe_name(reader->diagnostics, name->span, 0, name->text, field->name.span);
            write_value(writer, part_place(reader, place, field->index), map->items.items[i]);
        } else {
            report_unknown_field(reader->checker, record, name->text, name->span);
        }
    }
}

static void write_made_up(Writer writer, const Expr *pointer, const Yaml *map)
{
    ScriptReader *reader = writer.reader;
    Datum made_up = make_up_record(reader, pointer->type.record);
    const Expr *address =
        new_place(reader, (Expr){EXPR_LITERAL, .type = made_up.type, .value = made_up.value}, NULL);
    write_datum(writer, pointer, &made_up);
    write_fields(
        writer,
        new_place(reader, (Expr){EXPR_POINTEE, .type = record_type(made_up.type.record)}, address),
        map);
}

static void write_value(Writer writer, const Expr *place, const Yaml *value)
{
    ScriptReader *reader = writer.reader;
    Type type = place->type;
    if (type.kind == TYPE_NONE || (value->kind == YAML_SCALAR && value->is_broken)) {
        return;
    }
    if (value->kind == YAML_SCALAR) {
        Datum datum = read_datum(reader, value, type);
        write_datum(writer, place, &datum);
    } else if (value->kind == YAML_MAP && type.record && type.kind != TYPE_HANDLE) {
        (type.kind == TYPE_RECORD ? write_fields : write_made_up)(writer, place, value);
    } else if (value->kind == YAML_LIST && value->items.count <= type.count) {
        for (size_t i = 0; i < value->items.count; i++) {
            write_value(writer, part_place(reader, place, i), value->items.items[i]);
        }
    } else {
        report(reader->diagnostics, CODE_SCENARIO, value->span, "expected a `%s`, not %s",
               describe_type(reader->arena, type),
               value->kind == YAML_MAP
                   ? "a mapping"
                   : arena_format(reader->arena, "a list of %zu", value->items.count));
    }
}

/* An `out` parameter of the mock, or an `extern` constant. NULL if the name is neither. */
static const Expr *special_place(ScriptReader *reader, const Yaml *name, const Hook *hook)
{
    for (size_t i = 0; hook && i < hook->params.count; i++) {
        const Variable *parameter = hook->params.items[i];
        if (parameter->is_out && text_equal(parameter->name.text, name->text)) {
            observe_name(reader->diagnostics, name->span, 0, name->text, parameter->name.span);
            return new_place(reader,
                             (Expr){EXPR_VARIABLE, .type = parameter->type, .variable = parameter},
                             NULL);
        }
    }
    EACH (const Constant, constant, reader->model->constants) {
        if (constant->value->kind == EXPR_EXTERN && text_equal(constant->name.text, name->text)) {
            observe_name(reader->diagnostics, name->span, 0, name->text, constant->name.span);
            return constant->value;
        }
    }
    return NULL;
}

static bool is_fixed_place(const Expr *place)
{
    bool has_fixed_index = place->kind != EXPR_ELEMENT || place->operands.items[1]->is_constant;
    return is_access(place) ? has_fixed_index && is_fixed_place(place->operands.items[0])
                            : place->kind == EXPR_VARIABLE && !place->variable->is_event;
}

static const Expr *read_place(ScriptReader *reader, const Yaml *name)
{
    const Expr *place = check_place(reader->checker, parsed(reader, name));
    if (place->type.kind != TYPE_NONE && !is_fixed_place(place)) {
        diagnostic_help(report(reader->diagnostics, CODE_SCENARIO, name->span, "`%s` cannot be set",
                               name->text),
                        place->kind == EXPR_VARIABLE
                            ? "`raise` it"
                            : "start from a variable, and give constant indices");
    }
    return place;
}

WriteList read_writes(ScriptReader *reader, const Yaml *map, const Hook *hook)
{
    WriteList writes = {0};
    for (size_t i = 0; map && i < map->keys.count; i++) {
        const Expr *special = special_place(reader, map->keys.items[i], hook);
        write_value((Writer){reader, &writes, special != NULL},
                    special ? special : read_place(reader, map->keys.items[i]),
                    map->items.items[i]);
    }
    return writes;
}

void read_answer(ScriptReader *reader, const Yaml *written, const Hook *query, WriteList *writes)
{
    write_value((Writer){reader, writes, false},
                new_place(reader, (Expr){EXPR_HOOK, .type = query->returns}, NULL), written);
}

Write *read_raise(ScriptReader *reader, const Yaml *scalar)
{
    Expr *call = parsed(reader, scalar);
    bool has_name = call->kind == EXPR_NAME || call->kind == EXPR_CALL;
    const Variable *variable =
        check_variable_name(reader->checker, has_name ? call->name : scalar->text, scalar->span);
    if (!variable) {
        return NULL;
    }
    Write *write = NEW(reader->arena, Write);
    Type values = variable->values ? variable->values->type : (Type){.kind = TYPE_NONE};
    if (!variable->is_trigger) {
        diagnostic_help(report(reader->diagnostics, CODE_SCENARIO, scalar->span,
                               "`%s` is not a trigger", call->name),
                        "write it with `set`");
    } else if (call->operands.count != part_count(values)) {
        report(reader->diagnostics, CODE_SCENARIO, scalar->span,
               "`%s` takes %zu argument%s, not %zu", call->name, part_count(values),
               part_count(values) == 1 ? "" : "s", call->operands.count);
    } else if (variable->is_event) {
        write->event = variable;
        write->datum = variable->values ? datum_of(reader, call, values) : write->datum;
    } else {
        write->place = new_place(reader, (Expr){EXPR_VARIABLE, .variable = variable}, NULL);
        write->datum = (Datum){variable->type, .value.integer = 1};
    }
    return write;
}
