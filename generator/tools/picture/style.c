#include "tools/picture/diagram.h"

#include "base/text.h"
#include "base/unicode.h"

#include <string.h>

#define INK "#1d2939"

Paint change_paint(Change change)
{
    static const Paint paints[] = {
        [CHANGE_NONE] = {"same", "#ffffff", "#7b879b", INK},
        [CHANGE_ADDED] = {"added", "#dcfae6", "#17a05b", "#067647"},
        [CHANGE_REMOVED] = {"removed", "#fee4e2", "#e0483e", "#b42318"},
        [CHANGE_ALTERED] = {"altered", "#fef0c7", "#dc8a06", INK},
    };
    return paints[change];
}

static Paint frame_paint(const Box *box)
{
    bool is_odd = false;
    for (const Box *outer = box->parent; outer; outer = outer->parent) {
        is_odd ^= outer->is_frame;
    }
    return is_odd ? (Paint){"frame", "#f7f9fc", "#b9c2d0", INK}
                  : (Paint){"inner", "#edf1f7", "#a9b4c6", INK};
}

Paint box_paint(const Box *box, bool is_comparison)
{
    static const Paint paints[] = {
        [BOX_STATE] = {"state", "#ffffff", "#5b6b86", INK},
        [BOX_LAYER] = {"layer", "#f7f9fc", "#b9c2d0", INK},
        [BOX_COMPOSITE] = {"composite", "#eef2ff", "#6b7bd6", INK},
        [BOX_ACTION] = {"action", "#f6f0ff", "#9673d3", INK},
        [BOX_CONDITION] = {"condition", "#eaf7fa", "#3e9bb0", INK},
        [BOX_START] = {"start", "#475467", "#475467", INK},
        [BOX_ANY] = {"marker", "#e4e7ec", "#e4e7ec", "#475467"},
        [BOX_REENTER] = {"marker", "#e4e7ec", "#e4e7ec", "#475467"},
        [BOX_SUCCESS] = {"finish", "#475467", "#475467", "#ffffff"},
        [BOX_FAILURE] = {"finish", "#475467", "#475467", "#ffffff"},
    };
    if (box->change != CHANGE_NONE && box->parent) {
        return change_paint(box->change);
    }
    if (box->is_frame) {
        return frame_paint(box);
    }
    return paints[is_comparison && box->unit ? BOX_STATE : box->kind];
}

Paint label_paint(const Arrow *arrow)
{
    return arrow->change ? change_paint(arrow->change)
                         : (Paint){"label", "#ffffff", "#dde2ea", INK};
}

const char *escape_markup(Arena *arena, const char *text)
{
    static const char special[] = "&<>\"";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;"};
    Text escaped = {.arena = arena};
    for (const char *at = text; *at; at++) {
        const char *found = strchr(special, *at);
        text_add_bytes(&escaped, found ? entities[found - special] : at,
                       found ? strlen(entities[found - special]) : 1);
    }
    return text_string(&escaped);
}

/* Spaces, and the characters that XML cannot hold. */
static bool is_blank(uint32_t character)
{
    return character <= ' ' || (character >= 0x7f && character < 0xa0) || character == 0xfffe ||
           character == 0xffff;
}

/* Moves past a word and the blank after it. One too long for three lines is cut. */
static const char *next_word(Arena *arena, const char **at, size_t width, size_t *cells)
{
    const char *start = *at;
    const char *end = start;
    for (*cells = 0; **at && *cells < 3 * width; end = *at) {
        uint32_t character = unicode_next(at);
        if (is_blank(character)) {
            break;
        }
        *cells += unicode_width(character) > 1 ? 2 : 1;
    }
    return arena_copy(arena, start, (size_t)(end - start));
}

StringList wrap_words(Arena *arena, const char *text, size_t width)
{
    StringList lines = {0};
    Text line = {.arena = arena};
    size_t used = 0;
    for (const char *at = text; *at;) {
        bool starts_line = at > text && at[-1] == '\n';
        size_t cells = 0;
        const char *word = next_word(arena, &at, width, &cells);
        if (cells == 0) {
            continue;
        }
        if (used > 0 && (starts_line || used + cells >= width)) {
            PUSH(arena, lines, text_string(&line));
            line = (Text){.arena = arena};
            used = 0;
        }
        text_format(&line, "%s%s", used > 0 ? " " : "", word);
        used += cells + (used > 0);
    }
    PUSH(arena, lines, text_string(&line));
    return lines;
}
