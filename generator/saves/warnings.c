/* What `--saves-from` says of each change that a load reports, and how to mend it. */
#include "base/text.h"
#include "model/describe.h"
#include "model/keywords.h"
#include "saves/compare.h"

#include <assert.h>

static const char *path_text(Arena *arena, uint32_t path)
{
    return arena_format(arena, "%lx", (unsigned long)path);
}

static void find_newly_named(Comparison *comparison)
{
    Arena *arena = comparison->arena;
    Map old_paths = {0};
    EACH (const Unit, unit, comparison->old->plan->model->units) {
        if (unit->name.text) {
            map_add(arena, &old_paths, describe_path(arena, unit));
        }
    }
    comparison->is_newly_named = NEW_ARRAY(arena, bool, comparison->new->units.count);
    EACH (const Unit, unit, comparison->new->plan->model->units) {
        comparison->is_newly_named[unit->id] = unit->parent && unit->name.text &&
                                               unit->name.was.count == 0 &&
                                               !map_get(&old_paths, describe_path(arena, unit));
    }
}

/* The paths are as the loader works them out. */
void prepare_warnings(Comparison *comparison)
{
    Arena *arena = comparison->arena;
    uint32_t *paths = NEW_ARRAY(arena, uint32_t, comparison->old->units.count);
    uint32_t *first_paths = NEW_ARRAY(arena, uint32_t, comparison->old->units.count);
    EACH (const Saved, saved, comparison->old->units) {
        const Unit *unit = saved->unit;
        const etho_saved_row *row = &saved->row;
        if (unit->parent) {
            size_t scope = nearest_named(unit->parent)->id;
            paths[unit->id] = row->traits & ETHO_UNIQUE
                                  ? etho_path_key(paths[scope], row->key)
                                  : etho_path_key(paths[unit->parent->id], row->key + row->limit);
            first_paths[unit->id] = etho_path_key(first_paths[scope], row->key + row->marks[0]);
        }
        map_put(arena, &comparison->by_path, path_text(arena, paths[unit->id]), unit);
    }
    comparison->paths = paths;
    comparison->first_paths = first_paths;
    find_newly_named(comparison);
}

/* ---- Words ---- */

static const char *unit_words(Arena *arena, const Unit *unit)
{
    if (!unit->parent) {
        return "the agent";
    }
    if (unit->name.text) {
        return arena_format(arena, "`%s`", describe_path(arena, unit));
    }
    const Unit *scope = nearest_named(unit);
    return arena_format(arena, "`%s`%s%s", describe_body(arena, unit), scope->parent ? " in " : "",
                        scope->parent ? unit_words(arena, scope) : "");
}

static const char *value_words(Arena *arena, const Saved *value)
{
    if (!value->field) {
        return arena_format(arena, "the variable `%s`", describe_variable(arena, value->variable));
    }
    return arena_format(arena, "`%s` of %s", value->text, unit_words(arena, value->unit));
}

static const Variable *variable_of(const Saved *value)
{
    return value->variable ? value->variable : value->field->trigger;
}

static Span span_of(const Saved *value)
{
    bool is_declared = variable_of(value) && !(value->field && value->field->watched);
    return is_declared ? variable_of(value)->name.span : value->unit->name.span;
}

/* NULL if the unit of the new definition allows it. */
static Diagnostic *warn(const Comparison *comparison, MessageCode code, const Unit *unit, Span span,
                        const char *text)
{
    if (unit_allows(unit, code)) {
        return NULL;
    }
    Diagnostic *warning = report(comparison->diagnostics, code, span, "%s", text);
    diagnostic_help(warning, "if that is meant, add `allow: %s`", code_name(code));
    return warning;
}

/* ---- What is lost ---- */

static const Saved *find_value(const Saves *saves, const Unit *unit, uint32_t key)
{
    EACH (const Saved, value, saves->values) {
        if (value->unit == unit && value->row.key == key) {
            return value;
        }
    }
    return NULL;
}

/* The one new unit that the lost one has most likely become, or NULL. It is in `around`, and has
 * the same kind or a new name; or else it has the lost one's name somewhere new. */
