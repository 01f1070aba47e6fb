#include "tools/trace/replay.h"

#include <assert.h>
#include <string.h>

Replay *replay_start(Arena *arena, TraceDefinition *definition, Listener listener)
{
    size_t units = definition->units.count;
    Replay *replay = MAKE(arena, Replay, arena, definition, listener, .call.arena = arena,
                          .answers.arena = arena);
    replay->active = NEW_ARRAY(arena, bool, units);
    replay->entered = NEW_ARRAY(arena, uint64_t, units);
    replay->refusals = NEW_ARRAY(arena, Refusal *, units);
    replay->values = NEW_ARRAY(arena, Text, definition->variables.count + 1);
    replay->timers = NEW_ARRAY(arena, Countdown, definition->timers.count + 1);
    return replay;
}

static uint64_t clock_of(const Replay *replay, size_t timer)
{
    return replay->definition->timers.items[timer]->counts_ticks ? replay->ticks : replay->time;
}

uint64_t replay_time_left(const Replay *replay, size_t timer)
{
    Countdown countdown = replay->timers[timer];
    uint64_t passed = countdown.is_held ? 0 : clock_of(replay, timer) - countdown.read_at;
    return countdown.left > passed ? countdown.left - passed : 0;
}

static void pass_on(const Replay *replay, TraceEvent event)
{
    if (replay->listener.hear) {
        replay->listener.hear(replay->listener.self, &event);
    }
}

static void set_text(Arena *arena, Text *text, const char *string)
{
    text->arena = arena;
    text_set(text, string);
}

/* ---- Moments ---- */

static void find_moment(Replay *replay, const TraceEvent *event)
{
    Stage stage = replay->stage;
    bool is_write = event->kind == EVENT_VALUE || event->kind == EVENT_RESET;
    bool is_note = event->kind == EVENT_NOTE || event->kind == EVENT_FAILURE;
    bool begins = false;
    if (event->kind == EVENT_TICK) {
        begins = stage != STAGE_WRITES;
        replay->stage = STAGE_TICK;
    } else if (stage == STAGE_TICK) {
        replay->stage = event->kind == EVENT_END ? STAGE_ENDED : STAGE_TICK;
    } else if (is_write) {
        begins = stage != STAGE_WRITES;
        replay->stage = STAGE_WRITES;
    } else if (!is_note || stage != STAGE_ENDED) {
        begins = stage == STAGE_NEW || stage == STAGE_ENDED;
        replay->stage = STAGE_BETWEEN;
    }
    if (begins) {
        pass_on(replay, (TraceEvent){EVENT_MOMENT, .agent = event->agent});
    }
}

/* ---- Causes ---- */

/* Keeps, of the latest answers, those of the queries that the reason names. */
static const char *answers_for(Replay *replay, const Reason *reason)
{
    Text *answers = &replay->answers;
    size_t kept = 0;
    for (size_t at = 0, length = 0; at < answers->length; at += length) {
        char *line = answers->bytes + at;
        length = strcspn(line, "\n") + 1;
        size_t name = strcspn(line, "( ");
        EACH (const char, query, reason->queries) {
            if (strlen(query) == name && strncmp(line, query, name) == 0) {
                memmove(answers->bytes + kept, line, length);
                kept += length;
                break;
            }
        }
    }
    answers->length = kept;
    text_add(answers, "");
    return text_string(answers);
}

static void hear_answer(Replay *replay, const char *answer)
{
    enum { MOST_BYTES = 1000 };
    replay->answers.length *= replay->answers.length < MOST_BYTES;
    const char *parts[] = {text_string(&replay->call), " = ", answer, "\n"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        text_add(&replay->answers, parts[i]);
    }
}

static void set_refusal(Replay *replay, TraceEvent event, bool stands)
{
    Refusal *refusal = replay->refusals[event.index];
    if (refusal && (stands || refusal->stands)) {
        event.kind = stands ? EVENT_REFUSE : EVENT_UNREFUSE;
        event.cause = refusal->reason->cause;
        event.other = refusal->other;
        event.text = text_string(&refusal->answers);
        pass_on(replay, event);
        refusal->stands = stands;
    }
}

static void refuse(Replay *replay, TraceEvent event)
{
    Refusal **refusal = &replay->refusals[event.index];
    *refusal = *refusal ? *refusal : NEW(replay->arena, Refusal);
    (*refusal)->reason = reason_for(replay->arena, &event);
    (*refusal)->other = event.other;
    (*refusal)->tick = replay->ticks;
    set_text(replay->arena, &(*refusal)->answers, answers_for(replay, (*refusal)->reason));
    set_refusal(replay, event, true);
}

/* ---- Units ---- */

static void set_active(Replay *replay, TraceEvent event, bool is_active)
{
    if (is_active) {
        set_refusal(replay, event, false);
    }
    pass_on(replay, event);
    replay->active[event.index] = is_active;
    replay->entered[event.index] = replay->time;
    replay->has_changed |= replay->definition->units.items[event.index]->is_named;
}

/* Units that it does not name go, innermost first. Then the others come. */
static void reset(Replay *replay, const TraceEvent *event)
{
    static const uint64_t NAMED = UINT64_MAX;
    uint32_t unit = 0;
    pass_on(replay, *event);
    for (const char *list = event->text; trace_list_next(&list, &unit);) {
        replay->entered[unit] = NAMED;
    }
    for (size_t i = replay->definition->units.count; i-- > 0;) {
        if (replay->active[i] && replay->entered[i] != NAMED) {
            set_active(replay, (TraceEvent){EVENT_VANISH, .agent = event->agent, (uint32_t)i},
                       false);
        }
    }
    for (const char *list = event->text; trace_list_next(&list, &unit);) {
        set_active(replay, (TraceEvent){EVENT_APPEAR, .agent = event->agent, unit}, true);
    }
}

