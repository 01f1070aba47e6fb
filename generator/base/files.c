#include "base/files.h"

#include "base/limits.h"
#include "base/system.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>

const char *path_join(Arena *arena, const char *folder, const char *name)
{
    if (!*folder || system_is_absolute(name)) {
        return name;
    }
    return arena_format(arena, "%s%s%s", folder, *path_name(folder) ? "/" : "", name);
}

const char *path_folder(Arena *arena, const char *path)
{
    return arena_copy(arena, path, (size_t)(path_name(path) - path));
}

const char *path_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !system_is_separator(name[-1])) {
        name--;
    }
    return name;
}

const char *path_stem(Arena *arena, const char *path)
{
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? arena_copy(arena, name, (size_t)(dot - name)) : name;
}

const char *path_extension(const char *path)
{
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : "";
}

bool is_yaml_path(const char *path)
{
    return is_among(path_extension(path), "|.yaml|.yml|");
}

const char *make_temporary_folder(Arena *arena, Diagnostics *diagnostics)
{
    const char *folder = system_make_temporary_folder(arena);
    if (!folder) {
        report(diagnostics, CODE_FILE, (Span){0}, "cannot make a temporary folder: %s",
               strerror(errno));
    }
    return folder;
}

const char *canonical_path(Arena *arena, const char *path)
{
    const char *real = system_real_path(arena, path);
    const char *folder = real ? NULL : system_real_path(arena, path_folder(arena, path));
    return real ? real : path_join(arena, folder ? folder : "", folder ? path_name(path) : path);
}

bool same_file(Arena *arena, const char *a, const char *b)
{
    const char *real_a = system_real_path(arena, a);
    const char *real_b = system_real_path(arena, b);
    return real_a && real_b && text_equal(real_a, real_b);
}

/* Returns an error number. It reads to the end and trusts no size, so a pipe will do. */
static int read_stream(FILE *stream, size_t limit, Text *text)
{
    char buffer[1 << 16];
    for (size_t count = sizeof buffer; count == sizeof buffer;) {
        count = fread(buffer, 1, sizeof buffer, stream);
        if (count > limit - text->length) {
            return EFBIG;
        }
        text_add_bytes(text, buffer, count);
    }
    return ferror(stream) ? errno : 0;
}

Source *read_file_up_to(Arena *arena, const char *path, size_t limit)
{
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        return NULL;
    }
    Text text = {.arena = arena};
    long size = fseek(stream, 0, SEEK_END) == 0 ? ftell(stream) : 0;
    rewind(stream);
    if (size > 0 && (size_t)size <= limit && system_file_kind(path) == FILE_REGULAR) {
        text = (Text){arena, arena_alloc(arena, (size_t)size + 1), 0, (size_t)size + 1};
    }
    int error = read_stream(stream, limit, &text);
    fclose(stream);
    Source *source =
        MAKE(arena, Source, .path = path, .text = text_string(&text), .length = text.length);
    errno = error;
    return error ? NULL : source;
}

Source *read_file(Arena *arena, const char *path)
{
    return read_file_up_to(arena, path, SIZE_MAX);
}

const Source *read_regular_file(Arena *arena, const char *path)
{
    return system_file_kind(path) == FILE_REGULAR ? read_file_up_to(arena, path, LIMIT_BYTES)
                                                  : NULL;
}

bool file_is_as_read(const char *path, const Source *earlier)
{
    Arena *scratch = arena_create();
    const Source *now = read_regular_file(scratch, path);
    bool is_same = now && earlier ? now->length == earlier->length &&
                                        memcmp(now->text, earlier->text, now->length) == 0
                                  : now == earlier;
    arena_destroy(scratch);
    return is_same;
}

Output text_output(const char *path, const char *text)
{
    return (Output){path, text, strlen(text)};
}

void add_output(Arena *arena, OutputList *outputs, const char *path, const char *text)
{
    PUSH(arena, *outputs, MAKE(arena, Output, path, text, strlen(text)));
}

StringList output_paths(Arena *arena, OutputList outputs)
{
    StringList paths = {0};
    EACH (Output, output, outputs) {
        PUSH(arena, paths, output->path);
    }
    return paths;
}

OutputList outputs_in(Arena *arena, const char *folder, OutputList outputs)
{
    OutputList moved = {0};
    EACH (Output, output, outputs) {
        add_output(arena, &moved, path_join(arena, folder, output->path), output->text);
    }
    return moved;
}

