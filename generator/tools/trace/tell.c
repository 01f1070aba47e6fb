#include "tools/trace/replay.h"

#include "base/excerpt.h"

#include <assert.h>
#include <inttypes.h>

enum {
    MOMENTS_KEPT = 5,
    RECENT_TICKS = 5000, /* in which they are sought, so that a long run is not all put in words */
    EVENTS_PER_SCRATCH = 10 * 1000,
};

/* A moment, or a run of ticks that are alike. */
typedef struct {
    size_t first, last; /* ticks, from 1 */
    uint64_t microseconds;
    bool is_tick;
    Text outcome, lines;
} Moment;

struct Teller {
    Arena *arena;
    Arena *scratch; /* renewed now and then, so that memory stays level */
    size_t events;
    const Model *model;
    Replay *replay;
    TraceEventKind previous;
    Moment now;

    FILE *stream; /* or else: */
    size_t ticks;
    Moment kept[MOMENTS_KEPT]; /* a ring */
    size_t kept_count;
    const Expr *wanted;
    Text *setbacks; /* by unit: its last refusal or abort in words. Only some have an arena */
};

/* ---- Causes ---- */

static const char *seconds(Arena *arena, uint64_t microseconds)
{
    uint64_t milliseconds = (microseconds + 500) / 1000;
    return arena_format(arena, "%" PRIu64 ".%03" PRIu64 "s", milliseconds / 1000,
                        milliseconds % 1000);
}

/* ` (sees = true, 3.200s left of cooldown: 6s)`, or nothing. */
static const char *facts_of(const Teller *teller, const Reason *reason, const char *answers)
{
    Arena *arena = teller->scratch;
    const Replay *replay = teller->replay;
    StringList facts = {0};
    EACH (const TraceVariable, variable, reason->variables) {
        const char *value = text_string(&replay->values[variable->index]);
        PUSH(arena, facts, arena_format(arena, "%s = %s", variable->name, value));
    }
    EACH (const TraceUnit, unit, reason->units) {
        const char *truth = replay->active[unit->index] ? "true" : "false";
        PUSH(arena, facts, arena_format(arena, "in(%s) = %s", unit->text, truth));
    }
    StringList lines = text_lines(arena, answers);
    PUSH_ALL(arena, facts, lines);
    EACH (const TraceTimer, timer, reason->timers) {
        uint64_t left = replay_time_left(replay, timer->index);
        if (left > 0) {
            const char *amount = timer->counts_ticks ? arena_format(arena, "%" PRIu64 " tick%s",
                                                                    left, left == 1 ? "" : "s")
                                                     : seconds(arena, left);
            PUSH(arena, facts, arena_format(arena, "%s left of %s", amount, timer->text));
        }
    }
    return facts.count > 0 ? arena_format(arena, " (%s)", text_join(arena, facts, ", ")) : "";
}

/* `flank: it is cooling down (3.200s left of cooldown: 6s)` */
static const char *setback(const Teller *teller, size_t unit, const Reason *reason,
                           const char *answers)
{
    return arena_format(teller->scratch, "%s%s%s%s",
                        teller->replay->definition->units.items[unit]->path,
                        *reason->text ? ": " : "", reason->text, facts_of(teller, reason, answers));
}

/* ---- Lines ---- */

static void add_line(Teller *teller, const char *verb, const char *text)
{
    text_add(&teller->now.lines, arena_format(teller->scratch, "    %-7s %s\n", verb, text));
}

static void extend_line(Teller *teller, const char *joint, const char *text)
{
    teller->now.lines.length--;
    text_add(&teller->now.lines, arena_format(teller->scratch, "%s%s\n", joint, text));
}

static void tell_unit(Teller *teller, const TraceEvent *event, const char *verb)
{
    const TraceUnit *unit = teller->replay->definition->units.items[event->index];
    if (unit->is_named && unit->parent) {
        add_line(teller, verb, unit->path);
    }
}

