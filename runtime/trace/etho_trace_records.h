/* A part of etho_trace_file.h: the records of a trace, each written only if it says something new.
 * docs/tracing.md has the format. */
#ifndef ETHO_TRACE_RECORDS_H
#define ETHO_TRACE_RECORDS_H

#include "etho_trace_agents.h"
#include "etho_trace_text.h"

#include <inttypes.h>
#include <stdio.h>

/* ---- Text ---- */

enum { ETHO_FLOAT_BYTES = 32 };

/* In few digits if they give the same float, and with a point whatever the game's locale. */
static inline const char *etho_float_text(char text[ETHO_FLOAT_BYTES], float real)
{
    snprintf(text, ETHO_FLOAT_BYTES, "%.6g", (double)real);
    float shortened = strtof(text, NULL);
    if (shortened < real || shortened > real) {
        snprintf(text, ETHO_FLOAT_BYTES, "%.9g", (double)real);
    }
    char *comma = strchr(text, ',');
    if (comma) {
        *comma = '.';
    }
    return strstr(text, "nan") ? "nan" : text;
}

static inline void etho_file_put(void *stream, char c)
{
    putc(c, (FILE *)stream);
}

static inline void etho_file_put_float(const etho_sink *sink, float real)
{
    char text[ETHO_FLOAT_BYTES];
    etho_put_name(sink, etho_float_text(text, real));
}

static inline etho_sink etho_file_sink(FILE *stream)
{
    etho_sink sink = {etho_file_put, etho_file_put_float, stream};
    return sink;
}

/* ---- What has changed ---- */

/* A list that is the same as the last one is left out, so a tree that goes round adds little. */
static inline void etho_put_toggles(FILE *stream, etho_traced_agent *traced)
{
    etho_toggles *toggles = &traced->kind->toggles;
    size_t size = toggles->count * sizeof(unsigned);
    if (toggles->count == 0) {
        return;
    }
    putc('~', stream);
    if (toggles->count != traced->toggled.count ||
        memcmp(toggles->units, traced->toggled.units, size) != 0) {
        memcpy(traced->toggled.units, toggles->units, size);
        traced->toggled.count = toggles->count;
        for (unsigned i = 0; i < toggles->count; i++) {
            fprintf(stream, " %u", toggles->units[i]);
        }
    }
    putc('\n', stream);
    toggles->count = 0;
}

/* Only those that have not simply counted down, or stood still, as they did before. */
static inline void etho_put_timers(FILE *stream, etho_traced_agent *traced, bool only_cooldowns)
{
    etho_traced_kind *kind = traced->kind;
    etho_look_at_timers(kind, traced->address);
    for (unsigned i = 0; i < kind->definition->timer_count; i++) {
        const etho_timer *timer = &kind->now.timers[i];
        uint64_t *left = &traced->written.timers[i].left;
        bool runs = etho_is_cooldown(timer) ||
                    (!only_cooldowns && traced->written.active[timer->unit - ETHO_FIRST_STATE]);
        if (runs && timer->left != *left) {
            etho_put_toggles(stream, traced);
            traced->held[i] = timer->left > 0 && timer->left == traced->before[i];
            *left = timer->left;
            fprintf(stream, "w %u %" PRIu64 "%s\n", i, *left, traced->held[i] ? " held" : "");
        }
    }
}

static inline void etho_count_timers(etho_traced_agent *traced)
{
    for (unsigned i = 0; i < traced->kind->definition->timer_count; i++) {
        uint64_t *left = &traced->written.timers[i].left;
        traced->before[i] = *left;
        if (!traced->held[i]) {
            *left = etho_count_step(&traced->kind->now.timers[i], *left, traced->step_us);
        }
    }
}

static inline void etho_put_changes(FILE *stream, etho_traced_agent *traced)
{
    etho_traced_kind *kind = traced->kind;
    etho_sink sink = etho_file_sink(stream);
    etho_look_at_blackboard(kind, traced->address);
    for (unsigned i = 0; i < kind->definition->variable_count; i++) {
        if (!traced->is_sampled || etho_has_changed(traced, i)) {
            kind->game_writes[i] = kind->game_writes[i] || (traced->frame && !traced->is_ticking);
            traced->changed[i] = true;
            etho_put_toggles(stream, traced);
            traced->written.blackboard[i] = kind->now.blackboard[i];
            fprintf(stream, "v %u ", i);
            etho_put_value(&sink, &kind->now.blackboard[i].value);
            putc('\n', stream);
        }
    }
    traced->is_sampled = true;
}

