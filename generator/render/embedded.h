/* The templates, the render script and the runtime's source, inside the executable. */
#pragma once

#include "base/files.h"

typedef struct {
    const char *path; /* from the top of the project: `runtime/etho.h` */
    const char *text;
} EmbeddedFile;

/* It ends in a zeroed entry. */
extern const EmbeddedFile embedded_files[];

/* NULL if there is no such file. */
const char *embedded_text(const char *path);

/* Adds the runtime with the headers for crowds and tracing, and if asked the files for saves. */
void add_runtime_files(Arena *arena, OutputList *files, bool with_saves);
