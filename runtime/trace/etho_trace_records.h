/* A part of etho_trace_file.h: the records of a trace, each written only if it says something new.
 * docs/tracing.md has the format. */
#ifndef ETHO_TRACE_RECORDS_H
#define ETHO_TRACE_RECORDS_H

#include "etho_trace_agents.h"

#include <inttypes.h>
#include <stdio.h>

/* ---- Text ---- */

static inline void etho_put_line(FILE *stream, const char *text)
{
    for (; *text; text++) {
        putc(*text == '\n' || *text == '\r' ? ' ' : *text, stream);
    }
    putc('\n', stream);
}

/* In few digits if they give the same float, and with a point whatever the game's locale. */
static inline void etho_put_float(FILE *stream, float real)
{
    char text[32];
    snprintf(text, sizeof text, "%.6g", (double)real);
    float shortened = strtof(text, NULL);
    if (shortened < real || shortened > real) {
        snprintf(text, sizeof text, "%.9g", (double)real);
    }
    char *comma = strchr(text, ',');
    if (comma) {
        *comma = '.';
    }
    fputs(strstr(text, "nan") ? "nan" : text, stream);
}

/* In the fewest decimals that give the same Q16.16. */
static inline void etho_put_fixed(FILE *stream, int64_t raw)
{
    int64_t size = raw < 0 ? -raw : raw;
    int64_t scale = 1;
    int decimals = 0;
    while ((((size * scale + 32768) >> 16) * 65536 + scale / 2) / scale != size) {
        scale *= 10;
        decimals++;
    }
    int64_t scaled = (size * scale + 32768) >> 16;
    fprintf(stream, "%s%" PRId64, raw < 0 ? "-" : "", scaled / scale);
    if (decimals > 0) {
        fprintf(stream, ".%0*" PRId64, decimals, scaled % scale);
    }
}

/* A space would end the field, so it is `\s`. */
static inline void etho_put_text(FILE *stream, const char *text)
{
    static const char special[] = "\"\\ \n\r\t";
    putc('"', stream);
    for (; *text; text++) {
        const char *found = strchr(special, *text);
        fputs(found ? "\\" : "", stream);
        putc(found ? "\"\\snrt"[found - special] : *text, stream);
    }
    putc('"', stream);
}

static inline void etho_put_plain(FILE *stream, const etho_value *value)
{
    if (value->kind == ETHO_VALUE_TEXT) {
        etho_put_text(stream, value->word);
    } else if (value->kind == ETHO_VALUE_UNSIGNED) {
        fprintf(stream, "%" PRIu64, (uint64_t)value->integer);
    } else if (value->kind == ETHO_VALUE_WORD) {
        fputs(value->word, stream);
    } else if (value->kind == ETHO_VALUE_FLOAT) {
        etho_put_float(stream, value->real);
    } else if (value->kind == ETHO_VALUE_FIXED) {
        etho_put_fixed(stream, value->integer);
    } else if (value->kind != ETHO_VALUE_POINTER) {
        fprintf(stream, "%" PRId64 "%s", value->integer,
                value->kind == ETHO_VALUE_TIME ? "us" : "");
    } else if (value->integer) {
        fprintf(stream, "0x%" PRIx64, (uint64_t)value->integer);
    } else {
        fputs("null", stream);
    }
}

/* Gives the value that follows it and its parts: `vec2(1,2)`, `[1,2]`. */
static inline const etho_value *etho_put_value(FILE *stream, const char *before,
                                               const etho_value *value)
{
    const etho_value *next = value + 1;
    bool is_array = value->kind == ETHO_VALUE_ARRAY;
    fputs(before, stream);
    if (!is_array && value->kind != ETHO_VALUE_RECORD) {
        etho_put_plain(stream, value);
        return next;
    }
    fputs(is_array ? "" : value->word, stream);
    for (int64_t i = 0; i < value->integer; i++) {
        next = etho_put_value(stream, i > 0 ? "," : is_array ? "[" : "(", next);
    }
    putc(is_array ? ']' : ')', stream);
    return next;
}

/* ---- Declarations ---- */

