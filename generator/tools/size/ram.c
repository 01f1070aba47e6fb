#include "tools/size/toolchain.h"

#include "base/text.h"

static void list_fields(Arena *arena, Program *program, RamSize *ram)
{
    AgentMemberList members = program_members(program);
    EACH (const AgentMember, member, members) {
        FieldSize *field =
            MAKE(arena, FieldSize, member->path, member->cause, .bits = member->bits);
        PUSH(arena, ram->fields, field);
    }
}

/* A field is measured to its end, as no array may be empty. */
static const char *probe_source(Arena *arena, const char *agent, const RamSize *ram)
{
    Text text = {.arena = arena};
    text_format(&text, "#include \"%s.h\"\ntypedef %s_agent etho_probe;\n", agent, agent);
    text_add(&text, "char etho_total[sizeof(etho_probe)];\n");
    for (size_t i = 0; i < ram->fields.count; i++) {
        const char *path = ram->fields.items[i]->path;
        if (ram->fields.items[i]->bits == 0) {
            text_format(&text, "char etho_size_%zu[sizeof(((etho_probe *)0)->%s)];\n", i, path);
            text_format(&text,
                        "char etho_end_%zu[offsetof(etho_probe, %s) + sizeof etho_size_%zu];\n", i,
                        path, i);
        }
    }
    return text_string(&text);
}

static size_t bytes_of(const Map *symbols, const char *name)
{
    const Symbol *symbol = map_get(symbols, name);
    return symbol ? symbol->bytes : 0;
}

/* Bit-fields have no address: they get what they need of the bytes that no field covers. */
static void account_for_rest(RamSize *ram)
{
    size_t rest = ram->total;
    size_t bits = 0;
    EACH (const FieldSize, field, ram->fields) {
        rest -= field->bytes < rest ? field->bytes : rest;
        bits += field->bits;
    }
    ram->bit_field_bytes = (bits + 7) / 8 < rest ? (bits + 7) / 8 : rest;
    ram->padding = rest - ram->bit_field_bytes;
}

RamSize measure_ram(Toolchain *toolchain, const char *agent)
{
    Arena *arena = toolchain->arena;
    RamSize ram = {0};
    list_fields(arena, toolchain->request->program, &ram);
    toolchain_write(toolchain, "size-probe.c", probe_source(arena, agent, &ram));
    SymbolList symbols = toolchain_symbols(toolchain, toolchain_compile(toolchain, "size-probe.c"));
    Map by_name = {0};
    EACH (const Symbol, symbol, symbols) {
        map_put(arena, &by_name, symbol->name, symbol);
    }
    ram.total = bytes_of(&by_name, "etho_total");
    for (size_t i = 0; i < ram.fields.count; i++) {
        FieldSize *field = ram.fields.items[i];
        field->bytes = bytes_of(&by_name, arena_format(arena, "etho_size_%zu", i));
        field->offset = bytes_of(&by_name, arena_format(arena, "etho_end_%zu", i)) - field->bytes;
    }
    account_for_rest(&ram);
    return ram;
}
