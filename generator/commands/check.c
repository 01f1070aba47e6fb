#include "check/check.h"
#include "base/identifier.h"
#include "commands/definition.h"

static bool is_named_after_file(Arena *arena, const Model *model)
{
    const char *stem = path_stem(arena, model->sources.items[0]->path);
    return text_equal(model->root->name.text, as_identifier(arena, stem));
}

/* It has shipped, so it is too late for its warnings, and for the `save` keys that it lacks. */
static Program *load_old(Call *call, const char *path, const Model *new)
{
    Diagnostics *diagnostics = diagnostics_create(call->arena);
    ParseOptions options = parse_options(call);
    Model *old = parse_definition(call->arena, diagnostics, path, &options);
    Program *program = NULL;
    if (old) {
        old->target.saves = false;
        check_model(call->arena, diagnostics, old);
        old->target.saves = true;
    }
    if (old && diagnostics->errors == 0) {
        if (is_named_after_file(call->arena, old) && is_named_after_file(call->arena, new)) {
            old->root->name.text = new->root->name.text;
        }
        program = program_of(call->arena, diagnostics, old);
    }
    if (diagnostics->errors > 0) {
        diagnostics_pass_on(diagnostics, call->diagnostics);
        return NULL;
    }
    return program;
}

static ExitStatus check_patch(Call *call, StringList old_paths)
{
    if (call->operands.count > 1) {
        return wrong_call(call, "`--saves-from` takes one FILE to compare with");
    }
    ParseOptions options = parse_options(call);
    options.saves = true;
    const Definition *new = load_definition_with(call, call->operands.items[0], &options);
    if (!new) {
        return EXIT_FAILED;
    }
    EACH (const char, path, old_paths) {
        const Program *old = load_old(call, path, new->model);
        if (old) {
            program_compare_saves(new->program, old, call->diagnostics);
        }
    }
    return EXIT_DONE;
}

static ExitStatus check(Call *call)
{
    if (option_is(call, "format", "json")) {
        call->message_format = MESSAGES_JSON;
    }
    if (option_given(call, "saves-from")) {
        return check_patch(call, option_values(call, "saves-from"));
    }
    DefinitionList definitions = {0};
    return load_definitions(call, &definitions) ? EXIT_DONE : EXIT_FAILED;
}

static const Option options[] = {
    {"format", 0, "text|json", "Messages as text, or as JSON on standard output"},
    {"saves-from", 0, "OLD", "Warn where a save of the definition OLD would not load exactly"},
    {0},
};

const Command check_command = {
    .name = "check",
    .operands = "FILE...",
    .summary = "Report errors and warnings, and write nothing",
    .example = "check --werror enemy.yaml guard.yaml",
    .options = {options, definition_options},
    .run = check,
};
