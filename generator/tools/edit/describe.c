/* What a key or a name is, in a line. */
#include "model/describe.h"
#include "base/text.h"
#include "model/operators.h"
#include "tools/edit/assist.h"
#include "tools/edit/index.h"

static void add_piece(Text *text, const char *lead, const char *piece)
{
    text_format(text, "%s%s", piece ? lead : "", piece ? piece : "");
}

static void add_type(Text *text, const char *lead, const Syntax *value)
{
    const char *c_type = syntax_text(value, "c_type");
    add_piece(text, lead, c_type ? c_type : syntax_short_form(value, "type"));
}

/* `(cell: int16, gait: pace)`, or an enum's members. */
static void add_children(Text *text, const Declaration *declaration, NameKind kind)
{
    const char *lead = kind == NAME_MEMBER ? ": " : "(";
    EACH (const Declaration, child, declaration->children) {
        if (child->kind == kind) {
            add_piece(text, lead, child->name->text);
            add_type(text, ": ", kind == NAME_MEMBER ? NULL : child->details);
            lead = ", ";
        }
    }
    text_add(text, kind != NAME_MEMBER && *lead == ',' ? ")" : "");
}

/* The checked expression of a constant or a formula, or NULL. */
static const Expr *checked_value(const Model *model, const Declaration *declaration)
{
    const Expr *value = NULL;
    const char *name = declaration->name->text;
    EACH (const Constant, constant, model->constants) {
        value = text_equal(constant->name.text, name) ? constant->value : value;
    }
    EACH (const Formula, formula, model->formulas) {
        value = text_equal(formula->name.text, name) ? formula->value : value;
    }
    return value && value->type.kind != TYPE_NONE ? value : NULL;
}

static void add_value(Text *text, const Declaration *declaration, const Model *model)
{
    const Expr *value = model ? checked_value(model, declaration) : NULL;
    const char *written = syntax_short_form(declaration->details, "value");
    add_piece(text, ": ", value ? describe_type(text->arena, value->type) : NULL);
    add_piece(text, " = ", written);
    if (value && value->is_constant && value->kind != EXPR_LITERAL) {
        const char *result = describe_value(text->arena, value);
        add_piece(text, " = ", written && text_equal(written, result) ? NULL : result);
    }
}

const char *describe_details(Arena *arena, const Declaration *declaration, const Model *model)
{
    Text text = {.arena = arena};
    const Syntax *details = declaration->details;
    add_children(&text, declaration,
                 declaration->kind == NAME_ENUM ? NAME_MEMBER
                 : declaration->kind == NAME_TYPE || declaration->kind == NAME_TRIGGER
                     ? NAME_FIELD
                     : NAME_PARAMETER);
    add_type(&text, " -> ", syntax_get(details, "returns"));
    add_piece(&text, ", a use of ", syntax_text(details, "use"));
    if (declaration->kind == NAME_CONSTANT || declaration->kind == NAME_FORMULA) {
        add_value(&text, declaration, model);
    } else if (declaration->kind == NAME_MEMBER) {
        add_piece(&text, ": ", declaration->owner->name->text);
    } else if ((details->shape->refers == REFERS_TYPE || declaration->kind == NAME_TUNING) &&
               declaration->kind != NAME_TRIGGER) {
        add_type(&text, ": ", details);
        add_piece(&text, " = ", syntax_text(details, "default"));
    }
    return text_string(&text);
}

static Description describe_name(Arena *arena, const Mention *mention, const char *name,
                                 const Model *model)
{
    const Declaration *declaration = declaration_at(mention->declared);
    if (!declaration) {
        const Shape *shape = syntax_at(mention->declared.file, mention->declared.start)->shape;
        NameKind kind = shape && shape->refers == REFERS_TASK ? NAME_TASK : NAME_ACTION;
        return (Description){mention->place, arena_format(arena, "%s %s", name_noun(kind), name),
                             "A hook without parameters, which needs no declaration."};
    }
    return (Description){mention->place,
                         arena_format(arena, "%s %s%s", name_noun(declaration->kind), name,
                                      describe_details(arena, declaration, model)),
                         syntax_text(declaration->details, "doc")};
}

Description describe_at(Arena *arena, Project *project, File *file, size_t offset)
{
    const Word *word = word_at(arena, file, offset);
    const Shape *shape = word ? naming_shape(word->scalar) : NULL;
    if (!shape) {
        return (Description){0};
    }
    Place place = scalar_place(word->scalar, word->start, word->end);
    const Key *key = word->scalar->is_key ? find_key(shape, word->scalar->text) : NULL;
    if (key) {
        return (Description){place, arena_format(arena, "%s: %s", key->name, key->shape->title),
                             key->description};
    }
    const char *name = NULL;
    MentionList mentions = mentions_at(arena, project, file, offset, &name);
    if (mentions.count > 0) {
        const Analysis *analysis = project_analysis(project, project_home(arena, project, file));
        return describe_name(arena, mentions.items[0], name, analysis->model);
    }
    const Operator *function = builtin_function(word_text(arena, word));
    return function && shape->scalar == SCALAR_CODE && word->scalar->text[word->end] == '('
               ? (Description){place, .summary = function->usage}
               : (Description){0};
}