/* ---- A chip's stream, which says again what a file leaves out ---- */

static bool are_just_active(const Replay *replay, const char *list)
{
    uint32_t unit = 0;
    for (uint32_t i = 0; i < replay->definition->units.count; i++) {
        if (replay->active[i] && (!trace_list_next(&list, &unit) || unit != i)) {
            return false;
        }
    }
    return !trace_list_next(&list, &unit);
}

static bool is_new_refusal(Replay *replay, const TraceEvent *event)
{
    Refusal *refusal = replay->refusals[event->index];
    if (!refusal || !refusal->stands || replay->has_changed ||
        refusal->reason->cause != event->cause ||
        !text_equal(answers_for(replay, refusal->reason), text_string(&refusal->answers))) {
        return true;
    }
    refusal->tick = replay->ticks;
    replay->answers.length = 0;
    return false;
}

static void note_timers(Replay *replay)
{
    for (size_t i = 0; i < replay->definition->timers.count; i++) {
        replay->timers[i].before = replay_time_left(replay, i);
    }
}

/* It also finds out whether the timer stands still. */
static bool is_new_reading(const Replay *replay, TraceEvent *event)
{
    event->other = event->left > 0 && event->left == replay->timers[event->index].before;
    return event->left != replay_time_left(replay, event->index);
}

static void end_old_refusals(Replay *replay, TraceEvent event)
{
    for (event.index = 0; event.index < replay->definition->units.count; event.index++) {
        const Refusal *refusal = replay->refusals[event.index];
        if (refusal && refusal->tick != replay->ticks) {
            set_refusal(replay, event, false);
        }
    }
}

static bool is_news(Replay *replay, TraceEvent *event)
{
    return event->kind == EVENT_RESET ? !are_just_active(replay, event->text)
           : event->kind == EVENT_VALUE
               ? !text_equal(event->text, text_string(&replay->values[event->index]))
           : event->kind == EVENT_REFUSE
               ? is_new_refusal(replay, event)
               : event->kind != EVENT_TIMER || is_new_reading(replay, event);
}

/* ---- Any event ---- */

void replay_apply(Replay *replay, const TraceEvent *heard)
{
    TraceEvent event = *heard;
    bool is_stream = replay->definition->format == STREAM_FORMAT;
    if (is_stream && !is_news(replay, &event)) {
        return;
    }
    if (is_stream && event.kind == EVENT_TICK) {
        note_timers(replay);
    } else if (is_stream && event.kind == EVENT_END) {
        end_old_refusals(replay, event);
    }
    find_moment(replay, &event);
    switch (event.kind) {
    case EVENT_TICK:
        replay->ticks++;
        replay->has_changed = false;
        replay->time += event.agent->step;
        pass_on(replay, event);
        break;
    case EVENT_ENTER:
    case EVENT_EXIT:
    case EVENT_RESULT:
        set_active(replay, event, event.kind == EVENT_ENTER);
        break;
    case EVENT_ABORT:
        event.text = answers_for(replay, reason_for(replay->arena, &event));
        set_active(replay, event, false);
        break;
    case EVENT_FIRE:
        event.text = answers_for(replay, reason_for(replay->arena, &event));
        pass_on(replay, event);
        break;
    case EVENT_REFUSE:
        refuse(replay, event);
        break;
    case EVENT_TOGGLE:
        set_refusal(replay, event,
                    replay->refusals[event.index] && !replay->refusals[event.index]->stands);
        return;
    case EVENT_CALL:
        pass_on(replay, event);
        set_text(replay->arena, &replay->call, event.text);
        return;
    case EVENT_ANSWER:
        pass_on(replay, event);
        hear_answer(replay, event.text);
        return;
    case EVENT_VALUE:
        pass_on(replay, event);
        set_text(replay->arena, &replay->values[event.index], event.text);
        replay->has_changed = true;
        return;
    case EVENT_TIMER:
        replay->timers[event.index] =
            (Countdown){event.left, clock_of(replay, event.index), .is_held = event.other};
        pass_on(replay, event);
        return;
    case EVENT_RESET:
        reset(replay, &event);
        break;
    case EVENT_END:
    case EVENT_SCORE:
    case EVENT_NOTE:
    case EVENT_FAILURE:
        pass_on(replay, event);
        break;
    case EVENT_AGENT:
    case EVENT_MOMENT:
    case EVENT_APPEAR:
    case EVENT_VANISH:
    case EVENT_UNREFUSE:
        assert(!"a replay starts after the first, and makes the others itself");
    }
    replay->answers.length = 0;
}

static bool lies_in(const TraceUnit *inner, const TraceUnit *outer)
{
    while (inner && inner != outer) {
        inner = inner->parent;
    }
    return inner != NULL;
}

const char *replay_where(Arena *arena, const Replay *replay)
{
    StringList paths = {0};
    const TraceUnit *previous = NULL;
    EACH (const TraceUnit, unit, replay->definition->units) {
        if (replay->active[unit->index] && unit->is_named && unit->parent) {
            paths.count -= previous && lies_in(unit, previous);
            PUSH(arena, paths, unit->path);
            previous = unit;
        }
    }
    return text_join(arena, paths, ", ");
}
