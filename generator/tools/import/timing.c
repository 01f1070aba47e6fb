#include "tools/import/controller.h"

#include "base/decimal.h"

#include <ctype.h>
#include <math.h>

/* A state that would take longer to reach its exit time counts as standing still. */
enum { LONGEST_MINUTES = 70 };

/* Unity's editor leaves exit times such as 1e-9. Rounded to 0us, one would wait a whole loop. */
static const double EARLIEST_EXIT_TIME = 1e-4;

static Arena *arena_of(const Timing *timing)
{
    return timing->controller->asset->arena;
}

static const char *number(const Timing *timing, double value)
{
    return decimal_text(arena_of(timing), (float)value);
}

/* ---- Offsets ---- */

static bool any_is_timed(EdgeList edges)
{
    EACH (const Edge, edge, edges) {
        if (edge->has_exit_time) {
            return true;
        }
    }
    return false;
}

static void plan_offset(Timing *timing, const Edge *edge)
{
    Asset *asset = timing->controller->asset;
    Node *state = edge->target;
    if (!state || state->is_machine) {
        report(asset->diagnostics, CODE_IMPORT_LOGIC, edge->span,
               "this transition leads through Entry or Exit, so its offset is left out");
    } else if (!any_is_timed(state->edges) && !layer_of(state)->counts_progress) {
        omit(asset, "clip offsets", 1);
    } else {
        state->greatest_offset = fmax(state->greatest_offset, edge->offset);
        if (!state->offset_name) {
            state->offset_name = declare_after(timing->controller, state, "offset");
            text_format(&timing->variables,
                        "  %s: {type: float, doc: How far into its clip %s starts.}\n",
                        state->offset_name, state->reference);
        }
    }
}

/* ---- Which states count their progress ---- */

/* Progress is counted up to two loops past the last exit time. */
static bool is_within_reach(const Node *state, double exit_time)
{
    double seconds = (exit_time + 2) * state->clip.seconds;
    return seconds <= LONGEST_MINUTES * 60 * fmin(state->speed, 1);
}

/* For Any State: by a clip of a second. */
static bool can_be_reached(const Node *source, const Edge *edge)
{
    return source->is_machine ? edge->exit_time + 2 <= LONGEST_MINUTES * 60
                              : is_within_reach(source, edge->exit_time);
}

static bool comes_again(const Node *state, double exit_time)
{
    return exit_time <= 1 && state->clip.looping != LOOPING_NO;
}

/* Whether the state is sure to be left in the first tick that passes the exit time. */
static bool always_ends_at(const Node *state, double exit_time)
{
    EACH (const Edge, edge, state->edges) {
        if (edge->has_exit_time && edge->conditions.count == 0 && edge->exit_time == exit_time) {
            return true;
        }
    }
    return false;
}

static Progress declare_progress(Timing *timing, const Node *layer, const char *played,
                                 const char *stride)
{
    Progress progress = {declare_after(timing->controller, layer, played),
                         declare_after(timing->controller, layer, stride)};
    text_format(&timing->variables,
                "  %s: {type: duration, doc: How far the active state's clip has played.}\n"
                "  %s: {type: duration, doc: How much of that it played in this tick.}\n",
                progress.played, progress.stride);
    return progress;
}

static void plan_any_state(Timing *timing, Node *layer)
{
    EACH (const Edge, edge, layer->any_state) {
        if (edge->has_exit_time && can_be_reached(layer, edge)) {
            layer->counts_progress = true;
            layer->last_exit_time = fmax(layer->last_exit_time, edge->exit_time);
        }
    }
    if (layer->counts_progress) {
        layer->any_progress = declare_progress(timing, layer, "any_played", "any_stride");
        layer->loop_name = declare_after(timing->controller, layer, "loop");
        layer->repeats_name = declare_after(timing->controller, layer, "repeats");
        text_format(
            &timing->variables,
            "  %s: {type: duration, doc: How long that clip plays; 0s if it stands still.}\n"
            "  %s: {type: bool, doc: Whether it loops.}\n",
            layer->loop_name, layer->repeats_name);
    }
}

