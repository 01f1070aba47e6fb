#include "base/excerpt.h"
#include "base/json.h"
#include "commands/definition.h"
#include "commands/writing.h"
#include "render/render.h"
#include "tools/scenario/scenario.h"
#include "tools/trace/replay.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Call *call;
    ScenarioOptions options;
    size_t passed, failed;
    Coverage coverage;
    json_t *suites; /* for --junit */
} Tester;

/* Prints every tick if that is asked for. Gives the explanation of a failure, or NULL. */
static const char *explain(Call *call, ScenarioRun *run, const Verdict *verdict)
{
    Arena *arena = call->arena;
    const Breach *breach = &verdict->breach;
    Teller *tellers[2];
    Listener listeners[2];
    size_t count = 0;
    if (option_given(call, "trace")) {
        tellers[count++] = teller_of_all(arena, run->model, stdout);
    }
    if (breach->claim) {
        tellers[count++] =
            teller_of_the_end(arena, run->model, verdict->ticks, breach->claim->condition);
    }
    for (size_t i = 0; i < count; i++) {
        listeners[i] = teller_listener(tellers[i]);
    }
    if (count > 0) {
        replay_scenario(arena, call->diagnostics, run, verdict, listeners, count);
    }
    const char *ending = "";
    for (size_t i = 0; i < count; i++) {
        ending = teller_finish(tellers[i]);
    }
    return breach->claim
               ? printable_text(arena, arena_format(arena, "expected: %s\n  actual: %s\n%s",
                                                    breach->expected, breach->actual, ending))
               : NULL;
}

/* At once, so that it stands beside its scenario. */
static void print_failure(Arena *arena, const Verdict *verdict, const char *explanation)
{
    Diagnostics failure = {.arena = arena};
    report(&failure, CODE_EXPECTATION, verdict->breach.span, "this does not hold in `%s`",
           verdict->scenario->title);
    fflush(stdout);
    diagnostics_print(&failure, MESSAGES_TEXT, stderr);
    fputs(explanation, stderr);
}

static json_t *tell_verdict(Tester *tester, const char *path, ScenarioRun *run,
                            const Verdict *verdict)
{
    Arena *arena = tester->call->arena;
    const Scenario *scenario = verdict->scenario;
    const Breach *breach = &verdict->breach;
    const char *heading =
        arena_format(arena, "%s %s: %s\n", breach->claim ? "FAIL" : "ok  ", path, scenario->title);
    fputs(printable_text(arena, heading), stdout);
    const char *explanation = explain(tester->call, run, verdict);
    json_t *failure = json_null();
    if (explanation) {
        print_failure(arena, verdict, explanation);
        const char *message =
            arena_format(arena, "%s:%u: expected %s", path, breach->span.line, breach->expected);
        failure =
            json_pack("{so ss}", "message", json_printable(arena, message), "text", explanation);
    }
    *(breach->claim ? &tester->failed : &tester->passed) += 1;
    return json_pack("{so sI so}", "title", json_printable(arena, scenario->title), "line",
                     (json_int_t)scenario->span.line, "failure", failure);
}

static json_t *errors_to_json(Arena *arena, const Diagnostics *diagnostics)
{
    json_t *errors = json_array();
    EACH (const Diagnostic, diagnostic, diagnostics->list) {
        Span span = diagnostic->span;
        const char *place =
            span.source ? arena_format(arena, "%s:%u: ", span.source->path, span.line) : "";
        if (!code_is_warning(diagnostic->code)) {
            json_array_append_new(errors, json_printable(arena, arena_format(arena, "%s%s", place,
                                                                             diagnostic->text)));
        }
    }
    return errors;
}

/* CI servers take the last dot to part a package from its class: ai/guard.test.yaml is ai.guard. */
static const char *junit_class(Arena *arena, const char *path)
{
    const char *stem = path_stem(arena, path);
    stem = text_ends_with(stem, ".test") ? path_stem(arena, stem) : stem;
    Text name = {.arena = arena};
    const char *whole = path_join(arena, path_folder(arena, path), stem);
    for (const char *at = whole + strspn(whole, "./\\"); *at; at++) {
        text_add_bytes(&name, *at == '.' ? "_" : system_is_separator(*at) ? "." : at, 1);
    }
    return text_string(&name);
}

