#include "c/identifiers.h"

#include "base/identifier.h"
#include "base/text.h"
#include "base/unicode.h"

#include <ctype.h>
#include <string.h>

static const char MACROS[] =
    /* Of compilers, the standard headers and windows.h */
    "|NULL|EOF|errno|stdin|stdout|stderr|complex|imaginary|noreturn|offsetof|size_t|ptrdiff_t"
    "|max_align_t|linux|unix|i386|AVR|WIN32|WIN64|WINNT|near|far|small|interface|TRUE|FALSE"
    "|NDEBUG|DEBUG|ERROR|IN|OUT|NAN|INFINITY|I|SIZE_MAX|SIZE_WIDTH|TRACE"
    /* cc65's keywords, and SDCC's macro */
    "|cdecl|fastcall|SDCC|";

/* Those of the standard headers that could be an agent's prefix and a name: PATH_MAX, SEEK_END. */
static const struct {
    const char *prefixes, *rests;
} MACRO_FAMILIES[] = {
    {"|CHAR|SCHAR|UCHAR|SHRT|USHRT|LONG|ULONG|LLONG|ULLONG|", "|MIN|MAX|BIT|WIDTH|"},
    {"|RAND|TMP|FOPEN|FILENAME|PATH|NAME|LINE|ARG|CHILD|OPEN|LINK|SSIZE|NGROUPS|", "|MAX|"},
    {"|FLT|DBL|LDBL|", "|MIN|MAX|EPSILON|DIG|RADIX|ROUNDS|MANT_DIG|MIN_EXP|MAX_EXP|TRUE_MIN|"},
    {"|HOST|LOGIN|TTY|", "|NAME_MAX|"},
    {"|BIG|LITTLE|", "|ENDIAN|"},
    {"|BYTE|", "|ORDER|"},
    {"|CLOCK|CLOCKS|", "|REALTIME|MONOTONIC|PER_SEC|"},
    {"|DECIMAL|", "|DIG|"},
    {"|EXIT|", "|SUCCESS|FAILURE|"},
    {"|FP|", "|NAN|INFINITE|ZERO|NORMAL|SUBNORMAL|"},
    {"|HUGE|", "|VAL|VALF|VALL|"},
    {"|LC|", "|ALL|COLLATE|CTYPE|MONETARY|NUMERIC|TIME|"},
    {"|M|", "|E|PI|PI_2|PI_4|1_PI|2_PI|2_SQRTPI|SQRT2|SQRT1_2|LN2|LN10|LOG2E|LOG10E|"},
    {"|MAX|", "|PATH|INPUT|CANON|"},
    {"|MB|", "|LEN_MAX|CUR_MAX|"},
    {"|PIPE|", "|BUF|"},
    {"|SEEK|", "|SET|CUR|END|"},
    {"|SIG|", "|DFL|ERR|IGN|"},
};

/* C's own, and those that they or every program of a system include. */
static const char HEADERS[] =
    "|ASSERT|COMPLEX|CTYPE|ERRNO|FENV|FLOAT|INTTYPES|ISO646|LIMITS|LOCALE|MATH|SETJMP|SIGNAL"
    "|STDALIGN|STDARG|STDATOMIC|STDBIT|STDBOOL|STDCKDINT|STDDEF|STDINT|STDIO|STDLIB|STDNORETURN"
    "|STRING|TGMATH|THREADS|TIME|UCHAR|WCHAR|WCTYPE"
    "|ALLOCA|ENDIAN|FEATURES|MALLOC|PTHREAD|SAL|SCHED|STRINGS|UNISTD|WINDOWS|";

bool is_system_header(Arena *arena, const char *stem)
{
    return is_among(upper_case(arena, stem), HEADERS);
}

static bool is_in_macro_family(const char *word)
{
    char prefix[16];
    size_t length = strcspn(word, "_");
    if (!word[length] || length >= sizeof prefix || !isupper((unsigned char)word[0])) {
        return false;
    }
    memcpy(prefix, word, length);
    prefix[length] = '\0';
    for (size_t i = 0; i < COUNT_OF(MACRO_FAMILIES); i++) {
        if (is_among(prefix, MACRO_FAMILIES[i].prefixes) &&
            is_among(word + length + 1, MACRO_FAMILIES[i].rests)) {
            return true;
        }
    }
    return false;
}

static bool belongs_to_stdint(const char *word)
{
    static const char *const limits[] = {"INT",         "UINT",   "PTRDIFF_",
                                         "SIG_ATOMIC_", "WCHAR_", "WINT_"};
    bool is_limit = text_ends_with(word, "_MIN") || text_ends_with(word, "_MAX") ||
                    text_ends_with(word, "_C") || text_ends_with(word, "_WIDTH");
    for (size_t i = 0; is_limit && i < COUNT_OF(limits); i++) {
        if (text_starts_with(word, limits[i])) {
            return true;
        }
    }
    return text_ends_with(word, "_t") &&
           (text_starts_with(word, "int") || text_starts_with(word, "uint"));
}

bool is_reserved_word(const char *identifier)
{
    bool belongs_to_compiler =
        identifier[0] == '_' &&
        (identifier[1] == '_' || (identifier[1] >= 'A' && identifier[1] <= 'Z'));
    return belongs_to_compiler || text_starts_with(identifier, "etho_") ||
           text_starts_with(identifier, "ETHO_") || belongs_to_stdint(identifier) ||
           is_c_keyword(identifier) || is_among(identifier, MACROS) ||
           is_in_macro_family(identifier);
}

const char *c_spelling(Arena *arena, Name name)
{
    if (name.c_name) {
        return name.c_name;
    }
    Text spelling = {.arena = arena};
    for (const char *at = name.text; *at;) {
        const char *start = at;
        uint32_t character = unicode_next(&at);
        if (character < 0x80) {
            text_add_bytes(&spelling, start, 1);
        } else {
            text_format(&spelling, "u%04x", (unsigned)character);
        }
    }
    return text_string(&spelling);
}
