#include "read/steps.h"

#include "base/unicode.h"

#include <string.h>

static bool is_space(char character)
{
    return character == ' ' || character == '\t' || character == '\n' || character == '\r';
}

static bool is_break(char character)
{
    return character == '\n' || character == '\r';
}

static bool is_verbatim(const Yaml *scalar, size_t length, Cursor written)
{
    size_t quote = !scalar->is_plain;
    return (size_t)(written.end - written.at) == length + 2 * quote &&
           memcmp(written.at + quote, scalar->text, length) == 0 &&
           !memchr(scalar->text, '\n', length) && unicode_count(scalar->text, length) == length;
}

static void skip_opening(Cursor *written, char style)
{
    cursor_step(written);
    while ((style == '|' || style == '>') && written->at < written->end &&
           !is_break(*written->at)) {
        cursor_step(written);
    }
}

/* Folding drops indentation and line breaks, and a backslash before a line break. */
static void skip_folded(Cursor *written, char style)
{
    while (written->at < written->end &&
           (is_space(*written->at) ||
            (style == '"' && written->at[0] == '\\' && is_break(written->at[1])))) {
        cursor_step(written);
    }
}

/* The characters that it took to write the next one. */
static int written_length(const char *at, char style)
{
    if (style == '"' && at[0] == '\\') {
        bool is_pair = at[1] == 'u' && (at[2] | 0x20) == 'd' && at[3] >= '8'; /* of surrogates */
        return 2 + 6 * is_pair + 2 * (at[1] == 'x') + 4 * (at[1] == 'u') + 8 * (at[1] == 'U');
    }
    return style == '\'' && at[0] == '\'' ? 2 : 1;
}

const YamlPlace *find_places(Arena *arena, const Yaml *scalar, size_t length, Cursor written)
{
    if (length == 0 || is_verbatim(scalar, length, written)) {
        return NULL;
    }
    char style = '\0';
    if (!scalar->is_plain) {
        style = *written.at;
        skip_opening(&written, style);
    }
    YamlPlace *places = NEW_ARRAY(arena, YamlPlace, length + 1);
    size_t placed = 0;
    for (const char *next = scalar->text; *next;) {
        if (!is_space(*next)) {
            skip_folded(&written, style);
        }
        bool is_written = !is_space(*next) || *written.at == ' ' || *written.at == '\\';
        for (unicode_next(&next); scalar->text + placed < next; placed++) {
            places[placed] = (YamlPlace){written.line, written.column};
        }
        for (int i = is_written ? written_length(written.at, style) : 0; i > 0; i--) {
            cursor_step(&written);
        }
    }
    places[length] = (YamlPlace){written.line, written.column};
    return places;
}
