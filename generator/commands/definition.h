/* The stages in their order, for every command that starts from a definition. */
#pragma once

#include "base/files.h"
#include "commands/command.h"
#include "parse/parse.h"
#include "program/program.h"
#include "render/embedded.h"

typedef struct LiveFacts LiveFacts;

typedef struct {
    const Model *model;
    Program *program;
    LiveFacts *live; /* see live.h */
} Definition;
typedef LIST(Definition) DefinitionList;

/* `-I`, `--werror` and those that choose the target. A command lists them among its groups. */
extern const Option definition_options[];

/* What those options say. */
ParseOptions parse_options(const Call *call);

/* Reads, parses, checks and lowers. NULL after an error; the call has the diagnostics. */
Definition *load_definition(Call *call, const char *path);
Definition *load_definition_with(Call *call, const char *path, const ParseOptions *options);

/* Every operand, so that one run shows every mistake. False if any has one. */
bool load_definitions(Call *call, DefinitionList *definitions);

/* ---- generated.c ---- */

/* The C files of definitions and of the runtime, in memory. */
typedef struct {
    OutputList files;     /* `enemy.h`, then `enemy.c`, for each definition; no folder */
    OutputList own_files; /* from the user's templates in `outputs` */
    StringList agents;    /* each one's name in C */
    StringList templates; /* the user's that were read */
    bool has_saves;       /* some agent has, and so `enemy_save.c` too */
    bool drops_code;      /* set it if the programs are not used afterwards, to save memory */
} Generated;

/* Under `--templates`. It need not exist. */
const char *outputs_folder(const Call *call);

/* Starts Python once. It follows `--templates`, `--bindings` and `--line-directives`, if the
 * command has them; under `--list` the files are only named. */
bool generate_files(Call *call, DefinitionList definitions, Generated *generated);
