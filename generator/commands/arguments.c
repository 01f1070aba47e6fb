#include "commands/command.h"

#include <getopt.h>
#include <string.h>

/* What getopt_long returns: an operand in its turn, and where codes for long options start. */
enum { OPERAND = 1, FIRST_LONG_CODE = 256 };

OptionList command_options(Arena *arena, const Command *command)
{
    static const Option help = {"help", 'h', NULL, "Show this help"};
    OptionList options = {0};
    for (size_t i = 0; i < COUNT_OF(command->options); i++) {
        for (const Option *option = command->options[i]; option && option->name; option++) {
            PUSH(arena, options, option);
        }
    }
    PUSH(arena, options, &help);
    return options;
}

static struct option *long_options(Arena *arena, OptionList options)
{
    struct option *table = NEW_ARRAY(arena, struct option, options.count + 1);
    for (size_t i = 0; i < options.count; i++) {
        table[i] = (struct option){.name = options.items[i]->name,
                                   .has_arg = options.items[i]->value != NULL,
                                   .val = FIRST_LONG_CODE + (int)i};
    }
    return table;
}

static const char *short_options(Arena *arena, OptionList options)
{
    Text letters = {.arena = arena};
    text_add(&letters, "-:");
    EACH (const Option, option, options) {
        if (option->letter) {
            text_format(&letters, "%c%s", option->letter, option->value ? ":" : "");
        }
    }
    return text_string(&letters);
}

static const Option *option_with_code(OptionList options, int code)
{
    for (size_t i = 0; code != 0 && i < options.count; i++) {
        if (code == options.items[i]->letter || code == FIRST_LONG_CODE + (int)i) {
            return options.items[i];
        }
    }
    return NULL;
}

static bool is_allowed(Arena *arena, const Option *option, const char *value)
{
    return !option->value || !strchr(option->value, '|') ||
           is_among(value, arena_format(arena, "|%s|", option->value));
}

static ExitStatus add_setting(Call *call, const Option *option, const char *value)
{
    if (!is_allowed(call->arena, option, value)) {
        return wrong_call(call, "--%s takes %s, not `%s`", option->name, option->value, value);
    }
    PUSH(call->arena, call->settings, MAKE(call->arena, Setting, option, value));
    return EXIT_DONE;
}

static ExitStatus refuse_option(const Call *call, const Option *known, const char *word)
{
    if (known && known->value) {
        return wrong_call(call, "--%s needs a value: %s", known->name, known->value);
    }
    if (known) {
        return wrong_call(call, "--%s takes no value", known->name);
    }
    return wrong_call(call, "`%s` is not an option of `etho %s`",
                      optopt ? arena_format(call->arena, "-%c", optopt) : word,
                      call->command->name);
}

static ExitStatus check_operands(const Call *call)
{
    const char *form = call->command->operands ? call->command->operands : "";
    size_t most = *form ? 1 : 0;
    if (call->operands.count == 0 && *form && *form != '[') {
        return wrong_call(call, "`etho %s` needs %s", call->command->name, form);
    }
    if (call->operands.count > most && !strstr(form, "...")) {
        return wrong_call(call, "`%s` is one argument too many", call->operands.items[most]);
    }
    return EXIT_DONE;
}

ExitStatus read_arguments(Call *call, int count, char **words)
{
    OptionList options = command_options(call->arena, call->command);
    const char *letters = short_options(call->arena, options);
    const struct option *table = long_options(call->arena, options);
    for (int code; (code = getopt_long(count, words, letters, table, NULL)) != -1;) {
        const Option *option = option_with_code(options, code);
        if (code == OPERAND) {
            PUSH(call->arena, call->operands, optarg);
        } else if (!option) {
            return refuse_option(call, option_with_code(options, optopt), words[optind - 1]);
        } else if (add_setting(call, option, option->value ? optarg : "") != EXIT_DONE) {
            return EXIT_WRONG_CALL;
        }
    }
    for (int i = optind; i < count; i++) {
        PUSH(call->arena, call->operands, words[i]);
    }
    return option_given(call, "help") ? EXIT_DONE : check_operands(call);
}
