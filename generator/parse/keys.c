#include "parse/keys.h"

#include "base/text.h"

#include <string.h>

const Shape text_shape = {"text", .scalar = SCALAR_TEXT};
const Shape number_shape = {"a number", .scalar = SCALAR_CODE};
const Shape c_name_shape = {"a C identifier", .scalar = SCALAR_C_NAME};
const Shape bool_shape = {"true or false", .scalar = SCALAR_BOOL};

const Key *find_key(const Shape *shape, const char *name)
{
    const Key *found = NULL;
    for (const Key *key = shape->keys; key && key->name; key++) {
        if (key->name[0] == name[0] && text_equal(key->name, name)) {
            if (takes_key(shape, key)) {
                return key;
            }
            found = key;
        }
    }
    return found;
}

bool takes_key(const Shape *shape, const Key *key)
{
    return key && (!key->places || (key->places & shape->place));
}

/* ---- Kinds ---- */

static bool takes_kind(const Shape *shape, const Yaml *value)
{
    switch (value->kind) {
    case YAML_SCALAR:
        return shape->scalar == SCALAR_TEXT || (shape->scalar != SCALAR_NONE && *value->text);
    case YAML_LIST:
        return shape->items;
    default:
        return shape->keys || shape->values;
    }
}

static void report_kind(Diagnostics *diagnostics, const Yaml *value, const Shape *shape)
{
    const char *found = value->kind == YAML_LIST ? "a list" : "a mapping";
    if (value->kind == YAML_SCALAR) {
        found = *value->text ? arena_format(diagnostics->arena, "`%.60s`", value->text) : "nothing";
    }
    Diagnostic *message = report(diagnostics, CODE_BAD_VALUE, value->span, "expected %s, found %s",
                                 shape->title, found);
    if (strstr(value->text, WIDE_COLON)) {
        diagnostic_help(message, WIDE_COLON_HELP);
    } else if (strchr(value->text, ':')) {
        diagnostic_help(message, "put a space after the colon");
    } else if (shape->advice) {
        diagnostic_help(message, "%s", shape->advice);
    } else if (value->kind == YAML_MAP && shape->scalar != SCALAR_NONE) {
        diagnostic_help(message, "quote a value that holds `: ` or starts with `{`");
    } else if (shape->items) {
        diagnostic_help(message, "start each item with `- `, or put them in [...]");
    } else if (shape->keys || shape->values) {
        diagnostic_help(message, "write `key: value` entries, without `- `");
    }
}

static Yaml *empty_like(Arena *arena, const Yaml *value, YamlKind kind)
{
    return MAKE(arena, Yaml, .kind = kind, .text = "", .span = value->span,
                .end_line = value->end_line);
}

static const Yaml *broken_like(Arena *arena, const Yaml *value, const Shape *shape)
{
    Yaml *broken = empty_like(arena, value, YAML_SCALAR);
    broken->is_broken = true;
    broken->has_lost_names = shape->names == SCALAR_NAME || shape->scalar == SCALAR_NAME ||
                             (shape->scalar == SCALAR_NONE && value->kind != YAML_SCALAR);
    return broken;
}

/* ---- Collections ---- */

/* A collection while it is conformed. Aliases share values, so a change goes into a copy. */
typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    const Yaml *written;
    const Shape *shape;
    bool is_top;
    const Shape *top; /* of the mapping that holds it, if that is the whole document */
    Yaml *copy;       /* NULL while all fits */
} Fitting;

static const Yaml *fit(Fitting fitting);

static const Yaml *fit_inner(const Fitting *outer, const Yaml *value, const Shape *shape)
{
    return fit((Fitting){outer->arena, outer->diagnostics, value, shape,
                         .top = outer->is_top ? outer->shape : NULL});
}

/* Reports nothing. NULL unless all of it fits. */
static const Yaml *try_fit(const Fitting *outer, const Yaml *value, const Shape *shape)
{
    Diagnostics unheard = {.arena = outer->arena, .comparisons = outer->diagnostics->comparisons};
    value = fit((Fitting){outer->arena, &unheard, value, .shape = shape});
    outer->diagnostics->comparisons = unheard.comparisons;
    return value->is_broken ? NULL : value;
}

