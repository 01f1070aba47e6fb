/* Completion. A letter is put in at the cursor and its line is made whole, so that the file's tree
 * has a word there, and with it a shape. */
#include "base/identifier.h"
#include "base/text.h"
#include "model/operators.h"
#include "tools/edit/assist.h"
#include "tools/edit/scope.h"

#include <string.h>

enum { MOST_COMPLETIONS = 2000 };

typedef struct {
    Arena *arena;
    FileList files;
    const Word *word;
    const char *typed;
    Map offered;
    Completions result;
} Completer;

/* ---- The line at the cursor ---- */

/* What would close the quote and the brackets that some of a line leaves open. NULL in a comment.
 */
static const char *closers_for(Arena *arena, const char *line)
{
    char *open = NEW_ARRAY(arena, char, strlen(line) + 1) + strlen(line); /* it grows backward */
    char last = ':';
    for (const char *at = line; *at; at++) {
        bool is_in_quote = *open == '"' || *open == '\'';
        bool starts_value = strchr(":,[{-", last);
        if (*at == *open) {
            open += !(*at == '"' && last == '\\');
        } else if (!is_in_quote && *at == '#' && (at == line || at[-1] == ' ')) {
            return NULL;
        } else if (!is_in_quote && starts_value && strchr("\"'[{", *at)) {
            *--open = (char)(*at == '[' ? ']' : *at == '{' ? '}' : *at);
        }
        last = (char)(*at == ' ' ? last : *at);
    }
    return open;
}

/* NULL in a comment. */
static File *with_probe(Arena *arena, File *file, size_t offset)
{
    Place before = {file, file_line_start(file, offset), offset};
    Place after = {file, offset, file_line_end(file, offset)};
    const char *head = arena_format(arena, "%s_", place_text(arena, before));
    const char *tail = place_text(arena, after);
    const char *line = arena_format(arena, "%s%s", head, tail);
    const char *closers = closers_for(arena, head);
    const char *left_open = closers_for(arena, line);
    if (!closers) {
        return NULL;
    }
    const char *rest = skip_word(line + strspn(line, " -"));
    rest += strspn(rest, " ");
    if (!*rest || *rest == '#') {
        tail = ":";
    } else if (*closers && (!left_open || *left_open) && file_tree(file)->is_broken) {
        tail = closers;
    }
    Edit edit = {0};
    edit_splice(arena, &edit, after, arena_format(arena, "_%s", tail));
    return edit_apply(arena, edit, file);
}

/* ---- Offers ---- */

/* Editors filter as they see fit, so only a list that is too long is filtered here. */
static Completion *offer(Completer *completer, NameKind kind, const char *text)
{
    Completions *result = &completer->result;
    Completion *completion = MAKE(completer->arena, Completion, kind, .text = text);
    if (result->items.count >= MOST_COMPLETIONS ||
        (result->items.count >= MOST_COMPLETIONS / 2 && !strstr(text, completer->typed))) {
        result->is_partial = true;
    } else if (map_add(completer->arena, &completer->offered, text)) {
        PUSH(completer->arena, result->items, completion);
    }
    return completion;
}

static void offer_words(Completer *completer, const char *words)
{
    StringList list = text_words(completer->arena, words);
    EACH (const char, word, list) {
        offer(completer, NAME_WORD, word);
    }
}

static void offer_keys(Completer *completer, const Shape *shape, const Syntax *map)
{
    for (const Key *key = shape->keys; key && key->name; key++) {
        if (takes_key(shape, key) && !syntax_get(map, key->name)) {
            Completion *completion = offer(completer, NAME_KEY, key->name);
            completion->summary = key->shape->title;
            completion->doc = key->description;
        }
    }
}

/* With the names of its owners, as far as those are steps of a path. */
static const char *path_of(Arena *arena, const Declaration *declaration)
{
    const Declaration *owner = declaration->owner;
    return owner && owner->kind != NAME_PART
               ? arena_format(arena, "%s.%s", path_of(arena, owner), declaration->name->text)
               : declaration->name->text;
}

/* The nearest of several states or members of one name is the one that the name alone means. */
static void offer_declarations(Completer *completer, Scope scope)
{
    typedef struct {
        size_t nearness, count;
    } Nearest;
    Arena *arena = completer->arena;
    DeclarationList visible = {0};
    Map by_name = {0};
    EACH (File, file, completer->files) {
        EACH (Declaration, declaration, file_outline(file)->all) {
            size_t near = nearness(scope, declaration);
            if (near == 0 || declaration->name == completer->word->scalar) {
                continue;
            }
            Nearest *nearest = MAP_ENTRY(arena, &by_name, declaration->name->text, Nearest);
            nearest->count =
                near > nearest->nearness ? 1 : nearest->count + (near == nearest->nearness);
            nearest->nearness = near > nearest->nearness ? near : nearest->nearness;
            PUSH(arena, visible, declaration);
        }
    }
    EACH (const Declaration, declaration, visible) {
        const char *name = declaration->name->text;
        const Nearest *nearest = map_get(&by_name, name);
        bool is_clear = scope.owner ||
                        (nearest->count == 1 && nearest->nearness == nearness(scope, declaration));
        Completion *completion =
            offer(completer, declaration->kind, is_clear ? name : path_of(arena, declaration));
        const char *details = describe_details(arena, declaration, NULL);
        completion->summary = arena_format(arena, "%s%s", name_noun(declaration->kind), details);
        completion->doc = syntax_text(declaration->details, "doc");
    }
}

