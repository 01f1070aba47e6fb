#include "base/map.h"

#include <stdint.h>
#include <string.h>

typedef struct MapEntry {
    const char *key;
    const void *value;
    size_t hash; /* spares a look at most other keys, and at all of them when growing */
} MapEntry;

uint64_t string_hash(const char *text)
{
    uint64_t value = 0xcbf29ce484222325U;
    for (; *text; text++) {
        value = (value ^ (unsigned char)*text) * 0x100000001b3U;
    }
    return value;
}

/* The well-mixed high half is folded into the bits that pick the entry. */
static size_t hash(const char *key)
{
    uint64_t value = string_hash(key);
    return (size_t)(value ^ value >> 32);
}

static MapEntry *find(const Map *map, const char *key, size_t key_hash)
{
    size_t mask = map->capacity - 1;
    size_t at = key_hash & mask;
    while (map->entries[at].key &&
           (map->entries[at].hash != key_hash || strcmp(map->entries[at].key, key) != 0)) {
        at = (at + 1) & mask;
    }
    return &map->entries[at];
}

static void grow(Arena *arena, Map *map)
{
    Map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 8;
    map->entries = NEW_ARRAY(arena, MapEntry, map->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].key) {
            *find(map, old.entries[i].key, old.entries[i].hash) = old.entries[i];
        }
    }
    arena_give_back(arena, old.entries, old.capacity * sizeof(MapEntry));
}

void *map_get(const Map *map, const char *key)
{
    return map->count ? (void *)find(map, key, hash(key))->value : NULL;
}

void map_put(Arena *arena, Map *map, const char *key, const void *value)
{
    if (map->count * 2 >= map->capacity) {
        grow(arena, map);
    }
    size_t key_hash = hash(key);
    MapEntry *entry = find(map, key, key_hash);
    map->count += !entry->key;
    *entry = (MapEntry){key, value, key_hash};
}

void *map_entry(Arena *arena, Map *map, const char *key, size_t size)
{
    void *value = map_get(map, key);
    if (!value) {
        value = arena_alloc(arena, size);
        map_put(arena, map, key, value);
    }
    return value;
}

bool map_add(Arena *arena, Map *map, const char *key)
{
    size_t before = map->count;
    map_put(arena, map, key, key);
    return map->count > before;
}
