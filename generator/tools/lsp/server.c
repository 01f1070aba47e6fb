/* The life of the server, and its documents. */
#include "tools/lsp/server.h"

#include "base/files.h"
#include "base/json.h"
#include "base/system.h"
#include "base/text.h"
#include "tools/lsp/lsp.h"

json_t *fail(Request *request, ErrorCode error, const char *reason)
{
    request->error = error;
    request->reason = reason;
    return NULL;
}

static json_t *json_at(Arena *arena, json_t *value, const char *path)
{
    StringList steps = text_split(arena, path, '.');
    EACH (const char, step, steps) {
        value = json_object_get(value, step);
    }
    return value;
}

json_t *client_capability(const Request *request, const char *path)
{
    return json_at(request->arena, request->server->capabilities, path);
}

/* ---- The project ---- */

static void drop(Arena **arena)
{
    if (*arena) {
        arena_destroy(*arena);
    }
    *arena = NULL;
}

/* A document outside the workspace's folders brings its own. */
static void renew_listing(Server *server)
{
    drop(&server->listing.arena);
    Arena *arena = arena_create();
    server->listing = (Listing){.arena = arena};
    for (size_t i = 0; i < json_array_size(server->folders); i++) {
        const char *uri = json_string_value(json_array_get(server->folders, i));
        PUSH(arena, server->listing.folders, path_of_uri(arena, uri));
    }
    for (const Document *document = server->documents; document; document = document->next) {
        PUSH(arena, server->listing.folders, path_folder(arena, document->source.path));
    }
}

Project *current_project(Server *server)
{
    if (!server->project_arena) {
        Arena *arena = server->project_arena = arena_create();
        Workspace workspace = {.listing = &server->listing, .options = *server->options};
        for (const Document *document = server->documents; document; document = document->next) {
            PUSH(arena, workspace.buffers, &document->source);
        }
        server->project = project_create(arena, workspace);
    }
    return server->project;
}

/* After files may have come, gone or changed on disk. */
static json_t *refresh(Request *request)
{
    Server *server = request->server;
    drop(&server->project_arena);
    renew_listing(server);
    server->has_news = true;
    for (Document *document = server->documents; document; document = document->next) {
        document->is_stale = true;
    }
    return NULL;
}

/* ---- Documents ---- */

Document *find_document(const Server *server, const char *path)
{
    Document *document = server->documents;
    while (document && !text_equal(document->source.path, path)) {
        document = document->next;
    }
    return document;
}

const char *uri_of_file(const Request *request, const File *file)
{
    const Document *document = find_document(request->server, file->source.path);
    return document ? document->uri : uri_of_path(request->arena, file->source.path);
}

static const char *requested_uri(const Request *request)
{
    return json_string_value(json_at(request->arena, request->params, "textDocument.uri"));
}

static const char *requested_path(const Request *request)
{
    const char *uri = requested_uri(request);
    return uri ? canonical_path(request->arena, path_of_uri(request->arena, uri)) : NULL;
}

/* Takes the document out of the list. NULL if it is not open. */
static Document *take_document(Request *request)
{
    const char *path = requested_path(request);
    Document *document = path ? find_document(request->server, path) : NULL;
    for (Document **link = &request->server->documents; *link; link = &(*link)->next) {
        if (*link == document) {
            *link = document->next;
            drop(&request->server->project_arena);
            break;
        }
    }
    return document;
}

static void put_document(Request *request, const char *text, size_t length)
{
    Server *server = request->server;
    Arena *arena = arena_create();
    Document *old = take_document(request);
    Document *document = NEW(arena, Document);
    *document = (Document){
        server->documents,
        arena,
        arena_string(arena, requested_uri(request)),
        {arena_string(arena, requested_path(request)), arena_copy(arena, text, length), length},
        json_integer_value(json_at(request->arena, request->params, "textDocument.version")),
        .messages = old ? old->messages : NULL,
        .has_changed = true,
    };
    server->documents = document;
    server->since_change = 0;
    drop(&server->project_arena);
    for (Document *other = document; other; other = other->next) {
        other->is_stale |= other == document || json_object_get(other->messages, document->uri);
    }
    if (old) {
        arena_destroy(old->arena);
    }
}

