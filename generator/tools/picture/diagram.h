/* What a picture shows, before anything is placed: nested boxes with lines of text, and arrows.
 *
 * Every format draws the same diagram, and a comparison of two definitions is a diagram too. */
#pragma once

#include "base/diagnostics.h"
#include "model/model.h"

typedef enum { CHANGE_NONE, CHANGE_ADDED, CHANGE_REMOVED, CHANGE_ALTERED } Change;

/* `enter  draw_weapon` */
typedef struct {
    const char *key, *text;
    Change change;
    bool is_detail; /* shown only when it has changed */
} Row;
typedef LIST(Row) RowList;

typedef enum {
    BOX_STATE,
    BOX_LAYER,
    BOX_COMPOSITE, /* a node whose children hang below it */
    BOX_ACTION,    /* a leaf node that does something */
    BOX_CONDITION, /* a leaf node that tests or waits */

    /* Ends for arrows that have no state to start or stop at. */
    BOX_START,
    BOX_ANY,
    BOX_REENTER,
    BOX_SUCCESS,
    BOX_FAILURE,
} BoxKind;

typedef struct Box Box;
typedef LIST(Box) BoxList;

typedef struct {
    const char *id;
    Box *from, *to;
    size_t priority; /* from 1; 0 if it has no rival */
    RowList rows;
    const char *doc;
    Change change;
} Arrow;
typedef LIST(Arrow) ArrowList;

struct Box {
    const char *id;
    BoxKind kind;
    const Unit *unit; /* NULL for an arrow's end */
    const char *title, *doc;
    size_t priority; /* from 1; 0 where order does not matter */
    RowList rows;
    Change change;

    bool is_frame; /* it is drawn around its children */
    Box *parent;
    BoxList children;
    ArrowList arrows; /* those that start here */
    Box *successor;   /* in a comparison: what an old box has become */
};

/* The root's box. Each id starts with `prefix`, and goes on as `u3` for the unit with id 3. */
Box *diagram_of(Arena *arena, const Model *model, const char *prefix);

const char *arrow_id(Arena *arena, const Transition *transition);

/* Marks in `root` how it differs from `old`, and moves into it what only `old` has. */
void diagram_compare(Arena *arena, Box *root, Box *old);

/* Where there are more arrows than can be followed, writes some of them as rows. */
void diagram_thin_out(Arena *arena, Box *root);

bool box_holds(const Box *outer, const Box *inner);

static inline bool row_is_shown(const Row *row)
{
    return !row->is_detail || row->change != CHANGE_NONE;
}

/* The line that joins a node to its parent comes and goes with it. */
static inline Change branch_change(const Box *child)
{
    return child->change == CHANGE_ALTERED ? CHANGE_NONE : child->change;
}

/* ---- captions.c ---- */

/* The words in a diagram, as rows that follow the keys of the YAML. */
Row *add_row(Arena *arena, RowList *rows, const char *key, const char *text);

const char *unit_title(Arena *arena, const Unit *unit);

/* All that a unit says, except its children and transitions. */
RowList unit_rows(Arena *arena, const Unit *unit);

/* Its conditions and actions. */
RowList transition_rows(Arena *arena, const Transition *transition);

/* `when afraid, do shout` */
const char *join_rows(Arena *arena, RowList rows, const char *separator);

/* Formulas, and as details every other declaration. */
void add_declaration_rows(Arena *arena, RowList *rows, const Model *model);

/* ---- style.c ---- */

/* The colours, line breaks and escapes that all formats share. */
typedef struct {
    const char *name; /* of a class in Mermaid */
    const char *fill, *line, *text;
} Paint;

#define MUTED_TEXT "#667085"
#define PRIORITY_TEXT "#4763c4"

/* CHANGE_NONE gives the paint of arrows and plain text. */
Paint change_paint(Change change);

/* In a comparison only changes have colour. */
Paint box_paint(const Box *box, bool is_comparison);

Paint label_paint(const Arrow *arrow);

/* For XML and HTML. */
const char *escape_markup(Arena *arena, const char *text);

/* Breaks text at its line ends, and at spaces into lines of about `width` characters. Other control
 * characters are spaces. There is at least one line. */
StringList wrap_words(Arena *arena, const char *text, size_t width);

enum { BOX_TEXT_WIDTH = 40, ARROW_TEXT_WIDTH = 28, HEADING_TEXT_WIDTH = 100, FRAME_MARGIN = 16 };

/* ---- dot.c, mermaid.c and svg.c ---- */

/* A diagram as text. Whatever the author wrote stays text in each format. */
const char *diagram_to_dot(Arena *arena, Diagnostics *diagnostics, const Box *root,
                           bool is_comparison);

const char *diagram_to_mermaid(Arena *arena, Diagnostics *diagnostics, const Box *root,
                               bool is_comparison);

/* Graphviz places it. Each box and arrow is an element with its id. NULL after an error. */
const char *diagram_to_svg(Arena *arena, Diagnostics *diagnostics, const Box *root,
                           bool is_comparison);
