#include "commands/command.h"

#include "commands/version.h"

#define PURPOSE "compiles game AI from YAML to C"

static const char exit_statuses[] =
    "0 when done, 1 if the input is wrong or a check failed, 2 if the call is wrong.";

void print_overview(FILE *stream)
{
    fputs("etho " PURPOSE ".\n\nUsage: etho COMMAND [OPTION]... [FILE]...\n"
          "       etho --version\n\nCommands:\n",
          stream);
    for (const Command *const *command = commands; *command; command++) {
        fprintf(stream, "  %-10s%s\n", (*command)->name, (*command)->summary);
    }
    fprintf(stream, "\nExample:\n  etho %s\n\n`etho COMMAND --help` lists a command's options.\n",
            generate_command.example);
    fprintf(stream, "Exit status: %s\n", exit_statuses);
}

static const char *usage(Arena *arena, const Command *command)
{
    return arena_format(arena, "etho %s [OPTION]...%s%s", command->name,
                        command->operands ? " " : "", command->operands ? command->operands : "");
}

/* `-o, --output DIR`; `no_letter` stands in for a short form. */
static const char *spelling(Arena *arena, const Option *option, const char *no_letter)
{
    return arena_format(arena, "%s--%s%s%s",
                        option->letter ? arena_format(arena, "-%c, ", option->letter) : no_letter,
                        option->name, option->value ? " " : "", option->value ? option->value : "");
}

void print_command_help(Arena *arena, const Command *command)
{
    printf("Usage: %s\n%s.\n\nOptions:\n", usage(arena, command), command->summary);
    OptionList options = command_options(arena, command);
    EACH (const Option, option, options) {
        printf("  %-31s  %s\n", spelling(arena, option, "    "), option->help);
    }
    printf("\nExample:\n  etho %s\n", command->example);
}

/* A line of text in roff, where a bare `-` would be a hyphen. */
static void print_roff(const char *request, const char *text)
{
    printf("%s\\&", request);
    for (; *text; text++) {
        printf(*text == '-' || *text == '\\' ? "\\%c" : "%c", *text);
    }
    putchar('\n');
}

static void print_man_section(Arena *arena, const Command *command)
{
    print_roff(".SS ", usage(arena, command));
    print_roff("", arena_format(arena, "%s. For example:", command->summary));
    print_roff(".IP\n", arena_format(arena, "etho %s", command->example));
    OptionList options = command_options(arena, command);
    EACH (const Option, option, options) {
        print_roff(".TP\n.B ", spelling(arena, option, ""));
        print_roff("", option->help);
    }
}

static void print_man_page(Arena *arena)
{
    puts(".TH ETHO 1 \"\" \"etho " ETHO_VERSION "\"\n.SH NAME\netho \\- " PURPOSE "\n"
         ".SH SYNOPSIS\n.B etho\nCOMMAND [OPTION]... [FILE]...\n.br\n.B etho \\-\\-version\n"
         ".SH DESCRIPTION\n"
         "etho turns state machines, behavior trees and curves into static tables and plain\n"
         "functions, for a small runtime that never allocates. A failed run leaves earlier output\n"
         "as it was, and an unchanged output file is not rewritten.\n.SH COMMANDS");
    for (const Command *const *command = commands; *command; command++) {
        print_man_section(arena, *command);
    }
    printf(".SH ENVIRONMENT\n.TP\n.B ETHO_PYTHON\nThe Python, with Jinja2, that renders.\n"
           ".TP\n.B CC\nThe C compiler, where an option names none.\n.SH EXIT STATUS\n%s\n",
           exit_statuses);
}

static ExitStatus help(Call *call)
{
    if (option_given(call, "man")) {
        print_man_page(call->arena);
    } else if (call->operands.count == 0) {
        print_overview(stdout);
    } else {
        const Command *command = find_command(call, call->operands.items[0]);
        if (!command) {
            return EXIT_WRONG_CALL;
        }
        print_command_help(call->arena, command);
    }
    return EXIT_DONE;
}

static const Option options[] = {
    {"man", 0, NULL, "Print the man page's source"},
    {0},
};

const Command help_command = {
    .name = "help",
    .operands = "[COMMAND]",
    .summary = "Show the commands, or the options of one",
    .example = "help generate",
    .options = {options},
    .run = help,
};
