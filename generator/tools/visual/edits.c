/* From the steps of a gesture to new text, from there to the disk, and back again. */
#include "base/identifier.h"
#include "base/limits.h"
#include "tools/edit/assist.h"
#include "tools/edit/index.h"
#include "tools/scenario/scenario.h"
#include "tools/visual/session.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* ---- Steps ---- */

/* The files as some steps have left them. Nothing is on disk yet. */
typedef struct {
    Request *request;
    Project *first, *project;
    FileList edited;
} Draft;

/* It has a project of its own, so that the scenarios which it reads are not watched from then on.
 */
static Draft new_draft(Request *request)
{
    const Snapshot *now = request->session->now;
    Project *project = project_with(request->arena, now->project, now->files);
    return (Draft){request, .first = project, project};
}

/* The number of a file, and then keys and indexes. NULL if it leads nowhere. */
static const Syntax *find_value(const Draft *draft, const json_t *path)
{
    FileList files = draft->request->session->now->files;
    size_t number = (size_t)json_integer_value(json_array_get(path, 0));
    File *file = json_array_size(path) > 0 && number < files.count
                     ? project_file(draft->project, files.items[number]->source.path)
                     : NULL;
    const Syntax *value = file ? file_tree(file)->root : NULL;
    for (size_t i = 1; value && i < json_array_size(path); i++) {
        const json_t *step = json_array_get(path, i);
        size_t index = (size_t)json_integer_value(step);
        index = json_is_integer(step) ? index : SIZE_MAX;
        value = json_is_string(step)         ? syntax_get(value, json_string_value(step))
                : index < value->items.count ? value->items.items[index]
                                             : NULL;
    }
    return value;
}

static const Syntax *value_of_json(Arena *arena, const json_t *json)
{
    char *text = json_dumps(json, JSON_ENCODE_ANY);
    const Syntax *value = text ? parse_value(arena, arena_string(arena, text)) : NULL;
    free(text);
    return value;
}

static Edit fix_for(Arena *arena, const Snapshot *now, const json_t *step)
{
    size_t message = (size_t)number_in(step, "message");
    size_t index = (size_t)number_in(step, "index");
    QuickFixList fixes =
        message < now->diagnostics->list.count
            ? quick_fixes(arena, now->project, now->diagnostics->list.items[message])
            : (QuickFixList){0};
    return index < fixes.count ? fixes.items[index]->edit : edit_refuse(arena, "no such fix");
}

/* What was just added, and has no uses yet, takes any name: also one that the files use already,
 * which is how a missing variable is declared or a base's value replaced. A rename refuses both. */
static Edit rename_value(const Draft *draft, const Syntax *at, const char *text, bool is_new)
{
    Arena *arena = draft->request->arena;
    const Syntax *name = at->key && declaration_of(at->key) ? at->key : at;
    size_t offset = name->start + is_quoted(name);
    if (!is_new || !is_identifier(text) ||
        find_usage(arena, draft->project, name->file, offset).mentions.count > 1) {
        return edit_rename(arena, draft->project, name->file, offset, text);
    }
    return name == at ? edit_replace(arena, at, new_scalar(arena, text))
                      : edit_move(arena, at, at->parent, at->index, text);
}

static Edit edit_for(const Draft *draft, const json_t *step)
{
    Arena *arena = draft->request->arena;
    const char *verb = json_text(step, "verb") ? json_text(step, "verb") : "";
    const char *key = json_text(step, "key");
    size_t index = (size_t)number_in(step, "index");
    const Syntax *at = find_value(draft, json_object_get(step, "at"));
    const Syntax *source = find_value(draft, json_object_get(step, "source"));
    const Syntax *value = source ? source : value_of_json(arena, json_object_get(step, "value"));
    if (text_equal(verb, "fix") && draft->edited.count == 0) {
        return fix_for(arena, draft->request->session->now, step);
    }
    if (at && text_equal(verb, "remove")) {
        return edit_remove(arena, at);
    }
    if (at && value && text_equal(verb, "add")) {
        return edit_add(arena, at, index, key, value);
    }
    if (at && value && text_equal(verb, "set")) {
        return key ? edit_set(arena, at, key, value) : edit_replace(arena, at, value);
    }
    if (at && source && text_equal(verb, "move")) {
        return edit_move(arena, source, at, index, key);
    }
    if (at && key && text_equal(verb, "wrap")) {
        return edit_wrap(arena, at, key);
    }
    if (at && key && text_equal(verb, "rename")) {
        return rename_value(draft, at, key, json_is_true(json_object_get(step, "isNew")));
    }
    return edit_refuse(arena, "what this edit is about is not in the file");
}

