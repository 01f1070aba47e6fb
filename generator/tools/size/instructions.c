#include "tools/size/call_graph.h"

#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* `{r4, r5, lr}`, or `{d8-d10}` */
static size_t register_list_size(const char *list)
{
    size_t bytes = 0;
    for (const char *at = list; *at && *at != '}'; at += 1 + strcspn(at + 1, ",}")) {
        const char *name = at + strspn(at, "{, ");
        char *end = NULL;
        unsigned long first = strtoul(name + 1, &end, 10);
        unsigned long last = *end == '-' ? strtoul(end + 2, NULL, 10) : first;
        bytes += (last - first + 1) * (*name == 'd' ? 8 : 4);
    }
    return bytes;
}

/* The number that follows `pattern`, or 0. */
static size_t number_after(const char *text, const char *pattern)
{
    const char *found = strstr(text, pattern);
    return found ? strtoul(found + strlen(pattern), NULL, 0) : 0;
}

/* The operands have no spaces. */
static size_t bytes_pushed(const char *name, const char *operands)
{
    if (strchr(operands, '{') && (strstr(name, "push") || (text_starts_with(name, "stmdb") &&
                                                           text_starts_with(operands, "sp!")))) {
        return register_list_size(strchr(operands, '{'));
    }
    if (text_starts_with(name, "push")) {
        return *operands == 'r' ? 1 : strstr(operands, "%e") ? 4 : 8; /* AVR, or x86 */
    }
    if (text_starts_with(name, "sub") && (strstr(operands, ",%rsp") || strstr(operands, ",%esp"))) {
        return number_after(operands, "$");
    }
    if (text_starts_with(name, "sub") && text_starts_with(operands, "sp,")) {
        return number_after(operands, "#");
    }
    return number_after(operands, "sp,sp,-") +
           (strstr(operands, "]!") ? number_after(operands, "[sp,#-") : 0);
}

/* The address stands before its name: `1f4 <enemy_tick+0x10>`. */
static uint64_t named_address(const char *text)
{
    const char *start = strrchr(text, '<') - 1;
    while (start > text && isxdigit((unsigned char)start[-1])) {
        start--;
    }
    return strtoull(start, NULL, 16);
}

Instruction decode_instruction(Arena *arena, const char *text)
{
    StringList words = text_words(arena, text);
    if (words.count == 0 || *words.items[0] == '.') {
        return (Instruction){.is_filler = true};
    }
    const char *mnemonic = words.items[0];
    bool has_width = strstr(mnemonic, ".n") || strstr(mnemonic, ".w");
    const char *name = has_width ? arena_copy(arena, mnemonic, strcspn(mnemonic, ".")) : mnemonic;
    const char *operands = text_join(arena, (StringList){words.items + 1, words.count - 1}, "");
    bool is_call = strstr(name, "call") != NULL;
    bool jumps = is_call || strchr("bj", *name) || is_among(name, "|rjmp|cbz|cbnz|tbz|tbnz|");
    bool has_target = jumps && strstr(text, " <");
    return (Instruction){
        .has_target = has_target,
        .target = has_target ? named_address(text) : 0,
        .is_call = is_call,
        .is_indirect =
            !has_target && !is_among(operands, "|lr|ra|") &&
            is_among(name, "|call|callq|jmp|jmpq|blx|bx|blr|br|icall|eicall|ijmp|eijmp|jalr|jr|"),
        .leaves = is_among(name, "|b|bx|br|j|jr|jmp|jmpq|rjmp|ijmp|ret|retq|") ||
                  (is_among(name, "|pop|ldmia|") && strstr(operands, "pc}")),
        .is_filler = strstr(text, "nop") != NULL,
        .pushes = bytes_pushed(name, operands),
    };
}

static bool is_i386(const Toolchain *toolchain)
{
    return toolchain->machine[0] == 'i' && strstr(toolchain->machine, "86-");
}

bool knows_instructions(const Toolchain *toolchain)
{
    static const char *const processors[] = {"arm", "thumb", "aarch64", "avr", "riscv", "x86_64"};
    bool is_known = is_i386(toolchain);
    for (size_t i = 0; i < COUNT_OF(processors); i++) {
        is_known |= toolchain_targets(toolchain, processors[i]);
    }
    return is_known;
}

size_t return_address_size(const Toolchain *toolchain)
{
    if (toolchain_targets(toolchain, "avr")) {
        return 3; /* Chips with up to 128 KB of flash push only two. */
    }
    if (toolchain_targets(toolchain, "x86_64")) {
        return 8;
    }
    return is_i386(toolchain) ? 4 : 0;
}