static inline void etho_put_timer(FILE *stream, const etho_definition *definition,
                                  const etho_timer *timer)
{
    fprintf(stream, "%s %u ", etho_is_cooldown(timer) ? "cooldown" : "timer",
            timer->unit - ETHO_FIRST_STATE);
    if (timer->transition) {
        fprintf(stream, "%u",
                etho_first_transition(definition, timer->unit) + timer->transition - 1);
    } else {
        putc('-', stream);
    }
    fputs(timer->kind >= ETHO_TICK_TIMER ? " ticks " : " us ", stream);
    etho_put_line(stream, timer->text);
}

static inline void etho_put_definition(FILE *stream, const etho_definition *definition,
                                       const etho_look *look)
{
    static const char *const records[] = {"state", "node", "unnamed"};
    fprintf(stream, "definition %s\n", definition->name);
    for (unsigned i = 0; i < definition->unit_count; i++) {
        const etho_unit *unit = &definition->units[i];
        const char *dot = unit->kind == ETHO_UNNAMED_NODE ? NULL : strrchr(unit->name, '.');
        fprintf(stream, "%s %u ", records[unit->kind], i ? unit->parent - ETHO_FIRST_STATE : 0);
        etho_put_line(stream, dot ? dot + 1 : unit->name);
    }
    for (unsigned i = 0; i < definition->transition_count; i++) {
        fprintf(stream, "transition %u ", definition->transitions[i].source - ETHO_FIRST_STATE);
        etho_put_line(stream, definition->transitions[i].text);
    }
    for (unsigned i = 0; i < definition->variable_count; i++) {
        fprintf(stream, "variable %s ", look->blackboard[i].name);
        etho_put_line(stream, look->blackboard[i].type);
    }
    for (unsigned i = 0; i < definition->timer_count; i++) {
        etho_put_timer(stream, definition, &look->timers[i]);
    }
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
    etho_look_at_blackboard(kind, traced->address);
    for (unsigned i = 0; i < kind->definition->variable_count; i++) {
        if (!traced->is_sampled || etho_has_changed(traced, i)) {
            kind->game_writes[i] = kind->game_writes[i] || (traced->frame && !traced->is_ticking);
            traced->changed[i] = true;
            etho_put_toggles(stream, traced);
            traced->written.blackboard[i] = kind->now.blackboard[i];
            fprintf(stream, "v %u", i);
            etho_put_value(stream, " ", &kind->now.blackboard[i].value);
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
    bool is_named = event->kind == ETHO_EVENT_CALL || event->kind == ETHO_EVENT_OVERFLOW;
    bool is_of_hook = is_named || event->kind == ETHO_EVENT_ANSWER;
    etho_put_toggles(stream, traced);
    putc("t.+-!r>caxso"[event->kind], stream);
    if (event->kind == ETHO_EVENT_TICK && event->step_us != traced->step_us) {
        traced->step_us = event->step_us;
        fprintf(stream, " %" PRIu64, event->step_us);
    } else if (event->kind == ETHO_EVENT_FIRE) {
        fprintf(stream, " %" PRIu32, event->number);
    } else if (is_named) {
        fprintf(stream, " %s", event->name);
    } else if (event->kind >= ETHO_EVENT_ENTER && !is_of_hook) {
        fprintf(stream, " %u", (unsigned)(event->number - ETHO_FIRST_STATE));
    }
    if (event->status != ETHO_RUNNING) {
        fprintf(stream, " %s", etho_status_name(event->status));
    }
    if (event->cause != ETHO_CAUSE_NONE) {
        fprintf(stream, " %s", etho_cause_name(event->cause));
    }
    if (event->cause >= ETHO_CAUSE_PRIORITY) {
        fprintf(stream, " %u", (unsigned)(event->other - ETHO_FIRST_STATE));
    } else if (event->kind == ETHO_EVENT_SCORE) {
        fprintf(stream, " %" PRIu32, event->other);
    }
    for (const etho_value *value = event->values;
         value && value < event->values + (is_of_hook ? event->number : 1);) {
        value = etho_put_value(stream, " ", value);
    }
    putc('\n', stream);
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
    bool is_led =
        unit > 0 && etho_unit_of(event->definition, about->parent)->reads; /* as a case is */
    if (about->reads || is_led || event->cause == ETHO_CAUSE_RESTART_ON) {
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
        const etho_value *value = &event->values[i];
        uint32_t bits = 0;
        memcpy(&bits, &value->real, sizeof bits);
        hash = (hash + bits + (uint32_t)value->integer + (uint32_t)(uintptr_t)value->word) *
               0x01000193U;
    }
    return hash;
}

#endif
