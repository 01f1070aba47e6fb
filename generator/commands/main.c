#include "commands/definition.h"
#include "commands/version.h"

#include <errno.h>
#include <string.h>

static ExitStatus run_command(Call *call, int count, char **words)
{
    ExitStatus status = read_arguments(call, count, words);
    if (status != EXIT_DONE) {
        return status;
    }
    if (option_given(call, "help")) {
        print_command_help(call->arena, call->command);
        return EXIT_DONE;
    }
    ParseOptions options = parse_options(call);
    bool is_sound = check_parse_options(call->arena, call->diagnostics, &options);
    status = is_sound ? call->command->run(call) : EXIT_WRONG_CALL;
    fflush(stdout);
    diagnostics_print(call->diagnostics, call->message_format,
                      call->message_format == MESSAGES_JSON ? stdout : stderr);
    return status == EXIT_DONE && has_failed(call) ? EXIT_FAILED : status;
}

static ExitStatus dispatch(Call *call, int count, char **words)
{
    if (count == 0) {
        print_overview(stderr);
        return EXIT_WRONG_CALL;
    }
    if (text_equal(words[0], "--version")) {
        puts("etho " ETHO_VERSION);
        return EXIT_DONE;
    }
    bool wants_help = text_equal(words[0], "--help") || text_equal(words[0], "-h");
    call->command = wants_help ? &help_command : find_command(call, words[0]);
    return call->command ? run_command(call, count, words) : EXIT_WRONG_CALL;
}

/* Printing to a full disk must not pass for success. A reader that has seen enough is no news. */
static bool finish_printing(void)
{
    if (fflush(stdout) == 0 && !ferror(stdout)) {
        return true;
    }
    if (errno != EPIPE) {
        fprintf(stderr, "etho: error: cannot write standard output: %s\n", strerror(errno));
    }
    return false;
}

int main(int argc, char **argv)
{
    system_start();
    Arena *arena = arena_create();
    Diagnostics diagnostics = {.arena = arena};
    Call call = {.arena = arena, .diagnostics = &diagnostics};
    ExitStatus status = dispatch(&call, argc - 1, argv + 1);
    if (!finish_printing() && status == EXIT_DONE) {
        status = EXIT_FAILED;
    }
    arena_destroy(arena);
    return (int)status;
}