static void append_entry(Fitting *fitting, const Yaml *key, const Yaml *value)
{
    if (key) {
        PUSH(fitting->arena, fitting->copy->keys, (Yaml *)key);
    }
    PUSH(fitting->arena, fitting->copy->items, (Yaml *)value);
}

static const Yaml *key_at(const Yaml *collection, size_t index)
{
    return collection->kind == YAML_MAP ? collection->keys.items[index] : NULL;
}

/* The copy starts with the entries before `index`, which all fitted. */
static Yaml *change(Fitting *fitting, size_t index)
{
    if (!fitting->copy) {
        fitting->copy = COPY(fitting->arena, fitting->written);
        fitting->copy->items.count = fitting->copy->keys.count = 0;
        for (size_t i = 0; i < index; i++) {
            append_entry(fitting, key_at(fitting->written, i), fitting->written->items.items[i]);
        }
    }
    return fitting->copy;
}

static void keep_entry(Fitting *fitting, size_t index, const Yaml *key, const Yaml *value)
{
    if (fitting->copy || value->is_broken || value != fitting->written->items.items[index]) {
        Yaml *copy = change(fitting, index);
        copy->is_broken |= value->is_broken;
        copy->has_lost_names |= value->has_lost_names;
        append_entry(fitting, key, value);
    }
}

static void drop_entry(Fitting *fitting, size_t index)
{
    const Yaml *value = fitting->written->items.items[index];
    Yaml *copy = change(fitting, index);
    copy->is_broken = true;
    copy->has_lost_names |=
        value->kind != YAML_SCALAR || (yaml_is_null(value) && !fitting->written->is_flow);
}

/* Going on as if the key were spelt right spares the messages that its absence would cause. */
static void repair_entry(Fitting *fitting, size_t index, const Key *meant)
{
    const Yaml *value =
        meant ? try_fit(fitting, fitting->written->items.items[index], meant->shape) : NULL;
    if (!value || yaml_get(change(fitting, index), meant->name)) {
        drop_entry(fitting, index);
        return;
    }
    Yaml *key = MAKE(fitting->arena, Yaml, .text = meant->name,
                     .span = fitting->written->keys.items[index]->span);
    fitting->copy->is_broken = true;
    keep_entry(fitting, index, key, value);
}

/* Gives the index of the next entry to fit. */
static size_t fit_keyed_entry(Fitting *fitting, size_t index)
{
    const Yaml *written = fitting->written->keys.items[index];
    const Yaml *value = fitting->written->items.items[index];
    const Key *key = find_key(fitting->shape, written->text);
    if (takes_key(fitting->shape, key)) {
        keep_entry(fitting, index, written, fit_inner(fitting, value, key->shape));
        return index + 1;
    }
    Strays strays =
        report_stray_keys(fitting->diagnostics, fitting->written, index, fitting->shape);
    for (size_t i = index; i < index + strays.count; i++) {
        repair_entry(fitting, i, strays.meant);
    }
    change(fitting, index)->has_lost_names |= strays.holds_names;
    return index + strays.count;
}

/* Items that are all of the wrong kind, as in `[0, 0, 1, 1]` for points, are one mistake. */
static bool is_wrong_like_the_last(const Yaml *list, size_t index, const Shape *shape)
{
    const Yaml *item = list->items.items[index];
    return list->kind == YAML_LIST && index > 0 && !takes_kind(shape, item) &&
           list->items.items[index - 1]->kind == item->kind &&
           !takes_kind(shape, list->items.items[index - 1]) &&
           !yaml_is_null(list->items.items[index - 1]);
}

/* An indented `states:` reads as one more variable of the `blackboard` above it. */
static bool report_if_section(Fitting *fitting, size_t index, const Shape *shape)
{
    const Yaml *name = key_at(fitting->written, index);
    const Yaml *value = fitting->written->items.items[index];
    const Key *key = name && fitting->top ? find_key(fitting->top, name->text) : NULL;
    if (!key || value->is_broken || try_fit(fitting, value, shape) || value->kind == YAML_SCALAR ||
        !try_fit(fitting, value, key->shape)) {
        return false;
    }
    diagnostic_help(report(fitting->diagnostics, CODE_MISPLACED_KEY, name->span,
                           "`%s` stands inside %s", name->text, fitting->shape->title),
                    "remove its indentation");
    drop_entry(fitting, index);
    return true;
}

