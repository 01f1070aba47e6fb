#include "base/identifier.h"

#include "base/text.h"
#include "base/unicode.h"

#include <string.h>

/* Spaces, punctuation and signs outside ASCII, as word processors and input methods put them in.
 * Every other character there counts as a letter. */
static const struct {
    uint32_t first, last;
} NOT_LETTERS[] = {
    {0x80, 0xA9},     {0xAB, 0xB4},     {0xB6, 0xB9},     {0xBB, 0xBF},     {0xD7, 0xD7},
    {0xF7, 0xF7},     {0x2000, 0x200B}, {0x200E, 0x206F}, {0x2190, 0x2BFF}, {0x3000, 0x3004},
    {0x3008, 0x3020}, {0xFE30, 0xFE6F}, {0xFEFF, 0xFF20}, {0xFF3B, 0xFF40}, {0xFF5B, 0xFF65},
};

bool starts_word(const char *text)
{
    uint32_t character = unicode_next(&text);
    if (character < 0x80) {
        return character == '_' || ((character | 0x20) >= 'a' && (character | 0x20) <= 'z');
    }
    for (size_t i = 0; i < COUNT_OF(NOT_LETTERS); i++) {
        if (character >= NOT_LETTERS[i].first && character <= NOT_LETTERS[i].last) {
            return false;
        }
    }
    return !unicode_is_invisible(character);
}

bool continues_word(const char *text)
{
    return starts_word(text) || (*text >= '0' && *text <= '9');
}

const char *skip_word(const char *at)
{
    while (continues_word(at)) {
        unicode_next(&at);
    }
    return at;
}

bool is_identifier(const char *text)
{
    return starts_word(text) && *skip_word(text) == '\0';
}

bool is_c_identifier(const char *text)
{
    size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
    return length > 0 && !text[length] && !strchr("0123456789", text[0]);
}

const char *as_identifier(Arena *arena, const char *text)
{
    Text name = {.arena = arena};
    for (const char *next = text; *text; text = next) {
        unicode_next(&next);
        bool fits = continues_word(text);
        text_add_bytes(&name, fits ? text : "_", fits ? (size_t)(next - text) : 1);
    }
    return text_string(&name);
}

/* ---- C ---- */

static const char KEYWORDS[] =
    /* C, up to C23 and with GNU's words */
    "|alignas|alignof|asm|auto|bool|break|case|char|const|constexpr|continue|default|do|double|else"
    "|enum|extern|false|float|for|goto|if|inline|int|long|nullptr|register|restrict|return|short"
    "|signed|sizeof|static|static_assert|struct|switch|thread_local|true|typedef|typeof"
    "|typeof_unqual|union|unsigned|void|volatile|while"
    /* C++ */
    "|and|and_eq|bitand|bitor|catch|char8_t|char16_t|char32_t|class|co_await|co_return|co_yield"
    "|compl|concept|const_cast|consteval|constinit|decltype|delete|dynamic_cast|explicit|export"
    "|friend|mutable|namespace|new|noexcept|not|not_eq|operator|or|or_eq|private|protected|public"
    "|reinterpret_cast|requires|static_cast|template|this|throw|try|typeid|typename|using|virtual"
    "|wchar_t|xor|xor_eq|";

bool is_c_keyword(const char *word)
{
    return is_among(word, KEYWORDS);
}
