#include "tools/import/asset.h"

#include "base/decimal.h"
#include "read/steps.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* ---- Unity's dialect of YAML ---- */

static const char *next_line(const char *line)
{
    line += strcspn(line, "\r\n");
    return line + (line[0] == '\r' && line[1] == '\n' ? 2 : line[0] != '\0');
}

/* Before version 5.5, a list of pairs was written as one key, `data`, over and over. */
static bool starts_old_pair(const char *line)
{
    const char *next = next_line(line);
    line += strspn(line, " ");
    return text_starts_with(line, "data:") && strchr("\r\n", line[5 + strspn(line + 5, " ")]) &&
           text_starts_with(next + strspn(next, " "), "first:");
}

/* The half of a surrogate pair that the text starts with, as an escape; otherwise 0. */
static unsigned long escaped_half(const char *text, unsigned long first)
{
    char digits[5] = {0};
    if (!text_starts_with(text, "\\u") || strspn(text + 2, "0123456789ABCDEFabcdef") < 4) {
        return 0;
    }
    unsigned long unit = strtoul(memcpy(digits, text + 2, 4), NULL, 16);
    return (unit & 0xfc00) == first ? unit : 0;
}

/* Unity can write an empty key as nothing, and an emoji as the two escapes of UTF-16. */
static void add_line(Text *document, const char *line, size_t length)
{
    size_t done = strspn(line, " ");
    text_add_bytes(document, line, done);
    if (text_starts_with(line + done, ": ")) {
        text_add(document, "_");
    }
    for (size_t at = done; at < length; at++) {
        unsigned long high = line[at] == '\\' ? escaped_half(line + at, 0xd800) : 0;
        unsigned long low = high ? escaped_half(line + at + 6, 0xdc00) : 0;
        if (low) {
            text_add_bytes(document, line + done, at - done);
            text_format(document, "\\U%08lX", 0x10000 + ((high & 0x3ff) << 10) + (low & 0x3ff));
            done = at + 12;
        }
    }
    text_add_bytes(document, line + done, length - done);
    text_add(document, "\n");
}

/* Unity's headers are not valid YAML. This makes the file one mapping, with `ID Kind` as each
 * object's key, and leaves every line where it was. */
static Text as_one_document(Arena *arena, const char *text)
{
    Text document = {.arena = arena};
    for (const char *line = text; *line; line = next_line(line)) {
        int length = (int)strcspn(line, "\r\n");
        const char *anchor =
            text_starts_with(line, "--- ") ? memchr(line, '&', (size_t)length) : NULL;
        if (anchor) {
            text_format(&document, "\n%.*s ", (int)strspn(anchor + 1, "-0123456789"), anchor + 1);
        } else if (text_starts_with(line, "%YAML") || text_starts_with(line, "%TAG")) {
            text_add(&document, "\n");
        } else if (starts_old_pair(line)) {
            text_format(&document, "%*s-\n", (int)strspn(line, " "), "");
        } else {
            add_line(&document, line, (size_t)length);
        }
    }
    return document;
}

static void refuse(Asset *asset, const char *problem, const char *help)
{
    diagnostic_help(report(asset->diagnostics, CODE_UNITY, asset->whole, "%s", problem), "%s",
                    help);
}

/* Unity ends a file with a line break. An editor may strip that, so a last line that closes an
 * object or a curve will do as well. */
static bool ends_properly(const Source *source)
{
    static const char *const closers[] = {
        "m_Controller: {",  "m_DefaultState: {", "m_TimeParameter:", "m_CanTransitionToSelf: ",
        "m_PostInfinity: ", "m_RotationOrder: ", "m_Events: []"};
    const char *line = source->text + source->length;
    while (line > source->text && line[-1] != '\n' && line[-1] != '\r') {
        line--;
    }
    for (size_t i = 0; i < COUNT_OF(closers); i++) {
        if (text_starts_with(line + strspn(line, " "), closers[i])) {
            return true;
        }
    }
    return *line == '\0';
}

static const Source *read_text(Asset *asset, const Source *file)
{
    bool is_utf16 =
        text_starts_with(file->text, "\xff\xfe") || text_starts_with(file->text, "\xfe\xff");
    if (strlen(file->text) < file->length && !is_utf16) {
        refuse(asset, "this file is binary",
               "in Unity's Editor settings, set Asset Serialization to Force Text");
        return NULL;
    }
    const Source *source =
        decode_source(asset->arena, asset->diagnostics, file->path, file->text, file->length);
    if (!source) {
        return NULL;
    }
    if (text_starts_with(source->text, "version https://git-lfs")) {
        refuse(asset, "this is a Git LFS pointer, not the asset", "run `git lfs pull`");
    } else if (!strstr(source->text, "--- !u!")) {
        refuse(asset, "this is not a Unity asset: no object starts with `--- !u!`",
               "import a .controller, .asset, .prefab or .anim file");
    } else if (!ends_properly(source)) {
        refuse(asset, "the file is cut short: it ends in the middle of a line",
               "get the whole file; if this is all of it, end it with a line break");
    }
    return asset->diagnostics->errors == 0 ? source : NULL;
}

