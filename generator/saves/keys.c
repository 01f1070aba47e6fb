#include "saves/keys.h"

#include "base/identifier.h"
#include "base/limits.h"
#include "base/text.h"
#include "model/bodies.h"
#include "saves/hashed_text.h"

#include <stdlib.h>
#include <string.h>

static const char *number_text(Arena *arena, uint32_t number)
{
    return arena_format(arena, "%lx", (unsigned long)number);
}

/* Gives how often the text has been counted, this time included. */
static size_t count(Arena *arena, Map *counts, const char *text)
{
    return ++*MAP_ENTRY(arena, counts, text, size_t);
}

static bool was_counted_once(const Map *counts, const char *text)
{
    return *(const size_t *)map_get(counts, text) == 1;
}

/* ---- Keys ---- */

typedef struct {
    const char *text;
    const Name *name;
    bool is_earlier;
} KeyClaim;

static void report_clash(Diagnostics *diagnostics, const KeyClaim *first, const KeyClaim *second)
{
    bool is_reused = text_equal(first->text, second->text);
    const Name *one = first->name->text ? first->name : &(Name){.text = first->text};
    const Name *other = second->name->text ? second->name : &(Name){.text = second->text};
    Diagnostic *error = report(
        diagnostics, CODE_SAVE_NAME, second->name->span,
        "a save could not tell `%s` from `%s`, since %s", other->text, one->text,
        is_reused ? "one `was` called what the other is or was" : "their names have one hash");
    diagnostic_note(error, first->name->span, "this is `%s`", one->text);
    diagnostic_help(error, "give the newer one a name that no save has");
}

uint32_t claim_key(KeySpace *space, const char *text, const Name *name, bool is_earlier)
{
    Arena *arena = space->arena;
    const char *key = number_text(arena, etho_key(text));
    const KeyClaim *first = map_get(&space->claims, key);
    KeyClaim *claim = MAKE(arena, KeyClaim, text, name, is_earlier);
    if (!first) {
        map_put(arena, &space->claims, key, claim);
    } else if (!text_equal(first->text, text) ||
               ((is_earlier || first->is_earlier) && !text_equal(first->name->text, name->text))) {
        report_clash(space->diagnostics, first, claim);
    }
    return etho_key(text);
}

/* ---- Marks ---- */

static uint16_t mark_of(const char *text)
{
    return (uint16_t)(etho_key(text) % UINT16_MAX + 1);
}

/* The first mark is made of all the clues, and counts on among things that agree in all. */
static void assign_first_marks(Arena *arena, LikenessList alike)
{
    Map twins = {0};
    Map taken = {0};
    EACH (Likeness, each, alike) {
        const char *text =
            arena_format(arena, "%s\n%s\n%s", each->clues[0], each->clues[1], each->clues[2]);
        do {
            each->marks[0] =
                mark_of(arena_format(arena, "%s\n%zu", text, count(arena, &twins, text)));
        } while (count(arena, &taken, number_text(arena, each->marks[0])) > 1);
    }
}

void assign_marks(const KeySpace *space, LikenessList alike, Span span)
{
    Arena *arena = space->arena;
    if (alike.count > LIMIT_SAVED_ALIKE) {
        diagnostic_help(report(space->diagnostics, CODE_LIMIT, span,
                               "a save can tell apart at most %d unnamed things of one kind here",
                               LIMIT_SAVED_ALIKE),
                        "group them under named states or nodes");
        return;
    }
    assign_first_marks(arena, alike);
    for (size_t side = 1; side < ETHO_MARK_COUNT; side++) {
        Map counts = {0};
        EACH (Likeness, each, alike) {
            each->marks[side] = mark_of(each->clues[side]);
            count(arena, &counts, number_text(arena, each->marks[side]));
        }
        EACH (Likeness, each, alike) {
            if (!was_counted_once(&counts, number_text(arena, each->marks[side]))) {
                each->marks[side] = 0;
            }
        }
    }
}

/* ---- Units ---- */

const char *key_text(Arena *arena, const Unit *unit)
{
    if (unit->name.text) {
        return unit->name.text;
    }
    return arena_format(arena, "%s:%s", body_key(unit->body),
                        unit->body == BODY_TASK ? unit->operand->hook->name.text : "");
}

/* Format 1 knew a unit by its text and its sides. This is what it begins or ends with. A wait's
 * time is left out, as patches tune it. */
static const char *edge_of(Arena *arena, const Unit *unit, bool is_end)
{
    while (!unit->name.text && unit->children.count > 0) {
        unit = is_end ? LAST(unit->children) : unit->children.items[0];
    }
    if (unit->name.text) {
        return unit->name.text;
    }
    return unit->body == BODY_WAIT ? "wait" : hashed_body(arena, unit);
}

static const char *text_of(Arena *arena, const Unit *unit)
{
    return arena_format(arena, "%s\n%s\n%s", hashed_body(arena, unit),
                        unit->when ? hashed_expr(arena, unit->when) : "",
                        hashed_actions(arena, unit->enter));
}

/* For a leaf, the sibling before or after it, or else the parent. For the rest, what they hold. */
static const char *side_of(Arena *arena, const Unit *unit, bool is_end)
{
    const Unit *parent = unit->parent;
    if (unit->children.count > 0) {
        return edge_of(arena, is_end ? LAST(unit->children) : unit->children.items[0], is_end);
    }
    if (unit->index == (is_end ? parent->children.count - 1 : 0)) {
        return arena_format(arena, "%s\n%s", text_of(arena, parent),
                            edge_of(arena, parent, !is_end));
    }
    return edge_of(arena, parent->children.items[is_end ? unit->index + 1 : unit->index - 1],
                   false);
}

