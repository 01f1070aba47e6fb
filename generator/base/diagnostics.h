/* Errors and warnings. Passes report and go on, so that one run shows every mistake; the command
 * prints them at the end, in the order of the file. */
#pragma once

#include "base/codes.h"
#include "base/list.h"
#include "base/map.h"
#include "base/source.h"

#include <stdbool.h>
#include <stdio.h>

typedef struct Diagnostics Diagnostics;

typedef struct {
    Span span;
    const char *text;
} Note;

/* A help that an editor can apply: `before`, the text of `span` if it is kept, then `after`. */
typedef struct {
    Span span;
    const char *word; /* only the last of these in the span changes; NULL is the whole span */
    const char *before, *after;
    bool keeps_text;
} Fix;

/* An editor's view of a run. It supplies the text of files, and hears what each name stands for. */
typedef struct Observer Observer;
struct Observer {
    /* NULL leaves the file to be read from disk. */
    const Source *(*read)(Observer *observer, const char *path);
    void (*resolve)(Observer *observer, Span span, size_t skip, const char *name, Span declared);
    bool wants_only_errors; /* so the search for warnings can be skipped */
};

typedef struct {
    Diagnostics *owner;
    MessageCode code;
    Span span;
    const char *text;
    LIST(Note) notes;
    const char *help; /* or NULL */
    LIST(Fix) fixes;  /* the alternatives that the help names */
} Diagnostic;

/* Start one as `Diagnostics diagnostics = {.arena = arena}`. */
struct Diagnostics {
    Arena *arena;
    LIST(Diagnostic) list;
    size_t errors, warnings;
    Map reported;
    size_t comparisons; /* spent on "did you mean" */
    Observer *observer; /* or NULL */
};

typedef enum { MESSAGES_TEXT, MESSAGES_JSON } MessageFormat;

const char *code_name(MessageCode code);
bool code_is_warning(MessageCode code);

/* The code decides between error and warning. The same text at the same place is kept only once,
 * however often an alias or a part repeats it. */
Diagnostic *report(Diagnostics *diagnostics, MessageCode code, Span span, const char *format, ...)
    PRINTF_LIKE(4);

/* A second place, such as the other side of a conflict. */
void diagnostic_note(Diagnostic *diagnostic, Span span, const char *format, ...) PRINTF_LIKE(3);

/* The likely fix. It replaces an earlier one. */
void diagnostic_help(Diagnostic *diagnostic, const char *format, ...) PRINTF_LIKE(2);

/* Each follows the help that it carries out. One replaces the message's span with a text, the other
 * puts text around it. */
Fix *diagnostic_replace(Diagnostic *diagnostic, const char *format, ...) PRINTF_LIKE(2);
Fix *diagnostic_wrap(Diagnostic *diagnostic, const char *before, const char *after);

/* Adds "did you mean" if one of the candidates is close to the word, and gives that one. */
const char *diagnostic_suggest(Diagnostic *diagnostic, const char *word, StringList candidates);

/* A run has a budget for suggestions, so that many mistakes among many names take no square time.
 * Ask before gathering a long list of candidates. */
bool diagnostics_can_suggest(const Diagnostics *diagnostics);

/* The observer's text for a file, or NULL. */
const Source *observed_file(const Diagnostics *diagnostics, const char *path);

/* Tells the observer that a declared name is used `skip` characters into the text of a span. Call
 * it wherever a name is resolved: definitions, references and renames in editors rest on it. */
void observe_name(const Diagnostics *diagnostics, Span span, size_t skip, const char *name,
                  Span declared);

/* For work that needs a count of errors of its own, and whose messages are then passed on. */
Diagnostics *diagnostics_create(Arena *arena);
Diagnostics *diagnostics_within(const Diagnostics *outer); /* with its arena and observer */
void diagnostics_pass_on(const Diagnostics *from, Diagnostics *to);

/* Text is coloured on a terminal. JSON is one object a line. */
void diagnostics_print(const Diagnostics *diagnostics, MessageFormat format, FILE *stream);
