#include "tools/import/asset.h"

#include "base/decimal.h"
#include "base/files.h"
#include "base/system.h"

#include <math.h>
#include <string.h>

enum {
    DEEPEST_IN_A_PROJECT = 64,
    DEEPEST_ELSEWHERE = 2,
    DEEPEST_BLEND = 32,
    USUAL_FRAME_RATE = 30
};

static const Clip no_clip = {CLIP_NONE, 1, 0, LOOPING_YES};
static const Clip unknown_clip = {CLIP_UNKNOWN, 1, 0, LOOPING_UNKNOWN};

/* ---- The project's files ---- */

static void note_guid(Clips *clips, Arena *scratch, const char *meta_path)
{
    Arena *arena = clips->asset->arena;
    const char *path = arena_copy(scratch, meta_path, strlen(meta_path) - strlen(".meta"));
    bool may_hold_clips =
        is_among(upper_case(scratch, path_extension(path)),
                 "|.ANIM|.ASSET|.CONTROLLER|.PLAYABLE|.FBX|.DAE|.BLEND|.MA|.MB|.MAX|.3DS|");
    const Source *meta = may_hold_clips && system_file_kind(meta_path) == FILE_REGULAR
                             ? read_file(scratch, meta_path)
                             : NULL;
    const char *guid = meta ? strstr(meta->text, "guid: ") : NULL;
    if (guid) {
        guid += strlen("guid: ");
        map_put(arena, &clips->paths, arena_copy(arena, guid, strcspn(guid, " \r\n")),
                arena_string(arena, path));
    }
}

/* `seen` has real paths, since links can lead in a circle. Unity skips hidden folders too. */
static void search_folder(Clips *clips, const char *folder, int depth, Map *seen)
{
    Arena *arena = clips->asset->arena;
    const char *real = system_real_path(arena, folder);
    StringList names =
        real && map_add(arena, seen, real) ? system_list_folder(arena, real) : (StringList){0};
    EACH (const char, name, names) {
        Arena *scratch = arena_create();
        const char *path = path_join(scratch, real, name);
        if (text_ends_with(name, ".meta")) {
            note_guid(clips, scratch, path);
        } else if (depth > 0 && *name != '.' && !text_ends_with(name, "~") &&
                   system_file_kind(path) == FILE_FOLDER) {
            search_folder(clips, path, depth - 1, seen);
        }
        arena_destroy(scratch);
    }
}

static void search_project(Clips *clips)
{
    static const char *const tops[] = {"Assets", "Packages", "Library/PackageCache"};
    Arena *arena = clips->asset->arena;
    const char *path = system_real_path(arena, clips->asset->whole.source->path);
    Map seen = {0};
    for (size_t end = 1; path && path[end]; end++) {
        const char *folder = system_is_separator(path[end]) ? arena_copy(arena, path, end) : "";
        for (size_t i = 0; i < COUNT_OF(tops) && is_among(path_name(folder), "|Assets|Packages|");
             i++) {
            search_folder(clips, path_join(arena, path_folder(arena, folder), tops[i]),
                          DEEPEST_IN_A_PROJECT, &seen);
        }
    }
    if (path && system_file_kind(path) == FILE_REGULAR) {
        search_folder(clips, path_folder(arena, path), DEEPEST_ELSEWHERE, &seen);
    }
    clips->is_searched = true;
}

/* ---- What a file says of a clip. What is wrong in it only leaves the clip unknown. ---- */

static double number_in(const Yaml *map, const char *key, double fallback)
{
    double number = 0;
    bool is_read = decimal_read(scalar_of(yaml_get(map, key)), &number) && fabs(number) < 1e9;
    return is_read ? number : fallback;
}

static Clip clip_with(const Yaml *settings)
{
    double seconds = number_in(settings, "m_StopTime", 1) - number_in(settings, "m_StartTime", 0);
    Clip clip = seconds > 0 ? (Clip){.kind = CLIP_KNOWN, .seconds = seconds} : no_clip;
    clip.looping = number_in(settings, "m_LoopTime", 1) != 0 ? LOOPING_YES : LOOPING_NO;
    return clip;
}

/* The value of the first such key from `text` on, parsed by itself: a clip's curves can take many
 * megabytes. NULL if there is none. */
static const Yaml *read_block(Arena *arena, const char *text, const char *key)
{
    const char *found = strstr(text, arena_format(arena, " %s:", key));
    const char *start = found;
    while (found && start > text && start[-1] == ' ') {
        start--;
    }
    if (!found) {
        return NULL;
    }
    size_t indent = strspn(start, " ");
    const char *end = start + strcspn(start, "\n");
    while (*end && (strspn(end + 1, " ") > indent ||
                    (strspn(end + 1, " ") == indent && end[1 + indent] == '-'))) {
        end += 1 + strcspn(end + 1, "\n");
    }
    Diagnostics unheard = {.arena = arena};
    const Yaml *map = read_foreign_bytes(arena, &unheard, "", start, (size_t)(end - start));
    return map ? yaml_get(map, key) : NULL;
}

