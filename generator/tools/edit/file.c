#include "tools/edit/file.h"

#include "base/files.h"
#include "base/text.h"

enum { STRIDE = 128 };

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* A character counts at its first byte. One of four bytes is a surrogate pair in UTF-16. */
static size_t weight(char byte, Counting counting)
{
    return !continues_character(byte) + (counting == COUNT_UTF16 && (unsigned char)byte >= 0xf0);
}

static bool ends_line(const char *at)
{
    return at[0] == '\n' || (at[0] == '\r' && at[1] != '\n');
}

File *file_create(Arena *arena, Source source)
{
    File *file = MAKE(arena, File, arena, source, .line_count = 1);
    file->counts = arena_alloc(arena, (source.length / STRIDE + 1) * sizeof *file->counts);
    size_t characters = 0;
    size_t units = 0;
    for (size_t at = 0; at <= source.length; at++) {
        if (at % STRIDE == 0) {
            file->counts[at / STRIDE][COUNT_CHARACTERS] = characters;
            file->counts[at / STRIDE][COUNT_UTF16] = units;
        }
        characters += weight(source.text[at], COUNT_CHARACTERS);
        units += weight(source.text[at], COUNT_UTF16);
        file->line_count += ends_line(source.text + at);
    }
    file->lines = NEW_ARRAY(arena, size_t, file->line_count);
    file->lines[0] = text_starts_with(source.text, "\xef\xbb\xbf") ? 3 : 0;
    for (size_t at = 0, line = 1; line < file->line_count; at++) {
        if (ends_line(source.text + at)) {
            file->lines[line++] = at + 1;
        }
    }
    return file;
}

size_t file_line(const File *file, size_t offset)
{
    size_t low = 0;
    for (size_t high = file->line_count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        *(file->lines[middle] <= offset ? &low : &high) = middle;
    }
    return low;
}

size_t file_line_start(const File *file, size_t offset)
{
    return file->lines[file_line(file, offset)];
}

size_t file_line_end(const File *file, size_t offset)
{
    size_t next = file_line(file, offset) + 1;
    if (next == file->line_count) {
        return file->source.length;
    }
    size_t end = file->lines[next] - 1;
    return end - (end > 0 && text_starts_with(file->source.text + end - 1, "\r\n"));
}

static size_t count_before(const File *file, size_t offset, Counting counting)
{
    size_t count = file->counts[offset / STRIDE][counting];
    for (size_t at = offset - offset % STRIDE; at < offset; at++) {
        count += weight(file->source.text[at], counting);
    }
    return count;
}

size_t file_count(const File *file, size_t start, size_t end, Counting counting)
{
    return end > start ? count_before(file, end, counting) - count_before(file, start, counting)
                       : 0;
}

size_t file_advance(const File *file, size_t start, size_t count, Counting counting)
{
    size_t goal = count_before(file, start, counting) + count;
    size_t low = start / STRIDE;
    for (size_t high = file->source.length / STRIDE + 1; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        *(file->counts[middle][counting] <= goal ? &low : &high) = middle;
    }
    size_t at = low * STRIDE;
    for (size_t sum = file->counts[low][counting]; at < file->source.length; at++) {
        sum += weight(file->source.text[at], counting);
        if (sum > goal) {
            break;
        }
    }
    return at;
}

Place file_place(File *file, Span span)
{
    if (span.line == 0 || span.line > file->line_count) {
        return (Place){file, file->lines[0], file->lines[0]};
    }
    size_t start =
        file_advance(file, file->lines[span.line - 1], span.column - 1, COUNT_CHARACTERS);
    return (Place){file, start, file_advance(file, start, span.length, COUNT_CHARACTERS)};
}

const char *place_text(Arena *arena, Place place)
{
    return arena_copy(arena, place.file->source.text + place.start, place.end - place.start);
}

const char *describe_place(Arena *arena, const File *file, size_t offset)
{
    return arena_format(arena, "%s:%zu", path_name(file->source.path), file_line(file, offset) + 1);
}
