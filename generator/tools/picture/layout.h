/* Where everything in a diagram goes.
 *
 * Graphviz's clusters let labels collide with borders and with each other. So each frame is laid
 * out by itself, innermost first, and is one plain box to the frame around it. An arrow that
 * crosses a border is cut there, at a port, and its label is a box that it passes through. */
#pragma once

#include "base/diagnostics.h"
#include "tools/picture/diagram.h"

/* ---- lettering.c ---- */

/* Text set in lines. The font is monospaced, so sizes are known without asking any font, and a
 * picture is laid out alike on every machine. */

/* In pixels; y grows downward. */
typedef struct {
    double x, y;
} Point;

typedef enum { FACE_PLAIN, FACE_BOLD, FACE_STRUCK, FACE_PROSE } Face;

typedef struct {
    Point at; /* the start of its baseline */
    const char *text, *colour;
    int size;
    Face face;
} Phrase;

typedef struct {
    LIST(Phrase) phrases;
    Point size; /* with its margins */
} Lettering;

Lettering letter_box(Arena *arena, const Box *box, bool is_comparison);

/* Without phrases if the arrow has nothing to say. */
Lettering letter_arrow(Arena *arena, const Arrow *arrow);

/* ---- layout.c ---- */

typedef enum { FIGURE_BOX, FIGURE_LABEL, FIGURE_TOP_PORT, FIGURE_BOTTOM_PORT } FigureKind;

typedef struct Figure Figure;
typedef LIST(Figure) FigureList;

typedef struct {
    Figure *figure;
    const Figure *port; /* one inside that figure, or NULL for anywhere on its border */
} LinkEnd;

/* A piece of an arrow, between two children of one frame. */
typedef struct {
    const Figure *frame;
    LinkEnd upper, lower;
    bool points_up, has_head;
    LIST(Point) curve; /* a start, then three points for each Bézier; from the frame's corner */
    Point tip;
} Link;
typedef LIST(Link) LinkList;

struct Figure {
    FigureKind kind;
    const Box *box;
    Lettering lettering;
    Figure *parent;
    FigureList children;
    LinkList links;

    /* A node's extent takes in all that hangs from it. Its own box is at the left of that. */
    Point at; /* of the extent, from the corner of the parent's */
    Point extent, size;
    double inset; /* from the top of the extent to the box */

    size_t index;          /* among its parent's children */
    size_t order;          /* from 1; a link's upper end has the lower order */
    FigureList successors; /* the siblings that arrows from inside it lead into */
};

typedef struct {
    const Arrow *arrow;
    const Figure *label; /* or NULL */
    LinkList links;
} Route;

typedef struct {
    Figure *root;
    LIST(Route) routes;
} Layout;

/* The height of the middle of its box, in its parent. */
static inline double figure_middle(const Figure *figure)
{
    return figure->at.y + figure->inset + figure->size.y / 2;
}

/* False after an error. */
bool lay_out(Arena *arena, Diagnostics *diagnostics, Layout *layout, const Box *root,
             bool is_comparison);

/* ---- Its steps ---- */

/* Makes the figures and the links, with nothing placed yet. */
void plan_layout(Arena *arena, Layout *layout, const Box *root, bool is_comparison);

/* Has Graphviz place the children and links of each frame, starting from (0, 0). The children have
 * their sizes. Sets each frame's extent to that of its contents. */
bool place_with_graphviz(Arena *arena, Diagnostics *diagnostics, FigureList frames);
