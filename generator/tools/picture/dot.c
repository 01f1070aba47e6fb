/* Graphviz's language, as one graph for the user's own tools. A frame is a cluster that is headed
 * by a node, and arrows join that node: those cut off at a cluster's border lose their labels. */
#include "tools/picture/diagram.h"

#include "base/text.h"

#define TABLE "<table border=\"0\" cellspacing=\"0\" cellpadding=\"1\">"

typedef struct {
    Text text;
    bool is_comparison;
} Dot;

/* Graphviz reads backslash escapes once in a label and twice in a tooltip. A tooltip is joined
 * from short strings, as it cannot read a long one. */
typedef struct {
    const char *backslash, *line_break;
} Spelling;

static const Spelling in_label = {"\\\\", "<br/>"};
static const Spelling in_tooltip = {"\\\\\\\\", "\" + \" "};

static void add_words(Text *text, const char *words, size_t width, Spelling spelling)
{
    StringList lines = wrap_words(text->arena, words, width);
    for (size_t i = 0; i < lines.count; i++) {
        text_add(text, i > 0 ? spelling.line_break : "");
        for (const char *at = escape_markup(text->arena, lines.items[i]); *at; at++) {
            text_add(text, *at == '\\' ? spelling.backslash : (const char[]){*at, '\0'});
        }
    }
}

static void add_tooltip(Text *text, const char *doc)
{
    if (doc) {
        text_add(text, " tooltip=\"");
        add_words(text, doc, HEADING_TEXT_WIDTH, in_tooltip);
        text_add(text, "\"");
    }
}

static void add_rows(Text *text, RowList rows, size_t width)
{
    EACH (Row, row, rows) {
        if (row_is_shown(row)) {
            bool is_struck = row->change == CHANGE_REMOVED;
            text_add(text,
                     "\n  <tr><td align=\"left\" valign=\"top\"><font color=\"" MUTED_TEXT "\">");
            add_words(text, row->key, width, in_label);
            text_format(text,
                        " </font></td><td align=\"left\" balign=\"left\"><font color=\"%s\">%s",
                        change_paint(row->change).text, is_struck ? "<s>" : "");
            add_words(text, row->text, width, in_label);
            text_format(text, " %s</font></td></tr>", is_struck ? "</s>" : "");
        }
    }
}

static void add_label(Text *text, const Box *box)
{
    text_add(text, " label=<" TABLE "<tr><td colspan=\"2\" align=\"left\" balign=\"left\"><b>");
    if (box->priority > 0) {
        text_format(text, "%s%zu · ", box->kind == BOX_LAYER ? "layer " : "", box->priority);
    }
    add_words(text, box->title, BOX_TEXT_WIDTH, in_label);
    text_add(text, "</b></td></tr>");
    add_rows(text, box->rows, box->parent ? BOX_TEXT_WIDTH : HEADING_TEXT_WIDTH);
    text_add(text, "</table>>");
}

static void add_paint(Text *text, const Box *box, Paint paint)
{
    bool is_dashed = box->kind == BOX_LAYER || box->change == CHANGE_REMOVED;
    text_format(text, "color=\"%s\" fillcolor=\"%s\" fontcolor=\"%s\" style=\"rounded,filled%s\"",
                paint.line, paint.fill, paint.text, is_dashed ? ",dashed" : "");
    add_tooltip(text, box->doc);
}

static void add_box(Dot *dot, const Box *box)
{
    Text *text = &dot->text;
    Paint paint = box_paint(box, dot->is_comparison);
    if (box->is_frame) {
        text_format(text, "subgraph cluster_%s {\ngraph [margin=12 ", box->id);
        add_paint(text, box, paint);
        text_add(text, "]\n");
    }
    text_format(text, "%s [id=%s %s", box->id, box->id,
                box->kind == BOX_COMPOSITE ? "ordering=out " : "");
    add_paint(text, box, paint);
    if (box->kind == BOX_START) {
        text_add(text, " shape=point width=0.13 height=0.13");
    } else {
        add_label(text, box);
    }
    text_add(text, "]\n");
    EACH (Box, child, box->children) {
        add_box(dot, child);
    }
    text_add(text, box->is_frame ? "}\n" : "");
}

static void open_edge(Text *text, const Box *from, const Box *to, Change change)
{
    text_format(text, "%s -> %s [", from->id, to->id);
    if (change != CHANGE_NONE) {
        text_format(text, "color=\"%s\" penwidth=2 style=%s ", change_paint(change).line,
                    change == CHANGE_REMOVED ? "dashed" : "solid");
    }
}

static void add_arrow(Text *text, const Arrow *arrow)
{
    Text rows = {.arena = text->arena};
    add_rows(&rows, arrow->rows, ARROW_TEXT_WIDTH);
    open_edge(text, arrow->from, arrow->to, arrow->change);
    text_format(text, "id=%s", arrow->id);
    add_tooltip(text, arrow->doc);
    if (arrow->priority > 0) {
        text_format(text,
                    " label=<" TABLE "<tr><td rowspan=\"%zu\" valign=\"top\"><b> %zu</b></td></tr>"
                    "%s</table>>",
                    arrow->rows.count + 1, arrow->priority, text_string(&rows));
    } else if (rows.length > 0) {
        text_format(text, " label=<" TABLE "%s</table>>", text_string(&rows));
    }
    text_add(text, "]\n");
}

static void add_edges(Text *text, const Box *box)
{
    EACH (Box, child, box->children) {
        if (child->kind == BOX_START || (child->unit && child->unit->is_node)) {
            open_edge(text, box, child, branch_change(child));
            text_add(text, "arrowhead=none]\n");
        } else if (child->kind == BOX_LAYER || child->kind == BOX_ANY) {
            text_format(text, "%s -> %s [style=invis]\n", box->id, child->id);
        }
    }
    EACH (Arrow, arrow, box->arrows) {
        add_arrow(text, arrow);
    }
    EACH (Box, child, box->children) {
        add_edges(text, child);
    }
}

const char *diagram_to_dot(Arena *arena, Diagnostics *diagnostics, const Box *root,
                           bool is_comparison)
{
    (void)diagnostics;
    Dot dot = {{.arena = arena}, is_comparison};
    text_format(&dot.text,
                "digraph etho {\n"
                "graph [newrank=true nodesep=0.3 ranksep=0.3]\n"
                "node [shape=box fontname=Helvetica fontsize=11 height=0.3]\n"
                "edge [fontname=Helvetica fontsize=11 arrowsize=0.7 color=\"%s\"]\n",
                change_paint(CHANGE_NONE).line);
    add_box(&dot, root);
    add_edges(&dot.text, root);
    text_add(&dot.text, "}\n");
    return text_string(&dot.text);
}
