#include "read/steps.h"

#include "base/identifier.h"
#include "base/unicode.h"

#include <ctype.h>
#include <string.h>

/* ---- Tags ---- */

/* A name, or a call or a parenthesis to its end. */
static int operand_length(const char *operand)
{
    enum { LONGEST = 60 };
    int length = 0;
    for (int open = 0; !strchr(open ? "\r\n" : " ,]}\t\r\n", operand[length]); length++) {
        if (length == LONGEST) {
            return 0;
        }
        open += (operand[length] == '(') - (operand[length] == ')');
    }
    return length;
}

void report_tag(Diagnostics *diagnostics, const Source *source, Cursor written)
{
    Span span = {source, written.line, written.column, 1, NULL};
    if (written.at[0] == '!' && written.at[1] == '!') {
        span.length = (uint32_t)strcspn(written.at, " \t\r\n");
        Diagnostic *message = report(diagnostics, CODE_YAML_TAG, span, "YAML tags are not used");
        diagnostic_help(message, "remove the tag: a value gets its type from where it stands");
        return;
    }
    const char *operand = written.at + (*written.at != '\0');
    operand += strspn(operand, " ");
    int length = *operand == '=' ? 0 : operand_length(operand);
    Diagnostic *message = report(diagnostics, CODE_YAML_TAG, span,
                                 "YAML reads this `!` as a tag, which would be lost");
    diagnostic_help(message, "write `not %.*s`", length ? length : 3, length ? operand : "...");
    if (length > 0) {
        diagnostic_replace(message, operand == written.at + 1 ? "not " : "not");
    }
}

/* ---- Syntax ---- */

static Cursor cursor_at(const Source *source, yaml_mark_t mark)
{
    Cursor cursor = cursor_start(source);
    for (size_t i = 0; i < mark.index; i++) {
        cursor_step(&cursor);
    }
    return cursor;
}

static Span span_at(const Source *source, Cursor cursor)
{
    return (Span){source, cursor.line, cursor.column, 1, NULL};
}

bool report_false_space(Diagnostics *diagnostics, const char *text, Span span)
{
    uint32_t character = unicode_next(&text);
    if (character < 0x80 || !unicode_is_invisible(character)) {
        return false;
    }
    span.length = 1;
    Diagnostic *message =
        report(diagnostics, CODE_YAML, span, "YAML does not take U+%04X for a space", character);
    diagnostic_help(message, "replace it with an ordinary space");
    diagnostic_replace(message, " ");
    return true;
}

/* A false space in the indentation or after a key's colon, or a false colon, can trip libyaml some
 * lines further on. */
static bool report_earlier_look_alike(Diagnostics *diagnostics, const Source *source,
                                      uint32_t last_line)
{
    bool is_in_value = false;
    char previous = '\n';
    for (Cursor at = cursor_start(source); at.at < at.end && at.line <= last_line;
         cursor_step(&at)) {
        is_in_value =
            at.column > 1 && (is_in_value || *at.at == '#' || (previous == ':' && *at.at == ' '));
        if (!is_in_value && report_false_space(diagnostics, at.at, span_at(source, at))) {
            return true;
        }
        if (!is_in_value && text_starts_with(at.at, WIDE_COLON)) {
            diagnostic_help(report(diagnostics, CODE_YAML, span_at(source, at),
                                   "YAML does not take this for a colon"),
                            WIDE_COLON_HELP);
            return true;
        }
        previous = *at.at;
    }
    return false;
}

/* YAML reads a comment of C's as text, and trips on what follows. */
static bool report_c_comment(Diagnostics *diagnostics, const Source *source, uint32_t last_line)
{
    char previous = '\n'; /* that is not a space */
    for (Cursor at = cursor_start(source); at.at < at.end && at.line <= last_line;
         cursor_step(&at)) {
        if (at.line + 2 >= last_line && strchr("\r\n,\"{}[]", previous) &&
            (text_starts_with(at.at, "// ") || text_starts_with(at.at, "/* "))) {
            diagnostic_help(report(diagnostics, CODE_YAML, span_at(source, at),
                                   "neither YAML nor JSON has such comments"),
                            "start a comment with `#`");
            return true;
        }
        if (*at.at != ' ' && *at.at != '\t') {
            previous = *at.at;
        }
    }
    return false;
}

typedef struct {
    const char *problem; /* a piece of libyaml's text */
    bool blames_start;   /* the cause is where the construct began, not where libyaml gave up */
    const char *text, *help;
} Explanation;

static const char *const QUOTE_OR_INDENT =
    "line it up with the keys or items beside it; a value that starts with a quote or a bracket "
    "must be quoted as a whole";

