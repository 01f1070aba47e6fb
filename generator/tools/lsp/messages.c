/* Errors and warnings, and their quick fixes. */
#include "base/json.h"
#include "base/limits.h"
#include "base/text.h"
#include "tools/edit/assist.h"
#include "tools/lsp/server.h"

/* A message that is about no file is shown at the top of the entry. */
static Place place_of(Project *project, const Analysis *analysis, const Diagnostic *message)
{
    Place place = project_place(project, message->span);
    place = place.file ? place : file_place(analysis->entry, (Span){0});
    size_t line_end = file_line_end(place.file, place.start);
    place.end = place.end < line_end ? place.end : line_end;
    place.start = place.start < place.end ? place.start : place.end;
    return place;
}

static void add_related(const Request *request, json_t *related, Span span, const char *text)
{
    Place place = project_place(request->server->project, span);
    if (place.file) {
        json_add(related, "{so so}", "location", location_json(request, place), "message",
                 json_printable(request->arena, text));
    }
}

static json_t *message_json(const Request *request, const Diagnostic *message, Place place)
{
    enum { SEVERITY_ERROR = 1, SEVERITY_WARNING = 2 };
    json_t *related = json_array();
    EACH (const Note, note, message->notes) {
        add_related(request, related, note->span, note->text);
    }
    for (const Span *use = message->span.use; use; use = use->use) {
        add_related(request, related, *use, "in the part that is used here");
    }
    const char *text =
        message->help ? arena_format(request->arena, "%s\nhelp: %s", message->text, message->help)
                      : message->text;
    return json_pack("{so si ss ss so so}", "range", range_json(place), "severity",
                     code_is_warning(message->code) ? SEVERITY_WARNING : SEVERITY_ERROR, "code",
                     code_name(message->code), "source", "etho", "message",
                     json_printable(request->arena, text), "relatedInformation", related);
}

/* It is no mistake that a library does not use its own names. */
static bool is_shown(const Analysis *analysis, const Diagnostic *message)
{
    return message->code != CODE_UNUSED || !is_library(analysis->entry);
}

static json_t *array_for(json_t *by_uri, const char *uri)
{
    if (!json_object_get(by_uri, uri)) {
        json_object_set_new(by_uri, uri, json_array());
    }
    return json_object_get(by_uri, uri);
}

/* A library is checked as a part of a definition that includes it. */
static void check_document(const Request *request, Document *document)
{
    Project *project = current_project(request->server);
    File *file = project_file(project, document->source.path);
    const Analysis *analysis =
        project_analysis(project, project_home(request->arena, project, file));
    /* An error in the definition may have kept the compiler from reading so far. */
    if (!has_file(analysis->files, file)) {
        analysis = project_analysis(project, file);
    }
    json_decref(document->messages);
    document->messages = json_object();
    document->is_stale = false;
    array_for(document->messages, document->uri);
    EACH (const File, read, analysis->files) {
        array_for(document->messages, uri_of_file(request, read));
    }
    size_t count = analysis->diagnostics->list.count;
    for (size_t i = 0; i < count && i < LIMIT_EDITOR_DIAGNOSTICS; i++) {
        Diagnostic message = *analysis->diagnostics->list.items[i];
        Place place = place_of(project, analysis, &message);
        if (i + 1 == LIMIT_EDITOR_DIAGNOSTICS && i + 1 < count) {
            message.text = arena_format(request->arena, "%s (`etho check` shows %zu more messages)",
                                        message.text, count - i - 1);
        }
        if (is_shown(analysis, &message)) {
            json_array_append_new(array_for(document->messages, uri_of_file(request, place.file)),
                                  message_json(request, &message, place));
        }
    }
}

