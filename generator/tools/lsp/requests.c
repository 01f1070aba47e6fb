/* Requests about a document, answered from the index and the library of edits. */
#include "base/identifier.h"
#include "base/json.h"
#include "tools/edit/assist.h"
#include "tools/edit/index.h"
#include "tools/lsp/server.h"

#include <string.h>

/* The protocol's CompletionItemKind and SymbolKind. */
static const struct {
    int completion, symbol;
} icons[] = {
    [NAME_VARIABLE] = {6, 13},  [NAME_TRIGGER] = {23, 24}, [NAME_PARAMETER] = {6, 13},
    [NAME_CONSTANT] = {21, 14}, [NAME_TUNING] = {21, 14},  [NAME_PRESET] = {9, 19},
    [NAME_FORMULA] = {10, 7},   [NAME_MEMBER] = {20, 22},  [NAME_QUERY] = {3, 12},
    [NAME_CURVE] = {3, 12},     [NAME_ACTION] = {2, 6},    [NAME_TASK] = {2, 6},
    [NAME_ENUM] = {13, 10},     [NAME_FIELD] = {5, 8},     [NAME_TYPE] = {22, 23},
    [NAME_PHASE] = {23, 24},    [NAME_PART] = {9, 2},      [NAME_STATE] = {7, 5},
    [NAME_LAYER] = {9, 3},      [NAME_NODE] = {22, 23},    [NAME_AGENT] = {9, 4},
    [NAME_KEY] = {10, 0},       [NAME_WORD] = {14, 0},     [NAME_FUNCTION] = {3, 0},
};

/* NULL for none, which json_pack() leaves out under `o*`. */
static json_t *optional_text(const Request *request, const char *text)
{
    return text && *text ? json_printable(request->arena, text) : NULL;
}

json_t *location_json(const Request *request, Place place)
{
    return json_pack("{ss so}", "uri", uri_of_file(request, place.file), "range",
                     range_json(place));
}

/* With versions where the client takes them, so that it refuses an edit to text that has moved on.
 */
json_t *edit_json(const Request *request, Edit edit)
{
    bool has_versions =
        json_is_true(client_capability(request, "workspace.workspaceEdit.documentChanges"));
    json_t *changes = has_versions ? json_array() : json_object();
    FileList files = edited_files(request->arena, edit);
    EACH (const File, file, files) {
        json_t *edits = json_array();
        EACH (const Splice, splice, edit.splices) {
            if (splice->place.file == file) {
                json_add(edits, "{so ss}", "range", range_json(splice->place), "newText",
                         splice->text);
            }
        }
        const Document *document = find_document(request->server, file->source.path);
        const char *uri = uri_of_file(request, file);
        if (has_versions) {
            json_add(changes, "{s{ss so?} so}", "textDocument", "uri", uri, "version",
                     document ? json_integer(document->version) : NULL, "edits", edits);
        } else {
            json_object_set_new(changes, uri, edits);
        }
    }
    return json_pack("{so}", has_versions ? "documentChanges" : "changes", changes);
}

json_t *answer_completion(Request *request)
{
    File *file = request->file;
    Completions found = complete(request->arena, request->server->project, file, request->offset);
    const char *rest = skip_word(file->source.text + request->offset);
    bool needs_colon = !strchr(":\"'", rest[strspn(rest, " ")]) || !rest[strspn(rest, " ")];
    json_t *range = range_json(found.place);
    json_t *items = json_array();
    EACH (const Completion, item, found.items) {
        json_add(items, "{ss si so* so* s{sO ss+}}", "label", item->text, "kind",
                 icons[item->kind].completion, "detail", optional_text(request, item->summary),
                 "documentation", optional_text(request, item->doc), "textEdit", "range", range,
                 "newText", item->text, item->kind == NAME_KEY && needs_colon ? ": " : "");
    }
    json_decref(range);
    return json_pack("{sb so}", "isIncomplete", found.is_partial, "items", items);
}

