/* Builds the tree from libyaml's events. */
#include "read/document.h"

#include "base/files.h"
#include "base/limits.h"
#include "base/unicode.h"
#include "read/steps.h"

#include <errno.h>
#include <string.h>
#include <yaml.h>

/* How much has been read, each alias counting as all that it stands for. */
typedef struct {
    size_t values, bytes;
    size_t depth; /* the deepest nesting that was reached */
} Extent;

typedef struct {
    Yaml *value; /* NULL while it is still being read */
    Extent extent;
} Anchor;

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    const Source *source;
    yaml_parser_t parser;
    yaml_event_t event;
    Cursor cursor; /* follows the events */
    size_t index;  /* of the cursor, as libyaml counts */
    Map anchors;
    StringList anchor_names;
    Extent extent;
    size_t depth;
    bool is_foreign, is_json;
} Reader;

static Yaml *read_value(Reader *reader);

/* ---- Events and their places ---- */

static bool next_event(Reader *reader)
{
    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(&reader->parser, &reader->event)) {
        return true;
    }
    report_syntax_error(reader->diagnostics, reader->source, &reader->parser);
    return false;
}

static Cursor seek(Reader *reader, yaml_mark_t mark)
{
    for (; reader->index < mark.index; reader->index++) {
        cursor_step(&reader->cursor);
    }
    return reader->cursor;
}

/* The event's own text, which ends where the cursor does. */
static Cursor event_text(Reader *reader)
{
    Cursor start = seek(reader, reader->event.start_mark);
    start.end = seek(reader, reader->event.end_mark).at;
    return start;
}

static Span span_of(const Reader *reader, Cursor text)
{
    size_t length = unicode_count(text.at, (size_t)(text.end - text.at));
    return (Span){reader->source, text.line, text.column, (uint32_t)length, NULL};
}

static void skip_anchor(Cursor *text)
{
    if (text->at < text->end && *text->at == '&') {
        size_t length = strcspn(text->at, " \t\r\n");
        for (length += strspn(text->at + length, " \t\r\n"); length > 0; length--) {
            cursor_step(text);
        }
    }
}

static Yaml *new_value(Reader *reader, YamlKind kind, Cursor text, const yaml_char_t *tag)
{
    Yaml *value = MAKE(reader->arena, Yaml, .kind = kind, .text = "");
    value->span = span_of(reader, text);
    value->end_line = text.line;
    if (tag) {
        report_tag(reader->diagnostics, reader->source, text);
        value->is_broken = true;
    }
    return value;
}

static bool add_extent(Reader *reader, Extent added, Span span)
{
    Extent *extent = &reader->extent;
    size_t depth = reader->depth + added.depth;
    *extent = (Extent){extent->values + added.values, extent->bytes + added.bytes,
                       depth > extent->depth ? depth : extent->depth};
    if (depth > LIMIT_YAML_DEPTH) {
        report(reader->diagnostics, CODE_LIMIT, span,
               "lists and mappings are nested more than %d deep", LIMIT_YAML_DEPTH);
        return false;
    }
    if (extent->values > LIMIT_VALUES || extent->bytes > LIMIT_BYTES) {
        report(reader->diagnostics, CODE_LIMIT, span,
               "with its aliases written out, the file has more than %d values or %d MiB",
               LIMIT_VALUES, LIMIT_BYTES >> 20);
        return false;
    }
    return true;
}

/* ---- Values ---- */

static Yaml *read_scalar(Reader *reader)
{
    const char *text = (const char *)reader->event.data.scalar.value;
    size_t length = reader->event.data.scalar.length;
    Cursor written = event_text(reader);
    skip_anchor(&written);
    if (reader->is_json && *written.at == '"') {
        text = json_decoded(reader->arena, written);
        length = strlen(text);
    }
    /* A block's closing line break is no part of a name, an expression or a comment. */
    while (length > 0 && text[length - 1] == '\n' && strchr("|>", *written.at)) {
        length--;
    }
    Yaml *scalar = new_value(reader, YAML_SCALAR, written, reader->event.data.scalar.tag);
    scalar->is_plain = reader->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    if (scalar->is_plain && (unsigned char)*text >= 0x80 &&
        report_false_space(reader->diagnostics, text, scalar->span)) {
        return NULL;
    }
    if (strlen(text) < length) {
        report(reader->diagnostics, CODE_ENCODING, scalar->span, "text cannot hold a zero byte");
        scalar->is_broken = true;
    } else if (length > 0) {
        scalar->text = arena_copy(reader->arena, text, length);
        scalar->places = find_places(reader->arena, scalar, length, written);
        scalar->end_line = scalar->places ? scalar->places[length - 1].line : written.line;
    }
    return add_extent(reader, (Extent){1, length, 0}, scalar->span) ? scalar : NULL;
}

