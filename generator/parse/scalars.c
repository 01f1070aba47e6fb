#include "parse/keys.h"

#include "base/identifier.h"
#include "base/limits.h"
#include "base/text.h"
#include "base/unicode.h"

#include <string.h>

static const char *const bools[] = {"false", "true", "False", "True", "FALSE", "TRUE", NULL};

static int index_of_word(const char *text, const char *const *words)
{
    for (int i = 0; words[i]; i++) {
        if (text_equal(words[i], text)) {
            return i;
        }
    }
    return -1;
}

int read_word(const Yaml *value, const char *const *words)
{
    int index = value ? index_of_word(value->text, words) : 0;
    return index < 0 ? 0 : index;
}

bool read_bool(const Yaml *value)
{
    return read_word(value, bools) % 2 == 1;
}

const char *list_choices(Arena *arena, StringList choices)
{
    if (choices.count < 2) {
        return text_join(arena, choices, "");
    }
    const char *last = choices.items[--choices.count];
    return arena_format(arena, "%s or %s", text_join(arena, choices, ", "), last);
}

static bool check_length(Diagnostics *diagnostics, const Yaml *scalar)
{
    if (unicode_count(scalar->text, strlen(scalar->text)) <= LIMIT_NAME_LENGTH) {
        return true;
    }
    report(diagnostics, CODE_LIMIT, scalar->span, "a name has at most %d characters",
           LIMIT_NAME_LENGTH);
    return false;
}

bool check_name(Diagnostics *diagnostics, const Yaml *scalar)
{
    if (!check_length(diagnostics, scalar)) {
        return false;
    }
    if (is_identifier(scalar->text)) {
        return true;
    }
    Diagnostic *message =
        report(diagnostics, CODE_BAD_NAME, scalar->span, "`%s` is not a name", scalar->text);
    const char *mended = as_identifier(diagnostics->arena, scalar->text);
    if (strstr(scalar->text, WIDE_COLON)) {
        diagnostic_help(message, WIDE_COLON_HELP);
    } else if (strchr(scalar->text, ':')) {
        diagnostic_help(message, "put a space after the colon");
    } else if (is_identifier(mended)) {
        diagnostic_help(message, "a name has letters, digits and `_`, as in `%s`", mended);
        diagnostic_replace(message, "%s", mended);
    } else {
        diagnostic_help(message, "a name has letters, digits and `_`, and starts with no digit");
    }
    return false;
}

static bool check_c_name(Diagnostics *diagnostics, const Yaml *scalar)
{
    if (is_c_identifier(scalar->text)) {
        return check_length(diagnostics, scalar);
    }
    diagnostic_help(report(diagnostics, CODE_BAD_NAME, scalar->span, "`%s` is not a C identifier",
                           scalar->text),
                    "use ASCII letters, digits and `_`, and start with no digit");
    return false;
}

static bool check_word(Diagnostics *diagnostics, const Yaml *scalar, const char *const *words,
                       size_t shown, const char *advice)
{
    if (index_of_word(scalar->text, words) >= 0) {
        return true;
    }
    StringList choices = {0};
    for (size_t i = 0; i < shown && words[i]; i++) {
        PUSH(diagnostics->arena, choices, words[i]);
    }
    Diagnostic *error = report(diagnostics, CODE_BAD_VALUE, scalar->span, "expected %s, not `%s`",
                               list_choices(diagnostics->arena, choices), scalar->text);
    if (!diagnostic_suggest(error, scalar->text, choices) && advice) {
        diagnostic_help(error, "%s", advice);
    }
    return false;
}

static bool check_code(Diagnostics *diagnostics, const Yaml *scalar)
{
    if (strlen(scalar->text) <= LIMIT_EXPRESSION_LENGTH) {
        return true;
    }
    report(diagnostics, CODE_LIMIT, scalar->span, "this value is longer than %d KiB",
           LIMIT_EXPRESSION_LENGTH >> 10);
    return false;
}

bool check_scalar(Diagnostics *diagnostics, const Yaml *scalar, const Shape *shape)
{
    switch (shape->scalar) {
    case SCALAR_CODE:
        return check_code(diagnostics, scalar);
    case SCALAR_NAME:
        return check_name(diagnostics, scalar);
    case SCALAR_C_NAME:
        return check_c_name(diagnostics, scalar);
    case SCALAR_BOOL:
        return check_word(diagnostics, scalar, bools, 2, NULL);
    case SCALAR_WORD:
        if (index_of_word("false", shape->words) >= 0 && index_of_word(scalar->text, bools) >= 0) {
            return true;
        }
        return check_word(diagnostics, scalar, shape->words, SIZE_MAX, shape->advice);
    default:
        return true;
    }
}
