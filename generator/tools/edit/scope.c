#include "tools/edit/scope.h"

#include "base/identifier.h"
#include "base/text.h"
#include "read/steps.h"

#include <string.h>

/* ---- Words ---- */

WordList words_of(Arena *arena, const Syntax *scalar)
{
    WordList words = {0};
    const char *text = scalar->kind == SYNTAX_SCALAR ? scalar->text : "";
    Token before[2] = {{TOKEN_END, "", 0}, {TOKEN_END, "", 0}};
    for (Token token = scan_token(text); token.kind != TOKEN_END;
         token = scan_token(token.start + token.length)) {
        for (const char *step = token.start;
             token.kind == TOKEN_WORD && step < token.start + token.length;
             step = skip_word(step) + 1) {
            Word *word =
                MAKE(arena, Word, scalar, (size_t)(token.start - text), (size_t)(step - text),
                     (size_t)(skip_word(step) - text), {before[0], before[1]});
            PUSH(arena, words, word);
        }
        before[1] = before[0];
        before[0] = token;
    }
    return words;
}

const char *word_text(Arena *arena, const Word *word)
{
    return arena_copy(arena, word->scalar->text + word->start, word->end - word->start);
}

Place scalar_place(const Syntax *scalar, size_t start, size_t end)
{
    File *file = scalar->file;
    if (!scalar->places) {
        size_t line = file_line(file, scalar->start);
        size_t column = file_count(file, file->lines[line], scalar->start, COUNT_CHARACTERS);
        Cursor written = {file->source.text + scalar->start, file->source.text + scalar->end,
                          (uint32_t)line + 1, (uint32_t)column + 1};
        Yaml read = {.is_plain = !scalar->style, .text = scalar->text};
        ((Syntax *)scalar)->places = find_places(file->arena, &read, strlen(scalar->text), written);
    }
    if (!scalar->places) {
        size_t first = scalar->start + is_quoted(scalar);
        return (Place){file, first + start, first + end};
    }
    YamlPlace from = scalar->places[start];
    YamlPlace to = scalar->places[end];
    return (Place){file, file_place(file, (Span){.line = from.line, from.column}).start,
                   file_place(file, (Span){.line = to.line, to.column}).start};
}

const Word *word_at(Arena *arena, File *file, size_t offset)
{
    const Syntax *scalar = syntax_at(file, offset);
    WordList words = scalar ? words_of(arena, scalar) : (WordList){0};
    EACH (const Word, word, words) {
        Place place = scalar_place(scalar, word->start, word->end);
        if (place.start <= offset && offset <= place.end) {
            return word;
        }
    }
    return NULL;
}

/* ---- Scopes ---- */

#define KIND(name) (1U << NAME_##name)

static const unsigned UNITS = KIND(STATE) | KIND(LAYER) | KIND(NODE);
static const unsigned FUNCTIONS = KIND(QUERY) | KIND(CURVE) | KIND(FORMULA);
static const unsigned VALUES = KIND(VARIABLE) | KIND(TRIGGER) | KIND(CONSTANT) | KIND(TUNING) |
                               KIND(FORMULA) | KIND(MEMBER) | KIND(ENUM) | KIND(TYPE) |
                               KIND(QUERY) | KIND(CURVE);

/* A part's parameter may stand for nearly anything. */
static unsigned kinds_for(Referent referent)
{
    switch (referent) {
    case REFERS_BY_KIND:
    case REFERS_NOTHING:
        break;
    case REFERS_VALUE:
        return KIND(PARAMETER) | VALUES;
    case REFERS_ACTION:
        return KIND(PARAMETER) | KIND(ACTION) | KIND(VARIABLE);
    case REFERS_TASK:
        return KIND(PARAMETER) | KIND(TASK);
    case REFERS_HOOK:
        return KIND(ACTION) | KIND(QUERY) | KIND(TASK);
    case REFERS_VARIABLE:
        return KIND(PARAMETER) | KIND(VARIABLE) | KIND(TRIGGER);
    case REFERS_TRIGGER:
        return KIND(PARAMETER) | KIND(TRIGGER);
    case REFERS_TYPE:
        return KIND(ENUM) | KIND(TYPE);
    case REFERS_STATE:
        return KIND(PARAMETER) | KIND(STATE);
    case REFERS_CHILD:
        return KIND(STATE);
    case REFERS_UNIT:
        return KIND(PARAMETER) | UNITS;
    case REFERS_PART:
        return KIND(PARAMETER) | KIND(PART);
    case REFERS_PARAMETER:
        return KIND(PARAMETER);
    case REFERS_TUNABLE:
        return KIND(TUNING) | KIND(CURVE);
    case REFERS_PRESET:
        return KIND(PRESET);
    case REFERS_PHASE:
        return KIND(PHASE);
    }
    return 0;
}

