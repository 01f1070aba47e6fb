#include "base/json.h"

#include "base/excerpt.h"

#include <stdlib.h>

void json_add(json_t *array, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_array_append_new(array, json_vpack_ex(NULL, 0, format, arguments));
    va_end(arguments);
}

void json_put(json_t *object, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_object_update_new(object, json_vpack_ex(NULL, 0, format, arguments));
    va_end(arguments);
}

json_t *json_size(size_t value)
{
    return json_integer((json_int_t)value);
}

void json_add_string(json_t *array, const char *string)
{
    json_array_append_new(array, json_string(string));
}

json_t *json_strings(StringList strings)
{
    json_t *array = json_array();
    EACH (const char, string, strings) {
        json_add_string(array, string);
    }
    return array;
}

json_t *json_printable(Arena *arena, const char *text)
{
    return text ? json_string(printable_text(arena, text)) : json_null();
}

static int add_bytes(const char *bytes, size_t length, void *text)
{
    text_add_bytes(text, bytes, length);
    return 0;
}

void text_add_json(Text *text, json_t *value, size_t flags)
{
    json_dump_callback(value, add_bytes, text, flags);
    json_decref(value);
}

const char *json_file_text(Arena *arena, json_t *value)
{
    Text text = {.arena = arena};
    text_add_json(&text, value, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    text_add(&text, "\n");
    return text_string(&text);
}
