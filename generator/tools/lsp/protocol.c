#include "tools/lsp/protocol.h"

#include "base/json.h"
#include "base/limits.h"
#include "base/system.h"
#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* ---- Messages ---- */

static void send(FILE *output, json_t *message)
{
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    char *text = json_dumps(message, JSON_COMPACT);
    fprintf(output, "Content-Length: %zu\r\n\r\n%s", strlen(text), text);
    fflush(output);
    free(text);
    json_decref(message);
}

void send_result(FILE *output, json_t *id, json_t *result)
{
    send(output, json_pack("{sO so?}", "id", id, "result", result));
}

void send_error(FILE *output, json_t *id, ErrorCode code, const char *message)
{
    Arena *arena = arena_create();
    send(output, json_pack("{sO? s{si so}}", "id", id, "error", "code", code, "message",
                           json_printable(arena, message)));
    arena_destroy(arena);
}

void send_notification(FILE *output, const char *method, json_t *params)
{
    send(output, json_pack("{ss so}", "method", method, "params", params));
}

/* Gives the end of a line, in lower case. After a wrong length the next header follows the rest of
 * a message on one line, and the end is where it is found again. */
static bool read_header_line(FILE *input, char *line, size_t size)
{
    size_t length = 0;
    int byte = 0;
    while ((byte = getc(input)) != EOF && byte != '\n') {
        if (length == size - 1) {
            length /= 2;
            memmove(line, line + size - 1 - length, length);
        }
        line[length] = (char)(byte ? tolower(byte) : ' ');
        length += byte != '\r';
    }
    line[length] = '\0';
    return byte != EOF;
}

/* The length of the content, or -1 if the header gives none. False at the end of the input. */
static bool read_header(FILE *input, long long *length)
{
    static const char field[] = "content-length:";
    char line[256];
    bool has_begun = false;
    *length = -1;
    while (read_header_line(input, line, sizeof line)) {
        if (!*line && has_begun) {
            return true;
        }
        has_begun |= *line != '\0';
        const char *found = strstr(line, field);
        if (found) {
            const char *digits = found + strlen(field);
            char *end = NULL;
            *length = strtoll(digits, &end, 10);
            *length = end > digits && !end[strspn(end, " \t")] ? *length : -1;
        }
    }
    return false;
}

json_t *receive_message(FILE *input, FILE *output)
{
    for (long long length = 0; read_header(input, &length);) {
        char *content =
            length >= 0 && length <= LIMIT_EDITOR_MESSAGE ? malloc((size_t)length + 1) : NULL;
        if (!content) {
            send_error(output, NULL, ERROR_PARSE,
                       length < 0 ? "the header gives no Content-Length"
                                  : "the message is too long");
            continue;
        }
        json_error_t error;
        size_t count = fread(content, 1, (size_t)length, input);
        json_t *message = json_loadb(content, count, JSON_DECODE_ANY | JSON_ALLOW_NUL, &error);
        free(content);
        if (message) {
            return message;
        }
        send_error(output, NULL, ERROR_PARSE, error.text);
    }
    return NULL;
}

/* ---- URIs ---- */

static bool has_drive(const char *path)
{
    return isalpha((unsigned char)path[0]) && path[1] == ':';
}

const char *path_of_uri(Arena *arena, const char *uri)
{
    if (!text_starts_with(uri, "file:/")) {
        return arena_string(arena, uri);
    }
    const char *at = uri + strlen("file:");
    at += text_starts_with(at, "///")            ? 2
          : text_starts_with(at, "//localhost/") ? strlen("//localhost")
                                                 : 0;
    Text path = {.arena = arena};
    for (; *at; at++) {
        char byte = *at;
        if (byte == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            byte = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        }
        text_add_bytes(&path, &byte, 1);
    }
    return text_string(&path) + has_drive(text_string(&path) + 1);
}

const char *uri_of_path(Arena *arena, const char *path)
{
    Text uri = {.arena = arena};
    text_add(&uri, has_drive(path)                ? "file:///"
                   : system_is_separator(path[1]) ? "file:"
                                                  : "file://");
    for (const char *at = path; *at; at++) {
        unsigned char byte = system_is_separator(*at) ? '/' : (unsigned char)*at;
        bool is_safe = byte < 0x80 && (isalnum(byte) || strchr("/-._~", byte));
        text_format(&uri, is_safe ? "%c" : "%%%02X", byte);
    }
    return text_string(&uri);
}

/* ---- Positions ---- */

bool read_position(const File *file, json_t *position, size_t *offset)
{
    json_int_t line = -1;
    json_int_t character = -1;
    if (json_unpack(position, "{sI sI}", "line", &line, "character", &character) != 0 || line < 0 ||
        character < 0) {
        return false;
    }
    *offset = file->source.length;
    if (line < (json_int_t)file->line_count) {
        size_t end = file_line_end(file, file->lines[line]);
        size_t count = character < (json_int_t)end ? (size_t)character : end;
        *offset = file_advance(file, file->lines[line], count, COUNT_UTF16);
        *offset = *offset < end ? *offset : end;
    }
    return true;
}

bool read_range(File *file, json_t *range, Place *place)
{
    place->file = file;
    return read_position(file, json_object_get(range, "start"), &place->start) &&
           read_position(file, json_object_get(range, "end"), &place->end) &&
           place->start <= place->end;
}

static json_t *position_json(const File *file, size_t offset)
{
    size_t line = file_line(file, offset);
    size_t character = file_count(file, file->lines[line], offset, COUNT_UTF16);
    return json_pack("{sI sI}", "line", (json_int_t)line, "character", (json_int_t)character);
}

json_t *range_json(Place place)
{
    return json_pack("{so so}", "start", position_json(place.file, place.start), "end",
                     position_json(place.file, place.end));
}
