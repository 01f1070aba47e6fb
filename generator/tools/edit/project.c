#include "tools/edit/project.h"

#include "base/files.h"
#include "base/limits.h"
#include "base/system.h"
#include "base/text.h"
#include "check/check.h"
#include "read/steps.h"
#include "tools/edit/syntax.h"
#include "tools/scenario/scenario.h"

#include <string.h>

typedef struct {
    const char *path;
    const Source *bytes; /* NULL if it could not be read */
    File *file;
} Slot;

struct Project {
    Arena *arena;
    Workspace workspace;
    Map slots;          /* by canonical path, and by each path that has led there */
    LIST(Slot) on_disk; /* those that are not buffers */
    Map analyses;
    bool is_trial;
};

/* ---- Files ---- */

static void fill_listing(Listing *listing)
{
    Arena *scratch = arena_create();
    StringList waiting = {0};
    Map seen = {0};
    size_t count = 0;
    PUSH_ALL(scratch, waiting, listing->folders);
    for (size_t i = 0; i < waiting.count && count <= LIMIT_WORKSPACE_FILES; i++) {
        const char *folder = system_real_path(scratch, waiting.items[i]);
        StringList names = folder && map_add(scratch, &seen, folder)
                               ? system_list_folder(scratch, folder)
                               : (StringList){0};
        count += names.count;
        EACH (const char, name, names) {
            const char *path = path_join(scratch, folder, name);
            if (name[0] != '.' && is_yaml_path(name)) {
                PUSH(listing->arena, listing->paths, arena_string(listing->arena, path));
            } else if (name[0] != '.' && system_file_kind(path) == FILE_FOLDER) {
                PUSH(scratch, waiting, path);
            }
        }
    }
    listing->is_filled = true;
    listing->is_partial = count > LIMIT_WORKSPACE_FILES;
    SORT(listing->paths, compare_strings);
    arena_destroy(scratch);
}

Project *project_create(Arena *arena, Workspace workspace)
{
    Project *project = MAKE(arena, Project, arena, .workspace = workspace);
    EACH (const Source, buffer, workspace.buffers) {
        Slot *slot = MAKE(arena, Slot, canonical_path(arena, buffer->path), .bytes = buffer);
        map_put(arena, &project->slots, slot->path, slot);
    }
    return project;
}

Project *project_with(Arena *arena, const Project *project, FileList edited)
{
    Workspace workspace = project->workspace;
    workspace.buffers = (SourceList){0};
    PUSH_ALL(arena, workspace.buffers, project->workspace.buffers);
    EACH (const File, file, edited) {
        PUSH(arena, workspace.buffers, &file->source);
    }
    Project *trial = project_create(arena, workspace);
    trial->is_trial = true;
    return trial;
}

const Workspace *project_workspace(const Project *project)
{
    return &project->workspace;
}

bool project_is_current(const Project *project)
{
    EACH (const Slot, slot, project->on_disk) {
        if (!file_is_as_read(slot->path, slot->bytes)) {
            return false;
        }
    }
    return true;
}

/* UTF-16 is edited as UTF-8. What is no text at all stays as it is, for the compiler to report. */
static Source as_utf8(Arena *arena, const char *path, const Source *bytes)
{
    const Source *decoded = NULL;
    if ((unsigned char)bytes->text[0] >= 0xfe) {
        decoded = decode_source(arena, diagnostics_create(arena), path, bytes->text, bytes->length);
    }
    return decoded ? *decoded : (Source){path, bytes->text, bytes->length};
}

File *project_file(Project *project, const char *path)
{
    Arena *arena = project->arena;
    Slot *slot = map_get(&project->slots, path);
    if (!slot) {
        const char *canonical = canonical_path(arena, path);
        slot = map_get(&project->slots, canonical);
        if (!slot) {
            slot = MAKE(arena, Slot, canonical, .bytes = read_regular_file(arena, canonical));
            map_put(arena, &project->slots, canonical, slot);
            PUSH(arena, project->on_disk, slot);
        }
        map_put(arena, &project->slots, arena_string(arena, path), slot);
    }
    if (slot->bytes && !slot->file) {
        slot->file = file_create(arena, as_utf8(arena, slot->path, slot->bytes));
    }
    return slot->file;
}

