#include "c/rows.h"

#include "base/text.h"
#include "c/literals.h"
#include "c/wrapping.h"

#include <string.h>

static void add_row(Rows *rows, int depth, const char *text, const char *remark, const Unit *unit)
{
    PrintedRow *row = NEW(rows->arena, PrintedRow);
    *row = (PrintedRow){depth, text, remark, unit};
    PUSH(rows->arena, rows->rows, row);
}

const char *line_directive(const Rows *rows, const Span *span)
{
    if (!rows->has_directives || !span || !span->source) {
        return NULL;
    }
    return arena_format(rows->arena, "#line %u %s", (unsigned)span->line,
                        string_literal(rows->arena, span->source->path));
}

static bool fits_beside(int depth, const char *text, const char *comment)
{
    return comment && (size_t)depth * INDENT + strlen(text) + strlen(comment) + strlen(" /*  */") <=
                          LINE_WIDTH;
}

static void add_pieces(Rows *rows, int depth, const char *text, const char *remark, Origin origin)
{
    StringList pieces = wrap_line(rows->arena, text, (size_t)depth * INDENT);
    const char *directive = line_directive(rows, origin.span);
    for (size_t i = 0; i < pieces.count; i++) {
        if (directive) {
            add_row(rows, 0, directive, NULL, origin.unit);
        }
        add_row(rows, depth, pieces.items[i], remark, origin.unit);
    }
}

void add_line(Rows *rows, int depth, const char *text, const char *comment, Origin origin)
{
    bool fits = fits_beside(depth, text, comment);
    if (comment && !fits) {
        add_row(rows, depth, "", comment, origin.unit);
    }
    if (*text || fits || !comment) {
        add_pieces(rows, depth, text, fits ? comment : NULL, origin);
    }
}

void add_closing_line(Rows *rows, int depth, const char *text, const char *comment, Origin origin)
{
    bool fits = fits_beside(depth, text, comment);
    add_pieces(rows, depth, text, fits ? comment : NULL, origin);
    if (comment && !fits) {
        add_row(rows, depth + 1, "", comment, origin.unit);
    }
}

void add_table_row(Rows *rows, const char *const *cells, size_t count, const char *comment)
{
    const char *text = text_join_present(rows->arena, ", ", cells, count);
    add_line(rows, 1, CONCAT(rows->arena, "{", text, "},"), comment, (Origin){0});
}

json_t *rows_to_json(const Rows *rows)
{
    json_t *runs = json_array();
    Text text = {.arena = rows->arena};
    EACH (const PrintedRow, row, rows->rows) {
        for (int i = 0; i < row->depth; i++) {
            text_add_bytes(&text, "    ", INDENT);
        }
        text_add(&text, row->text);
        if (!row->remark && row != LAST(rows->rows)) {
            text_add(&text, "\n");
            continue;
        }
        text_add(&text, row->remark && *row->text ? " " : "");
        json_t *run = json_array();
        json_array_append_new(run, json_stringn_nocheck(text.bytes, text.length));
        json_array_append_new(run, row->remark ? json_string(row->remark) : json_null());
        json_array_append_new(runs, run);
        text.length = 0;
    }
    return runs;
}
