/* What a change did to a diagram. Things are paired by name or content, never by position, so that
 * one insertion marks one thing. */
#include "tools/picture/diagram.h"

#include "base/text.h"

/* ---- Pairing two lists ---- */

/* Things pair up if their keys are equal. NULL pairs with nothing. */
typedef const char *KeyOf(Arena *arena, const void *thing);

typedef struct {
    Arena *arena;
    void *const *now, *const *before;
    size_t now_count, before_count;
    void **partners; /* for each thing now, the one before, or NULL */
    bool *is_taken;  /* for each thing before */
} Pairing;

#define PAIRING(arena, now, before)                                                                \
    ((Pairing){arena, (void *const *)(now).items, (void *const *)(before).items, (now).count,      \
               (before).count, NEW_ARRAY(arena, void *, (now).count),                              \
               NEW_ARRAY(arena, bool, (before).count)})

typedef struct Candidate {
    size_t index;
    struct Candidate *next;
} Candidate;

/* Pairs what is still single. Equal keys pair up in written order. */
static void pair_by(Pairing *pairing, KeyOf *key_of)
{
    Arena *arena = pairing->arena;
    Map waiting = {0};
    for (size_t i = pairing->before_count; i-- > 0;) {
        const char *key = pairing->is_taken[i] ? NULL : key_of(arena, pairing->before[i]);
        if (key) {
            Candidate *candidate = MAKE(arena, Candidate, i, map_get(&waiting, key));
            map_put(arena, &waiting, key, candidate);
        }
    }
    for (size_t i = 0; i < pairing->now_count; i++) {
        const char *key = pairing->partners[i] ? NULL : key_of(arena, pairing->now[i]);
        const Candidate *candidate = key ? map_get(&waiting, key) : NULL;
        if (candidate) {
            pairing->partners[i] = pairing->before[candidate->index];
            pairing->is_taken[candidate->index] = true;
            map_put(arena, &waiting, key, candidate->next);
        }
    }
}

/* For each thing now, whether it has another place among the things that both lists have. */
static bool *find_moved(const Pairing *pairing)
{
    bool *has_moved = NEW_ARRAY(pairing->arena, bool, pairing->now_count);
    size_t next = 0;
    for (size_t i = 0; i < pairing->now_count; i++) {
        if (pairing->partners[i]) {
            while (!pairing->is_taken[next]) {
                next++;
            }
            has_moved[i] = pairing->partners[i] != pairing->before[next++];
        }
    }
    return has_moved;
}

/* ---- Rows ---- */

static const char *row_content(Arena *arena, const void *thing)
{
    const Row *row = thing;
    return arena_format(arena, "%s %s", row->key, row->text);
}

static const char *row_key(Arena *arena, const void *thing)
{
    (void)arena;
    return ((const Row *)thing)->key;
}

static void add_marked(Arena *arena, RowList *rows, Row *row, Change change)
{
    row->change = change;
    PUSH(arena, *rows, row);
}

/* A rewritten row is shown as the old one above the new. Returns whether anything differs. */
static bool compare_rows(Arena *arena, RowList *rows, RowList old)
{
    Pairing pairing = PAIRING(arena, *rows, old);
    pair_by(&pairing, row_content);
    pair_by(&pairing, row_key);
    RowList merged = {0};
    bool differs = false;
    for (size_t i = 0; i < rows->count; i++) {
        Row *partner = pairing.partners[i];
        bool is_same = partner && text_equal(partner->text, rows->items[i]->text);
        if (partner && !is_same) {
            add_marked(arena, &merged, partner, CHANGE_REMOVED);
        }
        add_marked(arena, &merged, rows->items[i], is_same ? CHANGE_NONE : CHANGE_ADDED);
        differs |= !is_same;
    }
    for (size_t i = 0; i < old.count; i++) {
        if (!pairing.is_taken[i]) {
            add_marked(arena, &merged, old.items[i], CHANGE_REMOVED);
            differs = true;
        }
    }
    *rows = merged;
    return differs;
}

static void add_former(Arena *arena, RowList *rows, const char *key, const char *text)
{
    add_row(arena, rows, key, text)->change = CHANGE_REMOVED;
}

static void add_former_priority(Arena *arena, RowList *rows, size_t priority)
{
    add_former(arena, rows, "order", arena_format(arena, "%zu", priority));
}

/* ---- Boxes ---- */

static bool is_unnamed(const Box *box)
{
    return box->unit && !box->unit->name.text;
}

/* Children that hang from a box cannot be drawn inside it, so such boxes pair only with their like.
 */
static bool has_branches(const Box *box)
{
    return box->kind == BOX_COMPOSITE;
}

static const char *box_name(Arena *arena, const void *thing)
{
    const Box *box = thing;
    if (!box->unit) {
        return arena_format(arena, "%d", box->kind);
    }
    return is_unnamed(box) ? NULL : arena_format(arena, "%d %s", has_branches(box), box->title);
}

static const char *node_outline(Arena *arena, const void *thing)
{
    const Box *box = thing;
    Text text = {.arena = arena};
    text_format(&text, "%s %s", box->title, join_rows(arena, box->rows, ", "));
    EACH (Box, child, box->children) {
        text_format(&text, "\n%s", child->title);
    }
    return is_unnamed(box) ? text_string(&text) : NULL;
}

