#include "base/diagnostics.h"

#include "base/limits.h"
#include "base/spelling.h"

enum { COMPARISON_BUDGET = 1000 * 1000 };

#define AS_ERROR(constant, name) {name, false},
#define AS_WARNING(constant, name) {name, true},
static const struct {
    const char *name;
    bool is_warning;
} codes[] = {MESSAGE_CODES(AS_ERROR, AS_WARNING)};

const char *code_name(MessageCode code)
{
    return codes[code].name;
}

bool code_is_warning(MessageCode code)
{
    return codes[code].is_warning;
}

static bool is_new(Diagnostics *diagnostics, const Diagnostic *diagnostic)
{
    Span span = diagnostic->span;
    const char *identity =
        arena_format(diagnostics->arena, "%s:%u:%u:%s", span.source ? span.source->path : "",
                     span.line, span.column, diagnostic->text);
    return map_add(diagnostics->arena, &diagnostics->reported, identity);
}

Diagnostic *report(Diagnostics *diagnostics, MessageCode code, Span span, const char *format, ...)
{
    size_t *count = code_is_warning(code) ? &diagnostics->warnings : &diagnostics->errors;
    Diagnostic *diagnostic =
        MAKE(diagnostics->arena, Diagnostic, .owner = diagnostics, .code = code, .span = span);
    if (*count >= LIMIT_MESSAGES) {
        ++*count;
        return diagnostic;
    }
    va_list arguments;
    va_start(arguments, format);
    diagnostic->text = arena_vformat(diagnostics->arena, format, arguments);
    va_end(arguments);
    if (!is_new(diagnostics, diagnostic)) {
        return diagnostic;
    }
    PUSH(diagnostics->arena, diagnostics->list, diagnostic);
    if (++*count == LIMIT_MESSAGES) {
        diagnostic_note(diagnostic, (Span){0}, "that makes %d; any more are not shown",
                        LIMIT_MESSAGES);
    }
    return diagnostic;
}

void diagnostic_note(Diagnostic *diagnostic, Span span, const char *format, ...)
{
    Arena *arena = diagnostic->owner->arena;
    Note *note = NEW(arena, Note);
    va_list arguments;
    va_start(arguments, format);
    *note = (Note){span, arena_vformat(arena, format, arguments)};
    va_end(arguments);
    PUSH(arena, diagnostic->notes, note);
}

void diagnostic_help(Diagnostic *diagnostic, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diagnostic->help = arena_vformat(diagnostic->owner->arena, format, arguments);
    va_end(arguments);
    diagnostic->fixes.count = 0;
}

Fix *diagnostic_wrap(Diagnostic *diagnostic, const char *before, const char *after)
{
    Fix *fix = MAKE(diagnostic->owner->arena, Fix, diagnostic->span, .before = before,
                    .after = after, .keeps_text = true);
    PUSH(diagnostic->owner->arena, diagnostic->fixes, fix);
    return fix;
}

Fix *diagnostic_replace(Diagnostic *diagnostic, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(diagnostic->owner->arena, format, arguments);
    va_end(arguments);
    Fix *fix = diagnostic_wrap(diagnostic, text, "");
    fix->keeps_text = false;
    return fix;
}

bool diagnostics_can_suggest(const Diagnostics *diagnostics)
{
    return diagnostics->comparisons < COMPARISON_BUDGET;
}

const char *diagnostic_suggest(Diagnostic *diagnostic, const char *word, StringList candidates)
{
    if (!diagnostics_can_suggest(diagnostic->owner)) {
        return NULL;
    }
    diagnostic->owner->comparisons += candidates.count;
    const char *closest = closest_spelling(word, candidates);
    if (closest) {
        diagnostic_help(
            diagnostic, "did you mean `%s`?%s", closest,
            differ_in_composition(word, closest)
                ? " Only one of the two is typed with separate accents or marks, so copy it"
                : "");
        diagnostic_replace(diagnostic, "%s", closest)->word =
            arena_string(diagnostic->owner->arena, word);
    }
    return closest;
}

const Source *observed_file(const Diagnostics *diagnostics, const char *path)
{
    Observer *observer = diagnostics->observer;
    return observer ? observer->read(observer, path) : NULL;
}

void observe_name(const Diagnostics *diagnostics, Span span, size_t skip, const char *name,
                  Span declared)
{
    if (diagnostics->observer && diagnostics->observer->resolve) {
        diagnostics->observer->resolve(diagnostics->observer, span, skip, name, declared);
    }
}

Diagnostics *diagnostics_create(Arena *arena)
{
    return MAKE(arena, Diagnostics, .arena = arena);
}

Diagnostics *diagnostics_within(const Diagnostics *outer)
{
    return MAKE(outer->arena, Diagnostics, .arena = outer->arena, .observer = outer->observer);
}

void diagnostics_pass_on(const Diagnostics *from, Diagnostics *to)
{
    PUSH_ALL(to->arena, to->list, from->list);
    to->errors += from->errors;
    to->warnings += from->warnings;
}
