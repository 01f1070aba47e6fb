#include "read/steps.h"

/* Up to here, comparing keys is faster than hashing them. */
enum { FEW_KEYS = 12 };

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    Map owners;         /* for each text, the key that has it */
    const Yaml *echoed; /* what the key before this one repeated */
    Yaml settled;
} Settler;

static bool is_merge(const Yaml *key)
{
    return key->kind == YAML_SCALAR && key->is_plain && text_equal(key->text, "<<");
}

static bool is_plainly_settled(const Yaml *map)
{
    for (size_t i = 0; i < map->keys.count; i++) {
        const Yaml *key = map->keys.items[i];
        if (i >= FEW_KEYS || key->kind != YAML_SCALAR || key->is_broken || is_merge(key) ||
            yaml_key(map, key->text) != key) {
            return false;
        }
    }
    return true;
}

static void keep_entry(Settler *settler, const Yaml *map, size_t index)
{
    PUSH(settler->arena, settler->settled.keys, map->keys.items[index]);
    PUSH(settler->arena, settler->settled.items, map->items.items[index]);
}

static void merge_one(Settler *settler, const Yaml *map)
{
    settler->settled.is_broken |= map->is_broken || map->kind != YAML_MAP;
    if (map->kind != YAML_MAP && !map->is_broken) {
        diagnostic_help(
            report(settler->diagnostics, CODE_YAML, map->span, "`<<` merges only mappings"),
            "write `<<: *anchor` or `<<: [*first, *second]`");
    }
    for (size_t i = 0; i < map->keys.count; i++) {
        const Yaml *key = map->keys.items[i];
        if (!map_get(&settler->owners, key->text)) {
            map_put(settler->arena, &settler->owners, key->text, key);
            keep_entry(settler, map, i);
        }
    }
}

static void merge(Settler *settler, const Yaml *value)
{
    if (value->kind != YAML_LIST) {
        merge_one(settler, value);
        return;
    }
    EACH (const Yaml, item, value->items) {
        merge_one(settler, item);
    }
}

static bool claim_key(Settler *settler, const Yaml *key)
{
    if (key->is_broken) {
        return false;
    }
    if (key->kind != YAML_SCALAR) {
        report(settler->diagnostics, CODE_YAML, key->span, "a key must be text");
        return false;
    }
    const Yaml *first = map_get(&settler->owners, key->text);
    /* Keys that repeat in a row are one mistake: mostly a list item without its dash. */
    if (first && (!settler->echoed || settler->echoed == first)) {
        Diagnostic *message = report(settler->diagnostics, CODE_REPEATED_KEY, key->span,
                                     "the key `%s` is repeated", key->text);
        diagnostic_note(message, first->span, "it was first written here");
        diagnostic_help(message, "join the two, or remove one; if this starts another item of a "
                                 "list, put `- ` before it");
    }
    settler->echoed = first;
    if (first) {
        return false;
    }
    map_put(settler->arena, &settler->owners, key->text, key);
    return true;
}

void settle_keys(Arena *arena, Diagnostics *diagnostics, Yaml *map)
{
    if (is_plainly_settled(map)) {
        return;
    }
    Settler settler = {.arena = arena, .diagnostics = diagnostics};
    bool *is_claimed = NEW_ARRAY(arena, bool, map->keys.count);
    for (size_t i = 0; i < map->keys.count; i++) {
        is_claimed[i] = claim_key(&settler, map->keys.items[i]);
    }
    for (size_t i = 0; i < map->keys.count; i++) {
        if (!is_claimed[i]) {
            map->is_broken = true;
        } else if (is_merge(map->keys.items[i])) {
            merge(&settler, map->items.items[i]);
        } else {
            keep_entry(&settler, map, i);
        }
    }
    map->keys = settler.settled.keys;
    map->items = settler.settled.items;
    map->is_broken |= settler.settled.is_broken;
}
