#include "tools/size/size.h"

#include "base/system.h"
#include "tools/size/toolchain.h"

static void measure(Toolchain *toolchain, Size *size)
{
    Arena *arena = toolchain->arena;
    const SizeRequest *request = toolchain->request;
    toolchain_identify(toolchain);
    EACH (const Output, file, request->files) {
        toolchain_write(toolchain, file->path, file->text);
    }
    StringList objects = compile_objects(toolchain);
    StringList calls = program_calls(request->program);
    StringList essential = {0};
    PUSH(arena, essential, arena_format(arena, "%s_init", size->agent));
    PUSH(arena, essential, arena_format(arena, "%s_tick", size->agent));
    StringList counted = request->all_calls ? calls : essential;
    size->machine = toolchain->machine;
    size->ram = measure_ram(toolchain, size->agent);
    StringList kept = {0};
    PUSH_ALL(arena, kept, counted);
    const Model *model = program_model(request->program);
    if (has_tuning(model)) {
        PUSH(arena, kept, program_preset(request->program, model->presets.items[0]));
    }
    size->flash = measure_flash(toolchain, link_image(toolchain, objects, kept));
    size->flash.calls = counted;
    size->stack = measure_stack(toolchain, size->agent, objects, calls);
}

const Size *measure_size(Arena *arena, Diagnostics *diagnostics, const SizeRequest *request)
{
    Toolchain toolchain = {.arena = arena, .diagnostics = diagnostics, .request = request};
    toolchain.folder = make_temporary_folder(arena, diagnostics);
    if (!toolchain.folder) {
        return NULL;
    }
    Size *size = NEW(arena, Size);
    size->agent = program_agent(request->program);
    measure(&toolchain, size);
    system_remove_folder(toolchain.folder);
    bool is_whole =
        size->ram.total > 0 && size->flash.total > 0 && (size->stack.worst || size->stack.unknown);
    if (!toolchain.failed && !is_whole) {
        report(diagnostics, CODE_TOOL, (Span){0}, "cannot read what `%s` says of objects for %s",
               toolchain.objdump, toolchain.machine);
    }
    return !toolchain.failed && is_whole ? size : NULL;
}