static Yaml *read_alias(Reader *reader)
{
    const char *name = (const char *)reader->event.data.alias.anchor;
    const Anchor *anchor = map_get(&reader->anchors, name);
    Cursor written = event_text(reader);
    Span span = span_of(reader, written);
    if (anchor && anchor->value) {
        return add_extent(reader, anchor->extent, span) ? anchor->value : NULL;
    }
    if (anchor) {
        report(reader->diagnostics, CODE_YAML, span, "`*%s` stands inside its own anchor", name);
    } else {
        diagnostic_suggest(report(reader->diagnostics, CODE_YAML, span,
                                  "no anchor `&%s` comes before this alias", name),
                           name, reader->anchor_names);
    }
    return NULL;
}

static void add_item(Reader *reader, Yaml *collection, Yaml *item)
{
    if (collection->kind == YAML_MAP && collection->keys.count == collection->items.count) {
        PUSH(reader->arena, collection->keys, item);
        return;
    }
    if (item->span.length == 0 && item->kind == YAML_SCALAR && collection->kind == YAML_MAP) {
        item->span = LAST(collection->keys)->span;
        item->end_line = item->span.line;
    }
    if (item->is_plain && *item->text && !reader->is_foreign) {
        bool is_doc =
            collection->kind == YAML_MAP && text_equal(LAST(collection->keys)->text, "doc");
        warn_of_comment(reader->diagnostics, reader->source, reader->cursor, is_doc);
    }
    PUSH(reader->arena, collection->items, item);
    collection->end_line =
        item->end_line > collection->end_line ? item->end_line : collection->end_line;
}

static void close_collection(Reader *reader, Yaml *collection)
{
    if (collection->is_flow) {
        Cursor end = seek(reader, reader->event.end_mark);
        collection->end_line = end.line;
        if (end.line == collection->span.line) {
            collection->span.length = end.column - collection->span.column;
        }
        repair_commas(reader->diagnostics, collection);
    } else if (collection->keys.count > 0) {
        collection->span.length = collection->keys.items[0]->span.length;
    }
    if (collection->kind == YAML_MAP && !reader->is_foreign) {
        settle_keys(reader->arena, reader->diagnostics, collection);
    }
}

static Yaml *read_collection(Reader *reader, YamlKind kind, const yaml_char_t *tag, bool is_flow)
{
    Cursor written = event_text(reader);
    skip_anchor(&written);
    Yaml *collection = new_value(reader, kind, written, tag);
    collection->is_flow = is_flow;
    reader->depth++;
    if (!add_extent(reader, (Extent){1, 0, 0}, collection->span)) {
        return NULL;
    }
    while (next_event(reader)) {
        if (reader->event.type == YAML_MAPPING_END_EVENT ||
            reader->event.type == YAML_SEQUENCE_END_EVENT) {
            reader->depth--;
            close_collection(reader, collection);
            return collection;
        }
        Yaml *item = read_value(reader);
        if (!item) {
            return NULL;
        }
        add_item(reader, collection, item);
    }
    return NULL;
}

static Yaml *read_unanchored(Reader *reader)
{
    const yaml_event_t *event = &reader->event;
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return read_scalar(reader);
    case YAML_SEQUENCE_START_EVENT:
        return read_collection(reader, YAML_LIST, event->data.sequence_start.tag,
                               event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE);
    case YAML_MAPPING_START_EVENT:
        return read_collection(reader, YAML_MAP, event->data.mapping_start.tag,
                               event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE);
    default:
        return read_alias(reader);
    }
}

static const char *anchor_of(const yaml_event_t *event)
{
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return (const char *)event->data.scalar.anchor;
    case YAML_SEQUENCE_START_EVENT:
        return (const char *)event->data.sequence_start.anchor;
    case YAML_MAPPING_START_EVENT:
        return (const char *)event->data.mapping_start.anchor;
    default:
        return NULL;
    }
}

