#include "base/list.h"

#include <stdlib.h>
#include <string.h>

/* The capacity is always the next power of two, so a list need not store it. */
void *list_make_room(Arena *arena, void *items, size_t count)
{
    if (count == 0) {
        return arena_alloc(arena, 2 * sizeof(void *));
    }
    if (count == 1 || (count & (count - 1)) != 0) {
        return items;
    }
    return memcpy(arena_alloc(arena, 2 * count * sizeof(void *)), items, count * sizeof(void *));
}

void list_sort(void *items, size_t count, int (*compare)(const void *, const void *))
{
    if (count > 1) {
        qsort(items, count, sizeof(void *), compare);
    }
}

int compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}
