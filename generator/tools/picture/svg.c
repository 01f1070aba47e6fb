/* Draws a layout. Each box and each arrow is one group, with its id. */

#include "base/text.h"
#include "tools/picture/layout.h"

#include <math.h>

#define MONOSPACED "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', 'Liberation Mono', monospace"

typedef struct {
    Text text;
    bool is_comparison;
} Svg;

static Point corner_of(const Figure *figure)
{
    Point corner = {0, 0};
    for (; figure; figure = figure->parent) {
        corner = (Point){corner.x + figure->at.x, corner.y + figure->at.y};
    }
    return corner;
}

static void add_point(Text *text, const char *before, Point origin, Point point)
{
    text_format(text, "%s%.1f %.1f", before, origin.x + point.x, origin.y + point.y);
}

static void open_group(Text *text, const char *id, const char *class, const char *doc)
{
    text_format(text, "<g id=\"%s\" class=\"%s\">", id, class);
    if (doc) {
        StringList lines = wrap_words(text->arena, doc, HEADING_TEXT_WIDTH);
        text_format(text, "<title>%s</title>",
                    escape_markup(text->arena, text_join(text->arena, lines, "\n")));
    }
}

static void add_lettering(Text *text, const Figure *figure)
{
    static const char *const faces[] = {
        [FACE_PLAIN] = "",
        [FACE_BOLD] = " font-weight=\"bold\"",
        [FACE_STRUCK] = " text-decoration=\"line-through\"",
        [FACE_PROSE] = " font-family=\"system-ui, Helvetica, Arial, sans-serif\"",
    };
    Point corner = corner_of(figure);
    EACH (Phrase, phrase, figure->lettering.phrases) {
        text_format(text, "\n<text x=\"%.1f\" y=\"%.1f\" font-size=\"%d\" fill=\"%s\"%s>%s</text>",
                    corner.x + phrase->at.x, corner.y + figure->inset + phrase->at.y, phrase->size,
                    phrase->colour, faces[phrase->face], escape_markup(text->arena, phrase->text));
    }
}

static const char *dashes(bool is_dashed)
{
    return is_dashed ? " stroke-dasharray=\"5 4\"" : "";
}

static void add_rectangle(Text *text, const Figure *figure, Paint paint, double radius,
                          bool is_dashed)
{
    Point corner = corner_of(figure);
    text_format(text,
                "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.0f\" height=\"%.0f\" rx=\"%.0f\" "
                "fill=\"%s\" stroke=\"%s\"%s/>",
                corner.x, corner.y + figure->inset, figure->size.x, figure->size.y, radius,
                paint.fill, paint.line, dashes(is_dashed));
    add_lettering(text, figure);
}

/* The path's data follows. */
static void open_line(Text *text, Change change)
{
    text_format(text, "<path fill=\"none\" stroke=\"%s\" stroke-width=\"%s\"%s d=\"",
                change_paint(change).line, change == CHANGE_NONE ? "1.2" : "2",
                dashes(change == CHANGE_REMOVED));
}

static void add_branch(Text *text, const Figure *child)
{
    const Figure *node = child->parent;
    Point origin = corner_of(node);
    Point from = {node->size.x, node->inset + node->size.y / 2};
    Point to = {child->at.x, figure_middle(child)};
    double trunk = (from.x + to.x) / 2;
    double bend = fmin(fmax((to.y - from.y) / 2, -6), 6);
    open_group(text, arena_format(text->arena, "to_%s", child->box->id), "branch", NULL);
    open_line(text, branch_change(child->box));
    add_point(text, "M", origin, from);
    add_point(text, "L", origin, (Point){trunk - fabs(bend), from.y});
    text_format(text, "q%.1f 0 %.1f %.1f", fabs(bend), fabs(bend), bend);
    add_point(text, "L", origin, (Point){trunk, to.y - bend});
    text_format(text, "q0 %.1f %.1f %.1f", bend, fabs(bend), bend);
    add_point(text, "L", origin, to);
    text_add(text, "\"/></g>\n");
}

static void add_box(Svg *svg, const Figure *figure)
{
    const Box *box = figure->box;
    Paint paint = box_paint(box, svg->is_comparison);
    const char *class = box->is_frame ? "frame" : "box";
    open_group(&svg->text, box->id, box->parent ? class : "sheet", box->doc);
    add_rectangle(&svg->text, figure, box->parent ? paint : (Paint){"", "#ffffff", "none", ""},
                  box->unit ? 8 : fmin(figure->size.y / 2, 11),
                  box->kind == BOX_LAYER || box->change == CHANGE_REMOVED);
    text_add(&svg->text, "</g>\n");
    EACH (Figure, child, figure->children) {
        if (!box->is_frame) {
            add_branch(&svg->text, child);
        }
        if (child->box) {
            add_box(svg, child);
        }
    }
}

/* A link that aims at a port stops at the border, so the way on to the port is added here. */
static void add_link(Text *text, const Link *link)
{
    Point origin = corner_of(link->frame);
    const Figure *above = link->upper.port;
    const Figure *below = link->lower.port;
    if (above) {
        add_point(text, "M", corner_of(above), (Point){0.5, 0});
    }
    add_point(text, above ? "L" : "M", origin, *link->curve.items[0]);
    for (size_t i = 1; i < link->curve.count; i++) {
        add_point(text, i % 3 == 1 ? "C" : " ", origin, *link->curve.items[i]);
    }
    if (below) {
        add_point(text, "L", corner_of(below), (Point){0.5, 1});
    }
}

static void add_head(Text *text, const Link *link, Change change)
{
    Point origin = corner_of(link->frame);
    Point base = link->points_up ? *link->curve.items[0] : *LAST(link->curve);
    Point side = {(link->tip.y - base.y) * 0.42, (base.x - link->tip.x) * 0.42};
    text_format(text, "<polygon fill=\"%s\" points=\"", change_paint(change).line);
    add_point(text, "", origin, link->tip);
    add_point(text, " ", origin, (Point){base.x + side.x, base.y + side.y});
    add_point(text, " ", origin, (Point){base.x - side.x, base.y - side.y});
    text_add(text, "\"/>");
}

static void add_route(Text *text, const Route *route)
{
    const Arrow *arrow = route->arrow;
    open_group(text, arrow->id, "arrow", arrow->doc);
    open_line(text, arrow->change);
    EACH (Link, link, route->links) {
        add_link(text, link);
    }
    text_add(text, "\"/>");
    EACH (Link, link, route->links) {
        if (link->has_head) {
            add_head(text, link, arrow->change);
        }
    }
    if (route->label) {
        add_rectangle(text, route->label, label_paint(arrow), 3, false);
    }
    text_add(text, "</g>\n");
}

const char *diagram_to_svg(Arena *arena, Diagnostics *diagnostics, const Box *root,
                           bool is_comparison)
{
    Layout layout = {0};
    if (!lay_out(arena, diagnostics, &layout, root, is_comparison)) {
        return NULL;
    }
    Svg svg = {{.arena = arena}, is_comparison};
    Point size = layout.root->size;
    text_format(&svg.text,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
                "viewBox=\"0 0 %.0f %.0f\" font-family=\"" MONOSPACED "\">\n",
                size.x, size.y, size.x, size.y);
    add_box(&svg, layout.root);
    EACH (Route, route, layout.routes) {
        add_route(&svg.text, route);
    }
    text_add(&svg.text, "</svg>\n");
    return text_string(&svg.text);
}
