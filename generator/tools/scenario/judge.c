#include "tools/scenario/scenario.h"

#include "model/expr_queries.h"
#include "model/records.h"
#include "tools/scenario/calls.h"
#include "tools/trace/replay.h"

#include <assert.h>

typedef struct {
    Arena *arena;
    ScenarioRun *run;
    TraceReader *reader;
    TraceAgent *next; /* the agent of the next scenario, once the reader has come to it */
    Text named;

    Verdict *verdict;
    Replay *replay;
    LIST(const Claim) promises; /* each `always` so far */
    LIST(CallWatch) watches;    /* for the claims about the last run's calls, in their order */
    size_t watches_judged;
    const char *status;
} Judge;

static void follow(Judge *judge, TraceEvent event)
{
    const Script *script = judge->run->script;
    event.text = event.text ? name_stand_ins(&judge->named, script, event.text) : NULL;
    if (event.kind == EVENT_CALL) {
        EACH (CallWatch, watch, judge->watches) {
            watch_call(judge->arena, script, watch, event.text);
        }
    } else if (event.kind == EVENT_ENTER) {
        judge->run->reach->units[event.index] = true;
    } else if (event.kind == EVENT_FIRE) {
        judge->run->reach->transitions[event.index] = true;
    }
    replay_apply(judge->replay, &event);
}

/* Follows the events up to the driver's next report, and gives that. */
static const char *next_report(Judge *judge)
{
    for (const TraceEvent *event; !judge->next && (event = trace_next(judge->reader));) {
        if (event->kind == EVENT_AGENT) {
            judge->next = event->agent;
            break;
        }
        judge->verdict->events++;
        if (event->kind == EVENT_NOTE && !event->other) {
            return event->text;
        }
        follow(judge, *event);
    }
    return "";
}

/* ---- Conditions ---- */

static const char *whereabouts(Judge *judge)
{
    const char *where = replay_where(judge->arena, judge->replay);
    return *where ? arena_format(judge->arena, "in %s", where) : "in no state or named node";
}

/* A record or an array is traced as its plain values. */
static void add_values(Judge *judge, StringList *facts, const Variable *variable)
{
    enum { MOST_PARTS = 16 };
    size_t first = 0;
    for (size_t i = 0; i < variable->index; i++) {
        first += plain_count(judge->run->model->variables.items[i]->type);
    }
    VariableList parts = plain_parts(judge->arena, variable);
    for (size_t i = 0; i < parts.count && i < MOST_PARTS; i++) {
        PUSH(judge->arena, *facts,
             CONCAT(judge->arena, parts.items[i]->name.text, " = ",
                    text_string(&judge->replay->values[first + i])));
    }
}

/* What the condition's variables hold, and where the agent is if it asks that. */
static const char *facts_about(Judge *judge, const Expr *condition)
{
    StringList facts = {0};
    bool has_place = false;
    ExprList inputs = inputs_of(judge->arena, condition);
    EACH (const Expr, input, inputs) {
        if (input->kind == EXPR_VARIABLE && !input->variable->is_trigger) {
            add_values(judge, &facts, input->variable);
        } else if (input->kind == EXPR_IN && !has_place) {
            PUSH(judge->arena, facts, whereabouts(judge));
            has_place = true;
        }
    }
    return facts.count > 0 ? text_join(judge->arena, facts, ", ") : "false";
}

static Breach breach_of(Judge *judge, const Step *step, const Claim *claim)
{
    static const char *const leads[] = {"in ", "not in ", "", "", "always "};
    const char *expected = arena_format(judge->arena, "%s%s", leads[claim->kind], claim->text);
    if (claim->kind == CLAIM_UNTIL) {
        expected = arena_format(judge->arena, "%s, within %u ticks", expected, step->ticks);
    }
    return (Breach){claim, claim->span, expected, facts_about(judge, claim->condition)};
}

/* ---- Steps ---- */

static Breach judge_claim(Judge *judge, const Step *step, const Claim *claim)
{
    if (claim->kind == CLAIM_ALWAYS) {
        PUSH(judge->arena, judge->promises, claim);
    } else if (claim->condition) {
        if (text_equal(next_report(judge), "true") == (claim->kind == CLAIM_NOT_IN)) {
            return breach_of(judge, step, claim);
        }
    } else if (claim->kind != CLAIM_STATUS) {
        assert(judge->watches_judged < judge->watches.count);
        return judge_calls(judge->arena, judge->watches.items[judge->watches_judged++]);
    } else if (!text_equal(claim->text, judge->status)) {
        return (Breach){claim, claim->span, claim->text, judge->status};
    }
    return (Breach){0};
}

