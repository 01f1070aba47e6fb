/* Asks Graphviz where boxes of given sizes go. It sees none of the author's text. */
#include "tools/picture/layout.h"

#include "base/json.h"
#include "base/system.h"
#include "base/text.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PIXELS_AN_INCH 72.0
#define MOST_ATTEMPTS 4
#define MOST_TO_REDO 300 /* children of a frame; more take too long to lay out again */

/* ---- The question ---- */

static bool is_port(const Figure *figure)
{
    return figure->kind == FIGURE_TOP_PORT || figure->kind == FIGURE_BOTTOM_PORT;
}

static bool has_ports(const Figure *frame)
{
    EACH (Figure, child, frame->children) {
        if (is_port(child)) {
            return true;
        }
    }
    return false;
}

static long port_column(const Figure *port)
{
    return lround(port->at.x);
}

/* An edge can aim at a cell of a table, so a frame with ports is a row with a thin cell for each.
 */
static void add_port_cells(Text *text, const Figure *frame)
{
    long width = lround(frame->extent.x);
    bool *has_port = NEW_ARRAY(text->arena, bool, (size_t)width + 1);
    EACH (Figure, child, frame->children) {
        has_port[port_column(child)] |= is_port(child);
    }
    text_add(text,
             "shape=plain label=<<table border=\"0\" cellspacing=\"0\" cellpadding=\"0\"><tr>");
    for (long start = 0, end = 1; end <= width; end++) {
        if (end == width || has_port[start] || has_port[end]) {
            text_format(text, "<td port=\"p%ld\" width=\"%ld\" height=\"%.0f\"></td>", start,
                        end - start, frame->extent.y);
            start = end;
        }
    }
    text_add(text, "</tr></table>>");
}

static void add_node(Text *text, const Figure *figure)
{
    text_format(text, "n%zu [", figure->index);
    if (has_ports(figure)) {
        add_port_cells(text, figure);
    } else {
        bool is_round = figure->box && figure->box->kind == BOX_START;
        text_format(text, "fixedsize=true width=%f height=%f%s", figure->extent.x / PIXELS_AN_INCH,
                    figure->extent.y / PIXELS_AN_INCH, is_round ? " shape=circle" : "");
    }
    text_add(text, "]\n");
    if (is_port(figure)) {
        text_format(text, "{rank=%s n%zu}\n", figure->kind == FIGURE_TOP_PORT ? "source" : "sink",
                    figure->index);
    }
}

static void add_end(Text *text, LinkEnd end, char side)
{
    text_format(text, "n%zu", end.figure->index);
    if (end.port) {
        text_format(text, ":p%ld:%c", port_column(end.port), side);
    } else if (is_port(end.figure)) {
        text_format(text, ":%c", side);
    }
}

static void add_edge(Text *text, const Link *link, size_t index)
{
    const char *direction = link->points_up ? "back" : "forward";
    const Box *upper = link->upper.figure->box;
    /* Without a label it skips the rank of labels. */
    bool is_bare = upper && upper->kind != BOX_START && link->lower.figure->box;
    add_end(text, link->upper, 's');
    text_add(text, " -> ");
    add_end(text, link->lower, 'n');
    text_format(text, " [id=%zu dir=%s minlen=%d]\n", index, link->has_head ? direction : "none",
                is_bare ? 2 : 1);
}

static void add_graph(Text *text, const Figure *frame, int attempt)
{
    text_format(text,
                "digraph {\ngraph [nodesep=%.2f ranksep=%.2f mclimit=4]\n"
                "node [shape=box label=\"\"]\nedge [arrowsize=0.8]\n",
                0.25 + 0.1 * attempt, 0.38 + 0.1 * attempt);
    EACH (Figure, child, frame->children) {
        add_node(text, child);
    }
    for (size_t i = 0; i < frame->links.count; i++) {
        add_edge(text, frame->links.items[i], i);
    }
    text_add(text, "}\n");
}

/* ---- The answer ---- */

static const char *attribute(const json_t *object, const char *name)
{
    const char *value = json_text(object, name);
    return value ? value : "";
}

/* Reads `x,y` and the separator after it. */
static Point read_point(const char **at)
{
    char *end = NULL;
    double x = strtod(*at, &end);
    double y = strtod(end + (*end != '\0'), &end);
    *at = end + (*end != '\0');
    return (Point){x, y};
}

/* Graphviz's y grows upward from the bottom left corner of its bounding box. */
static Point read_place(const char **at, Point top_left)
{
    Point point = read_point(at);
    return (Point){point.x - top_left.x, top_left.y - point.y};
}

