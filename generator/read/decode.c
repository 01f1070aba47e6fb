#include "read/steps.h"

#include <string.h>
#include <yaml.h>

/* libyaml's decoder, which it exports but leaves out of its header. It tells UTF-8 from UTF-16,
 * drops a BOM, and appends at least `length` characters to the parser's buffer, a zero being last.
 */
YAML_DECLARE(int) yaml_parser_update_buffer(yaml_parser_t *parser, size_t length);

static bool decode_all(yaml_parser_t *parser, Text *text)
{
    for (;;) {
        bool is_text = yaml_parser_update_buffer(parser, 1);
        const char *start = (const char *)parser->buffer.pointer;
        size_t length = (size_t)(parser->buffer.last - parser->buffer.pointer);
        bool is_last = length > 0 && start[length - 1] == '\0';
        text_add_bytes(text, start, length - is_last);
        if (is_last || !is_text) {
            return is_text;
        }
        parser->buffer.pointer = parser->buffer.last;
        parser->unread = 0;
    }
}

/* Decoding stopped at the mistake, so that is where the text ends. */
static void report_encoding(Diagnostics *diagnostics, const Source *source,
                            const yaml_parser_t *parser)
{
    Cursor cursor = cursor_start(source);
    while (cursor.at < cursor.end) {
        cursor_step(&cursor);
    }
    Span span = {source, cursor.line, cursor.column, 1, NULL};
    Diagnostic *message =
        strstr(parser->problem, "control")
            ? report(diagnostics, CODE_ENCODING, span, "the control character U+%04X is not text",
                     (unsigned)parser->problem_value)
            : report(diagnostics, CODE_ENCODING, span, "the file is not Unicode from here on: %s",
                     parser->problem);
    diagnostic_help(message, "save the file as plain text in UTF-8");
}

const Source *decode_source(Arena *arena, Diagnostics *diagnostics, const char *path,
                            const char *bytes, size_t length)
{
    Source *source = NEW(arena, Source);
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)bytes, length);
    Text text = {.arena = arena, .bytes = arena_alloc(arena, length + 1), .capacity = length + 1};
    bool is_text = decode_all(&parser, &text);
    *source = (Source){path, text.bytes, text.length};
    if (!is_text) {
        report_encoding(diagnostics, source, &parser);
    }
    yaml_parser_delete(&parser);
    return is_text ? source : NULL;
}
