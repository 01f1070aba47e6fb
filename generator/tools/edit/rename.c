#include "tools/edit/assist.h"

#include "base/identifier.h"
#include "base/limits.h"
#include "base/text.h"
#include "tools/edit/index.h"

#include <string.h>

typedef struct {
    Arena *arena;
    Project *project;
    Usage usage;
    const char *name; /* the new one */
    Edit edit;
} Renaming;

FileList edited_files(Arena *arena, Edit edit)
{
    FileList files = {0};
    EACH (const Splice, splice, edit.splices) {
        if (!has_file(files, splice->place.file)) {
            PUSH(arena, files, splice->place.file);
        }
    }
    return files;
}

/* `enemy.yaml:12: the message`, or NULL. */
static const char *first_error(Arena *arena, Project *project, const Analysis *analysis)
{
    EACH (const Diagnostic, message, analysis->diagnostics->list) {
        Place place = project_place(project, message->span);
        if (!code_is_warning(message->code)) {
            const File *file = place.file ? place.file : analysis->entry;
            return arena_format(arena, "%s: %s", describe_place(arena, file, place.start),
                                message->text);
        }
    }
    return NULL;
}

/* ---- `was` ---- */

static bool is_in_saves(const Renaming *renaming, const Declaration *declaration)
{
    bool is_in_saves = false;
    EACH (const Analysis, analysis, renaming->usage.analyses) {
        is_in_saves |=
            analysis->model->target.saves && has_file(analysis->files, declaration->name->file);
    }
    return is_in_saves && shape_within(declaration->details->shape, "was");
}

/* A thing that gets an earlier name back must no longer have it in `was`. */
static Edit record_old_name(const Renaming *renaming, const Declaration *declaration)
{
    Arena *arena = renaming->arena;
    const Syntax *details = declaration->details;
    const Syntax *old = new_scalar(arena, renaming->usage.name);
    const Syntax *was = syntax_get(details, "was");
    if (details == declaration->name) {
        Syntax *whole = new_collection(arena, SYNTAX_MAP);
        add_new_entry(arena, whole, "name", new_scalar(arena, renaming->name));
        add_new_entry(arena, whole, "was", old);
        return edit_replace(arena, details, whole);
    }
    if (!was || text_equal(was->text, renaming->name)) {
        return edit_set(arena, details, "was", old);
    }
    EACH (const Syntax, earlier, was->items) {
        if (text_equal(earlier->text, renaming->name)) {
            return edit_replace(arena, earlier, old);
        }
    }
    return edit_add(arena, was, SIZE_MAX, NULL, old);
}

static void rename_mention(Renaming *renaming, const Mention *mention)
{
    Arena *arena = renaming->arena;
    Place place = mention->place;
    const Declaration *declaration = declaration_at(place);
    bool has_was = declaration && is_in_saves(renaming, declaration);
    if (mention->is_doubtful) {
        renaming->edit.refusal =
            arena_format(arena, "the `%s` at %s is never used, so it is unclear what it names",
                         renaming->usage.name, describe_place(arena, place.file, place.start));
    }
    if (!has_was || declaration->details != declaration->name) {
        edit_splice(arena, &renaming->edit, place, renaming->name);
    }
    Edit was = has_was ? record_old_name(renaming, declaration) : (Edit){0};
    EACH (const Splice, splice, was.splices) {
        edit_splice(arena, &renaming->edit, splice->place, splice->text);
    }
    if (was.refusal) {
        renaming->edit.refusal = arena_format(arena, "saves need a `was`, but %s", was.refusal);
    }
}

/* ---- Checking the result ---- */

static int compare_mentions(const void *left, const void *right)
{
    Place a = (*(Mention *const *)left)->place;
    Place b = (*(Mention *const *)right)->place;
    int order = a.file == b.file ? 0 : strcmp(a.file->source.path, b.file->source.path);
    return order ? order : (a.start > b.start) - (a.start < b.start);
}

