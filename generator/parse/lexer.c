#include "parse/tokens.h"

#include "base/identifier.h"
#include "base/unicode.h"

#include <string.h>

static const char DIGITS[] = "0123456789";

/* Longest first. Some are other languages' operators, or what people write for a range. They are
 * kept whole, so that a message can name them and their halves are not taken for something else. */
static const char *const LONG_SYMBOLS[] = {
    "<<=", ">>=", "&=", "|=", "^=", "===", "!==", "//=", "...", "+/-", "==",
    "!=",  "<=",  ">=", "//", "..", "+=",  "-=",  "*=",  "/=",  "%=",  "&&",
    "||",  "**",  "<>", "=>", "=<", "++",  "->",  "+-",  "~=",  "<<",  ">>"};

static size_t character_length(const char *text)
{
    const char *end = text;
    unicode_next(&end);
    return (size_t)(end - text);
}

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static Token scan_path(const char *start)
{
    const char *at = skip_word(start);
    while (at[0] == '.' && starts_word(at + 1)) {
        at = skip_word(at + 1);
    }
    return (Token){TOKEN_WORD, start, (size_t)(at - start)};
}

/* A single underscore may stand between digits. */
static const char *skip_digits(const char *at, const char *digits)
{
    at += strspn(at, digits);
    while (at[0] == '_' && strspn(at + 1, digits) > 0) {
        at += 1 + strspn(at + 1, digits);
    }
    return at;
}

static const char *skip_exponent(const char *at)
{
    if (*at != 'e' && *at != 'E') {
        return at;
    }
    const char *digits = at + 1 + (at[1] == '+' || at[1] == '-');
    return is_digit(*digits) ? skip_digits(digits, DIGITS) : at;
}

static Token scan_number(const char *start)
{
    static const char hex_digits[] = "0123456789abcdefABCDEF";
    if (start[0] == '0' && (start[1] | 0x20) == 'x' && strspn(start + 2, hex_digits) > 0) {
        return (Token){TOKEN_INTEGER, start, (size_t)(skip_digits(start + 2, hex_digits) - start)};
    }
    if (start[0] == '0' && (start[1] | 0x20) == 'b' && strspn(start + 2, "01") > 0) {
        return (Token){TOKEN_INTEGER, start, (size_t)(skip_digits(start + 2, "01") - start)};
    }
    const char *whole_end = skip_digits(start, DIGITS);
    bool has_point = whole_end[0] == '.' && whole_end[1] != '.';
    const char *end = skip_exponent(has_point ? skip_digits(whole_end + 1, DIGITS) : whole_end);
    return (Token){end == whole_end ? TOKEN_INTEGER : TOKEN_REAL, start, (size_t)(end - start)};
}

static Token scan_symbol(const char *start)
{
    for (size_t i = 0; i < COUNT_OF(LONG_SYMBOLS); i++) {
        const char *symbol = LONG_SYMBOLS[i];
        if (symbol[0] == start[0] && strncmp(start, symbol, strlen(symbol)) == 0) {
            return (Token){TOKEN_SYMBOL, start, strlen(symbol)};
        }
    }
    /* `x =- 1` is a slip for `x -= 1`, while `x =-1` may be meant. */
    if (start[0] == '=' && (start[1] == '+' || (start[1] == '-' && start[2] == ' '))) {
        return (Token){TOKEN_SYMBOL, start, 2};
    }
    return (Token){TOKEN_SYMBOL, start, character_length(start)};
}

/* A quote that is never closed is a symbol. */
static Token scan_text(const char *start)
{
    const char *at = start + 1;
    while (*at && *at != '"') {
        at += at[0] == '\\' && at[1] ? 2 : 1;
    }
    return *at ? (Token){TOKEN_TEXT, start, (size_t)(at + 1 - start)} : scan_symbol(start);
}

Token scan_token(const char *text)
{
    const char *start = text + strspn(text, " \t\r\n");
    if (*start == '\0') {
        return (Token){TOKEN_END, start, 0};
    }
    if (is_digit(start[0]) || (start[0] == '.' && is_digit(start[1]))) {
        return scan_number(start);
    }
    if (*start == '"') {
        return scan_text(start);
    }
    return starts_word(start) ? scan_path(start) : scan_symbol(start);
}
