#include "parse/keys.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

/* A mapping with more keys holds names, and no guess is worth searching it again and again. */
enum { MANY_KEYS = 100 };

typedef struct {
    Arena *arena;
    const Yaml *map;
    size_t index;
    const Shape *shape;
    Diagnostic *message;
} Stray;

static const char *name_at(const Stray *stray, size_t index)
{
    return stray->map->keys.items[index]->text;
}

static bool takes_name(const Shape *shape, const char *name)
{
    return takes_key(shape, find_key(shape, name));
}

/* ---- Indentation ---- */

static bool holds_key(const Shape *shape, const char *name)
{
    return takes_name(shape, name) || (shape->items && takes_name(shape->items, name));
}

/* How many entries in a row, from the stray one, could stand inside a value of that shape. */
static size_t run_inside(const Stray *stray, const Shape *inner)
{
    size_t end = stray->index;
    while (end < stray->map->keys.count && !takes_name(stray->shape, name_at(stray, end)) &&
           (inner->values || holds_key(inner, name_at(stray, end)))) {
        end++;
    }
    return end - stray->index;
}

/* The key above was left without a value, which these were meant to be. */
static size_t explain_as_unindented(const Stray *stray)
{
    if (stray->index == 0 || stray->map->is_flow ||
        !yaml_is_null(stray->map->items.items[stray->index - 1])) {
        return 0;
    }
    const Key *above = find_key(stray->shape, name_at(stray, stray->index - 1));
    size_t count = above ? run_inside(stray, above->shape) : 0;
    if (count > 0) {
        diagnostic_help(stray->message, "indent it, so that it stands inside `%s`", above->name);
    }
    return count;
}

/* It is a key of something that this mapping can hold, as `to` is of a state's transitions. */
static size_t explain_as_inner(const Stray *stray)
{
    StringList homes = {0};
    size_t longest = 0;
    for (const Key *key = stray->shape->keys; key->name; key++) {
        bool is_home = takes_key(stray->shape, key) && !key->shape->values;
        size_t count = is_home ? run_inside(stray, key->shape) : 0;
        homes.count = count > longest ? 0 : homes.count;
        longest = count > longest ? count : longest;
        if (count > 0 && count == longest) {
            PUSH(stray->arena, homes, arena_format(stray->arena, "`%s`", key->name));
        }
    }
    if (longest > 0) {
        diagnostic_help(stray->message, "it can stand inside %s",
                        list_choices(stray->arena, homes));
    }
    return longest;
}

/* ---- What other tools have a node or a key for ---- */

