#include "tools/import/asset.h"

#include "base/identifier.h"
#include "base/unicode.h"
#include "model/operators.h"

#include <ctype.h>

/* Names are joined to each other, and must stay within the language's limit even then. */
enum { LONGEST_NAME = 56 };

static bool is_reserved(const char *word)
{
    return is_among(word, "|dt|elapsed|raise|per|tick|ticks|forever|") || is_keyword(word) ||
           builtin_function(word);
}

/* At the capital in `isDead`, and at the last one in `IKPass`. */
static bool starts_new_word(const char *text, const char *at)
{
    const unsigned char *letter = (const unsigned char *)at;
    return at > text && isupper(letter[0]) &&
           (islower(letter[-1]) || (isalnum(letter[-1]) && islower(letter[1])));
}

const char *snake_name(Arena *arena, const char *text, const char *kind)
{
    Text name = {.arena = arena};
    bool after_gap = false;
    for (const char *next = text; *next && name.length < LONGEST_NAME;) {
        const char *at = next;
        unicode_next(&next);
        if (*at == '_' || !continues_word(at)) {
            after_gap = true;
            continue;
        }
        bool is_apart = name.length > 0 && (after_gap || starts_new_word(text, at));
        text_format(&name, "%s%c%.*s", is_apart ? "_" : "", tolower((unsigned char)*at),
                    (int)(next - at - 1), at + 1);
        after_gap = false;
    }
    const char *word = text_string(&name);
    if (!is_identifier(word)) {
        return *word ? arena_format(arena, "%s_%s", kind, word) : kind;
    }
    return is_reserved(word) ? arena_format(arena, "%s_", word) : word;
}

const char *agent_name(Arena *arena, const char *text)
{
    const char *name = snake_name(arena, text, "imported");
    bool is_runtimes = text_equal(name, "etho") || text_starts_with(name, "etho_");
    return is_runtimes ? arena_format(arena, "imported_%s", name) : name;
}

const char *claim_name(Arena *arena, Map *taken, const char *wanted)
{
    unsigned *last_number = map_get(taken, wanted);
    const char *name = wanted;
    while (map_get(taken, name)) {
        name = arena_format(arena, "%s_%u", wanted, ++*last_number);
    }
    map_put(arena, taken, name, MAKE(arena, unsigned, 1));
    return name;
}

const char *quoted(Arena *arena, const char *text)
{
    Text scalar = {.arena = arena};
    text_add(&scalar, "'");
    for (const char *next = text; *next;) {
        const char *at = next;
        uint32_t character = unicode_next(&next);
        if (character == '\'') {
            text_add(&scalar, "''");
        } else if (unicode_is_invisible(character) || (character | 1) == 0xffff) {
            text_add(&scalar, " ");
        } else {
            text_add_bytes(&scalar, at, (size_t)(next - at));
        }
    }
    text_add(&scalar, "'");
    return text_string(&scalar);
}