/* Git on Windows checks committed files out with CRLF, which makes them no staler. */
static bool holds_text(FILE *stream, const Output *output)
{
    for (size_t i = 0; i < output->length; i++) {
        int byte = getc(stream);
        byte = byte == '\r' && output->text[i] == '\n' ? getc(stream) : byte;
        if (byte != (unsigned char)output->text[i]) {
            return false;
        }
    }
    return getc(stream) == EOF;
}

bool output_is_current(const Output *output)
{
    FILE *stream =
        system_file_kind(output->path) == FILE_REGULAR ? fopen(output->path, "rb") : NULL;
    bool is_current = stream && holds_text(stream, output);
    if (stream) {
        fclose(stream);
    }
    return is_current;
}

/* Another process may be making the same folders, so only the outcome counts. */
static bool make_folders_for(Arena *arena, const char *path)
{
    for (size_t end = 1; end < strlen(path); end++) {
        const char *folder = system_is_separator(path[end]) ? arena_copy(arena, path, end) : NULL;
        if (folder && system_file_kind(folder) == FILE_MISSING && !system_make_folder(folder) &&
            errno != EEXIST) {
            return false;
        }
    }
    return true;
}

static bool write_file(const char *path, const char *text, size_t length)
{
    FILE *stream = fopen(path, "wb");
    if (!stream) {
        return false;
    }
    bool written = fwrite(text, 1, length, stream) == length;
    return fclose(stream) == 0 && written;
}

/* One output on its way to the disk. */
typedef struct {
    const Output *output;
    const char *target;    /* where its path leads, so that a link stays a link */
    const char *temporary; /* beside the target; NULL for a device, which is written in place */
    const Source *earlier; /* what a later failure must put back; NULL if there was no file */
} Change;
typedef LIST(Change) ChangeList;

/* Does all that needs room or permission, and changes no output. */
static bool prepare(Arena *arena, Change *change, bool may_be_undone)
{
    const Output *output = change->output;
    FileKind kind = system_file_kind(output->path);
    if (kind == FILE_FOLDER || kind == FILE_DEVICE) {
        errno = EISDIR;
        return kind == FILE_DEVICE;
    }
    const char *real = system_real_path(arena, output->path);
    change->target = real ? real : output->path;
    change->earlier = real && may_be_undone ? read_file(arena, real) : NULL;
    change->temporary = arena_format(arena, "%s.%ld.tmp", change->target, system_process_id());
    return make_folders_for(arena, change->target) &&
           write_file(change->temporary, output->text, output->length);
}

static bool commit(const Change *change)
{
    const Output *output = change->output;
    return change->temporary ? system_rename(change->temporary, change->target)
                             : write_file(output->path, output->text, output->length);
}

static void undo(const Change *change)
{
    if (change->temporary && !change->earlier) {
        remove(change->target);
    } else if (change->temporary &&
               write_file(change->temporary, change->earlier->text, change->earlier->length)) {
        system_rename(change->temporary, change->target);
    }
}

/* Reports the failure in errno, and takes back the first `committed` changes. */
static bool give_up(Diagnostics *diagnostics, const Change *failed, ChangeList changes,
                    size_t committed)
{
    report(diagnostics, CODE_FILE, (Span){0}, "cannot write `%s`: %s", failed->output->path,
           strerror(errno));
    for (size_t i = 0; i < changes.count; i++) {
        if (i < committed) {
            undo(changes.items[i]);
        }
        if (changes.items[i]->temporary) {
            remove(changes.items[i]->temporary);
        }
    }
    return false;
}

static bool write_all(Arena *arena, Diagnostics *diagnostics, OutputList outputs)
{
    ChangeList changes = {0};
    EACH (Output, output, outputs) {
        if (output_is_current(output)) {
            continue;
        }
        Change *change = MAKE(arena, Change, .output = output);
        PUSH(arena, changes, change);
        if (!prepare(arena, change, output != LAST(outputs))) {
            return give_up(diagnostics, change, changes, 0);
        }
    }
    for (size_t i = 0; i < changes.count; i++) {
        if (!commit(changes.items[i])) {
            return give_up(diagnostics, changes.items[i], changes, i);
        }
    }
    return true;
}

bool write_outputs(Arena *arena, Diagnostics *diagnostics, OutputList outputs)
{
    system_hold_interrupts();
    bool written = write_all(arena, diagnostics, outputs);
    system_allow_interrupts();
    return written;
}

bool write_output(Arena *arena, Diagnostics *diagnostics, Output output)
{
    return write_outputs(arena, diagnostics, (OutputList){(Output *[]){&output}, 1});
}
