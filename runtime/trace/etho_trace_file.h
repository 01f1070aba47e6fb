/* Writes agents' events and blackboards to a trace file, which `etho view` replays.
 *
 *     static etho_trace_file file;
 *     void etho_trace(const etho_event *event) { etho_trace_file_write(&file, event); }
 *
 * This is for development builds: unlike the runtime it uses stdio and the heap. One thread at a
 * time may use a file; but any may raise events, whose refusals wait here for that one.
 * A file that is zeroed or closed ignores all that it is given. */
#ifndef ETHO_TRACE_FILE_H
#define ETHO_TRACE_FILE_H

#include "etho_trace_records.h"

enum { ETHO_WAITING_OVERFLOWS = 32, ETHO_OVERFLOW_VALUES = 40 };

typedef struct {
    etho_event event;
    etho_value values[ETHO_OVERFLOW_VALUES];
} etho_overflow;

typedef struct {
    FILE *stream;
    etho_overflow *overflows;
    etho_queue waiting;
    bool is_adding;
    bool has_failed;
    etho_roll roll;
    unsigned agent_count, definition_count;
    unsigned current; /* the agent that events are about */
} etho_trace_file;

/* False if the file cannot be made. */
static inline bool etho_trace_file_open(etho_trace_file *file, const char *path);

/* Call this from etho_trace(). */
static inline void etho_trace_file_write(etho_trace_file *file, const etho_event *event);

/* Begins a new agent with this label, also at an address that another one had. An agent that is
 * never named is labelled with its number. */
static inline void etho_trace_file_name(etho_trace_file *file, const etho_definition *definition,
                                        const void *agent, const char *label);

/* Says that the game has moved an agent. Most moves are noticed without it. */
static inline void etho_trace_file_move(etho_trace_file *file, const void *from, const void *to);

/* Puts a remark on the agent's time line. */
static inline void etho_trace_file_note(etho_trace_file *file, const etho_definition *definition,
                                        const void *agent, const char *text);

/* False if anything could not be written. */
static inline bool etho_trace_file_close(etho_trace_file *file);

/* ---- Agents ---- */

static inline bool etho_trace_file_is_ready(const etho_trace_file *file)
{
    return file->stream && !file->has_failed;
}

/* Declares it if it is new. NULL if there is no memory. */
static inline etho_traced_kind *
etho_trace_file_kind(etho_trace_file *file, const etho_definition *definition, const void *agent)
{
    etho_traced_kind **link = &file->roll.kinds;
    while (*link && (*link)->definition != definition) {
        link = &(*link)->next;
    }
    if (*link) {
        return *link;
    }
    etho_traced_kind *kind = *link = (etho_traced_kind *)calloc(1, sizeof *kind);
    if (kind && etho_look_make(&kind->now, definition)) {
        kind->game_writes = (bool *)calloc(definition->variable_count + 1, sizeof(bool));
        kind->toggles.units = (unsigned *)calloc(definition->unit_count, sizeof(unsigned));
    }
    if (!kind || !kind->game_writes || !kind->toggles.units) {
        file->has_failed = true;
        return NULL;
    }
    kind->definition = definition;
    kind->number = file->definition_count++;
    etho_look_at(kind, agent);
    for (unsigned i = 0; i < definition->variable_count; i++) {
        const char *type = kind->now.blackboard[i].type;
        kind->game_writes[i] = strcmp(type, "trigger") == 0 || strcmp(type, "event") == 0;
    }
    etho_sink sink = etho_file_sink(file->stream);
    fprintf(file->stream, "definition %s\n", definition->name);
    etho_put_declarations(&sink, definition, agent);
    return kind;
}