static void test_file(Tester *tester, const char *path)
{
    Arena *arena = tester->call->arena;
    Diagnostics *diagnostics = diagnostics_create(arena);
    ScenarioRun *run = run_scenarios(arena, diagnostics, path, &tester->options);
    json_t *cases = json_array();
    if (run) {
        EACH (const Verdict, verdict, run->verdicts) {
            json_array_append_new(cases, tell_verdict(tester, path, run, verdict));
        }
        coverage_add(arena, &tester->coverage, run);
        end_scenarios(run);
    }
    json_add(tester->suites, "{so so so so}", "file", json_printable(arena, path), "class",
             json_printable(arena, junit_class(arena, path)), "cases", cases, "errors",
             errors_to_json(arena, diagnostics));
    diagnostics_pass_on(diagnostics, tester->call->diagnostics);
}

static void write_report(Tester *tester, const char *path)
{
    Call *call = tester->call;
    json_t *variables = json_pack("{sO}", "suites", tester->suites);
    const char *text =
        render_template(call->arena, call->diagnostics, "scenario/junit.xml.j2", variables);
    json_decref(variables);
    if (text) {
        write_sealed(call, path, text, FORM_JUNIT);
    }
}

static ExitStatus conclude(Tester *tester)
{
    Call *call = tester->call;
    size_t missed = 0;
    if (option_given(call, "coverage") || option_given(call, "require-coverage")) {
        fputs(printable_text(call->arena, coverage_text(call->arena, &tester->coverage, &missed)),
              stdout);
    }
    if (tester->passed + tester->failed > 0) {
        printf("%zu passed, %zu failed\n", tester->passed, tester->failed);
    }
    fflush(stdout);
    if (option_given(call, "junit")) {
        write_report(tester, option_value(call, "junit"));
    }
    bool falls_short = missed > 0 && option_given(call, "require-coverage");
    return tester->failed > 0 || falls_short ? EXIT_FAILED : EXIT_DONE;
}

static bool read_seed(const char *text, uint32_t *seed)
{
    unsigned long long number = strtoull(text, NULL, 10);
    *seed = (uint32_t)number;
    return *text && strspn(text, "0123456789") == strlen(text) && number <= UINT32_MAX;
}

static ExitStatus test(Call *call)
{
    uint32_t seed = 0;
    bool has_seed = option_given(call, "seed");
    if (has_seed && !read_seed(option_value(call, "seed"), &seed)) {
        return wrong_call(call, "`--seed` takes a whole number from 0 to 4294967295");
    }
    /* `etho test --junit *.test.yaml` must not cost the first file. */
    if (option_given(call, "junit") && is_yaml_path(option_value(call, "junit"))) {
        return wrong_call(call, "the report would replace `%s`; `--junit` takes an XML file's name",
                          option_value(call, "junit"));
    }
    Tester tester = {call,
                     {parse_options(call), NULL, option_value(call, "cc"), has_seed ? &seed : NULL},
                     .suites = json_array()};
    EACH (const char, path, call->operands) {
        test_file(&tester, path);
    }
    ExitStatus status = conclude(&tester);
    json_decref(tester.suites);
    return status;
}

static const Option options[] = {
    {"trace", 0, NULL, "Print each tick"},
    {"coverage", 0, NULL, "List the states, nodes and transitions that no scenario reached"},
    {"require-coverage", 0, NULL, "List them, and fail if there is one"},
    {"junit", 0, "FILE", "Write a JUnit report for CI"},
    {"seed", 0, "N", "Override each file's `seed`"},
    {"cc", 0, "COMPILER", "Compile with this, not with $CC, cc, gcc or clang"},
    {0},
};

const Command test_command = {
    .name = "test",
    .operands = "SCENARIO...",
    .summary = "Compile the generated C and run it through scenarios",
    .example = "test --coverage guard.test.yaml",
    .options = {options, writing_options, definition_options},
    .run = test,
};