/* An agent is plain data, so between ticks the game may have put another state in its place. */
static inline void etho_put_surprises(FILE *stream, etho_traced_agent *traced)
{
    if (etho_has_same_units(traced)) {
        return;
    }
    putc('=', stream);
    for (unsigned i = 0; i < traced->kind->definition->unit_count; i++) {
        traced->written.active[i] = traced->kind->now.active[i];
        if (traced->written.active[i]) {
            traced->refusals[i].stands = false;
            fprintf(stream, " %u", i);
        }
    }
    putc('\n', stream);
}

/* ---- Events ---- */

static inline void etho_put_event(FILE *stream, etho_traced_agent *traced, const etho_event *event)
{
    etho_sink sink = etho_file_sink(stream);
    bool has_new_step = event->kind == ETHO_EVENT_TICK && event->step_us != traced->step_us;
    traced->step_us = has_new_step ? event->step_us : traced->step_us;
    etho_put_toggles(stream, traced);
    etho_put_record(&sink, event, has_new_step);
}

/* A refusal that is not written is shown with the values that the tick began with. */
static inline bool etho_reads_a_change(const etho_traced_agent *traced, const char *reads)
{
    unsigned count = traced->kind->definition->variable_count;
    for (unsigned i = 0; reads && i <= count; i++) {
        const char *name = i < count ? traced->written.blackboard[i].name : "in()";

        for (const char *at = reads; traced->changed[i] && *at; at += strspn(at, " ")) {
            size_t word = strcspn(at, " ");
            if (strncmp(at, name, word) == 0 && strchr(".[", name[word])) { /* or a part of it */
                return true;
            }
            at += word;
        }
    }
    return false;
}

static inline void etho_put_refusal(FILE *stream, etho_traced_agent *traced,
                                    const etho_event *event)
{
    unsigned unit = (unsigned)(event->number - ETHO_FIRST_STATE);
    const char *reads =
        event->cause == ETHO_CAUSE_COOLDOWN ? NULL : event->definition->units[unit].reads;
    etho_refusal *refusal = &traced->refusals[unit];
    uint32_t answers = reads && strchr(reads, '(') ? traced->answers : 0;
    if (reads) {
        etho_put_changes(stream, traced);
    } else if (!refusal->stands || refusal->cause != event->cause) {
        etho_put_timers(stream, traced, true);
    }
    if (refusal->cause != event->cause || refusal->answers != answers ||
        etho_reads_a_change(traced, reads)) {
        etho_put_event(stream, traced, event);
    } else if (!refusal->stands) {
        traced->kind->toggles.units[traced->kind->toggles.count++] = unit;
    }
    refusal->cause = event->cause;
    refusal->answers = answers;
    refusal->stands = refusal->is_of_this_tick = true;
}

static inline void etho_put_end(FILE *stream, etho_traced_agent *traced, const etho_event *event)
{
    etho_put_toggles(stream, traced);
    etho_put_changes(stream, traced);
    etho_put_timers(stream, traced, false);
    for (unsigned i = 0; i < event->definition->unit_count; i++) {
        etho_refusal *refusal = &traced->refusals[i];
        if (refusal->stands && !refusal->is_of_this_tick) {
            traced->kind->toggles.units[traced->kind->toggles.count++] = i;
            refusal->stands = false;
        }
        refusal->is_of_this_tick = false;
    }
    etho_put_event(stream, traced, event);
    traced->is_ticking = false;
}

/* A unit is entered or left. The values that its conditions read come first. */
static inline void etho_put_step(FILE *stream, etho_traced_agent *traced, const etho_event *event)
{
    unsigned unit = (unsigned)(event->number - ETHO_FIRST_STATE);
    const etho_unit *about = &event->definition->units[unit];
    if (etho_rests_on_values(event)) {
        etho_put_changes(stream, traced);
    }
    etho_put_event(stream, traced, event);
    traced->written.active[unit] = event->kind == ETHO_EVENT_ENTER;
    traced->refusals[unit].stands = traced->refusals[unit].stands && !traced->written.active[unit];
    if (about->kind != ETHO_UNNAMED_NODE) {
        traced->changed[event->definition->variable_count] = true;
    }
}

/* Of the arguments and answers of the queries that were just asked. */
static inline uint32_t etho_hash_answers(uint32_t hash, const etho_event *event)
{
    if (event->kind != ETHO_EVENT_CALL && event->kind != ETHO_EVENT_ANSWER) {
        return 0;
    }
    for (uint32_t i = 0; i < event->number; i++) {
        hash = etho_hash_value(hash, &event->values[i]);
    }
    return hash;
}

#endif
