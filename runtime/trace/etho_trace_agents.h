/* A part of etho_trace_file.h: what a file remembers of each agent, so that only changes are
 * written, and how it knows an agent again that the game has moved.
 *
 * Tracing adds nothing to an agent, so an agent goes by its address. But a pool moves agents: the
 * last one fills a gap, or all go to a larger array. So when what ticks at an address is not what
 * was left there, but is just what was left at another, it is taken for that agent. */
#ifndef ETHO_TRACE_AGENTS_H
#define ETHO_TRACE_AGENTS_H

#include "etho_trace.h"

#include <stdlib.h>
#include <string.h>

/* An agent as it is seen from outside. */
typedef struct {
    etho_variable *blackboard;
    bool *active; /* by unit, from 0 */
    etho_timer *timers;
} etho_look;

/* A node's last refusal. One that is repeated in the next tick stands, and is not written again. */
typedef struct {
    etho_cause cause;
    uint32_t answers; /* a hash of those that its gate got */
    bool stands, is_of_this_tick;
} etho_refusal;

/* Refusals that stop standing, or stand again. */
typedef struct {
    unsigned *units;
    unsigned count;
} etho_toggles;

typedef struct etho_traced_agent etho_traced_agent;

typedef struct etho_traced_kind {
    struct etho_traced_kind *next;
    const etho_definition *definition;
    unsigned number;
    etho_traced_agent *agents;
    uint64_t step_us;     /* of the tick that is beginning */
    etho_look now;        /* room for looking at one */
    bool *game_writes;    /* by variable: it has changed between ticks */
    etho_toggles toggles; /* that are not yet written */
} etho_traced_kind;

struct etho_traced_agent {
    etho_traced_agent *next_in_bucket, *next_of_kind;
    etho_traced_kind *kind;
    const void *address; /* NULL once another agent has taken it */
    const void *former_address;
    uint32_t frame, moved_in; /* frames count from 1; `frame` is that of its last tick */
    unsigned number;
    char label[64]; /* or its beginning */
    uint64_t step_us;
    bool is_sampled, is_ticking;
    etho_look written;
    bool *held;       /* by timer: it stands still */
    uint64_t *before; /* by timer: what was left before this tick */

    etho_refusal *refusals; /* by unit */
    etho_toggles toggled;   /* as last written */
    bool *changed;          /* by variable, and then for the named units: in this tick */
    uint32_t answers;       /* a hash of those since the last decision */
};

enum { ETHO_TRACE_BUCKETS = 1021 };

typedef struct {
    etho_traced_agent *buckets[ETHO_TRACE_BUCKETS]; /* by address */
    etho_traced_kind *kinds;
    uint32_t frame; /* it has ended when an agent ticks again */
    unsigned homeless;
} etho_roll;

/* ---- Looks ---- */

/* Gives `look` its memory. False if there is none. */
static inline bool etho_look_make(etho_look *look, const etho_definition *definition)
{
    look->blackboard =
        (etho_variable *)calloc(definition->variable_count + 1, sizeof(etho_variable));
    look->active = (bool *)calloc(definition->unit_count, sizeof(bool));
    look->timers = (etho_timer *)calloc(definition->timer_count + 1, sizeof(etho_timer));
    return look->blackboard && look->active && look->timers;
}

static inline void etho_look_free(etho_look *look)
{
    free(look->blackboard);
    free(look->active);
    free(look->timers);
}

/* Likewise for an agent that is zeroed. */
static inline bool etho_traced_agent_make(etho_traced_agent *traced,
                                          const etho_definition *definition)
{
    traced->held = (bool *)calloc(definition->timer_count + 1, sizeof(bool));
    traced->before = (uint64_t *)calloc(definition->timer_count + 1, sizeof(uint64_t));
    traced->refusals = (etho_refusal *)calloc(definition->unit_count, sizeof(etho_refusal));
    traced->toggled.units = (unsigned *)calloc(definition->unit_count, sizeof(unsigned));
    traced->changed = (bool *)calloc(definition->variable_count + 1, sizeof(bool));
    return etho_look_make(&traced->written, definition) && traced->held && traced->before &&
           traced->refusals && traced->toggled.units && traced->changed;
}

static inline void etho_traced_agent_free(etho_traced_agent *traced)
{
    etho_look_free(&traced->written);
    free(traced->held);
    free(traced->before);
    free(traced->refusals);
    free(traced->toggled.units);
    free(traced->changed);
    free(traced);
}

static inline void etho_look_at_timers(etho_traced_kind *kind, const void *agent)
{
    etho_read_timers(kind->definition, agent, kind->now.timers);
}

/* What is left of a timer, of which `left` was left one step ago. */
static inline uint64_t etho_count_step(const etho_timer *timer, uint64_t left, uint64_t step_us)
{
    uint64_t step = timer->kind >= ETHO_TICK_TIMER ? 1 : step_us;
    return left > step ? left - step : 0;
}