/* What a part's parameter stands for. */
static Referent parameter_referent(const Syntax *details)
{
    const char *type = syntax_short_form(details, "type");
    const Syntax *fallback = syntax_get(details, "default");
    type = type ? type : fallback && fallback->kind == SYNTAX_MAP ? "node" : "";
    return text_equal(type, "node")     ? REFERS_PART
           : text_equal(type, "state")  ? REFERS_UNIT
           : text_equal(type, "action") ? REFERS_ACTION
                                        : REFERS_VALUE;
}

/* The declaration of the parameter that a value is the argument or the default of, or NULL. */
static const Syntax *parameter_for(FileList files, const Syntax *value)
{
    const Syntax *map = value->key ? value->parent : NULL;
    if (!map || !map->shape || map->shape->refers != REFERS_PARAMETER) {
        return map && text_equal(value->key->text, "default") ? map : NULL;
    }
    const char *name = syntax_text(map->parent, "use");
    const Syntax *part = NULL;
    for (size_t i = 0; name && !part && i < files.count; i++) {
        part = syntax_get(syntax_get(file_tree(files.items[i])->root, "parts"), name);
    }
    return syntax_get(syntax_get(part, "params"), value->key->text);
}

static Referent referent_of(FileList files, const Word *word, const Shape *shape)
{
    const Syntax *value = word->scalar->is_key ? word->scalar->parent : word->scalar;
    const Syntax *parameter = parameter_for(files, value);
    Referent referent = parameter ? parameter_referent(parameter)
                        : shape   ? shape->refers
                                  : REFERS_NOTHING;
    bool is_key = shape && names_its_keys(shape);
    if (referent == REFERS_BY_KIND) {
        referent = !is_key && shape->scalar == SCALAR_CODE ? REFERS_VALUE : REFERS_NOTHING;
    }
    Token last = word->before[0];
    if (referent == REFERS_NOTHING || last.kind == TOKEN_END) {
        return referent;
    }
    if (last.kind == TOKEN_INTEGER || last.kind == TOKEN_REAL) {
        return REFERS_NOTHING;
    }
    if (token_is(last, "(") && token_is(word->before[1], "in")) {
        return REFERS_UNIT;
    }
    bool is_raise = token_is(last, "raise") && word->before[1].kind == TOKEN_END;
    return referent == REFERS_ACTION && is_raise ? REFERS_TRIGGER : REFERS_VALUE;
}

/* What follows a word that is written tells a value from a function of the same name. */
static unsigned narrow_kinds(const Word *word, Referent referent, unsigned kinds)
{
    const char *rest = word->scalar->text + word->end;
    Token next = scan_token(rest);
    if (rest[0] == '.' && starts_word(rest + 1)) {
        return kinds & UNITS
                   ? UNITS
                   : kinds & (KIND(ENUM) | KIND(VARIABLE) | KIND(TRIGGER) | KIND(PARAMETER));
    }
    if (referent == REFERS_VALUE && token_is(next, "(")) {
        return kinds & (FUNCTIONS | KIND(TYPE) | KIND(PARAMETER));
    }
    bool is_assigned = next.length > 0 && next.start[next.length - 1] == '=';
    return referent == REFERS_ACTION && is_assigned ? kinds & ~KIND(ACTION) : kinds;
}

static const Declaration *unit_around(const Syntax *value)
{
    for (; value; value = value->parent) {
        const Syntax *name = syntax_get(value, "name");
        const Declaration *found = name ? declaration_of(name) : NULL;
        found = found || !value->key ? found : declaration_of(value->key);
        if (found && (1U << found->kind) & (UNITS | KIND(PART))) {
            return found;
        }
    }
    return NULL;
}

static const char *part_used_by(FileList files, const char *name)
{
    EACH (File, file, files) {
        EACH (const Declaration, declaration, file_outline(file)->all) {
            if (text_equal(declaration->name->text, name) &&
                syntax_text(declaration->details, "use")) {
                return syntax_text(declaration->details, "use");
            }
        }
    }
    return NULL;
}

/* The record that a variable, a parameter or a field so called has or points to; or else the name.
 */
static const char *type_called(Arena *arena, FileList files, const char *name)
{
    EACH (File, file, files) {
        EACH (const Declaration, declaration, file_outline(file)->all) {
            bool has_type =
                (1U << declaration->kind) & (KIND(VARIABLE) | KIND(PARAMETER) | KIND(FIELD)) &&
                text_equal(declaration->name->text, name);
            const char *type = has_type ? syntax_short_form(declaration->details, "type") : NULL;
            if (type) {
                return arena_copy(arena, type, strcspn(type, " *"));
            }
        }
    }
    return name;
}