/* Only a wait without a gate is known by its sides alone, since patches tune its time. */
static void mark_units(const KeySpace *space, UnitKey *keys, UnitList alike, const Unit *scope)
{
    Arena *arena = space->arena;
    LikenessList likenesses = {0};
    if (alike.count == 1 && alike.items[0]->name.text) {
        keys[alike.items[0]->id].is_unique = true;
        return;
    }
    EACH (const Unit, unit, alike) {
        Likeness *likeness = MAKE(arena, Likeness,
                                  .clues = {text_of(arena, unit), side_of(arena, unit, false),
                                            side_of(arena, unit, true)});
        keys[unit->id].likeness = likeness;
        PUSH(arena, likenesses, likeness);
    }
    assign_marks(space, likenesses, scope->name.span);
    for (size_t i = 0; i < likenesses.count; i++) {
        uint16_t *marks = likenesses.items[i]->marks;
        if (alike.items[i]->body != BODY_WAIT || alike.items[i]->when || !marks[1] || !marks[2]) {
            marks[1] = marks[2] = 0;
        }
    }
}

/* ---- Earlier names ---- */

const char *stand_in_name(Arena *arena, uint32_t path, uint32_t first_path)
{
    return arena_format(arena, "node_%08lx_%08lx", (unsigned long)path, (unsigned long)first_path);
}

static bool read_stand_in(Arena *arena, const char *was, uint32_t paths[2])
{
    StringList parts = text_split(arena, was, '_');
    for (size_t i = 0; parts.count == 3 && i < 2; i++) {
        paths[i] = (uint32_t)strtoul(parts.items[i + 1], NULL, 16);
    }
    return parts.count == 3 && text_equal(was, stand_in_name(arena, paths[0], paths[1]));
}

/* Whether a unit's `was` says where it stood, and not merely what it was called. */
static bool is_earlier_path(Arena *arena, const Unit *unit, const char *was)
{
    uint32_t paths[2];
    return unit->parent && (strchr(was, '.') || text_equal(was, unit->name.text) ||
                            read_stand_in(arena, was, paths));
}

size_t earlier_keys(Arena *arena, const Unit *unit, const char *was, uint32_t keys[2])
{
    if (!is_earlier_path(arena, unit, was)) {
        keys[0] = etho_key(was);
        return 1;
    }
    if (read_stand_in(arena, was, keys)) {
        return 2;
    }
    StringList steps = text_split(arena, was, '.');
    keys[0] = 0;
    EACH (const char, step, steps) {
        keys[0] = etho_path_key(keys[0], etho_key(step));
    }
    return 1;
}

static void check_earlier_names(Arena *arena, Diagnostics *diagnostics, const Unit *unit)
{
    EACH (const char, was, unit->name.was) {
        StringList steps = text_split(arena, was, '.');
        EACH (const char, step, steps) {
            if (!is_identifier(step)) {
                report(diagnostics, CODE_BAD_NAME, unit->name.span,
                       "`was: %s` is neither a name nor a path of names", was);
            }
        }
    }
}

/* The unit's key, and those of the names that it had. */
static StringList names_of(Arena *arena, const Unit *unit)
{
    StringList names = {0};
    PUSH(arena, names, key_text(arena, unit));
    EACH (const char, was, unit->name.was) {
        if (!is_earlier_path(arena, unit, was)) {
            PUSH(arena, names, was);
        }
    }
    return names;
}

/* A scope is a named unit, with all inside it that no other named unit holds. */
static void plan_scope(KeySpace space, const Model *model, UnitKey *keys, const Unit *scope)
{
    Arena *arena = space.arena;
    Map by_text = {0};
    LIST(UnitList) groups = {0};
    for (size_t id = scope->id + 1; id <= scope->last; id++) {
        Unit *unit = model->units.items[id];
        StringList names = names_of(arena, unit);
        for (size_t i = 0; i < names.count; i++) {
            claim_key(&space, names.items[i], &unit->name, i > 0);
        }
        UnitList *group = MAP_ENTRY(arena, &by_text, names.items[0], UnitList);
        if (group->count == 0) {
            PUSH(arena, groups, group);
        }
        PUSH(arena, *group, unit);
        id = unit->name.text ? unit->last : id;
    }
    EACH (const UnitList, group, groups) {
        mark_units(&space, keys, *group, scope);
    }
}

static void find_movable(Arena *arena, const Model *model, UnitKey *keys)
{
    Map counts = {0};
    EACH (const Unit, unit, model->units) {
        StringList names = unit->parent ? names_of(arena, unit) : (StringList){0};
        EACH (const char, name, names) {
            count(arena, &counts, number_text(arena, etho_key(name)));
        }
    }
    EACH (const Unit, unit, model->units) {
        UnitKey *key = &keys[unit->id];
        key->is_movable = unit->parent && unit->name.text;
        StringList names = names_of(arena, unit);
        EACH (const char, name, names) {
            key->is_movable =
                key->is_movable && was_counted_once(&counts, number_text(arena, etho_key(name)));
        }
    }
}

const UnitKey *plan_unit_keys(Arena *arena, Diagnostics *diagnostics, const Model *model)
{
    UnitList units = model->units;
    UnitKey *keys = NEW_ARRAY(arena, UnitKey, units.count);
    keys[0].is_unique = true;
    EACH (const Unit, unit, units) {
        check_earlier_names(arena, diagnostics, unit);
        if (unit->name.text) {
            plan_scope((KeySpace){arena, diagnostics, {0}}, model, keys, unit);
        }
    }
    find_movable(arena, model, keys);
    return keys;
}
