
#include "commands/live.h"
#include "commands/writing.h"
#include "render/render.h"
#include "render/standalone.h"

#include <string.h>

/* Only the laid-out text can say on which line the C goes on after a piece from the YAML. */
static const char *number_lines(Arena *arena, const char *source, const char *name)
{
    static const char marker[] = "#line ETHO_GENERATED\n";
    Text text = {.arena = arena};
    for (unsigned long next = 2; *source; next++) {
        size_t length = strcspn(source, "\n");
        length += source[length] == '\n';
        if (text_starts_with(source, marker)) {
            text_format(&text, "#line %lu \"%s\"\n", next, name);
        } else {
            text_add_bytes(&text, source, length);
        }
        source += length;
    }
    return text_string(&text);
}

/* Case is ignored, as it is by the constants' prefix and by many file systems. */
static void claim_name(Call *call, Map *owners, const char *agent, const Name *name)
{
    const char *key = upper_case(call->arena, agent);
    const Name *owner = map_get(owners, key);
    if (owner) {
        Diagnostic *clash = report(call->diagnostics, CODE_C_NAME_CLASH, name->span,
                                   "two definitions would both write `%s.c`", agent);
        diagnostic_note(clash, owner->span, "this is the other");
        diagnostic_help(clash, "give each its own `agent` name");
    }
    map_put(call->arena, owners, key, name);
}

/* A file, and which text of which job it is. */
typedef struct {
    const char *name;
    RenderJob *job;
    size_t index;
    bool is_own;
} PlannedFile;

typedef struct {
    Call *call;
    Rendering rendering;
    LIST(PlannedFile) files;
} Planner;

static void add_job(Planner *planner, json_t *variables)
{
    Arena *arena = planner->call->arena;
    PUSH(arena, planner->rendering.jobs, MAKE(arena, RenderJob, .variables = variables));
}

static PlannedFile *add_file(Planner *planner, const char *template, const char *stem,
                             const char *ending)
{
    Arena *arena = planner->call->arena;
    RenderJob *job = LAST(planner->rendering.jobs);
    PlannedFile *file =
        MAKE(arena, PlannedFile, CONCAT(arena, stem, ending), job, .index = job->templates.count);
    PUSH(arena, job->templates, template);
    PUSH(arena, job->texts, "");
    PUSH(arena, planner->files, file);
    return file;
}

const char *outputs_folder(const Call *call)
{
    return path_join(call->arena, option_value(call, "templates"), "outputs");
}

/* Such as `NAME.lua.j2`. Other files there are for them to include. */
static StringList own_templates(const Call *call)
{
    StringList all = option_given(call, "templates")
                         ? system_list_folder(call->arena, outputs_folder(call))
                         : (StringList){0};
    StringList found = {0};
    EACH (const char, name, all) {
        if (strstr(name, "NAME") && text_ends_with(name, ".j2") && name[0] != '.') {
            PUSH(call->arena, found, name);
        }
    }
    SORT(found, compare_strings);
    return found;
}

static void plan_described_files(Planner *planner, const char *agent, json_t *description,
                                 StringList own)
{
    Arena *arena = planner->call->arena;
    json_object_set_new(description, "seal", json_string(SEAL_TO_FILL));
    add_job(planner, description);
    EACH (const char, name, own) {
        const char *mark = strstr(name, "NAME");
        const char *rest = mark + strlen("NAME");
        add_file(planner, CONCAT(arena, "outputs/", name),
                 CONCAT(arena, arena_copy(arena, name, (size_t)(mark - name)), agent),
                 arena_copy(arena, rest, strlen(rest) - strlen(".j2")))
            ->is_own = true;
    }
    if (!option_given(planner->call, "bindings")) {
        return;
    }
    add_file(planner, "csharp/class.cs.j2", agent, ".cs");
    add_file(planner, "csharp/glue.c.j2", agent, "_csharp.c");
    add_file(planner, "csharp/etho.cs.j2", "etho", ".cs");
    const json_t *libraries = json_object_get(description, "libraries");
    for (size_t i = 0; i < json_array_size(libraries); i++) {
        json_t *library = json_array_get(libraries, i);
        add_job(planner, json_copy(description));
        json_object_set(LAST(planner->rendering.jobs)->variables, "library", library);
        add_file(planner, "csharp/library.cs.j2", json_string_value(library), ".library.cs");
    }
}