static json_t *open_document(Request *request)
{
    json_t *text = json_at(request->arena, request->params, "textDocument.text");
    if (!requested_uri(request) || !json_is_string(text)) {
        return fail(request, ERROR_INVALID_PARAMS, "a document needs `uri` and `text`");
    }
    put_document(request, json_string_value(text), json_string_length(text));
    return refresh(request);
}

/* Each change is made to the result of the one before. */
static json_t *change_document(Request *request)
{
    const char *path = requested_path(request);
    json_t *changes = json_object_get(request->params, "contentChanges");
    if (!path || !find_document(request->server, path) || !json_is_array(changes)) {
        return fail(request, ERROR_INVALID_PARAMS,
                    "a change needs an open document and `contentChanges`");
    }
    for (size_t i = 0; i < json_array_size(changes) && !request->error; i++) {
        Arena *scratch = arena_create();
        File *file = file_create(scratch, find_document(request->server, path)->source);
        json_t *range = json_object_get(json_array_get(changes, i), "range");
        json_t *text = json_object_get(json_array_get(changes, i), "text");
        Place place = {file, 0, file->source.length};
        if (json_is_string(text) && (!json_is_object(range) || read_range(file, range, &place))) {
            Text changed = {.arena = scratch};
            text_add_bytes(&changed, file->source.text, place.start);
            text_add_bytes(&changed, json_string_value(text), json_string_length(text));
            text_add_bytes(&changed, file->source.text + place.end,
                           file->source.length - place.end);
            put_document(request, text_string(&changed), changed.length);
        } else {
            fail(request, ERROR_INVALID_PARAMS, "a change needs `text`, and a `range` or none");
        }
        arena_destroy(scratch);
    }
    return NULL;
}

static void free_document(Document *document)
{
    json_decref(document->messages);
    arena_destroy(document->arena);
}

static json_t *close_document(Request *request)
{
    Document *document = take_document(request);
    if (document) {
        free_document(document);
    }
    return refresh(request);
}

/* ---- Starting and ending ---- */

static void add_folder(Server *server, json_t *uri)
{
    if (json_is_string(uri)) {
        json_array_append(server->folders, uri);
    }
}

static json_t *initialize(Request *request)
{
    Server *server = request->server;
    json_t *folders = json_object_get(request->params, "workspaceFolders");
    for (size_t i = 0; i < json_array_size(folders); i++) {
        add_folder(server, json_object_get(json_array_get(folders, i), "uri"));
    }
    add_folder(server, json_object_get(request->params, "rootUri"));
    server->capabilities = json_incref(json_object_get(request->params, "capabilities"));
    server->stage = STAGE_RUNNING;
    renew_listing(server);

    enum { SYNC_INCREMENTAL = 2 };
    bool prepares = json_is_true(client_capability(request, "textDocument.rename.prepareSupport"));
    return json_pack("{s{ss} s{ss s{sb si sb} s{s[ss]} sb sb sb sb sb so}}", "serverInfo", "name",
                     "etho", "capabilities", "positionEncoding", "utf-16", "textDocumentSync",
                     "openClose", true, "change", SYNC_INCREMENTAL, "save", true,
                     "completionProvider", "triggerCharacters", ".", "(", "hoverProvider", true,
                     "definitionProvider", true, "referencesProvider", true,
                     "documentSymbolProvider", true, "codeActionProvider", true, "renameProvider",
                     prepares ? json_pack("{sb}", "prepareProvider", true) : json_true());
}

static json_t *shut_down(Request *request)
{
    request->server->stage = STAGE_SHUT_DOWN;
    return NULL;
}

/* ---- Dispatch ---- */

typedef struct {
    const char *name;
    json_t *(*run)(Request *request);
    enum { NOTIFIES, ASKS, ASKS_OF_FILE, ASKS_OF_POSITION, ASKS_OF_WORKSPACE } form;
} Method;

static const Method methods[] = {
    {"initialize", initialize, ASKS},
    {"shutdown", shut_down, ASKS},
    {"textDocument/didOpen", open_document, NOTIFIES},
    {"textDocument/didChange", change_document, NOTIFIES},
    {"textDocument/didClose", close_document, NOTIFIES},
    {"textDocument/didSave", refresh, NOTIFIES},
    {"workspace/didChangeWatchedFiles", refresh, NOTIFIES},
    {"textDocument/documentSymbol", answer_symbols, ASKS_OF_FILE},
    {"textDocument/codeAction", answer_code_action, ASKS_OF_FILE},
    {"textDocument/completion", answer_completion, ASKS_OF_POSITION},
    {"textDocument/hover", answer_hover, ASKS_OF_POSITION},
    {"textDocument/definition", answer_definition, ASKS_OF_POSITION},
    {"textDocument/prepareRename", answer_prepare_rename, ASKS_OF_POSITION},
    {"textDocument/references", answer_references, ASKS_OF_WORKSPACE},
    {"textDocument/rename", answer_rename, ASKS_OF_WORKSPACE},
};

