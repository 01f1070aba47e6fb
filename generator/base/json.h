/* What Jansson lacks for etho's lists and texts. The caller owns each value. */
#pragma once

#include "base/list.h"
#include "base/text.h"

#include <jansson.h>

/* Each takes what json_pack does. One adds an item, and the other the members of an object. */
void json_add(json_t *array, const char *format, ...);
void json_put(json_t *object, const char *format, ...);

/* An object's member.  NULL unless that is a string. */
static inline const char *json_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

json_t *json_size(size_t value);
void json_add_string(json_t *array, const char *string);
json_t *json_strings(StringList strings);

/* For text that need not be UTF-8, such as a path. NULL gives null. */
json_t *json_printable(Arena *arena, const char *text);

/* Each releases the value. A file's text is indented, and has a line end. */
void text_add_json(Text *text, json_t *value, size_t flags);
const char *json_file_text(Arena *arena, json_t *value);