Place project_place(Project *project, Span span)
{
    File *file = span.source ? project_file(project, span.source->path) : NULL;
    return file ? file_place(file, span) : (Place){0};
}

bool has_file(FileList files, const File *file)
{
    EACH (const File, other, files) {
        if (other == file) {
            return true;
        }
    }
    return false;
}

/* ---- Observing the compiler ---- */

typedef struct {
    Observer observer;
    Arena *arena;
    Project *project;
    Analysis *analysis;
} Recorder;

static const Source *supply_file(Observer *observer, const char *path)
{
    const Recorder *recorder = (Recorder *)observer;
    File *file = project_file(recorder->project, path);
    if (file && !has_file(recorder->analysis->files, file)) {
        PUSH(recorder->arena, recorder->analysis->files, file);
    }
    return file && file->source.length <= LIMIT_BYTES ? &file->source : NULL;
}

static void record_name(Observer *observer, Span span, size_t skip, const char *name, Span declared)
{
    const Recorder *recorder = (Recorder *)observer;
    Resolution *resolution = MAKE(recorder->arena, Resolution, span, declared, skip, name);
    PUSH(recorder->arena, recorder->analysis->resolutions, resolution);
}

/* ---- How files belong together ---- */

/* These two look at the text first, to spare a large definition a second reading. */

static bool is_scenario(File *file)
{
    return strstr(path_name(file->source.path), ".test.") ||
           (strstr(file->source.text, "scenarios") &&
            syntax_get(file_tree(file)->root, "scenarios"));
}

bool is_library(File *file)
{
    const char *text = file->source.text;
    if (strstr(text, "\nstates:") || strstr(text, "\ntree:") || is_scenario(file)) {
        return false;
    }
    const Syntax *root = file_tree(file)->root;
    for (size_t i = 0; root && root->kind == SYNTAX_MAP && i < root->items.count; i++) {
        const Syntax *value = root->items.items[i];
        if (value->shape && !shape_within(&included_shape, key_text(value))) {
            return false;
        }
    }
    return true;
}

static File *named_file(Arena *arena, Project *project, const Syntax *name)
{
    StringList folders = project->workspace.options.include_folders;
    const char *beside = path_folder(arena, name->file->source.path);
    File *found = NULL;
    for (size_t i = 0; i <= folders.count && !found && *name->text; i++) {
        found =
            project_file(project, path_join(arena, i ? folders.items[i - 1] : beside, name->text));
    }
    return found;
}

Place file_named_at(Arena *arena, Project *project, File *file, size_t offset)
{
    const Syntax *name = syntax_at(file, offset);
    const Syntax *entry = name && !name->key && !name->is_key ? name->parent : name;
    bool is_path =
        entry && entry->key && is_among(entry->key->text, "|include|extends|definition|");
    File *named = is_path ? named_file(arena, project, name) : NULL;
    return named ? file_place(named, (Span){0}) : (Place){0};
}

static void reach(Arena *arena, Project *project, FileList *files, File *file, int depth)
{
    if (!file || has_file(*files, file) || depth > LIMIT_INCLUDE_DEPTH) {
        return;
    }
    PUSH(arena, *files, file);
    const Syntax *root = file_tree(file)->root;
    bool is_test = depth == 0 && is_scenario(file);
    const Syntax *base = unaliased(syntax_get(root, "extends"));
    reach(arena, project, files, base ? named_file(arena, project, base) : NULL, depth + 1);
    const Syntax *named = unaliased(syntax_get(root, is_test ? "definition" : "include"));
    if (named) {
        reach(arena, project, files, named_file(arena, project, named), depth + 1);
        EACH (const Syntax, name, named->items) {
            reach(arena, project, files, named_file(arena, project, unaliased(name)), depth + 1);
        }
    } else if (is_test) {
        Recorder recorder = {{.read = supply_file}, arena, project, &(Analysis){0}};
        Diagnostics unheard = {arena, .observer = &recorder.observer};
        const char *path =
            scenario_definition(arena, &unheard, file->source.path, &(Yaml){.kind = YAML_MAP});
        reach(arena, project, files, path ? project_file(project, path) : NULL, depth + 1);
    }
}