static const Explanation *explanation_of(const char *problem)
{
    static const Explanation explanations[] = {
        {"mapping values are not allowed", false, "this `:` would start a mapping inside a value",
         "quote a value that holds `: `; if this is a key, line it up with its neighbours and give "
         "the line above its `: `; a list's dash needs a space after it"},
        {"could not find expected ':'", true, "this line has no key",
         "write `key: value`, with a space after the colon"},
        {"expected ',' or '}'", false, "expected `,` or `}` here",
         "put a comma between entries, close the `{`, or quote a value that holds `: `, a comma or "
         "a bracket"},
        {"expected ',' or ']'", false, "expected `,` or `]` here",
         "close the `[`, or quote a value that holds `: `, a comma or a bracket"},
        {"block sequence entries are not allowed", false, "a list cannot start here",
         "put each `- item` on a line of its own, or quote a value that starts with `- `"},
        {"unexpected end of stream", true, "this quote is never closed", "add the closing quote"},
        {"unknown escape character", false, "this backslash starts no escape that YAML knows",
         "use single quotes, inside which a backslash is just itself"},
        {"invalid Unicode character escape", false, "this escape is not a whole character",
         "write the character itself, or one \\U escape in place of a surrogate pair"},
        {"alphabetic or numeric character", true, "YAML reads a leading `&` or `*` as an anchor",
         "quote the value; the logical operators are `and`, `or` and `not`"},
        {"found unexpected ':'", false, "inside brackets, a `:` needs a space after it",
         "write `{idle: , run: }`, or give each key a value such as `{}`"},
        {"cannot start any token", false, "a value cannot start with this character",
         "quote the value"},
        {"expected comment or line break", true, "YAML reads a leading `|` or `>` as a block",
         "quote the value, or start its text on the next line"},
        {"expected node content", false, "a value is missing here",
         "remove the stray character, or close the bracket that is still open"},
    };
    for (size_t i = 0; i < COUNT_OF(explanations); i++) {
        if (strstr(problem, explanations[i].problem)) {
            return &explanations[i];
        }
    }
    return NULL;
}

static void report_explained(Diagnostics *diagnostics, const char *problem, Span here, Span start)
{
    const Explanation *known = explanation_of(problem);
    if (known) {
        Span span = known->blames_start ? start : here;
        Diagnostic *message = report(diagnostics, CODE_YAML, span, "%s", known->text);
        diagnostic_help(message, "%s", known->help);
        if (strstr(problem, "expected ','")) {
            diagnostic_note(message, start, "it was opened here");
        }
    } else if (strstr(problem, "expected key") || strstr(problem, "expected '-'") ||
               strstr(problem, "expected <document start>")) {
        diagnostic_help(
            report(diagnostics, CODE_YAML, here, "this does not continue what is above"), "%s",
            QUOTE_OR_INDENT);
    } else {
        report(diagnostics, CODE_YAML, here, "this is not YAML: %s", problem);
    }
}

static void report_tab(Diagnostics *diagnostics, const Source *source, Cursor tab)
{
    char next = tab.at[strspn(tab.at, " \t")];
    bool is_blank = strchr("\r\n", next);
    Diagnostic *message = report(diagnostics, CODE_YAML_TAB, span_at(source, tab), "%s",
                                 is_blank      ? "this line looks empty, but has a tab"
                                 : next == '#' ? "a tab cannot indent even a comment"
                                               : "YAML does not allow a tab here");
    diagnostic_help(message, is_blank ? "remove the tab" : "indent with spaces");
    diagnostic_replace(message, "%s", is_blank ? "" : "  ");
}

void report_syntax_error(Diagnostics *diagnostics, const Source *source,
                         const yaml_parser_t *parser)
{
    Cursor here = cursor_at(source, parser->problem_mark);
    Cursor start = parser->context ? cursor_at(source, parser->context_mark) : here;
    if (parser->context && strstr(parser->context, "tag") && *start.at == '!') {
        report_tag(diagnostics, source, start);
    } else if (*here.at == '\t') {
        report_tab(diagnostics, source, here);
    } else if (*start.at && strchr("&*", *start.at) && continues_word(start.at + 1) &&
               parser->problem && strstr(parser->problem, "alphabetic")) {
        diagnostic_help(
            report(diagnostics, CODE_YAML, span_at(source, here),
                   "an anchor's name cannot hold this character"),
            "use ASCII letters, digits, `_` and `-`; if it is no anchor, quote the value");
    } else if (text_starts_with(here.at, "```")) {
        diagnostic_help(
            report(diagnostics, CODE_YAML, span_at(source, here), "this is a Markdown fence"),
            "remove the lines with backticks");
    } else if (!report_earlier_look_alike(diagnostics, source, here.line) &&
               !report_c_comment(diagnostics, source, here.line)) {
        report_explained(diagnostics, parser->problem ? parser->problem : "out of memory",
                         span_at(source, here), span_at(source, start));
    }
}

