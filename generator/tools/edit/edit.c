#include "tools/edit/edit.h"

#include "base/text.h"
#include "tools/edit/style.h"

#include <string.h>

/* What an edit means, as a change of the tree. */
typedef struct {
    const Syntax *removed;
    const Syntax *replaced, *replacement;
    const Syntax *collection; /* gains the entry below */
    size_t index;             /* as the entries are before the edit */
    const char *key;
    const Syntax *value;
    bool keeps_comments;
} Change;

/* ---- Reading the result back ---- */

static void spell(Text *text, const Syntax *value, const Change *change);

static void spell_entry(Text *text, const char *key, const Syntax *value, const Change *change)
{
    text_add(text, key ? "\1" : "\2");
    text_add(text, key ? key : "");
    text_add(text, "\3");
    spell(text, value, change);
    text_add(text, "\4");
}

/* The tree with the change made, in a form that shows no style. All empty values are alike. */
static void spell(Text *text, const Syntax *value, const Change *change)
{
    static const Change none = {0};
    if (value == change->replaced) {
        spell(text, change->replacement, &none);
        return;
    }
    text_add(text, value->kind == SYNTAX_ALIAS ? "\5" : "");
    text_add(text, is_among(value->text, "|~|null|Null|NULL|") ? "" : value->text);
    for (size_t i = 0; i <= value->items.count; i++) {
        if (value == change->collection && i == change->index) {
            spell_entry(text, change->key, change->value, &none);
        }
        if (i < value->items.count && value->items.items[i] != change->removed) {
            spell_entry(text, key_text(value->items.items[i]), value->items.items[i], change);
        }
    }
}

static size_t count_hashes(const File *file)
{
    size_t count = 0;
    for (const char *at = file->source.text; (at = strchr(at, '#')); at++) {
        count++;
    }
    return count;
}

static Edit checked(Arena *arena, Edit edit, const Syntax *target, Change change)
{
    File *file = target->file;
    const char *place = describe_place(arena, file, target->start);
    Arena *scratch = arena_create();
    File *edited = edit_apply(scratch, edit, file);
    const Tree *tree = file_tree(edited);
    Text meant = {.arena = scratch};
    Text made = {.arena = scratch};
    spell(&meant, file_tree(file)->root, &change);
    if (tree->root) {
        spell(&made, tree->root, &(Change){0});
    }
    if (tree->is_broken || !text_equal(text_string(&meant), text_string(&made))) {
        edit = edit_refuse(arena,
                           "the YAML at %s would mean something else after this edit, as when an "
                           "alias loses its anchor; make it in the text",
                           place);
    } else if (change.keeps_comments && count_hashes(edited) < count_hashes(file)) {
        edit = edit_refuse(arena, "a comment near %s would be lost", place);
    }
    arena_destroy(scratch);
    return edit;
}

/* ---- What cannot be edited ---- */

static const Syntax *first_alias_into(const Syntax *value, const Syntax *outer)
{
    const Syntax *alias = value->kind == SYNTAX_ALIAS ? NULL : value->linked;
    alias = alias && syntax_contains(outer, alias) ? NULL : alias;
    for (size_t i = 0; i < value->items.count && !alias; i++) {
        alias = first_alias_into(value->items.items[i], outer);
    }
    return alias;
}

/* Why the text of a value must not change, or NULL. `lost` is what goes altogether, or NULL. */
static const char *obstacle(Arena *arena, const Syntax *value, const Syntax *lost)
{
    const Tree *tree = file_tree(value->file);
    if (tree->is_broken) {
        return arena_format(arena, "%s is not YAML; correct that first",
                            describe_place(arena, value->file, tree->mistake));
    }
    const Syntax *alias = lost ? first_alias_into(lost, lost) : NULL;
    for (const Syntax *outer = value; outer && !alias; outer = outer->parent) {
        alias = outer->kind == SYNTAX_ALIAS ? outer : outer->linked;
    }
    return alias ? arena_format(arena, "this text is shared through the alias `*%s` at %s",
                                alias->text, describe_place(arena, alias->file, alias->start))
                 : NULL;
}