static inline void etho_look_at_blackboard(etho_traced_kind *kind, const void *agent)
{
    etho_read_variables(kind->definition, agent, kind->now.blackboard);
}

static inline void etho_look_at(etho_traced_kind *kind, const void *agent)
{
    const etho_definition *definition = kind->definition;
    bool *active = kind->now.active;
    for (unsigned i = 0; i < definition->unit_count; i++) {
        active[i] = (i == 0 || active[definition->units[i].parent - ETHO_FIRST_STATE]) &&
                    definition->in(agent, i + ETHO_FIRST_STATE);
    }
    etho_look_at_blackboard(kind, agent);
    etho_look_at_timers(kind, agent);
}

static inline bool etho_same_value(const etho_value *a, const etho_value *b)
{
    uint32_t bits[2]; /* a NaN that stays is no change */
    memcpy(&bits[0], &a->real, sizeof bits[0]);
    memcpy(&bits[1], &b->real, sizeof bits[1]);
    return a->integer == b->integer && a->word == b->word && bits[0] == bits[1];
}

/* These hold what was written of an agent against its kind's `now`. */
static inline bool etho_has_changed(const etho_traced_agent *traced, unsigned variable)
{
    return !etho_same_value(&traced->kind->now.blackboard[variable].value,
                            &traced->written.blackboard[variable].value);
}

static inline bool etho_has_same_units(const etho_traced_agent *traced)
{
    return memcmp(traced->written.active, traced->kind->now.active,
                  traced->kind->definition->unit_count * sizeof(bool)) == 0;
}

/* As a tick begins, some timers have counted its step, and some have yet to. That of a `for`
 * reads 0 until its condition is asked. */
static inline bool etho_has_same_state(const etho_traced_agent *traced)
{
    const etho_traced_kind *kind = traced->kind;
    bool is_same = etho_has_same_units(traced);
    for (unsigned i = 0; is_same && i < kind->definition->timer_count; i++) {
        const etho_timer *timer = &kind->now.timers[i];
        uint64_t left = traced->written.timers[i].left;
        is_same = !(etho_is_cooldown(timer) || kind->now.active[timer->unit - ETHO_FIRST_STATE]) ||
                  timer->left == left ||
                  timer->left == etho_count_step(timer, left, kind->step_us) ||
                  strncmp(timer->text, "for:", 4) == 0;
    }
    return is_same;
}

/* Of the variables that the game is known to write, or of the others. */
static inline unsigned etho_count_changes(const etho_traced_agent *traced, bool by_the_game)
{
    unsigned count = 0;
    for (unsigned i = 0; i < traced->kind->definition->variable_count; i++) {
        count += traced->kind->game_writes[i] == by_the_game && etho_has_changed(traced, i);
    }
    return count;
}

/* ---- Addresses ---- */

static inline etho_traced_agent **etho_roll_link(etho_roll *roll, const void *address)
{
    etho_traced_agent **link = &roll->buckets[(uintptr_t)address % ETHO_TRACE_BUCKETS];
    while (*link && (*link)->address != address) {
        link = &(*link)->next_in_bucket;
    }
    return link;
}

/* NULL if no agent of this definition is known there. */
static inline etho_traced_agent *etho_roll_find(etho_roll *roll, const etho_definition *definition,
                                                const void *address)
{
    etho_traced_agent *traced = *etho_roll_link(roll, address);
    return traced && traced->kind->definition == definition ? traced : NULL;
}

/* The same for any definition of that name, as the versions of one are. */
static inline etho_traced_agent *
etho_roll_find_namesake(etho_roll *roll, const etho_definition *definition, const void *address)
{
    etho_traced_agent *traced = *etho_roll_link(roll, address);
    return traced && strcmp(traced->kind->definition->name, definition->name) == 0 ? traced : NULL;
}

static inline void etho_roll_vacate(etho_roll *roll, const void *address)
{
    etho_traced_agent **link = etho_roll_link(roll, address);
    etho_traced_agent *traced = *link;
    if (traced) {
        *link = traced->next_in_bucket;
        traced->address = NULL;
        traced->former_address = address;
        traced->moved_in = roll->frame;
        roll->homeless++;
    }
}

static inline void etho_roll_place(etho_roll *roll, etho_traced_agent *traced, const void *address)
{
    etho_roll_vacate(roll, traced->address);
    etho_roll_vacate(roll, address);
    roll->homeless--;
    traced->address = address;
    traced->next_in_bucket = NULL;
    *etho_roll_link(roll, address) = traced;
}

/* Frees the agents that have had no address since before the last frame, or else all agents. */
static inline void etho_roll_sweep(etho_roll *roll, bool takes_all)
{
    for (etho_traced_kind *kind = roll->kinds; kind; kind = kind->next) {
        for (etho_traced_agent **link = &kind->agents; *link;) {
            etho_traced_agent *traced = *link;
            if (takes_all || (!traced->address && traced->moved_in + 1 < roll->frame)) {
                *link = traced->next_of_kind;
                roll->homeless -= !traced->address;
                etho_traced_agent_free(traced);
            } else {
                link = &traced->next_of_kind;
            }
        }
    }
}