static inline void etho_trace_file_name(etho_trace_file *file, const etho_definition *definition,
                                        const void *agent, const char *label)
{
    etho_traced_kind *kind =
        etho_trace_file_is_ready(file) ? etho_trace_file_kind(file, definition, agent) : NULL;
    if (!kind) {
        return;
    }
    etho_traced_agent *traced = (etho_traced_agent *)calloc(1, sizeof *traced);
    if (traced) {
        traced->next_of_kind = kind->agents;
        kind->agents = traced;
        file->roll.homeless++;
    }
    if (!traced || !etho_traced_agent_make(traced, definition)) {
        file->has_failed = true;
        return;
    }
    traced->kind = kind;
    file->current = traced->number = file->agent_count++;
    etho_roll_place(&file->roll, traced, agent);
    fprintf(file->stream, "agent %u ", kind->number);
    if (label) {
        snprintf(traced->label, sizeof traced->label, "%s", label);
        etho_sink sink = etho_file_sink(file->stream);
        etho_put_line(&sink, label);
    } else {
        snprintf(traced->label, sizeof traced->label, "%s %u", definition->name, traced->number);
        fprintf(file->stream, "%s %u\n", definition->name, traced->number);
    }
}

static inline void etho_trace_file_move(etho_trace_file *file, const void *from, const void *to)
{
    etho_traced_agent *traced = *etho_roll_link(&file->roll, from);
    if (traced && from != to) {
        etho_roll_place(&file->roll, traced, to);
        traced->former_address = NULL; /* nothing can show this move to be a copy */
    }
}

/* Makes the agent the current one. NULL if nothing can be written. */
static inline etho_traced_agent *
etho_trace_file_select(etho_trace_file *file, const etho_definition *definition, const void *agent)
{
    etho_traced_agent *traced = etho_roll_find(&file->roll, definition, agent);
    if (!traced) {
        const etho_traced_agent *before = etho_roll_find_namesake(&file->roll, definition, agent);
        etho_trace_file_name(file, definition, agent, before ? before->label : NULL);
        traced = etho_roll_find(&file->roll, definition, agent);
    }
    if (!traced || !etho_trace_file_is_ready(file)) {
        return NULL;
    }
    if (traced->number != file->current) {
        fprintf(file->stream, "@ %u\n", traced->number);
        file->current = traced->number;
    }
    return traced;
}

/* ---- Events ---- */

/* A frame has ended when an agent ticks again. Flushing then makes a crash cost only its frame. */
static inline void etho_trace_file_count_frame(etho_trace_file *file, const etho_event *tick)
{
    const etho_traced_agent *traced = etho_roll_find(&file->roll, tick->definition, tick->agent);
    if (traced && traced->frame == file->roll.frame) {
        fflush(file->stream);
        file->roll.frame++;
        if (file->roll.homeless > 0) {
            etho_roll_sweep(&file->roll, false);
        }
    }
}

static inline void etho_trace_file_begin_tick(etho_trace_file *file, const etho_event *tick)
{
    etho_traced_kind *kind = etho_trace_file_kind(file, tick->definition, tick->agent);
    if (!kind) {
        return;
    }
    etho_look_at(kind, tick->agent);
    kind->step_us = tick->step_us;
    etho_trace_file_count_frame(file, tick);
    const void *copy = etho_roll_recognize(&file->roll, kind, tick->agent);
    if (copy) {
        etho_trace_file_name(file, tick->definition, copy, NULL);
    }
    etho_trace_file_count_frame(file, tick);
    etho_traced_agent *traced = etho_trace_file_select(file, tick->definition, tick->agent);
    if (traced) {
        etho_put_surprises(file->stream, traced);
        etho_put_changes(file->stream, traced);
        etho_put_event(file->stream, traced, tick);
        etho_count_timers(traced);
        memset(traced->changed, 0, (tick->definition->variable_count + 1) * sizeof(bool));
        traced->answers = 0;
        traced->frame = file->roll.frame;
        traced->is_ticking = true;
    }
}

/* It may run in an interrupt, so it waits for nothing. */
static inline void etho_trace_file_keep(etho_trace_file *file, const etho_event *event)
{
#ifdef ETHO_HAS_ATOMICS
    if (__atomic_test_and_set(&file->is_adding, __ATOMIC_ACQUIRE)) {
        return;
    }
#endif
    unsigned place = etho_queue_room(&file->waiting, ETHO_WAITING_OVERFLOWS);
    if (file->overflows && place != ETHO_NO_PLACE) {
        etho_overflow *kept = &file->overflows[place];
        kept->event = *event;
        kept->event.number = event->number <= ETHO_OVERFLOW_VALUES ? event->number : 0;
        kept->event.values = kept->values;
        memcpy(kept->values, event->values, kept->event.number * sizeof(etho_value));
        etho_queue_add(&file->waiting, ETHO_WAITING_OVERFLOWS);
    }
#ifdef ETHO_HAS_ATOMICS
    __atomic_clear(&file->is_adding, __ATOMIC_RELEASE);
#endif
}

