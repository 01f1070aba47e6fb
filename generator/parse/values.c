/* Small readers that every part of the parser uses. */
#include "base/limits.h"
#include "parse/parts.h"

#include <string.h>

Written value_in(Written map, const char *key)
{
    return (Written){yaml_get(map.value, key), map.in};
}

Written key_in(Written map, const char *key)
{
    return (Written){yaml_key(map.value, key), map.in};
}

YamlList items_of(Parser *parser, const Yaml *value)
{
    YamlList items = {0};
    if (value && value->kind == YAML_LIST) {
        items = (YamlList){(const Yaml **)value->items.items, value->items.count};
    } else if (value && (value->kind == YAML_MAP || !value->is_broken)) {
        PUSH(parser->arena, items, value);
    }
    return items;
}

const Yaml *short_or_long(const Yaml *value, const char *key)
{
    return value->kind == YAML_MAP ? yaml_get(value, key) : value;
}

const char *text_of(const Yaml *value)
{
    return is_sound(value) && *value->text ? value->text : NULL;
}

StringList texts_of(Parser *parser, const Yaml *value)
{
    StringList texts = {0};
    YamlList items = items_of(parser, value);
    EACH (const Yaml, item, items) {
        if (text_of(item)) {
            PUSH(parser->arena, texts, item->text);
        }
    }
    return texts;
}

Name parse_name(Parser *parser, const Yaml *name, const Yaml *details)
{
    return (Name){.text = name->text,
                  .c_name = text_of(yaml_get(details, "c_name")),
                  .doc = text_of(yaml_get(details, "doc")),
                  .was = texts_of(parser, yaml_get(details, "was")),
                  .span = name->span};
}

Span span_in(const Yaml *value, const Expansion *in)
{
    Span span = value->span;
    span.use = use_of(in);
    return span;
}

void report_conflict(Parser *parser, Written key, Written other_key, const char *help)
{
    Diagnostic *message =
        report(parser->diagnostics, CODE_CONFLICTING_KEYS, span_in(key.value, key.in),
               "`%s` cannot stand beside `%s`", key.value->text, other_key.value->text);
    diagnostic_note(message, other_key.value->span, "`%s` is here", other_key.value->text);
    diagnostic_help(message, "%s", help);
}

void pass_limit(Parser *parser, Span span, const char *what, int limit)
{
    if (!parser->is_past_limit) {
        report(parser->diagnostics, CODE_LIMIT, span, "the limit of %d %s is passed here", limit,
               what);
    }
    parser->is_past_limit = true;
}

static void count_values(Parser *parser, const Yaml *value)
{
    parser->values++;
    parser->bytes += strlen(value->text);
    EACH (const Yaml, key, value->keys) {
        count_values(parser, key);
    }
    EACH (const Yaml, item, value->items) {
        count_values(parser, item);
    }
}

bool spend_on(Parser *parser, const Yaml *value, Span span)
{
    count_values(parser, value);
    if (parser->values > LIMIT_VALUES) {
        pass_limit(parser, span, "values, with includes and parts written out,", LIMIT_VALUES);
    } else if (parser->bytes > LIMIT_BYTES) {
        pass_limit(parser, span, "MiB, with includes and parts written out,", LIMIT_BYTES >> 20);
    }
    return !parser->is_past_limit;
}