static const char *node_title(Arena *arena, const void *thing)
{
    (void)arena;
    return is_unnamed(thing) ? ((const Box *)thing)->title : NULL;
}

static const char *node_kind(Arena *arena, const void *thing)
{
    const Box *box = thing;
    return is_unnamed(box) ? arena_format(arena, "%d", box->kind) : NULL;
}

static bool was_called(const Box *box, const Box *old)
{
    if (box->unit && old->unit && old->unit->name.text && has_branches(box) == has_branches(old)) {
        EACH (const char, name, box->unit->name.was) {
            if (text_equal(name, old->unit->name.text)) {
                return true;
            }
        }
    }
    return false;
}

static void pair_renamed(Pairing *pairing)
{
    for (size_t i = 0; i < pairing->now_count; i++) {
        for (size_t k = 0; !pairing->partners[i] && k < pairing->before_count; k++) {
            if (!pairing->is_taken[k] && was_called(pairing->now[i], pairing->before[k])) {
                pairing->partners[i] = pairing->before[k];
                pairing->is_taken[k] = true;
            }
        }
    }
}

static void mark_whole(Box *box, Change change)
{
    box->change = change;
    box->successor = box;
    EACH (Arrow, arrow, box->arrows) {
        arrow->change = change;
    }
    EACH (Box, child, box->children) {
        mark_whole(child, change);
    }
}

static void compare_boxes(Arena *arena, Box *box, Box *old, bool has_moved);

static void compare_children(Arena *arena, Box *box, const Box *old)
{
    Pairing pairing = PAIRING(arena, box->children, old->children);
    pair_by(&pairing, box_name);
    pair_renamed(&pairing);
    pair_by(&pairing, node_outline);
    pair_by(&pairing, node_title);
    pair_by(&pairing, node_kind);
    const bool *has_moved = find_moved(&pairing);
    for (size_t i = 0; i < pairing.now_count; i++) {
        if (pairing.partners[i]) {
            compare_boxes(arena, box->children.items[i], pairing.partners[i], has_moved[i]);
        } else {
            mark_whole(box->children.items[i], CHANGE_ADDED);
        }
    }
    for (size_t i = 0; i < old->children.count; i++) {
        if (!pairing.is_taken[i]) {
            Box *gone = old->children.items[i];
            mark_whole(gone, CHANGE_REMOVED);
            gone->parent = box;
            PUSH(arena, box->children, gone);
        }
    }
}

static void compare_boxes(Arena *arena, Box *box, Box *old, bool has_moved)
{
    old->successor = box;
    box->is_frame |= old->is_frame;
    bool differs = compare_rows(arena, &box->rows, old->rows);
    if (box->unit && !text_equal(box->title, old->title)) {
        add_former(arena, &box->rows, "was", old->title);
        differs = true;
    }
    if (has_moved && box->priority > 0 && old->priority > 0) {
        add_former_priority(arena, &box->rows, old->priority);
        differs = true;
    }
    box->change = differs ? CHANGE_ALTERED : CHANGE_NONE;
    compare_children(arena, box, old);
}

/* ---- Arrows ---- */

static const char *arrow_target(Arena *arena, const void *thing)
{
    (void)arena;
    return ((const Arrow *)thing)->to->id;
}

static const char *arrow_content(Arena *arena, const void *thing)
{
    const Arrow *arrow = thing;
    return arena_format(arena, "%s %s", arrow->to->id, join_rows(arena, arrow->rows, ", "));
}

static Change compare_arrow(Arena *arena, Arrow *arrow, const Arrow *old, bool has_moved)
{
    if (!old) {
        return CHANGE_ADDED;
    }
    bool differs = compare_rows(arena, &arrow->rows, old->rows);
    if (has_moved) {
        add_former_priority(arena, &arrow->rows, old->priority);
    }
    return differs || has_moved ? CHANGE_ALTERED : CHANGE_NONE;
}

static void compare_arrows(Arena *arena, Box *box, ArrowList old)
{
    Pairing pairing = PAIRING(arena, box->arrows, old);
    pair_by(&pairing, arrow_content);
    pair_by(&pairing, arrow_target);
    const bool *has_moved = find_moved(&pairing);
    for (size_t i = 0; i < pairing.now_count; i++) {
        Arrow *arrow = box->arrows.items[i];
        arrow->change = compare_arrow(arena, arrow, pairing.partners[i], has_moved[i]);
    }
    for (size_t i = 0; i < old.count; i++) {
        if (!pairing.is_taken[i]) {
            old.items[i]->change = CHANGE_REMOVED;
            PUSH(arena, box->arrows, old.items[i]);
        }
    }
}

/* It runs once every old box has its successor, which is where the old arrows now end. */
static void carry_arrows_over(Arena *arena, const Box *old)
{
    EACH (Arrow, arrow, old->arrows) {
        arrow->from = arrow->from->successor;
        arrow->to = arrow->to->successor;
    }
    if (old->change != CHANGE_REMOVED) {
        compare_arrows(arena, old->successor, old->arrows);
    }
    EACH (Box, child, old->children) {
        carry_arrows_over(arena, child);
    }
}

void diagram_compare(Arena *arena, Box *root, Box *old)
{
    compare_boxes(arena, root, old, false);
    carry_arrows_over(arena, old);
}
