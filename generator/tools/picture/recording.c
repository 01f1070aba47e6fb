#include "tools/picture/page.h"

#include "base/limits.h"

#include <assert.h>
#include <string.h>

enum { NAMES_KEPT = 10 };

typedef struct {
    Recording *recording;
    TraceAgent *agent;
    Replay *replay;
    RecordedAgent *recorded; /* NULL until it has a moment in the selected time */
    size_t number;           /* in the page */
    bool is_over;
    uint64_t step, time; /* as the page has them */
} Follower;

/* ---- Records ---- */

static void put_number(Text *records, const char *before, uint64_t number)
{
    char digits[20];
    size_t start = sizeof digits;
    do {
        digits[--start] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    text_add(records, before);
    text_add_bytes(records, digits + start, sizeof digits - start);
}

/* Nothing in it can end the record, or the element that holds the records. */
static void put_text(Text *records, const char *text)
{
    text_add(records, *text ? " " : "");
    while (*text) {
        size_t length = strcspn(text, "<&\n\r");
        text_add_bytes(records, text, length);
        text += length;
        if (*text) {
            put_number(records, "&", (uint64_t)*text++);
            text_add(records, ";");
        }
    }
}

static void put(Follower *follower, const char *kind, uint64_t number)
{
    put_number(&follower->recording->records, kind, number);
}

static void put_reason(Follower *follower, const Reason *reason, const char *answers)
{
    Recording *recording = follower->recording;
    char key[32];
    snprintf(key, sizeof key, "%p", (const void *)reason);
    size_t *number = map_get(&recording->reason_numbers, key);
    if (!number) {
        number = NEW(recording->arena, size_t);
        *number = recording->reasons.count;
        map_put(recording->arena, &recording->reason_numbers, arena_string(recording->arena, key),
                number);
        PUSH(recording->arena, recording->reasons, reason);
    }
    put(follower, " ", *number);
    put_text(&recording->records, answers);
}

/* The step if it is new, and any time that has passed besides. */
static void put_tick(Follower *follower)
{
    const TraceAgent *agent = follower->agent;
    uint64_t gap = agent->time - follower->time - agent->step;
    if (agent->step != follower->step || gap > 0) {
        put(follower, "\nt", agent->step);
    } else {
        text_add(&follower->recording->records, "\nt");
    }
    if (gap > 0) {
        put(follower, " ", gap);
    }
    follower->step = agent->step;
    follower->time = agent->time;
}

static void put_timer(Follower *follower, uint32_t timer)
{
    put(follower, follower->replay->timers[timer].is_held ? "\nh" : "\nw", timer);
    put(follower, " ", replay_time_left(follower->replay, timer));
}

static void put_event(Follower *follower, const TraceEvent *event)
{
    static const char *const kinds[] = {
        [EVENT_MOMENT] = "\nm", [EVENT_END] = "\n.",      [EVENT_RESET] = "\n?",
        [EVENT_ENTER] = "\n+",  [EVENT_APPEAR] = "\n=",   [EVENT_EXIT] = "\n-",
        [EVENT_VANISH] = "\n_", [EVENT_ABORT] = "\n!",    [EVENT_RESULT] = "\nr",
        [EVENT_REFUSE] = "\nx", [EVENT_UNREFUSE] = "\ny", [EVENT_SCORE] = "\ns",
        [EVENT_FIRE] = "\n>",   [EVENT_CALL] = "\nc",     [EVENT_ANSWER] = "\na",
        [EVENT_VALUE] = "\nv",  [EVENT_NOTE] = "\n#",     [EVENT_FAILURE] = "\nf",
    };
    Text *records = &follower->recording->records;
    switch (event->kind) {
    case EVENT_TICK:
        put_tick(follower);
        break;
    case EVENT_TIMER:
        put_timer(follower, event->index);
        break;
    case EVENT_MOMENT:
    case EVENT_RESET:
        text_add(records, kinds[event->kind]);
        break;
    case EVENT_END:
    case EVENT_CALL:
    case EVENT_ANSWER:
    case EVENT_NOTE:
    case EVENT_FAILURE:
        if (event->kind != EVENT_END || !text_equal(event->text, "running")) {
            text_add(records, kinds[event->kind]);
            put_text(records, event->text);
        }
        follower->recorded->has_failed |= event->kind == EVENT_FAILURE;
        break;
    case EVENT_ENTER:
    case EVENT_APPEAR:
    case EVENT_EXIT:
    case EVENT_VANISH:
    case EVENT_UNREFUSE:
        put(follower, kinds[event->kind], event->index);
        break;
    case EVENT_SCORE:
    case EVENT_RESULT:
    case EVENT_VALUE:
        put(follower, kinds[event->kind], event->index);
        if (event->kind == EVENT_SCORE) {
            put(follower, " ", event->other);
        }
        put_text(records, event->text);
        break;
    case EVENT_ABORT:
    case EVENT_REFUSE:
        put(follower, kinds[event->kind], event->index);
        put_reason(follower, reason_for(follower->recording->arena, event), event->text);
        break;
    case EVENT_FIRE:
        put(follower, kinds[event->kind], event->index);
        put_text(records, event->text);
        break;
    case EVENT_AGENT:
    case EVENT_TOGGLE:
        assert(!"a replay passes neither on");
    }
}

/* What the ticks before the selected time have left, and then the first tick in it. */
static void put_opening(Follower *follower, const TraceEvent *tick)
{
    const Replay *replay = follower->replay;
    const TraceDefinition *definition = replay->definition;
    Text *records = &follower->recording->records;
    put(follower, "\nm", replay->ticks - 1);
    for (uint32_t i = 0; i < definition->units.count; i++) {
        if (replay->active[i]) {
            put(follower, "\n=", i);
            put(follower, " ", replay->time - replay->entered[i]);
        }
    }
    for (uint32_t i = 0; i < definition->variables.count; i++) {
        if (replay->values[i].length > 0) {
            put(follower, "\nv", i);
            put_text(records, text_string(&replay->values[i]));
        }
    }
    put_event(follower, tick);
    for (uint32_t i = 0; i < definition->timers.count; i++) {
        if (replay_time_left(replay, i) > 0) {
            put_timer(follower, i);
        }
    }
    for (uint32_t i = 0; i < definition->units.count; i++) {
        const Refusal *refusal = replay->refusals[i];
        if (refusal && refusal->stands) {
            put(follower, "\nx", i);
            put_reason(follower, refusal->reason, text_string(&refusal->answers));
        }
    }
}

/* ---- Limits ---- */

static void refuse(Recording *recording, const char *what, size_t most, const char *help)
{
    diagnostic_help(report(recording->diagnostics, CODE_LIMIT, (Span){0},
                           "a page that a browser can open holds at most %zu %s", most, what),
                    "%s a range of time with `--from` and `--to`", help);
    recording->is_too_large = true;
}

static void check_limits(Recording *recording, const RecordedAgent *agent)
{
    enum { MIB = 1024 * 1024 };
    if (agent->bytes > LIMIT_PAGE_AGENT_BYTES) {
        refuse(recording, "MiB of one agent's replay", LIMIT_PAGE_AGENT_BYTES / MIB, "choose");
    } else if (recording->records.length > LIMIT_PAGE_BYTES) {
        refuse(recording, "MiB of replay", LIMIT_PAGE_BYTES / MIB, "choose with `--agent`, or");
    } else if (recording->agents.count > LIMIT_PAGE_AGENTS) {
        refuse(recording, "agents", LIMIT_PAGE_AGENTS, "choose with `--agent`, or");
    }
}

/* ---- Listening ---- */

static void enrol(Follower *follower)
{
    Recording *recording = follower->recording;
    if (recording->agents.count == 0) {
        /* Room for the whole page, so that it is never copied. What is not used is never touched.
         */
        size_t room = LIMIT_PAGE_BYTES + LIMIT_PAGE_BYTES / 4;
        recording->records = (Text){recording->arena, arena_alloc(recording->arena, room), 0, room};
    }
    follower->recorded = MAKE(recording->arena, RecordedAgent, .agent = follower->agent);
    follower->number = recording->agents.count;
    PUSH(recording->arena, recording->agents, follower->recorded);
}

static void hear_settled(void *self, const TraceEvent *event)
{
    Follower *follower = self;
    Recording *recording = follower->recording;
    const TraceAgent *agent = follower->agent;
    Selection selection = recording->selection;
    follower->is_over |=
        agent->time > selection.to ||
        (event->kind == EVENT_MOMENT && follower->time + follower->step > selection.to);
    bool opens = !follower->recorded && selection.from > 0;
    if (follower->is_over ||
        (opens && (event->kind != EVENT_TICK || agent->time < selection.from))) {
        return;
    }
    if (!follower->recorded) {
        enrol(follower);
    }
    size_t before = recording->records.length;
    if (recording->current != follower->recorded) {
        recording->current = follower->recorded;
        put(follower, "\n@", follower->number);
    }
    (opens ? put_opening : put_event)(follower, event);
    follower->recorded->bytes += recording->records.length - before;
    check_limits(recording, follower->recorded);
}

static bool is_chosen(Recording *recording, const TraceAgent *agent)
{
    char number[16];
    snprintf(number, sizeof number, "%lu", (unsigned long)agent->number);
    bool is_named = false;
    EACH (const char, name, recording->selection.agents) {
        if (text_equal(name, agent->label) || text_equal(name, number)) {
            map_add(recording->arena, &recording->found, name);
            is_named = true;
        }
    }
    return is_named || recording->selection.agents.count == 0;
}

static void meet(Recording *recording, TraceAgent *agent)
{
    Arena *arena = recording->arena;
    TraceDefinition *definition = agent->definition;
    if (!text_equal(definition->name, recording->model->root->name.text)) {
        if (recording->strangers.count < NAMES_KEPT &&
            map_add(arena, &recording->stranger_names, definition->name)) {
            PUSH(arena, recording->strangers, definition->name);
        }
    } else if (!is_chosen(recording, agent)) {
        if (recording->unchosen.count < NAMES_KEPT) {
            PUSH(arena, recording->unchosen, agent->label);
        }
    } else if (agent->time <= recording->selection.to) {
        trace_match(arena, definition, recording->model);
        Follower *follower = agent->follower = NEW(arena, Follower);
        *follower = (Follower){
            recording, agent,
            .replay = replay_start(arena, definition, (Listener){hear_settled, follower})};
    }
}

void record_event(void *self, const TraceEvent *event)
{
    Recording *recording = self;
    const Follower *follower = event->agent->follower;
    if (event->kind == EVENT_AGENT) {
        meet(recording, event->agent);
    } else if (follower && !follower->is_over && !recording->is_too_large) {
        replay_apply(follower->replay, event);
    }
}
