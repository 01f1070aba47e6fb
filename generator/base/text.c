#include "base/text.h"

#include <string.h>

void text_add_bytes(Text *text, const char *bytes, size_t length)
{
    if (text->length + length >= text->capacity) {
        text->capacity = 2 * (text->length + length) + 16;
        char *larger = arena_alloc(text->arena, text->capacity);
        text->bytes = memcpy(larger, text_string(text), text->length);
    }
    memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void text_add(Text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_set(Text *text, const char *string)
{
    text->length = 0;
    text_add(text, string);
}

void text_format(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_add(text, arena_vformat(text->arena, format, arguments));
    va_end(arguments);
}

const char *text_string(const Text *text)
{
    return text->bytes ? text->bytes : "";
}

const char *text_join(Arena *arena, StringList parts, const char *separator)
{
    Text text = {.arena = arena};
    for (size_t i = 0; i < parts.count; i++) {
        text_add(&text, i > 0 ? separator : "");
        text_add(&text, parts.items[i]);
    }
    return text_string(&text);
}

bool text_equal(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

bool text_starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

StringList text_lines(Arena *arena, const char *text)
{
    StringList lines = {0};
    while (*(text += strspn(text, "\r\n"))) {
        size_t length = strcspn(text, "\r\n");
        PUSH(arena, lines, arena_copy(arena, text, length));
        text += length;
    }
    return lines;
}

void add_words_of(Arena *arena, StringList *command, const char *text)
{
    static const char spaces[] = " \t\r\n";
    while (*(text += strspn(text, spaces))) {
        Text word = {.arena = arena};
        for (char quote = 0; *text && (quote || !strchr(spaces, *text)); text++) {
            if (*text == quote) {
                quote = 0;
            } else if (!quote && (*text == '"' || *text == '\'')) {
                quote = *text;
            } else {
                text_add_bytes(&word, text, 1);
            }
        }
        PUSH(arena, *command, text_string(&word));
    }
}

StringList text_words(Arena *arena, const char *text)
{
    StringList words = {0};
    add_words_of(arena, &words, text);
    return words;
}

bool is_among(const char *word, const char *words)
{
    if (!*word || strchr(word, '|')) {
        return false;
    }
    size_t length = strlen(word);
    for (const char *at = strstr(words, word); at; at = strstr(at + 1, word)) {
        if (at[-1] == '|' && at[length] == '|') {
            return true;
        }
    }
    return false;
}

bool text_ends_with(const char *text, const char *end)
{
    size_t length = strlen(text);
    return length >= strlen(end) && text_equal(text + length - strlen(end), end);
}

const char *upper_case(Arena *arena, const char *text)
{
    char *upper = arena_string(arena, text);
    for (char *at = upper; *at; at++) {
        if (*at >= 'a' && *at <= 'z') {
            *at = (char)(*at - 'a' + 'A');
        }
    }
    return upper;
}

StringList text_split(Arena *arena, const char *text, char separator)
{
    StringList pieces = {0};
    do {
        size_t length = strcspn(text, (const char[]){separator, '\0'});
        PUSH(arena, pieces, arena_copy(arena, text, length));
        text += length;
    } while (*text++);
    return pieces;
}

const char *text_join_present(Arena *arena, const char *separator, const char *const *parts,
                              size_t count)
{
    size_t gap = strlen(separator);
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        length += parts[i] ? strlen(parts[i]) + gap : 0;
    }
    char *joined = arena_alloc(arena, length + 1);
    char *end = joined;
    for (size_t i = 0; i < count; i++) {
        if (parts[i]) {
            size_t before = end == joined ? 0 : gap;
            size_t size = strlen(parts[i]);
            memcpy(end, separator, before);
            end = (char *)memcpy(end + before, parts[i], size) + size;
        }
    }
    return joined;
}