static void tell_setback(Teller *teller, const TraceEvent *event, const char *verb)
{
    bool follows_parent = event->cause == CAUSE_PARENT || event->cause == CAUSE_UNKNOWN;
    if (teller->replay->definition->units.items[event->index]->is_named || !follows_parent) {
        add_line(teller, verb,
                 setback(teller, event->index, reason_for(teller->arena, event), event->text));
    }
}

static void tell_firing(Teller *teller, const TraceEvent *event)
{
    const TraceTransition *fired = teller->replay->definition->transitions.items[event->index];
    add_line(teller, "fire",
             arena_format(teller->scratch, "%s {%s}", fired->source->path, fired->text));
}

static void tell_score(Teller *teller, const TraceEvent *event)
{
    Arena *arena = teller->scratch;
    const TraceUnit *node = teller->replay->definition->units.items[event->index];
    const char *option = event->other < node->children.count
                             ? node->children.items[event->other]->text
                             : arena_format(arena, "%" PRIu32, event->other);
    const char *score = arena_format(arena, "%s = %s", option, event->text);
    if (event->other > 0 && teller->previous == EVENT_SCORE) {
        extend_line(teller, ", ", score);
    } else {
        bool is_random = node->match && node->match->body == BODY_RANDOM;
        add_line(teller, is_random ? "weights" : "scores",
                 arena_format(arena, "%s: %s", node->path, score));
    }
}

static void tell_value(Teller *teller, const TraceEvent *event)
{
    const Replay *replay = teller->replay;
    if (replay->values[event->index].length > 0) {
        add_line(teller, "set",
                 arena_format(teller->scratch, "%s = %s",
                              replay->definition->variables.items[event->index]->name,
                              event->text));
    }
}

/* ---- Moments ---- */

static void add_moment(Text *text, const Moment *moment)
{
    if (!moment->is_tick) {
        text_format(text, moment->first ? "  after tick %zu\n" : "  before the first tick\n",
                    moment->first);
    } else {
        text_format(text, moment->first == moment->last ? "  tick %zu" : "  ticks %zu to %zu",
                    moment->first, moment->last);
        text_format(text, " (%s)%s\n", seconds(text->arena, moment->microseconds),
                    text_string(&moment->outcome));
    }
    text_add(text, text_string(&moment->lines));
}

static bool are_alike(const Moment *one, const Moment *other)
{
    return one->is_tick && other->is_tick &&
           text_equal(text_string(&one->outcome), text_string(&other->outcome)) &&
           text_equal(text_string(&one->lines), text_string(&other->lines));
}

static void keep_moment(Teller *teller)
{
    Moment *last = &teller->kept[(teller->kept_count + MOMENTS_KEPT - 1) % MOMENTS_KEPT];
    if (are_alike(last, &teller->now)) {
        last->last = teller->now.last;
        last->microseconds = teller->now.microseconds;
    } else {
        Moment *oldest = &teller->kept[teller->kept_count++ % MOMENTS_KEPT];
        Moment spare = *oldest;
        *oldest = teller->now;
        teller->now = spare;
    }
}

static void clear(Arena *arena, Text *text)
{
    text->arena = arena;
    text_set(text, "");
}

static void end_moment(Teller *teller)
{
    Moment *now = &teller->now;
    now->first = now->last = teller->replay->ticks;
    now->microseconds = teller->replay->time;
    if (teller->stream && (now->is_tick || now->lines.length > 0)) {
        Text text = {.arena = teller->scratch};
        add_moment(&text, now);
        fputs(printable_text(teller->scratch, text_string(&text)), teller->stream);
    } else if (now->is_tick || now->lines.length > 0) {
        keep_moment(teller);
    }
    now->is_tick = false;
    clear(teller->arena, &now->outcome);
    clear(teller->arena, &now->lines);
}

static void tell_outcome(Teller *teller, const char *status)
{
    const char *where = replay_where(teller->scratch, teller->replay);
    bool has_ended = !text_equal(status, "running");
    text_add(&teller->now.outcome,
             arena_format(teller->scratch, "%s%s%s%s", *where ? ", in " : "", where,
                          has_ended ? ", returns " : "", has_ended ? status : ""));
}

