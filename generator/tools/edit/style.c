#include "tools/edit/style.h"

#include "base/text.h"
#include "base/unicode.h"

#include <string.h>

/* ---- Lines ---- */

size_t column_of(const File *file, size_t offset)
{
    return offset - file_line_start(file, offset);
}

const char *new_line(Spot spot, size_t column)
{
    const File *file = spot.near->file;
    size_t line = file_line(file, spot.near->start);
    line -= line > 0 && line + 1 == file->line_count;
    size_t end = file_line_end(file, file->lines[line]);
    int length = line + 1 < file->line_count ? (int)(file->lines[line + 1] - end) : 0;
    return arena_format(spot.arena, "%.*s%*s", length ? length : 1,
                        length ? file->source.text + end : "\n", (int)column, "");
}

Place extent_of(const Syntax *entry)
{
    File *file = entry->file;
    const char *text = file->source.text;
    Place extent = {file, entry->entry, entry->end};
    if (entry->parent->style) {
        return extent;
    }
    size_t column = column_of(file, entry->entry);
    /* What stands above the first key of a file is about the file. */
    const Syntax *parent = entry->parent;
    size_t floor = entry->index > 0 ? parent->items.items[entry->index - 1]->end
                   : parent->parent ? parent->entry
                                    : entry->entry;
    for (size_t line = file_line(file, entry->entry); line > 0; line--) {
        size_t above = file->lines[line - 1];
        if (above + column < floor || strspn(text + above, " -") != column ||
            text[above + column] != '#' || strspn(text + file->lines[line], " ") != column) {
            break;
        }
        extent.start = above + column;
    }
    extent.end = file_line_end(file, entry->end);
    for (size_t line = file_line(file, entry->end) + 1; line < file->line_count; line++) {
        size_t indent = strspn(text + file->lines[line], " ");
        if (indent <= column || text[file->lines[line] + indent] != '#') {
            break;
        }
        extent.end = file_line_end(file, file->lines[line]);
    }
    return extent;
}

const char *reindent(Arena *arena, Place place, size_t from, size_t to)
{
    Text text = {.arena = arena};
    for (const char *at = place_text(arena, place); *at;) {
        size_t length = strcspn(at, "\r\n");
        length += strspn(at + length, "\r\n");
        text_add_bytes(&text, at, length);
        at += length;
        size_t indent = strspn(at, " ");
        if (strchr("\r\n", at[-1]) && indent >= from) {
            text_format(&text, "%*s", (int)to, "");
            at += from;
        }
    }
    return text_string(&text);
}

/* ---- The author's habits ---- */

typedef bool Test(const Syntax *value, const Syntax *wanted);

static const Syntax *find_in(const Syntax *value, const Syntax *skipped, Test *test,
                             const Syntax *wanted)
{
    const Syntax *found = test(value, wanted) ? value : NULL;
    for (size_t i = 0; i < value->items.count && !found; i++) {
        const Syntax *item = value->items.items[i];
        found = item == skipped ? NULL : find_in(item, NULL, test, wanted);
    }
    return found;
}

/* The value that passes the test and is nearest in the tree, or NULL. */
static const Syntax *find_example(Spot spot, Test *test, SyntaxKind kind)
{
    const Syntax *found = NULL;
    for (const Syntax *outer = spot.near, *done = NULL; outer && !found; outer = outer->parent) {
        found = find_in(outer, done, test, &(Syntax){kind, .shape = spot.shape});
        done = outer;
    }
    return found;
}

static bool is_alike(const Syntax *value, const Syntax *wanted)
{
    return value->kind == wanted->kind && value->shape == wanted->shape && value->parent &&
           !syntax_is_empty(value);
}

static bool is_nested_block(const Syntax *value, const Syntax *wanted)
{
    return value->kind == wanted->kind && is_block(value) && value->key;
}

static bool is_filled_flow(const Syntax *value, const Syntax *wanted)
{
    return value->kind == wanted->kind && value->style && value->items.count > 0;
}

static bool shows_quote(const Syntax *value, const Syntax *wanted)
{
    (void)wanted;
    return is_quoted(value);
}

static bool has_key(const Syntax *value, const Syntax *wanted)
{
    (void)wanted;
    return value->key;
}

/* Where the keys are quoted, as in JSON, so is everything. */
static char usual_style(Spot spot)
{
    const Syntax *example = find_example(spot, has_key, SYNTAX_SCALAR);
    return (char)(example && is_quoted(example->key) ? example->key->style : 0);
}

static size_t usual_indent(Spot spot, SyntaxKind kind)
{
    const Syntax *example = find_example(spot, is_nested_block, kind);
    if (!example) {
        return kind == SYNTAX_LIST ? usual_indent(spot, SYNTAX_MAP) : 2;
    }
    return column_of(example->file, example->start) - column_of(example->file, example->entry);
}

/* ---- Scalars ---- */

static bool needs_escapes(const char *text)
{
    while (*text) {
        if (unicode_is_invisible(unicode_next(&text))) {
            return true;
        }
    }
    return false;
}

/* libyaml is the judge. */
static bool can_be_plain(Spot spot, const char *text)
{
    const char *trial = arena_format(spot.arena, spot.in_flow ? "{k: %s}" : "k: %s", text);
    const Syntax *value = syntax_get(parse_value(spot.arena, trial), "k");
    return *text && value && !value->style && text_equal(value->text, text);
}

