#include "commands/definition.h"
#include "commands/writing.h"
#include "model/keywords.h"
#include "tools/picture/page.h"
#include "tools/scenario/scenario.h"

#include <stdlib.h>

/* `90s`, `1.5min`. It leaves the time alone if the option is not given. */
static bool read_time(const Call *call, const char *option, uint64_t *microseconds)
{
    const char *text = option_value(call, option);
    if (!text) {
        return true;
    }
    char *unit = NULL;
    double count = strtod(text, &unit);
    double time = count * unit_microseconds(unit);
    bool is_time = unit != text && unit_microseconds(unit) > 0 && time >= 0 && time < 1e18;
    *microseconds = is_time ? (uint64_t)(time + 0.5) : 0;
    return is_time;
}

static void record_trace(Call *call, Recording *recording)
{
    TraceReader *reader = trace_open(call->arena, call->diagnostics, option_value(call, "trace"));
    if (reader) {
        for (const TraceEvent *event; !recording->is_too_large && (event = trace_next(reader));) {
            record_event(recording, event);
        }
        trace_close(reader);
    }
}

static void record_scenarios(Call *call, Recording *recording)
{
    ScenarioOptions options = {parse_options(call), .definition = call->operands.items[0]};
    ScenarioRun *run =
        run_scenarios(call->arena, call->diagnostics, option_value(call, "scenario"), &options);
    if (!run) {
        return;
    }
    Listener listener = {record_event, recording};
    EACH (const Verdict, verdict, run->verdicts) {
        replay_scenario(call->arena, call->diagnostics, run, verdict, &listener, 1);
        const Breach *breach = &verdict->breach;
        if (breach->claim) {
            report(call->diagnostics, CODE_FAILED_SCENARIO, breach->span,
                   "`%s` fails: expected %s, but found %s", verdict->scenario->title,
                   breach->expected, breach->actual);
        }
    }
    end_scenarios(run);
}

static void report_absence(Call *call, const char *text, const char *lead, StringList others)
{
    Diagnostic *error = report(call->diagnostics, CODE_FILE, (Span){0}, "%s", text);
    if (others.count > 0) {
        diagnostic_help(error, "%s: %s", lead, text_join(call->arena, others, ", "));
    }
}

static void check_something_is_there(Call *call, const Recording *recording)
{
    const char *name = recording->model->root->name.text;
    size_t errors = call->diagnostics->errors;
    EACH (const char, agent, recording->selection.agents) {
        if (!map_get(&recording->found, agent)) {
            report_absence(call, arena_format(call->arena, "no `%s` is called `%s`", name, agent),
                           "the first are", recording->unchosen);
        }
    }
    if (recording->agents.count == 0 && call->diagnostics->errors == errors) {
        bool has_range = option_given(call, "from") || option_given(call, "to");
        report_absence(call,
                       arena_format(call->arena, "there is nothing of `%s` to replay%s", name,
                                    has_range ? " in that range of time" : ""),
                       "the trace is of", has_range ? (StringList){0} : recording->strangers);
    }
}

static ExitStatus check_options(Call *call, Selection *selection)
{
    int sources = option_given(call, "scenario") + option_given(call, "trace");
    bool selects =
        option_given(call, "agent") || option_given(call, "from") || option_given(call, "to");
    *selection = (Selection){option_values(call, "agent"), 0, UINT64_MAX};
    if (sources > 1) {
        return wrong_call(call, "give `--scenario` or `--trace`, not both");
    }
    if (selects && sources == 0) {
        return wrong_call(call, "`--agent`, `--from` and `--to` need `--scenario` or `--trace`");
    }
    if (!read_time(call, "from", &selection->from) || !read_time(call, "to", &selection->to)) {
        return wrong_call(call, "`--from` and `--to` take a time such as `500ms`, `90s` or `2min`");
    }
    if (selection->from > selection->to) {
        return wrong_call(call, "`--from` is later than `--to`");
    }
    return make_way_for_result(call, FORM_PAGE);
}

static ExitStatus view(Call *call)
{
    Recording recording = {call->arena, call->diagnostics, .records.arena = call->arena};
    ExitStatus status = check_options(call, &recording.selection);
    if (status != EXIT_DONE) {
        return status;
    }
    Definition *definition = load_definition(call, call->operands.items[0]);
    if (!definition) {
        return EXIT_FAILED;
    }
    recording.model = definition->model;
    if (option_given(call, "scenario") || option_given(call, "trace")) {
        (option_given(call, "trace") ? record_trace : record_scenarios)(call, &recording);
        if (call->diagnostics->errors == 0) {
            check_something_is_there(call, &recording);
        }
    }
    if (has_failed(call)) {
        return EXIT_FAILED;
    }
    Text *page = render_page(call->arena, call->diagnostics, definition->model, definition->program,
                             &recording);
    return page ? print_large_result(call, page, FORM_PAGE) : EXIT_FAILED;
}

static const Option options[] = {
    {"output", 'o', "FILE", "Write to FILE, not to standard output"},
    {"scenario", 0, "FILE", "Run these scenarios, and replay them"},
    {"trace", 0, "FILE", "Replay a trace that a game recorded"},
    {"agent", 0, "LABEL", "Replay only this agent or scenario; may be repeated"},
    {"from", 0, "TIME", "Replay from this time on, such as 90s"},
    {"to", 0, "TIME", "Replay up to this time"},
    {0},
};

const Command view_command = {
    .name = "view",
    .operands = "FILE",
    .summary = "Write one HTML page with the diagram, the curves and a replay",
    .example = "view enemy.yaml --scenario enemy.test.yaml -o enemy.html",
    .options = {options, writing_options, definition_options},
    .run = view,
};
