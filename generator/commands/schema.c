#include "tools/schema/schema.h"
#include "commands/writing.h"

static ExitStatus print_schema(Call *call)
{
    return print_result(call, schema_text(call->arena, &definition_shape), FORM_JSON);
}

static const Option options[] = {
    {"output", 'o', "FILE", "Write to FILE, not to standard output"},
    {0},
};

const Command schema_command = {
    .name = "schema",
    .operands = "",
    .summary = "Print a JSON Schema, so that editors complete and explain keys",
    .example = "schema -o etho.schema.json",
    .options = {options, writing_options},
    .run = print_schema,
};
