#include "tools/scenario/calls.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Of the plain value or the name that starts the text. */
static size_t value_length(const char *text)
{
    size_t length = 1;
    while (*text == '"' && text[length] && text[length] != '"') {
        length += text[length] == '\\' && text[length + 1] ? 2 : 1;
    }
    return *text == '"' ? length + (text[length] != '\0') : strcspn(text, "()[], ");
}

const char *name_stand_ins(Text *named, const Script *script, const char *text)
{
    if (!strstr(text, "0x")) {
        return text;
    }
    named->length = 0;
    while (*text) {
        size_t length = value_length(text);
        size_t number = text_starts_with(text, "0x") ? strtoul(text, NULL, 16) : 0;
        if (number >= 1 && number <= script->stand_ins.count) {
            text_add(named, script->stand_ins.items[number - 1]);
        } else {
            text_add_bytes(named, text, length);
        }
        size_t gap = strspn(text + length, "()[], ");
        text_add_bytes(named, text + length, gap);
        text += length + gap;
    }
    return text_string(named);
}

/* Computed reals are rarely exact, and a scenario should hold under float and fixed point alike. */
static bool is_near(double expected, double actual)
{
    return fabs(actual - expected) <= 1e-4 * fmax(1, fabs(expected));
}

static bool is_word(const char *argument, const char *word)
{
    return value_length(argument) == strlen(word) && text_starts_with(argument, word);
}

/* `actual` is the rest of a call, from one of its arguments on. */
static bool value_matches(const Script *script, const Datum *expected, const char *actual)
{
    int64_t whole = expected->value.integer;
    switch (expected->type.kind) {
    case TYPE_BOOL:
        return is_word(actual, whole ? "true" : "false");
    case TYPE_INTEGER:
        return strtoll(actual, NULL, 10) == whole;
    case TYPE_HANDLE:
        return strtoull(actual, NULL, 10) == (uint64_t)whole;
    case TYPE_TEXT:
        return is_word(actual, expected->text);
    case TYPE_REAL:
        return is_near(expected->value.real, strtod(actual, NULL));
    case TYPE_DURATION:
        return is_near((double)whole / 1e6, strtod(actual, NULL) / 1e6);
    case TYPE_ENUM:
        return is_word(actual, expected->type.enumeration->members.items[whole]->text);
    default:
        return is_word(actual, whole ? script->stand_ins.items[whole - 1] : "null");
    }
}

/* `rest` is at what stands before the values: a hook's name, or the last value. */
static bool values_match(const Script *script, const Datum *expected, const char **rest)
{
    if (expected->type.kind != TYPE_ARRAY) {
        *rest += value_length(*rest);
        *rest += strspn(*rest, "()[], ");
    }
    EACH (const Datum, part, expected->parts) {
        if (!values_match(script, part, rest)) {
            return false;
        }
    }
    return is_compound(expected->type) || value_matches(script, expected, *rest);
}

static bool call_matches(const Script *script, const CallPattern *pattern, const char *call)
{
    size_t length = strcspn(call, "(");
    if (strlen(pattern->hook) != length || strncmp(call, pattern->hook, length) != 0) {
        return false;
    }
    EACH (const Datum, argument, pattern->arguments) {
        if (!values_match(script, argument, &call)) {
            return false;
        }
    }
    return true;
}

/* ---- Summaries ---- */

static void add_to_summary(Arena *arena, CallSummary *summary, const char *call)
{
    size_t count = summary->count;
    if (summary->more == 0 && count > 0 &&
        text_equal(text_string(&summary->calls[count - 1]), call)) {
        summary->times[count - 1]++;
    } else if (count < CALLS_SHOWN) {
        summary->calls[count].arena = arena;
        text_set(&summary->calls[count], call);
        summary->times[summary->count++] = 1;
    } else {
        summary->more++;
    }
}

