/* Reads a trace file, record by record. A line that has not the shape of a record is foreign, as
 * the rest of a device's log is, and changes nothing. */
#include "etho_trace_records.h"
#include "tools/trace/reader.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* An agent that falls this far behind the others has been left out of their frames. */
enum { LONGEST_LAG_US = 1000 * 1000 };

/* ---- Events ---- */

bool trace_list_next(const char **list, uint32_t *number)
{
    char *end = NULL;
    unsigned long long read = strtoull(*list, &end, 10);
    bool has_one = end != *list;
    *number = read < UINT32_MAX ? (uint32_t)read : UINT32_MAX;
    *list = end;
    return has_one;
}

static const char *take_status(TraceReader *reader)
{
    const char *word = take_word(reader);
    has_shape(reader, text_equal(word, "success") || text_equal(word, "failure"));
    return word;
}

static uint32_t take_unit(TraceReader *reader)
{
    return take_index(reader, reader->run.agent->definition->units.count);
}

static const char *take_rest(TraceReader *reader)
{
    const char *rest = reader->rest;
    reader->rest += strlen(rest);
    return rest;
}

static const char *take_units(TraceReader *reader)
{
    const char *units = take_rest(reader);
    has_shape(reader, strspn(units, "0123456789 ") == strlen(units));
    uint32_t unit = 0;
    for (const char *list = units; trace_list_next(&list, &unit);) {
        check_index(reader, unit, reader->run.agent->definition->units.count);
    }
    return units;
}

/* `vec2(1,2)` becomes `vec2(1, 2)`, and a text gets its spaces back. */
static void add_value(Text *text, const char *word)
{
    bool is_quoted = false;
    for (; *word; word++) {
        bool is_escape = is_quoted && word[0] == '\\' && word[1];
        if (is_escape && word[1] == 's') {
            text_add(text, " ");
        } else {
            text_add_bytes(text, word, is_escape ? 2 : 1);
        }
        is_quoted ^= *word == '"';
        text_add(text, *word == ',' && !is_quoted ? " " : "");
        word += is_escape;
    }
}

static const char *take_answer(TraceReader *reader)
{
    reader->call.length = 0;
    add_value(&reader->call, take_word(reader));
    return text_string(&reader->call);
}

/* `move_to 7 run` becomes `move_to(7, run)`. */
static const char *take_call(TraceReader *reader, const char *lead)
{
    Text *call = &reader->call;
    text_set(call, lead);
    text_add(call, take_word(reader));
    for (const char *before = "("; *reader->rest; before = ", ") {
        text_add(call, before);
        add_value(call, take_word(reader));
        text_add(call, *reader->rest ? "" : ")");
    }
    return text_string(call);
}

static void take_cause(TraceReader *reader, TraceEvent *event)
{
    static const char *const words[] = {
        [CAUSE_WHEN] = "when",
        [CAUSE_COOLDOWN] = "cooldown",
        [CAUSE_STAYED_OPEN] = "stayed_open",
        [CAUSE_TIMEOUT] = "timeout",
        [CAUSE_RESTART_ON] = "restart_on",
        [CAUSE_PRIORITY] = "priority",
        [CAUSE_SCORE] = "score",
        [CAUSE_PARENT] = "parent",
        [CAUSE_ENDED] = "ended",
    };
    const char *word = take_word(reader);
    for (size_t i = CAUSE_UNKNOWN + 1; i < COUNT_OF(words); i++) {
        event->cause = text_equal(word, words[i]) ? (Cause)i : event->cause;
    }
    if (has_shape(reader, event->cause != CAUSE_UNKNOWN) && event->cause >= CAUSE_PRIORITY) {
        event->other = take_unit(reader);
    }
}

/* An agent joins the others at their time, and from then on goes by its own steps. */
static void read_tick(TraceReader *reader, TraceAgent *agent)
{
    uint64_t step = *reader->rest ? take_number(reader) : agent->step;
    if (!is_whole_record(reader)) {
        return;
    }
    uint64_t own = agent->has_ticked ? agent->time + step : step;
    bool joins = !agent->has_ticked || own + LONGEST_LAG_US < reader->clock;
    agent->time = joins && own < reader->clock ? reader->clock : own;
    agent->step = step;
    agent->has_ticked = true;
    reader->clock = agent->time > reader->clock ? agent->time : reader->clock;
}

static void read_toggles(TraceReader *reader, TraceAgent *agent)
{
    const char *units = take_units(reader);
    if (*units && is_sound(reader)) {
        agent->toggled.arena = reader->arena;
        text_set(&agent->toggled, units);
    }
    reader->toggles = is_sound(reader) ? text_string(&agent->toggled) : NULL;
}

