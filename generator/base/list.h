/* Growing lists of pointers, in an arena. A zeroed list is empty. */
#pragma once

#include "base/arena.h"

// NOLINTBEGIN(bugprone-macro-parentheses): types and declared names cannot be parenthesized.
#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        Type **items;                                                                              \
        size_t count;                                                                              \
    }

#define PUSH(arena, list, item)                                                                    \
    do {                                                                                           \
        (list).items = list_make_room(arena, (list).items, (list).count);                          \
        (list).items[(list).count] = (item);                                                       \
        (list).count++;                                                                            \
    } while (0)

/* EACH (Unit, child, unit->children) { ... }. The list must not grow meanwhile. */
#define EACH(Type, name, list)                                                                     \
    for (Type **name##_at = (Type **)(list).items, *name = NULL;                                   \
         name##_at && name##_at != (Type **)(list).items + (list).count && (name = *name##_at, 1); \
         name##_at++)
// NOLINTEND(bugprone-macro-parentheses)

/* Adds the items of another list, which must be a variable. */
#define PUSH_ALL(arena, list, more)                                                                \
    do {                                                                                           \
        for (size_t pushed = 0; pushed < (more).count; pushed++) {                                 \
            PUSH(arena, list, (more).items[pushed]);                                               \
        }                                                                                          \
    } while (0)

/* `compare` gets pointers to two items, as from qsort. */
#define SORT(list, compare) list_sort((void *)(list).items, (list).count, compare)

#define LAST(list) ((list).items[(list).count - 1])

typedef LIST(const char) StringList;

/* Returns `items`, or a copy of them with room for one more. */
void *list_make_room(Arena *arena, void *items, size_t count);

void list_sort(void *items, size_t count, int (*compare)(const void *, const void *));

/* For SORT. */
int compare_strings(const void *a, const void *b);
