/* What `etho generate --live` and `etho watch` share. etho_live_load.c describes their files. */
#pragma once

#include "base/files.h"
#include "commands/definition.h"

/* Something that a game offers, or that a library needs of it. */
typedef struct {
    const char *key, *what;
    const Span *span;
} Link;

/* Filled in as the C is planned. */
struct LiveFacts {
    size_t room; /* if it is set before, it stays */
    const char *fingerprint;
    LIST(const Link) links;
};

/* `--live` and `--room` */
extern const Option live_options[];

ExitStatus check_live_options(const Call *call);

/* Turns the variables for the templates into those of a live game, or of a library. */
void make_live(Call *call, Definition *definition, json_t **variables);

/* A hash of the headers by which a game and a library talk. */
const char *live_format(Arena *arena);

const char *live_folder(const Call *call);

/* DIR/NAME.live-`ending` */
const char *live_path(const Call *call, const char *agent, const char *ending);

void add_live_runtime(Arena *arena, OutputList *files);

/* Once the game's C is written anew, no game should start with an earlier edit. If nothing in the
 * folder is live any more, the runtime for that goes too. */
void clear_live_files(const Call *call, StringList agents);

/* Whether the folder has this agent's C, made with `--live`. */
bool is_generated_live(const Call *call, const char *agent);

/* Removes the agent's files with these endings, but for one. */
void remove_live_files(const Call *call, const char *agent, const char *endings, const char *kept);

/* ---- live_library.c ---- */

/* Compiling a definition's C to a shared library, and handing that to the game. */

/* What a running game has said of itself. */
typedef struct {
    const char *format, *fingerprint, *suffix;
    size_t room;
    bool traces;
    Map keys; /* of the links that it offers */
} Game;

typedef struct {
    StringList compiler;
    const char *folder; /* a temporary one, with the runtime compiled */
    const char *suffix; /* of the libraries that this compiler makes */
} Workshop;

/* False after an error. It lasts as long as the call's arena. */
bool open_workshop(Call *call, Workshop *workshop);

/* `files` are the agent's. Gives whether the game now has this version to load. */
bool publish_library(Call *call, const Workshop *workshop, const Game *game,
                     const Definition *definition, OutputList files);
