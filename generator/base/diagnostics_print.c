/* Messages as text for people and as JSON for editors. */
#include "base/diagnostics.h"
#include "base/excerpt.h"
#include "base/json.h"
#include "base/sizes.h"
#include "base/system.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* Of a long chain of parts, the innermost uses say the most. */
enum { USES_SHOWN = 8 };

typedef struct {
    const char *error, *warning, *note, *strong, *plain;
} Palette;

static const Palette coloured = {"\33[1;31m", "\33[1;33m", "\33[1;36m", "\33[0;1m", "\33[0m"};
static const Palette colourless = {"", "", "", "", ""};

typedef struct {
    Arena *arena; /* for one batch of messages */
    Excerpts *excerpts;
    const Palette *palette;
    Text text;
} Printer;

typedef LIST(const Note) NoteList;

static const char *severity_of(const Diagnostic *diagnostic)
{
    return code_is_warning(diagnostic->code) ? "warning" : "error";
}

static bool has_line(Span span)
{
    return span.source && span.line > 0;
}

static NoteList notes_of(Arena *arena, const Diagnostic *diagnostic)
{
    NoteList notes = {0};
    for (const Span *use = diagnostic->span.use; use && notes.count < USES_SHOWN; use = use->use) {
        PUSH(arena, notes, MAKE(arena, Note, *use, "in the part that is used here"));
    }
    PUSH_ALL(arena, notes, diagnostic->notes);
    return notes;
}

/* ---- Text ---- */

static void add_heading(Printer *printer, Span span, const char *colour, const char *severity,
                        const char *message)
{
    const Palette *palette = printer->palette;
    text_add(&printer->text, palette->strong);
    text_add(&printer->text,
             span.source ? printable_text(printer->arena, span.source->path) : "etho");
    if (has_line(span)) {
        text_format(&printer->text, ":%u:%u", span.line, span.column);
    }
    text_format(&printer->text, ": %s%s:%s %s%s", colour, severity, palette->strong,
                printable_text(printer->arena, message), palette->plain);
}

static void add_excerpt(Printer *printer, Span span, const char *colour)
{
    if (!has_line(span) || !span.source->text) {
        return;
    }
    Excerpt excerpt = excerpt_at(printer->excerpts, printer->arena, span);
    const char *number = arena_format(printer->arena, "%5u", span.line);
    char *carets = memset(arena_alloc(printer->arena, excerpt.width + 1), '^', excerpt.width);
    text_format(&printer->text, "%s | %s\n%*s | %*s%s%s%s\n", number, excerpt.line,
                (int)strlen(number), "", (int)excerpt.indent, "", colour, carets,
                printer->palette->plain);
}

static void add_text(Printer *printer, const Diagnostic *diagnostic)
{
    const Palette *palette = printer->palette;
    const char *colour = code_is_warning(diagnostic->code) ? palette->warning : palette->error;
    add_heading(printer, diagnostic->span, colour, severity_of(diagnostic), diagnostic->text);
    text_format(&printer->text, " [%s]\n", code_name(diagnostic->code));
    add_excerpt(printer, diagnostic->span, colour);
    if (diagnostic->help) {
        text_format(&printer->text, "      = %shelp:%s %s\n", palette->note, palette->plain,
                    printable_text(printer->arena, diagnostic->help));
    }
    NoteList notes = notes_of(printer->arena, diagnostic);
    EACH (const Note, note, notes) {
        add_heading(printer, note->span, palette->note, "note", note->text);
        text_add(&printer->text, "\n");
        add_excerpt(printer, note->span, palette->note);
    }
}

/* ---- JSON ---- */

static json_t *json_place(Printer *printer, Span span, const char *message)
{
    uint32_t end =
        has_line(span) ? excerpt_at(printer->excerpts, printer->arena, span).end_column : 0;
    return json_pack("{so sI sI sI so}", "file",
                     json_printable(printer->arena, span.source ? span.source->path : NULL), "line",
                     (json_int_t)span.line, "column", (json_int_t)span.column, "end_column",
                     (json_int_t)end, "message", json_printable(printer->arena, message));
}

static void add_json(Printer *printer, const Diagnostic *diagnostic)
{
    json_t *places = json_array();
    NoteList notes = notes_of(printer->arena, diagnostic);
    EACH (const Note, note, notes) {
        json_array_append_new(places, json_place(printer, note->span, note->text));
    }
    json_t *object = json_place(printer, diagnostic->span, diagnostic->text);
    json_put(object, "{ss ss so so}", "severity", severity_of(diagnostic), "code",
             code_name(diagnostic->code), "help", json_printable(printer->arena, diagnostic->help),
             "notes", places);
    text_add_json(&printer->text, object, 0);
    text_add(&printer->text, "\n");
}

/* ---- Order ---- */

typedef struct {
    const Diagnostic *diagnostic;
    size_t file; /* files come in the order of their first messages */
    size_t order;
} Ranked;

static int compare_ranked(const void *left, const void *right)
{
    const Ranked *a = left;
    const Ranked *b = right;
    int order = compare_sizes(a->file, b->file);
    order = order ? order : compare_sizes(a->diagnostic->span.line, b->diagnostic->span.line);
    order = order ? order : compare_sizes(a->diagnostic->span.column, b->diagnostic->span.column);
    return order ? order : compare_sizes(a->order, b->order);
}

static const Ranked *in_file_order(Arena *arena, const Diagnostics *diagnostics)
{
    Ranked *ranked = NEW_ARRAY(arena, Ranked, diagnostics->list.count);
    Map firsts = {0};
    for (size_t i = 0; i < diagnostics->list.count; i++) {
        const Diagnostic *diagnostic = diagnostics->list.items[i];
        const char *path = diagnostic->span.source ? diagnostic->span.source->path : "";
        if (!map_get(&firsts, path)) {
            map_put(arena, &firsts, path, &ranked[i]);
        }
        const Ranked *first = map_get(&firsts, path);
        ranked[i] = (Ranked){diagnostic, (size_t)(first - ranked), i};
    }
    qsort(ranked, diagnostics->list.count, sizeof *ranked, compare_ranked);
    return ranked;
}

static const Palette *palette_for(FILE *stream)
{
    const char *no_colour = getenv("NO_COLOR");
    return !(no_colour && *no_colour) && system_is_terminal(stream) ? &coloured : &colourless;
}

void diagnostics_print(const Diagnostics *diagnostics, MessageFormat format, FILE *stream)
{
    enum { BATCH = 64 };
    Excerpts excerpts = {.arena = diagnostics->arena};
    const Ranked *ranked = in_file_order(diagnostics->arena, diagnostics);
    for (size_t first = 0; first < diagnostics->list.count; first += BATCH) {
        Arena *arena = arena_create();
        Printer printer = {arena, &excerpts, palette_for(stream), {.arena = arena}};
        for (size_t i = first; i < first + BATCH && i < diagnostics->list.count; i++) {
            (format == MESSAGES_JSON ? add_json : add_text)(&printer, ranked[i].diagnostic);
        }
        fputs(text_string(&printer.text), stream);
        arena_destroy(arena);
    }
}
