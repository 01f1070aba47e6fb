#include "base/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SEPARATE_ALLOCATIONS
#endif
#endif

/* AddressSanitizer sees an overrun only if each allocation is a chunk of its own. */
#if defined(SEPARATE_ALLOCATIONS) || defined(__SANITIZE_ADDRESS__)
enum { CHUNK_SIZE = 0 };
#else
enum { CHUNK_SIZE = 256 * 1024 };
#endif

/* An allocation of this size always has a chunk of its own. */
enum { WORTH_A_SEARCH = 256 * 1024 };

typedef struct Chunk {
    struct Chunk *previous;
    alignas(max_align_t) char bytes[];
} Chunk;

struct Arena {
    Chunk *chunks;
    char *next;
    size_t room;
};

static void *allocate(size_t size)
{
    void *memory = calloc(1, size);
    if (!memory) {
        fputs("etho: error: out of memory\n", stderr);
        exit(1);
    }
    return memory;
}

static char *add_chunk(Arena *arena, size_t size)
{
    Chunk *chunk = allocate(sizeof(Chunk) + size);
    chunk->previous = arena->chunks;
    arena->chunks = chunk;
    return chunk->bytes;
}

Arena *arena_create(void)
{
    return allocate(sizeof(Arena));
}

void arena_destroy(Arena *arena)
{
    while (arena->chunks) {
        Chunk *chunk = arena->chunks;
        arena->chunks = chunk->previous;
        free(chunk);
    }
    free(arena);
}

void *arena_alloc(Arena *arena, size_t size)
{
    if (size == 0 || size > CHUNK_SIZE / 4) {
        return add_chunk(arena, size);
    }
    size = (size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
    if (size > arena->room) {
        arena->next = add_chunk(arena, CHUNK_SIZE);
        arena->room = CHUNK_SIZE;
    }
    arena->next += size;
    arena->room -= size;
    return arena->next - size;
}

void arena_give_back(Arena *arena, void *memory, size_t size)
{
    if (size < WORTH_A_SEARCH) {
        return;
    }
    Chunk **link = &arena->chunks;
    while (*link && (*link)->bytes != memory) {
        link = &(*link)->previous;
    }
    Chunk *chunk = *link;
    if (chunk) {
        *link = chunk->previous;
        free(chunk);
    }
}

void *arena_clone(Arena *arena, const void *value, size_t size)
{
    return memcpy(arena_alloc(arena, size), value, size);
}

char *arena_copy(Arena *arena, const char *bytes, size_t length)
{
    return memcpy(arena_alloc(arena, length + 1), bytes, length);
}

char *arena_string(Arena *arena, const char *string)
{
    return arena_copy(arena, string, strlen(string));
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments)
{
    char short_text[256];
    va_list again;
    va_copy(again, arguments);
    size_t length = (size_t)vsnprintf(short_text, sizeof short_text, format, arguments);
    char *text = arena_alloc(arena, length + 1);
    if (length < sizeof short_text) {
        memcpy(text, short_text, length);
    } else {
        vsnprintf(text, length + 1, format, again);
    }
    va_end(again);
    return text;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}