/* Each applies where the key `beside` can stand. */
static const struct {
    const char *beside, *names, *advice;
} idioms[] = {
    {"selector", "|fallback|priority|",
     "write `selector`, which tries its children until one succeeds"},
    {"selector", "|reactivefallback|reactiveselector|dynamicselector|",
     "write `selector`, with `reactive: true` beside it"},
    {"sequence", "|reactivesequence|dynamicsequence|",
     "write `sequence`, with `reactive: true` beside it"},
    {"sequence", "|sequencewithmemory|sequencestar|memorysequence|",
     "a `sequence` resumes its running child; with `history: shallow` it also resumes after an "
     "abort"},
    {"sequence", "|pipelinesequence|",
     "run the stages in a `parallel`, each with `repeat` and `period`"},
    {"random", "|randomsequence|shuffle|shuffledsequence|",
     "give `result: invert` to a `random` and to each child: see \"A shuffled sequence\" in the "
     "recipes"},
    {"random", "|randomselector|", "write `random`"},
    {"do", "|once|runonce|runlimit|limit|",
     "count the runs in a part's `variables`, and test that in `when`: see \"Once, or N times\" in "
     "the recipes"},
    {"sequence", "|roundrobin|",
     "keep the turn in a part's `variables`, and `switch` on it: see \"Taking turns\" in the "
     "recipes"},
    {"retry", "|recovery|recoverynode|",
     "put `retry` on a `selector` of the work and its recovery: see \"Recover and try again\" in "
     "the recipes"},
    {"retry", "|retryuntilsuccessful|untilsuccess|", "write `retry: N` or `retry: forever`"},
    {"repeat", "|loop|repeater|keeprunninguntilfailure|untilfailure|",
     "write `repeat: N` or `repeat: forever` beside the node's kind"},
    {"repeat", "|rate|ratecontroller|ratelimit|hz|",
     "write `period` beside `repeat` for a rhythm, or `cooldown` for a pause between runs"},
    {"result", "|invert|inverter|not|", "write `result: invert` beside the node's kind"},
    {"result", "|forcesuccess|succeeder|alwayssucceed|",
     "write `result: success` beside the node's kind"},
    {"result", "|forcefailure|failer|alwaysfail|",
     "write `result: failure` beside the node's kind"},
    {"check", "|alwayssuccess|alwaysfailure|", "write `check: true` or `check: false`"},
    {"wait", "|sleep|delay|", "write `wait: DURATION`"},
    {"sequence", "|ifthenelse|whiledoelse|",
     "write a `selector` whose children have `when`; with `abort: both` they follow changes"},
    {"use", "|subtree|", "declare it under `parts`, and write `use: NAME`"},
    {"parallel", "|successcount|successthreshold|", "write `ends: N` beside `parallel`"},
    {"else", "|for|after|cooldown|",
     "an action has no timer; for this, write a transition with `do`"},
    {"finish", "|hold|held|duration|debounce|",
     "write `for: DURATION` beside a `when` that must stay true"},
};

/* In any case, and with or without `_`. NULL if unknown. */
static const char *idiom_for(const Shape *shape, const char *name)
{
    char plain[32] = "|";
    size_t length = 1;
    for (; *name && length < sizeof plain - 2; name++) {
        if (*name != '_' && *name != '-') {
            plain[length++] = (char)tolower((unsigned char)*name);
        }
    }
    plain[length] = '|';
    for (size_t i = 0; i < COUNT_OF(idioms); i++) {
        if (strstr(idioms[i].names, plain) && takes_key(shape, find_key(shape, idioms[i].beside))) {
            return idioms[i].advice;
        }
    }
    return NULL;
}

/* ---- Spelling ---- */

/* What other tools call things. */
static const struct {
    const char *theirs, *ours;
} synonyms[] = {
    {"if", "when"},           {"condition", "when"},    {"guard", "when"},
    {"target", "to"},         {"goto", "to"},           {"next", "to"},
    {"on_enter", "enter"},    {"entry", "enter"},       {"on_exit", "exit"},
    {"on_update", "update"},  {"action", "do"},         {"actions", "do"},
    {"description", "doc"},   {"comment", "doc"},       {"children", "states"},
    {"start", "initial"},     {"delay", "after"},       {"variables", "blackboard"},
    {"fallback", "selector"}, {"arguments", "with"},    {"args", "with"},
    {"interval", "period"},   {"parameters", "params"}, {"name", "agent"},
    {"state", "in"},          {"wait", "run"},          {"ticks", "run"},
    {"trigger", "raise"},
};

static StringList unused_keys(const Stray *stray)
{
    StringList names = {0};
    for (const Key *key = stray->shape->keys; key->name; key++) {
        if (takes_key(stray->shape, key) && !yaml_get(stray->map, key->name)) {
            PUSH(stray->arena, names, key->name);
        }
    }
    return names;
}

static const char *suggest_synonym(const Stray *stray)
{
    for (size_t i = 0; i < COUNT_OF(synonyms); i++) {
        const char *ours = synonyms[i].ours;
        if (text_equal(synonyms[i].theirs, name_at(stray, stray->index)) &&
            takes_name(stray->shape, ours) && !yaml_get(stray->map, ours)) {
            diagnostic_help(stray->message, "did you mean `%s`?", ours);
            diagnostic_replace(stray->message, "%s", ours);
            return ours;
        }
    }
    return NULL;
}