static void tell(Teller *teller, const TraceEvent *event)
{
    switch (event->kind) {
    case EVENT_MOMENT:
        end_moment(teller);
        break;
    case EVENT_TICK:
        teller->now.is_tick = true;
        break;
    case EVENT_END:
        tell_outcome(teller, event->text);
        break;
    case EVENT_ENTER:
    case EVENT_EXIT:
        tell_unit(teller, event, event->kind == EVENT_ENTER ? "enter" : "exit");
        break;
    case EVENT_RESULT:
        tell_unit(teller, event, event->text);
        break;
    case EVENT_ABORT:
    case EVENT_REFUSE:
        tell_setback(teller, event, event->kind == EVENT_ABORT ? "abort" : "refuse");
        break;
    case EVENT_SCORE:
        tell_score(teller, event);
        break;
    case EVENT_FIRE:
        tell_firing(teller, event);
        break;
    case EVENT_CALL:
        add_line(teller, "call", event->text);
        break;
    case EVENT_ANSWER:
        if (teller->now.lines.length > 0) {
            extend_line(teller, " -> ", event->text);
        }
        break;
    case EVENT_VALUE:
        tell_value(teller, event);
        break;
    case EVENT_NOTE:
        if (event->other) {
            add_line(teller, "note", event->text);
        }
        break;
    case EVENT_TIMER:
    case EVENT_RESET:
    case EVENT_FAILURE:
    case EVENT_APPEAR:
    case EVENT_VANISH:
    case EVENT_UNREFUSE:
        break;
    case EVENT_AGENT:
    case EVENT_TOGGLE:
        assert(!"a replay passes neither on");
    }
    teller->previous = event->kind;
}

/* ---- What stands in the way ---- */

/* The outermost of a unit and those around it that is not active, or NULL. */
static const TraceUnit *missing_around(const Replay *replay, const TraceUnit *unit)
{
    const TraceUnit *missing = NULL;
    for (; unit && !replay->active[unit->index]; unit = unit->parent) {
        missing = unit;
    }
    return missing;
}

static void note_setback(Teller *teller, size_t unit, const char *verb, const char *text)
{
    Text *setback = &teller->setbacks[unit];
    clear(teller->arena, setback);
    text_add(setback, arena_format(teller->scratch, "    in tick %zu, %s %s\n",
                                   teller->replay->ticks, verb, text));
}

/* A refusal that merely repeats has no event, so in the last tick those that stand are noted. */
static void watch_setbacks(Teller *teller, const TraceEvent *event)
{
    const Replay *replay = teller->replay;
    bool is_last = replay->ticks == teller->ticks;
    if (event->kind == EVENT_TICK && is_last) {
        for (size_t i = 0; i < replay->definition->units.count; i++) {
            const Refusal *refusal = replay->refusals[i];
            if (refusal && refusal->stands) {
                note_setback(teller, i, "refused",
                             setback(teller, i, refusal->reason, text_string(&refusal->answers)));
            }
        }
    } else if (event->kind == EVENT_REFUSE || event->kind == EVENT_ABORT) {
        if (is_last || teller->setbacks[event->index].arena) {
            note_setback(
                teller, event->index, event->kind == EVENT_ABORT ? "aborted" : "refused",
                setback(teller, event->index, reason_for(teller->arena, event), event->text));
        }
    } else if (event->kind == EVENT_ENTER && teller->setbacks[event->index].arena) {
        clear(teller->arena, &teller->setbacks[event->index]);
    }
}

static void add_ways_in(Teller *teller, Text *text, const TraceUnit *state)
{
    TraceDefinition *definition = teller->replay->definition;
    for (size_t i = 0; i < definition->transitions.count; i++) {
        const TraceTransition *way = definition->transitions.items[i];
        const Unit *target = way->match ? way->match->target : NULL;
        if (target && state->match && unit_holds(state->match, target) &&
            teller->replay->active[way->source->index]) {
            text_format(text, "    not fired: %s {%s}%s\n", way->source->path, way->text,
                        facts_of(teller, transition_reason(teller->arena, definition, i), ""));
        }
    }
}

