#include "commands/live.h"

#include "base/c_compiler.h"
#include "etho_save.h"

#include <stdlib.h>
#include <string.h>

static const char *const runtime_parts[] = {"etho", "etho_save", "etho_load"};

/* The user's flags come after these, so that theirs count. Only `etho_live_library` is exported,
 * so nothing is mistaken for its namesake in the game. */
static StringList compiler_command(Call *call, const Workshop *workshop, const char *flags)
{
    Arena *arena = call->arena;
    const char *given =
        option_given(call, "cflags") ? option_value(call, "cflags") : getenv("CFLAGS");
    StringList command = {0};
    PUSH_ALL(arena, command, workshop->compiler);
    add_words_of(arena, &command, CONCAT(arena, "-fPIC -fvisibility=hidden -pipe -w ", flags));
    PUSH(arena, command, CONCAT(arena, "-I", workshop->folder));
    add_words_of(arena, &command, given ? given : "");
    return command;
}

static const char *object_path(Arena *arena, const Workshop *workshop, size_t part)
{
    return path_join(arena, workshop->folder, CONCAT(arena, runtime_parts[part], ".o"));
}

bool open_workshop(Call *call, Workshop *workshop)
{
    Arena *arena = call->arena;
    OutputList files = {0};
    workshop->compiler = find_c_compiler(arena, call->diagnostics, option_value(call, "cc"));
    workshop->folder =
        workshop->compiler.count > 0 ? make_temporary_folder(arena, call->diagnostics) : NULL;
    add_runtime_files(arena, &files, true);
    add_live_runtime(arena, &files);
    if (!workshop->folder ||
        !write_outputs(arena, call->diagnostics, outputs_in(arena, workshop->folder, files))) {
        return false;
    }
    const char *machine =
        system_run(arena, compiler_command(call, workshop, "-dumpmachine"), NULL, 0).output;
    workshop->suffix = strstr(machine, "mingw") || strstr(machine, "windows") ? ".dll" : ".so";
    for (size_t i = 0; i < COUNT_OF(runtime_parts); i++) {
        StringList command = compiler_command(call, workshop, "-O2 -fpeel-loops -c");
        PUSH(arena, command,
             path_join(arena, workshop->folder, CONCAT(arena, runtime_parts[i], ".c")));
        PUSH(arena, command, CONCAT(arena, "-o", object_path(arena, workshop, i)));
        Process process = system_run(arena, command, NULL, 0);
        if (process.status != 0) {
            report_failed_tool(call->diagnostics, command, process);
            return false;
        }
    }
    return true;
}

/* The game's headers are looked for beside the definition, in the working folder, and under -I. */
static bool compile(Call *call, const Workshop *workshop, const Game *game,
                    const Definition *definition, OutputList files, const char *output)
{
    Arena *arena = call->arena;
    const Model *model = definition->model;
    StringList command = compiler_command(call, workshop, "-O1 -shared");
    StringList folders = option_values(call, "include");
    PUSH(arena, folders, CONCAT(arena, path_folder(arena, model->sources.items[0]->path), "."));
    PUSH(arena, folders, ".");
    EACH (const char, folder, folders) {
        PUSH(arena, command, CONCAT(arena, "-I", folder));
    }
    PUSH(arena, command, game->traces ? "-DETHO_TRACE" : "-UETHO_TRACE");
    add_c_files(arena, &command, files);
    for (size_t i = 0; i < COUNT_OF(runtime_parts); i++) {
        PUSH(arena, command, object_path(arena, workshop, i));
    }
    PUSH(arena, command, CONCAT(arena, "-o", output));
    Process process = system_run(arena, command, NULL, 0);
    if (process.status != 0 && strstr(process.errors, "_agent_outgrows_its_room")) {
        diagnostic_help(report(call->diagnostics, CODE_REBUILD, model->root->name.span,
                               "the game has to be rebuilt: the agent has outgrown its room of %zu "
                               "bytes",
                               game->room),
                        "`etho generate --live --room BYTES` keeps more");
    } else if (process.status != 0) {
        diagnostic_help(report_failed_tool(call->diagnostics, command, process),
                        "give --cflags what it takes to compile the game's headers");
    }
    return process.status == 0;
}

/* The library is whole before the note that names it is written. */
bool publish_library(Call *call, const Workshop *workshop, const Game *game,
                     const Definition *definition, OutputList files)
{
    Arena *arena = call->arena;
    const char *agent = program_agent(definition->program);
    const char *built = path_join(arena, workshop->folder, CONCAT(arena, "built", game->suffix));
    files = outputs_in(arena, workshop->folder, files);
    bool is_built = write_outputs(arena, call->diagnostics, files) &&
                    compile(call, workshop, game, definition, files, built);
    const Source *bytes = is_built ? read_file_up_to(arena, built, INT32_MAX) : NULL;
    if (!bytes) {
        return false;
    }
    const char *id = arena_format(
        arena, "%08lx", (unsigned long)etho_checksum((const uint8_t *)bytes->text, bytes->length));
    Output library = {live_path(call, agent, CONCAT(arena, id, game->suffix)), bytes->text,
                      bytes->length};
    Output note = text_output(live_path(call, agent, "newest"), CONCAT(arena, id, "\n"));
    if (!write_output(arena, call->diagnostics, library) ||
        !write_output(arena, call->diagnostics, note)) {
        return false;
    }
    remove_live_files(call, agent, "|.so|.dll|", path_name(library.path));
    return true;
}
