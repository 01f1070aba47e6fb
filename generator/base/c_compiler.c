#include "base/c_compiler.h"

#include "base/text.h"

#include <stdlib.h>

StringList find_c_compiler(Arena *arena, Diagnostics *diagnostics, const char *chosen)
{
    static const char *const usual[] = {"cc", "gcc", "clang"};
    chosen = chosen ? chosen : getenv("CC");
    StringList command = text_words(arena, chosen ? chosen : "");
    for (size_t i = 0; command.count == 0 && i < COUNT_OF(usual); i++) {
        if (system_find_programs(arena, usual[i]).count > 0) {
            PUSH(arena, command, usual[i]);
        }
    }
    if (command.count == 0) {
        diagnostic_help(report(diagnostics, CODE_TOOL, (Span){0},
                               "this needs a C compiler, and there is none in PATH"),
                        INSTALL_A_COMPILER);
    }
    return command;
}

void add_c_files(Arena *arena, StringList *command, OutputList files)
{
    EACH (const Output, file, files) {
        if (text_ends_with(file->path, ".c")) {
            PUSH(arena, *command, file->path);
        }
    }
}

/* The first lines say what is wrong. SDCC answers an option that it lacks with pages of its manual.
 */
Diagnostic *report_failed_tool(Diagnostics *diagnostics, StringList command, Process process)
{
    enum { MOST_LINES = 12 };
    StringList lines = text_lines(diagnostics->arena, process.errors);
    if (lines.count > MOST_LINES) {
        lines.count = MOST_LINES + 1;
        LAST(lines) = "...";
    }
    return report(diagnostics, CODE_TOOL, (Span){0},
                  process.started ? "`%s` failed:\n%s" : "cannot run `%s`: %s", command.items[0],
                  text_join(diagnostics->arena, lines, "\n"));
}
