/* A command describes itself once; option parsing, `--help` and the man page all come from that.
 * To add one, write its file, declare it below and list it in command.c. */
#pragma once

#include "base/diagnostics.h"
#include "base/system.h"
#include "base/text.h"

typedef enum { EXIT_DONE, EXIT_FAILED, EXIT_WRONG_CALL } ExitStatus;

/* A group of options is an array that ends in a zeroed one. */
typedef struct {
    const char *name;  /* without its dashes */
    char letter;       /* its short form, or 0 */
    const char *value; /* `DIR`; or the only choices, `float|fixed`; NULL for a flag */
    const char *help;
} Option;

typedef struct Call Call;

typedef struct {
    const char *name;
    const char *operands; /* `FILE` is exactly one, `FILE...` one or more, `[X]` at most one */
    const char *summary;
    const char *example; /* what follows `etho ` */
    const Option *options[4];
    /* has_failed() makes the status at least EXIT_FAILED. */
    ExitStatus (*run)(Call *call);
} Command;

typedef struct {
    const Option *option;
    const char *value;
} Setting;

/* One run of a command. Its diagnostics are printed when it returns. */
struct Call {
    const Command *command;
    Arena *arena;
    Diagnostics *diagnostics;
    MessageFormat message_format;
    StringList operands;
    LIST(Setting) settings;
};

/* The last value given, or NULL. A flag's value is empty. */
const char *option_value(const Call *call, const char *name);
StringList option_values(const Call *call, const char *name);
bool option_given(const Call *call, const char *name);

bool option_is(const Call *call, const char *name, const char *value);

/* After an error; and under `--werror`, after a warning. */
bool has_failed(const Call *call);

/* The same call with messages of its own, which are lost unless they are passed on. */
Call *quiet_call(const Call *call);

/* Says what is wrong and where help is. */
ExitStatus wrong_call(const Call *call, const char *format, ...) PRINTF_LIKE(2);

/* It ends in NULL. */
extern const Command *const commands[];

/* NULL if there is none, which it says. */
const Command *find_command(const Call *call, const char *name);

extern const Command check_command;
extern const Command describe_command;
extern const Command edit_command;
extern const Command generate_command;
extern const Command graph_command;
extern const Command help_command;
extern const Command import_command;
extern const Command lsp_command;
extern const Command schema_command;
extern const Command size_command;
extern const Command stubs_command;
extern const Command view_command;
extern const Command test_command;
extern const Command watch_command;

/* ---- arguments.c ---- */

/* Reads a command line against what its command describes. */
typedef LIST(const Option) OptionList;

/* Those of all its groups, then `--help`. */
OptionList command_options(Arena *arena, const Command *command);

/* Fills in the call's settings and operands, or says what is wrong. `words[0]` names the command.
 */
ExitStatus read_arguments(Call *call, int count, char **words);

/* ---- help.c ---- */

/* What the commands say of themselves. */
void print_overview(FILE *stream);
void print_command_help(Arena *arena, const Command *command);
