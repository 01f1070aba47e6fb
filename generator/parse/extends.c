/* `extends`. The two documents are joined before anything is parsed, so each value keeps the place
 * where it is written, and no later stage knows of it. */
#include "base/text.h"
#include "parse/parser.h"

/* Aliases share values, so a change goes into a copy. */
static Yaml *emptied(Parser *parser, const Yaml *collection)
{
    Yaml *copy = COPY(parser->arena, collection);
    copy->keys.count = copy->items.count = 0;
    return copy;
}

static void add_entry(Parser *parser, Yaml *map, const Yaml *key, const Yaml *value)
{
    PUSH(parser->arena, map->keys, (Yaml *)key);
    PUSH(parser->arena, map->items, (Yaml *)value);
}

/* Gives what a key comes to that both mappings have. */
typedef const Yaml *Join(Parser *parser, const char *key, const Yaml *base, const Yaml *own);

/* The base's entries, then the new ones. Without `join`, an entry replaces the base's. */
static Yaml *join_maps(Parser *parser, const Yaml *base, const Yaml *own, Join *join)
{
    if (base->kind != YAML_MAP || own->kind != YAML_MAP) {
        return (Yaml *)own;
    }
    Yaml *joined = emptied(parser, base);
    Map places = {0};
    joined->is_broken |= own->is_broken;
    for (size_t i = 0; i < base->keys.count; i++) {
        add_entry(parser, joined, base->keys.items[i], base->items.items[i]);
        map_put(parser->arena, &places, base->keys.items[i]->text, &base->keys.items[i]);
    }
    for (size_t i = 0; i < own->keys.count; i++) {
        const Yaml *key = own->keys.items[i];
        const Yaml *value = own->items.items[i];
        Yaml **place = map_get(&places, key->text);
        if (!place) {
            add_entry(parser, joined, key, value);
            continue;
        }
        Yaml **kept = &joined->items.items[place - base->keys.items];
        observe_name(parser->diagnostics, key->span, 0, key->text, (*place)->span);
        *kept = (Yaml *)(join ? join(parser, key->text, *kept, value) : value);
    }
    return joined;
}

/* Those entries whose keys are among the words, or else the others. */
static Yaml *filtered(Parser *parser, const Yaml *map, const char *words, bool keeps_them)
{
    Yaml *kept = emptied(parser, map);
    for (size_t i = 0; i < map->keys.count; i++) {
        if (is_among(map->keys.items[i]->text, words) == keeps_them) {
            add_entry(parser, kept, map->keys.items[i], map->items.items[i]);
        }
    }
    return kept;
}

/* ---- Behaviour ---- */

static const Yaml *join_lists(Parser *parser, const char *key, const Yaml *first, const Yaml *then)
{
    (void)key;
    Yaml *joined = MAKE(parser->arena, Yaml, .kind = YAML_LIST, .span = first->span, .text = "");
    YamlList halves[] = {items_of(parser, first), items_of(parser, then)};
    for (size_t i = 0; i < COUNT_OF(halves); i++) {
        EACH (const Yaml, item, halves[i]) {
            PUSH(parser->arena, joined->items, (Yaml *)item);
        }
    }
    return joined;
}

static Join join_states;

/* Its own transitions come first, as they do beside `use`. */
static const Yaml *join_key(Parser *parser, const char *key, const Yaml *base, const Yaml *own)
{
    return is_among(key, "|states|layers|") ? join_maps(parser, base, own, join_states)
           : is_among(key, "|with|budget|") ? join_maps(parser, base, own, NULL)
           : text_equal(key, "phase")       ? join_maps(parser, base, own, join_lists)
           : text_equal(key, "transitions") ? join_lists(parser, key, own, base)
           : is_among(key, "|enter|update|exit|every|allow|was|")
               ? join_lists(parser, key, base, own)
               : own;
}

static const Yaml *join_states(Parser *parser, const char *key, const Yaml *base, const Yaml *own)
{
    (void)key;
    return join_maps(parser, yaml_get(own, "use") ? filtered(parser, base, "|with|", false) : base,
                     own, join_key);
}