FileList project_reach(Arena *arena, Project *project, File *entry)
{
    FileList files = {0};
    reach(arena, project, &files, entry, 0);
    return files;
}

/* Those whose name or text has the file's stem, and so on from them. Few of the rest need parsing.
 */
static FileList find_suspects(Arena *arena, Project *project, File *file)
{
    SourceList buffers = project->workspace.buffers;
    Listing *listing = project->workspace.listing;
    if (!listing->is_filled) {
        fill_listing(listing);
    }
    FileList suspects = {0};
    PUSH(arena, suspects, file);
    for (size_t done = 0; done < suspects.count; done++) {
        const char *stem = path_stem(arena, suspects.items[done]->source.path);
        for (size_t i = 0; i < buffers.count + listing->paths.count; i++) {
            File *other =
                project_file(project, i < buffers.count ? buffers.items[i]->path
                                                        : listing->paths.items[i - buffers.count]);
            const char *text = other ? other->source.text : "";
            if (other &&
                (strstr(text, "include") || strstr(text, "extends") || strstr(text, "scenarios")) &&
                (strstr(text, stem) || text_starts_with(path_name(other->source.path), stem)) &&
                !has_file(suspects, other)) {
                PUSH(arena, suspects, other);
            }
        }
    }
    return suspects;
}

FileList project_entries(Arena *arena, Project *project, File *file)
{
    FileList suspects = find_suspects(arena, project, file);
    FileList entries = {0};
    for (int wants_scenarios = 0; wants_scenarios <= 1; wants_scenarios++) {
        EACH (File, suspect, suspects) {
            if (is_scenario(suspect) == wants_scenarios && !is_library(suspect) &&
                (suspect == file || has_file(project_reach(arena, project, suspect), file))) {
                PUSH(arena, entries, suspect);
            }
        }
        /* A definition may have no body, and then looks like a library. */
        for (size_t i = 0; entries.count == 0 && is_library(file) && i < suspects.count; i++) {
            File *suspect = suspects.items[suspects.count - 1 - i];
            if (is_library(suspect) && has_file(project_reach(arena, project, suspect), file)) {
                PUSH(arena, entries, suspect);
            }
        }
    }
    return entries;
}

File *project_home(Arena *arena, Project *project, File *file)
{
    FileList entries = is_library(file) ? project_entries(arena, project, file) : (FileList){0};
    return entries.count > 0 ? entries.items[0] : file;
}

/* ---- Running the compiler ---- */

/* As `etho check` does. Says whether the definition has no error. */
static bool compile(Recorder *recorder, const char *path)
{
    Arena *arena = recorder->arena;
    Diagnostics *own = diagnostics_within(recorder->analysis->diagnostics);
    Model *model = parse_definition(arena, own, path, &recorder->project->workspace.options);
    if (model) {
        check_model(arena, own, model);
    }
    Program *program = model && own->errors == 0 ? program_of(arena, own, model) : NULL;
    own->observer = NULL;
    recorder->analysis->model = model;
    recorder->analysis->program = own->errors == 0 ? program : NULL;
    diagnostics_pass_on(own, recorder->analysis->diagnostics);
    return recorder->analysis->program;
}

const Analysis *project_analysis(Project *project, File *entry)
{
    Arena *arena = project->arena;
    const char *path = entry->source.path;
    Analysis *analysis = map_get(&project->analyses, path);
    if (analysis) {
        return analysis;
    }
    analysis = MAKE(arena, Analysis, entry, .diagnostics = diagnostics_create(arena));
    map_put(arena, &project->analyses, path, analysis);
    Recorder recorder = {{supply_file, record_name, project->is_trial}, arena, project, analysis};
    Diagnostics *diagnostics = analysis->diagnostics;
    diagnostics->observer = &recorder.observer;
    if (is_scenario(entry)) {
        const Yaml *file = read_scenario_file(arena, diagnostics, path);
        const char *definition = file ? scenario_definition(arena, diagnostics, path, file) : NULL;
        if (definition && compile(&recorder, definition)) {
            parse_script(arena, diagnostics, file, analysis->model, NULL);
        }
    } else {
        compile(&recorder, path);
    }
    diagnostics->observer = NULL;
    return analysis;
}
