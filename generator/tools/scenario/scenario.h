/* Scenarios: stories that drive an agent's real generated C, with mock hooks, and check what it
 * does. docs/testing.md describes the file. */
#pragma once

#include "parse/parse.h"
#include "program/program.h"
#include "tools/scenario/script.h"
#include "tools/trace/trace.h"

/* ---- judge.c ---- */

/* Holds what agents did against what their scenarios expect. The trace stays on disk, and is read
 * once for the verdicts and again for whoever wants to see a scenario. */

/* A scenario ends at the first claim that it breaks. */
typedef struct {
    const Scenario *scenario;
    size_t index;
    size_t events, ticks; /* up to its end */
    Breach breach;
} Verdict;

/* Which units were entered, and which transitions fired. */
typedef struct {
    const Model *model;
    bool *units, *transitions;
    size_t transition_count;
} Reach;

typedef struct {
    const Model *model;
    const Script *script;
    const char *folder, *trace; /* paths */
    LIST(Verdict) verdicts;
    Reach *reach;
    TraceReader *reader; /* of replay_scenario, or NULL */
} ScenarioRun;

/* Fills in the verdicts and the reach. False after a failure, which it reports. */
bool judge_scenarios(Arena *arena, Diagnostics *diagnostics, ScenarioRun *run);

/* Lets listeners hear a scenario's agent, labelled with its title, and its events up to any
 * failure. Ask for scenarios in their order, and for each at most once. */
void replay_scenario(Arena *arena, Diagnostics *diagnostics, ScenarioRun *run,
                     const Verdict *verdict, const Listener *listeners, size_t count);

/* ---- driver.c ---- */

/* Compiles an agent's generated C with mock hooks and a `main` that plays a script, and runs it. */
typedef struct {
    const char *template;
    json_t *variables;    /* which are released */
    const char *compiler; /* or NULL */
    bool saves;           /* it saves or loads the agent */
} Driver;

/* Gives the path of the program, or NULL after a failure, which it reports. */
const char *build_driver(Arena *arena, Diagnostics *diagnostics, Program *program, Driver driver,
                         const char *folder);

/* Writes the file `trace`, and works in its folder. The trace has an agent for each scenario. Its
 * notes are the driver's reports: "step" before each step; after a run, the status of its last tick
 * or the number of the `always` that ended it; and "true" or "false" for each condition.
 * `compiler` may be NULL. False after a failure, which it reports. */
bool play_script(Arena *arena, Diagnostics *diagnostics, Program *program, const Script *script,
                 const char *compiler, const char *trace);

/* ---- plan.c ---- */

/* A script as the driver's template sees it. */

/* Adds a probe to the program for each condition. The caller owns the result. */
json_t *script_to_json(Arena *arena, Program *program, const Script *script);

/* ---- coverage.c ---- */

/* Which states, nodes and transitions scenarios have reached. */

/* One for each definition, however many files test it. Start it zeroed. */
typedef struct {
    LIST(Reach) definitions;
} Coverage;

void coverage_add(Arena *arena, Coverage *coverage, const ScenarioRun *run);

/* A located line for each thing that was not reached, then the totals. */
const char *coverage_text(Arena *arena, const Coverage *coverage, size_t *missed);

/* ---- scenario.c ---- */

typedef struct {
    ParseOptions parse;
    const char *definition; /* in place of the one that the file names, or NULL */
    const char *compiler;   /* or NULL */
    const uint32_t *seed;   /* in place of the file's, or NULL */
} ScenarioOptions;

/* `guard.test.yaml` is about `guard.yaml` unless it says otherwise. NULL if it is unclear. */
const char *scenario_definition(Arena *arena, Diagnostics *diagnostics, const char *path,
                                const Yaml *file);

/* A checked model that needs none of the game's C. NULL after an error, which it reports. */
Model *load_without_game(Arena *arena, Diagnostics *diagnostics, const char *path,
                         const ParseOptions *options);

/* An expectation that fails is no error, but a verdict. NULL after an error, which it reports. */
ScenarioRun *run_scenarios(Arena *arena, Diagnostics *diagnostics, const char *path,
                           const ScenarioOptions *options);

/* Removes the run's files. */
void end_scenarios(ScenarioRun *run);