static void plan_agent(Planner *planner, Definition *definition, StringList own, bool drops_code)
{
    const char *agent = program_agent(definition->program);
    static const char *const logic[] = {[LIVE_NONE] = "c/agent.c.j2",
                                        [LIVE_GAME] = "live/game.c.j2",
                                        [LIVE_LIBRARY] = "live/library.c.j2"};
    const Live live = definition->model->target.live;
    bool is_described = own.count > 0 || option_given(planner->call, "bindings");
    json_t *description = is_described ? program_description(definition->program) : NULL;
    add_job(planner,
            (drops_code && !live && !description ? program_take_variables : program_variables)(
                definition->program, option_given(planner->call, "line-directives")));
    program_report_dialect(definition->program, planner->call->diagnostics);
    if (live) {
        make_live(planner->call, definition, &LAST(planner->rendering.jobs)->variables);
    }
    add_file(planner, "c/agent.h.j2", agent, ".h");
    add_file(planner, logic[live], agent, ".c");
    if (definition->model->target.offers_saves) {
        add_file(planner, live ? "live/save.c.j2" : "c/save.c.j2", agent, "_save.c");
    }
    if (description) {
        plan_described_files(planner, agent, description, own);
    }
}

/* Its header comes first among an agent's texts, and the one for saves then goes into the second.
 */
static void take_in_runtime(const Call *call, const PlannedFile *header)
{
    bool is_c89 = option_is(call, "dialect", "c89");
    Standalone options = {
        arena_copy(call->arena, header->name, strlen(header->name) - strlen(".h")), is_c89,
        !is_c89 && !option_given(call, "no-trace")};
    header->job->texts = make_standalone(call->arena, options, header->job->texts);
}

/* Several agents may give the same file, such as a library's. */
static void collect_files(const Planner *planner, Generated *generated)
{
    Call *call = planner->call;
    Map texts = {0};
    EACH (const PlannedFile, file, planner->files) {
        if (option_given(call, "standalone") && !file->is_own && file->index == 0) {
            take_in_runtime(call, file);
        }
        if (file->index >= file->job->texts.count) {
            continue;
        }
        const char *text = file->job->texts.items[file->index];
        const char *key = upper_case(call->arena, file->name);
        const char *other = map_get(&texts, key);
        if (other && !text_equal(other, text)) {
            report(call->diagnostics, CODE_TEMPLATE, (Span){0},
                   "two different files would both be `%s`", file->name);
        } else if (!other) {
            map_put(call->arena, &texts, key, text);
            add_output(
                call->arena, file->is_own ? &generated->own_files : &generated->files, file->name,
                option_given(call, "line-directives") ? number_lines(call->arena, text, file->name)
                                                      : text);
        }
    }
}

bool generate_files(Call *call, DefinitionList definitions, Generated *generated)
{
    size_t errors_before = call->diagnostics->errors;
    Planner planner = {call, .rendering.override_folder = option_value(call, "templates")};
    StringList own = own_templates(call);
    Map owners = {0};
    EACH (Definition, definition, definitions) {
        const char *agent = program_agent(definition->program);
        plan_agent(&planner, definition, own, generated->drops_code);
        PUSH(call->arena, generated->agents, agent);
        claim_name(call, &owners, agent, &definition->model->root->name);
        if (definition->model->target.offers_saves) {
            generated->has_saves = true;
            claim_name(call, &owners, arena_format(call->arena, "%s_save", agent),
                       &definition->model->root->name);
        }
    }
    bool needs_python = definitions.count > 0 && !option_given(call, "list");
    if (call->diagnostics->errors == errors_before &&
        (!needs_python || render(call->arena, call->diagnostics, &planner.rendering))) {
        collect_files(&planner, generated);
    }
    EACH (RenderJob, job, planner.rendering.jobs) {
        json_decref(job->variables);
    }
    generated->templates = planner.rendering.files_read;
    return call->diagnostics->errors == errors_before;
}
