/* Memory that is freed all at once. Whatever is made for one definition lives in one arena, so no
 * pass has clean-up code. Running out of memory ends the program with a message. */
#pragma once

#include <stdarg.h>
#include <stddef.h>

#if defined(__GNUC__) && !defined(__clang__) /* To MinGW, plain `printf` means one without %zu. */
#define PRINTF_LIKE(format_at) __attribute__((format(gnu_printf, format_at, (format_at) + 1)))
#elif defined(__clang__)
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define PRINTF_LIKE(format_at)
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct Arena Arena;

Arena *arena_create(void);
void arena_destroy(Arena *arena);

/* The memory is zeroed. */
void *arena_alloc(Arena *arena, size_t size);

/* For a block that nothing points to any more. Only a large one is freed before the arena is. */
void arena_give_back(Arena *arena, void *memory, size_t size);
#define NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (count)))

/* A new value with these initializers: MAKE(arena, Note, span, .text = "here"). */
#define MAKE(arena, Type, ...) ((Type *)arena_clone(arena, &(Type){__VA_ARGS__}, sizeof(Type)))
#define COPY(arena, pointer) arena_clone(arena, pointer, sizeof *(pointer))
void *arena_clone(Arena *arena, const void *value, size_t size);

/* Each returns a string that ends in a zero. */
char *arena_copy(Arena *arena, const char *bytes, size_t length);
char *arena_string(Arena *arena, const char *string);
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
char *arena_vformat(Arena *arena, const char *format, va_list arguments);
