#include "tools/size/size.h"
#include "base/c_compiler.h"
#include "commands/definition.h"

/* `c_headers` are looked for where included YAML is. */
static StringList compiler_flags(const Call *call)
{
    Arena *arena = call->arena;
    StringList flags = text_words(arena, text_join(arena, option_values(call, "cflags"), " "));
    StringList folders = option_values(call, "include");
    PUSH(arena, folders, path_join(arena, path_folder(arena, call->operands.items[0]), "."));
    EACH (const char, folder, folders) {
        PUSH(arena, flags, arena_format(arena, "-I%s", folder));
    }
    return flags;
}

/* The C must not assert the RAM budget here, or it would fail before the cause was found. */
static bool generate_unbounded(Call *call, const Model *model, OutputList *files)
{
    Model *unbounded = COPY(call->arena, model);
    unbounded->ram = (Budget){0};
    Diagnostics already_given = {.arena = call->arena};
    Definition definition = {unbounded, program_of(call->arena, &already_given, unbounded), NULL};
    Definition *only = &definition;
    Generated generated = {0};
    bool succeeded = generate_files(call, (DefinitionList){&only, 1}, &generated);
    *files = generated.files;
    add_runtime_files(call->arena, files, generated.has_saves);
    return succeeded;
}

static ExitStatus size(Call *call)
{
    Definition *definition = load_definition(call, call->operands.items[0]);
    SizeRequest request = {
        .compiler = find_c_compiler(call->arena, call->diagnostics, option_value(call, "cc")),
        .flags = compiler_flags(call),
        .all_calls = option_given(call, "all-calls")};
    if (!definition || request.compiler.count == 0 ||
        !generate_unbounded(call, definition->model, &request.files)) {
        return EXIT_FAILED;
    }
    request.program = definition->program;
    const Size *measured = measure_size(call->arena, call->diagnostics, &request);
    if (measured) {
        bool as_json = option_is(call, "format", "json");
        fputs((as_json ? size_as_json : size_as_text)(call->arena, measured, definition->model),
              stdout);
        enforce_budgets(call->arena, call->diagnostics, measured, definition->model);
    }
    return measured ? EXIT_DONE : EXIT_FAILED;
}

static const Option options[] = {
    {"cc", 0, "COMPILER", "A GCC or Clang; the default is $CC, cc, gcc or clang"},
    {"cflags", 0, "FLAGS", "Its flags, which come after -Os"},
    {"all-calls", 0, NULL, "Count every public call, tick_all too"},
    {"format", 0, "text|json", "The report's form"},
    {0},
};

const Command size_command = {
    .name = "size",
    .operands = "FILE",
    .summary = "Report RAM, flash and stack on a target, and enforce the budget",
    .example = "size guard.yaml --cc avr-gcc --cflags -mmcu=atmega328p",
    .options = {options, definition_options},
    .run = size,
};
