#include "commands/command.h"

StringList option_values(const Call *call, const char *name)
{
    StringList values = {0};
    EACH (Setting, setting, call->settings) {
        if (text_equal(setting->option->name, name)) {
            PUSH(call->arena, values, setting->value);
        }
    }
    return values;
}

const char *option_value(const Call *call, const char *name)
{
    StringList values = option_values(call, name);
    return values.count > 0 ? LAST(values) : NULL;
}

bool option_given(const Call *call, const char *name)
{
    return option_value(call, name) != NULL;
}

bool option_is(const Call *call, const char *name, const char *value)
{
    return option_given(call, name) && text_equal(option_value(call, name), value);
}

bool has_failed(const Call *call)
{
    return call->diagnostics->errors > 0 ||
           (call->diagnostics->warnings > 0 && option_given(call, "werror"));
}

Call *quiet_call(const Call *call)
{
    Call *quiet = COPY(call->arena, call);
    quiet->diagnostics = diagnostics_within(call->diagnostics);
    return quiet;
}

ExitStatus wrong_call(const Call *call, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "etho: error: %s\n", arena_vformat(call->arena, format, arguments));
    va_end(arguments);
    fprintf(stderr, "See `etho %s%s--help`.\n", call->command ? call->command->name : "",
            call->command ? " " : "");
    return EXIT_WRONG_CALL;
}

/* ---- The commands ---- */

// clang-format off
const Command *const commands[] = {
    &generate_command,
    &watch_command,
    &check_command,
    &stubs_command,
    &describe_command,
    &test_command,
    &size_command,
    &import_command,
    &schema_command,
    &lsp_command,
    &graph_command,
    &view_command,
    &edit_command,
    &help_command,
    NULL,
};
// clang-format on

const Command *find_command(const Call *call, const char *name)
{
    StringList names = {0};
    for (const Command *const *command = commands; *command; command++) {
        if (text_equal((*command)->name, name)) {
            return *command;
        }
        PUSH(call->arena, names, (*command)->name);
    }
    wrong_call(call, "`%s` is not a command; the commands are %s", name,
               text_join(call->arena, names, ", "));
    return NULL;
}
