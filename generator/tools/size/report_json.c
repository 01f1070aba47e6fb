#include "base/json.h"
#include "tools/size/size.h"

/* Raised when a key changes its meaning or goes. */
enum { REPORT_VERSION = 1 };

static json_t *section(json_t *total, Budget budget, json_t *details)
{
    json_t *object = json_pack("{so so}", "total", total, "budget",
                               budget.span.source ? json_size(budget.bytes) : json_null());
    json_object_update_new(object, details);
    return object;
}

static json_t *ram_details(const RamSize *ram)
{
    json_t *fields = json_array();
    EACH (const FieldSize, field, ram->fields) {
        json_add(fields, "{ss ss so so so}", "path", field->path, "cause", field->cause, "offset",
                 field->bits ? json_null() : json_size(field->offset), "bytes",
                 json_size(field->bytes), "bits", json_size(field->bits));
    }
    return json_pack("{so so so}", "bit_fields", json_size(ram->bit_field_bytes), "padding",
                     json_size(ram->padding), "fields", fields);
}

static json_t *flash_details(const FlashSize *flash)
{
    json_t *details = json_object();
    for (FlashPart part = FLASH_LOGIC; part < FLASH_PARTS; part++) {
        json_object_set_new(details, flash_part_name(part), json_size(flash->parts[part]));
    }
    json_t *symbols = json_array();
    EACH (const SymbolSize, symbol, flash->symbols) {
        json_add(symbols, "{ss ss so}", "name", symbol->name, "part", flash_part_name(symbol->part),
                 "bytes", json_size(symbol->bytes));
    }
    json_put(details, "{so so so so}", "copied_to_ram", json_size(flash->copied_to_ram), "calls",
             json_strings(flash->calls), "from_libc", json_strings(flash->from_libc), "symbols",
             symbols);
    return details;
}

static json_t *stack_details(const StackSize *stack)
{
    json_t *calls = json_object();
    json_t *growing = json_array();
    EACH (const Chain, call, stack->calls) {
        if (call->grows) {
            json_add_string(growing, call->name);
        }
        json_object_set_new(calls, call->name, json_size(call->total));
    }
    json_t *chain = json_array();
    for (const Chain *link = stack->worst; link; link = link->next) {
        json_add(chain, "{ss so}", "name", link->name, "bytes", json_size(link->frame));
    }
    return json_pack("{ss? so so so}", "unknown", stack->unknown, "calls", calls, "growing",
                     growing, "chain", chain);
}

const char *size_as_json(Arena *arena, const Size *size, const Model *model)
{
    json_t *object = json_pack(
        "{si ss ss so so so}", "version", REPORT_VERSION, "agent", size->agent, "machine",
        size->machine, "ram",
        section(json_size(size->ram.total), model->ram, ram_details(&size->ram)), "flash",
        section(json_size(size->flash.total), model->flash, flash_details(&size->flash)), "stack",
        section(size->stack.unknown ? json_null() : json_size(size->stack.worst->total),
                model->stack, stack_details(&size->stack)));
    return json_file_text(arena, object);
}
