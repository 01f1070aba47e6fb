#include "tools/scenario/script.h"

#include "base/limits.h"
#include "base/text.h"
#include "etho.h"
#include "model/expr_queries.h"
#include "tools/scenario/values.h"

static const Type UNSIGNED = {.kind = TYPE_INTEGER, .bits = 32, .is_unsigned = true};

/* What `etho_seconds(1.0f / 60)` is, and how long `until` waits if no `run` says. */
enum { DEFAULT_STEP_US = 16667, DEFAULT_PATIENCE_US = 60 * 1000 * 1000 };

typedef struct {
    ScriptReader *reader;
    Scenario *scenario;
    uint64_t step_us;
    uint64_t *ticks; /* of the whole file */
    bool has_run;
    bool has_ticked;     /* since the agent was made, or made anew */
    const Step *promise; /* an `always` that no tick has followed yet */
} Author;

static Step *add_step(Author *author, StepKind kind, Span span)
{
    Step *step = MAKE(author->reader->arena, Step, .kind = kind, .span = span);
    PUSH(author->reader->arena, author->scenario->steps, step);
    author->has_run = author->has_run || runs_the_agent(step);
    author->has_ticked = kind == STEP_RUN || (author->has_ticked && kind != STEP_RESTART);
    author->promise = kind == STEP_ALWAYS ? step : kind == STEP_RUN ? NULL : author->promise;
    return step;
}

static Claim *add_claim(Author *author, Step *step, ClaimKind kind, const Yaml *value)
{
    Claim *claim =
        MAKE(author->reader->arena, Claim, .kind = kind, .span = value->span, .text = value->text);
    PUSH(author->reader->arena, step->claims, claim);
    return claim;
}

/* ---- Time ---- */

static void read_step_length(Author *author, const Yaml *scalar)
{
    const Expr *length = scalar && !scalar->is_broken ? read_length(author->reader, scalar) : NULL;
    if (length && length->type.kind == TYPE_TICKS) {
        report(author->reader->diagnostics, CODE_SCENARIO, scalar->span,
               "a step is a duration, such as `100ms`");
    } else if (length) {
        author->step_us = (uint64_t)length->value.integer;
    }
}

static uint64_t ticks_in(const Author *author, uint64_t microseconds)
{
    Clock clock = author->reader->model->target.clock;
    clock = clock.ticks ? clock : (Clock){author->step_us, 1};
    uint64_t scaled = (uint64_t)etho_mul64((int64_t)microseconds, (int64_t)clock.ticks);
    return scaled / clock.microseconds + (scaled % clock.microseconds != 0);
}

static uint64_t read_ticks(Author *author, const Yaml *scalar)
{
    if (!scalar) {
        return ticks_in(author, DEFAULT_PATIENCE_US);
    }
    const Expr *length = scalar->is_broken ? NULL : read_length(author->reader, scalar);
    uint64_t count = length ? (uint64_t)length->value.integer : 0;
    return length && length->type.kind == TYPE_DURATION ? ticks_in(author, count) : count;
}

static void read_run(Author *author, const Yaml *run, const Yaml *until)
{
    Step *step = add_step(author, STEP_RUN, (run ? run : until)->span);
    uint64_t ticks = read_ticks(author, run);
    if (*author->ticks <= LIMIT_SCENARIO_TICKS && *author->ticks + ticks > LIMIT_SCENARIO_TICKS) {
        report(author->reader->diagnostics, CODE_LIMIT, step->span,
               "the scenarios of one file may run for at most %d ticks", LIMIT_SCENARIO_TICKS);
    }
    *author->ticks += ticks;
    step->ticks = (uint32_t)ticks;
    step->step_us = author->step_us;
    if (until && !until->is_broken) {
        add_claim(author, step, CLAIM_UNTIL, until)->condition =
            read_condition(author->reader, until);
    }
}

/* ---- Expectations ---- */

static bool is_state_test(const Expr *expr)
{
    return expr->kind == EXPR_IN;
}

static void read_conditions(Author *author, Step *step, ClaimKind kind, const Yaml *value)
{
    Entries entries = entries_of(author->reader, value);
    EACH (const Yaml, entry, entries) {
        const Expr *condition =
            (kind <= CLAIM_NOT_IN ? read_state_test : read_condition)(author->reader, entry);
        add_claim(author, step, kind, entry)->condition = condition;
        bool may_deny = kind == CLAIM_NOT_IN || kind == CLAIM_THAT;
        if (may_deny && !author->has_ticked &&
            find_within(condition, EFFECT_READS, is_state_test)) {
            diagnostic_help(
                report(author->reader->diagnostics, CODE_SCENARIO, entry->span,
                       "no state is active before the first tick, so this tests nothing"),
                "put `- run: 1 ticks` before this step");
        }
    }
}

