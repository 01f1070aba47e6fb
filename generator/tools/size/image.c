#include "tools/size/toolchain.h"

#include "base/text.h"
#include "render/embedded.h"

#include <string.h>

/* Names that start with two underscores are the compiler's, and its support library has them. */
static bool needs_stand_in(const Symbol *symbol)
{
    return text_equal(symbol->section, "*UND*") &&
           (!text_starts_with(symbol->name, "__") || strstr(symbol->name, "_mem") ||
            strstr(symbol->name, "stack_chk")) &&
           !text_equal(symbol->name, "_GLOBAL_OFFSET_TABLE_");
}

/* They are weak, so those that the runtime defines fall away. */
static const char *stand_ins_source(Toolchain *toolchain, StringList objects)
{
    Text text = {.arena = toolchain->arena};
    Map seen = {0};
    EACH (const char, object, objects) {
        SymbolList symbols = toolchain_symbols(toolchain, object);
        EACH (const Symbol, symbol, symbols) {
            if (needs_stand_in(symbol) && map_add(toolchain->arena, &seen, symbol->name)) {
                text_format(&text, "__attribute__((weak)) void %s(void) {}\n", symbol->name);
            }
        }
    }
    return text_string(&text);
}

StringList compile_objects(Toolchain *toolchain)
{
    Arena *arena = toolchain->arena;
    StringList objects = {0};
    EACH (const Output, file, toolchain->request->files) {
        if (text_ends_with(file->path, ".c")) {
            PUSH(arena, objects, toolchain_compile(toolchain, file->path));
        }
    }
    toolchain_write(toolchain, "size-hooks.c", stand_ins_source(toolchain, objects));
    toolchain_write(toolchain, "parts.ld", embedded_text("generator/tools/size/parts.ld"));
    PUSH(arena, objects, toolchain_compile(toolchain, "size-hooks.c"));
    return objects;
}

const char *link_image(Toolchain *toolchain, StringList objects, StringList calls)
{
    Arena *arena = toolchain->arena;
    const char *image = toolchain_path(toolchain, "image.elf");
    StringList arguments = {0};
    PUSH(arena, arguments, arena_format(arena, "-T%s", toolchain_path(toolchain, "parts.ld")));
    PUSH(arena, arguments, arena_format(arena, "-o%s", image));
    PUSH(arena, arguments, arena_format(arena, "-Wl,-e,%s", calls.items[0]));
    EACH (const char, call, calls) {
        PUSH(arena, arguments, arena_format(arena, "-Wl,-u,%s", call));
    }
    PUSH_ALL(arena, arguments, objects);
    toolchain_link(toolchain, arguments);
    return image;
}
