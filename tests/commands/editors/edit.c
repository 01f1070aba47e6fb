/* Drives the library of edits for test_edits.py. Each line of input is an edit in JSON, and each
 * line of output has the text after it and after undoing it, or else the refusal. */
#include "tools/edit/edit.h"
#include "base/text.h"

#include <jansson.h>
#include <stdlib.h>

static const char *string_in(json_t *order, const char *key)
{
    return json_string_value(json_object_get(order, key));
}

/* A step is a key or an index. */
static const Syntax *follow(File *file, json_t *path)
{
    const Syntax *value = file_tree(file)->root;
    for (size_t i = 0; i < json_array_size(path); i++) {
        json_t *step = json_array_get(path, i);
        value = json_is_string(step) ? syntax_get(value, json_string_value(step))
                                     : unaliased(value)->items.items[json_integer_value(step)];
    }
    return value;
}

static Edit make_edit(Arena *arena, File *file, json_t *order)
{
    const char *verb = string_in(order, "verb");
    const char *key = string_in(order, "key");
    size_t index = (size_t)json_integer_value(json_object_get(order, "index"));
    const Syntax *at = follow(file, json_object_get(order, "at"));
    const Syntax *source = follow(file, json_object_get(order, "source"));
    const Syntax *value =
        string_in(order, "value") ? parse_value(arena, string_in(order, "value")) : source;
    if (text_equal(verb, "add")) {
        return edit_add(arena, at, index, key, value);
    }
    if (text_equal(verb, "set")) {
        return edit_set(arena, at, key, value);
    }
    if (text_equal(verb, "replace")) {
        return edit_replace(arena, at, value);
    }
    if (text_equal(verb, "move")) {
        return edit_move(arena, source, at, index, key);
    }
    return text_equal(verb, "wrap") ? edit_wrap(arena, at, key) : edit_remove(arena, at);
}

int main(void)
{
    for (json_t *order; (order = json_loadf(stdin, JSON_DISABLE_EOF_CHECK, NULL));) {
        Arena *arena = arena_create();
        json_t *text = json_object_get(order, "text");
        File *file = file_create(
            arena, (Source){"a.yaml", json_string_value(text), json_string_length(text)});
        Edit edit = make_edit(arena, file, order);
        File *edited = edit_apply(arena, edit, file);
        json_t *answer =
            json_pack("{ss? ss}", "refusal", edit.refusal, "text", edited->source.text);
        json_dumpf(answer, stdout, 0);
        puts("");
        fflush(stdout);
        json_decref(answer);
        json_decref(order);
        arena_destroy(arena);
    }
    return EXIT_SUCCESS;
}
