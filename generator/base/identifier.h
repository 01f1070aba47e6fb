/* What a name is: letters in any script, digits and underscores, with no digit first. */
#pragma once

#include "base/arena.h"

#include <stdbool.h>

/* Each looks at the first character. */
bool starts_word(const char *text);
bool continues_word(const char *text);

const char *skip_word(const char *at);

bool is_identifier(const char *text);
bool is_c_identifier(const char *text);

/* The text with an underscore for each character that no name can hold. */
const char *as_identifier(Arena *arena, const char *text);

/* One of the words that C and C++ keep for themselves. */
bool is_c_keyword(const char *word);
