#include "read/steps.h"

#include "base/unicode.h"

#include <jansson.h>
#include <string.h>

const char *json_outline(Arena *arena, const Source *source)
{
    json_t *whole = json_loadb(source->text, source->length, JSON_DECODE_INT_AS_REAL, NULL);
    if (!whole) {
        return NULL;
    }
    json_decref(whole);
    Text outline = {.arena = arena};
    bool is_in_string = false;
    bool is_escaped = false;
    for (const char *at = source->text; *at; unicode_next(&at)) {
        bool is_quote = *at == '"' && !is_escaped;
        is_escaped = *at == '\\' && !is_escaped;
        is_in_string ^= is_quote;
        const char *blank = is_in_string ? "x" : strchr("\t\r\n", *at) ? " " : at;
        text_add_bytes(&outline, is_quote ? at : blank, 1);
    }
    return text_string(&outline);
}

const char *json_decoded(Arena *arena, Cursor written)
{
    json_t *string =
        json_loadb(written.at, (size_t)(written.end - written.at), JSON_DECODE_ANY, NULL);
    const char *text = arena_copy(arena, json_string_value(string), json_string_length(string));
    json_decref(string);
    return text;
}
