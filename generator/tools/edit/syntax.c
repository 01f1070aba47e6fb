#include "tools/edit/syntax.h"

#include "base/files.h"
#include "base/limits.h"
#include "base/text.h"
#include "read/steps.h"
#include "tools/scenario/script.h"

#include <string.h>
#include <yaml.h>

static const char SPACES[] = " \t\r\n";

/* ---- Reading ---- */

typedef struct {
    File *file;
    const File *read; /* the same, perhaps with lines blanked out */
    const char *text; /* of that */
    yaml_parser_t parser;
    yaml_event_t event;
    size_t index, offset; /* one place, as libyaml counts and in bytes */
    Map anchors;
    const Syntax *last; /* the latest scalar */
    bool is_json, has_failed;
} Reader;

size_t skip_blank(const File *file, size_t at)
{
    const char *text = file->source.text;
    for (at += strspn(text + at, SPACES); text[at] == '#'; at += strspn(text + at, SPACES)) {
        at += strcspn(text + at, "\r\n");
    }
    return at;
}

static uint32_t seek(Reader *reader, yaml_mark_t mark)
{
    for (; reader->index < mark.index && reader->text[reader->offset]; reader->index++) {
        do {
            reader->offset++;
        } while (((unsigned char)reader->text[reader->offset] & 0xc0) == 0x80);
    }
    return (uint32_t)reader->offset;
}

static bool next_event(Reader *reader)
{
    yaml_event_delete(&reader->event);
    reader->has_failed = reader->has_failed || !yaml_parser_parse(&reader->parser, &reader->event);
    return !reader->has_failed;
}

static const char *copy_of(Reader *reader, const yaml_char_t *text)
{
    return arena_copy(reader->file->arena, (const char *)text, strlen((const char *)text));
}

/* A collection's first event ends at its first entry, or with its bracket. */
static void read_anchor(Reader *reader, Syntax *value, const yaml_char_t *anchor)
{
    value->end = seek(reader, reader->event.end_mark);
    if (anchor) {
        const char *name = copy_of(reader, anchor);
        size_t after = value->start + 1 + strlen(name);
        size_t next = skip_blank(reader->read, after);
        value->start = (uint32_t)(next < value->end ? next : value->end);
        map_put(reader->file->arena, &reader->anchors, name, value);
    }
}

static void read_scalar(Reader *reader, Syntax *scalar)
{
    read_anchor(reader, scalar, reader->event.data.scalar.anchor);
    size_t length = reader->event.data.scalar.length;
    const char *text = (const char *)reader->event.data.scalar.value;
    if (reader->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE) {
        scalar->style = reader->text[scalar->start];
    }
    if (reader->is_json && scalar->style) {
        Cursor written = {reader->text + scalar->start, .end = reader->text + scalar->end};
        text = json_decoded(reader->file->arena, written);
        length = strlen(text);
    } else if (scalar->style == '|' || scalar->style == '>') {
        while (strchr(SPACES, reader->text[scalar->end - 1])) {
            scalar->end--;
        }
        while (length > 0 && text[length - 1] == '\n') {
            length--;
        }
    }
    scalar->text = arena_copy(reader->file->arena, text, length);
    reader->last = scalar;
}

static void read_alias(Reader *reader, Syntax *alias)
{
    alias->text = copy_of(reader, reader->event.data.alias.anchor);
    alias->end = seek(reader, reader->event.end_mark);
    Syntax *anchored = map_get(&reader->anchors, alias->text);
    reader->has_failed = !anchored || syntax_contains(anchored, alias);
    if (!reader->has_failed) {
        alias->kind = SYNTAX_ALIAS;
        alias->linked = anchored;
        anchored->linked = anchored->linked ? anchored->linked : alias;
    }
}

static Syntax *read_value(Reader *reader, const Syntax *parent, size_t depth);

static void add_item(Reader *reader, Syntax *collection, Syntax *key, Syntax *item)
{
    item->index = (uint32_t)collection->items.count;
    if (key) {
        key->is_key = true;
        key->index = item->index;
        item->key = key;
        if (item->entry == item->end) {
            size_t colon = key->end + strspn(reader->text + key->end, " \t");
            item->start = item->end = reader->text[colon] == ':' ? (uint32_t)colon + 1 : key->end;
        }
        item->entry = key->entry;
    } else if (!collection->style) {
        item->entry = item->index > 0 ? (uint32_t)skip_blank(reader->read, collection->end)
                                      : collection->start;
    }
    collection->end = item->end;
    PUSH(reader->file->arena, collection->items, item);
}

