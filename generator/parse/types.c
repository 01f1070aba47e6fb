/* The type of a variable, a parameter or a field. */
#include "base/limits.h"
#include "base/spelling.h"
#include "base/text.h"
#include "model/records.h"
#include "parse/parser.h"

#include <string.h>

static const struct {
    const char *name;
    Type type;
} types[] = {
    {"bool", {.kind = TYPE_BOOL}},
    {"int", {TYPE_INTEGER, .bits = 32}},
    {"float", {.kind = TYPE_REAL}},
    {"duration", {.kind = TYPE_DURATION}},
    {"trigger", {.kind = TYPE_BOOL}},
    {"int8", {TYPE_INTEGER, .bits = 8}},
    {"int16", {TYPE_INTEGER, .bits = 16}},
    {"int32", {TYPE_INTEGER, .bits = 32}},
    {"uint8", {TYPE_INTEGER, .bits = 8, .is_unsigned = true}},
    {"uint16", {TYPE_INTEGER, .bits = 16, .is_unsigned = true}},
    {"uint32", {TYPE_INTEGER, .bits = 32, .is_unsigned = true}},
};

bool find_type(const Parser *parser, const char *name, Type *type)
{
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (text_equal(types[i].name, name)) {
            *type = types[i].type;
            return true;
        }
    }
    const Enum *enumeration = map_get(&parser->enums, name);
    const Record *record =
        map_get(&parser->records, arena_copy(parser->arena, name, strcspn(name, " *")));
    const char *rest = name + strcspn(name, " *");
    *type = (Type){.kind = TYPE_NONE};
    if (enumeration) {
        *type = (Type){TYPE_ENUM, .enumeration = enumeration};
    } else if (record && !*rest) {
        *type = record_type(record);
    } else if (record && !record->number.kind && text_equal(rest + strspn(rest, " "), "*")) {
        *type = (Type){TYPE_POINTER, .record = record};
    } else if (is_among(name, "|text|event|")) { /* an enum may be so called */
        type->kind = name[0] == 't' ? TYPE_TEXT : TYPE_BOOL;
    }
    return type->kind != TYPE_NONE;
}

bool check_type_name(Parser *parser, const Yaml *name)
{
    bool is_taken = text_equal(name->text, "node");
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        is_taken = is_taken || text_equal(types[i].name, name->text);
    }
    if (is_taken) {
        report(parser->diagnostics, CODE_BAD_NAME, name->span, "`%s` is a type already",
               name->text);
    }
    return !is_taken;
}

/* The value of the constant that a name stands for, or NULL. */
static const Yaml *written_constant(Parser *parser, const Expr *name)
{
    EACH (const Yaml, file, parser->files) {
        const Yaml *constants = yaml_get(file, "constants");
        const Yaml *key = constants ? yaml_key(constants, name->name) : NULL;
        if (key) {
            observe_name(parser->diagnostics, name->span, 0, name->name, key->span);
            PUSH(parser->arena, parser->model->counts, name->name);
            return short_or_long(yaml_get(constants, name->name), "value");
        }
    }
    return NULL;
}

int64_t parse_whole(Parser *parser, const Yaml *scalar, int64_t least, int64_t most)
{
    const Expr *expr = parse_code(parser, (Written){scalar, NULL}, NULL);
    const Yaml *named = expr->kind == EXPR_NAME ? written_constant(parser, expr) : NULL;
    expr = named ? parse_code(parser, (Written){named, NULL}, NULL) : expr;
    const Expr *size = expr->kind == EXPR_NEGATE ? expr->operands.items[0] : expr;
    int64_t value = size == expr ? size->value.integer : -size->value.integer;
    bool is_literal = size->kind == EXPR_LITERAL;
    if (is_literal && size->type.kind == TYPE_INTEGER && value >= least && value <= most) {
        return value;
    }
    if (!is_literal || size->type.kind != TYPE_NONE) {
        diagnostic_help(report(parser->diagnostics, CODE_RANGE, scalar->span,
                               "expected a whole number from %lld to %lld", (long long)least,
                               (long long)most),
                        "write it out, or name a constant that is just that number");
    }
    return least;
}

StringList built_in_types(Arena *arena)
{
    StringList names = {0};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        PUSH(arena, names, types[i].name);
    }
    return names;
}

bool is_misspelt_type(const Parser *parser, const char *text)
{
    return !map_get(&parser->declared, text) &&
           closest_spelling(text, built_in_types(parser->arena));
}