/* The base's declarations stay in its own document, and its name stays its own. */
static const Yaml *join_roots(Parser *parser, const Yaml *base, const Yaml *own)
{
    Yaml *inherited = emptied(parser, own);
    for (size_t i = 0; i < base->keys.count; i++) {
        const char *key = base->keys.items[i]->text;
        if (!takes_key(&included_shape, find_key(&included_shape, key)) &&
            !is_among(key, "|agent|c_name|was|extends|")) {
            add_entry(parser, inherited, base->keys.items[i], base->items.items[i]);
        }
    }
    return join_states(parser, NULL, inherited, own);
}

/* ---- Declarations ---- */

/* Those in one group share their names. */
static const struct {
    const char *key, *group;
} REPLACEABLE[] = {
    {"constants", "value"}, {"tuning", "value"}, {"formulas", "value"},
    {"curves", "curve"},    {"parts", "part"},
};

typedef struct {
    const char *section;
    const Yaml *key, *value;
    bool has_moved; /* into the place of what it replaces */
} Replacement;

static const char *name_in_group(Parser *parser, size_t section, const Yaml *key)
{
    return CONCAT(parser->arena, REPLACEABLE[section].group, " ", key->text);
}

static const Yaml *long_form(Parser *parser, const Yaml *value, const char *key)
{
    if (value->kind == YAML_MAP || value->is_broken) {
        return value;
    }
    Yaml *map = MAKE(parser->arena, Yaml, YAML_MAP, .span = value->span, .text = "");
    add_entry(parser, map, MAKE(parser->arena, Yaml, .span = value->span, .text = key), value);
    return map;
}

/* A tuning value keeps its type and range, and a curve stays tunable. */
static const Yaml *replaced(Parser *parser, const char *section, const Yaml *old, const Yaml *own)
{
    if (text_equal(section, "tuning")) {
        return join_maps(parser, long_form(parser, old, "type"), long_form(parser, own, "default"),
                         NULL);
    }
    return text_equal(section, "curves")
               ? join_maps(parser, filtered(parser, old, "|tunable|", true), own, NULL)
               : own;
}

/* A replacement takes the place of the old entry, so that the order of the C stays. */
static const Yaml *with_replacements(Parser *parser, size_t section, const Yaml *entries,
                                     const Map *replacements)
{
    const char *word = REPLACEABLE[section].key;
    Yaml *kept = emptied(parser, entries);
    for (size_t i = 0; i < entries->keys.count; i++) {
        const Yaml *key = entries->keys.items[i];
        const Yaml *value = entries->items.items[i];
        Replacement *other = map_get(replacements, name_in_group(parser, section, key));
        if (!other || (other->key == key && !other->has_moved) ||
            (other->key != key && other->has_moved)) {
            add_entry(parser, kept, key, value);
        } else if (other->key != key) {
            observe_name(parser->diagnostics, other->key->span, 0, key->text, key->span);
            if (text_equal(word, "parts")) {
                add_entry(parser, &parser->replaced_parts, key, value);
            }
            if (text_equal(other->section, word)) {
                add_entry(parser, kept, other->key, replaced(parser, word, value, other->value));
                other->has_moved = true;
            }
        }
    }
    return kept;
}

static const Yaml *replace_in(Parser *parser, const Yaml *file, const Map *replacements)
{
    Yaml *changed = emptied(parser, file);
    for (size_t i = 0; i < file->keys.count; i++) {
        const Yaml *value = file->items.items[i];
        for (size_t section = 0; section < COUNT_OF(REPLACEABLE); section++) {
            if (text_equal(file->keys.items[i]->text, REPLACEABLE[section].key)) {
                value = with_replacements(parser, section, value, replacements);
            }
        }
        add_entry(parser, changed, file->keys.items[i], value);
    }
    return changed;
}

const Yaml *extend(Parser *parser, YamlList inherited, const Yaml *own)
{
    Map replacements = {0};
    for (size_t section = 0; section < COUNT_OF(REPLACEABLE); section++) {
        const Yaml *entries = yaml_get(own, REPLACEABLE[section].key);
        for (size_t i = 0; entries && i < entries->keys.count; i++) {
            const Yaml *key = entries->keys.items[i];
            Replacement *replacement = MAKE(parser->arena, Replacement, REPLACEABLE[section].key,
                                            key, .value = entries->items.items[i]);
            map_put(parser->arena, &replacements, name_in_group(parser, section, key), replacement);
        }
    }
    for (size_t i = 0; i < inherited.count; i++) {
        inherited.items[i] = replace_in(parser, inherited.items[i], &replacements);
    }
    return join_roots(parser, LAST(inherited), replace_in(parser, own, &replacements));
}