static json_t *run_method(Request *request, const Method *method)
{
    if (method->form < ASKS_OF_FILE) {
        return method->run(request);
    }
    /* Not every client tells of changes on disk, and an edit must never rest on older text. */
    if (!project_is_current(current_project(request->server))) {
        refresh(request);
    } else if (method->form == ASKS_OF_WORKSPACE) {
        renew_listing(request->server);
    }
    const char *path = requested_path(request);
    request->file = path ? project_file(current_project(request->server), path) : NULL;
    if (!request->file) {
        return fail(request, ERROR_INVALID_PARAMS, "there is no such document");
    }
    json_t *position = json_object_get(request->params, "position");
    if (method->form != ASKS_OF_FILE && !read_position(request->file, position, &request->offset)) {
        return fail(request, ERROR_INVALID_PARAMS, "a `position` needs `line` and `character`");
    }
    return method->run(request);
}

static json_t *dispatch(Request *request, const char *name, bool wants_answer)
{
    bool is_first = text_equal(name, "initialize");
    if (request->server->stage != (is_first ? STAGE_NEW : STAGE_RUNNING)) {
        return request->server->stage == STAGE_NEW
                   ? fail(request, ERROR_NOT_INITIALIZED, "`initialize` comes first")
                   : fail(request, ERROR_INVALID_REQUEST, "it is too late for this request");
    }
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        if (text_equal(methods[i].name, name) && wants_answer == (methods[i].form != NOTIFIES)) {
            return run_method(request, &methods[i]);
        }
    }
    return fail(request, ERROR_METHOD_NOT_FOUND, "there is no such method");
}

/* False after `exit`. */
static bool handle(Request *request, json_t *message)
{
    enum { LOG_ERROR = 1 };
    FILE *output = request->server->output;
    json_t *id = json_object_get(message, "id");
    const char *name = json_text(message, "method");
    bool has_id = json_is_integer(id) || json_is_string(id);
    if (!name || (id && !has_id)) {
        if (!json_object_get(message, "result") && !json_object_get(message, "error")) {
            send_error(output, has_id ? id : NULL, ERROR_INVALID_REQUEST,
                       "a message needs a `method`, and an `id` that is an integer or a string");
        }
        return true;
    }
    request->params = json_object_get(message, "params");
    json_t *result = dispatch(request, name, has_id);
    if (has_id && request->error) {
        send_error(output, id, request->error, request->reason);
    } else if (has_id) {
        send_result(output, id, result);
    } else if (request->error == ERROR_INVALID_PARAMS) {
        send_notification(
            output, "window/logMessage",
            json_pack("{si ss++}", "type", LOG_ERROR, "message", name, ": ", request->reason));
    }
    return !text_equal(name, "exit");
}

bool serve_editor(const ParseOptions *options)
{
    Server server = {stdout, .folders = json_array(), .published = json_object(),
                     .options = options};
    setvbuf(stdin, NULL, _IONBF, 0); /* so that the system knows what is waiting */
    for (bool goes_on = true; goes_on && !ferror(stdout);) {
        Request request = {&server, .arena = arena_create()};
        json_t *message = receive_message(stdin, stdout);
        goes_on = message && handle(&request, message);
        /* While someone types, only the last text is worth checking. But other requests must not
         * hold the messages back for ever. */
        bool is_typing = server.since_change++ < 2 && system_input_is_waiting();
        if (goes_on && server.stage == STAGE_RUNNING && !is_typing) {
            publish_messages(&request);
        }
        json_decref(message);
        arena_destroy(request.arena);
    }
    for (Document *next = server.documents; (server.documents = next);) {
        next = server.documents->next;
        free_document(server.documents);
    }
    drop(&server.project_arena);
    drop(&server.listing.arena);
    json_decref(server.capabilities);
    json_decref(server.folders);
    json_decref(server.published);
    return server.stage == STAGE_SHUT_DOWN;
}
