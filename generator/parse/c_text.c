/* The pieces of C that a definition may hold: types and header names. They are pasted into the
 * output, so each must be just what it claims to be. */
#include "base/identifier.h"
#include "base/text.h"
#include "base/unicode.h"
#include "parse/parser.h"

#include <string.h>

/* ---- Headers ---- */

static bool is_header_name(const char *name)
{
    for (const char *at = name; *at;) {
        if (unicode_is_invisible(unicode_next(&at))) {
            return false;
        }
    }
    return *name && !strpbrk(name, "\"'<>\\*?;") && !strstr(name, "//");
}

static void add_header(Parser *parser, Map *known, const Yaml *header)
{
    const char *text = header->text;
    size_t length = strlen(text);
    bool is_system = text[0] == '<' && text[length - 1] == '>';
    if (is_system || (length > 1 && text[0] == '"' && text[length - 1] == '"')) {
        text = arena_copy(parser->arena, text + 1, length - 2);
    }
    if (!is_header_name(text)) {
        diagnostic_help(report(parser->diagnostics, CODE_BAD_NAME, header->span,
                               "`%s` is not the name of a header", header->text),
                        "write it like game/actor.h or <math.h>, with forward slashes");
    }
    text = arena_format(parser->arena, is_system ? "<%s>" : "\"%s\"", text);
    if (map_add(parser->arena, known, text)) {
        Name *name = MAKE(parser->arena, Name, .text = text, .span = header->span);
        PUSH(parser->arena, parser->model->c_headers, name);
    }
}

void parse_c_headers(Parser *parser, YamlList files)
{
    Map known = {0};
    EACH (const Yaml, file, files) {
        YamlList headers = items_of(parser, yaml_get(file, "c_headers"));
        EACH (const Yaml, header, headers) {
            if (!header->is_broken) {
                add_header(parser, &known, header);
            }
        }
    }
}

/* ---- Types ---- */

typedef enum { BASE_WRONG, BASE_VOID, BASE_OF_C, BASE_STRUCT, BASE_OF_GAME } Base;

typedef struct {
    Base base;
    bool is_pointer;
    bool is_qualified; /* the value itself is const or volatile */
    const char *text;  /* spaced in the usual way */
} CType;

static const char OF_C[] =
    "|char|signed char|unsigned char|short|short int|signed short|unsigned short|"
    "unsigned short int|int|signed|signed int|unsigned|unsigned int|long|long int|signed long|"
    "unsigned long|unsigned long int|long long|long long int|signed long long|unsigned long long|"
    "unsigned long long int|float|double|long double|bool|int8_t|int16_t|int32_t|int64_t|uint8_t|"
    "uint16_t|uint32_t|uint64_t|intptr_t|uintptr_t|size_t|ptrdiff_t|etho_time|etho_fixed|"
    "etho_status|";

static bool is_type_name(const char *word)
{
    return is_c_identifier(word) && !is_c_keyword(word);
}

static Base classify(Arena *arena, StringList words)
{
    const char *base = text_join(arena, words, " ");
    if (text_equal(base, "void") || is_among(base, OF_C)) {
        return text_equal(base, "void") ? BASE_VOID : BASE_OF_C;
    }
    if (words.count == 2 && is_among(words.items[0], "|struct|union|enum|") &&
        is_type_name(words.items[1])) {
        return text_equal(words.items[0], "enum") ? BASE_OF_GAME : BASE_STRUCT;
    }
    return is_type_name(base) ? BASE_OF_GAME : BASE_WRONG;
}

static StringList split_type(Arena *arena, const char *text)
{
    StringList tokens = {0};
    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        size_t length = *text == '*' ? 1 : strcspn(text, " *");
        PUSH(arena, tokens, arena_copy(arena, text, length));
        text += length;
    }
    return tokens;
}

static CType read_c_type(Arena *arena, const char *written)
{
    CType type = {0};
    StringList tokens = split_type(arena, written);
    StringList base = {0};
    Text text = {.arena = arena};
    bool is_wrong = false;
    EACH (const char, token, tokens) {
        if (text_equal(token, "*")) {
            type.is_pointer = true;
            type.is_qualified = false;
        } else if (is_among(token, "|const|volatile|")) {
            is_wrong |= type.is_qualified || (base.count == 1 && !type.is_pointer &&
                                              is_among(base.items[0], "|struct|union|enum|"));
            type.is_qualified = true;
        } else {
            is_wrong |= type.is_pointer;
            PUSH(arena, base, token);
        }
        text_add(&text, text.length && text.bytes[text.length - 1] != '*' ? " " : "");
        text_add(&text, token);
    }
    type.base = is_wrong ? BASE_WRONG : classify(arena, base);
    type.text = text_string(&text);
    return type;
}

static bool refuse_type(Parser *parser, const Yaml *scalar, const char *why, const char *help)
{
    diagnostic_help(
        report(parser->diagnostics, CODE_C_TYPE, scalar->span, "`%s` %s", scalar->text, why), "%s",
        help);
    return false;
}

/* A pointer to a struct or a union needs no declaration: the output makes one. */
static bool check_c_type(Parser *parser, const Yaml *scalar, CType type, bool is_pointed_at)
{
    if (type.base == BASE_WRONG) {
        return refuse_type(
            parser, scalar, "is not a C type that etho takes",
            strchr(scalar->text, '[')
                ? "C cannot copy an array, even under a typedef: put it in a struct, and name that"
                : "write a name with any stars after it, such as \"struct actor *\"; give "
                  "a pointer to a function, or a C++ type, a typedef");
    }
    bool needs_header = type.base == BASE_OF_GAME || (type.base == BASE_STRUCT && !is_pointed_at);
    if (needs_header && parser->model->c_headers.count == 0) {
        return refuse_type(parser, scalar, "would be unknown to the generated C",
                           "name the header that declares it in `c_headers`");
    }
    return true;
}

Type parse_c_type(Parser *parser, const Yaml *scalar)
{
    CType type = read_c_type(parser->arena, scalar->text);
    if (scalar->is_broken || !check_c_type(parser, scalar, type, type.is_pointer)) {
        return (Type){.kind = TYPE_NONE};
    }
    if (type.is_qualified || (type.base == BASE_VOID && !type.is_pointer)) {
        refuse_type(parser, scalar, "cannot be stored and copied",
                    "`const`, `volatile` and `void` may only say what a pointer points at");
        return (Type){.kind = TYPE_NONE};
    }
    return (Type){type.is_pointer ? TYPE_POINTER : TYPE_OPAQUE, .c_type = type.text};
}

static const char *read_context(Parser *parser, const Yaml *scalar)
{
    CType type = read_c_type(parser->arena, scalar->text);
    if (check_c_type(parser, scalar, type, true) && type.is_pointer) {
        refuse_type(parser, scalar, "is a pointer already",
                    "leave out the star: hooks get a pointer to the context");
    }
    return type.text;
}

void parse_context(Parser *parser, YamlList files)
{
    const Yaml *first = NULL;
    EACH (const Yaml, file, files) {
        const Yaml *scalar = yaml_get(file, "context");
        const char *context = is_sound(scalar) ? read_context(parser, scalar) : NULL;
        if (context && !first) {
            first = scalar;
            parser->model->context = context;
        } else if (context && !text_equal(context, parser->model->context)) {
            diagnostic_note(report(parser->diagnostics, CODE_CONFLICTING_KEYS, scalar->span,
                                   "an agent has one context, and it is `%s` already", first->text),
                            first->span, "an included file says so here");
        }
    }
}