/* The nearest `use` beside the value or around it, but not beyond the unit. */
static const char *part_beside(const Syntax *value, const Declaration *unit)
{
    while (value && !syntax_get(value, "use") && !(unit && value == unit->details)) {
        value = value->parent;
    }
    return syntax_text(value, "use");
}

/* The `memory` of `x + memory[lead]`, if the text ends there. */
static const char *last_name(Arena *arena, const char *text, size_t end)
{
    for (size_t depth = 0; end > 0 && (depth > 0 || text[end - 1] == ']'); end--) {
        depth += text[end - 1] == ']';
        depth -= text[end - 1] == '[';
    }
    size_t start = end;
    while (start > 0 && !strchr(" .,([+-*/%<>=&|^~", text[start - 1])) {
        start--;
    }
    return arena_copy(arena, text + start, end - start);
}

/* Of which the word must be a field: as in `memory[lead].at`, or a scenario's `post: {x: 1}`. */
static const char *whole_before(Arena *arena, const Word *word, const Shape *shape)
{
    const Syntax *value = word->scalar->parent;
    const char *text = word->scalar->text;
    if (word->start == word->path && word->start >= 2 && text[word->start - 2] == ']' &&
        text[word->start - 1] == '.') {
        return last_name(arena, text, word->start - 1);
    }
    if (!word->scalar->is_key || !shape || !shape->null_is_a_value) {
        return NULL;
    }
    while (value && !value->key) {
        value = value->parent;
    }
    return value ? last_name(arena, value->key->text, strlen(value->key->text)) : NULL;
}

Scope scope_of(Arena *arena, FileList files, const Word *word, const Shape *shape)
{
    Scope scope = {word->scalar, referent_of(files, word, shape),
                   .unit = unit_around(word->scalar)};
    scope.kinds = narrow_kinds(word, scope.referent, kinds_for(scope.referent));
    scope.owner = whole_before(arena, word, shape);
    if (scope.owner) {
        scope.record = type_called(arena, files, scope.owner);
        scope.kinds = KIND(FIELD);
    } else if (word->start > word->path) {
        const char *path =
            arena_copy(arena, word->scalar->text + word->path, word->start - word->path - 1);
        scope.owner = strrchr(path, '.') ? strrchr(path, '.') + 1 : path;
        scope.part = part_used_by(files, scope.owner);
        scope.kinds &= ~KIND(PARAMETER);
        if (scope.kinds & KIND(VARIABLE)) {
            scope.record = type_called(arena, files, scope.owner);
            scope.kinds |= KIND(FIELD);
        }
    } else if (scope.referent == REFERS_PARAMETER || scope.referent == REFERS_CHILD) {
        scope.part = part_beside(word->scalar, scope.unit);
    }
    return scope;
}

static bool is_called(const Declaration *declaration, const char *name)
{
    return declaration && name && text_equal(declaration->name->text, name);
}

size_t nearness(Scope scope, const Declaration *declaration)
{
    const Declaration *owner = declaration->owner;
    if (!(scope.kinds & 1U << declaration->kind)) {
        return 0;
    }
    bool is_of_part = is_called(owner, scope.part) && owner->kind == NAME_PART;
    if (declaration->kind == NAME_FIELD) {
        return is_called(owner, scope.record) && owner->kind != NAME_TASK;
    }
    if (scope.owner || scope.referent == REFERS_PARAMETER) {
        return is_of_part || is_called(owner, scope.owner);
    }
    if (scope.referent == REFERS_CHILD) {
        return is_of_part || owner == scope.unit;
    }
    if (owner && !syntax_contains(owner->details, scope.from)) {
        return declaration->kind == NAME_MEMBER || (1U << declaration->kind) & UNITS;
    }
    /* A hook's parameters and memory are for its C. */
    if (owner && (1U << owner->kind) & kinds_for(REFERS_HOOK)) {
        return 0;
    }
    if (declaration->kind == NAME_PARAMETER) {
        Referent own = parameter_referent(declaration->details);
        bool takes_value =
            scope.kinds & (KIND(VARIABLE) | KIND(TRIGGER) | KIND(TASK) | KIND(CURVE));
        if (own == REFERS_VALUE
                ? !takes_value
                : own != scope.referent && !(own == REFERS_UNIT && scope.kinds & UNITS)) {
            return 0;
        }
    }
    size_t depth = 2;
    for (; owner; owner = owner->owner) {
        depth++;
    }
    return depth;
}