/* Those that need no declaration, from where they are used. */
static void offer_plain_hooks(Completer *completer, Scope scope)
{
    EACH (File, file, completer->files) {
        EACH (const Syntax, call, file_outline(file)->calls) {
            NameKind kind = call->shape->refers == REFERS_TASK ? NAME_TASK : NAME_ACTION;
            const char *end = skip_word(call->text);
            if (scope.kinds & 1U << kind && end > call->text && (!*end || text_equal(end, "()")) &&
                call != completer->word->scalar) {
                const char *name =
                    arena_copy(completer->arena, call->text, (size_t)(end - call->text));
                offer(completer, kind, name)->summary = name_noun(kind);
            }
        }
    }
}

static void offer_built_in(Completer *completer, Referent referent, const char *key)
{
    StringList names = {0};
    if (referent == REFERS_TYPE) {
        names = built_in_types(completer->arena);
    } else if (referent == REFERS_ACTION) {
        offer_words(completer, "raise");
    } else if (referent == REFERS_VALUE) {
        offer_words(completer, is_among(key, "|wait|repeat|retry|") ? "forever"
                               : text_equal(key, "keep")            ? "until_used"
                               : text_equal(key, "clock")           ? "variable"
                                                                    : "");
        offer_words(completer, "elapsed dt true false not and or");
        names = builtin_function_names(completer->arena);
    }
    EACH (const char, name, names) {
        const Operator *function = referent == REFERS_VALUE ? builtin_function(name) : NULL;
        offer(completer, function ? NAME_FUNCTION : NAME_WORD, name)->summary =
            function ? function->usage : "type";
    }
}

static void offer_values(Completer *completer, const Shape *shape, const char *key)
{
    Scope scope = scope_of(completer->arena, completer->files, completer->word, shape);
    for (size_t i = 0; shape->words && shape->words[i]; i++) {
        offer(completer, NAME_WORD, shape->words[i]);
    }
    offer_words(completer, shape->scalar == SCALAR_BOOL ? "true false" : "");
    /* The keys that are values are the cases of a `switch`. */
    bool is_case = names_its_keys(shape) && scope.referent == REFERS_VALUE;
    scope.kinds &= is_case ? 1U << NAME_MEMBER | 1U << NAME_CONSTANT : ~0U;
    offer_declarations(completer, scope);
    if (is_case) {
        offer_words(completer, "else");
    } else if (!scope.owner) {
        offer_plain_hooks(completer, scope);
        offer_built_in(completer, scope.referent, key ? key : "");
    }
}

/* In a definition that extends another, declaring a name again changes what was inherited. */
static void offer_inherited(Completer *completer, const Syntax *key)
{
    const Declaration *own = declaration_of(key);
    if (!own || own->owner || !syntax_get(file_tree(key->file)->root, "extends")) {
        return;
    }
    EACH (File, file, completer->files) {
        EACH (const Declaration, other, file_outline(file)->top) {
            if (file != key->file && other->kind == own->kind) {
                offer(completer, other->kind, other->name->text)->summary = name_noun(other->kind);
            }
        }
    }
}

/* A word that is all of a value, or its first key, could yet become either. */
static void offer_all(Completer *completer)
{
    const Syntax *scalar = completer->word->scalar;
    const Syntax *value = scalar->is_key ? scalar->parent : scalar;
    const Shape *shape = value->shape;
    bool is_alone = !scalar->is_key || (value->items.count == 1 && !value->style);
    bool may_be_key = scalar->is_key || (value->key && file_line(value->file, value->entry) <
                                                           file_line(value->file, value->start));
    if (shape && may_be_key) {
        offer_keys(completer, shape, value);
    }
    if (shape && (names_its_keys(shape) ? may_be_key
                                        : (is_alone || shape->null_is_a_value) && shape->scalar)) {
        offer_values(completer, shape, key_text(value));
    }
    offer_inherited(completer, scalar);
}

Completions complete(Arena *arena, Project *project, File *file, size_t offset)
{
    Completer completer = {arena, .result.place = {file, offset, offset}};
    File *probed = with_probe(arena, file, offset);
    if (!probed) {
        return completer.result;
    }
    project = project_with(arena, project, (FileList){&probed, 1});
    probed = project_file(project, file->source.path);
    completer.word = word_at(arena, probed, offset);
    if (completer.word) {
        completer.result.place.start =
            scalar_place(completer.word->scalar, completer.word->start, completer.word->end).start;
        completer.typed = place_text(arena, completer.result.place);
        completer.files = project_reach(arena, project, project_home(arena, project, probed));
        offer_all(&completer);
    }
    return completer.result;
}
