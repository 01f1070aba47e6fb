#include "render/embedded.h"

#include "base/text.h"

const char *embedded_text(const char *path)
{
    const EmbeddedFile *file = embedded_files;
    while (file->path && !text_equal(file->path, path)) {
        file++;
    }
    return file->text;
}

void add_runtime_files(Arena *arena, OutputList *files, bool with_saves)
{
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        bool is_for_saves = text_starts_with(file->path, "runtime/saves/");
        if (text_starts_with(file->path, "runtime/") &&
            !text_starts_with(file->path, "runtime/live/") && (with_saves || !is_for_saves)) {
            add_output(arena, files, path_name(file->path), file->text);
        }
    }
}
