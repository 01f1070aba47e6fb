#include "tools/scenario/scenario.h"

#include "base/files.h"
#include "base/system.h"
#include "check/check.h"

#include <string.h>

const char *scenario_definition(Arena *arena, Diagnostics *diagnostics, const char *path,
                                const Yaml *file)
{
    const Yaml *written = yaml_get(file, "definition");
    const char *name = path_name(path);
    const char *infix = strstr(name, ".test.");
    if (!written && !infix) {
        diagnostic_help(
            report(diagnostics, CODE_MISSING_KEY, file->span, "a scenario file needs `definition`"),
            "or call it NAME.test.yaml, beside NAME.yaml");
    }
    if (written ? written->is_broken : !infix) {
        return NULL;
    }
    name = written
               ? written->text
               : arena_format(arena, "%.*s%s", (int)(infix - name), name, strchr(infix + 1, '.'));
    const char *definition = path_join(arena, path_folder(arena, path), name);
    if (!observed_file(diagnostics, definition) && system_file_kind(definition) == FILE_MISSING) {
        diagnostic_help(report(diagnostics, CODE_FILE, (written ? written : file)->span,
                               "there is no definition `%s`", definition),
                        "`definition` is a path from this file's folder");
        return NULL;
    }
    return definition;
}

/* The logic stays as it is, but needs none of the game's headers, types or functions. */
static void do_without_the_game(Arena *arena, Model *model)
{
    model->target.has_stand_ins = true;
    model->c_headers.count = 0;
    model->context = model->context ? "void" : NULL;
    model->ram = (Budget){0};
    EACH (Hook, hook, model->hooks) {
        hook->extern_name = NULL;
        hook->name.library = NULL; /* a mock writes to its agent */
    }
    EACH (Record, record, model->records) {
        record->c_type = NULL;
    }
    for (size_t i = 0; i < model->constants.count; i++) {
        Expr *value = model->constants.items[i]->value;
        value->name =
            value->kind == EXPR_EXTERN ? arena_format(arena, "etho_constant_%zu", i) : value->name;
    }
}

Model *load_without_game(Arena *arena, Diagnostics *diagnostics, const char *path,
                         const ParseOptions *options)
{
    Diagnostics *own = diagnostics_within(diagnostics);
    Model *model = parse_definition(arena, own, path, options);
    if (model) {
        check_model(arena, own, model);
    }
    diagnostics_pass_on(own, diagnostics);
    if (!model || own->errors > 0) {
        return NULL;
    }
    do_without_the_game(arena, model);
    return model;
}

ScenarioRun *run_scenarios(Arena *arena, Diagnostics *diagnostics, const char *path,
                           const ScenarioOptions *options)
{
    size_t errors = diagnostics->errors;
    const Yaml *file = read_scenario_file(arena, diagnostics, path);
    const char *definition = options->definition;
    if (file && !definition) {
        definition = scenario_definition(arena, diagnostics, path, file);
    }
    ScenarioRun *run = NEW(arena, ScenarioRun);
    run->model = file && definition
                     ? load_without_game(arena, diagnostics, definition, &options->parse)
                     : NULL;
    if (!run->model) {
        return NULL;
    }
    run->script = parse_script(arena, diagnostics, file, run->model, options->seed);
    Program *program = program_of(arena, diagnostics, run->model);
    run->folder = diagnostics->errors == errors ? make_temporary_folder(arena, diagnostics) : NULL;
    if (!run->folder) {
        return NULL;
    }
    run->trace = path_join(arena, run->folder, "trace");
    if (play_script(arena, diagnostics, program, run->script, options->compiler, run->trace) &&
        judge_scenarios(arena, diagnostics, run)) {
        return run;
    }
    end_scenarios(run);
    return NULL;
}

void end_scenarios(ScenarioRun *run)
{
    if (run->reader) {
        trace_close(run->reader);
    }
    system_remove_folder(run->folder);
}
