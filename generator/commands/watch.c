#include "commands/live.h"

#include <stdlib.h>

enum { POLL_MS = 25, POLLS_BEFORE_A_MESSAGE = 12 };

/* A file as a round of work found it. */
typedef struct {
    const char *path;
    const Source *file; /* NULL if there was none */
} Seen;

/* One definition. Each round reads every file once, and the next begins when any differs. */
typedef struct {
    Observer observer;
    const char *path;
    Arena *arena; /* of the last round */
    LIST(Seen) seen;
    bool is_misplaced; /* the folder has no live C of it */
    Game first;        /* stands in until a game has run: the definition as it first was */
} Watched;

/* ---- Files ---- */

static const Source *read_once(Observer *observer, const char *path)
{
    Watched *watched = (Watched *)observer;
    EACH (const Seen, seen, watched->seen) {
        if (text_equal(seen->path, path)) {
            return seen->file;
        }
    }
    Seen *seen = MAKE(watched->arena, Seen, path, read_regular_file(watched->arena, path));
    PUSH(watched->arena, watched->seen, seen);
    return seen->file;
}

static bool has_changed(const Watched *watched)
{
    EACH (const Seen, seen, watched->seen) {
        if (!file_is_as_read(seen->path, seen->file)) {
            return true;
        }
    }
    return false;
}

/* ---- The game ---- */

/* False unless a game has introduced itself, and to the end. */
static bool read_game(Call *call, Watched *watched, const char *agent, Game *game)
{
    enum { FIRST_KEY = 5 };
    const Source *file = read_once(&watched->observer, live_path(call, agent, "game"));
    StringList words = text_words(call->arena, file ? file->text : "");
    if (words.count <= FIRST_KEY || !text_equal(LAST(words), "end") ||
        !is_among(words.items[4], "|.so|.dll|")) {
        return false;
    }
    *game = (Game){.format = words.items[0],
                   .fingerprint = words.items[1],
                   .room = strtoul(words.items[2], NULL, 16),
                   .traces = text_equal(words.items[3], "1"),
                   .suffix = words.items[4]};
    for (size_t i = FIRST_KEY; i < words.count; i++) {
        map_add(call->arena, &game->keys, words.items[i]);
    }
    return true;
}

/* What a game would say that was built from the definition as it is. */
static void imagine_game(Call *call, Arena *lasting, const Workshop *workshop, Watched *watched)
{
    Call *quiet = quiet_call(call);
    ParseOptions options = parse_options(call);
    options.live = LIVE_GAME;
    Definition *definition = load_definition_with(quiet, watched->path, &options);
    json_t *variables = program_variables(definition->program, false);
    make_live(quiet, definition, &variables);
    json_decref(variables);
    watched->first = (Game){.format = live_format(lasting),
                            .fingerprint = CONCAT(lasting, definition->live->fingerprint),
                            .suffix = workshop->suffix,
                            .room = definition->live->room};
    EACH (const Link, link, definition->live->links) {
        map_add(lasting, &watched->first.keys, CONCAT(lasting, link->key));
    }
}

static void ask_for_rebuild(Call *call, Span span, const char *what)
{
    diagnostic_help(
        report(call->diagnostics, CODE_REBUILD, span,
               "the game has to be rebuilt: it differs from the definition in %s", what),
        "until then it goes on as it was; `watch` needs the options that `generate` had");
}

static bool fits_game(Call *call, const Workshop *workshop, const Game *game,
                      const LiveFacts *facts)
{
    if (!text_equal(game->format, live_format(call->arena))) {
        report(call->diagnostics, CODE_REBUILD, (Span){0},
               "the game has to be rebuilt: it was built with another version of etho");
    } else if (!text_equal(game->suffix, workshop->suffix)) {
        diagnostic_help(report(call->diagnostics, CODE_TOOL, (Span){0},
                               "the game loads `%s` files, and `%s` makes `%s` files", game->suffix,
                               workshop->compiler.items[0], workshop->suffix),
                        "name the game's compiler with --cc, or in CC");
    }
    /* The first is the options, with which every hook changes. */
    for (size_t i = 0; i < facts->links.count && (i != 1 || !call->diagnostics->errors); i++) {
        const Link *link = facts->links.items[i];
        if (!map_get(&game->keys, link->key)) {
            ask_for_rebuild(call, *link->span, link->what);
        }
    }
    return call->diagnostics->errors == 0;
}

/* ---- Rounds ---- */