const char *write_scalar(Spot spot, const char *text, char style)
{
    if (needs_escapes(text)) {
        style = '"';
    } else if (!style && can_be_plain(spot, text)) {
        return text;
    } else if (!style) {
        const Syntax *example = find_example(spot, shows_quote, SYNTAX_SCALAR);
        style = (char)(example ? example->style : '"');
    }
    Text quoted = {.arena = spot.arena};
    text_add_bytes(&quoted, &style, 1);
    for (const char *at = text, *next = text; *at; at = next) {
        uint32_t character = unicode_next(&next);
        if (unicode_is_invisible(character)) {
            text_format(&quoted, character == '\n' ? "\\n" : "\\u%04x", (unsigned)character);
            continue;
        }
        if (*at == style || (*at == '\\' && style == '"')) {
            text_add(&quoted, style == '"' ? "\\" : "'");
        }
        text_add_bytes(&quoted, at, (size_t)(next - at));
    }
    text_add_bytes(&quoted, &style, 1);
    return text_string(&quoted);
}

/* ---- Collections ---- */

static bool holds_only_scalars(const Syntax *collection)
{
    EACH (const Syntax, item, collection->items) {
        if (item->items.count > 0) {
            return false;
        }
    }
    return true;
}

bool is_inline(Spot spot, const Syntax *value)
{
    if (spot.in_flow || value->items.count == 0) {
        return true;
    }
    if (value->file) {
        return value->style;
    }
    EACH (const Syntax, item, value->items) {
        if (item->file && (is_block(item) || item->style == '|' || item->style == '>')) {
            return false;
        }
    }
    const Syntax *example = find_example(spot, is_alike, value->kind);
    bool is_section = spot.shape && spot.shape->values && value->kind == SYNTAX_MAP;
    return example ? example->style : holds_only_scalars(value) && !is_section;
}

static Spot spot_within(Spot spot, const Syntax *item)
{
    spot.shape = shape_within(spot.shape, key_text(item));
    return spot;
}

static const char *write_flow(Spot spot, const Syntax *collection)
{
    const Syntax *example = find_example(spot, is_filled_flow, collection->kind);
    bool is_padded = example && example->file->source.text[example->start + 1] == ' ';
    const char *pad = is_padded && collection->items.count > 0 ? " " : "";
    StringList entries = {0};
    spot.in_flow = true;
    EACH (const Syntax, item, collection->items) {
        PUSH(spot.arena, entries, write_entry(spot_within(spot, item), key_text(item), item));
    }
    return arena_format(spot.arena, collection->kind == SYNTAX_MAP ? "{%s%s%s}" : "[%s%s%s]", pad,
                        text_join(spot.arena, entries, ", "), pad);
}

size_t outer_column(const Syntax *value)
{
    while (value->parent && value->parent->style) {
        value = value->parent;
    }
    return column_of(value->file, value->entry);
}

const char *write_inline(Spot spot, const Syntax *value)
{
    bool fits_flow =
        value->kind == SYNTAX_ALIAS || is_quoted(value) || (is_collection(value) && value->style);
    if (value->file && value->start < value->end && (fits_flow || !spot.in_flow)) {
        return reindent(spot.arena, (Place){value->file, value->start, value->end},
                        outer_column(value), spot.column);
    }
    if (is_collection(value)) {
        return write_flow(spot, value);
    }
    /* A bare number or truth value stays bare in JSON. */
    bool is_bare = !value->style && (is_among(value->text, "|true|false|null|") ||
                                     !value->text[strspn(value->text, "-.0123456789")]);
    return !*value->text && !value->style
               ? "{}"
               : write_scalar(spot, value->text, (char)(is_bare ? 0 : usual_style(spot)));
}

const char *write_block(Spot spot, bool has_key, const Syntax *value)
{
    spot.column += has_key ? usual_indent(spot, value->kind) : 2;
    const char *joint = new_line(spot, spot.column);
    StringList entries = {0};
    if (value->file) {
        Place all = extent_of(value->items.items[0]);
        all.end = extent_of(LAST(value->items)).end;
        PUSH(spot.arena, entries,
             reindent(spot.arena, all, column_of(value->file, value->start), spot.column));
    }
    for (size_t i = 0; !value->file && i < value->items.count; i++) {
        const Syntax *item = value->items.items[i];
        PUSH(spot.arena, entries, write_entry(spot_within(spot, item), key_text(item), item));
    }
    return arena_format(spot.arena, "%s%s", has_key ? joint : " ",
                        text_join(spot.arena, entries, joint));
}

const char *write_entry(Spot spot, const char *key, const Syntax *value)
{
    const char *head = spot.in_flow ? "" : "-";
    if (key) {
        head = arena_format(spot.arena, "%s:", write_scalar(spot, key, usual_style(spot)));
    }
    if (!is_inline(spot, value)) {
        return arena_format(spot.arena, "%s%s", head, write_block(spot, key, value));
    }
    /* An empty state is `idle:` beside others that are. */
    bool is_bare = !spot.in_flow && key && syntax_is_empty(value) && spot.near->key &&
                   spot.near->start == spot.near->end;
    return is_bare ? head
                   : arena_format(spot.arena, "%s%s%s", head, *head ? " " : "",
                                  write_inline(spot, value));
}