/* 0 for a state without a speed parameter. */
static size_t pacer_number(Timing *timing, Node *layer, const Parameter *factor)
{
    for (size_t i = 0; i < layer->pacers.count; i++) {
        if (layer->pacers.items[i] == factor) {
            return i + 1;
        }
    }
    if (!factor) {
        return 0;
    }
    if (!layer->pacer_name) {
        layer->pacer_name = declare_after(timing->controller, layer, "pacer");
        text_format(&timing->variables,
                    "  %s: {type: uint16, doc: Which parameter scales its speed.}\n",
                    layer->pacer_name);
    }
    PUSH(arena_of(timing), layer->pacers, factor);
    return layer->pacers.count;
}

/* One state of a layer is active at a time, so they share the variables. */
static void plan_progress(Timing *timing, Node *state)
{
    Node *layer = layer_of(state);
    bool needs_looping = layer->counts_progress;
    EACH (const Edge, edge, state->edges) {
        if (edge->has_exit_time && is_within_reach(state, edge->exit_time)) {
            bool can_pass = edge->conditions.count > 0 && !always_ends_at(state, edge->exit_time);
            bool can_be_skipped = state->offset_name && state->greatest_offset >= edge->exit_time;
            state->counts_progress |= can_pass || state->speed_factor ||
                                      (can_be_skipped && !comes_again(state, edge->exit_time));
            state->last_exit_time = fmax(state->last_exit_time, edge->exit_time);
            needs_looping |= (can_pass || can_be_skipped) && edge->exit_time <= 1;
        }
    }
    if (needs_looping && state->clip.looping == LOOPING_UNKNOWN) {
        PUSH(arena_of(timing), timing->assumed, state->reference);
    }
    if (state->counts_progress && !layer->progress.played) {
        layer->progress = declare_progress(timing, layer, "played", "stride");
    }
    if (layer->counts_progress) {
        pacer_number(timing, layer, state->speed_factor);
    }
}

/* One warning for all, since Unity gives every new transition a blend. */
static void report_blends(const Controller *controller)
{
    const Edge *first = NULL;
    size_t count = 0;
    EACH (const Node, node, controller->nodes) {
        EdgeList edges = node->is_machine ? node->any_state : node->edges;
        EACH (const Edge, edge, edges) {
            const Node *next = edge->target;
            if (edge->holds_back && (!next || next->is_machine || next->edges.count > 0)) {
                first = count++ == 0 ? edge : first;
            }
        }
    }
    if (first) {
        diagnostic_help(
            report(controller->asset->diagnostics, CODE_IMPORT_LOGIC, first->span,
                   "in Unity this blend%s holds back the next state's transitions; here they are "
                   "tried at once",
                   count > 1 ? arena_format(controller->asset->arena, ", like %zu more,", count - 1)
                             : ""),
            "where the delay matters, give those transitions an `after`");
    }
}

void plan_timing(Timing *timing)
{
    Controller *controller = timing->controller;
    Clips clips = {.asset = controller->asset};
    EACH (Node, layer, controller->layers) {
        plan_any_state(timing, layer);
    }
    EACH (Node, node, controller->nodes) {
        EdgeList edges = node->is_machine ? node->any_state : node->edges;
        EACH (const Edge, edge, edges) {
            if (edge->offset > 0) {
                plan_offset(timing, edge);
            }
        }
    }
    EACH (Node, node, controller->nodes) {
        if (!node->is_machine && (any_is_timed(node->edges) || layer_of(node)->counts_progress)) {
            node->clip = find_clip(&clips, yaml_get(node->fields, "m_Motion"));
            plan_progress(timing, node);
        }
    }
    report_blends(controller);
}

/* ---- Durations ---- */

static const char *clip_length(Timing *timing, Node *state)
{
    if (state->clip.kind == CLIP_NONE) {
        return "1s";
    }
    if (!state->length_name) {
        state->length_name = declare_after(timing->controller, state, "clip_length");
        text_format(&timing->constants, "  %s: %ss%s\n", state->length_name,
                    number(timing, state->clip.seconds),
                    state->clip.frames > 0
                        ? arena_format(arena_of(timing),
                                       "  # a guess: its %g frames, at 30 a second",
                                       state->clip.frames)
                    : state->clip.kind == CLIP_UNKNOWN ? "  # a guess: set it to the clip's length"
                                                       : "");
        if (state->clip.kind == CLIP_UNKNOWN) {
            PUSH(arena_of(timing), timing->guessed, state->length_name);
        }
    }
    return state->length_name;
}

