#include "commands/definition.h"
#include "tools/visual/visual.h"

#include <string.h>

static ExitStatus edit(Call *call)
{
    const char *path = call->operands.items[0];
    const char *extension = path_extension(path);
    FileKind kind = system_file_kind(path);
    if (kind == FILE_FOLDER || kind == FILE_DEVICE || strstr(path_name(path), ".test.")) {
        return wrong_call(call, "`%s` is not a definition's file", path);
    }
    EditorOptions options = {path, option_values(call, "scenario"), option_value(call, "trace"),
                             parse_options(call), !option_given(call, "no-open")};
    PUSH(call->arena, options.scenarios,
         arena_format(call->arena, "%.*s.test%s", (int)(strlen(path) - strlen(extension)), path,
                      *extension ? extension : ".yaml"));
#ifdef HAS_MICROHTTPD
    serve_visual_editor(call->arena, call->diagnostics, &options);
#else
    diagnostic_help(report(call->diagnostics, CODE_TOOL, (Span){0},
                           "this etho was built without the visual editor"),
                    "install libmicrohttpd, and build it with `-Deditor=enabled`");
#endif
    return EXIT_FAILED;
}

static const Option options[] = {
    {"no-open", 0, NULL, "Only print the address, and start no browser"},
    {"trace", 0, "FILE", "Follow a running game's trace as it grows"},
    {"scenario", 0, "FILE", "A file of scenarios besides NAME.test.yaml; may be repeated"},
    {0},
};

const Command edit_command = {
    .name = "edit",
    .operands = "FILE",
    .summary = "Edit and play a definition in the browser",
    .example = "edit enemy.yaml",
    .options = {options, definition_options},
    .run = edit,
};
