/* What the parts of the editor share. The files on disk are the document: all that is here is made
 * from them, and made again when they change. templates/visual/server.js has the messages. */
#pragma once

#include "base/files.h"
#include "base/json.h"
#include "base/system.h"
#include "tools/edit/project.h"
#include "tools/edit/syntax.h"
#include "tools/picture/page.h"
#include "tools/visual/visual.h"

/* The files at one moment. */
typedef struct {
    Arena *arena;
    Project *project;
    const Analysis *analysis; /* NULL if the definition cannot be read */
    FileList files;           /* it, and what it includes */
    Diagnostics *diagnostics;
    json_int_t version;
    const char *svg;  /* NULL after an error */
    const char *code; /* made when first asked for */
} Snapshot;

/* A trace that is read as it grows. */
typedef struct {
    Arena *arena; /* NULL until it is open */
    TraceReader *reader;
    Recording recording;
    json_int_t epoch;   /* counts the times that it has begun again */
    json_int_t version; /* of the snapshot that it is matched with */
    long size;          /* of the file when last seen, which then ended in `tail` */
    char tail[64];
} Follower;

/* The agent in play: the generated C, as a process. */
typedef struct {
    Arena *arena; /* NULL until there is one */
    const Model *model;
    json_int_t version;
    Child child;
} Player;

typedef struct Difference Difference;
typedef LIST(Difference) DifferenceList;

typedef struct {
    Arena *arena;
    const EditorOptions *options;
    const char *folder; /* a temporary one */
    Listing listing;
    Snapshot *now, *good, *earlier; /* the latest, and the last two that had no error, or NULL */
    LIST(DifferenceList) history;
    size_t done; /* the rest of the history has been undone */
    Follower follower;
    Player player;
} Session;

typedef struct {
    Session *session;
    Arena *arena;
    json_t *body;
    Diagnostics *diagnostics; /* its first error is the reason for a refusal */
} Request;

/* ---- session.c ---- */

/* Makes `now` what is on disk. */
void refresh(Session *session);

/* NULL if there is no such verb. */
json_t *answer(Request *request, const char *verb);

/* Gives NULL. */
void *refuse(Request *request, const char *format, ...) PRINTF_LIKE(2);

static inline json_int_t number_in(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

/* ---- view.c ---- */

/* The compiler's table of keys. */
json_t *language_to_json(Arena *arena);

json_t *snapshot_to_json(Arena *arena, const Session *session);
json_t *answer_code(Request *request);

/* ---- Each gives an object, or NULL for an empty one or after refuse() ---- */

/* edits.c */
json_t *answer_edit(Request *request);
json_t *answer_undo(Request *request);
json_t *answer_redo(Request *request);
json_t *answer_completions(Request *request);
json_t *answer_preview(Request *request);
json_t *answer_scenario(Request *request);

/* play.c */
json_t *answer_play(Request *request);
json_t *answer_stop(Request *request);

/* ---- carry.c ---- */

/* `old` is the model that was in play until now, or NULL. */
void prepare_for_saves(Arena *arena, Model *model, const Model *old);

static inline bool points_to_record(Type type)
{
    return type.kind == TYPE_POINTER && type.record;
}

/* ---- follow.c ---- */

/* What the page lacks of the trace. */
json_t *follow_trace(Request *request, const char *path, const Model *model, json_int_t version);
void stop_following(Follower *follower);
