/* Hundreds of labelled arrows hide each other, and Graphviz takes minutes to route them. So a large
 * diagram writes some of them as rows of the boxes that they leave. */
#include "tools/picture/diagram.h"

/* docs/pictures.md states these. */
enum {
    MOST_ARROWS = 100,
    MOST_BOXES = 400,
    MOST_ARROWS_IN_A_FRAME = 40,
    MOST_CHILDREN = 100,
    MOST_LARGE_CHILDREN = 12,
};

/* Which of the arrows between a frame's children are drawn. */
typedef enum { KEEP_ALL, KEEP_FIRST_WAYS_IN, KEEP_NONE } Kept;

typedef struct {
    size_t arrows, boxes;
} Census;

static Census take_census(const Box *box)
{
    Census census = {box->arrows.count, 1};
    EACH (Box, child, box->children) {
        Census inner = take_census(child);
        census = (Census){census.arrows + inner.arrows, census.boxes + inner.boxes};
    }
    return census;
}

static Kept kept_in(const Box *frame)
{
    size_t most = take_census(frame).boxes > MOST_BOXES ? MOST_LARGE_CHILDREN : MOST_CHILDREN;
    size_t arrows = 0;
    EACH (Box, child, frame->children) {
        arrows += child->arrows.count;
    }
    if (frame->children.count > most) {
        return KEEP_NONE;
    }
    return arrows > MOST_ARROWS_IN_A_FRAME ? KEEP_FIRST_WAYS_IN : KEEP_ALL;
}

/* `2 to  near.walk, when sees`. A start has no room for rows, so its own go to its frame. */
static void write_as_row(Arena *arena, const Arrow *arrow)
{
    bool is_initial = arrow->from->kind == BOX_START;
    const Box *to = arrow->to;
    const char *key = is_initial ? "initial" : "to";
    if (arrow->priority > 0) {
        key = arena_format(arena, "%zu %s", arrow->priority, key);
    }
    const char *target = to->title;
    if (to->parent != arrow->from->parent && to->parent->parent) {
        target = arena_format(arena, "%s.%s", to->parent->title, to->title);
    }
    const char *rest = join_rows(arena, arrow->rows, ", ");
    Box *box = is_initial ? arrow->from->parent : arrow->from;
    add_row(arena, &box->rows, key, arena_format(arena, "%s%s%s", target, *rest ? ", " : "", rest))
        ->change = arrow->change;
}

/* Breadth first, which keeps the tree of first ways in shallow. */
typedef struct {
    Arena *arena;
    Kept kept;
    Map reached; /* by id */
    BoxList queue;
    size_t next; /* in the queue */
} Search;

static bool reach(Search *search, Box *box)
{
    if (!map_add(search->arena, &search->reached, box->id)) {
        return false;
    }
    PUSH(search->arena, search->queue, box);
    return true;
}

static void thin_arrows(Search *search, Box *box)
{
    ArrowList drawn = {0};
    EACH (Arrow, arrow, box->arrows) {
        bool may_stay = arrow->to->parent == box->parent && search->kept != KEEP_NONE;
        if (may_stay && (reach(search, arrow->to) || search->kept == KEEP_ALL)) {
            PUSH(search->arena, drawn, arrow);
        } else {
            write_as_row(search->arena, arrow);
        }
    }
    box->arrows = drawn;
}

static void search_from(Search *search, Box *first)
{
    for (reach(search, first); search->next < search->queue.count; search->next++) {
        thin_arrows(search, search->queue.items[search->next]);
    }
}

static void thin_frame(Arena *arena, Box *frame)
{
    Search search = {.arena = arena, .kept = kept_in(frame)};
    EACH (Box, child, frame->children) {
        if (child->kind == BOX_START) {
            search_from(&search, child);
        }
    }
    BoxList left = {0};
    EACH (Box, child, frame->children) {
        search_from(&search, child);
        thin_frame(arena, child);
        if (child->kind != BOX_START || child->arrows.count > 0) {
            PUSH(arena, left, child);
        }
    }
    frame->children = left;
}

void diagram_thin_out(Arena *arena, Box *root)
{
    Census census = take_census(root);
    if (census.arrows > MOST_ARROWS || census.boxes > MOST_BOXES) {
        thin_frame(arena, root);
    }
}