static void read_items(Reader *reader, Syntax *collection, size_t depth)
{
    Syntax *key = NULL;
    reader->has_failed = depth > LIMIT_YAML_DEPTH;
    while (next_event(reader) && reader->event.type != YAML_MAPPING_END_EVENT &&
           reader->event.type != YAML_SEQUENCE_END_EVENT) {
        Syntax *item = read_value(reader, collection, depth + 1);
        if (collection->kind == SYNTAX_MAP && !key) {
            key = item;
        } else {
            add_item(reader, collection, key, item);
            key = NULL;
        }
    }
    /* `[a: b]` holds a mapping that has no braces. */
    if (!reader->has_failed && collection->style == reader->text[collection->start]) {
        collection->end = seek(reader, reader->event.end_mark);
    }
}

static Syntax *read_value(Reader *reader, const Syntax *parent, size_t depth)
{
    const yaml_event_t *event = &reader->event;
    Syntax *value =
        MAKE(reader->file->arena, Syntax, .file = reader->file, .text = "", .parent = parent);
    value->entry = value->start = seek(reader, event->start_mark);
    if (event->type == YAML_SCALAR_EVENT) {
        read_scalar(reader, value);
    } else if (event->type == YAML_ALIAS_EVENT) {
        read_alias(reader, value);
    } else if (event->type == YAML_MAPPING_START_EVENT) {
        value->kind = SYNTAX_MAP;
        value->style = event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE ? '{' : 0;
        read_anchor(reader, value, event->data.mapping_start.anchor);
        read_items(reader, value, depth);
    } else {
        value->kind = SYNTAX_LIST;
        value->style = event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE ? '[' : 0;
        read_anchor(reader, value, event->data.sequence_start.anchor);
        read_items(reader, value, depth);
    }
    return value;
}

/* libyaml often stops some lines after the one that is half written. */
static size_t find_culprit(const Reader *reader)
{
    const File *file = reader->read;
    const yaml_parser_t *parser = &reader->parser;
    if (parser->error == YAML_NO_ERROR || parser->error == YAML_READER_ERROR) {
        return parser->error ? file->lines[0] + parser->problem_offset : reader->offset;
    }
    size_t here = file_advance(file, file->lines[0], parser->problem_mark.index, COUNT_CHARACTERS);
    size_t start = file_advance(file, file->lines[0], parser->context_mark.index, COUNT_CHARACTERS);
    const char *context = parser->context ? parser->context : "";
    bool is_open_bracket =
        strstr(context, "flow") &&
        skip_blank(reader->read, start + (start < here)) <= file_line_end(file, start);
    if (is_open_bracket || strstr(context, "scanning")) {
        return start;
    }
    bool has_run_on = reader->last && reader->last->end >= file_line_start(file, here);
    return has_run_on ? reader->last->start : here;
}

/* Gives as much as there is before a mistake. */
static Tree read_tree(File *file, const File *read)
{
    const char *text = read->source.text;
    Reader reader = {file, read, text, .offset = file->lines[0]};
    yaml_parser_initialize(&reader.parser);
    yaml_parser_set_encoding(&reader.parser, YAML_UTF8_ENCODING);
    Source source = {"", text + reader.offset, file->source.length - reader.offset};
    const char *json = json_outline(file->arena, &source);
    reader.is_json = json;
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)(json ? json : source.text),
                                 json ? strlen(json) : source.length);
    Tree tree = {0};
    while (next_event(&reader) && reader.event.type != YAML_STREAM_END_EVENT) {
        if (reader.event.type == YAML_DOCUMENT_START_EVENT && next_event(&reader)) {
            const Syntax *value = read_value(&reader, NULL, 0);
            tree.root = tree.root || value->entry == value->end ? tree.root : value;
        }
    }
    tree.is_broken = reader.has_failed;
    tree.mistake = reader.has_failed ? find_culprit(&reader) : 0;
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return tree;
}

/* First the value goes, since the key may declare a name, and then the whole line. Each character
 * becomes as many spaces as it had bytes. False if the line is blank already. */
static bool blank_line(const File *file, char *text, size_t offset)
{
    size_t start = file_line_start(file, offset);
    size_t end = file_line_end(file, offset);
    size_t colon = start + strcspn(text + start, ":[{'\"\r\n");
    if (text[colon] == ':' && colon + 1 + strspn(text + colon + 1, " ") < end) {
        start = colon + 1;
    }
    bool has_text = start + strspn(text + start, " ") < end;
    memset(text + start, ' ', end - start);
    return has_text;
}

/* ---- Shapes ---- */

const Shape *shape_within(const Shape *shape, const char *key)
{
    if (!shape || !key) {
        return shape ? shape->items : NULL;
    }
    const Key *found = find_key(shape, key);
    return takes_key(shape, found) ? found->shape : shape->values;
}

static bool is_merge(const Syntax *value)
{
    return value->key && !value->key->style && text_equal(value->key->text, "<<");
}

static void give_shapes(Syntax *value, const Shape *shape)
{
    value->shape = shape;
    EACH (Syntax, item, value->items) {
        bool is_merged = is_merge(item) || (is_merge(value) && value->kind == SYNTAX_LIST);
        give_shapes(item, is_merged ? shape : shape_within(shape, key_text(item)));
    }
}