/* `to:idle` and `to idle` */
static bool explain_as_unsplit(const Stray *stray)
{
    const char *name = name_at(stray, stray->index);
    if (strstr(name, WIDE_COLON)) {
        diagnostic_help(stray->message, WIDE_COLON_HELP);
        return true;
    }
    size_t length = strcspn(name, ": ");
    const char *start = arena_copy(stray->arena, name, length);
    bool is_unsplit = name[length] && takes_name(stray->shape, start) &&
                      yaml_is_null(stray->map->items.items[stray->index]);
    if (is_unsplit) {
        diagnostic_help(stray->message, "write `%s: %s`, with a space after the colon", start,
                        name + length + 1);
        diagnostic_replace(stray->message, "%s: %s", start, name + length + 1);
    }
    return is_unsplit;
}

/* States or declarations that slipped out of their section come in a row. */
static size_t run_of_names(const Stray *stray)
{
    size_t end = stray->index;
    while (end < stray->map->keys.count && !find_key(stray->shape, name_at(stray, end)) &&
           (stray->map->items.items[end]->kind == YAML_MAP ||
            yaml_is_null(stray->map->items.items[end]))) {
        end++;
    }
    return end - stray->index;
}

static size_t explain_otherwise(const Stray *stray, StringList unused)
{
    enum { FEW_KEYS = 12 };
    const Yaml *value = stray->map->items.items[stray->index];
    if (stray->map->is_flow && stray->index > 0 && yaml_is_null(value)) {
        diagnostic_help(stray->message, "inside {...} a comma ends a value: quote one that holds a "
                                        "comma, and write several actions as a list");
    } else if (unused.count > 0 && unused.count <= FEW_KEYS) {
        diagnostic_help(stray->message, "it could take %s", list_choices(stray->arena, unused));
    } else if (run_of_names(stray) > 0) {
        diagnostic_help(stray->message,
                        "if this names a state or a declaration, check its indentation");
    }
    return run_of_names(stray);
}

static Strays explain(const Stray *stray, const Key *elsewhere)
{
    const char *meant = suggest_synonym(stray);
    const char *idiom = meant ? NULL : idiom_for(stray->shape, name_at(stray, stray->index));
    if (idiom) {
        diagnostic_help(stray->message, "%s", idiom);
        return (Strays){.count = 1};
    }
    size_t count = meant ? 0 : explain_as_unsplit(stray);
    count = meant || count ? count : explain_as_inner(stray);
    if (!meant && count == 0 && !elsewhere) {
        StringList unused = unused_keys(stray);
        meant = diagnostic_suggest(stray->message, name_at(stray, stray->index), unused);
        count = meant ? 1 : explain_otherwise(stray, unused);
    }
    return (Strays){count ? count : 1, .meant = meant ? find_key(stray->shape, meant) : NULL};
}

Strays report_stray_keys(Diagnostics *diagnostics, const Yaml *map, size_t index,
                         const Shape *shape)
{
    const Yaml *key = map->keys.items[index];
    const Key *elsewhere = find_key(shape, key->text);
    Stray stray = {diagnostics->arena, map, index, shape, NULL};
    if (elsewhere) {
        stray.message = report(diagnostics, CODE_MISPLACED_KEY, key->span,
                               "`%s` is not a key of %s", key->text, shape->title);
        diagnostic_help(stray.message, "move it, or check its indentation; `%s`: %s", key->text,
                        elsewhere->description);
    } else {
        stray.message = report(diagnostics, CODE_UNKNOWN_KEY, key->span, "unknown key `%s` in %s",
                               key->text, shape->title);
    }
    size_t unindented = explain_as_unindented(&stray);
    if (unindented > 0) {
        return (Strays){unindented, .holds_names = true};
    }
    return map->keys.count <= MANY_KEYS && diagnostics_can_suggest(diagnostics)
               ? explain(&stray, elsewhere)
               : (Strays){.count = 1};
}