/* ---- Knowing an agent again ---- */

/* The agent that `now` is most like, of those that it could be. NULL if there is none. */
static inline etho_traced_agent *etho_roll_likeliest(const etho_roll *roll, etho_traced_kind *kind,
                                                     const etho_traced_agent *owner)
{
    etho_traced_agent *best = NULL;
    unsigned least = 0;
    for (etho_traced_agent *each = kind->agents; each; each = each->next_of_kind) {
        /* When all have moved to new addresses, nothing has shown that a frame has ended. */
        bool has_ticked = each->frame == roll->frame;
        if (each == owner || !each->frame || each->is_ticking || (has_ticked && owner) ||
            !etho_has_same_state(each) || etho_count_changes(each, false) > 0) {
            continue;
        }
        /* Of equals, the last one fills a gap, and the first one goes first to a new array. */
        unsigned cost = 2 * etho_count_changes(each, true) + has_ticked;
        if (!best || cost < least ||
            (cost == least && ((uintptr_t)each->address > (uintptr_t)best->address) == !!owner)) {
            best = each;
            least = cost;
        }
    }
    return best;
}

static inline bool etho_roll_is_last(const etho_roll *roll, const etho_traced_agent *traced)
{
    const etho_traced_agent *each = traced->address ? traced->kind->agents : NULL;
    while (each && (each->frame + 1 != roll->frame ||
                    (uintptr_t)each->address <= (uintptr_t)traced->address)) {
        each = each->next_of_kind;
    }
    return !each;
}

/* A load, or a write by the game, may happen to make one agent like another. So a move is believed
 * only if a variable differs that the game has long left alone, or on two of these signs: other
 * active units or timers, nearer values, and being the last in the pool. */
static inline bool etho_roll_believes(const etho_roll *roll, const etho_traced_agent *owner,
                                      const etho_traced_agent *mover)
{
    enum { SETTLING_FRAMES = 10 };
    if (etho_count_changes(owner, false) > 0) {
        return roll->frame > SETTLING_FRAMES || !etho_has_same_state(owner) ||
               (roll->frame > 2 && etho_roll_is_last(roll, mover));
    }
    unsigned from_owner = etho_count_changes(owner, true);
    unsigned from_mover = etho_count_changes(mover, true);
    return from_mover < from_owner || (from_mover == from_owner && etho_roll_is_last(roll, mover));
}

/* The agent that has just left an address, with a new one or without. NULL if there is none. */
static inline etho_traced_agent *etho_roll_leaver(const etho_roll *roll, etho_traced_kind *kind,
                                                  const void *address, bool has_address)
{
    etho_traced_agent *each = kind->agents;
    while (each && (each->former_address != address || each->moved_in + 1 < roll->frame ||
                    (each->address != NULL) != has_address)) {
        each = each->next_of_kind;
    }
    return each;
}

/* An agent that seemed to have left an address still ticks there, so it was copied. Its new
 * address goes back to the agent that had it; if none had, this gives that address. */
static inline const void *etho_roll_undo_move(etho_roll *roll, etho_traced_agent *copied,
                                              const void *address)
{
    const void *copy = copied->address;
    etho_traced_agent *ousted = etho_roll_leaver(roll, copied->kind, copy, false);
    etho_roll_place(roll, copied, address);
    copied->former_address = NULL;
    if (ousted) {
        etho_roll_place(roll, ousted, copy);
        ousted->frame = 0; /* so that its next tick is taken on trust */
    }
    return ousted ? NULL : copy;
}

/* For a tick that begins at an address, with the kind's `now` taken there. Gives the address of a
 * copy that has turned out to be an agent of its own, or NULL. */
static inline const void *etho_roll_recognize(etho_roll *roll, etho_traced_kind *kind,
                                              const void *address)
{
    etho_traced_agent *owner = etho_roll_find(roll, kind->definition, address);
    bool is_as_left = owner && (!owner->frame ||
                                (etho_has_same_state(owner) && !etho_count_changes(owner, false)));
    if (is_as_left || !kind->now.active[0] || roll->frame == 1) {
        return NULL;
    }
    etho_traced_agent *mover = etho_roll_likeliest(roll, kind, owner);
    etho_traced_agent *leaver = owner ? NULL : etho_roll_leaver(roll, kind, address, true);
    if (leaver && (!mover || mover->frame == roll->frame || mover == leaver)) {
        return etho_roll_undo_move(roll, leaver, address);
    }
    if (mover && (!owner || etho_roll_believes(roll, owner, mover))) {
        etho_roll_place(roll, mover, address);
    }
    return NULL;
}

#endif