static bool make_edit(Draft *draft, Edit edit)
{
    Arena *arena = draft->request->arena;
    if (edit.refusal) {
        return refuse(draft->request, "%s", edit.refusal);
    }
    FileList files = edited_files(arena, edit);
    for (size_t i = 0; i < files.count; i++) {
        files.items[i] = edit_apply(arena, edit, files.items[i]);
        size_t place = 0;
        while (place < draft->edited.count &&
               !text_equal(draft->edited.items[place]->source.path, files.items[i]->source.path)) {
            place++;
        }
        if (place == draft->edited.count) {
            PUSH(arena, draft->edited, NULL);
        }
        draft->edited.items[place] = files.items[i];
    }
    draft->project = project_with(arena, draft->project, files);
    return true;
}

static bool make_steps(Draft *draft, Request *request)
{
    *draft = new_draft(request);
    const json_t *steps = json_object_get(request->body, "steps");
    for (size_t i = 0; i < json_array_size(steps); i++) {
        if (!make_edit(draft, edit_for(draft, json_array_get(steps, i)))) {
            return false;
        }
    }
    return true;
}

/* ---- History ---- */

/* One file before an edit and after it. Only what differs is kept. An empty file is none. */
struct Difference {
    const char *path;
    size_t start;
    const char *middles[2];
    uint64_t hashes[2];
};

static const char *first_text(const Draft *draft, const char *path)
{
    const File *file = project_file(draft->first, path);
    return file ? file->source.text : "";
}

static Difference *change_of(Arena *arena, const char *path, const char *before, const char *after)
{
    size_t start = 0;
    size_t ends[] = {strlen(before), strlen(after)};
    while (before[start] && before[start] == after[start]) {
        start++;
    }
    for (; ends[0] > start && ends[1] > start && before[ends[0] - 1] == after[ends[1] - 1];
         ends[0]--) {
        ends[1]--;
    }
    return MAKE(arena, Difference, arena_string(arena, path), start,
                {arena_copy(arena, before + start, ends[0] - start),
                 arena_copy(arena, after + start, ends[1] - start)},
                {string_hash(before), string_hash(after)});
}

/* The file's text if it may be replaced. A read-only one is not checked out of version control. */
static const char *text_to_replace(Request *request, const char *path, uint64_t hash)
{
    const Source *bytes = read_file_up_to(request->arena, path, LIMIT_BYTES);
    FILE *stream = bytes ? fopen(path, "r+b") : NULL;
    if (stream ? fclose(stream) != 0 : errno != ENOENT) {
        return refuse(request, "cannot write `%s`: %s", path_name(path), strerror(errno));
    }
    if (bytes && strlen(bytes->text) != bytes->length) {
        return refuse(request, "`%s` is not in UTF-8; save it as that first", path_name(path));
    }
    if (string_hash(bytes ? bytes->text : "") != hash) {
        return refuse(request, "`%s` has changed on disk since, and that would be lost",
                      path_name(path));
    }
    return bytes ? bytes->text : "";
}

/* Takes the files to one side of the changes, if they are all on the other. */
static bool write_side(Request *request, DifferenceList changes, int side)
{
    OutputList outputs = {0};
    EACH (const Difference, change, changes) {
        const char *text = text_to_replace(request, change->path, change->hashes[!side]);
        if (!text) {
            return false;
        }
        add_output(request->arena, &outputs, change->path,
                   CONCAT(request->arena, arena_copy(request->arena, text, change->start),
                          change->middles[side],
                          text + change->start + strlen(change->middles[!side])));
    }
    if (!write_outputs(request->arena, request->diagnostics, outputs)) {
        return false;
    }
    EACH (const Output, output, outputs) {
        if (output->length == 0) {
            remove(output->path);
        }
    }
    refresh(request->session);
    return true;
}

static bool commit(const Draft *draft)
{
    Session *session = draft->request->session;
    DifferenceList *changes = NEW(session->arena, DifferenceList);
    EACH (const File, file, draft->edited) {
        const char *path = file->source.path;
        if (!text_equal(first_text(draft, path), file->source.text)) {
            PUSH(session->arena, *changes,
                 change_of(session->arena, path, first_text(draft, path), file->source.text));
        }
    }
    if (changes->count == 0 || !write_side(draft->request, *changes, 1)) {
        return false;
    }
    session->history.count = session->done++;
    PUSH(session->arena, session->history, changes);
    return true;
}

json_t *answer_edit(Request *request)
{
    Draft draft;
    if (make_steps(&draft, request)) {
        commit(&draft);
    }
    return NULL;
}

json_t *answer_undo(Request *request)
{
    Session *session = request->session;
    session->done -=
        session->done > 0 && write_side(request, *session->history.items[session->done - 1], 0);
    return NULL;
}

