/* From a message's help to edits. */
#include "base/identifier.h"
#include "base/text.h"
#include "tools/edit/assist.h"

#include <string.h>

static void add_fix(Arena *arena, QuickFixList *fixes, const char *title, Edit edit)
{
    if (!edit.refusal && edit.splices.count > 0) {
        PUSH(arena, *fixes, MAKE(arena, QuickFix, title, edit));
    }
}

/* Inside the quotes of a value that is meant whole, and down to the fix's word. */
static Place narrowed(Arena *arena, Place place, const Fix *fix)
{
    const Syntax *value = syntax_at(place.file, place.start);
    if (value && is_quoted(value) && value->start == place.start && value->end == place.end) {
        place = (Place){place.file, place.start + 1, place.end - 1};
    }
    const char *text = place_text(arena, place);
    const char *last = NULL;
    for (const char *at = text; fix->word && *fix->word && (at = strstr(at, fix->word)); at++) {
        last = at;
    }
    if (last) {
        place.start += (size_t)(last - text);
        place.end = place.start + strlen(fix->word);
    }
    return place;
}

static void add_correction(Arena *arena, QuickFixList *fixes, Place place, const Fix *fix)
{
    const char *old = place_text(arena, place);
    const char *text =
        arena_format(arena, "%s%s%s", fix->before, fix->keeps_text ? old : "", fix->after);
    const char *title = *text ? arena_format(arena, "Replace `%s` with `%s`", old, text)
                              : arena_format(arena, "Remove `%s`", old);
    /* `a&&b` must not become `aandb`. */
    const char *around = place.file->source.text;
    bool is_word = starts_word(text) && !continues_word(old);
    bool needs_lead =
        is_word && place.start > 0 && !strchr(" \t\r\n(\"'[{,", around[place.start - 1]);
    bool needs_trail = is_word && !text_ends_with(text, " ") && continues_word(around + place.end);
    Edit edit = {0};
    edit_splice(arena, &edit, place,
                arena_format(arena, "%s%s%s", needs_lead ? " " : "", text, needs_trail ? " " : ""));
    add_fix(arena, fixes, title, edit);
}

QuickFixList quick_fixes(Arena *arena, Project *project, const Diagnostic *message)
{
    QuickFixList fixes = {0};
    EACH (const Fix, fix, message->fixes) {
        /* A span that runs over lines has no exact end. */
        Place place = project_place(project, fix->span);
        if (place.file && place.end <= file_line_end(place.file, place.start)) {
            add_correction(arena, &fixes, narrowed(arena, place, fix), fix);
        }
    }
    Place place = project_place(project, message->span);
    const Syntax *name = place.file && message->code == CODE_UNUSED && fixes.count == 0
                             ? syntax_at(place.file, place.start)
                             : NULL;
    const Declaration *unused = name ? declaration_of(name) : NULL;
    if (unused) {
        const Syntax *entry = unused->details;
        entry = entry->parent && entry->parent->items.count == 1 ? entry->parent : entry;
        add_fix(arena, &fixes, arena_format(arena, "Remove `%s`", name->text),
                edit_remove(arena, entry));
    }
    return fixes;
}