/* ---- Comments ---- */

void warn_of_comment(Diagnostics *diagnostics, const Source *source, Cursor after, bool is_prose)
{
    if (after.at[0] != ' ' || after.at[1] != '#') {
        return;
    }
    unsigned char next = (unsigned char)after.at[2];
    if (isdigit(next) || (is_prose && next > ' ' && next != '#')) {
        cursor_step(&after);
        Diagnostic *message =
            report(diagnostics, CODE_YAML_COMMENT, span_at(source, after),
                   "YAML reads this `#` as a comment, which cuts the value short");
        diagnostic_help(message,
                        "quote the whole value; if it is a comment, put a space after the `#`");
        diagnostic_wrap(message, "", " ");
    }
}

/* ---- Commas ---- */

static bool is_plain_text(const Yaml *value)
{
    return value->kind == YAML_SCALAR && value->is_plain && *value->text;
}

static long open_parentheses(const char *text)
{
    long open = 0;
    for (; *text; text++) {
        open += (*text == '(') - (*text == ')');
    }
    return open;
}

/* A list's item, or a key without a value, if it could be the rest of the entry before it. */
static const Yaml *piece_at(const Yaml *collection, size_t index)
{
    if (index >= collection->items.count) {
        return NULL;
    }
    const Yaml *piece = collection->items.items[index];
    if (collection->kind == YAML_MAP) {
        if (!yaml_is_null(piece) || *piece->text) {
            return NULL;
        }
        piece = collection->keys.items[index];
    }
    return is_plain_text(piece) ? piece : NULL;
}

static bool is_doc(const Yaml *collection, size_t index)
{
    return collection->kind == YAML_MAP && text_equal(collection->keys.items[index]->text, "doc");
}

/* Gives the index after the last piece. `*is_cut` is false if they close no call. */
static size_t end_of_pieces(const Yaml *collection, size_t index, bool *is_cut)
{
    const Yaml *value = collection->items.items[index];
    size_t end = index + 1;
    *is_cut = false;
    if (!collection->is_flow || !is_plain_text(value) || !piece_at(collection, end)) {
        return end;
    }
    bool takes_all = is_doc(collection, index);
    long open = open_parentheses(value->text);
    for (; (takes_all || open > 0) && piece_at(collection, end); end++) {
        open += open_parentheses(piece_at(collection, end)->text);
    }
    *is_cut = end > index + 1 && (takes_all || open == 0);
    return end;
}

static void report_comma(Diagnostics *diagnostics, Yaml *collection, size_t index, size_t end)
{
    Yaml *value = collection->items.items[index];
    Text whole = {.arena = diagnostics->arena};
    text_add(&whole, value->text);
    for (size_t i = index + 1; i < end; i++) {
        text_format(&whole, ", %s", piece_at(collection, i)->text);
    }
    Span comma = yaml_span_within(value, strlen(value->text), 0);
    comma.length = 1;
    Diagnostic *message =
        report(diagnostics, CODE_YAML_COMMA, comma, "inside %s, this comma cuts the %s in two",
               collection->kind == YAML_MAP ? "{...}" : "[...]",
               is_doc(collection, index) ? "text" : "call");
    diagnostic_help(message, "quote it: \"%s\"", text_string(&whole));
    Span last = piece_at(collection, end - 1)->span;
    if (last.line == value->span.line && !strpbrk(text_string(&whole), "\"\\")) {
        Fix *fix = diagnostic_wrap(message, "\"", "\"");
        fix->span = value->span;
        fix->span.length = last.column + last.length - value->span.column;
    }
    value->is_broken = true;
}

void repair_commas(Diagnostics *diagnostics, Yaml *collection)
{
    size_t kept = 0;
    size_t searched = 0;
    for (size_t index = 0, next = 1; index < collection->items.count; index = next++, kept++) {
        bool is_cut = false;
        searched = index < searched ? searched : end_of_pieces(collection, index, &is_cut);
        if (is_cut) {
            report_comma(diagnostics, collection, index, searched);
            next = searched;
        }
        collection->items.items[kept] = collection->items.items[index];
        if (collection->kind == YAML_MAP) {
            collection->keys.items[kept] = collection->keys.items[index];
        }
    }
    collection->items.count = kept;
    collection->keys.count = collection->kind == YAML_MAP ? kept : 0;
}
