/* What the parts of the trace reader share: its state, and taking fields off the current line. */
#pragma once

#include "tools/trace/lines.h"
#include "tools/trace/trace.h"

typedef struct {
    LIST(TraceDefinition) definitions;
    LIST(TraceAgent) agents;
    TraceAgent *agent;
    uint32_t format;
    Map by_name;    /* in a stream: its definitions, and its agents by their addresses */
    bool is_repeat; /* the declarations that come are known */
} Run;

struct TraceReader {
    Arena *arena;
    Diagnostics *diagnostics;
    Source source;
    Lines lines;
    Run run; /* since the last header */
    uint32_t run_count;
    size_t definition_count;
    uint64_t clock; /* the latest time of any agent */

    char *rest; /* of the line */
    bool is_foreign;
    const char *mistake;
    size_t foreign_count;
    uint32_t first_foreign;
    size_t early_count; /* of a stream's lines that came before their names */
    bool is_early;      /* the current agent's have not come */

    TraceEvent event;
    Text call;
    Text line;           /* with its floats in decimals */
    const char *toggles; /* what is left of a `~` */
    char row;            /* `V` or `W` while the rest of the line is its cells, or 0 */
    uint32_t cell;
};

static inline bool has_shape(TraceReader *reader, bool condition)
{
    reader->is_foreign = reader->is_foreign || !condition;
    return !reader->is_foreign;
}

static inline bool require(TraceReader *reader, bool condition, const char *mistake)
{
    reader->mistake = condition || reader->mistake ? reader->mistake : mistake;
    return !reader->mistake && !reader->is_foreign;
}

static inline bool is_sound(const TraceReader *reader)
{
    return !reader->mistake && !reader->is_foreign;
}

static inline bool is_whole_record(TraceReader *reader)
{
    return has_shape(reader, !*reader->rest) && is_sound(reader);
}

static inline char *take_word(TraceReader *reader)
{
    char *word = reader->rest;
    while (*reader->rest && *reader->rest != ' ') {
        reader->rest++;
    }
    if (*reader->rest) {
        *reader->rest++ = '\0';
    }
    has_shape(reader, *word);
    return word;
}

static inline uint64_t take_number(TraceReader *reader)
{
    enum { MOST_DIGITS = 19 };
    const char *word = take_word(reader);
    const char *at = word;
    uint64_t number = 0;
    for (; *at >= '0' && *at <= '9' && at - word < MOST_DIGITS; at++) {
        number = 10 * number + (uint64_t)(*at - '0');
    }
    has_shape(reader, !*at);
    return number;
}

static inline uint32_t check_index(TraceReader *reader, uint64_t index, size_t count)
{
    require(reader, index < count, "a number refers to nothing that the trace has declared");
    return (uint32_t)index;
}

static inline uint32_t take_index(TraceReader *reader, size_t count)
{
    return check_index(reader, take_number(reader), count);
}

/* ---- declarations.c ---- */

void read_declaration(TraceReader *reader, const char *record);

/* These read `agent`, and a stream's `@`. True if they give an event. */
bool read_agent(TraceReader *reader);
bool read_address(TraceReader *reader);
