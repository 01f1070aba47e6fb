/* Numbers, durations and texts in expressions. */
#include "parse/tokens.h"

#include "base/text.h"
#include "model/keywords.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const FOREIGN_UNITS[] = {
    "sec",   "secs",   "second",  "seconds", "msec", "millis", "milliseconds", "m",
    "mins",  "minute", "minutes", "hr",      "hour", "hours",  "day",          "days",
    "frame", "frames", "hz",      "Hz",      "S",    "MS",     "µs",           "ns"};

static const char *digits_of(Arena *arena, Token number)
{
    char *digits = arena_alloc(arena, number.length + 1);
    for (size_t from = 0, to = 0; from < number.length; from++) {
        if (number.start[from] != '_') {
            digits[to++] = number.start[from];
        }
    }
    return digits;
}

/* Takes a unit of time and returns its microseconds, or else 0. */
static double accept_unit(Tokens *tokens)
{
    const char *word = tokens->token.kind == TOKEN_WORD ? token_text(tokens, tokens->token) : "";
    return unit_microseconds(word) > 0 && tokens_accept(tokens, word) ? unit_microseconds(word) : 0;
}

static void refuse_foreign_unit(Tokens *tokens, Token number)
{
    Token word = tokens->token;
    bool is_suffix = word.kind == TOKEN_WORD && word.start == number.start + number.length;
    bool is_unit = is_suffix && !is_ticks(word);
    for (size_t i = 0; i < COUNT_OF(FOREIGN_UNITS); i++) {
        is_unit |= token_is(word, FOREIGN_UNITS[i]);
    }
    if (is_suffix && token_is(word, "f")) {
        tokens_correct(tokens, word, "a float needs no `f`", "remove it", "");
    } else if (is_unit) {
        tokens_fail(tokens, CODE_DURATION, word,
                    arena_format(tokens->arena, "`%s` is not a unit", token_text(tokens, word)),
                    "only time has units: `us`, `ms`, `s`, `min`, `h`, `d` and `ticks`");
    }
}

/* `50% - 10` would pass for the remainder of 50 and -10. */
static void refuse_percentage(Tokens *tokens, Token number, const char *digits)
{
    Token sign = tokens->token;
    if (!token_is(sign, "%") || sign.start != number.start + number.length) {
        return;
    }
    Token next = scan_token(sign.start + 1);
    bool is_operand =
        next.kind == TOKEN_INTEGER || token_is(next, "(") ||
        (next.kind == TOKEN_WORD && !is_among(token_text(tokens, next), "|per|of|and|or|if|else|"));
    if (!is_operand) {
        tokens_rewrite(tokens, sign, "`%` is the remainder, not a percentage",
                       (Token){number.kind, number.start, number.length + 1},
                       arena_format(tokens->arena, "%g", strtod(digits, NULL) / 100));
    }
}

void take_number(Tokens *tokens, Expr *literal)
{
    Token number = tokens_take(tokens);
    const char *digits = digits_of(tokens->arena, number);
    double unit = accept_unit(tokens);
    bool fits = true;
    if (unit > 0) {
        double microseconds = round(strtod(digits, NULL) * unit);
        fits = microseconds < 0x1p63;
        literal->type.kind = TYPE_DURATION;
        literal->written = unit;
        literal->value.integer = fits ? (int64_t)microseconds : 0;
    } else if (number.kind == TOKEN_REAL) {
        literal->type.kind = TYPE_REAL;
        literal->value.real = literal->written = strtod(digits, NULL);
        fits = literal->written < 0x1.ffffffp127; /* all that rounds to a finite float */
    } else {
        errno = 0;
        literal->type.kind = TYPE_INTEGER;
        int base = strpbrk(digits, "xX") ? 16 : strpbrk(digits, "bB") ? 2 : 10;
        literal->value.integer = strtoll(digits + (base == 2 ? 2 : 0), NULL, base);
        literal->name = base == 2 ? digits : NULL; /* a mask is shown as it is written */
        fits = errno == 0;
    }
    if (!fits) {
        tokens_fail(tokens, CODE_RANGE, number, "this number is too large", NULL);
    }
    refuse_foreign_unit(tokens, number);
    refuse_percentage(tokens, number, digits);
}

void take_text(Tokens *tokens, Expr *literal)
{
    Token token = tokens_take(tokens);
    Text text = {.arena = tokens->arena};
    for (const char *at = token.start + 1; at + 1 < token.start + token.length; at++) {
        bool is_escape = *at == '\\';
        at += is_escape;
        if (is_escape && !strchr("\"\\nt", *at)) {
            tokens_fail(tokens, CODE_SYNTAX, (Token){TOKEN_SYMBOL, at - 1, 1}, "this is no escape",
                        "a text has `\\\"`, `\\\\`, `\\n` and `\\t`");
        }
        text_add_bytes(&text,
                       is_escape && *at == 'n'   ? "\n"
                       : is_escape && *at == 't' ? "\t"
                                                 : at,
                       1);
    }
    literal->type.kind = TYPE_TEXT;
    literal->name = text_string(&text);
}
