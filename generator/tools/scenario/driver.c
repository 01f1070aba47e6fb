#include "tools/scenario/scenario.h"

#include "base/c_compiler.h"
#include "base/files.h"
#include "base/system.h"
#include "render/embedded.h"
#include "render/render.h"

static bool render_sources(Arena *arena, Diagnostics *diagnostics, Program *program, Driver how,
                           OutputList *files)
{
    const char *agent = program_agent(program);
    RenderJob driver = {.variables = how.variables};
    RenderJob logic = {.variables = program_variables(program, false)};
    Rendering rendering = {0};
    PUSH(arena, driver.templates, how.template);
    PUSH(arena, logic.templates, "c/agent.h.j2");
    PUSH(arena, logic.templates, "c/agent.c.j2");
    if (how.saves) {
        PUSH(arena, logic.templates, "c/save.c.j2");
    }
    PUSH(arena, rendering.jobs, &logic);
    PUSH(arena, rendering.jobs, &driver);
    bool is_rendered = render(arena, diagnostics, &rendering);
    if (is_rendered) {
        add_output(arena, files, arena_format(arena, "%s.h", agent), logic.texts.items[0]);
        add_output(arena, files, arena_format(arena, "%s.c", agent), logic.texts.items[1]);
        add_output(arena, files, "etho-driver.c", driver.texts.items[0]);
        add_runtime_files(arena, files, program_model(program)->target.saves);
    }
    if (is_rendered && how.saves) {
        add_output(arena, files, "etho-tables.c", logic.texts.items[2]);
    }
    json_decref(logic.variables);
    json_decref(driver.variables);
    return is_rendered;
}

static bool compile(Arena *arena, Diagnostics *diagnostics, const char *compiler, OutputList files,
                    const char *executable)
{
    StringList command = find_c_compiler(arena, diagnostics, compiler);
    if (command.count == 0) {
        return false;
    }
    add_words_of(arena, &command, "-std=c99 -DETHO_TRACE -o");
    PUSH(arena, command, executable);
    add_c_files(arena, &command, files);
    Process process = system_run(arena, command, "", 0);
    if (process.status != 0) {
        Diagnostic *failure = report_failed_tool(diagnostics, command, process);
        failure->help = process.started ? NULL : INSTALL_A_COMPILER;
    }
    return process.status == 0;
}

static bool run(Arena *arena, Diagnostics *diagnostics, const char *executable, const char *trace)
{
    StringList command = {(const char *[]){executable, trace}, 2};
    Process process = system_run(arena, command, "", 0);
    if (process.status != 0) {
        report(diagnostics, CODE_TOOL, (Span){0}, "the compiled scenarios ended with status %d%s%s",
               process.status, *process.errors ? ":\n" : "", process.errors);
    }
    return process.status == 0;
}

const char *build_driver(Arena *arena, Diagnostics *diagnostics, Program *program, Driver driver,
                         const char *folder)
{
    OutputList files = {0};
    if (!render_sources(arena, diagnostics, program, driver, &files)) {
        return NULL;
    }
    files = outputs_in(arena, folder, files);
    const char *executable =
        path_join(arena, folder, arena_format(arena, "etho-driver%s", system_program_suffix()));
    return write_outputs(arena, diagnostics, files) &&
                   compile(arena, diagnostics, driver.compiler, files, executable)
               ? executable
               : NULL;
}

bool play_script(Arena *arena, Diagnostics *diagnostics, Program *program, const Script *script,
                 const char *compiler, const char *trace)
{
    Driver driver = {"scenario/driver.c.j2", script_to_json(arena, program, script),
                     .compiler = compiler};
    const char *executable =
        build_driver(arena, diagnostics, program, driver, path_folder(arena, trace));
    return executable && run(arena, diagnostics, executable, trace);
}
