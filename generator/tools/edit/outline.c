#include "tools/edit/outline.h"

#include "base/identifier.h"
#include "base/text.h"

/* Each kind, and the key that it is declared under. */
static const struct {
    const char *noun, *key;
} kinds[] = {
    [NAME_VARIABLE] = {"variable", "blackboard"},
    [NAME_TRIGGER] = {"trigger", NULL},
    [NAME_PARAMETER] = {"parameter", "params"},
    [NAME_CONSTANT] = {"constant", "constants"},
    [NAME_TUNING] = {"tuning value", "tuning"},
    [NAME_PRESET] = {"preset", "presets"},
    [NAME_FORMULA] = {"formula", "formulas"},
    [NAME_MEMBER] = {"enum member", NULL},
    [NAME_QUERY] = {"query", "queries"},
    [NAME_CURVE] = {"curve", "curves"},
    [NAME_ACTION] = {"action", "actions"},
    [NAME_TASK] = {"task", "tasks"},
    [NAME_ENUM] = {"enum", "enums"},
    [NAME_TYPE] = {"type", "types"},
    [NAME_FIELD] = {"field", "memory"},
    [NAME_PHASE] = {"phase", "phases"},
    [NAME_PART] = {"part", "parts"},
    [NAME_STATE] = {"state", "states"},
    [NAME_LAYER] = {"layer", "layers"},
    [NAME_NODE] = {"node", "name"},
    [NAME_AGENT] = {"agent", "agent"},
    [NAME_KEY] = {"key", NULL},
    [NAME_WORD] = {"word", NULL},
    [NAME_FUNCTION] = {"function", NULL},
};

const char *name_noun(NameKind kind)
{
    return kinds[kind].noun;
}

static NameKind kind_of(const Declaration *declaration)
{
    if (declaration->owner && declaration->owner->kind == NAME_ENUM) {
        return NAME_MEMBER;
    }
    if (declaration->owner &&
        (declaration->owner->kind == NAME_TYPE || declaration->owner->kind == NAME_TRIGGER)) {
        return NAME_FIELD;
    }
    /* `{name: ik}` in a list is a node only where a node may stand. */
    const Syntax *name = declaration->name;
    const Syntax *section = name->key ? name : name->parent;
    if (name->key && find_key(name->parent->shape, key_text(name))->is_required) {
        section = name->parent->parent;
    }
    while (section && (!section->key || text_equal(key_text(section), "<<"))) {
        section = section->parent;
    }
    for (NameKind kind = NAME_PARAMETER; section && kind < COUNT_OF(kinds); kind++) {
        if (kinds[kind].key && text_equal(kinds[kind].key, key_text(section))) {
            return kind;
        }
    }
    const char *type = syntax_text(declaration->details, "type");
    return is_among(type ? type : unaliased(declaration->details)->text, "|trigger|event|")
               ? NAME_TRIGGER
               : NAME_VARIABLE;
}

static Declaration *declare(Outline *outline, Declaration *owner, const Syntax *name,
                            const Syntax *details)
{
    if (name->kind != SYNTAX_SCALAR || !is_identifier(name->text)) {
        return owner;
    }
    Arena *arena = name->file->arena;
    Declaration *declaration =
        MAKE(arena, Declaration, .name = name, .details = details, .owner = owner);
    declaration->kind = kind_of(declaration);
    PUSH(arena, outline->all, declaration);
    PUSH(arena, *(owner ? &owner->children : &outline->top), declaration);
    ((Syntax *)name)->declaration = declaration;
    return declaration->kind == NAME_AGENT ? owner : declaration;
}

static bool is_own_name(const Syntax *value)
{
    return value->kind == SYNTAX_SCALAR && value->shape && value->shape->scalar == SCALAR_NAME &&
           !value->shape->refers;
}

static void gather(Outline *outline, Declaration *owner, const Syntax *value)
{
    const Shape *shape = value->shape;
    if (!shape) {
        return;
    }
    if (*value->text && (shape->refers == REFERS_ACTION || shape->refers == REFERS_TASK)) {
        PUSH(value->file->arena, outline->calls, value);
    }
    bool has_names = shape->names == SCALAR_NAME && !shape->refers && value->kind == SYNTAX_MAP;
    EACH (const Syntax, item, value->items) {
        if (item->key && is_own_name(item)) {
            owner = declare(outline, owner, item, value);
        }
    }
    EACH (const Syntax, item, value->items) {
        if (!item->key && is_own_name(item)) {
            declare(outline, owner, item, item);
        }
        gather(outline, has_names ? declare(outline, owner, item->key, item) : owner, item);
    }
}

const Outline *file_outline(File *file)
{
    if (!file->outline) {
        Outline *outline = NEW(file->arena, Outline);
        if (file_tree(file)->root) {
            gather(outline, NULL, file_tree(file)->root);
        }
        file->outline = outline;
    }
    return file->outline;
}

const Declaration *declaration_of(const Syntax *name)
{
    file_outline(name->file);
    return name->declaration;
}