static void add_object(Asset *asset, const Yaml *key, const Yaml *fields)
{
    size_t length = strspn(key->text, "-0123456789");
    const char *id = arena_copy(asset->arena, key->text, length);
    if (length == 0 || key->text[length] != ' ') {
        report(asset->diagnostics, CODE_UNITY, key->span, "this object has no `--- !u!` header");
    } else if (map_get(&asset->by_id, id)) {
        report(asset->diagnostics, CODE_UNITY, key->span, "two objects have the fileID %s", id);
    } else {
        Object *object = MAKE(asset->arena, Object, id, key->text + length + 1, fields);
        PUSH(asset->arena, asset->objects, object);
        map_put(asset->arena, &asset->by_id, id, object);
    }
}

Asset *read_asset(Arena *arena, Diagnostics *diagnostics, const char *path)
{
    const Source *file = read_input(arena, diagnostics, path);
    Asset *asset = MAKE(arena, Asset, arena, diagnostics, .whole = {.source = file});
    const Source *source = file ? read_text(asset, file) : NULL;
    if (!source) {
        return NULL;
    }
    Text text = as_one_document(arena, source->text);
    const Yaml *document = read_foreign_bytes(arena, diagnostics, path, text.bytes, text.length);
    for (size_t i = 0; document && i < document->keys.count; i++) {
        add_object(asset, document->keys.items[i], document->items.items[i]);
    }
    return diagnostics->errors == 0 ? asset : NULL;
}

/* ---- Fields ---- */

static const Yaml nothing = {.is_broken = true, .text = ""};

const Yaml *field(Asset *asset, const Yaml *map, const char *key)
{
    const Yaml *value = yaml_get(map, key);
    if (!value && !map->is_broken) {
        report(asset->diagnostics, CODE_UNITY, map->span,
               "`%s` is missing here, so the file is cut short or damaged", key);
    }
    return value ? value : &nothing;
}

const Yaml *list_of(Asset *asset, const Yaml *value)
{
    if (!value || value->is_broken || value->kind == YAML_LIST) {
        return value ? value : &nothing;
    }
    if (value->kind != YAML_MAP || value->items.count > 0) { /* an empty list of pairs is `{}` */
        report(asset->diagnostics, CODE_UNITY, value->span,
               "a list is missing here, so the file is cut short or damaged");
    }
    return &nothing;
}

const char *scalar_of(const Yaml *value)
{
    return value ? value->text : "";
}

double number_of(Asset *asset, const Yaml *value, double fallback)
{
    double number = 0;
    if (!value || value->is_broken) {
        return fallback;
    }
    if (!decimal_read(value->text, &number) || fabs(number) > (double)FLT_MAX * (1 + 1e-8)) {
        report(asset->diagnostics, CODE_UNITY, value->span, "expected a finite number here");
        return fallback;
    }
    return number;
}

double boundless_number_of(Asset *asset, const Yaml *value, double fallback)
{
    if (is_among(scalar_of(value), "|Infinity|-Infinity|")) {
        return *value->text == '-' ? -(double)FLT_MAX : (double)FLT_MAX;
    }
    return number_of(asset, value, fallback);
}

bool flag_of(Asset *asset, const Yaml *value)
{
    return boundless_number_of(asset, value, 0) != 0;
}

const char *id_of(const Yaml *reference)
{
    const char *id = scalar_of(reference ? yaml_get(reference, "fileID") : NULL);
    return *id && !text_equal(id, "0") ? id : NULL;
}

const Object *follow(Asset *asset, const Yaml *reference, const char *kind)
{
    const char *id = id_of(reference);
    const Object *object = id ? map_get(&asset->by_id, id) : NULL;
    if (!id) {
        return NULL;
    }
    if (yaml_get(reference, "guid")) {
        report(asset->diagnostics, CODE_UNITY, reference->span, "this %s is in another file", kind);
    } else if (!object) {
        diagnostic_help(report(asset->diagnostics, CODE_UNITY, reference->span,
                               "dangling reference: no %s has the fileID %s", kind, id),
                        "the file is cut short, or was damaged in a merge");
    } else if (!text_equal(object->kind, kind)) {
        diagnostic_help(report(asset->diagnostics, CODE_UNITY, reference->span,
                               "this refers to an object of kind %s, not %s", object->kind, kind),
                        "if the file is older than Unity 5, save it again in a later version");
    } else {
        return object;
    }
    return NULL;
}

/* ---- The summary ---- */

void omit(Asset *asset, const char *what, size_t count)
{
    EACH (Omission, omission, asset->omissions) {
        if (text_equal(omission->what, what)) {
            omission->count += count;
            return;
        }
    }
    if (count > 0) {
        PUSH(asset->arena, asset->omissions, MAKE(asset->arena, Omission, what, count));
    }
}

void report_omissions(Asset *asset)
{
    StringList parts = {0};
    EACH (Omission, omission, asset->omissions) {
        PUSH(asset->arena, parts,
             arena_format(asset->arena, "%s (%zu)", omission->what, omission->count));
    }
    if (parts.count > 0) {
        report(asset->diagnostics, CODE_IMPORT_SUMMARY, asset->whole, "left out: %s",
               text_join(asset->arena, parts, ", "));
    }
}