static const Unit *likely_heir(const Comparison *comparison, const Unit *lost, const Unit *around)
{
    const Unit *heirs[2] = {0};
    size_t counts[2] = {0};
    EACH (const Saved, saved, comparison->new->units) {
        const Unit *unit = saved->unit;
        bool has_key = saved->row.key == comparison->old->units.items[lost->id]->row.key;
        bool is_beside = unit->parent == around && unit->is_node == lost->is_node;
        bool is_likely = lost->name.text
                             ? comparison->is_newly_named[unit->id] && (is_beside || has_key)
                             : is_beside && has_key;
        if (is_likely) {
            heirs[has_key] = unit;
            counts[has_key]++;
        }
    }
    return counts[0] + counts[1] == 1 ? heirs[counts[1]] : NULL;
}

/* A name where that is enough, else a path where names make one, else a stand-in. */
static const char *earlier_name(const Comparison *comparison, const Unit *lost, bool has_moved)
{
    for (const Unit *at = lost; at;
         at = has_moved && at->parent ? nearest_named(at->parent) : NULL) {
        if (!(comparison->old->units.items[at->id]->row.traits & ETHO_UNIQUE)) {
            return stand_in_name(comparison->arena, comparison->paths[lost->id],
                                 comparison->first_paths[lost->id]);
        }
    }
    return has_moved ? describe_path(comparison->arena, lost) : lost->name.text;
}

static void warn_of_lost_unit(const Comparison *comparison, const Unit *lost, const Unit *around)
{
    Arena *arena = comparison->arena;
    const Unit *heir = likely_heir(comparison, lost, around);
    const Unit *shown = heir ? heir : around;
    Diagnostic *warning =
        warn(comparison, CODE_SAVE_LOST, shown, shown->name.span,
             arena_format(arena, "a save would lose its place in %s%s", unit_words(arena, lost),
                          lost->name.text ? "" : ", since it or the steps around it have changed"));
    if (!warning) {
        return;
    }
    const char *was = earlier_name(comparison, lost, heir && heir->parent != around);
    const char *keys =
        arena_format(arena, "%s`was: %s`", lost->name.text ? "" : "a `name` and ", was);
    const char *path = earlier_name(comparison, lost, true);
    if (!heir && !text_equal(path, was)) {
        keys = arena_format(arena, "%s, or `was: %s` in another state", keys, path);
    }
    diagnostic_note(warning, lost->name.span, "before the patch it is here");
    diagnostic_help(warning, "if %s, give it %s; if it is gone, add `allow: %s`",
                    heir ? "this is the same" : "it is still there", keys,
                    code_name(CODE_SAVE_LOST));
}

static void warn_of_lost_value(const Comparison *comparison, const Saved *lost, const Unit *unit)
{
    Arena *arena = comparison->arena;
    const Saved *now = find_value(comparison->new, unit, lost->row.key);
    Diagnostic *warning =
        warn(comparison, CODE_SAVE_LOST, unit, now ? span_of(now) : unit->name.span,
             arena_format(arena, "a save %s lose %s", now ? "could" : "would",
                          value_words(arena, lost)));
    if (!warning) {
        return;
    }
    diagnostic_note(warning, span_of(lost), "before the patch it is here");
    if (variable_of(lost) && !now) {
        diagnostic_help(warning,
                        "if it was renamed, give it `was: %s`; if it is gone, add `allow: %s`",
                        variable_of(lost)->name.text, code_name(CODE_SAVE_LOST));
    }
}

static void warn_of_lost_member(const Comparison *comparison, const Saved *value, const Unit *unit,
                                uint32_t key)
{
    EACH (const Name, member, value->variable->type.enumeration->members) {
        if (etho_key(member->text) != key) {
            continue;
        }
        const Saved *now = find_value(comparison->new, unit, value->row.key);
        Diagnostic *warning = warn(
            comparison, CODE_SAVE_LOST, unit, now->variable->type.enumeration->name.span,
            arena_format(comparison->arena, "a save would lose the member `%s`", member->text));
        if (warning) {
            diagnostic_note(warning, member->span, "before the patch it is here");
            diagnostic_help(warning,
                            "if it was renamed, give it `was: %s`; if it is gone, add `allow: %s`",
                            member->text, code_name(CODE_SAVE_LOST));
        }
    }
}

