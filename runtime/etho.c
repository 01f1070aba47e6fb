/* The runtime's functions. Each part builds on those before it, and a linker keeps only what an
 * agent calls. In etho's own tree the parts are files, which `--runtime` joins into this one. */
#include "etho.h"

#include "core/processor.inc"

#include "core/long_numbers.inc"

#include "core/integers.inc"

#include "core/fixed.inc"

#include "core/floats.inc"

#include "core/time.inc"

#include "core/random.inc"

#include "core/choosing.inc"

#include "core/curves.inc"

#include "core/events.inc"

/* ---- Tables in flash ---- */

void etho_read_flash(void *to, const void *from, size_t size)
{
    while (size-- > 0) {
        ((volatile uint8_t *)to)[size] = ETHO_CELL(((const uint8_t *)from)[size]);
    }
}

unsigned etho_find_name(const char *rows, unsigned count, size_t width, const char *name)
{
    unsigned low = 0, high = count;
    while (low < high) {
        unsigned middle = low + (high - low) / 2;
        const char *row = rows + middle * width;
        size_t at = 0;
        for (; (uint8_t)ETHO_CELL(row[at]) == (uint8_t)name[at]; at++) {
            if (name[at] == '\0') {
                return middle;
            }
        }
        if ((uint8_t)ETHO_CELL(row[at]) < (uint8_t)name[at]) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return count;
}

/* ---- Checks ---- */

void etho_trap(void)
{
#if defined(_MSC_VER)
    __debugbreak();
#elif defined(__GNUC__) && !defined(__AVR__) && !defined(__PCC__)
    __builtin_trap(); /* on AVR it would call abort(), and pcc lacks it */
#else
    for (;;) {
    }
#endif
}

/* ---- Crowds ---- */

static inline void prepend(uint16_t *chain, uint16_t *next, size_t agent)
{
    next[agent] = *chain;
    *chain = (uint16_t)agent;
}

void etho_group(const void *agents, size_t count, size_t size, size_t offset, uint16_t *first,
                unsigned groups, uint16_t *next)
{
    size_t mask = groups - 1;
    const uint8_t *end = (const uint8_t *)agents + count * size;
    unsigned group;
    for (group = 0; group < groups; group++) {
        ((volatile uint16_t *)first)[group] = ETHO_NOBODY; /* or this loop would call memset */
    }
    /* Four at a time, which shows in a crowd and which clang does not do by itself. */
    for (; count >= 4; count -= 4, end -= 4 * size) {
        prepend(&first[(end - size)[offset] & mask], next, count - 1);
        prepend(&first[(end - 2 * size)[offset] & mask], next, count - 2);
        prepend(&first[(end - 3 * size)[offset] & mask], next, count - 3);
        prepend(&first[(end - 4 * size)[offset] & mask], next, count - 4);
    }
    for (; count > 0; count--, end -= size) {
        prepend(&first[(end - size)[offset] & mask], next, count - 1);
    }
}