/* Gives what to say, or NULL. */
static const char *build(Call *call, Arena *lasting, const Workshop *workshop, Watched *watched)
{
    ParseOptions options = parse_options(call);
    options.live = LIVE_LIBRARY;
    Definition *definition = load_definition_with(call, watched->path, &options);
    if (!definition) {
        return NULL;
    }
    const char *agent = program_agent(definition->program);
    if (!watched->first.format) {
        imagine_game(call, lasting, workshop, watched);
    }
    Game game = watched->first;
    if (!read_game(call, watched, agent, &game) && !is_generated_live(call, agent)) {
        watched->is_misplaced = true;
        diagnostic_help(report(call->diagnostics, CODE_REBUILD, definition->model->root->name.span,
                               "the game has to be rebuilt: `%s` has no live `%s.h`",
                               live_folder(call), agent),
                        "give -o the folder of `etho generate --live`");
        return NULL;
    }
    definition->live = MAKE(call->arena, LiveFacts, .room = game.room);
    Generated generated = {0};
    if (!generate_files(call, (DefinitionList){&definition, 1}, &generated) ||
        !fits_game(call, workshop, &game, definition->live)) {
        return NULL;
    }
    if (text_equal(definition->live->fingerprint, game.fingerprint) &&
        system_file_kind(live_path(call, agent, "newest")) == FILE_MISSING) {
        return "watching";
    }
    return publish_library(call, workshop, &game, definition, generated.files) ? "built" : NULL;
}

static void run_round(const Call *call, const Workshop *workshop, Watched *watched)
{
    if (watched->arena) {
        arena_destroy(watched->arena);
    }
    Call round = *call;
    round.arena = watched->arena = arena_create();
    round.diagnostics = diagnostics_create(round.arena);
    round.diagnostics->observer = &watched->observer;
    watched->seen.items = NULL;
    watched->seen.count = 0;
    const char *outcome = build(&round, call->arena, workshop, watched);
    /* An editor may have been half way through saving. */
    for (int poll = 0; !outcome && poll < POLLS_BEFORE_A_MESSAGE && !has_changed(watched); poll++) {
        system_sleep(POLL_MS);
    }
    if (outcome || !has_changed(watched)) {
        diagnostics_print(round.diagnostics, call->message_format, stderr);
        printf("%s: %s\n", watched->path, outcome ? outcome : "not built");
        fflush(stdout);
    }
}

static void poll_for_ever(const Call *call, const Workshop *workshop, Watched *all)
{
    for (;; system_sleep(POLL_MS)) {
        for (size_t i = 0; i < call->operands.count; i++) {
            if (has_changed(&all[i])) {
                system_sleep(POLL_MS); /* for the rest of the save */
                run_round(call, workshop, &all[i]);
            }
        }
    }
}

/* Returns only if the folder is wrong from the start. */
static void keep_watching(Call *call, const Workshop *workshop)
{
    Watched *all = NEW_ARRAY(call->arena, Watched, call->operands.count);
    size_t count = 0;
    bool is_misplaced = false;
    for (; count < call->operands.count && !is_misplaced; count++) {
        all[count] = (Watched){{.read = read_once}, .path = call->operands.items[count]};
        run_round(call, workshop, &all[count]);
        is_misplaced = all[count].is_misplaced;
    }
    if (!is_misplaced) {
        poll_for_ever(call, workshop, all);
    }
    for (size_t i = 0; i < count; i++) {
        arena_destroy(all[i].arena);
    }
}

static ExitStatus watch(Call *call)
{
    Workshop workshop = {0};
    if (check_live_options(call) != EXIT_DONE) {
        return EXIT_WRONG_CALL;
    }
    EACH (const char, path, call->operands) {
        read_input(call->arena, call->diagnostics, path);
    }
    if (call->diagnostics->errors == 0 && open_workshop(call, &workshop)) {
        keep_watching(call, &workshop);
    }
    if (workshop.folder) {
        system_remove_folder(workshop.folder);
    }
    return EXIT_FAILED;
}

static const Option options[] = {
    {"output", 'o', "DIR", "The folder that `etho generate --live` was given"},
    {"cc", 0, "COMMAND", "Compile with this, not with $CC or cc"},
    {"cflags", 0, "FLAGS", "Give the compiler these, not $CFLAGS"},
    {"templates", 0, "DIR", "Prefer the templates in DIR"},
    {"line-directives", 0, NULL, "Make debuggers step through the YAML"},
    {"runtime", 0, NULL, "No effect, so that the options of `etho generate` serve"},
    {0},
};

const Command watch_command = {
    .name = "watch",
    .operands = "FILE...",
    .summary = "Build each saved edit for the running game",
    .example = "watch enemy.yaml -o generated",
    .options = {options, live_options, definition_options},
    .run = watch,
};