static size_t depth_of(const Unit *unit)
{
    return unit->parent ? depth_of(unit->parent) + 1 : 0;
}

/* The outermost unit that is gone with this one, which is the one to mend; or NULL. */
static const Unit *outermost_lost(const Comparison *comparison, const Unit *unit)
{
    const Unit *lost = NULL;
    for (size_t depth = depth_of(unit);
         depth >= comparison->new->depth_count || !comparison->ancestors[depth].unit; depth--) {
        lost = unit;
        unit = unit->parent;
    }
    return lost;
}

static void warn_of_drop(Comparison *comparison, const etho_change *change, const Unit *old,
                         const Unit *new)
{
    const Unit *lost = outermost_lost(comparison, old);
    const Saved *value = find_value(comparison->old, old, change->value);
    const Saved *now = find_value(comparison->new, new, change->value);
    if (lost) {
        warn_of_lost_unit(comparison, lost, new);
    } else if (!value) {
        warn(comparison, CODE_SAVE_LOST, new, new->name.span,
             arena_format(comparison->arena, "a load would leave %s, with no `exit` or abort hook",
                          unit_words(comparison->arena, new)));
    } else if (now && value->row.codec == CODEC_MEMBER && now->row.codec == CODEC_MEMBER) {
        warn_of_lost_member(comparison, value, new, change->word);
    } else {
        warn_of_lost_value(comparison, value, new);
    }
}

/* ---- All changes ---- */

static void warn_of_adapting(const Comparison *comparison, const etho_change *change,
                             const Unit *old, const Unit *new, const char *format)
{
    Arena *arena = comparison->arena;
    const Saved *now = find_value(comparison->new, new, change->value);
    const Saved *value = now || !old ? now : find_value(comparison->old, old, change->value);
    warn(comparison, CODE_SAVE_ADAPTED, new, now ? span_of(now) : new->name.span,
         arena_format(arena, "%s %s", format,
                      value ? value_words(arena, value) : unit_words(arena, new)));
}

void warn_of_change(void *data, const etho_change *change)
{
    Comparison *comparison = data;
    Arena *arena = comparison->arena;
    bool is_new = change->kind == ETHO_DEFAULTED || change->kind == ETHO_STARTED;
    const Unit *new = comparison->new->units.items[change->state - ETHO_FIRST_STATE]->unit;
    comparison->has_lost_unit |= change->kind == ETHO_DROPPED && !change->value;
    /* What starts in place of a lost unit follows from the loss. */
    if (is_new && comparison->has_lost_unit) {
        return;
    }
    char key[64];
    snprintf(key, sizeof key, "%d %lx %lx %lx %u", (int)change->kind, (unsigned long)change->path,
             (unsigned long)change->value, (unsigned long)change->word, change->state);
    if (map_get(&comparison->warned, key)) {
        return;
    }
    map_add(arena, &comparison->warned, arena_string(arena, key));
    const Unit *old = is_new ? NULL : map_get(&comparison->by_path, path_text(arena, change->path));
    switch (change->kind) {
    case ETHO_DROPPED:
        assert(old);
        warn_of_drop(comparison, change, old, new);
        break;
    case ETHO_CONVERTED:
        warn_of_adapting(comparison, change, old, new,
                         "a load would adapt a save to the change in");
        break;
    case ETHO_DEFAULTED:
        warn_of_adapting(comparison, change, old, new, "a load would give a default to");
        break;
    case ETHO_STARTED:
        warn_of_adapting(comparison, change, old, new, "the tick after a load would start");
        break;
    }
}

void warn_of_refusal(Comparison *comparison)
{
    const Name *old = &comparison->old->plan->model->root->name;
    const Unit *root = comparison->new->plan->model->root;
    Diagnostic *warning =
        warn(comparison, CODE_SAVE_LOST, root, root->name.span,
             arena_format(comparison->arena, "every save of `%s` would be refused by `%s`",
                          old->text, root->name.text));
    if (warning) {
        diagnostic_help(warning, "add `was: %s` at the top of the file", old->text);
    }
}