/* By the time that the file is closed, an agent that it does not know may be gone. */
static inline void etho_trace_file_catch_up(etho_trace_file *file, bool is_closing)
{
    while (!etho_queue_is_empty(&file->waiting)) {
        unsigned place = etho_queue_first(&file->waiting, ETHO_WAITING_OVERFLOWS, NULL);
        const etho_event *event = &file->overflows[place].event;
        bool is_known = !is_closing || etho_roll_find(&file->roll, event->definition, event->agent);
        etho_traced_agent *traced =
            is_known ? etho_trace_file_select(file, event->definition, event->agent) : NULL;
        if (traced) {
            etho_put_event(file->stream, traced, event);
        }
        etho_queue_drop(&file->waiting, ETHO_WAITING_OVERFLOWS, place);
    }
}

static inline void etho_trace_file_write(etho_trace_file *file, const etho_event *event)
{
    if (event->kind == ETHO_EVENT_OVERFLOW) {
        etho_trace_file_keep(file, event);
        return;
    }
    etho_trace_file_catch_up(file, false);
    if (!etho_trace_file_is_ready(file)) {
        return;
    }
    if (event->kind == ETHO_EVENT_TICK) {
        etho_trace_file_begin_tick(file, event);
        return;
    }
    etho_traced_agent *traced = etho_trace_file_select(file, event->definition, event->agent);
    if (!traced) {
        return;
    }
    if (!traced->is_ticking || event->kind == ETHO_EVENT_FIRE) {
        etho_put_changes(file->stream, traced);
    }
    if (event->kind == ETHO_EVENT_END) {
        etho_put_end(file->stream, traced, event);
    } else if (event->kind == ETHO_EVENT_REFUSE) {
        etho_put_refusal(file->stream, traced, event);
    } else if (event->kind >= ETHO_EVENT_ENTER && event->kind <= ETHO_EVENT_RESULT) {
        etho_put_step(file->stream, traced, event);
    } else {
        etho_put_event(file->stream, traced, event);
    }
    traced->answers = etho_hash_answers(traced->answers, event);
}

static inline void etho_trace_file_note(etho_trace_file *file, const etho_definition *definition,
                                        const void *agent, const char *text)
{
    etho_trace_file_catch_up(file, false);
    etho_traced_agent *traced = etho_roll_find_namesake(&file->roll, definition, agent);
    traced = etho_trace_file_select(file, traced ? traced->kind->definition : definition, agent);
    if (traced) {
        etho_sink sink = etho_file_sink(file->stream);
        etho_put_changes(file->stream, traced);
        fputs("# ", file->stream);
        etho_put_line(&sink, text);
    }
}

/* ---- The file ---- */

static inline bool etho_trace_file_open(etho_trace_file *file, const char *path)
{
    memset(file, 0, sizeof *file);
    file->roll.frame = 1;
    file->stream = fopen(path, "wb");
    file->overflows = file->stream
                          ? (etho_overflow *)calloc(ETHO_WAITING_OVERFLOWS, sizeof(etho_overflow))
                          : NULL;
    return file->stream && fputs("etho trace 2\n", file->stream) >= 0;
}

static inline bool etho_trace_file_close(etho_trace_file *file)
{
    etho_trace_file_catch_up(file, true);
    free(file->overflows);
    bool is_whole = file->stream && !file->has_failed && !ferror(file->stream);
    if (file->stream && fclose(file->stream) != 0) {
        is_whole = false;
    }
    etho_roll_sweep(&file->roll, true);
    while (file->roll.kinds) {
        etho_traced_kind *kind = file->roll.kinds;
        file->roll.kinds = kind->next;
        etho_look_free(&kind->now);
        free(kind->game_writes);
        free(kind->toggles.units);
        free(kind);
    }
    memset(file, 0, sizeof *file);
    return is_whole;
}

#endif