static const char *obstacles(Teller *teller)
{
    const Replay *replay = teller->replay;
    Text text = {.arena = teller->arena};
    bool *is_missed = NEW_ARRAY(teller->arena, bool, replay->definition->units.count);
    const Reason *wanted =
        expression_reason(teller->arena, replay->definition, NULL, teller->wanted);
    EACH (const TraceUnit, unit, wanted->units) {
        const TraceUnit *missing = missing_around(replay, unit);
        if (missing) {
            is_missed[missing->index] = true;
        }
    }
    EACH (const TraceUnit, unit, replay->definition->units) {
        const Refusal *refusal = replay->refusals[unit->index];
        if (is_missed[unit->index] || (refusal && refusal->stands)) {
            text_add(&text, text_string(&teller->setbacks[unit->index]));
        }
        if (is_missed[unit->index]) {
            add_ways_in(teller, &text, unit);
        }
    }
    return text_string(&text);
}

/* ---- Listening ---- */

static void hear_settled(void *self, const TraceEvent *event)
{
    Teller *teller = self;
    if (teller->setbacks) {
        watch_setbacks(teller, event);
    }
    if (teller->stream || teller->replay->ticks + RECENT_TICKS > teller->ticks) {
        tell(teller, event);
    }
}

static void start(Teller *teller, TraceDefinition *definition)
{
    trace_match(teller->arena, definition, teller->model);
    teller->replay = replay_start(teller->arena, definition, (Listener){hear_settled, teller});
    if (teller->stream) {
        return;
    }
    teller->setbacks = NEW_ARRAY(teller->arena, Text, definition->units.count);
    const Reason *wanted = expression_reason(teller->arena, definition, NULL, teller->wanted);
    EACH (const TraceUnit, unit, wanted->units) {
        for (const TraceUnit *around = unit; around; around = around->parent) {
            teller->setbacks[around->index].arena = teller->arena;
        }
    }
}

static void hear(void *self, const TraceEvent *event)
{
    Teller *teller = self;
    if (++teller->events % EVENTS_PER_SCRATCH == 0) {
        arena_destroy(teller->scratch);
        teller->scratch = arena_create();
    }
    if (event->kind == EVENT_AGENT) {
        start(teller, event->agent->definition);
    } else {
        replay_apply(teller->replay, event);
    }
}

Teller *teller_of_all(Arena *arena, const Model *model, FILE *stream)
{
    Teller *teller = MAKE(arena, Teller, arena, arena_create(), .model = model, .stream = stream);
    teller->now.outcome.arena = teller->now.lines.arena = arena;
    return teller;
}

Teller *teller_of_the_end(Arena *arena, const Model *model, size_t ticks, const Expr *wanted)
{
    Teller *teller = teller_of_all(arena, model, NULL);
    teller->ticks = ticks;
    teller->wanted = wanted;
    return teller;
}

Listener teller_listener(Teller *teller)
{
    return (Listener){hear, teller};
}

const char *teller_finish(Teller *teller)
{
    Text text = {.arena = teller->arena};
    if (teller->replay) {
        end_moment(teller);
    }
    size_t count = teller->kept_count;
    text_add(&text, count > 0 ? "the last ticks:\n" : "");
    for (size_t i = count > MOMENTS_KEPT ? count - MOMENTS_KEPT : 0; i < count; i++) {
        add_moment(&text, &teller->kept[i % MOMENTS_KEPT]);
    }
    const char *in_the_way = teller->replay && teller->setbacks ? obstacles(teller) : "";
    text_format(&text, "%s%s", *in_the_way ? "in the way:\n" : "", in_the_way);
    arena_destroy(teller->scratch);
    return text_string(&text);
}