/* How long the state takes to play its clip so many times. */
static const char *playing_time(Timing *timing, Node *state, const char *times)
{
    Text time = {.arena = arena_of(timing)};
    if (state->clip.kind == CLIP_NONE && isdigit((unsigned char)*times)) {
        text_format(&time, "%ss", times);
    } else if (text_equal(times, "1")) {
        text_add(&time, clip_length(timing, state));
    } else {
        text_format(&time, "%s * %s", times, clip_length(timing, state));
    }
    if (state->speed != 1) {
        text_format(&time, " / %s", number(timing, state->speed));
    }
    return text_string(&time);
}

/* A clip that starts beyond the exit time meets it in its next loop. */
static const char *time_to_exit(Timing *timing, Node *state, double exit_time)
{
    Arena *arena = arena_of(timing);
    const char *times = number(timing, exit_time);
    const char *offset = state->offset_name;
    if (offset && state->greatest_offset >= exit_time && exit_time <= 1) {
        times =
            arena_format(arena, "(%s - %s + (1 if %s >= %s else 0))", times, offset, offset, times);
    } else if (offset) {
        times = arena_format(arena, "(%s - %s)", times, offset);
    }
    return playing_time(timing, state, times);
}

/* ---- Progress ---- */

/* As the right side of `%` or `*`. */
static const char *loop_time(Timing *timing, Node *state)
{
    if (state->is_machine) {
        return state->loop_name;
    }
    const char *time = playing_time(timing, state, "1");
    return state->speed == 1 ? time : arena_format(arena_of(timing), "(%s)", time);
}

void start_progress(Timing *timing, Node *state, StringList *actions)
{
    Arena *arena = arena_of(timing);
    Node *layer = layer_of(state);
    bool is_for_any_state = layer->counts_progress && is_within_reach(state, layer->last_exit_time);
    const char *start = state->offset_name && (state->counts_progress || is_for_any_state)
                            ? playing_time(timing, state, state->offset_name)
                            : "0s";
    if (state->counts_progress) {
        PUSH(arena, *actions, arena_format(arena, "%s = %s", layer->progress.played, start));
    }
    if (is_for_any_state) {
        PUSH(arena, *actions, arena_format(arena, "%s = %s", layer->any_progress.played, start));
        PUSH(arena, *actions,
             arena_format(arena, "%s = %s", layer->loop_name, playing_time(timing, state, "1")));
        PUSH(arena, *actions,
             arena_format(arena, "%s = %s", layer->repeats_name,
                          comes_again(state, 0) ? "true" : "false"));
    } else if (layer->counts_progress) {
        report(timing->controller->asset->diagnostics, CODE_IMPORT_LOGIC, state->fields->span,
               "Any State's exit times are left out in `%s`: it plays too slowly for a timer, or "
               "stands still",
               state->unity_name);
        PUSH(arena, *actions, arena_format(arena, "%s = 0s", layer->loop_name));
    }
    if (is_for_any_state && layer->pacer_name) {
        PUSH(arena, *actions,
             arena_format(arena, "%s = %zu", layer->pacer_name,
                          pacer_number(timing, layer, state->speed_factor)));
    }
}

static Progress progress_of(Node *node)
{
    return node->is_machine ? node->any_progress : layer_of(node)->progress;
}

/* Without the whole loops that no exit time counts, so that it never overflows. */
static const char *wrapped_progress(Timing *timing, Node *node)
{
    Arena *arena = arena_of(timing);
    const char *played = progress_of(node).played;
    const char *loop = loop_time(timing, node);
    double loops = floor(node->last_exit_time) + 1;
    if (!node->is_machine && !comes_again(node, 0)) {
        return arena_format(arena, "min(%s, %.0f * %s)", played, loops, loop);
    }
    if (!node->is_machine && node->last_exit_time <= 1) {
        return arena_format(arena, "%s %% %s", played, loop);
    }
    return arena_format(arena, "min(%s, %.0f * %s + %s %% %s)", played, loops, loop, played, loop);
}