static void read_counts(Author *author, Step *step, const Yaml *map)
{
    for (size_t i = 0; i < map->keys.count; i++) {
        Claim *claim = add_claim(author, step, CLAIM_COUNT, map->keys.items[i]);
        CallPattern *call = read_call(author->reader, map->keys.items[i]);
        claim->times =
            (uint32_t)read_datum(author->reader, map->items.items[i], UNSIGNED).value.integer;
        if (call) {
            PUSH(author->reader->arena, claim->calls, call);
        }
    }
}

static void read_calls(Author *author, Claim *claim, const Yaml *value)
{
    Entries entries = entries_of(author->reader, value);
    EACH (const Yaml, entry, entries) {
        CallPattern *call = read_call(author->reader, entry);
        if (call) {
            PUSH(author->reader->arena, claim->calls, call);
        }
    }
}

static void read_claims(Author *author, Step *step, const Yaml *key, const Yaml *value)
{
    static const char *const keys[] = {"in",     "not_in", "that",   "until",      "always",
                                       "status", "calls",  "called", "not_called", "count"};
    ClaimKind kind = CLAIM_IN;
    while (!text_equal(keys[kind], key->text)) {
        kind++;
    }
    Diagnostics *diagnostics = author->reader->diagnostics;
    bool is_empty = value->kind != YAML_SCALAR && value->items.count == 0 && !value->is_broken;
    if (is_empty && kind != CLAIM_CALLS) {
        report(diagnostics, CODE_SCENARIO, key->span, "`%s` has nothing to check", key->text);
    } else if (kind >= CLAIM_STATUS && !author->has_run) {
        diagnostic_help(report(diagnostics, CODE_SCENARIO, key->span,
                               "`%s` is about the last run, and nothing has run yet", key->text),
                        "put `- run: 1 ticks` before this step");
    } else if (kind == CLAIM_ALWAYS && step->kind != STEP_ALWAYS) {
        read_conditions(author, add_step(author, STEP_ALWAYS, key->span), kind, value);
    } else if (kind == CLAIM_COUNT) {
        read_counts(author, step, value);
    } else if (kind < CLAIM_STATUS) {
        read_conditions(author, step, kind, value);
    } else if (kind == CLAIM_STATUS) {
        add_claim(author, step, kind, value);
    } else {
        read_calls(author, add_claim(author, step, kind, value), value);
    }
}

static void read_expectation(Author *author, const Yaml *map)
{
    Step *step = add_step(author, STEP_EXPECT, map->span);
    for (size_t i = 0; i < map->keys.count; i++) {
        read_claims(author, step, map->keys.items[i], map->items.items[i]);
    }
    if (map->keys.count == 0 && !map->is_broken) {
        diagnostic_help(
            report(author->reader->diagnostics, CODE_SCENARIO, map->span, "this expects nothing"),
            "what `expect` takes is indented further than it");
    }
}

/* ---- Steps ---- */

static void read_mocks(Author *author, const Yaml *map)
{
    Step *step = add_step(author, STEP_HOOKS, map->span);
    for (size_t i = 0; i < map->keys.count; i++) {
        Mock *mock = read_mock(author->reader, map->keys.items[i], map->items.items[i]);
        if (mock) {
            PUSH(author->reader->arena, step->mocks, mock);
        }
    }
}

static void read_raises(Author *author, const Yaml *value)
{
    Step *step = add_step(author, STEP_SET, value->span);
    Entries names = entries_of(author->reader, value);
    EACH (const Yaml, name, names) {
        Write *write = read_raise(author->reader, name);
        if (write) {
            PUSH(author->reader->arena, step->writes, write);
        }
    }
}

static uint32_t read_seed(ScriptReader *reader, const Yaml *scalar)
{
    return scalar ? (uint32_t)read_datum(reader, scalar, UNSIGNED).value.integer : 0;
}

static void read_preset(Author *author, const Yaml *name)
{
    ScriptReader *reader = author->reader;
    const char *baked = reader->model->target.preset;
    const Preset *preset =
        name->is_broken ? NULL : check_preset_name(reader->checker, name->text, name->span);
    if (preset && has_tuning(reader->model)) {
        add_step(author, STEP_PRESET, name->span)->preset = preset;
    } else if (preset && baked && !text_equal(baked, name->text)) {
        report(reader->diagnostics, CODE_PRESET, name->span,
               "the tuning cannot change, since `--preset %s` has baked it in", baked);
    }
}

