/* A hash map from strings to pointers, in an arena. A zeroed map is empty. It cannot be iterated,
 * so no output ever depends on the order of a hash. */
#pragma once

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    struct MapEntry *entries;
    size_t count, capacity;
} Map;

/* NULL if the key is absent. */
void *map_get(const Map *map, const char *key);

/* Adds or replaces. The key is not copied. */
void map_put(Arena *arena, Map *map, const char *key, const void *value);

/* The key's value, which is made, zeroed, if there is none. */
#define MAP_ENTRY(arena, map, key, Type) ((Type *)map_entry(arena, map, key, sizeof(Type)))
void *map_entry(Arena *arena, Map *map, const char *key, size_t size);

/* For a map that is a set. Says whether the key is new. */
bool map_add(Arena *arena, Map *map, const char *key);

/* FNV-1a. */
uint64_t string_hash(const char *text);
