/* A file that Unity has serialized as text: objects, which refer to each other by number. */
#pragma once

#include "base/map.h"
#include "base/text.h"
#include "read/document.h"

typedef struct {
    const char *id;   /* a signed 64-bit number, which only ever has to be compared */
    const char *kind; /* `AnimatorState` */
    const Yaml *fields;
} Object;

typedef struct {
    const char *what;
    size_t count;
} Omission;

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    Span whole; /* the file, without a line */
    LIST(const Object) objects;
    Map by_id;
    LIST(Omission) omissions;
} Asset;

/* NULL after an error. */
Asset *read_asset(Arena *arena, Diagnostics *diagnostics, const char *path);

/* A field that Unity always writes. If it is missing, which is reported, the value is empty. */
const Yaml *field(Asset *asset, const Yaml *map, const char *key);

/* These are for fields that older versions lack, and take NULL for one. */
const Yaml *list_of(Asset *asset, const Yaml *value);
const char *scalar_of(const Yaml *value);
double number_of(Asset *asset, const Yaml *value, double fallback);
double boundless_number_of(Asset *asset, const Yaml *value, double fallback); /* may be FLT_MAX */
bool flag_of(Asset *asset, const Yaml *value);

/* The number in a reference `{fileID: N}`, or NULL if it refers to nothing. */
const char *id_of(const Yaml *reference);

/* NULL for no reference; and, with an error, for a dangling one or one to another kind. */
const Object *follow(Asset *asset, const Yaml *reference, const char *kind);

/* Counts something that has no bearing on logic, such as "blend trees", for one summary. */
void omit(Asset *asset, const char *what, size_t count);
void report_omissions(Asset *asset);

/* ---- words.c ---- */

/* Unity's names, which may be any text, as etho's. */

/* `HeavyAttack (2H)` gives `heavy_attack_2h`. A word of the language gets an underscore, and
 * `kind` stands in for no name and before a leading digit. */
const char *snake_name(Arena *arena, const char *text, const char *kind);

/* The agent's name, for an object of this name. */
const char *agent_name(Arena *arena, const char *text);

/* `wanted`, or that with the first free number. The name is then taken. */
const char *claim_name(Arena *arena, Map *taken, const char *wanted);

/* As a YAML scalar on one line. */
const char *quoted(Arena *arena, const char *text);

/* ---- curves.c ---- */

/* Finds every AnimationCurve in an asset, wherever it stands, and writes them as a definition. */
const char *import_curves(Asset *asset);

/* ---- clips.c ---- */

/* How long a state's motion lasts, and whether it loops. A clip is nearly always in another file of
 * the project, whose .meta file has the GUID that the controller refers to. */
typedef enum { CLIP_NONE, CLIP_KNOWN, CLIP_UNKNOWN } ClipKind;
typedef enum { LOOPING_YES, LOOPING_NO, LOOPING_UNKNOWN } Looping;

typedef struct {
    ClipKind kind;
    double seconds; /* a guess, if it is unknown */
    double frames;  /* of a model's clip, whose frame rate only the model has; otherwise 0 */
    Looping looping;
} Clip;

/* Start one as `{.asset = asset}`. The project is searched at the first need. */
typedef struct {
    Asset *asset;
    bool is_searched;
    Map paths; /* by GUID */
    Map known; /* clips, by GUID and fileID */
} Clips;

/* `motion` refers to a clip, to a blend tree or to nothing. */
Clip find_clip(Clips *clips, const Yaml *motion);