static TraceEventKind read_unit_event(TraceReader *reader, char record, TraceEvent *event)
{
    event->index = take_unit(reader);
    if (record == 'x' || (record == '!' && *reader->rest)) {
        take_cause(reader, event);
    }
    switch (record) {
    case '+':
        return EVENT_ENTER;
    case '-':
        return EVENT_EXIT;
    case '!':
        return EVENT_ABORT;
    case 'x':
        return EVENT_REFUSE;
    case 'r':
        event->text = take_status(reader);
        return EVENT_RESULT;
    default:
        event->other = take_index(reader, UINT32_MAX);
        event->text = take_word(reader);
        return EVENT_SCORE;
    }
}

static TraceEventKind read_event(TraceReader *reader, char record, TraceEvent *event)
{
    const TraceDefinition *definition = event->agent->definition;
    switch (record) {
    case 't':
        read_tick(reader, event->agent);
        return EVENT_TICK;
    case '.':
        event->text = *reader->rest ? take_status(reader) : "running";
        return EVENT_END;
    case '>':
        event->index = take_index(reader, definition->transitions.count);
        return EVENT_FIRE;
    case 'c':
        event->text = take_call(reader, "");
        return EVENT_CALL;
    case 'o':
        event->text = take_call(reader, "the queue is full, and refuses ");
        event->other = true;
        return EVENT_NOTE;
    case 'a':
        event->text = take_answer(reader);
        return EVENT_ANSWER;
    case 'v':
        event->index = take_index(reader, definition->variables.count);
        event->text = take_word(reader);
        return EVENT_VALUE;
    case 'w':
        event->index = take_index(reader, definition->timers.count);
        event->left = take_number(reader);
        event->other = *reader->rest && has_shape(reader, text_equal(take_word(reader), "held"));
        return EVENT_TIMER;
    case '=':
        event->text = take_units(reader);
        return EVENT_RESET;
    case '#':
        event->text = take_rest(reader);
        return EVENT_NOTE;
    default:
        has_shape(reader, strchr("+-!xrs", record));
        return read_unit_event(reader, record, event);
    }
}

/* ---- What only a stream has ---- */

/* `%3fc00000` becomes `1.5`. */
static void spell_floats(TraceReader *reader)
{
    Text *line = &reader->line;
    bool is_quoted = false;
    line->length = 0;
    for (char *at = reader->rest; *at;) {
        if (*at == '%' && !is_quoted) {
            uint32_t bits = (uint32_t)strtoul(at + 1, &at, 16);
            char text[ETHO_FLOAT_BYTES];
            float real = 0;
            memcpy(&real, &bits, sizeof real);
            text_add(line, etho_float_text(text, real));
        } else {
            size_t length = *at == '\\' && at[1] ? 2 : 1;
            is_quoted ^= *at == '"';
            text_add_bytes(line, at, length);
            at += length;
        }
    }
    text_add(line, "");
    reader->rest = line->bytes;
}

/* `V` has a cell for each variable, and `W` for each timer. */
static void begin_row(TraceReader *reader, char record)
{
    const TraceDefinition *definition = reader->run.agent->definition;
    size_t cells = *reader->rest != '\0';
    for (const char *at = reader->rest; *at; at++) {
        cells += *at == ' ';
    }
    if (has_shape(reader, cells == (record == 'V' ? definition->variables.count
                                                  : definition->timers.count))) {
        reader->row = record;
        reader->cell = 0;
    }
}

/* Whether it gave an event. */
static bool read_cell(TraceReader *reader)
{
    TraceEvent *event = &reader->event;
    *event = (TraceEvent){EVENT_VALUE, .agent = reader->run.agent, reader->cell++};
    if (reader->row == 'V') {
        event->text = take_word(reader);
    } else if (*reader->rest == '-') {
        take_word(reader);
        return false;
    } else {
        event->kind = EVENT_TIMER;
        event->left = take_number(reader);
    }
    return is_sound(reader);
}

/* ---- The file ---- */

/* Whether it gave an event. */
static bool read_record(TraceReader *reader)
{
    Run *run = &reader->run;
    const char *record = take_word(reader);
    if (!has_shape(reader, reader->run_count > 0)) {
        return false;
    }
    bool is_stream = run->format == STREAM_FORMAT;
    if (is_stream && !record[1] && strchr("Vcaso", *record) && strchr(reader->rest, '%')) {
        spell_floats(reader);
    }
    if (text_equal(record, "@") && is_stream) {
        return read_address(reader);
    }
    if (text_equal(record, "@")) {
        uint32_t index = take_index(reader, run->agents.count);
        run->agent = is_whole_record(reader) ? run->agents.items[index] : run->agent;
    } else if (record[1] && text_equal(record, "agent")) {
        return read_agent(reader);
    } else if (record[1]) {
        read_declaration(reader, record);
    } else if (has_shape(reader, run->agent) && *record == '~') {
        read_toggles(reader, run->agent);
    } else if (run->agent && is_stream && strchr("VW", *record)) {
        begin_row(reader, *record);
    } else if (run->agent) {
        reader->event = (TraceEvent){.agent = run->agent};
        reader->event.kind = read_event(reader, *record, &reader->event);
        return is_whole_record(reader);
    }
    return false;
}

