/* A string that grows, in an arena. Start one as `Text text = {.arena = arena}`. */
#pragma once

#include "base/list.h"

#include <stdbool.h>

typedef struct {
    Arena *arena;
    char *bytes;
    size_t length, capacity;
} Text;

void text_add_bytes(Text *text, const char *bytes, size_t length);
void text_add(Text *text, const char *string);
void text_set(Text *text, const char *string);
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2);

/* Never NULL. */
const char *text_string(const Text *text);

const char *text_join(Arena *arena, StringList parts, const char *separator);

/* Those of the parts that are not NULL. */
const char *text_join_present(Arena *arena, const char *separator, const char *const *parts,
                              size_t count);

/* CONCAT(arena, "(", inner, ")"). It is several times as quick as arena_format. */
#define CONCAT(arena, ...)                                                                         \
    text_join_present(arena, "", (const char *[]){__VA_ARGS__},                                    \
                      sizeof((const char *[]){__VA_ARGS__}) / sizeof(const char *))

bool text_equal(const char *a, const char *b);
bool text_starts_with(const char *text, const char *start);
bool text_ends_with(const char *text, const char *end);

/* In `words`, each stands between bars: "|struct|union|". */
bool is_among(const char *word, const char *words);

/* Of ASCII letters only, in any locale. */
const char *upper_case(Arena *arena, const char *text);

/* Empty pieces too, so there is always one. */
StringList text_split(Arena *arena, const char *text, char separator);

/* Those that are not empty, without their ends. */
StringList text_lines(Arena *arena, const char *text);

/* Split at white space outside quotes, as the value of CC or CFLAGS is. The quotes go. */
StringList text_words(Arena *arena, const char *text);

/* Adds those words to a command. */
void add_words_of(Arena *arena, StringList *command, const char *text);
