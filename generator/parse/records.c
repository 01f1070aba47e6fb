/* Records, opaque numbers and events. */
#include "model/records.h"
#include "base/limits.h"
#include "parse/parser.h"

#include <stdlib.h>
#include <string.h>

/* ---- `types` ---- */

static void parse_game_type(Parser *parser, Record *record, const Yaml *written)
{
    Type type = parse_c_type(parser, written);
    if (type.kind == TYPE_POINTER) {
        diagnostic_help(report(parser->diagnostics, CODE_C_TYPE, written->span, "`%s` is a pointer",
                               written->text),
                        "leave out the star here, and write `%s*` as a variable's type",
                        record->name.text);
    }
    record->c_type = type.c_type;
}

void add_record(Parser *parser, const Yaml *name, const Yaml *details)
{
    Record *record = NEW(parser->arena, Record);
    const Yaml *number = yaml_get(details, "as");
    const Yaml *fields = yaml_get(details, "fields");
    record->name = parse_name(parser, name, details);
    if (yaml_get(details, "c_type")) {
        parse_game_type(parser, record, yaml_get(details, "c_type"));
    }
    if (number && fields) {
        report_conflict(parser, key_in((Written){details, NULL}, "as"),
                        key_in((Written){details, NULL}, "fields"), "keep one of them");
    } else if (number) {
        long bits = strtol(number->text + strcspn(number->text, "8136"), NULL, 10);
        record->number =
            (Type){TYPE_INTEGER, (uint8_t)(bits ? bits : 32), number->text[0] == 'u', .count = 0};
    } else if ((!fields || fields->keys.count == 0) && !details->is_broken &&
               !(fields && fields->is_broken)) {
        diagnostic_help(report(parser->diagnostics, CODE_MISSING_KEY, name->span,
                               "a type needs `fields` or `as`"),
                        "a record has `fields: {x: float}`, and an opaque number `as: uint32`");
    }
    parser->has_lost_names |= details->is_broken || (fields && fields->is_broken);
    if (check_type_name(parser, name) && !map_get(&parser->records, name->text)) {
        map_put(parser->arena, &parser->records, name->text, record);
    }
    PUSH(parser->arena, parser->model->records, record);
}

typedef struct {
    Parser *parser;
    StringList open; /* the records around the one that is being measured */
    Map depths;
    LIST(Record) ordered;
} Measuring;

static bool refuse_cycle(Measuring *measuring, const Variable *field, const Record *inner)
{
    Parser *parser = measuring->parser;
    EACH (const char, outer, measuring->open) {
        if (outer == inner->name.text) {
            diagnostic_help(report(parser->diagnostics, CODE_CYCLE, field->name.span,
                                   "the record `%s` holds itself", outer),
                            "point to it instead: `%s*`", outer);
            return true;
        }
    }
    return false;
}

/* Gives it its size and its place after those that it holds, and says how deep it is. */
static size_t measure(Measuring *measuring, Record *record)
{
    Parser *parser = measuring->parser;
    const char *key = arena_format(parser->arena, "%p", (void *)record);
    size_t *depth = map_get(&measuring->depths, key);
    if (depth || measuring->open.count > LIMIT_RECORD_DEPTH) {
        return depth ? *depth : LIMIT_RECORD_DEPTH;
    }
    depth = NEW(parser->arena, size_t);
    PUSH(parser->arena, measuring->open, record->name.text);
    EACH (Variable, field, record->fields) {
        Type single = field->type.element ? *field->type.element : field->type;
        Record *inner = (Record *)single.record;
        if (inner && single.kind == TYPE_POINTER) {
            inner->is_pointed_at = true;
        } else if (inner && refuse_cycle(measuring, field, inner)) {
            field->type = (Type){.kind = TYPE_NONE};
        } else if (inner) {
            size_t below = measure(measuring, inner) + 1;
            *depth = below > *depth ? below : *depth;
        }
        record->size += parser->is_past_limit ? 0 : plain_count(field->type);
    }
    measuring->open.count--;
    if (record->size > LIMIT_PLAIN_VALUES) {
        pass_limit(parser, record->name.span, "plain values in a record", LIMIT_PLAIN_VALUES);
    } else if (*depth >= LIMIT_RECORD_DEPTH) {
        pass_limit(parser, record->name.span, "records inside each other", LIMIT_RECORD_DEPTH);
    }
    map_put(parser->arena, &measuring->depths, key, depth);
    PUSH(parser->arena, measuring->ordered, record);
    return *depth;
}

