/* Snapshots of the files, and the requests that the page may make. */
#include "tools/visual/session.h"

void *refuse(Request *request, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *reason = arena_vformat(request->arena, format, arguments);
    va_end(arguments);
    report(request->diagnostics, CODE_FILE, (Span){0}, "%s", reason);
    return NULL;
}

static Snapshot *take_snapshot(Session *session)
{
    Arena *arena = arena_create();
    const EditorOptions *options = session->options;
    Workspace workspace = {.listing = &session->listing, .options = options->parse};
    Snapshot *snapshot = MAKE(arena, Snapshot, arena, project_create(arena, workspace),
                              .version = session->now ? session->now->version + 1 : 1);
    File *entry = project_file(snapshot->project, options->path);
    if (!entry) {
        snapshot->diagnostics = diagnostics_create(arena);
        report(snapshot->diagnostics, CODE_FILE, (Span){0}, "cannot read `%s`", options->path);
        return snapshot;
    }
    snapshot->analysis = project_analysis(snapshot->project, entry);
    snapshot->diagnostics = snapshot->analysis->diagnostics;
    snapshot->files = project_reach(arena, snapshot->project, entry);
    if (snapshot->analysis->program) {
        snapshot->svg = model_to_svg(arena, snapshot->diagnostics, snapshot->analysis->model);
    }
    return snapshot;
}

void refresh(Session *session)
{
    Snapshot *old = session->now;
    if (old && project_is_current(old->project)) {
        return;
    }
    session->now = take_snapshot(session);
    if (old && old != session->good) {
        arena_destroy(old->arena);
    }
    if (session->now->svg) {
        if (session->earlier) {
            arena_destroy(session->earlier->arena);
        }
        session->earlier = session->good;
        session->good = session->now;
    }
}

static json_t *answer_follow(Request *request)
{
    const Snapshot *good = request->session->good;
    const char *path = request->session->options->trace;
    return good && path ? follow_trace(request, path, good->analysis->model, good->version) : NULL;
}

static const struct {
    const char *verb;
    json_t *(*run)(Request *request);
    bool needs_latest; /* it is about text, which must be the text that the page has seen */
} verbs[] = {
    {"look", NULL, false},
    {"code", answer_code, false},
    {"edit", answer_edit, true},
    {"undo", answer_undo, true},
    {"redo", answer_redo, true},
    {"complete", answer_completions, true},
    {"preview", answer_preview, true},
    {"scenario", answer_scenario, false},
    {"play", answer_play, false},
    {"stop", answer_stop, false},
    {"follow", answer_follow, false},
};

json_t *answer(Request *request, const char *verb)
{
    Session *session = request->session;
    size_t i = 0;
    while (!text_equal(verbs[i].verb, verb)) {
        if (++i == COUNT_OF(verbs)) {
            return NULL;
        }
    }
    refresh(session);
    size_t done = session->done;
    json_int_t seen = number_in(request->body, "version");
    json_t *result = NULL;
    if (verbs[i].needs_latest && seen != session->now->version) {
        refuse(request, "the file has changed on disk meanwhile, so this edit was not made");
    } else if (verbs[i].run) {
        result = verbs[i].run(request);
    }
    result = result ? result : json_object();
    EACH (const Diagnostic, message, request->diagnostics->list) {
        if (!code_is_warning(message->code) && !json_object_get(result, "refusal")) {
            const char *text = text_join_present(request->arena, "; ",
                                                 (const char *[]){message->text, message->help}, 2);
            json_object_set_new(result, "refusal", json_printable(request->arena, text));
        }
    }
    if (seen != session->now->version || done != session->done) {
        json_object_set_new(result, "view", snapshot_to_json(request->arena, session));
    }
    return result;
}