/* A device that restarts may break off in the middle of a line, so a header need not begin one. */
static bool read_header(TraceReader *reader, const char *line)
{
    static const char signature[] = "etho trace ";
    const char *header = *line == '#' ? NULL : strstr(line, signature);
    if (!header) {
        return false;
    }
    const char *digits = header + strlen(signature);
    uint32_t format = 0;
    bool has_format = trace_list_next(&digits, &format);
    bool is_continued = format == STREAM_FORMAT && text_equal(digits, " continued");
    if (!has_format || (*digits && !is_continued)) {
        return false;
    }
    if (is_continued && reader->run.format == format) {
        return true;
    }
    if (is_continued && reader->run_count == 0) {
        reader->early_count = reader->foreign_count;
        reader->foreign_count = 0;
    }
    reader->is_early = false;
    require(reader, format >= 1 && format <= TRACE_FORMAT, "this trace needs a newer etho");
    reader->run = (Run){.format = format};
    reader->run_count++;
    return true;
}

static Span line_span(const TraceReader *reader, uint32_t line)
{
    return (Span){.source = &reader->source, .line = line, .column = 1};
}

static void report_unreadable(Diagnostics *diagnostics, const char *path)
{
    report(diagnostics, CODE_FILE, (Span){0}, "cannot read `%s`: %s", path, strerror(errno));
}

TraceReader *trace_open(Arena *arena, Diagnostics *diagnostics, const char *path)
{
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        report_unreadable(diagnostics, path);
        return NULL;
    }
    TraceReader *reader = NEW(arena, TraceReader);
    *reader = (TraceReader){arena,
                            diagnostics,
                            {.path = path},
                            lines_of(arena, stream),
                            .call.arena = arena,
                            .line.arena = arena};
    return reader;
}

static void reach_the_end(TraceReader *reader)
{
    if (ferror(reader->lines.stream)) {
        report_unreadable(reader->diagnostics, reader->source.path);
    } else if (reader->run_count == 0) {
        diagnostic_help(report(reader->diagnostics, CODE_TRACE, line_span(reader, 1),
                               "this is not a trace file"),
                        "a capture from a chip needs the names, which it sends after a reset and "
                        "then every 251 ticks");
    }
}

/* A record of a stream that makes no sense was damaged on its way, so it is foreign too. */
static void pass_over_if_foreign(TraceReader *reader)
{
    if (!reader->is_foreign && !(reader->mistake && reader->run.format == STREAM_FORMAT)) {
        return;
    }
    if (reader->is_early) {
        reader->early_count++;
    } else if (reader->foreign_count++ == 0) {
        reader->first_foreign = reader->lines.number;
    }
    reader->is_foreign = false;
    reader->mistake = NULL;
    reader->row = 0;
}

const TraceEvent *trace_next(TraceReader *reader)
{
    for (; !reader->mistake; pass_over_if_foreign(reader)) {
        uint32_t unit = 0;
        if (reader->toggles && trace_list_next(&reader->toggles, &unit)) {
            reader->event = (TraceEvent){EVENT_TOGGLE, .agent = reader->run.agent, unit};
            return &reader->event;
        }
        reader->toggles = NULL;
        if (reader->row && *reader->rest) {
            if (read_cell(reader)) {
                return &reader->event;
            }
            continue;
        }
        reader->row = 0;
        reader->rest = lines_next(&reader->lines);
        if (!reader->rest) {
            reach_the_end(reader);
            return NULL;
        }
        if (*reader->rest && !read_header(reader, reader->rest) && read_record(reader)) {
            return &reader->event;
        }
    }
    report(reader->diagnostics, CODE_TRACE, line_span(reader, reader->lines.number), "%s",
           reader->mistake);
    return NULL;
}

void trace_close(TraceReader *reader)
{
    fclose(reader->lines.stream);
    if (reader->early_count > 0) {
        diagnostic_help(
            report(reader->diagnostics, CODE_FOREIGN_LINES, line_span(reader, 1),
                   "what came before the chip sent its names is passed over: %zu of the lines",
                   reader->early_count),
            "to get all, reset the chip once the capture has begun");
    }
    if (reader->foreign_count > 0 && reader->run_count > 0) {
        size_t more = reader->foreign_count - 1;
        report(reader->diagnostics, CODE_FOREIGN_LINES, line_span(reader, reader->first_foreign),
               more ? "this line and %zu more are no part of the trace, and are passed over"
                    : "this line is no part of the trace, and is passed over",
               more);
    }
}

void trace_restart_clock(TraceReader *reader)
{
    reader->clock = 0;
}
