/* A Mermaid flowchart. Its state diagrams cannot hold trees, nor arrows between two frames' states.
 */
#include "base/text.h"
#include "base/unicode.h"
#include "tools/picture/diagram.h"

#include <string.h>

typedef struct {
    Text text;
    Text styles; /* they follow all that they name */
    Map classes; /* those defined so far */
    size_t links;
    bool is_comparison;
} Mermaid;

/* A label is read as HTML and as Markdown. An underscore inside a word means nothing in either. */
static void add_escaped(Text *text, const char *line)
{
    for (const char *at = line; *at; at++) {
        bool is_at_edge = at == line || strchr(" _(,.", at[-1]) || strchr(" _(),.", at[1]);
        if (strchr("\"#$%&*:;<>@[\\]`{|}~", *at) || (*at == '_' && is_at_edge)) {
            text_format(text, "#%d;", *at);
        } else {
            text_add_bytes(text, at, 1);
        }
    }
}

static void add_words(Text *text, const char *words)
{
    StringList lines = wrap_words(text->arena, words, BOX_TEXT_WIDTH);
    for (size_t i = 0; i < lines.count; i++) {
        text_add(text, i > 0 ? "<br>" : "");
        add_escaped(text, lines.items[i]);
    }
}

static const char *rows_label(Arena *arena, RowList rows)
{
    static const char *const marks[] = {"", "<ins>", "<del>", "<ins>"};
    static const char *const ends[] = {"", "</ins>", "</del>", "</ins>"};
    Text text = {.arena = arena};
    EACH (Row, row, rows) {
        if (row_is_shown(row)) {
            text_format(&text, "%s%s<i>", text.length > 0 ? "<br>" : "", marks[row->change]);
            add_words(&text, row->key);
            text_add(&text, "</i> ");
            add_words(&text, row->text);
            text_add(&text, ends[row->change]);
        }
    }
    return text_string(&text);
}

static void add_title(Text *text, const Box *box)
{
    text_add(text, box->kind == BOX_LAYER ? "layer " : "");
    if (box->priority > 0) {
        text_format(text, "%zu · ", box->priority);
    }
    text_add(text, "<b>");
    add_words(text, box->title);
    text_add(text, "</b>");
}

/* Classes have a prefix, as Mermaid has its own: `marker` would paint the heads of arrows. */
static void paint(Mermaid *mermaid, const char *id, Paint colours)
{
    if (map_add(mermaid->text.arena, &mermaid->classes, colours.name)) {
        text_format(&mermaid->styles, "    classDef is_%s fill:%s,stroke:%s,color:%s\n",
                    colours.name, colours.fill, colours.line, colours.text);
    }
    text_format(&mermaid->styles, "    class %s is_%s\n", id, colours.name);
}

static void add_node(Mermaid *mermaid, const Box *box, const char *rows)
{
    Text *text = &mermaid->text;
    if (box->kind == BOX_START) {
        text_format(text, "%s((\" \"))\n", box->id);
        return;
    }
    text_format(text, "%s%s\"", box->id, box->unit ? "(" : "([");
    add_title(text, box);
    text_format(text, "%s%s\"%s\n", *rows ? "<br>" : "", rows, box->unit ? ")" : "])");
}

/* A subgraph's title has room for one line, so a frame's rows are a note inside it. */
static void add_note(Mermaid *mermaid, const Box *box, const char *rows, int indent)
{
    const char *id = arena_format(mermaid->text.arena, "%s_note", box->id);
    if (*rows) {
        text_format(&mermaid->text, "%*s%s[\"%s\"]\n", indent, "", id, rows);
        paint(mermaid, id, (Paint){"note", "#f7f9fc", "none", change_paint(CHANGE_NONE).text});
    }
}

static void add_box(Mermaid *mermaid, const Box *box, int indent)
{
    Text *text = &mermaid->text;
    const char *rows = rows_label(text->arena, box->rows);
    text_format(text, "%*s", indent, "");
    if (box->is_frame) {
        text_format(text, "subgraph %s [\"", box->id);
        add_title(text, box);
        text_format(text, "\"]\n%*sdirection TB\n", indent + 4, "");
        add_note(mermaid, box, rows, indent + 4);
    } else {
        add_node(mermaid, box, rows);
    }
    paint(mermaid, box->id, box_paint(box, mermaid->is_comparison));
    EACH (Box, child, box->children) {
        add_box(mermaid, child, box->is_frame ? indent + 4 : indent);
    }
    if (box->is_frame) {
        text_format(text, "%*send\n", indent, "");
    }
}

static void paint_link(Mermaid *mermaid, Change change)
{
    if (change != CHANGE_NONE) {
        text_format(&mermaid->styles, "    linkStyle %zu stroke:%s,stroke-width:3px\n",
                    mermaid->links, change_paint(change).line);
    }
    mermaid->links++;
}

static void add_arrow(Mermaid *mermaid, const Arrow *arrow)
{
    Text *text = &mermaid->text;
    const char *label = rows_label(text->arena, arrow->rows);
    if (arrow->priority > 0) {
        label =
            arena_format(text->arena, "%zu · %s", arrow->priority, *label ? label : "otherwise");
    }
    text_format(text, "    %s %s", arrow->from->id,
                arrow->change == CHANGE_REMOVED ? "-.->" : "-->");
    if (*label) {
        text_format(text, "|\"%s\"|", label);
    }
    text_format(text, " %s\n", arrow->to->id);
    paint_link(mermaid, arrow->change);
}

static void add_links(Mermaid *mermaid, const Box *box)
{
    EACH (Arrow, arrow, box->arrows) {
        add_arrow(mermaid, arrow);
    }
    EACH (Box, child, box->children) {
        if (!box->is_frame) {
            text_format(&mermaid->text, "    %s --- %s\n", box->id, child->id);
            paint_link(mermaid, branch_change(child));
        }
        add_links(mermaid, child);
    }
}

/* The defaults of `maxEdges` and `maxTextSize`, which a diagram cannot raise for itself. */
static void warn_of_size(Diagnostics *diagnostics, const Mermaid *mermaid)
{
    enum { MOST_EDGES = 500, MOST_CHARACTERS = 50000 };
    size_t characters = 0; /* as JavaScript counts them */
    for (const char *at = text_string(&mermaid->text); *at;) {
        characters += unicode_next(&at) > 0xffff ? 2 : 1;
    }
    if (mermaid->links > MOST_EDGES || characters > MOST_CHARACTERS) {
        diagnostic_help(
            report(diagnostics, CODE_MERMAID_SIZE, (Span){0},
                   "Mermaid draws at most %d edges and %d characters, and this has %zu and %zu",
                   MOST_EDGES, MOST_CHARACTERS, mermaid->links, characters),
            "draw an SVG, or raise `maxEdges` and `maxTextSize` where Mermaid is set up");
    }
}

const char *diagram_to_mermaid(Arena *arena, Diagnostics *diagnostics, const Box *root,
                               bool is_comparison)
{
    Mermaid mermaid = {{.arena = arena}, {.arena = arena}, .is_comparison = is_comparison};
    text_add(&mermaid.text, "flowchart TB\n");
    add_box(&mermaid, root, 4);
    add_links(&mermaid, root);
    text_add(&mermaid.text, text_string(&mermaid.styles));
    warn_of_size(diagnostics, &mermaid);
    return text_string(&mermaid.text);
}