/* The mentions of both names, in an order that renaming does not change. */
static MentionList mentions_of_both(const Renaming *renaming, Project *project, File *entry)
{
    const Analysis *analysis = project_analysis(project, entry);
    MentionList all = find_mentions(renaming->arena, project, analysis, renaming->usage.name);
    MentionList more = find_mentions(renaming->arena, project, analysis, renaming->name);
    PUSH_ALL(renaming->arena, all, more);
    SORT(all, compare_mentions);
    return all;
}

/* Which mention is the declaration. Several may share its place, so that place is counted from the
 * first. */
static size_t rank_of(MentionList sorted, Place declared)
{
    const Mention *wanted = &(Mention){.place = declared};
    size_t low = 0;
    for (size_t high = sorted.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (compare_mentions(&sorted.items[middle], &wanted) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* One place can have several mentions in any order, so the ranks that each place names are summed.
 */
static const char *find_change(const Renaming *renaming, MentionList before, MentionList after)
{
    size_t balance = 0;
    for (size_t i = 0; i < before.count; i++) {
        const Mention *mention = before.items[i];
        bool is_last = i + 1 == before.count || compare_mentions(&mention, &before.items[i + 1]);
        balance += rank_of(before, mention->declared);
        balance -= i < after.count ? rank_of(after, after.items[i]->declared) : SIZE_MAX;
        if ((is_last && balance != 0) || (i + 1 == before.count && after.count > before.count)) {
            return arena_format(
                renaming->arena, "the name at %s would mean something else",
                describe_place(renaming->arena, mention->place.file, mention->place.start));
        }
    }
    return NULL;
}

/* A name that is new to the files can capture nothing, so it is enough that all still resolves. */
static const char *find_problem(const Renaming *renaming, const Analysis *before, Project *after,
                                File *entry)
{
    Arena *arena = renaming->arena;
    const Analysis *result = project_analysis(after, entry);
    const char *error = first_error(arena, after, result);
    if (error || (result->resolutions.count == before->resolutions.count &&
                  find_mentions(arena, renaming->project, before, renaming->name).count == 0)) {
        return error;
    }
    return find_change(renaming, mentions_of_both(renaming, renaming->project, before->entry),
                       mentions_of_both(renaming, after, entry));
}

static const char *check_result(const Renaming *renaming)
{
    Arena *arena = renaming->arena;
    FileList edited = edited_files(arena, renaming->edit);
    for (size_t i = 0; i < edited.count; i++) {
        edited.items[i] = edit_apply(arena, renaming->edit, edited.items[i]);
    }
    Project *after = project_with(arena, renaming->project, edited);
    EACH (const Analysis, analysis, renaming->usage.analyses) {
        File *entry = project_file(after, analysis->entry->source.path);
        const char *problem =
            entry ? find_problem(renaming, analysis, after, entry) : "a file is gone";
        if (problem) {
            return arena_format(arena, "it cannot be called `%s`: %s", renaming->name, problem);
        }
    }
    return NULL;
}

Edit edit_rename(Arena *arena, Project *project, File *file, size_t offset, const char *name)
{
    Renaming renaming = {arena, project, find_usage(arena, project, file, offset), .name = name};
    if (!renaming.usage.name) {
        return edit_refuse(arena, "there is no name here that the definition declares");
    }
    if (!is_identifier(name)) {
        return edit_refuse(arena, "a name has letters, digits and `_`, and starts with no digit");
    }
    if (project_workspace(project)->listing->is_partial) {
        return edit_refuse(arena, "the workspace has more than %d files; open a smaller folder",
                           LIMIT_WORKSPACE_FILES);
    }
    EACH (const Analysis, analysis, renaming.usage.analyses) {
        const char *error = first_error(arena, project, analysis);
        if (error) {
            return edit_refuse(
                arena, "an error may hide a use of the name, so correct it first: %s", error);
        }
    }
    if (text_equal(name, renaming.usage.name)) {
        return renaming.edit;
    }
    EACH (const Mention, mention, renaming.usage.mentions) {
        rename_mention(&renaming, mention);
    }
    const char *refusal = renaming.edit.refusal ? renaming.edit.refusal : check_result(&renaming);
    return refusal ? (Edit){.refusal = refusal} : renaming.edit;
}