static void report_unknown_type(Parser *parser, const Yaml *name)
{
    Diagnostic *message =
        report(parser->diagnostics, CODE_UNKNOWN_TYPE, name->span, "unknown type `%s`", name->text);
    diagnostic_help(message, "use bool, int, int8 to int32, uint8 to uint32, float, duration, "
                             "trigger, or one of the `enums` or `types`; {type: T, default: V} "
                             "gives a value, and {c_type: T} a type of the game's");
    if (is_among(name->text, "|int64|uint64|int64_t|uint64_t|")) {
        diagnostic_help(message,
                        "integers have at most 32 bits; an opaque number, `types: {id: {as: "
                        "%sint64}}`, can be stored, compared and passed",
                        name->text[0] == 'u' ? "u" : "");
        return;
    }
    if (strpbrk(name->text, "*[")) {
        diagnostic_help(message, strchr(name->text, '[')
                                     ? "an array is written `{type: T, count: N}`"
                                     : "a pointer is to a record in `types`, or else a `c_type`");
        return;
    }
    if (!diagnostics_can_suggest(parser->diagnostics)) {
        return;
    }
    StringList known = built_in_types(parser->arena);
    EACH (const Enum, enumeration, parser->model->enums) {
        PUSH(parser->arena, known, enumeration->name.text);
    }
    EACH (const Record, record, parser->model->records) {
        PUSH(parser->arena, known, record->name.text);
    }
    diagnostic_suggest(message, name->text, known);
}

static Type parse_type_name(Parser *parser, const Yaml *name, bool may_be_trigger)
{
    Type type = {.kind = TYPE_NONE};
    if (!name->is_broken && !find_type(parser, name->text, &type)) {
        report_unknown_type(parser, name);
    } else if (!may_be_trigger && type.kind == TYPE_BOOL && !text_equal(name->text, "bool")) {
        diagnostic_help(report(parser->diagnostics, CODE_BAD_VALUE, name->span,
                               "only the blackboard holds %ss", name->text),
                        "use `bool`");
    } else if (type.record) {
        observe_name(parser->diagnostics, name->span, 0, type.record->name.text,
                     type.record->name.span);
    } else if (type.enumeration) {
        observe_name(parser->diagnostics, name->span, 0, name->text, type.enumeration->name.span);
    }
    return type;
}

static Type parse_single_type(Parser *parser, const Yaml *value, bool may_be_trigger)
{
    const Yaml *name = short_or_long(value, "type");
    const Yaml *c_type = yaml_get(value, "c_type");
    if (name && c_type) {
        report_conflict(parser, key_in((Written){value, NULL}, "c_type"),
                        key_in((Written){value, NULL}, "type"), "keep one of them");
    } else if (name || c_type) {
        return name ? parse_type_name(parser, name, may_be_trigger) : parse_c_type(parser, c_type);
    } else if (!value->is_broken) {
        diagnostic_help(
            report(parser->diagnostics, CODE_MISSING_KEY, value->span, "the type is missing"),
            "write `name: float` or `name: {type: float}`");
    }
    return (Type){.kind = TYPE_NONE};
}

Type parse_type(Parser *parser, const Yaml *value, bool may_be_trigger)
{
    const Yaml *count = yaml_get(value, "count");
    Type type = parse_single_type(parser, value, may_be_trigger);
    if (!count || type.kind == TYPE_NONE) {
        return type;
    }
    const Yaml *name = yaml_get(value, "type");
    if (type.kind == TYPE_TEXT || (type.kind == TYPE_BOOL && !text_equal(name->text, "bool"))) {
        report(parser->diagnostics, CODE_BAD_VALUE, name->span, "an array cannot hold %ss",
               name->text);
        return (Type){.kind = TYPE_NONE};
    }
    Type *element = COPY(parser->arena, &type);
    size_t each = plain_count(type);
    int64_t most =
        LIMIT_PLAIN_VALUES / (each > 0 && each <= LIMIT_PLAIN_VALUES ? (int64_t)each : 1);
    return (Type){TYPE_ARRAY, .element = element,
                  .count = (uint32_t)parse_whole(parser, count, 1, most)};
}

Type refuse_text(Parser *parser, Type type, const Yaml *written)
{
    if (type.kind != TYPE_TEXT) {
        return type;
    }
    diagnostic_help(report(parser->diagnostics, CODE_BAD_VALUE, written->span,
                           "a text is only handed to hooks, and cannot be stored"),
                    "store a member of an enum");
    return (Type){.kind = TYPE_NONE};
}