json_t *answer_redo(Request *request)
{
    Session *session = request->session;
    session->done += session->done < session->history.count &&
                     write_side(request, *session->history.items[session->done], 1);
    return NULL;
}

/* ---- Edits that are only tried ---- */

/* At the end of the value at `at`, or of its key. */
json_t *answer_completions(Request *request)
{
    Draft draft;
    const Syntax *value = make_steps(&draft, request)
                              ? find_value(&draft, json_object_get(request->body, "at"))
                              : NULL;
    value = value && json_is_true(json_object_get(request->body, "isKey")) ? value->key : value;
    if (!value) {
        return NULL;
    }
    Arena *arena = request->arena;
    Completions found = complete(arena, draft.project, value->file, value->end - is_quoted(value));
    json_t *items = json_array();
    EACH (const Completion, item, found.items) {
        if (item->kind != NAME_KEY && !(value->is_key && syntax_get(value->parent, item->text))) {
            json_add(items, "{ss so so}", "text", item->text, "summary",
                     json_printable(arena, item->summary), "doc", json_printable(arena, item->doc));
        }
    }
    return json_pack("{so so}", "typed", json_printable(arena, place_text(arena, found.place)),
                     "completions", items);
}

json_t *answer_preview(Request *request)
{
    Draft draft;
    File *entry = make_steps(&draft, request)
                      ? project_file(draft.project, request->session->options->path)
                      : NULL;
    const Analysis *analysis = entry ? project_analysis(draft.project, entry) : NULL;
    json_t *page =
        analysis && analysis->program ? model_to_json(request->arena, analysis->model) : NULL;
    json_t *result = json_pack("{sO*}", "curves", json_object_get(page, "curves"));
    json_decref(page);
    return result;
}

/* ---- What was played ---- */

/* The agent in play has not had what the top of the file says, so `afresh` takes that back. */
static const Syntax *steps_for(Request *request, const Syntax *root)
{
    json_t *steps = json_array();
    const char *key = NULL;
    json_t *undoing = NULL;
    json_object_foreach(json_object_get(request->body, "afresh"), key, undoing)
    {
        if (syntax_get(root, "before") || syntax_get(root, key)) {
            json_array_extend(steps, undoing);
        }
    }
    json_array_extend(steps, json_object_get(request->body, "steps"));
    const Syntax *value = value_of_json(request->arena, steps);
    json_decref(steps);
    return value;
}

static json_t *try_scenario(Request *request, const char *path, const char *title)
{
    const EditorOptions *options = request->session->options;
    ScenarioRun *run =
        run_scenarios(request->arena, request->diagnostics, path,
                      &(ScenarioOptions){options->parse, .definition = options->path});
    if (!run) {
        return NULL;
    }
    const char *failure = NULL;
    EACH (const Verdict, verdict, run->verdicts) {
        if (verdict->breach.claim && text_equal(verdict->scenario->title, title)) {
            failure = arena_format(request->arena, "expected %s, but found %s",
                                   verdict->breach.expected, verdict->breach.actual);
        }
    }
    end_scenarios(run);
    return json_pack("{so so}", "file", json_printable(request->arena, path_name(path)), "failure",
                     json_printable(request->arena, failure));
}

static const char *unused_title(Arena *arena, const Syntax *scenarios)
{
    const char *title = "as played";
    for (int number = 2; syntax_get(scenarios, title); number++) {
        title = arena_format(arena, "as played %d", number);
    }
    return title;
}

json_t *answer_scenario(Request *request)
{
    static const char NEW_FILE[] = "scenarios:\n  placeholder of a new file:\n    - run: 1s\n";
    Arena *arena = request->arena;
    const char *path = canonical_path(arena, request->session->options->scenarios.items[0]);
    Draft draft = new_draft(request);
    bool is_new = !*first_text(&draft, path);
    File *file = is_new ? file_create(arena, (Source){path, NEW_FILE, strlen(NEW_FILE)})
                        : project_file(draft.project, path);
    const Syntax *root = file_tree(file)->root;
    const Syntax *scenarios = syntax_get(root, "scenarios");
    const Syntax *steps = steps_for(request, root);
    const char *title = json_text(request->body, "title");
    if (!scenarios || !title || !steps) {
        return refuse(request, "`%s` needs `scenarios`, and a scenario a title", path_name(path));
    }
    title = *title ? title : unused_title(arena, scenarios);
    bool is_made = make_edit(&draft, edit_add(arena, scenarios, SIZE_MAX, title, steps));
    if (is_made && is_new) {
        scenarios = syntax_get(file_tree(draft.edited.items[0])->root, "scenarios");
        is_made = make_edit(&draft, edit_remove(arena, scenarios->items.items[0]));
    }
    return is_made && commit(&draft) ? try_scenario(request, path, title) : NULL;
}