static Clip read_own_clip(Arena *arena, const char *text, const char *id)
{
    const char *header = arena_format(arena, "--- !u!74 &%s", id);
    const char *at = strstr(text, header);
    while (at && !strchr(" \r\n", at[strlen(header)])) {
        at = strstr(at + 1, header);
    }
    const Yaml *settings = at ? read_block(arena, at, "m_AnimationClipSettings") : NULL;
    return settings ? clip_with(settings) : unknown_clip;
}

/* The table has had one form since Unity 2019, and had another before. */
static const char *name_in_model(Arena *arena, const char *meta, const char *id)
{
    const Yaml *table = read_block(arena, meta, "internalIDToNameTable");
    for (size_t i = 0; table && i < table->items.count; i++) {
        const Yaml *first = yaml_get(table->items.items[i], "first");
        if (first && text_equal(scalar_of(yaml_get(first, "74")), id)) {
            return scalar_of(yaml_get(table->items.items[i], "second"));
        }
    }
    table = read_block(arena, meta, "fileIDToRecycleName");
    return scalar_of(table ? yaml_get(table, id) : NULL);
}

/* A model's clips do not loop until they are set to, which lists them. */
static Clip read_models_clip(Arena *arena, const char *meta, const char *id)
{
    const Yaml *list = read_block(arena, meta, "clipAnimations");
    const char *name = name_in_model(arena, meta, id);
    Clip clip = unknown_clip;
    clip.looping = list && list->items.count == 0 ? LOOPING_NO : LOOPING_UNKNOWN;
    for (size_t i = 0; list && i < list->items.count; i++) {
        const Yaml *entry = list->items.items[i];
        if (list->items.count == 1 || text_equal(scalar_of(yaml_get(entry, "internalID")), id) ||
            (*name && text_equal(scalar_of(yaml_get(entry, "name")), name))) {
            clip.frames =
                fmax(number_in(entry, "lastFrame", 0) - number_in(entry, "firstFrame", 0), 0);
            clip.seconds = clip.frames > 0 ? clip.frames / USUAL_FRAME_RATE : 1;
            clip.looping = number_in(entry, "loopTime", 0) != 0 ? LOOPING_YES : LOOPING_NO;
        }
    }
    return clip;
}

static Clip read_other_file(Clips *clips, const char *guid, const char *id)
{
    if (!clips->is_searched) {
        search_project(clips);
    }
    const char *path = map_get(&clips->paths, guid);
    Arena *scratch = arena_create();
    const Source *meta = path ? read_file(scratch, arena_format(scratch, "%s.meta", path)) : NULL;
    Clip clip = unknown_clip;
    if (meta && strstr(meta->text, "\nModelImporter:")) {
        clip = read_models_clip(scratch, meta->text, id);
    } else if (meta && system_file_kind(path) == FILE_REGULAR) {
        const Source *file = read_file(scratch, path);
        clip = file ? read_own_clip(scratch, file->text, id) : clip;
    }
    arena_destroy(scratch);
    return clip;
}

/* ---- Motions ---- */

static Clip find_within(Clips *clips, const Yaml *motion, int depth);

/* Of a blend, only that is known which holds for all of its motions. */
static Clip read_blend(Clips *clips, const Yaml *children, int depth)
{
    Clip blend = unknown_clip;
    for (size_t i = 0; i < children->items.count && depth < DEEPEST_BLEND; i++) {
        const Yaml *child = children->items.items[i];
        Clip clip = find_within(clips, yaml_get(child, "m_Motion"), depth + 1);
        bool is_plain = clip.kind == CLIP_KNOWN && fabs(number_in(child, "m_TimeScale", 1)) == 1;
        bool has_length =
            is_plain && (i == 0 || (blend.kind == CLIP_KNOWN && blend.seconds == clip.seconds));
        Looping looping = i == 0 || blend.looping == clip.looping ? clip.looping : LOOPING_UNKNOWN;
        blend = has_length ? clip : unknown_clip;
        blend.looping = looping;
    }
    return blend;
}

static Clip find_within(Clips *clips, const Yaml *motion, int depth)
{
    Arena *arena = clips->asset->arena;
    const char *id = id_of(motion);
    if (!id) {
        return no_clip;
    }
    const char *guid = scalar_of(yaml_get(motion, "guid"));
    const char *key = arena_format(arena, "%s %s", guid, id);
    Clip *clip = map_get(&clips->known, key);
    if (clip) {
        return *clip;
    }
    clip = COPY(arena, &unknown_clip);
    map_put(arena, &clips->known, key, clip);
    const Object *object = *guid ? NULL : map_get(&clips->asset->by_id, id);
    const Yaml *settings = object ? yaml_get(object->fields, "m_AnimationClipSettings") : NULL;
    const Yaml *children = object ? yaml_get(object->fields, "m_Childs") : NULL;
    if (*guid) {
        *clip = read_other_file(clips, guid, id);
    } else if (settings || children) {
        *clip = settings ? clip_with(settings) : read_blend(clips, children, depth);
    }
    return *clip;
}

Clip find_clip(Clips *clips, const Yaml *motion)
{
    return find_within(clips, motion, 0);
}
