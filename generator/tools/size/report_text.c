#include "tools/size/size.h"

#include "base/text.h"

#include <string.h>

enum { SYMBOLS_SHOWN = 5 };

static void add_heading(Text *text, const char *title, size_t bytes, Budget budget, const char *of)
{
    text_format(text, "\n%s: %zu bytes %s", title, bytes, of);
    if (budget.span.source) {
        text_format(text, " (budget %lu)", (unsigned long)budget.bytes);
    }
    text_add(text, "\n");
}

static void add_ram(Text *text, const RamSize *ram)
{
    int width = 0;
    EACH (const FieldSize, field, ram->fields) {
        width = (int)strlen(field->path) > width ? (int)strlen(field->path) : width;
    }
    EACH (const FieldSize, field, ram->fields) {
        const char *amount = field->bits ? arena_format(text->arena, "%zu bit%s", field->bits,
                                                        field->bits > 1 ? "s" : "")
                                         : arena_format(text->arena, "%zu", field->bytes);
        text_format(text, "%8s  %-*s  %s\n", amount, width, field->path, field->cause);
    }
    if (ram->padding > 0) {
        text_format(text, "%8zu  padding\n", ram->padding);
    }
}

static void add_flash(Text *text, const FlashSize *flash)
{
    for (FlashPart part = FLASH_LOGIC; part < FLASH_PARTS; part++) {
        StringList largest = {0};
        EACH (const SymbolSize, symbol, flash->symbols) {
            if (symbol->part == part && largest.count <= SYMBOLS_SHOWN) {
                const char *entry =
                    largest.count == SYMBOLS_SHOWN
                        ? "..."
                        : arena_format(text->arena, "%s %zu", symbol->name, symbol->bytes);
                PUSH(text->arena, largest, entry);
            }
        }
        text_format(text, "%8zu  %-*s%s\n", flash->parts[part], largest.count > 0 ? 9 : 0,
                    flash_part_name(part), text_join(text->arena, largest, ", "));
    }
    if (flash->copied_to_ram > 0) {
        text_format(text, "  Constants also take %zu bytes of RAM, once for all agents.\n",
                    flash->copied_to_ram);
    }
    if (flash->from_libc.count > 0) {
        text_format(text, "  Not counted, from the C library: %s.\n",
                    text_join(text->arena, flash->from_libc, ", "));
    }
}

static void add_stack(Text *text, const StackSize *stack)
{
    EACH (const Chain, call, stack->calls) {
        text_format(text, "%8zu  %s", call->total, call->name);
        for (const Chain *link = call->next; link && call == stack->worst; link = link->next) {
            text_format(text, " > %s", link->name);
        }
        text_add(text, call->grows ? ", and more for each agent" : "");
        text_add(text, call->total > stack->worst->total ? " (counted with --all-calls)\n" : "\n");
    }
}

const char *size_as_text(Arena *arena, const Size *size, const Model *model)
{
    Text text = {.arena = arena};
    StringList calls = size->flash.calls;
    text_format(&text, "%s, compiled for %s\n", size->agent, size->machine);
    add_heading(&text, "RAM", size->ram.total, model->ram, "for each agent");
    add_ram(&text, &size->ram);
    add_heading(&text, "Flash", size->flash.total, model->flash,
                arena_format(arena, "for %s, without hooks",
                             calls.count > 2 ? "all calls" : text_join(arena, calls, " and ")));
    add_flash(&text, &size->flash);
    if (size->stack.unknown) {
        text_format(&text, "\nStack: unknown, since %s\n", size->stack.unknown);
    } else {
        add_heading(&text, "Stack", size->stack.worst->total, model->stack,
                    size->flash.from_libc.count > 0 ? "at most, without hooks or the C library"
                                                    : "at most, without hooks");
    }
    add_stack(&text, &size->stack);
    return text_string(&text);
}