/* An entry with a bad name stays, so that what refers to it is not wrong as well. */
static size_t fit_free_entry(Fitting *fitting, size_t index)
{
    const Yaml *name = key_at(fitting->written, index);
    const Shape *shape = name ? fitting->shape->values : fitting->shape->items;
    if (report_if_section(fitting, index, shape)) {
        return index + 1;
    }
    if (name && fitting->shape->names == SCALAR_NAME && !check_name(fitting->diagnostics, name)) {
        Yaml *copy = change(fitting, index);
        copy->is_broken = copy->has_lost_names = true;
    }
    const Yaml *value = fitting->written->items.items[index];
    keep_entry(fitting, index, name,
               is_wrong_like_the_last(fitting->written, index, shape) && !yaml_is_null(value)
                   ? broken_like(fitting->arena, value, shape)
                   : fit_inner(fitting, value, shape));
    return index + 1;
}

static void require_keys(Fitting *fitting)
{
    const Yaml *map = fitting->copy ? fitting->copy : fitting->written;
    if (fitting->written->is_broken || map->keys.count < fitting->written->keys.count) {
        return;
    }
    for (const Key *key = fitting->shape->keys; key->name; key++) {
        if (key->is_required && takes_key(fitting->shape, key) && !yaml_get(map, key->name)) {
            diagnostic_help(report(fitting->diagnostics, CODE_MISSING_KEY, map->span,
                                   "%s needs `%s`", fitting->shape->title, key->name),
                            "`%s`: %s", key->name, key->description);
            change(fitting, map->items.count)->is_broken = true;
        }
    }
}

static const Yaml *fit_collection(Fitting fitting)
{
    bool is_keyed = fitting.written->kind == YAML_MAP && fitting.shape->keys;
    for (size_t i = 0; i < fitting.written->items.count;) {
        i = is_keyed ? fit_keyed_entry(&fitting, i) : fit_free_entry(&fitting, i);
    }
    if (is_keyed) {
        require_keys(&fitting);
    }
    return fitting.copy ? fitting.copy : fitting.written;
}

/* Of a null where one item or a list may stand: `null` can be a name, but no action or file. */
static bool is_no_item(const Shape *shape, const Yaml *null)
{
    return shape->items && !shape->null_is_a_value &&
           (shape->scalar == SCALAR_CODE || *null->text == '~');
}

static const Yaml *fit(Fitting fitting)
{
    Arena *arena = fitting.arena;
    Diagnostics *diagnostics = fitting.diagnostics;
    const Yaml *value = fitting.written;
    const Shape *shape = fitting.shape;
    if (value->kind == YAML_SCALAR && value->is_broken) {
        return broken_like(arena, value, shape);
    }
    if (yaml_is_null(value) && (!takes_kind(shape, value) || is_no_item(shape, value))) {
        bool is_list = shape->items;
        value = is_list || shape->keys || shape->values
                    ? empty_like(arena, value, is_list ? YAML_LIST : YAML_MAP)
                    : value;
    }
    if (!takes_kind(shape, value)) {
        if (!value->is_broken) {
            report_kind(diagnostics, value, shape);
        }
        return broken_like(arena, value, shape);
    }
    if (shape == &text_shape && yaml_is_null(value)) {
        return empty_like(arena, value, YAML_SCALAR);
    }
    if (value->kind == YAML_SCALAR) {
        return check_scalar(diagnostics, value, shape) ? value : broken_like(arena, value, shape);
    }
    fitting.written = value;
    return fit_collection(fitting);
}

const Yaml *conform(Arena *arena, Diagnostics *diagnostics, const Yaml *value, const Shape *shape)
{
    return fit((Fitting){arena, diagnostics, value, shape, .is_top = true});
}
