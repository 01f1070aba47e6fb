#include "saves/saves.h"

#include "base/sizes.h"
#include "plan/pending.h"
#include "plan/unit_facts.h"

#include <string.h>

/* A save may be this much deeper than the definition, and still be followed by its paths. */
enum { SPARE_DEPTH = 4 };

/* ---- Rows ---- */

static uint8_t traits_of(const Unit *unit, const UnitKey *key)
{
    bool is_plain = !unit->name.text && is_ordered(unit) && unit->loop == LOOP_NONE &&
                    unit->enter.count + unit->exit.count == 0;
    return (uint8_t)((unit->name.text ? ETHO_NAMED : 0) | (key->is_unique ? ETHO_UNIQUE : 0) |
                     (key->is_movable ? ETHO_MOVABLE : 0) | (is_plain ? ETHO_PLAIN : 0) |
                     (is_layer(unit) ? ETHO_LAYER : 0) | (unit->enter.count > 0 ? ETHO_ENTERS : 0) |
                     (unit->exit.count > 0 ? ETHO_EXITS : 0));
}

static uint8_t role_of(const Plan *plan, const Unit *unit)
{
    if (!can_be_saved_active(plan, unit)) {
        return ETHO_NEVER_ACTIVE;
    }
    return needs_child(unit) ? ETHO_NEEDS_CHILD : 0;
}

static void add_unit(Saves *saves, const Unit *unit, const UnitKey *key)
{
    Arena *arena = saves->arena;
    const UnitStorage *storage = storage_of(saves->plan, unit);
    /* The name of a state in a named one is unique in any definition. */
    bool needs_place = unit->parent && (unit->is_node || !unit->parent->name.text);
    Saved *saved = NEW(arena, Saved);
    *saved = (Saved){.row = {.role = role_of(saves->plan, unit),
                             .traits = traits_of(unit, key),
                             .sense = sense_of_unit(unit),
                             .owner = unit_number(unit->parent),
                             .key = etho_key(key_text(arena, unit))},
                     .text = key_text(arena, unit),
                     .unit = unit,
                     .field = storage->lane,
                     .pending = storage->pending_enter,
                     .likeness = key->likeness,
                     .limit = needs_place ? saves->places->places[unit->id] : 0};
    PUSH(arena, saves->units, saved);
    EACH (const char, was, unit->name.was) {
        uint32_t keys[2];
        for (size_t i = 0, count = earlier_keys(arena, unit, was, keys); i < count; i++) {
            add_saved_name(arena, &saves->earlier_units,
                           (SavedName){{keys[i], unit_number(unit)}, was, unit, NULL});
        }
    }
}

/* Gives where they begin. */
static size_t add_members(Saves *saves, const Enum *enumeration)
{
    Arena *arena = saves->arena;
    size_t first = saves->members.count;
    for (int is_earlier = 0; is_earlier < 2; is_earlier++) {
        for (uint32_t number = 0; number < enumeration->members.count; number++) {
            const Name *member = enumeration->members.items[number];
            for (size_t i = 0; i < (is_earlier ? member->was.count : 1); i++) {
                const char *text = is_earlier ? member->was.items[i] : member->text;
                add_saved_name(arena, &saves->members,
                               (SavedName){{etho_key(text), number}, text, NULL, enumeration});
            }
        }
    }
    add_saved_name(arena, &saves->members, (SavedName){0});
    return first;
}

static void list_members(Saves *saves)
{
    Map first_users = {0};
    EACH (Saved, value, saves->values) {
        if (value->row.codec == CODEC_MEMBER) {
            const Enum *enumeration = value->variable->type.enumeration;
            const Saved *first = map_get(&first_users, enumeration->name.text);
            value->limit = first ? first->limit : add_members(saves, enumeration);
            map_put(saves->arena, &first_users, enumeration->name.text, value);
        }
    }
}

static void claim_members(KeySpace space, const Enum *enumeration)
{
    EACH (const Name, member, enumeration->members) {
        claim_key(&space, member->text, member, false);
        EACH (const char, was, member->was) {
            claim_key(&space, was, member, true);
        }
    }
}

