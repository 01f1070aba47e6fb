#include "commands/live.h"

#include "base/json.h"
#include "commands/writing.h"
#include "saves/places.h"

#include <stdlib.h>
#include <string.h>

enum { ROOM_STEP = 16, MOST_ROOM = 1 << 20 };

static const char RUNTIME[] = "runtime/live/";
static const char INCLUDE[] = "#include \"etho_live.h\"";

const Option live_options[] = {
    {"live", 0, NULL, "Let the running game take up what `etho watch` builds"},
    {"room", 0, "BYTES", "Under --live, keep BYTES in each agent for its fields"},
    {0},
};

/* 0 if it is not given, or is no number. */
static size_t given_room(const Call *call)
{
    const char *text = option_value(call, "room");
    bool is_number = text && text[strspn(text, "0123456789")] == '\0';
    unsigned long bytes = is_number ? strtoul(text, NULL, 10) : 0;
    return bytes <= MOST_ROOM ? (bytes + ROOM_STEP - 1) / ROOM_STEP * ROOM_STEP : 0;
}

ExitStatus check_live_options(const Call *call)
{
    if (option_given(call, "room") && given_room(call) == 0) {
        return wrong_call(call, "--room takes a number of bytes from 1 to %d, not `%s`", MOST_ROOM,
                          option_value(call, "room"));
    }
    return EXIT_DONE;
}

const char *live_folder(const Call *call)
{
    const char *folder = option_value(call, "output");
    return folder && *folder ? folder : ".";
}

const char *live_path(const Call *call, const char *agent, const char *ending)
{
    return path_join(call->arena, live_folder(call), CONCAT(call->arena, agent, ".live-", ending));
}

/* ---- The C ---- */

static const char *in_hex(Arena *arena, uint32_t hash)
{
    return arena_format(arena, "%08lx", (unsigned long)hash);
}

const char *live_format(Arena *arena)
{
    uint32_t hash = 0;
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        if (text_starts_with(file->path, "runtime/") && text_ends_with(file->path, ".h")) {
            hash = hash_text(hash, file->text);
        }
    }
    return in_hex(arena, hash);
}

static void note_facts(Call *call, Definition *definition, json_t *live, LinkSpans spans)
{
    LiveFacts *facts = definition->live;
    uint32_t hash = 0;
    EACH (const Source, source, definition->model->sources) {
        hash = hash_text(hash, source->text);
    }
    facts->fingerprint = in_hex(call->arena, hash);
    facts->room = facts->room ? facts->room : given_room(call);
    facts->room = facts->room ? facts->room : program_usual_room(definition->program);
    for (size_t i = 0; i < spans.count; i++) {
        const json_t *row = json_array_get(json_object_get(live, "links"), i);
        const char *key = arena_string(call->arena, json_text(row, "key"));
        const char *what = arena_string(call->arena, json_text(row, "what"));
        PUSH(call->arena, facts->links, MAKE(call->arena, Link, key, what, spans.items[i]));
    }
}

/* The game's saves leave out pointers and what says `save: false`, and a reload must not. So the
 * definition is compiled once more, to the same struct and logic but with other tables. */
static Program *saving_all(const Call *call, const Definition *definition)
{
    if (definition->model->target.saves_all) {
        return definition->program;
    }
    Call *again = quiet_call(call);
    ParseOptions options = parse_options(call);
    options.live = definition->model->target.live;
    options.saves_all = true;
    Definition *whole =
        load_definition_with(again, definition->model->sources.items[0]->path, &options);
    if (!whole) {
        diagnostics_pass_on(again->diagnostics, call->diagnostics);
    }
    return whole ? whole->program : definition->program;
}

void make_live(Call *call, Definition *definition, json_t **variables)
{
    Arena *arena = call->arena;
    Program *program = saving_all(call, definition);
    const char *here = system_real_path(arena, ".");
    json_t *offered = json_incref(json_object_get(*variables, "save"));
    if (program != definition->program) {
        json_decref(*variables);
        *variables = program_variables(program, option_given(call, "line-directives"));
    }
    LinkSpans spans = program_add_live_variables(program, *variables);
    json_t *live = json_object_get(*variables, "live");
    definition->live = definition->live ? definition->live : NEW(arena, LiveFacts);
    note_facts(call, definition, live, spans);
    const char *folder = path_join(arena, here ? here : "", live_folder(call));
    const char *path = path_join(arena, folder, program_agent(program));
    json_t *save = json_object_get(*variables, "save");
    json_put(live, "{so sO ss ss so so}", "offered_save", offered, "save_size",
             json_object_get(save, "size"), "format", live_format(arena), "fingerprint",
             definition->live->fingerprint, "room", json_size(definition->live->room), "path",
             json_printable(arena, path));
    json_object_set(save, "size", json_object_get(offered, "size"));
}

/* ---- The folder ---- */

void add_live_runtime(Arena *arena, OutputList *files)
{
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        if (text_starts_with(file->path, RUNTIME)) {
            add_output(arena, files, path_name(file->path), file->text);
        }
    }
}

static bool includes_live_runtime(const Call *call, const char *name)
{
    const Source *file = read_file(call->arena, path_join(call->arena, live_folder(call), name));
    return file && strstr(file->text, INCLUDE);
}

bool is_generated_live(const Call *call, const char *agent)
{
    return includes_live_runtime(call, CONCAT(call->arena, agent, ".h"));
}

void remove_live_files(const Call *call, const char *agent, const char *endings, const char *kept)
{
    const char *start = CONCAT(call->arena, agent, ".live-");
    StringList names = system_list_folder(call->arena, live_folder(call));
    EACH (const char, name, names) {
        if (text_starts_with(name, start) && is_among(path_extension(name), endings) &&
            !text_equal(name, kept)) {
            remove(
                path_join(call->arena, live_folder(call), name)); /* unless Windows has it loaded */
        }
    }
}

void clear_live_files(const Call *call, StringList agents)
{
    EACH (const char, agent, agents) {
        if (system_file_kind(live_path(call, agent, "game")) == FILE_REGULAR ||
            system_file_kind(live_path(call, agent, "newest")) == FILE_REGULAR) {
            remove_live_files(call, agent, "|.live-newest|.live-game|.so|.dll|", "");
        }
    }
    if (option_given(call, "live") || !option_given(call, "runtime") ||
        !includes_live_runtime(call, "etho_live.c")) {
        return;
    }
    StringList names = system_list_folder(call->arena, live_folder(call));
    EACH (const char, name, names) {
        if (text_ends_with(name, ".h") && includes_live_runtime(call, name)) {
            return;
        }
    }
    OutputList runtime = {0};
    add_live_runtime(call->arena, &runtime);
    runtime = outputs_in(call->arena, live_folder(call), runtime);
    EACH (const Output, file, runtime) {
        if (may_write(quiet_call(call), file, FORM_C)) {
            remove(file->path);
        }
    }
}
