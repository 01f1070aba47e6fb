#include "check/checker.h"

#include "base/text.h"
#include "base/unicode.h"
#include "model/describe.h"

#include <string.h>

/* checker->units gives all the units of one name, ordered by owner and then as written, so that
 * those that a unit sees are found by bisection. checker->paths remembers searches of the
 * whole file, each in written order. */

typedef struct {
    Checker *checker;
    Mention mention;
    StringList steps;
    bool skips_nodes;
} Search;

typedef uint64_t Order(const Unit *unit);

enum { MOST_NOTES = 4 };

static uint64_t written_order(const Unit *unit)
{
    return unit->id;
}

static uint64_t rank(const Unit *owner, size_t id)
{
    return (uint64_t)owner->id << 32 | id;
}

static uint64_t owner_order(const Unit *unit)
{
    return rank(nearest_named(unit->parent), unit->id);
}

static int compare_by(Order *order, const void *left, const void *right)
{
    uint64_t a = order(*(Unit *const *)left);
    uint64_t b = order(*(Unit *const *)right);
    return (a > b) - (a < b);
}

static int compare_by_owner(const void *left, const void *right)
{
    return compare_by(owner_order, left, right);
}

static int compare_as_written(const void *left, const void *right)
{
    return compare_by(written_order, left, right);
}

void index_units(Checker *checker)
{
    LIST(UnitList) groups = {0};
    EACH (Unit, unit, checker->model->units) {
        if (!unit->parent || !unit->name.text) {
            continue;
        }
        UnitList *group = MAP_ENTRY(checker->arena, &checker->units, unit->name.text, UnitList);
        if (group->count == 0) {
            PUSH(checker->arena, groups, group);
        }
        PUSH(checker->arena, *group, unit);
    }
    EACH (UnitList, group, groups) {
        SORT(*group, compare_by_owner);
    }
}

bool is_unit_name(const Checker *checker, const char *name)
{
    return map_get(&checker->units, name);
}

