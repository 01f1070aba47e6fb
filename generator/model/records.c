#include "model/records.h"

#include "base/sizes.h"
#include "base/text.h"
#include "base/unicode.h"

#include <string.h>

size_t part_count(Type type)
{
    return type.kind == TYPE_RECORD ? type.record->fields.count : type.count;
}

Type part_type(Type type, size_t index)
{
    return type.kind == TYPE_RECORD ? type.record->fields.items[index]->type : *type.element;
}

const char *part_suffix(Arena *arena, Type type, size_t index)
{
    return type.kind == TYPE_RECORD
               ? CONCAT(arena, ".", type.record->fields.items[index]->name.text)
               : arena_format(arena, "[%zu]", index);
}

size_t plain_count(Type type)
{
    return type.kind == TYPE_RECORD  ? type.record->size
           : type.kind == TYPE_ARRAY ? type.count * plain_count(*type.element)
                                     : 1;
}

/* Each earlier name of the whole goes with each of the field. */
static StringList earlier_paths(Arena *arena, const Name *whole, const char *suffix,
                                StringList fields)
{
    enum { MOST_PATHS = 64 };
    StringList paths = {0};
    for (size_t i = 0; i <= whole->was.count; i++) {
        for (size_t k = i == 0; k <= fields.count && paths.count < MOST_PATHS; k++) {
            PUSH(arena, paths,
                 CONCAT(arena, i == 0 ? whole->text : whole->was.items[i - 1],
                        k == 0 ? suffix : ".", k == 0 ? NULL : fields.items[k - 1]));
        }
    }
    return paths;
}

Variable *variable_part(Arena *arena, const Variable *whole, size_t index)
{
    static const Variable element;
    const Variable *field = whole->type.record ? whole->type.record->fields.items[index] : &element;
    const char *suffix = part_suffix(arena, whole->type, index);
    return MAKE(arena, Variable,
                {.text = CONCAT(arena, whole->name.text, suffix),
                 .was = earlier_paths(arena, &whole->name, suffix, field->name.was),
                 .span = whole->name.span},
                index, part_type(whole->type, index),
                .save = whole->save == SAVE_FALSE || !field->save ? whole->save : field->save,
                .whole = whole, .owner = whole->owner, .part = whole->part);
}

static void add_plain_parts(Arena *arena, VariableList *parts, const Variable *variable)
{
    if (!is_compound(variable->type)) {
        PUSH(arena, *parts, (Variable *)variable);
    }
    for (size_t i = 0; i < part_count(variable->type); i++) {
        add_plain_parts(arena, parts, variable_part(arena, variable, i));
    }
}

VariableList plain_parts(Arena *arena, const Variable *variable)
{
    VariableList parts = {0};
    add_plain_parts(arena, &parts, variable);
    return parts;
}

bool type_holds(Type type, bool (*test)(Type))
{
    bool holds = test(type);
    size_t count = type.kind == TYPE_ARRAY ? 1 : part_count(type);
    for (size_t i = 0; !holds && i < count; i++) {
        holds = type_holds(part_type(type, i), test);
    }
    return holds;
}

bool same_type(Type a, Type b)
{
    return a.kind == b.kind && a.bits == b.bits && a.is_unsigned == b.is_unsigned &&
           a.enumeration == b.enumeration && a.record == b.record && a.count == b.count &&
           (a.c_type && b.c_type ? text_equal(a.c_type, b.c_type) : a.c_type == b.c_type) &&
           (a.kind != TYPE_ARRAY || same_type(*a.element, *b.element));
}

const Variable *find_field(const Record *record, const char *name)
{
    EACH (const Variable, field, record->fields) {
        if (text_equal(field->name.text, name)) {
            return field;
        }
    }
    return NULL;
}

const Expr *access_root(const Expr *expr)
{
    return is_access(expr) ? access_root(expr->operands.items[0]) : expr;
}

Expr *split_path(Arena *arena, Expr *path)
{
    const char *text = path->name;
    for (size_t length = strlen(text); length-- > 0;) {
        if (text[length] == '.') {
            Expr *whole = COPY(arena, path);
            whole->span.length = (uint32_t)smaller(unicode_count(text, length), path->span.length);
            path->kind = EXPR_FIELD;
            path->name = path_head(arena, text + length + 1);
            PUSH(arena, path->operands, whole);
            path = whole;
        }
    }
    path->name = path_head(arena, text);
    return path;
}

const char *path_head(Arena *arena, const char *path)
{
    return arena_copy(arena, path, strcspn(path, "."));
}
