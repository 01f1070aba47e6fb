/* All that is particular to an operating system: POSIX or Windows. Paths are UTF-8 on both. A
 * function that fails returns false or NULL and leaves the reason in errno. */
#pragma once

#include "base/list.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Makes the standard streams carry bytes as they are, and makes a closed pipe or a file-size limit
 * an error of the write that meets it. */
void system_start(void);

/* Whether a person reads the stream, on a terminal that takes colour codes. */
bool system_is_terminal(FILE *stream);

/* Whether standard input has bytes to read now. It does not see those that stdio has buffered. */
bool system_input_is_waiting(void);

/* For the system files: what system_start does about Ctrl-C, and the process that is to get it too,
 * or 0.
 */
void system_catch_interrupts(void);
void system_pass_interrupts_to(int child);

/* Between these, Ctrl-C waits. They nest. */
void system_hold_interrupts(void);
void system_allow_interrupts(void);

/* ---- Processes ---- */

typedef struct {
    bool started;                /* if not, `errors` says why */
    int status;                  /* 0 is success; 128 + N after signal N; -1 if it did not start */
    const char *output, *errors; /* never NULL, and each ends in a zero */
    size_t output_length;
} Process;

/* Runs a program to its end, with no shell. The first argument is looked up in PATH. */
Process system_run(Arena *arena, StringList arguments, const char *input, size_t input_length);

/* A program that goes on running, with pipes to its standard input and output. */
typedef struct {
    FILE *input, *output; /* NULL if it did not start */
    intptr_t handle;
} Child;

Child system_start_child(Arena *arena, StringList arguments);

/* Closes its pipes, and waits for it to end. */
void system_end_child(Child *child);

/* Does not wait, and does not say whether there is a browser. */
void system_open_in_browser(Arena *arena, const char *path);

/* Fit for a secret. At most 256. */
bool system_random_bytes(unsigned char *bytes, size_t count);

/* The files called `name` in the folders of PATH, in its order. */
StringList system_find_programs(Arena *arena, const char *name);

/* ".exe" or "". */
const char *system_program_suffix(void);

long system_process_id(void);

void system_sleep(int milliseconds);

/* ---- Files ---- */

typedef enum { FILE_MISSING, FILE_REGULAR, FILE_FOLDER, FILE_DEVICE } FileKind;

/* Of what a link leads to. A pipe counts as a device. */
FileKind system_file_kind(const char *path);

/* The one absolute name of something that exists. */
const char *system_real_path(Arena *arena, const char *path);

bool system_is_separator(char character);
bool system_is_absolute(const char *path);

/* Replaces `to` in one step, and keeps its permissions. */
bool system_rename(const char *from, const char *to);

/* The names in a folder, in no order. Empty if it cannot be read. */
StringList system_list_folder(Arena *arena, const char *path);

/* Its parent must exist. */
bool system_make_folder(const char *path);

/* A new, private folder in the system's place for those. It also goes on Ctrl-C, or when the
 * process is told to end. The arena must last until it is removed. */
const char *system_make_temporary_folder(Arena *arena);

/* Removes a temporary folder and the files directly in it. */
void system_remove_folder(const char *path);