static void read_curve(Arena *arena, Link *link, const char *at, Point top_left)
{
    link->curve.count = 0;
    if (*at == 'e' || *at == 's') {
        at += strlen("e,");
        link->tip = read_place(&at, top_left);
    }
    while (*at) {
        Point *point = NEW(arena, Point);
        *point = read_place(&at, top_left);
        PUSH(arena, link->curve, point);
    }
}

static bool read_graph(Arena *arena, Figure *frame, const json_t *graph)
{
    const char *corners = attribute(graph, "bb");
    Point low = read_point(&corners);
    Point high = read_point(&corners);
    Point top_left = {low.x, high.y};
    frame->extent = (Point){high.x - low.x, high.y - low.y};
    size_t i = 0;
    size_t routed = 0;
    json_t *item = NULL;
    json_array_foreach(json_object_get(graph, "objects"), i, item)
    {
        const char *place = attribute(item, "pos");
        if (*place) {
            Figure *child = frame->children.items[strtoul(attribute(item, "name") + 1, NULL, 10)];
            Point centre = read_place(&place, top_left);
            child->at = (Point){centre.x - child->extent.x / 2, centre.y - child->extent.y / 2};
        }
    }
    json_array_foreach(json_object_get(graph, "edges"), i, item)
    {
        Link *link = frame->links.items[strtoul(attribute(item, "id"), NULL, 10)];
        read_curve(arena, link, attribute(item, "pos"), top_left);
        routed += link->curve.count > 1;
    }
    return routed == frame->links.count;
}

static bool read_graphs(Arena *arena, FigureList frames, Process graphviz)
{
    size_t start = 0;
    EACH (Figure, frame, frames) {
        json_error_t end;
        json_t *graph = json_loadb(graphviz.output + start, graphviz.output_length - start,
                                   JSON_DISABLE_EOF_CHECK, &end);
        bool is_whole = graph && read_graph(arena, frame, graph);
        json_decref(graph);
        if (!is_whole) {
            return false;
        }
        start += (size_t)end.position;
    }
    return true;
}

static bool ask_graphviz(Arena *arena, Diagnostics *diagnostics, FigureList frames, int attempt)
{
    Text graphs = {.arena = arena};
    EACH (Figure, frame, frames) {
        add_graph(&graphs, frame, attempt);
    }
    StringList arguments = text_words(arena, "dot -Tjson0");
    Process graphviz = system_run(arena, arguments, text_string(&graphs), graphs.length);
    if (!graphviz.started) {
        Diagnostic *error =
            report(diagnostics, CODE_TOOL, (Span){0},
                   "cannot run `dot`, which lays out pictures: %s", graphviz.errors);
        diagnostic_help(error, "install Graphviz: `apt install graphviz`, `brew install graphviz` "
                               "or https://graphviz.org/download");
        return false;
    }
    if (!read_graphs(arena, frames, graphviz)) {
        report(diagnostics, CODE_TOOL, (Span){0}, "Graphviz's `dot` gave no layout (status %d): %s",
               graphviz.status, graphviz.errors);
        return false;
    }
    return true;
}

/* ---- Asking again ---- */

static Point on_bezier(Point *const *p, double t)
{
    double u = 1 - t;
    double weights[] = {u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t};
    Point point = {0, 0};
    for (size_t i = 0; i < 4; i++) {
        point = (Point){point.x + weights[i] * p[i]->x, point.y + weights[i] * p[i]->y};
    }
    return point;
}

static bool is_covered(const Figure *frame, Point point)
{
    const double margin = 3;
    EACH (Figure, child, frame->children) {
        if (point.x > child->at.x + margin && point.x < child->at.x + child->extent.x - margin &&
            point.y > child->at.y + margin && point.y < child->at.y + child->extent.y - margin) {
            return true;
        }
    }
    return false;
}

static bool has_link_through_a_box(const Figure *frame)
{
    const int samples = 32;
    EACH (Link, link, frame->links) {
        for (size_t i = 0; i + 3 < link->curve.count; i += 3) {
            for (int step = 1; step < samples; step++) {
                if (is_covered(frame, on_bezier(link->curve.items + i, (double)step / samples))) {
                    return true;
                }
            }
        }
    }
    return false;
}

/* Now and then Graphviz routes an edge through a node. Such a frame gets more room. */
bool place_with_graphviz(Arena *arena, Diagnostics *diagnostics, FigureList frames)
{
    for (int attempt = 0; attempt < MOST_ATTEMPTS && frames.count > 0; attempt++) {
        if (!ask_graphviz(arena, diagnostics, frames, attempt)) {
            return false;
        }
        FigureList untidy = {0};
        EACH (Figure, frame, frames) {
            if (frame->children.count <= MOST_TO_REDO && has_link_through_a_box(frame)) {
                PUSH(arena, untidy, frame);
            }
        }
        frames = untidy;
    }
    return true;
}
