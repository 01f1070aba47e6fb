/* Paths, and reading and writing whole files. */
#pragma once

#include "base/diagnostics.h"

/* `name` itself if it is absolute or the folder is empty. */
const char *path_join(Arena *arena, const char *folder, const char *name);

/* Of `ai/enemy.yaml`: `ai/`, `enemy.yaml`, `enemy` and `.yaml`. What a path lacks is empty. */
const char *path_folder(Arena *arena, const char *path);
const char *path_name(const char *path);
const char *path_stem(Arena *arena, const char *path);
const char *path_extension(const char *path);

bool is_yaml_path(const char *path);

/* NULL after a failure, which it reports. */
const char *make_temporary_folder(Arena *arena, Diagnostics *diagnostics);

/* The one name of a file, which need not exist. */
const char *canonical_path(Arena *arena, const char *path);

/* Whether two paths lead to one file that exists. */
bool same_file(Arena *arena, const char *a, const char *b);

/* A file's bytes, followed by a zero. NULL leaves the reason in errno: EFBIG beyond the limit. */
Source *read_file(Arena *arena, const char *path);
Source *read_file_up_to(Arena *arena, const char *path, size_t limit);

/* For a file that is watched: up to the limit for a definition, and never a pipe. Whether it is
 * still as that reading gave it goes by content, since two saves can have one time. */
const Source *read_regular_file(Arena *arena, const char *path);
bool file_is_as_read(const char *path, const Source *earlier);

typedef struct {
    const char *path;
    const char *text;
    size_t length;
} Output;
typedef LIST(Output) OutputList;

/* Each takes a text that ends in a zero. */
Output text_output(const char *path, const char *text);
void add_output(Arena *arena, OutputList *outputs, const char *path, const char *text);

StringList output_paths(Arena *arena, OutputList outputs);

/* The same texts, with their paths taken from a folder. */
OutputList outputs_in(Arena *arena, const char *folder, OutputList outputs);

/* Whether the file on disk already holds the text. */
bool output_is_current(const Output *output);

/* Writes all of them or none, making folders as needed. A file that is current is not touched, and
 * another process never sees half of one. Ctrl-C waits until it is done. */
bool write_outputs(Arena *arena, Diagnostics *diagnostics, OutputList outputs);

bool write_output(Arena *arena, Diagnostics *diagnostics, Output output);