static const Syntax *own_entry(const Syntax *map, const char *key)
{
    const Syntax *found = syntax_get(map, key);
    return found && found->parent == map ? found : NULL;
}

/* Without the entry, a `<<` would supply another of its name. */
static bool hides_merged_entry(const Syntax *entry)
{
    const Syntax *merged = entry->key ? own_entry(entry->parent, "<<") : NULL;
    Syntax alone = {SYNTAX_MAP, .items = {(Syntax **)&merged, 1}};
    return merged && merged != entry && syntax_get(&alone, entry->key->text);
}

static const char *obstacle_to_leaving(Arena *arena, const Syntax *entry, const Syntax *lost)
{
    if (!entry->parent || entry->is_key) {
        return "only an entry of a list or a mapping can be taken out";
    }
    if (!entry->parent->parent && entry->parent->items.count == 1) {
        return "the file would be empty";
    }
    if (hides_merged_entry(entry)) {
        return arena_format(arena, "the `<<` beside `%s` would bring it back", entry->key->text);
    }
    return obstacle(arena, entry->parent, lost);
}

/* ---- Adding ---- */

/* A part's parameter and a tuning value have two short forms. */
const char *short_key_of(const Shape *shape)
{
    const Shape *fallback = shape_within(shape, "default");
    if (!shape || !shape->keys || (fallback && fallback->keys)) {
        return NULL;
    }
    return shape->refers == REFERS_ACTION ? "do"
           : shape->refers == REFERS_TYPE ? "type"
           : shape->scalar != SCALAR_CODE ? (shape->keys->is_required ? shape->keys->name : NULL)
           : shape_within(shape, "value") ? "value"
                                          : NULL;
}

static const char *short_key(const Syntax *value)
{
    const Shape *shape = value->shape;
    return shape && (value->kind == SYNTAX_LIST ? shape->items != NULL : shape->scalar)
               ? short_key_of(shape)
               : NULL;
}

static bool is_lone_item(const Syntax *value)
{
    const Shape *item = shape_within(value->shape, NULL);
    return item && (value->kind == SYNTAX_MAP ? item->keys && value->shape->keys == item->keys
                                              : item->scalar != SCALAR_NONE);
}

/* Adds the splices, and says what they mean. It gives the reason if it cannot. */
static const char *add(Arena *arena, Edit *edit, Change *change, const Syntax *collection)
{
    const char *key = change->key;
    SyntaxKind kind = key ? SYNTAX_MAP : SYNTAX_LIST;
    bool is_empty = syntax_is_empty(collection);
    const char *first = key && collection->kind != kind ? short_key(collection) : NULL;
    if (key && (own_entry(collection, key) || (first && !is_empty && text_equal(first, key)))) {
        return arena_format(arena, "there is a `%s` here already", key);
    }
    if (collection->kind == kind && !is_empty) {
        change->collection = collection;
        change->index =
            change->index < collection->items.count ? change->index : collection->items.count;
        insert_entry(arena, edit, collection, change->index, key, change->value);
        return NULL;
    }
    if (!is_empty && !(key ? first != NULL : is_lone_item(collection))) {
        return arena_format(arena, "the value at %s is not a %s",
                            describe_place(arena, collection->file, collection->start),
                            key ? "mapping" : "list");
    }
    Syntax *grown = new_collection(arena, kind);
    if (!is_empty && change->index > 0) {
        add_new_entry(arena, grown, first, collection);
    }
    add_new_entry(arena, grown, key, change->value);
    if (!is_empty && change->index == 0) {
        add_new_entry(arena, grown, first, collection);
    }
    change->replaced = collection;
    change->replacement = grown;
    replace_value(arena, edit, collection, grown);
    return NULL;
}