/* Two documents that read one file find the same messages in it. */
static json_t *gather_messages(const Request *request)
{
    json_t *all = json_object();
    Map seen = {0};
    for (Document *document = request->server->documents; document; document = document->next) {
        const char *uri = NULL;
        json_t *messages = NULL;
        json_object_foreach(document->messages, uri, messages)
        {
            json_t *array = array_for(all, uri);
            for (size_t i = 0; i < json_array_size(messages); i++) {
                int line = 0;
                int column = 0;
                const char *text = NULL;
                json_unpack(json_array_get(messages, i), "{s{s{si si}} ss}", "range", "start",
                            "line", &line, "character", &column, "message", &text);
                if (map_add(request->arena, &seen,
                            arena_format(request->arena, "%s %d %d %s", uri, line, column, text))) {
                    json_array_append(array, json_array_get(messages, i));
                }
            }
        }
    }
    return all;
}

static void publish(const Request *request, const char *uri, json_t *messages)
{
    Server *server = request->server;
    Document *document = server->documents;
    while (document && !text_equal(document->uri, uri)) {
        document = document->next;
    }
    json_t *before = json_object_get(server->published, uri);
    bool is_news =
        json_array_size(before) + json_array_size(messages) > 0 && !json_equal(before, messages);
    if (is_news || (document && document->has_changed)) {
        send_notification(server->output, "textDocument/publishDiagnostics",
                          json_pack("{ss so* so}", "uri", uri, "version",
                                    document ? json_integer(document->version) : NULL,
                                    "diagnostics",
                                    messages ? json_incref(messages) : json_array()));
    }
    if (document) {
        document->has_changed = false;
    }
}

void publish_messages(Request *request)
{
    Server *server = request->server;
    /* A change to a definition may give a library a home, or take it away. */
    for (Document *changed = server->documents; changed; changed = changed->next) {
        if (!changed->is_stale) {
            continue;
        }
        check_document(request, changed);
        server->has_news = true;
        for (Document *other = server->documents; other; other = other->next) {
            if (other != changed && json_object_get(changed->messages, other->uri)) {
                check_document(request, other);
            }
        }
    }
    if (!server->has_news) {
        return;
    }
    json_t *all = gather_messages(request);
    const char *uri = NULL;
    json_t *messages = NULL;
    json_object_foreach(server->published, uri, messages)
    {
        if (!json_object_get(all, uri)) {
            publish(request, uri, NULL);
        }
    }
    json_object_foreach(all, uri, messages)
    {
        publish(request, uri, messages);
    }
    json_decref(server->published);
    server->published = all;
    server->has_news = false;
}

static bool wants_quick_fixes(const Request *request)
{
    json_t *only = json_object_get(json_object_get(request->params, "context"), "only");
    bool is_wanted = json_array_size(only) == 0;
    for (size_t i = 0; i < json_array_size(only); i++) {
        const char *kind = json_string_value(json_array_get(only, i));
        is_wanted |= kind && (!*kind || text_equal(kind, "quickfix"));
    }
    return is_wanted;
}

/* Editors ask with the cursor, so the messages of its whole line count. */
json_t *answer_code_action(Request *request)
{
    enum { MOST_ACTIONS = 20 };
    Project *project = request->server->project;
    File *file = request->file;
    Place range;
    if (!read_range(file, json_object_get(request->params, "range"), &range)) {
        return fail(request, ERROR_INVALID_PARAMS, "a `range` needs `start` and `end`");
    }
    const Analysis *analysis =
        project_analysis(project, project_home(request->arena, project, file));
    json_t *actions = json_array();
    EACH (const Diagnostic, message, analysis->diagnostics->list) {
        Place place = place_of(project, analysis, message);
        if (place.file != file || place.end < file_line_start(file, range.start) ||
            place.start > file_line_end(file, range.end) || !is_shown(analysis, message) ||
            json_array_size(actions) >= MOST_ACTIONS || !wants_quick_fixes(request)) {
            continue;
        }
        QuickFixList fixes = quick_fixes(request->arena, project, message);
        EACH (const QuickFix, fix, fixes) {
            json_add(actions, "{so ss s[o] sb so}", "title",
                     json_printable(request->arena, fix->title), "kind", "quickfix", "diagnostics",
                     message_json(request, message, place), "isPreferred", fixes.count == 1, "edit",
                     edit_json(request, fix->edit));
        }
    }
    return actions;
}