/* It is sent as plain text, so that a `doc` stays text. */
json_t *answer_hover(Request *request)
{
    Description found =
        describe_at(request->arena, request->server->project, request->file, request->offset);
    if (!found.place.file) {
        return NULL;
    }
    const char *text = found.doc
                           ? arena_format(request->arena, "%s\n\n%s", found.summary, found.doc)
                           : found.summary;
    return json_pack("{s{ss so} so}", "contents", "kind", "plaintext", "value",
                     json_printable(request->arena, text), "range", range_json(found.place));
}

static MentionList mentions_here(const Request *request, const char **name)
{
    return mentions_at(request->arena, request->server->project, request->file, request->offset,
                       name);
}

json_t *answer_definition(Request *request)
{
    const char *name = NULL;
    MentionList mentions = mentions_here(request, &name);
    json_t *locations = json_array();
    Map listed = {0};
    EACH (const Mention, mention, mentions) {
        Place place = mention->declared;
        if (map_add(request->arena, &listed,
                    arena_format(request->arena, "%s %zu", place.file->source.path, place.start))) {
            json_array_append_new(locations, location_json(request, place));
        }
    }
    Place named = mentions.count ? (Place){0}
                                 : file_named_at(request->arena, request->server->project,
                                                 request->file, request->offset);
    if (named.file) {
        json_array_append_new(locations, location_json(request, named));
    }
    return locations;
}

json_t *answer_references(Request *request)
{
    json_t *context = json_object_get(request->params, "context");
    bool wants_declaration = json_is_true(json_object_get(context, "includeDeclaration"));
    Usage usage =
        find_usage(request->arena, request->server->project, request->file, request->offset);
    json_t *locations = json_array();
    EACH (const Mention, mention, usage.mentions) {
        if (wants_declaration || !declaration_at(mention->place)) {
            json_array_append_new(locations, location_json(request, mention->place));
        }
    }
    return locations;
}

/* As a tree if the client takes one. */
static json_t *add_symbols(const Request *request, json_t *symbols, DeclarationList declarations,
                           bool is_tree)
{
    EACH (const Declaration, declaration, declarations) {
        const Syntax *name = declaration->name;
        const Syntax *whole = declaration->kind == NAME_AGENT ? name : declaration->details;
        Place place = {name->file, whole->entry, whole->end > name->end ? whole->end : name->end};
        json_t *symbol =
            json_pack("{ss si}", "name", name->text, "kind", icons[declaration->kind].symbol);
        json_array_append_new(symbols, symbol);
        if (!is_tree) {
            const char *owner = declaration->owner ? declaration->owner->name->text : NULL;
            json_put(symbol, "{so ss*}", "location", location_json(request, place), "containerName",
                     owner);
            add_symbols(request, symbols, declaration->children, false);
            continue;
        }
        json_put(symbol, "{ss so so so}", "detail", name_noun(declaration->kind), "range",
                 range_json(place), "selectionRange",
                 range_json(scalar_place(name, 0, strlen(name->text))), "children",
                 add_symbols(request, json_array(), declaration->children, true));
    }
    return symbols;
}

json_t *answer_symbols(Request *request)
{
    json_t *takes_tree =
        client_capability(request, "textDocument.documentSymbol.hierarchicalDocumentSymbolSupport");
    return add_symbols(request, json_array(), file_outline(request->file)->top,
                       json_is_true(takes_tree));
}

json_t *answer_prepare_rename(Request *request)
{
    const char *name = NULL;
    MentionList mentions = mentions_here(request, &name);
    return name ? json_pack("{so ss}", "range", range_json(mentions.items[0]->place), "placeholder",
                            name)
                : NULL;
}

json_t *answer_rename(Request *request)
{
    const char *name = json_text(request->params, "newName");
    if (!name) {
        return fail(request, ERROR_INVALID_PARAMS, "a rename needs `newName`");
    }
    Edit edit =
        edit_rename(request->arena, request->server->project, request->file, request->offset, name);
    return edit.refusal ? fail(request, ERROR_REQUEST_FAILED, edit.refusal)
                        : edit_json(request, edit);
}