const Tree *file_tree(File *file)
{
    enum { MOST_MISTAKES = 40, MOST_BYTES_READ = 8 << 20 };
    if (file->tree) {
        return file->tree;
    }
    Tree *tree = NEW(file->arena, Tree);
    Tree rest = *tree = read_tree(file, file);
    size_t length = file->source.length;
    File *mended = file;
    for (size_t i = 1; rest.is_broken && i <= MOST_MISTAKES && i * length < MOST_BYTES_READ; i++) {
        char *text = arena_copy(file->arena, mended->source.text, length);
        if (!blank_line(file, text, rest.mistake)) {
            break;
        }
        mended = file_create(file->arena, (Source){file->source.path, text, length});
        rest = read_tree(file, mended);
    }
    tree->root = rest.root;
    bool is_scenario =
        syntax_get(tree->root, "scenarios") || strstr(path_name(file->source.path), ".test.");
    if (tree->root) {
        give_shapes((Syntax *)tree->root, is_scenario ? &scenario_file_shape : &definition_shape);
    }
    return file->tree = tree;
}

/* ---- New values ---- */

static bool forget_style(Syntax *value)
{
    bool is_whole = value->kind != SYNTAX_ALIAS && (!value->key || !is_collection(value->key));
    value->file = NULL;
    EACH (Syntax, item, value->items) {
        is_whole &= forget_style(item);
    }
    return is_whole;
}

const Syntax *parse_value(Arena *arena, const char *text)
{
    File *file = file_create(arena, (Source){"", text, strlen(text)});
    Tree tree = read_tree(file, file);
    return !tree.is_broken && tree.root && forget_style((Syntax *)tree.root) ? tree.root : NULL;
}

const Syntax *new_scalar(Arena *arena, const char *text)
{
    return MAKE(arena, Syntax, SYNTAX_SCALAR, .style = '"', .text = text);
}

Syntax *new_collection(Arena *arena, SyntaxKind kind)
{
    return MAKE(arena, Syntax, kind, .text = "");
}

void add_new_entry(Arena *arena, Syntax *collection, const char *key, const Syntax *item)
{
    Syntax *copy = COPY(arena, item);
    copy->key = key ? new_scalar(arena, key) : NULL;
    PUSH(arena, collection->items, copy);
}

/* ---- Questions ---- */

/* `budget` keeps merges of merges from taking exponential time. */
static const Syntax *find_entry(const Syntax *map, const char *key, int *budget)
{
    map = unaliased(map);
    const Syntax *merged = NULL;
    for (size_t i = 0; map && map->kind == SYNTAX_MAP && i < map->items.count; i++) {
        if (text_equal(unaliased(map->items.items[i]->key)->text, key)) {
            return map->items.items[i];
        }
        merged = is_merge(map->items.items[i]) ? unaliased(map->items.items[i]) : merged;
    }
    const Syntax *found = merged && --*budget > 0 ? find_entry(merged, key, budget) : NULL;
    for (size_t i = 0; merged && merged->kind == SYNTAX_LIST && i < merged->items.count; i++) {
        found = found || --*budget <= 0 ? found : find_entry(merged->items.items[i], key, budget);
    }
    return found;
}

const Syntax *syntax_get(const Syntax *map, const char *key)
{
    return find_entry(map, key, &(int){LIMIT_YAML_DEPTH});
}

const char *syntax_text(const Syntax *map, const char *key)
{
    const Syntax *value = unaliased(syntax_get(map, key));
    return value && value->kind == SYNTAX_SCALAR ? value->text : NULL;
}

const char *syntax_short_form(const Syntax *value, const char *key)
{
    value = unaliased(value);
    const char *text = value && !is_collection(value) ? value->text : syntax_text(value, key);
    return text && *text ? text : NULL;
}

const Syntax *syntax_at(File *file, size_t offset)
{
    const Syntax *value = file_tree(file)->root;
    while (value && value->items.count > 0) {
        size_t low = 0;
        for (size_t high = value->items.count; high - low > 1;) {
            size_t middle = low + (high - low) / 2;
            *(value->items.items[middle]->entry <= offset ? &low : &high) = middle;
        }
        const Syntax *item = value->items.items[low];
        if (item->key && item->key->start <= offset && offset <= item->key->end) {
            return item->key;
        }
        if (offset < item->start || offset > item->end) {
            break;
        }
        value = item;
    }
    return value;
}

bool syntax_contains(const Syntax *outer, const Syntax *inner)
{
    while (inner && inner != outer) {
        inner = inner->parent;
    }
    return inner;
}

bool syntax_is_empty(const Syntax *value)
{
    return is_collection(value)
               ? value->items.count == 0
               : value->kind == SYNTAX_SCALAR &&
                     yaml_is_null(&(Yaml){.is_plain = !value->style, .text = value->text});
}