/* `steer (3 times), brake` */
static const char *summary_text(Arena *arena, const CallSummary *summary)
{
    StringList parts = {0};
    for (size_t i = 0; i < summary->count; i++) {
        const char *call = text_string(&summary->calls[i]);
        size_t times = summary->times[i];
        PUSH(arena, parts, times > 1 ? arena_format(arena, "%s (%zu times)", call, times) : call);
    }
    if (summary->more > 0) {
        PUSH(arena, parts, arena_format(arena, "and %zu more", summary->more));
    }
    return parts.count > 0 ? text_join(arena, parts, ", ") : "no calls";
}

/* ---- Claims ---- */

/* Of the patterns that are called, the first as written. */
static void watch_for_absence(Arena *arena, const Script *script, CallWatch *watch,
                              const char *call)
{
    CallPatternList patterns = watch->claim->calls;
    for (size_t i = 0; i < patterns.count && patterns.items[i] != watch->wrong; i++) {
        if (call_matches(script, patterns.items[i], call)) {
            watch->wrong = patterns.items[i];
            watch->seen.count = 0;
            add_to_summary(arena, &watch->seen, call);
            return;
        }
    }
}

void watch_call(Arena *arena, const Script *script, CallWatch *watch, const char *call)
{
    ClaimKind kind = watch->claim->kind;
    CallPatternList patterns = watch->claim->calls;
    const CallPattern *next =
        watch->matched < patterns.count ? patterns.items[watch->matched] : NULL;
    if (kind == CLAIM_COUNT) {
        watch->matched += call_matches(script, patterns.items[0], call);
    } else if (kind == CLAIM_NOT_CALLED) {
        watch_for_absence(arena, script, watch, call);
    } else if (kind == CLAIM_CALLS) {
        watch->wrong =
            watch->wrong || !next || call_matches(script, next, call) ? watch->wrong : next;
        watch->matched++;
        add_to_summary(arena, &watch->seen, call);
    } else if (next && call_matches(script, next, call)) {
        watch->matched++;
        watch->seen.count = watch->seen.more = 0;
    } else {
        add_to_summary(arena, &watch->seen, call);
    }
}

static const char *times_text(Arena *arena, size_t times, const CallPattern *pattern)
{
    return arena_format(arena, "%zu call%s of %s", times, times == 1 ? "" : "s", pattern->text);
}

static const char *patterns_text(Arena *arena, CallPatternList patterns)
{
    CallSummary summary = {0};
    EACH (const CallPattern, pattern, patterns) {
        add_to_summary(arena, &summary, pattern->text);
    }
    return summary_text(arena, &summary);
}

Breach judge_calls(Arena *arena, const CallWatch *watch)
{
    const Claim *claim = watch->claim;
    size_t matched = watch->matched;
    const CallPattern *next = matched < claim->calls.count ? claim->calls.items[matched] : NULL;
    const CallPattern *wrong = watch->wrong ? watch->wrong : next;
    const char *seen = summary_text(arena, &watch->seen);
    if (claim->kind == CLAIM_COUNT && matched != claim->times) {
        return (Breach){claim, claim->span, times_text(arena, claim->times, claim->calls.items[0]),
                        times_text(arena, matched, claim->calls.items[0])};
    }
    if (claim->kind == CLAIM_NOT_CALLED && watch->wrong) {
        return (Breach){claim, wrong->span, arena_format(arena, "no call of %s", wrong->text),
                        seen};
    }
    if (claim->kind == CLAIM_CALLS && (wrong || matched != claim->calls.count)) {
        return (Breach){claim, wrong ? wrong->span : claim->span,
                        patterns_text(arena, claim->calls), seen};
    }
    if (claim->kind == CLAIM_CALLED && next) {
        const char *order =
            matched ? arena_format(arena, " after %s", claim->calls.items[matched - 1]->text) : "";
        return (Breach){claim, next->span, arena_format(arena, "a call of %s%s", next->text, order),
                        arena_format(arena, "%s%s", seen, order)};
    }
    return (Breach){0};
}