/* Only the root's lane is a bit-field that several rows share. */
static void complete_rows(Saves *saves, SavedList list)
{
    EACH (Saved, saved, list) {
        bool is_repeated =
            saved->field == saves->units.items[0]->field && saved != saves->units.items[0];
        if (is_bit_field(saves->plan->model, saved) && !is_repeated) {
            PUSH(saves->arena, saves->bit_fields, saved);
        }
        saved->row.limit = (uint32_t)saved->limit;
        saved->row.pending = saved->pending ? (uint16_t)saved->pending->bit : 0;
        if (saved->likeness) {
            memcpy(saved->row.marks, saved->likeness->marks, sizeof saved->row.marks);
        }
    }
}

/* ---- The most that a save can take ---- */

/* In bytes, for a unit and all inside it. */
typedef struct {
    size_t idle;    /* while its scope is not active */
    size_t watched; /* while its scope is, and it is not */
    size_t active;
} Bound;

static void count_value(Bound *bound, const etho_saved_row *value)
{
    size_t size =
        ETHO_SAVE_RECORD + (value->sense ? ETHO_SAVE_SENSE : 0U) +
        (value->marks[0] ? ETHO_SAVE_MARKS : 0U) +
        (has_wide_limit(value->codec) || value->codec == CODEC_WIDE_NUMBER ? ETHO_SAVE_HIGH : 0U);
    bool lasts = value->role == ETHO_VARIABLE || value->role == ETHO_LASTING ||
                 value->role == ETHO_ENDING || value->role >= ETHO_REMEMBERED;
    bound->idle += lasts ? size : 0;
    bound->watched += lasts || value->role >= ETHO_GATE ? size : 0;
    bound->active += size;
}

/* The unit's bound holds that of its values, and those of its children are whole. */
static void count_unit(Bound *bounds, const Saved *saved)
{
    const Unit *unit = saved->unit;
    Bound *bound = &bounds[unit->id];
    size_t record = ETHO_SAVE_RECORD + (saved->row.limit ? ETHO_SAVE_HIGH : 0U);
    size_t extra = 0;
    EACH (const Unit, child, unit->children) {
        const Bound *inner = &bounds[child->id];
        size_t more = larger(inner->active, inner->watched) - inner->watched;
        bound->idle += inner->idle;
        bound->watched += unit->name.text ? inner->idle : inner->watched;
        bound->active += inner->watched;
        extra = is_concurrent(unit) ? extra + more : larger(extra, more);
    }
    bound->idle += bound->idle ? record : 0;
    bound->watched += bound->watched || unit->name.text ? record : 0;
    bound->active += record + ETHO_SAVE_SENSE + extra;
    bound->active = saved->row.role == ETHO_NEVER_ACTIVE ? 0 : bound->active;
}

static size_t most_bytes(const Saves *saves)
{
    Bound *bounds = NEW_ARRAY(saves->arena, Bound, saves->units.count);
    EACH (const Saved, value, saves->values) {
        count_value(&bounds[value->unit->id], &value->row);
    }
    for (size_t id = saves->units.count; id-- > 0;) {
        count_unit(bounds, saves->units.items[id]);
    }
    return ETHO_SAVE_HEADER + larger(bounds[0].active, bounds[0].watched) + ETHO_SAVE_CHECKSUM;
}

static size_t depth_of(const Unit *unit)
{
    size_t inner = 0;
    EACH (const Unit, child, unit->children) {
        inner = larger(inner, depth_of(child));
    }
    return inner + 1;
}

const Saves *plan_saves(Arena *arena, Diagnostics *diagnostics, const Plan *plan)
{
    const Model *model = plan->model;
    const UnitKey *keys = plan_unit_keys(arena, diagnostics, model);
    Saves *saves = MAKE(arena, Saves, arena, plan, .places = hash_places(arena, model));
    EACH (const Unit, unit, model->units) {
        add_unit(saves, unit, &keys[unit->id]);
        add_saved_values(saves, diagnostics, unit);
    }
    EACH (Saved, value, saves->values) {
        value->row.owner = unit_number(value->unit);
    }
    EACH (const Enum, enumeration, model->enums) {
        claim_members((KeySpace){arena, diagnostics, {0}}, enumeration);
    }
    if (plan->storage->pending_bits.count > UINT16_MAX) {
        report(diagnostics, CODE_LIMIT, model->root->name.span,
               "with `saves`, at most %d `enter`s and timers can be left to the tick after a load",
               UINT16_MAX - 1);
    }
    list_members(saves);
    complete_rows(saves, saves->units);
    complete_rows(saves, saves->values);
    saves->most_bytes = most_bytes(saves);
    saves->depth_count = depth_of(model->root) + SPARE_DEPTH;
    return saves;
}
