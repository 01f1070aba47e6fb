#include "c/wrapping.h"

#include "base/text.h"

#include <string.h>

static bool can_break_after(const char *text, size_t at)
{
    return at > 1 && text[at] == ' ' && strchr(",|&?:+-*=<>", text[at - 1]) &&
           !(text[at - 1] == '=' && text[at + 1] == '{');
}

enum { COST_OF_A_BRACKET = 8 };

/* The looser an operator binds, the better it is to break after it. After `=` is good only if the
 * rest then takes one line. */
static int cost_after(const char *last, bool does_rest_fit)
{
    static const char loosest_first[] = ",:?|&";
    if (*last == '=' && last[-1] == ' ') {
        return does_rest_fit ? 5 : COST_OF_A_BRACKET * 5 / 2;
    }
    const char *loose = strchr(loosest_first, *last);
    bool is_bitwise = strchr("&|", *last) && last[-1] != *last;
    return loose && !is_bitwise ? (int)(loose - loosest_first) : strchr("=<>", *last) ? 5 : 6;
}

/* The closing quote of the string that opens at `at`. */
static size_t end_of_string(const char *text, size_t at)
{
    do {
        at += text[at] == '\\' ? 2 : 1;
    } while (text[at] != '"');
    return at;
}

typedef struct {
    size_t at; /* 0 if there is none */
    int depth; /* in brackets, from the start of the text */
} Break;

/* The last of the outermost places that fit, else the first place at all. */
static Break best_break(const char *text, size_t length, size_t room)
{
    Break best = {0};
    int best_cost = 0;
    int depth = 0;
    for (size_t at = 0; text[at] && (at <= room || best.at == 0); at++) {
        at = text[at] == '"' ? end_of_string(text, at) : at;
        depth += (text[at] == '(' || text[at] == '{') - (text[at] == ')' || text[at] == '}');
        if (can_break_after(text, at)) {
            bool does_rest_fit = length - at - 1 + 2 * INDENT <= room;
            int cost = depth * COST_OF_A_BRACKET + cost_after(text + at - 1, does_rest_fit);
            if (best.at == 0 || cost <= best_cost) {
                best = (Break){at, depth};
                best_cost = cost;
            }
        }
    }
    return best;
}

/* A piece that begins inside more brackets than the second one stands further in. */
StringList wrap_line(Arena *arena, const char *text, size_t indent)
{
    enum { MOST_STEPS = 3 };
    const int least = text[0] == '{' ? 1 : 2 * INDENT; /* a table's cells stand in line */
    const size_t room = indent < LINE_WIDTH / 2 ? LINE_WIDTH - indent : LINE_WIDTH / 2;
    StringList pieces = {0};
    int margin = 0;
    int depth = 0;
    for (size_t left = strlen(text); left + (size_t)margin > room;) {
        Break next = best_break(text, left, room - (size_t)margin);
        if (next.at == 0) {
            break;
        }
        depth += pieces.count > 0 ? next.depth : 0;
        PUSH(arena, pieces, arena_format(arena, "%*s%.*s", margin, "", (int)next.at, text));
        margin = least + INDENT * (depth < 0 ? 0 : depth < MOST_STEPS ? depth : MOST_STEPS);
        text += next.at + 1;
        left -= next.at + 1;
    }
    PUSH(arena, pieces, margin > 0 ? arena_format(arena, "%*s%s", margin, "", text) : text);
    return pieces;
}

const char *wrapped(Arena *arena, const char *signature)
{
    return text_join(arena, wrap_line(arena, signature, 1), "\n");
}

const char *wrapped_macro(Arena *arena, const char *head, const char *body)
{
    bool fits = strlen("#define  ") + strlen(head) + strlen(body) <= LINE_WIDTH;
    return CONCAT(arena, "#define ", head, fits ? " " : " \\\n    ", body);
}