/* `run` and `until` beside each other are one step. */
static void read_entry(Author *author, const Yaml *map, const char *key, const Yaml *value)
{
    if (text_equal(key, "hooks")) {
        read_mocks(author, value);
    } else if (text_equal(key, "set")) {
        add_step(author, STEP_SET, value->span)->writes = read_writes(author->reader, value, NULL);
    } else if (text_equal(key, "raise")) {
        read_raises(author, value);
    } else if (text_equal(key, "seed")) {
        add_step(author, STEP_SEED, value->span)->seed = read_seed(author->reader, value);
    } else if (text_equal(key, "preset")) {
        read_preset(author, value);
    } else if (text_equal(key, "step")) {
        read_step_length(author, value);
    } else if (text_equal(key, "expect")) {
        read_expectation(author, value);
    } else if (text_equal(key, "always")) {
        const Yaml *word = yaml_key(map, key);
        read_claims(author, add_step(author, STEP_ALWAYS, word->span), word, value);
    } else if (text_equal(key, "phase")) {
        add_step(author, STEP_PHASE, value->span)->phase =
            value->is_broken ? NULL : read_phase(author->reader, value);
    } else if (text_equal(key, "run") || !yaml_get(map, "run")) {
        read_run(author, yaml_get(map, "run"), yaml_get(map, "until"));
    }
}

static void read_steps(Author *author, const Yaml *list)
{
    Entries steps = entries_of(author->reader, list);
    EACH (const Yaml, step, steps) {
        if (step->kind == YAML_SCALAR) {
            add_step(author, text_equal(step->text, "stop") ? STEP_STOP : STEP_RESTART, step->span);
        }
        for (size_t i = 0; i < step->keys.count; i++) {
            read_entry(author, step, step->keys.items[i]->text, step->items.items[i]);
        }
        if (step->is_broken) { /* it may have been a run */
            author->has_run = author->has_ticked = true;
            author->promise = NULL;
        }
    }
}

static void read_scenario(Author author, const Yaml *title, const Yaml *steps)
{
    ScriptReader *reader = author.reader;
    Scenario *scenario = MAKE(reader->arena, Scenario, .title = title->text, .span = title->span,
                              .seed = author.scenario->seed);
    EACH (Step, step, author.scenario->steps) {
        PUSH(reader->arena, scenario->steps, step);
        *author.ticks += reader->script->scenarios.count > 0 ? step->ticks : 0;
    }
    author.scenario = scenario;
    author.promise = NULL; /* one in `before` need not matter to every scenario */
    read_steps(&author, steps);
    if (author.promise) {
        diagnostic_help(report(reader->diagnostics, CODE_SCENARIO, author.promise->span,
                               "`always` is about later ticks, and none follows"),
                        "put it before the steps that it should watch");
    }
    if (steps->items.count == 0 && !steps->is_broken) {
        report(reader->diagnostics, CODE_SCENARIO, title->span, "this scenario has no steps");
    }
    PUSH(reader->arena, reader->script->scenarios, scenario);
}

Script *parse_script(Arena *arena, Diagnostics *diagnostics, const Yaml *file, const Model *model,
                     const uint32_t *seed)
{
    ScriptReader reader = script_reader(arena, diagnostics, model);
    Scenario before = {.seed = read_seed(&reader, yaml_get(file, "seed"))};
    before.seed = seed ? *seed : before.seed;
    uint64_t ticks = 0;
    Author author = {&reader, &before, DEFAULT_STEP_US, .ticks = &ticks};
    read_step_length(&author, yaml_get(file, "step"));
    if (yaml_get(file, "preset") && !model->target.preset) {
        read_preset(&author, yaml_get(file, "preset"));
    }
    read_steps(&author, yaml_get(file, "before"));

    const Yaml *scenarios = yaml_get(file, "scenarios");
    for (size_t i = 0; i < scenarios->keys.count; i++) {
        read_scenario(author, scenarios->keys.items[i], scenarios->items.items[i]);
    }
    if (scenarios->keys.count == 0 && !scenarios->is_broken) {
        report(diagnostics, CODE_SCENARIO, scenarios->span, "there are no scenarios");
    }
    return reader.script;
}
