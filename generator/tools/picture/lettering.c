#include "tools/picture/layout.h"

#include "base/unicode.h"

#include <math.h>

enum { ROW_SIZE = 11, TITLE_SIZE = 13, HEADING_SIZE = 22, LINE_GAP = 4, COLUMN_GAP = 7 };

/* A letter's width over its font's size. No common monospaced font is wider. */
#define LETTER_WIDTH 0.603

typedef struct {
    Arena *arena;
    Lettering lettering;
    Point margin;
    double top; /* of the next line */
} Setter;

static double width_of(const char *text, int size)
{
    int cells = 0;
    for (const char *at = text; *at;) {
        cells += unicode_width(unicode_next(&at));
    }
    return cells * size * LETTER_WIDTH;
}

/* Sets a phrase in the next line, and returns where it ends. */
static double set(Setter *setter, double x, Phrase phrase)
{
    double end = x + width_of(phrase.text, phrase.size);
    if (*phrase.text) {
        Phrase *copy = COPY(setter->arena, &phrase);
        copy->at = (Point){setter->margin.x + x, setter->margin.y + setter->top + phrase.size};
        PUSH(setter->arena, setter->lettering.phrases, copy);
        setter->lettering.size.x = fmax(setter->lettering.size.x, end);
    }
    return end;
}

static void set_lines(Setter *setter, double x, Phrase phrase, size_t width)
{
    StringList lines = wrap_words(setter->arena, phrase.text, width);
    EACH (const char, line, lines) {
        phrase.text = line;
        set(setter, x, phrase);
        setter->top += phrase.size + LINE_GAP;
    }
}

/* A row that has not changed by itself has the change of its box or arrow. */
static void set_rows(Setter *setter, double x, RowList rows, Change outer, size_t width)
{
    double keys = 0;
    EACH (Row, row, rows) {
        if (row_is_shown(row) && *row->text) {
            keys = fmax(keys, width_of(row->key, ROW_SIZE));
        }
    }
    EACH (Row, row, rows) {
        if (row_is_shown(row)) {
            Face face = row->change == CHANGE_REMOVED ? FACE_STRUCK : FACE_PLAIN;
            const char *colour = change_paint(row->change ? row->change : outer).text;
            set(setter, x,
                (Phrase){{0}, row->key, row->change ? colour : MUTED_TEXT, ROW_SIZE, face});
            set_lines(setter, x + keys + COLUMN_GAP,
                      (Phrase){{0}, row->text, colour, ROW_SIZE, face}, width);
        }
    }
}

/* Returns where the text after it starts. */
static double set_priority(Setter *setter, const char *word, size_t priority, int size)
{
    const char *text = arena_format(setter->arena, "%s%zu", word, priority);
    return priority
               ? set(setter, 0, (Phrase){{0}, text, PRIORITY_TEXT, size, FACE_BOLD}) + COLUMN_GAP
               : 0;
}

static Lettering finish(Setter *setter)
{
    Point *size = &setter->lettering.size;
    *size = (Point){ceil(size->x + 2 * setter->margin.x), setter->top + 2 * setter->margin.y};
    return setter->lettering;
}

static void set_legend(Setter *setter)
{
    double x = 0;
    for (Change change = CHANGE_ADDED; change <= CHANGE_ALTERED; change++) {
        Paint paint = change_paint(change);
        const char *text = arena_format(setter->arena, "■ %s", paint.name);
        x = set(setter, x, (Phrase){{0}, text, paint.line, ROW_SIZE, FACE_BOLD}) + 2 * COLUMN_GAP;
    }
    setter->top += 2 * ROW_SIZE;
}

static Lettering letter_heading(Arena *arena, const Box *root, bool is_comparison)
{
    Setter setter = {arena, .margin = {FRAME_MARGIN, 10}};
    const char *ink = change_paint(CHANGE_NONE).text;
    set_lines(&setter, 0, (Phrase){{0}, root->title, ink, HEADING_SIZE, FACE_BOLD},
              HEADING_TEXT_WIDTH);
    setter.top += LINE_GAP;
    if (root->doc) {
        set_lines(&setter, 0, (Phrase){{0}, root->doc, MUTED_TEXT, TITLE_SIZE - 1, FACE_PROSE},
                  HEADING_TEXT_WIDTH);
        setter.top += 2 * LINE_GAP;
    }
    if (is_comparison) {
        set_legend(&setter);
    }
    set_rows(&setter, 0, root->rows, CHANGE_NONE, HEADING_TEXT_WIDTH);
    return finish(&setter);
}

Lettering letter_box(Arena *arena, const Box *box, bool is_comparison)
{
    if (!box->parent) {
        return letter_heading(arena, box, is_comparison);
    }
    if (box->kind == BOX_START) {
        return (Lettering){.size = {12, 12}};
    }
    Setter setter = {arena, .margin = {box->is_frame ? FRAME_MARGIN : 11, box->unit ? 7 : 3}};
    bool is_named = box->unit && box->unit->name.text;
    Phrase title = {.text = box->title,
                    .colour = box_paint(box, is_comparison).text,
                    .size = is_named ? TITLE_SIZE : ROW_SIZE + (box->unit != NULL),
                    .face = is_named ? FACE_BOLD : FACE_PLAIN};
    size_t width = box->is_frame ? 3 * BOX_TEXT_WIDTH / 2 : BOX_TEXT_WIDTH;
    double x =
        set_priority(&setter, box->kind == BOX_LAYER ? "layer " : "", box->priority, title.size);
    set_lines(&setter, x, title, width);
    set_rows(&setter, 0, box->rows, box->change, width);
    return finish(&setter);
}

Lettering letter_arrow(Arena *arena, const Arrow *arrow)
{
    Setter setter = {arena, .margin = {6, 2}};
    double x = set_priority(&setter, "", arrow->priority, ROW_SIZE);
    set_rows(&setter, x, arrow->rows, arrow->change, ARROW_TEXT_WIDTH);
    if (setter.top == 0 && arrow->priority > 0) {
        set_lines(&setter, x, (Phrase){{0}, "otherwise", MUTED_TEXT, ROW_SIZE, FACE_PLAIN},
                  ARROW_TEXT_WIDTH);
    }
    return finish(&setter);
}