static size_t count_below(UnitList sorted, Order *order, uint64_t bound)
{
    size_t low = 0;
    size_t high = sorted.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (order(sorted.items[middle]) < bound) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static UnitList slice_by(UnitList sorted, Order *order, uint64_t least, uint64_t most)
{
    size_t first = count_below(sorted, order, least);
    size_t count = count_below(sorted, order, most + 1) - first;
    return count > 0 ? (UnitList){sorted.items + first, count} : (UnitList){0};
}

/* The units of that name inside `holder`, with only unnamed nodes between. */
static UnitList seen_in(const Checker *checker, const Unit *holder, const char *name)
{
    const UnitList *group = map_get(&checker->units, name);
    const Unit *owner = nearest_named(holder);
    return group ? slice_by(*group, owner_order, rank(owner, holder->id + 1),
                            rank(owner, holder->last))
                 : (UnitList){0};
}

Unit *find_child(Checker *checker, const Unit *machine, const char *name)
{
    UnitList seen = seen_in(checker, machine, name);
    return seen.count > 0 ? seen.items[0] : NULL;
}

void observe_path(const Checker *checker, const char *path, Span span, const Unit *unit)
{
    for (size_t end = strlen(path) + 1; unit && end > 0; unit = nearest_named(unit->parent)) {
        end -= strlen(unit->name.text) + 1;
        observe_name(checker->diagnostics, span, unicode_count(path, end), unit->name.text,
                     unit->named_at);
    }
}

/* ---- What a place sees ---- */

/* NULL stands for the whole file. */
static bool lies_in_use(Span span, const Span *use)
{
    const Span *around = span.use;
    while (around && around != use) {
        around = around->use;
    }
    return around == use;
}

/* The innermost use of a part that holds both places. */
static const Span *shared_use(Span a, Span b)
{
    const Span *use = a.use;
    while (use && !lies_in_use(b, use)) {
        use = use->use;
    }
    return use;
}

/* The use of a part whose own name this unit has, if the mention is in an argument of that use. */
static const PartUse *hiding_use(const Mention *mention, const Unit *unit)
{
    const Span *shared = shared_use(mention->span, unit->named_at);
    const Span *outermost = NULL;
    for (const Span *use = unit->named_at.use; use != shared; use = use->use) {
        outermost = use;
    }
    const PartUse *use = part_use(outermost);
    bool is_given = use && (use->unit == mention->from ? mention->is_argument
                                                       : unit_holds(use->unit, mention->from));
    return is_given ? use : NULL;
}

/* Where the path starts that leads to the unit. */
static const Unit *head_of(const Search *search, const Unit *unit)
{
    for (size_t i = 1; i < search->steps.count; i++) {
        unit = nearest_named(unit->parent);
    }
    return unit;
}

/* Those that are written within a use. A name that is hidden is so in the part's other uses too. */
static UnitList visible(const Search *search, UnitList units, const Span *within)
{
    const Unit *hidden = NULL;
    EACH (const Unit, unit, units) {
        const Unit *head = head_of(search, unit);
        hidden = hiding_use(&search->mention, head) ? head : hidden;
    }
    if (!hidden && !within) {
        return units;
    }
    UnitList kept = {0};
    EACH (Unit, unit, units) {
        const Unit *head = head_of(search, unit);
        if (lies_in_use(head->named_at, within) && !hiding_use(&search->mention, head) &&
            !(hidden && same_place(hidden->named_at, head->named_at))) {
            PUSH(search->checker->arena, kept, unit);
        }
    }
    return kept;
}

/* ---- Searching ---- */

static Search start_search(Checker *checker, Mention mention, bool skips_nodes)
{
    return (Search){checker, mention, text_split(checker->arena, mention.path, '.'), skips_nodes};
}

/* Adds where the rest of the path leads from units that match the step before `next`. */
static void follow(const Search *search, UnitList matches, size_t next, UnitList *found)
{
    EACH (Unit, unit, matches) {
        if (next < search->steps.count) {
            follow(search, seen_in(search->checker, unit, search->steps.items[next]), next + 1,
                   found);
        } else if (!search->skips_nodes || !unit->is_node) {
            PUSH(search->checker->arena, *found, unit);
        }
    }
}

static UnitList search_file(const Search *search)
{
    Checker *checker = search->checker;
    const char *key =
        arena_format(checker->arena, "%d%s", search->skips_nodes, search->mention.path);
    UnitList *found = map_get(&checker->paths, key);
    const UnitList *heads = map_get(&checker->units, search->steps.items[0]);
    if (!found && heads) {
        found = NEW(checker->arena, UnitList);
        follow(search, *heads, 1, found);
        SORT(*found, compare_as_written);
        map_put(checker->arena, &checker->paths, key, found);
    }
    return found ? *found : (UnitList){0};
}

/* To a part, its own use is what the file is to others. */
static UnitList search_within(const Search *search, const Span *use)
{
    const Unit *top = use ? part_use(use)->unit : search->checker->model->root;
    const Unit *above = top->parent;
    for (const Unit *holder = search->mention.from; holder != above; holder = holder->parent) {
        UnitList near = {0};
        follow(search, seen_in(search->checker, holder, search->steps.items[0]), 1, &near);
        near = visible(search, near, use);
        if (near.count > 0) {
            return near;
        }
    }
    return visible(search, slice_by(search_file(search), written_order, top->id, top->last), use);
}

static UnitList search_outward(const Search *search)
{
    const Span *use = search->mention.span.use;
    UnitList found = search_within(search, use);
    while (found.count == 0 && use) {
        use = use->use;
        found = search_within(search, use);
    }
    return found;
}

/* ---- Messages ---- */

/* The last steps of a unit's path. */
static const char *path_end(Arena *arena, const Unit *unit, size_t steps)
{
    const Unit *owner = nearest_named(unit->parent);
    return steps == 1 || !owner->parent
               ? unit->name.text
               : arena_format(arena, "%s.%s", path_end(arena, owner, steps - 1), unit->name.text);
}

static bool explain_if_hidden(const Search *search, Diagnostic *error)
{
    UnitList anywhere = search_file(search);
    EACH (const Unit, unit, anywhere) {
        const PartUse *use = hiding_use(&search->mention, head_of(search, unit));
        if (use) {
            diagnostic_note(error, unit->named_at, "this one is private to the part `%s`",
                            use->part);
            diagnostic_help(error, "an argument does not see the names inside its part: give the "
                                   "`use` a name, and start the path with that");
            return true;
        }
    }
    return false;
}

static void report_unknown_path(const Search *search, Span span)
{
    Checker *checker = search->checker;
    Diagnostic *error = report(checker->diagnostics, CODE_UNKNOWN_NAME, span,
                               "there is no state called `%s`", search->mention.path);
    if (explain_if_hidden(search, error) || !diagnostics_can_suggest(checker->diagnostics)) {
        return;
    }
    StringList candidates = {0};
    EACH (Unit, unit, checker->model->units) {
        if (unit->parent && unit->name.text) {
            PUSH(checker->arena, candidates, path_end(checker->arena, unit, search->steps.count));
        }
    }
    const UnitList *same_end = map_get(&checker->units, LAST(search->steps));
    if (!diagnostic_suggest(error, search->mention.path, candidates) && same_end) {
        const char *meant = describe_path(checker->arena, same_end->items[0]);
        diagnostic_help(error, "did you mean `%s`?", meant);
        diagnostic_replace(error, "%s", meant);
    }
}

static void report_ambiguity(const Search *search, UnitList found, Span span)
{
    Arena *arena = search->checker->arena;
    Diagnostic *error = report(search->checker->diagnostics, CODE_AMBIGUOUS_NAME, span,
                               "`%s` could mean %lu different states", search->mention.path,
                               (unsigned long)found.count);
    for (size_t i = 0; i < found.count && i < MOST_NOTES; i++) {
        diagnostic_note(error, found.items[i]->name.span, "it could be `%s`",
                        describe_path(arena, found.items[i]));
    }
    const char *first = describe_path(arena, found.items[0]);
    if (text_equal(first, describe_path(arena, found.items[1]))) {
        diagnostic_help(error, "give them, or the nodes around them, different names");
    } else {
        diagnostic_help(error, "write more of its path, such as `%s`", first);
        for (size_t i = 0; i < found.count && i < MOST_NOTES; i++) {
            diagnostic_replace(error, "%s", describe_path(arena, found.items[i]));
        }
    }
}

/* ---- Targets ---- */

Unit *find_target(Checker *checker, Mention mention)
{
    Span span = mention.span;
    Search search = start_search(checker, mention, true);
    UnitList found = search_outward(&search);
    if (found.count > 1) {
        report_ambiguity(&search, found, span);
        return NULL;
    }
    if (found.count == 0) {
        search.skips_nodes = false;
        found = search_outward(&search);
    }
    if (found.count == 0) {
        report_unknown_path(&search, span);
        return NULL;
    }
    observe_path(checker, mention.path, span, found.items[0]);
    return found.items[0];
}

/* ---- Uses of parts ---- */

static bool are_uses_of_one(const Unit *one, const Unit *other)
{
    Span a = one->named_at;
    Span b = other->named_at;
    return one == other || (a.use && b.use && same_place(a, b));
}

static UnitList all_uses(const Search *search, Unit *unit, const Span *within)
{
    UnitList uses = {0};
    if (unit->named_at.use == within) {
        PUSH(search->checker->arena, uses, unit);
        return uses;
    }
    const Unit *top = unit;
    while (top->parent && lies_in_use(top->name.span, within)) {
        top = top->parent;
    }
    UnitList nearby = slice_by(search_file(search), written_order, top->id, top->last);
    EACH (Unit, other, nearby) {
        if (are_uses_of_one(unit, other) && lies_in_use(other->named_at, within)) {
            PUSH(search->checker->arena, uses, other);
        }
    }
    search->checker->terms += nearby.count;
    return uses;
}

UnitList find_watched(Checker *checker, Mention mention)
{
    Span span = mention.span;
    Search search = start_search(checker, mention, false);
    UnitList found = search_outward(&search);
    Unit *nearest = NULL;
    EACH (Unit, unit, found) {
        nearest = nearest ? nearest : unit;
        if (!are_uses_of_one(nearest, unit)) {
            report_ambiguity(&search, found, span);
            return (UnitList){0};
        }
        if (!lies_in_use(nearest->named_at, shared_use(span, unit->named_at))) {
            nearest = unit;
        }
    }
    if (!nearest) {
        report_unknown_path(&search, span);
        return (UnitList){0};
    }
    observe_path(checker, mention.path, span, nearest);
    return all_uses(&search, nearest, shared_use(span, nearest->named_at));
}

UnitList check_state_name(Checker *checker, const char *path, Span span)
{
    return find_watched(checker, (Mention){path, span, checker->model->root, false});
}