static Yaml *read_value(Reader *reader)
{
    const char *name = anchor_of(&reader->event);
    if (!name) {
        return read_unanchored(reader);
    }
    name = arena_string(reader->arena, name);
    Anchor *anchor = NEW(reader->arena, Anchor);
    map_put(reader->arena, &reader->anchors, name, anchor);
    PUSH(reader->arena, reader->anchor_names, name);

    Extent before = reader->extent;
    reader->extent.depth = reader->depth;
    anchor->value = read_unanchored(reader);
    Extent *after = &reader->extent;
    anchor->extent = (Extent){after->values - before.values, after->bytes - before.bytes,
                              after->depth - reader->depth};
    after->depth = before.depth > after->depth ? before.depth : after->depth;
    return anchor->value;
}

/* ---- Documents ---- */

static bool is_unwritten(const Yaml *value)
{
    return yaml_is_null(value) && !*value->text && !value->is_broken;
}

/* A `---` with nothing after it is no document. */
static const Yaml *read_stream(Reader *reader)
{
    const Yaml *document = NULL;
    while (next_event(reader) && reader->event.type != YAML_STREAM_END_EVENT) {
        if (reader->event.type != YAML_DOCUMENT_START_EVENT) {
            continue;
        }
        Span start = span_of(reader, event_text(reader));
        const Yaml *value = next_event(reader) ? read_value(reader) : NULL;
        if (!value) {
            return NULL;
        }
        if (document && !is_unwritten(value)) {
            diagnostic_help(report(reader->diagnostics, CODE_SECOND_DOCUMENT, start,
                                   "a second YAML document starts here"),
                            "remove the `---`, or move what follows to a file of its own");
            return NULL;
        }
        document = is_unwritten(value) ? document : value;
    }
    if (!document && !reader->parser.error) {
        Span start = {reader->source, 1, 1, 0, NULL};
        diagnostic_help(
            report(reader->diagnostics, CODE_EMPTY_FILE, start, "the file is empty"),
            "write its keys; the least that a definition needs is `states: {idle: {}}`");
    }
    return reader->parser.error ? NULL : document;
}

static const Yaml *read_source(Arena *arena, Diagnostics *diagnostics, const Source *source,
                               bool is_foreign)
{
    if (!source) {
        return NULL;
    }
    Reader reader = {.arena = arena, .diagnostics = diagnostics, .source = source};
    reader.is_foreign = is_foreign;
    reader.cursor = cursor_start(source);
    yaml_parser_initialize(&reader.parser);
    yaml_parser_set_encoding(&reader.parser, YAML_UTF8_ENCODING);
    const char *outline = json_outline(arena, source);
    reader.is_json = outline;
    yaml_parser_set_input_string(&reader.parser,
                                 (const unsigned char *)(outline ? outline : source->text),
                                 outline ? strlen(outline) : source->length);
    const Yaml *document = read_stream(&reader);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return document;
}

const Yaml *read_document_bytes(Arena *arena, Diagnostics *diagnostics, const char *path,
                                const char *bytes, size_t length)
{
    return read_source(arena, diagnostics, decode_source(arena, diagnostics, path, bytes, length),
                       false);
}

const Yaml *read_foreign_bytes(Arena *arena, Diagnostics *diagnostics, const char *path,
                               const char *bytes, size_t length)
{
    return read_source(arena, diagnostics, decode_source(arena, diagnostics, path, bytes, length),
                       true);
}

const Source *read_input(Arena *arena, Diagnostics *diagnostics, const char *path)
{
    const Source *file = observed_file(diagnostics, path);
    file = file ? file : read_file_up_to(arena, path, LIMIT_BYTES);
    if (file) {
        return file;
    }
    int reason = errno;
    Source *unread = MAKE(arena, Source, .path = path);
    Span span = {.source = unread};
    if (reason == EFBIG) {
        report(diagnostics, CODE_LIMIT, span, "the file is larger than %d MiB", LIMIT_BYTES >> 20);
    } else {
        report(diagnostics, CODE_FILE, span, "cannot read the file: %s", strerror(reason));
    }
    return NULL;
}

const Yaml *read_document(Arena *arena, Diagnostics *diagnostics, const char *path)
{
    const Source *file = read_input(arena, diagnostics, path);
    return file ? read_document_bytes(arena, diagnostics, path, file->text, file->length) : NULL;
}
