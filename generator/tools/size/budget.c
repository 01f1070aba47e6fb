#include "tools/size/size.h"

#include "base/text.h"

enum { CULPRITS_SHOWN = 4 };

static size_t bits_of(const FieldSize *field)
{
    return 8 * field->bytes + field->bits;
}

/* Picks the largest again and again, so that equal ones stay in their order. */
static const char *largest_fields(Arena *arena, const RamSize *ram)
{
    StringList parts = {0};
    bool *is_taken = NEW_ARRAY(arena, bool, ram->fields.count);
    while (parts.count < CULPRITS_SHOWN && parts.count < ram->fields.count) {
        size_t best = 0;
        for (size_t i = 0; i < ram->fields.count; i++) {
            bool is_larger = bits_of(ram->fields.items[i]) > bits_of(ram->fields.items[best]);
            best = !is_taken[i] && (is_taken[best] || is_larger) ? i : best;
        }
        is_taken[best] = true;
        const FieldSize *field = ram->fields.items[best];
        PUSH(arena, parts,
             arena_format(arena, "`%s` %zu%s", field->path, field->bytes + field->bits,
                          field->bits ? " bit" : ""));
    }
    return text_join(arena, parts, ", ");
}

static const char *largest_symbols(Arena *arena, const FlashSize *flash)
{
    StringList parts = {0};
    for (size_t i = 0; i < CULPRITS_SHOWN && i < flash->symbols.count; i++) {
        const SymbolSize *symbol = flash->symbols.items[i];
        PUSH(arena, parts, arena_format(arena, "`%s` %zu", symbol->name, symbol->bytes));
    }
    return text_join(arena, parts, ", ");
}

static const char *frames_of(Arena *arena, const Chain *chain)
{
    StringList parts = {0};
    for (; chain; chain = chain->next) {
        PUSH(arena, parts, arena_format(arena, "`%s` %zu", chain->name, chain->frame));
    }
    return text_join(arena, parts, ", ");
}

/* The options that save room, of those that are not on yet. */
static const char *advice(Arena *arena, const Size *size, Target target)
{
    StringList options = {0};
    if (target.optimize != OPTIMIZE_SIZE) {
        PUSH(arena, options, "`optimize: size`");
    }
    if (target.clock.ticks == 0) {
        PUSH(arena, options, "a fixed `clock`");
    }
    if (target.numbers != NUMBERS_FIXED && size->flash.parts[FLASH_HELPERS] > 0) {
        PUSH(arena, options, "`numbers: fixed`");
    }
    return options.count > 0 ? arena_format(arena, "; try %s", text_join(arena, options, " or "))
                             : "";
}

void enforce_budgets(Arena *arena, Diagnostics *diagnostics, const Size *size, const Model *model)
{
    const Chain *worst = size->stack.unknown ? NULL : size->stack.worst;
    if (!worst && model->stack.span.source) {
        diagnostic_help(report(diagnostics, CODE_BUDGET, model->stack.span,
                               "the stack that `%s` takes is unknown, since %s", size->agent,
                               size->stack.unknown),
                        "remove this budget, and measure the stack on the target");
    }
    const struct {
        Budget budget;
        size_t bytes;
        const char *name, *culprits;
    } checks[] = {
        {model->ram, size->ram.total, "RAM", largest_fields(arena, &size->ram)},
        {model->flash, size->flash.total, "flash", largest_symbols(arena, &size->flash)},
        {model->stack, worst ? worst->total : 0, "stack", frames_of(arena, worst)},
    };
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        size_t allowed = checks[i].budget.bytes;
        if (checks[i].budget.span.source && checks[i].bytes > allowed) {
            Diagnostic *error =
                report(diagnostics, CODE_BUDGET, checks[i].budget.span,
                       "`%s` takes %zu bytes of %s, %zu over its budget", size->agent,
                       checks[i].bytes, checks[i].name, checks[i].bytes - allowed);
            diagnostic_help(error, "the room goes to %s%s", checks[i].culprits,
                            advice(arena, size, model->target));
        }
    }
}
