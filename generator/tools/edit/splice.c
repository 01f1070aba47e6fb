/* Changes of text. */
#include "base/text.h"
#include "tools/edit/edit.h"

#include <string.h>

static bool comes_after(Place a, Place b)
{
    return a.file == b.file && (a.start > b.start || (a.start == b.start && a.end > b.end));
}

void edit_splice(Arena *arena, Edit *edit, Place place, const char *text)
{
    size_t length = place.end - place.start;
    if (strlen(text) == length &&
        memcmp(place.file->source.text + place.start, text, length) == 0) {
        return;
    }
    Splice *splice = MAKE(arena, Splice, place, text);
    PUSH(arena, edit->splices, splice);
    Splice **at = &LAST(edit->splices);
    for (; at > edit->splices.items && comes_after(at[-1]->place, place); at--) {
        at[0] = at[-1];
    }
    *at = splice;
}

Edit edit_refuse(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Edit edit = {.refusal = arena_vformat(arena, format, arguments)};
    va_end(arguments);
    return edit;
}

File *edit_apply(Arena *arena, Edit edit, const File *file)
{
    size_t room = file->source.length + 1;
    EACH (const Splice, splice, edit.splices) {
        room += strlen(splice->text);
    }
    Text text = {arena, arena_alloc(arena, room), .capacity = room};
    size_t done = 0;
    EACH (const Splice, splice, edit.splices) {
        if (splice->place.file == file) {
            size_t start = splice->place.start > done ? splice->place.start : done;
            text_add_bytes(&text, file->source.text + done, start - done);
            text_add(&text, splice->text);
            done = splice->place.end > start ? splice->place.end : start;
        }
    }
    text_add_bytes(&text, file->source.text + done, file->source.length - done);
    return file_create(arena, (Source){file->source.path, text.bytes, text.length});
}