/* Not `update`, which runs after the transitions have been tried. `elapsed` leaves out the step
 * that came before an agent's first tick. */
const char *progress_reaction(Timing *timing, Node *node, int indent)
{
    Progress progress = progress_of(node);
    Text text = {.arena = arena_of(timing)};
    text_format(&text, "do:\n%*s  - %s = min(dt * 1s, elapsed)", indent, "", progress.stride);
    if (node->speed_factor) {
        text_format(&text, " * abs(%s)", node->speed_factor->name);
    }
    for (size_t i = 0; i < node->pacers.count; i++) {
        text_format(&text, "\n%*s  - %s *= abs(%s) if %s == %zu else 1", indent, "",
                    progress.stride, node->pacers.items[i]->name, node->pacer_name, i + 1);
    }
    text_format(&text, "\n%*s  - %s = %s + %s", indent, "", progress.played,
                wrapped_progress(timing, node), progress.stride);
    return text_string(&text);
}

/* True in each tick that passes the exit time. */
static const char *passing(Timing *timing, Node *node, double exit_time)
{
    Arena *arena = arena_of(timing);
    Progress progress = progress_of(node);
    const char *times = number(timing, fmax(exit_time, EARLIEST_EXIT_TIME));
    const char *mark = node->is_machine ? arena_format(arena, "%s * %s", times, node->loop_name)
                                        : playing_time(timing, node, times);
    const char *beyond = arena_format(arena, "%s - %s", progress.played, mark);
    const char *once = arena_format(arena, "0s <= %s < %s", beyond, progress.stride);
    const char *always =
        arena_format(arena, "(%s) %% %s < %s", beyond, loop_time(timing, node), progress.stride);
    if (!node->is_machine) {
        return comes_again(node, exit_time) ? always : once;
    }
    return arena_format(
        arena, "%s > 0s and (%s)", node->loop_name,
        exit_time > 1 ? once
                      : arena_format(arena, "%s if %s else %s", always, node->repeats_name, once));
}

static const char *passing_formula(Timing *timing, Node *state, double exit_time)
{
    Arena *arena = arena_of(timing);
    const char *key = arena_format(arena, "%s %s", state->word, number(timing, exit_time));
    const char *name = map_get(&timing->formula_names, key);
    if (!name) {
        double percent = fmin(100 * exit_time, 1e9);
        name = declare_after(timing->controller, state,
                             arena_format(arena, "at_%.0f_percent", percent));
        map_put(arena, &timing->formula_names, key, name);
        text_format(&timing->formulas,
                    "  %s:\n    doc: True for one tick%s, as %s passes its exit time.\n"
                    "    value: %s\n",
                    name, comes_again(state, exit_time) ? " in each loop" : "",
                    state->is_machine ? "the active state" : state->reference,
                    passing(timing, state, exit_time));
    }
    return name;
}

bool exit_time_of(Timing *timing, Node *source, const Edge *edge, ExitTime *time)
{
    if (!can_be_reached(source, edge)) {
        report(timing->controller->asset->diagnostics, CODE_IMPORT_LOGIC, edge->span,
               "this transition is left out: `%s` plays too slowly for a timer, or stands still",
               source->unity_name);
        return false;
    }
    *time = source->counts_progress
                ? (ExitTime){.when = passing_formula(timing, source, edge->exit_time)}
                : (ExitTime){.after = time_to_exit(timing, source, edge->exit_time)};
    return true;
}

void report_guesses(const Timing *timing)
{
    Asset *asset = timing->controller->asset;
    if (timing->guessed.count > 0) {
        diagnostic_help(report(asset->diagnostics, CODE_IMPORT_LENGTH, asset->whole,
                               "exit times need clip lengths that were not found"),
                        "these constants are guesses until you set them: %s",
                        text_join(asset->arena, timing->guessed, ", "));
    }
    if (timing->assumed.count > 0) {
        diagnostic_help(
            report(asset->diagnostics, CODE_IMPORT_LOGIC, asset->whole,
                   "it is not known whether these states' clips loop, so their exit times come "
                   "again in each loop: %s",
                   text_join(asset->arena, timing->assumed, ", ")),
            "import the controller where it stands in its project, with the .meta files");
    }
}
