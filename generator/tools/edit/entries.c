#include "tools/edit/style.h"

#include "base/text.h"

#include <string.h>

static Spot spot_of(Arena *arena, const Syntax *entry)
{
    bool in_flow = entry->parent && entry->parent->style;
    return (Spot){arena, entry, entry->shape, outer_column(entry), in_flow};
}

static void splice(Arena *arena, Edit *edit, File *file, size_t start, size_t end, const char *text)
{
    edit_splice(arena, edit, (Place){file, start, end}, text);
}

static bool has_hash(Place place)
{
    return place.end > place.start &&
           memchr(place.file->source.text + place.start, '#', place.end - place.start);
}

/* ---- Values ---- */

/* A block scalar keeps its header where the new text is one line. */
static void replace_scalar(Spot spot, Edit *edit, const Syntax *old, const char *text)
{
    Place place = {old->file, old->start, old->end};
    size_t content = file_line_end(old->file, old->start);
    content += strspn(old->file->source.text + content, " \r\n");
    const char *written = write_scalar(spot, text, (char)(is_quoted(old) ? old->style : 0));
    if (old->style && !is_quoted(old) && content < old->end && *text && *text != ' ' &&
        !strchr(written, '\\') && !text_ends_with(text, " ")) {
        place.start = content;
        written = text;
    }
    if (!text_equal(old->text, text)) {
        edit_splice(spot.arena, edit, place, written);
    }
}

static bool has_same_keys(const Syntax *old, const Syntax *value)
{
    bool is_same = !value->file && old->kind == value->kind && is_collection(old) &&
                   old->items.count == value->items.count;
    for (size_t i = 0; is_same && i < old->items.count; i++) {
        const Syntax *item = value->items.items[i];
        is_same = !item->file &&
                  (!item->key || text_equal(item->key->text, key_text(old->items.items[i])));
    }
    return is_same;
}

/* What stood on the key's line and what stood below it are replaced apart, so that a comment on
 * that line stays. */
static void replace_under_key(Spot spot, Edit *edit, const Syntax *old, const Syntax *value)
{
    File *file = old->file;
    size_t head = skip_blank(file, old->key->end) + 1;
    size_t rest = is_block(old) ? head : old->end;
    size_t below = file_line_end(file, rest);
    bool is_short = is_inline(spot, value);
    splice(spot.arena, edit, file, head, rest,
           is_short ? arena_format(spot.arena, " %s", write_inline(spot, value)) : "");
    splice(spot.arena, edit, file, below, is_block(old) ? extent_of(LAST(old->items)).end : below,
           is_short ? "" : write_block(spot, true, value));
}

void replace_value(Arena *arena, Edit *edit, const Syntax *old, const Syntax *value)
{
    Spot spot = spot_of(arena, old);
    File *file = old->file;
    bool is_written = old->start < old->end;
    if (has_same_keys(old, value)) {
        for (size_t i = 0; i < old->items.count; i++) {
            replace_value(arena, edit, old->items.items[i], value->items.items[i]);
        }
    } else if (old->kind == SYNTAX_SCALAR && value->kind == SYNTAX_SCALAR && is_written) {
        replace_scalar(spot, edit, old, value->text);
    } else if (!is_block(old) && is_inline(spot, value)) {
        const char *lead = old->key && old->start == old->key->end ? ": " : " ";
        splice(arena, edit, file, old->start, old->end,
               arena_format(arena, "%s%s", is_written ? "" : lead, write_inline(spot, value)));
    } else if (old->key) {
        replace_under_key(spot, edit, old, value);
    } else {
        splice(arena, edit, file, old->entry,
               is_block(old) ? extent_of(LAST(old->items)).end : old->end,
               write_entry(spot, NULL, value));
    }
}

/* ---- Entries ---- */

void replace_key(Arena *arena, Edit *edit, const Syntax *entry, const char *key)
{
    replace_scalar(spot_of(arena, entry), edit, entry->key, key);
}

/* What lies between an entry and the one before it. */
static Place gap_before(const Syntax *entry)
{
    Place gap = extent_of(entry->parent->items.items[entry->index - 1]);
    return (Place){gap.file, gap.end, extent_of(entry).start};
}

/* In a block, a line break, and a blank line if the entries around all have one. */
static const char *block_joint(Spot spot, const Syntax *collection, size_t index)
{
    bool is_spaced = collection->items.count > 1;
    for (size_t i = index > 2 ? index - 1 : 1; i <= index + 1 && i < collection->items.count; i++) {
        Place gap = gap_before(collection->items.items[i]);
        is_spaced &= file_line(gap.file, gap.end) > file_line(gap.file, gap.start) + 1;
    }
    return arena_format(spot.arena, "%s%s", is_spaced ? new_line(spot, 0) : "",
                        new_line(spot, spot.column));
}

static bool starts_line(const Syntax *entry)
{
    size_t line = file_line_start(entry->file, entry->entry);
    return line + strspn(entry->file->source.text + line, " \t") == entry->entry;
}

/* What follows the comma in a flow collection. */
static const char *flow_joint(Spot spot, const Syntax *neighbour)
{
    const Syntax *collection = neighbour->parent;
    const Syntax *model =
        collection->items
            .items[collection->items.count > 1 && !neighbour->index ? 1 : neighbour->index];
    if (starts_line(model)) {
        Place indent = {model->file, file_line_start(model->file, model->entry), model->entry};
        return arena_format(spot.arena, "%s%s", new_line(spot, 0), place_text(spot.arena, indent));
    }
    return model->file->source.text[model->entry - 1] == ',' ? "" : " ";
}

