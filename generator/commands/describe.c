#include "base/json.h"
#include "commands/definition.h"
#include "commands/writing.h"

static ExitStatus describe(Call *call)
{
    if (option_given(call, "schema") == (call->operands.count > 0)) {
        return wrong_call(call, "`etho describe` needs either FILE or --schema");
    }
    if (option_given(call, "schema")) {
        return print_result(call, embedded_text("templates/description.schema.json"), FORM_JSON);
    }
    Definition *definition = load_definition(call, call->operands.items[0]);
    if (!definition) {
        return EXIT_FAILED;
    }
    json_t *description = program_description(definition->program);
    return print_result(call, json_file_text(call->arena, description), FORM_JSON);
}

static const Option options[] = {
    {"output", 'o', "FILE", "Write to FILE, not to standard output"},
    {"schema", 0, NULL, "Print the JSON Schema of a description instead"},
    {0},
};

const Command describe_command = {
    .name = "describe",
    .operands = "[FILE]",
    .summary = "Print a definition's interface as JSON, for bindings",
    .example = "describe enemy.yaml -o enemy.json",
    .options = {options, writing_options, definition_options},
    .run = describe,
};