Edit edit_add(Arena *arena, const Syntax *collection, size_t index, const char *key,
              const Syntax *value)
{
    Edit edit = {0};
    Change change = {.index = index, .key = key, .value = value, .keeps_comments = true};
    const char *refusal = obstacle(arena, collection, NULL);
    refusal = refusal ? refusal : add(arena, &edit, &change, collection);
    return refusal ? (Edit){.refusal = refusal} : checked(arena, edit, collection, change);
}

Edit edit_set(Arena *arena, const Syntax *map, const char *key, const Syntax *value)
{
    const char *first = map->kind == SYNTAX_MAP || syntax_is_empty(map) ? NULL : short_key(map);
    const Syntax *old = first && text_equal(first, key) ? map : own_entry(map, key);
    if (old) {
        return edit_replace(arena, old, value);
    }
    const Key *own = map->shape ? find_key(map->shape, key) : NULL;
    for (size_t i = 0; own && map->kind == SYNTAX_MAP && i < map->items.count; i++) {
        const Key *other = find_key(map->shape, key_text(map->items.items[i]));
        if (other && other > own) {
            return edit_add(arena, map, i, key, value);
        }
    }
    return edit_add(arena, map, SIZE_MAX, key, value);
}

/* ---- The rest ---- */

static Edit replace(Arena *arena, const Syntax *old, const Syntax *value, bool keeps_comments)
{
    if (!old->parent || old->is_key) {
        return edit_refuse(arena, "only an entry of a list or a mapping can be replaced");
    }
    Edit edit = {.refusal = obstacle(arena, old->parent, old)};
    if (edit.refusal) {
        return edit;
    }
    replace_value(arena, &edit, old, value);
    Change change = {.replaced = old, .replacement = value, .keeps_comments = keeps_comments};
    return checked(arena, edit, old, change);
}

Edit edit_replace(Arena *arena, const Syntax *old, const Syntax *value)
{
    return replace(arena, old, value, false);
}

Edit edit_wrap(Arena *arena, const Syntax *value, const char *key)
{
    Syntax *list = new_collection(arena, SYNTAX_LIST);
    add_new_entry(arena, list, NULL, value);
    Syntax *map = new_collection(arena, SYNTAX_MAP);
    const Key *known = value->shape ? find_key(value->shape, key) : NULL;
    add_new_entry(arena, map, key, known && known->shape->items ? list : value);
    return replace(arena, value, map, true);
}

Edit edit_remove(Arena *arena, const Syntax *entry)
{
    Edit edit = {.refusal = obstacle_to_leaving(arena, entry, entry)};
    if (edit.refusal) {
        return edit;
    }
    delete_entry(arena, &edit, entry, false);
    return checked(arena, edit, entry, (Change){.removed = entry});
}

Edit edit_move(Arena *arena, const Syntax *entry, const Syntax *collection, size_t index,
               const char *key)
{
    Edit edit = {0};
    Change change = {entry, .index = index, .key = key, .value = entry, .keeps_comments = true};
    const char *refusal = obstacle(arena, collection, NULL);
    if (refusal || entry->file != collection->file || syntax_contains(entry, collection)) {
        return edit_refuse(arena, "%s",
                           refusal ? refusal : "it cannot move into itself or another file");
    }
    bool stays = entry->parent == collection;
    if (stays) {
        index = index < collection->items.count ? index : collection->items.count - 1;
        change.index = index + (index > entry->index);
    }
    if (stays && (key ? entry->key && text_equal(key, entry->key->text) : !entry->key)) {
        change.collection = collection;
        reorder_entry(arena, &edit, entry, index);
    } else if (stays && index == entry->index && key && entry->key &&
               !syntax_get(collection, key)) {
        change.collection = collection;
        refusal = hides_merged_entry(entry) ? obstacle_to_leaving(arena, entry, NULL) : NULL;
        replace_key(arena, &edit, entry, key);
    } else if (!(refusal = obstacle_to_leaving(arena, entry, NULL))) {
        refusal = add(arena, &edit, &change, collection);
        delete_entry(arena, &edit, entry, true);
    }
    return refusal ? (Edit){.refusal = refusal} : checked(arena, edit, entry, change);
}