/* An entry that moves between blocks keeps all its text. */
static const char *entry_text(Spot spot, const char *key, const Syntax *value)
{
    if (!value->file || !value->parent || value->parent->style || spot.in_flow ||
        !key != !value->key) {
        return write_entry(spot, key, value);
    }
    Place extent = extent_of(value);
    size_t from = column_of(value->file, value->entry);
    if (!key || text_equal(key, value->key->text)) {
        return reindent(spot.arena, extent, from, spot.column);
    }
    Place above = {value->file, extent.start, value->key->start};
    Place rest = {value->file, value->key->end, extent.end};
    return arena_format(spot.arena, "%s%s%s", reindent(spot.arena, above, from, spot.column),
                        write_scalar(spot, key, value->key->style),
                        reindent(spot.arena, rest, from, spot.column));
}

void insert_entry(Arena *arena, Edit *edit, const Syntax *collection, size_t index, const char *key,
                  const Syntax *value)
{
    bool is_last = index == collection->items.count;
    const Syntax *neighbour = collection->items.items[index - is_last];
    Spot spot = spot_of(arena, neighbour);
    spot.shape = shape_within(collection->shape, key);
    const char *text = entry_text(spot, key, value);
    const char *comma = spot.in_flow ? "," : "";
    const char *joint =
        spot.in_flow ? flow_joint(spot, neighbour) : block_joint(spot, collection, index);
    Place at = extent_of(neighbour);
    if (!is_last) {
        splice(arena, edit, at.file, at.start, at.start,
               arena_format(arena, "%s%s%s", text, comma, joint));
        return;
    }
    /* A comment after the last entry of a flow collection stays with it. */
    size_t line_end = file_line_end(at.file, at.end);
    const char *after = at.file->source.text + at.end;
    bool has_comma = after[strspn(after, " \t")] == ',';
    bool has_comment =
        spot.in_flow && after[strspn(after, ", \t")] == '#' && strpbrk(joint, "\r\n");
    splice(arena, edit, at.file, at.end, at.end, has_comment && has_comma ? "" : comma);
    size_t end = has_comment ? line_end : at.end;
    splice(arena, edit, at.file, end, end,
           arena_format(arena, "%s%s%s", joint, text, has_comment && has_comma ? "," : ""));
}

/* With the line, if nothing else is on it. */
static void delete_alone(Arena *arena, Edit *edit, Place place)
{
    File *file = place.file;
    size_t line = file_line(file, place.start);
    size_t end = file_line_end(file, place.end);
    if (line > 0 && place.end + strspn(file->source.text + place.end, " \t") == end &&
        file->lines[line] + strspn(file->source.text + file->lines[line], " \t") == place.start) {
        place = (Place){file, file_line_end(file, file->lines[line - 1]), end};
    }
    edit_splice(arena, edit, place, "");
}

/* Among comments, the entry and its comma go one by one. */
static void delete_among_comments(Arena *arena, Edit *edit, const Syntax *entry, Place place)
{
    File *file = entry->file;
    size_t comma = skip_blank(file, entry->end);
    if (file->source.text[comma] != ',' && entry->index > 0) {
        comma = skip_blank(file, entry->parent->items.items[entry->index - 1]->end);
    }
    if (comma == place.end && file->source.text[comma] == ',') {
        place.end++;
    } else if (file->source.text[comma] == ',') {
        splice(arena, edit, file, comma, comma + 1, "");
    }
    delete_alone(arena, edit, place);
}

void delete_entry(Arena *arena, Edit *edit, const Syntax *entry, bool with_comments)
{
    const Syntax *collection = entry->parent;
    File *file = entry->file;
    Place place = extent_of(entry);
    place.start = with_comments ? place.start : entry->entry;
    if (collection->items.count == 1 &&
        !(collection->style && has_hash((Place){file, collection->start, collection->end}))) {
        replace_value(arena, edit, collection, new_collection(arena, collection->kind));
        return;
    }
    /* One of the two gaps goes too: the narrower, and none that holds a comment. */
    bool has_next = entry->index + 1 < collection->items.count;
    Place before = entry->index > 0 ? gap_before(entry) : place;
    Place after = has_next ? gap_before(collection->items.items[entry->index + 1]) : place;
    before.end = place.start;
    bool takes_before = entry->index > 0 && !has_hash(before);
    bool takes_after = has_next && !has_hash(after);
    if (takes_before && (!takes_after || before.end - before.start < after.end - after.start)) {
        splice(arena, edit, file, before.start, place.end, "");
    } else if (takes_after) {
        splice(arena, edit, file, place.start, after.end, "");
    } else if (collection->style) {
        delete_among_comments(arena, edit, entry, place);
    } else {
        delete_alone(arena, edit, place);
    }
}

/* The entries between the two places move up by one, and the gaps stay where they are. */
void reorder_entry(Arena *arena, Edit *edit, const Syntax *entry, size_t index)
{
    Syntax *const *items = entry->parent->items.items;
    bool is_down = index > entry->index;
    size_t last = is_down ? index : entry->index;
    for (size_t i = is_down ? entry->index : index; i <= last; i++) {
        const Syntax *moved = i == index ? entry : items[is_down ? i + 1 : i - 1];
        edit_splice(arena, edit, extent_of(items[i]), place_text(arena, extent_of(moved)));
    }
}
