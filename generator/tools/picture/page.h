/* The page that `etho view` writes. This side gathers its data; templates/picture shows it. */
#pragma once

#include "program/program.h"
#include "tools/trace/replay.h"

#include <jansson.h>

/* ---- recording.c ---- */

/* Replayed agents as the page takes them: one text of records, which templates/picture/recording.js
 * describes. It is made while the trace is read, and passes through neither JSON nor Python, so it
 * is in memory just once. */

/* What goes into the page. */
typedef struct {
    StringList agents; /* labels or numbers; none means all */
    uint64_t from, to; /* microseconds on the trace's clock */
} Selection;

typedef struct {
    const TraceAgent *agent;
    bool has_failed;
    size_t bytes;
} RecordedAgent;

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    const Model *model;
    Selection selection;

    Text records;
    LIST(RecordedAgent) agents;
    LIST(const Reason) reasons; /* that records refer to */
    bool is_too_large;          /* which it has reported */

    StringList strangers; /* the first few: names of other definitions, */
    StringList unchosen;  /* and labels of agents that the selection leaves out */
    Map found;            /* those of the selection's agents that there are */

    const RecordedAgent *current;
    Map reason_numbers, stranger_names;
} Recording;

/* As a listener hears it. */
void record_event(void *self, const TraceEvent *event);

/* Adds "definitions", "agents" and "reasons". */
void describe_recording(const Recording *recording, json_t *page);

/* ---- page.c ---- */

/* The diagram as pages show it. NULL after an error. */
const char *model_to_svg(Arena *arena, Diagnostics *diagnostics, const Model *model);

/* The units, sources, blackboard and curves of templates/picture/data.js. */
json_t *model_to_json(Arena *arena, const Model *model);

/* The page is built around the recording's records, where they lie. NULL after an error. */
Text *render_page(Arena *arena, Diagnostics *diagnostics, const Model *model, Program *program,
                  Recording *recording);
