#include "commands/definition.h"

#include "check/check.h"

const Option definition_options[] = {
    {"include", 'I', "DIR", "Also look for included files in DIR"},
    {"clock", 0, "STEP", "Override `clock`: variable, 60hz, 20ms..."},
    {"numbers", 0, "float|fixed", "Override `numbers`"},
    {"binding", 0, "linked|registered", "Override `binding`"},
    {"optimize", 0, "speed|size", "Override `optimize`"},
    {"preset", 0, "NAME", "Bake in this preset, or `default`, as constants"},
    {"tables", 0, "auto|always|never", "When `optimize: size` makes tables"},
    {"saves", 0, NULL, "Turn `saves` on"},
    {"werror", 0, NULL, "Fail if there is a warning"},
    {0},
};

ParseOptions parse_options(const Call *call)
{
    /* With C89 the command refuses --live by name. The parser would speak of its saves. */
    bool is_c89 = option_is(call, "dialect", "c89");
    return (ParseOptions){.include_folders = option_values(call, "include"),
                          .clock = option_value(call, "clock"),
                          .numbers = option_value(call, "numbers"),
                          .binding = option_value(call, "binding"),
                          .optimize = option_value(call, "optimize"),
                          .live = option_given(call, "live") && !is_c89 ? LIVE_GAME : LIVE_NONE,
                          .saves = option_given(call, "saves"),
                          .preset = option_value(call, "preset"),
                          .tables = option_value(call, "tables"),
                          .is_c89 = is_c89,
                          .is_untraced = option_given(call, "no-trace"),
                          .is_standalone = option_given(call, "standalone")};
}

/* Each agent's C# has hooks of its own, which a library's one function could not lead to. */
static void bind_libraries_late(Model *model)
{
    EACH (const Hook, hook, model->hooks) {
        if (hook->name.library) {
            model->target.binding = BINDING_REGISTERED;
        }
    }
}

static void check_tables_option(Diagnostics *diagnostics, const Model *model, const char *path)
{
    if (model->target.tables == TABLES_ALWAYS && model->target.optimize != OPTIMIZE_SIZE) {
        diagnostic_help(report(diagnostics, CODE_CONFLICTING_KEYS, (Span){0},
                               "`--tables always` needs `optimize: size`, which `%s` does not have",
                               path),
                        "also pass `--optimize size`");
    }
}

Definition *load_definition_with(Call *call, const char *path, const ParseOptions *options)
{
    /* Its own count of errors, so that a mistake in one file holds back no pass on the next. */
    Diagnostics *diagnostics = diagnostics_within(call->diagnostics);
    Definition *definition = NEW(call->arena, Definition);
    Model *model = parse_definition(call->arena, diagnostics, path, options);
    if (model) {
        check_model(call->arena, diagnostics, model);
        check_tables_option(diagnostics, model, path);
    }
    if (model && diagnostics->errors == 0) {
        if (option_given(call, "bindings")) {
            bind_libraries_late(model);
        }
        *definition = (Definition){model, program_of(call->arena, diagnostics, model), NULL};
    }
    diagnostics_pass_on(diagnostics, call->diagnostics);
    bool too_strict = diagnostics->warnings > 0 && option_given(call, "werror");
    return model && diagnostics->errors == 0 && !too_strict ? definition : NULL;
}

Definition *load_definition(Call *call, const char *path)
{
    ParseOptions options = parse_options(call);
    return load_definition_with(call, path, &options);
}

bool load_definitions(Call *call, DefinitionList *definitions)
{
    Map *run = NEW(call->arena, Map);
    size_t errors_before = call->diagnostics->errors;
    EACH (const char, path, call->operands) {
        Definition *definition = load_definition(call, path);
        if (definition) {
            if (call->operands.count > 1) {
                program_join_run(definition->program, call->diagnostics, run);
            }
            PUSH(call->arena, *definitions, definition);
        }
    }
    return definitions->count == call->operands.count && call->diagnostics->errors == errors_before;
}