static void watch_calls_of(Judge *judge, size_t step)
{
    const Scenario *scenario = judge->verdict->scenario;
    judge->watches.items = NULL;
    judge->watches.count = judge->watches_judged = 0;
    while (++step < scenario->steps.count && !runs_the_agent(scenario->steps.items[step])) {
        EACH (const Claim, claim, scenario->steps.items[step]->claims) {
            if (claim->kind >= CLAIM_CALLS) {
                PUSH(judge->arena, judge->watches, MAKE(judge->arena, CallWatch, .claim = claim));
            }
        }
    }
}

static Breach judge_step(Judge *judge, size_t index)
{
    const Step *step = judge->verdict->scenario->steps.items[index];
    next_report(judge);
    if (runs_the_agent(step)) {
        watch_calls_of(judge, index);
    }
    if (step->kind == STEP_RUN) {
        const char *report = next_report(judge);
        uint32_t promise = 0;
        if (trace_list_next(&report, &promise)) {
            assert(promise < judge->promises.count);
            return breach_of(judge, step, judge->promises.items[promise]);
        }
        judge->status = arena_string(judge->arena, report);
    }
    Breach breach = {0};
    for (size_t i = 0; i < step->claims.count && !breach.claim; i++) {
        breach = judge_claim(judge, step, step->claims.items[i]);
    }
    return breach;
}

static void judge_scenario(Judge *judge, const Scenario *scenario)
{
    Verdict *verdict = MAKE(judge->arena, Verdict, scenario, .index = judge->run->verdicts.count);
    PUSH(judge->arena, judge->run->verdicts, verdict);
    *judge = (Judge){judge->arena,
                     judge->run,
                     judge->reader,
                     .named = judge->named,
                     .verdict = verdict,
                     .replay = replay_start(judge->arena, judge->next->definition, (Listener){0}),
                     .status = "no tick yet"};
    for (size_t i = 0; i < scenario->steps.count && !verdict->breach.claim; i++) {
        verdict->breach = judge_step(judge, i);
    }
    if (!verdict->breach.claim) {
        next_report(judge);
    }
    verdict->ticks = judge->replay->ticks;
}

static bool find_next_agent(Judge *judge)
{
    for (const TraceEvent *event; !judge->next && (event = trace_next(judge->reader));) {
        judge->next = event->kind == EVENT_AGENT ? event->agent : NULL;
    }
    return judge->next != NULL;
}

bool judge_scenarios(Arena *arena, Diagnostics *diagnostics, ScenarioRun *run)
{
    Judge judge = {arena, run, trace_open(arena, diagnostics, run->trace), .named.arena = arena};
    if (!judge.reader) {
        return false;
    }
    size_t transitions = 0;
    EACH (const Unit, unit, run->model->units) {
        transitions += unit->transitions.count;
    }
    run->reach = MAKE(arena, Reach, run->model, NEW_ARRAY(arena, bool, run->model->units.count),
                      NEW_ARRAY(arena, bool, transitions + 1), transitions);
    size_t count = run->script->scenarios.count;
    while (run->verdicts.count < count && find_next_agent(&judge)) {
        judge_scenario(&judge, run->script->scenarios.items[run->verdicts.count]);
    }
    trace_close(judge.reader);
    return run->verdicts.count == count;
}

/* ---- Once more, for listeners ---- */

/* A scenario's events once more, without the driver's reports. */
static void tell_all(const Listener *listeners, size_t count, TraceEvent event)
{
    for (size_t i = 0; i < count; i++) {
        listeners[i].hear(listeners[i].self, &event);
    }
}

static TraceAgent *find_agent(TraceReader *reader, size_t number)
{
    const TraceEvent *event = trace_next(reader);
    while (event && (event->kind != EVENT_AGENT || event->agent->number != number)) {
        event = trace_next(reader);
    }
    return event ? event->agent : NULL;
}

void replay_scenario(Arena *arena, Diagnostics *diagnostics, ScenarioRun *run,
                     const Verdict *verdict, const Listener *listeners, size_t count)
{
    run->reader = run->reader ? run->reader : trace_open(arena, diagnostics, run->trace);
    TraceAgent *agent = run->reader ? find_agent(run->reader, verdict->index) : NULL;
    if (!agent) {
        return;
    }
    trace_restart_clock(run->reader);
    agent->time = 0;
    agent->label = verdict->scenario->title;
    tell_all(listeners, count, (TraceEvent){EVENT_AGENT, .agent = agent});
    Text named = {.arena = arena};
    const TraceEvent *read = NULL;
    for (size_t i = 0; i < verdict->events && (read = trace_next(run->reader)); i++) {
        TraceEvent event = *read;
        event.text = event.text ? name_stand_ins(&named, run->script, event.text) : NULL;
        if (event.kind != EVENT_NOTE || event.other) {
            tell_all(listeners, count, event);
        }
    }
    const Breach *breach = &verdict->breach;
    if (breach->claim) {
        const char *text = arena_format(arena, "line %u: expected %s, but found %s",
                                        breach->span.line, breach->expected, breach->actual);
        tell_all(listeners, count, (TraceEvent){EVENT_FAILURE, .agent = agent, .text = text});
    }
}
