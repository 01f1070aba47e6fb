#include "tools/size/toolchain.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

const char *flash_part_name(FlashPart part)
{
    static const char *const names[FLASH_PARTS] = {"logic", "tables", "runtime", "helpers"};
    return names[part];
}

/* parts.ld starts each section's name with its part's. FLASH_PARTS if it is none of them. */
static FlashPart part_in(const char *section)
{
    FlashPart part = FLASH_LOGIC;
    while (part < FLASH_PARTS && !text_starts_with(section + 1, flash_part_name(part))) {
        part++;
    }
    return part;
}

/* `  1 .logic  00000120  ...` */
static void add_sections(Toolchain *toolchain, const char *image, FlashSize *flash)
{
    StringList lines = toolchain_dump(toolchain, "-h", image);
    EACH (const char, line, lines) {
        StringList words = text_words(toolchain->arena, line);
        FlashPart part = words.count > 2 && *words.items[1] ? part_in(words.items[1]) : FLASH_PARTS;
        if (part < FLASH_PARTS) {
            size_t bytes = (size_t)strtoull(words.items[2], NULL, 16);
            flash->parts[part] += bytes;
            flash->total += bytes;
            if (toolchain_targets(toolchain, "avr") && strstr(words.items[1], "_constants")) {
                flash->copied_to_ram += bytes;
            }
        }
    }
}

static int larger_first(const void *left, const void *right)
{
    const SymbolSize *a = *(const SymbolSize *const *)left;
    const SymbolSize *b = *(const SymbolSize *const *)right;
    return a->bytes == b->bytes ? strcmp(a->name, b->name) : a->bytes < b->bytes ? 1 : -1;
}

/* What a compiler may call even in freestanding code. */
static bool is_from_libc(const char *name)
{
    return is_among(name, "|memcpy|memset|memmove|memcmp|") || text_starts_with(name, "__");
}

static void add_symbols(Toolchain *toolchain, const char *image, FlashSize *flash)
{
    SymbolList symbols = toolchain_symbols(toolchain, image);
    Map starts = {0};
    EACH (const Symbol, symbol, symbols) {
        FlashPart part = part_in(symbol->section);
        /* A helper often has two names. */
        if (symbol->bytes > 0 && part < FLASH_PARTS &&
            map_add(toolchain->arena, &starts, symbol->address)) {
            SymbolSize *size =
                MAKE(toolchain->arena, SymbolSize, symbol->name, symbol->bytes, part);
            PUSH(toolchain->arena, flash->symbols, size);
        } else if (text_equal(symbol->section, HOOKS_SECTION) && is_from_libc(symbol->name)) {
            PUSH(toolchain->arena, flash->from_libc, symbol->name);
        }
    }
    SORT(flash->symbols, larger_first);
}

FlashSize measure_flash(Toolchain *toolchain, const char *image)
{
    FlashSize flash = {0};
    add_sections(toolchain, image, &flash);
    add_symbols(toolchain, image, &flash);
    return flash;
}
