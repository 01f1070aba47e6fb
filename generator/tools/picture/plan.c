/* From boxes and arrows to figures and links. */
#include "tools/picture/layout.h"

typedef struct {
    Arena *arena;
    bool is_comparison;
    Map figures; /* by their boxes' ids */
    ArrowList arrows;
} Planner;

static Figure *add_figure(Arena *arena, Figure *parent, FigureKind kind, Lettering lettering)
{
    Figure *figure = MAKE(arena, Figure, .kind = kind, .lettering = lettering, .parent = parent);
    figure->extent = figure->size = lettering.size;
    if (parent) {
        figure->index = parent->children.count;
        PUSH(arena, parent->children, figure);
    }
    return figure;
}

static Figure *add_box(Planner *planner, Figure *parent, const Box *box)
{
    Arena *arena = planner->arena;
    Figure *figure =
        add_figure(arena, parent, FIGURE_BOX, letter_box(arena, box, planner->is_comparison));
    figure->box = box;
    map_put(arena, &planner->figures, box->id, figure);
    PUSH_ALL(arena, planner->arrows, box->arrows);
    EACH (Box, child, box->children) {
        add_box(planner, figure, child);
    }
    return figure;
}

/* The box that holds `box` and is a child of the innermost frame around both it and `other`. */
static Figure *outermost_apart(const Planner *planner, const Box *box, const Box *other)
{
    while (!box_holds(box->parent, other->parent)) {
        box = box->parent;
    }
    return map_get(&planner->figures, box->id);
}

/* ---- From top to bottom ---- */

static void enqueue(Arena *arena, FigureList *queue, Figure *figure)
{
    if (figure->order == 0) {
        PUSH(arena, *queue, figure);
        figure->order = queue->count;
    }
}

static void order_from(Arena *arena, FigureList *queue, Figure *first)
{
    size_t next = queue->count;
    for (enqueue(arena, queue, first); next < queue->count; next++) {
        EACH (Figure, successor, queue->items[next]->successors) {
            enqueue(arena, queue, successor);
        }
    }
}

/* States come in the order in which they are first reached from the start. */
static void order_children(Arena *arena, const Figure *frame)
{
    FigureList queue = {0};
    EACH (Figure, child, frame->children) {
        if (child->box->kind == BOX_START) {
            order_from(arena, &queue, child);
        }
    }
    EACH (Figure, child, frame->children) {
        order_from(arena, &queue, child);
    }
    EACH (Figure, child, frame->children) {
        if (child->box->kind == BOX_ANY) {
            child->order = 1;
        } else if (child->box->kind > BOX_ANY) {
            child->order += queue.count;
        }
        order_children(arena, child);
    }
}

/* ---- Routes ---- */

static void add_link(Arena *arena, Route *route, LinkEnd from, LinkEnd to, bool points_up)
{
    Figure *frame = from.figure->parent;
    Link *link = MAKE(arena, Link, frame, points_up ? to : from, points_up ? from : to,
                      .points_up = points_up);
    link->has_head = to.figure->box == route->arrow->to;
    PUSH(arena, frame->links, link);
    PUSH(arena, route->links, link);
}

/* Leads one end of an arrow out through the borders between it and `outermost`. */
static LinkEnd lead_out(Arena *arena, Route *route, Figure *figure, const Figure *outermost,
                        bool points_up)
{
    bool is_source = figure->box == route->arrow->from;
    FigureKind side = is_source == points_up ? FIGURE_TOP_PORT : FIGURE_BOTTOM_PORT;
    LinkEnd end = {figure, NULL};
    while (end.figure != outermost) {
        LinkEnd port = {add_figure(arena, end.figure->parent, side, (Lettering){.size = {1, 1}}),
                        NULL};
        add_link(arena, route, is_source ? end : port, is_source ? port : end, points_up);
        end = (LinkEnd){end.figure->parent, port.figure};
    }
    return end;
}

static Route *route_arrow(const Planner *planner, const Arrow *arrow)
{
    Arena *arena = planner->arena;
    Route *route = MAKE(arena, Route, .arrow = arrow);
    Figure *source = outermost_apart(planner, arrow->from, arrow->to);
    Figure *target = outermost_apart(planner, arrow->to, arrow->from);
    bool points_up = target->order < source->order;
    LinkEnd from =
        lead_out(arena, route, map_get(&planner->figures, arrow->from->id), source, points_up);
    LinkEnd to =
        lead_out(arena, route, map_get(&planner->figures, arrow->to->id), target, points_up);
    Lettering lettering = letter_arrow(arena, arrow);
    if (lettering.phrases.count > 0) {
        LinkEnd label = {add_figure(arena, source->parent, FIGURE_LABEL, lettering), NULL};
        route->label = label.figure;
        add_link(arena, route, from, label, points_up);
        from = label;
        points_up |= source == target;
    }
    add_link(arena, route, from, to, points_up);
    return route;
}

void plan_layout(Arena *arena, Layout *layout, const Box *root, bool is_comparison)
{
    Planner planner = {arena, .is_comparison = is_comparison};
    layout->root = add_box(&planner, NULL, root);
    EACH (Arrow, arrow, planner.arrows) {
        Figure *source = outermost_apart(&planner, arrow->from, arrow->to);
        PUSH(arena, source->successors, outermost_apart(&planner, arrow->to, arrow->from));
    }
    order_children(arena, layout->root);
    EACH (Arrow, arrow, planner.arrows) {
        PUSH(arena, layout->routes, route_arrow(&planner, arrow));
    }
}