void complete_records(Parser *parser, YamlList files)
{
    Model *model = parser->model;
    size_t next = 0;
    EACH (const Yaml, file, files) {
        const Yaml *types = yaml_get(file, "types");
        for (size_t i = 0; types && i < types->items.count; i++) {
            model->records.items[next++]->fields =
                parse_variables(parser, yaml_get(types->items.items[i], "fields"), true);
        }
    }
    Measuring measuring = {.parser = parser};
    EACH (Record, record, model->records) {
        measure(&measuring, record);
    }
    model->records.items = measuring.ordered.items;
    model->records.count = measuring.ordered.count;
}

/* ---- Events ---- */

static Record *parse_values(Parser *parser, const Variable *event, const Yaml *params)
{
    Record *record = MAKE(parser->arena, Record, event->name,
                          .fields = parse_variables(parser, params, true), .role = "values");
    record->name.doc = NULL;
    EACH (const Variable, field, record->fields) {
        record->size += plain_count(field->type);
    }
    if (record->size > LIMIT_EVENT_VALUES) {
        pass_limit(parser, params->span, "plain values in an event", LIMIT_EVENT_VALUES);
    }
    return record;
}

void add_event(Parser *parser, Variable *event, const Yaml *details)
{
    Model *model = parser->model;
    const Yaml *params = yaml_get(details, "params");

    PUSH(parser->arena, model->events, event);
    if (event->initial) {
        diagnostic_help(report(parser->diagnostics, CODE_MISPLACED_KEY,
                               yaml_key(details, "default")->span, "an event has no `default`"),
                        "raise it in the root's `enter`");
        event->initial = NULL;
    }
    if (params && params->keys.count > 0) {
        Variable *values = MAKE(parser->arena, Variable, event->name, model->blackboard.count,
                                record_type(parse_values(parser, event, params)), .event = event);
        event->values = values;
        PUSH(parser->arena, model->blackboard, values);
        PUSH(parser->arena, model->variables, values);
    }
}

static void add_field(Parser *parser, Record *record, Name name, Type type)
{
    Variable *field = MAKE(parser->arena, Variable, name, record->fields.count, .type = type);
    field->name.doc = NULL;
    PUSH(parser->arena, record->fields, field);
}

static const Record *queued_record(Parser *parser)
{
    Span span = parser->model->events.items[0]->name.span;
    Enum *kinds = NEW(parser->arena, Enum);
    Record *values = NEW(parser->arena, Record);
    Record *queued = NEW(parser->arena, Record);
    *kinds = (Enum){{.text = "event", .span = span}, .stored = {TYPE_INTEGER, 8, true, .count = 0}};
    *values = (Record){{.text = "queued", .span = span}, .is_union = true, .role = "values"};
    *queued = (Record){
        .name = {.text = "queued", .doc = "An event that waits for its tick.", .span = span}};
    kinds->values = NEW_ARRAY(parser->arena, int64_t, parser->model->events.count);
    EACH (Variable, event, parser->model->events) {
        kinds->values[kinds->members.count] = (int64_t)kinds->members.count + 1; /* 0 is none */
        PUSH(parser->arena, kinds->members, &event->name);
        if (event->values) {
            add_field(parser, values, event->name, event->values->type);
        }
    }
    if (kinds->members.count > UINT8_MAX) {
        pass_limit(parser, LAST(kinds->members)->span, "events", UINT8_MAX);
    }
    add_field(parser, queued, (Name){.text = "kind"}, (Type){TYPE_ENUM, .enumeration = kinds});
    if (values->fields.count > 0) {
        add_field(parser, queued, (Name){.text = "values"}, record_type(values));
    }
    return queued;
}

void parse_queue(Parser *parser, const Yaml *root)
{
    enum { USUAL_QUEUE = 4 };
    const Yaml *queue = yaml_get(root, "queue");
    parser->model->queue =
        queue ? (uint32_t)parse_whole(parser, queue, 1, LIMIT_QUEUE) : USUAL_QUEUE;
    if (parser->model->events.count > 0) {
        parser->model->queued = queued_record(parser);
    } else if (queue && parser->diagnostics->errors == 0) {
        diagnostic_help(report(parser->diagnostics, CODE_MISPLACED_KEY,
                               yaml_key(root, "queue")->span,
                               "`queue` is for events, and there are none"),
                        "give a trigger the type `event`, and it will wait its turn");
    }
}
