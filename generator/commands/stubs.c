#include "commands/definition.h"
#include "render/render.h"

static ExitStatus stubs(Call *call)
{
    DefinitionList definitions = {0};
    if (!load_definitions(call, &definitions)) {
        return EXIT_FAILED;
    }
    json_t *agents = json_array();
    EACH (const Definition, definition, definitions) {
        json_array_append_new(agents, program_stub_variables(definition->program));
    }
    json_t *variables = json_pack("{so}", "agents", agents);
    const char *text = render_template(call->arena, call->diagnostics, "c/stubs.c.j2", variables);
    json_decref(variables);
    fputs(text ? text : "", stdout);
    return text ? EXIT_DONE : EXIT_FAILED;
}

static const Option options[] = {
    {"dialect", 0, "c99|c89", "Write C89, for SDCC and cc65"},
    {0},
};

const Command stubs_command = {
    .name = "stubs",
    .operands = "FILE...",
    .summary = "Print a C file with an empty body for each hook",
    .example = "stubs enemy.yaml > enemy_hooks.c",
    .options = {options, definition_options},
    .run = stubs,
};
