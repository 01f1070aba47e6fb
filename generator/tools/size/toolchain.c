#include "tools/size/toolchain.h"

#include "base/c_compiler.h"
#include "base/system.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* As a small target is built. The user's flags may override these. */
static const char default_flags[] =
    "-Os -DNDEBUG -ffreestanding -fno-pie -fno-stack-protector -fno-common";

/* Measuring depends on these. */
static const char fixed_flags[] = "-w -g0 -fno-lto -ffunction-sections -fdata-sections";

static const char *run(Toolchain *toolchain, StringList command, const char *help)
{
    if (toolchain->failed || command.count == 0) {
        return "";
    }
    Process process = system_run(toolchain->arena, command, NULL, 0);
    if (process.status == 0) {
        return process.output;
    }
    toolchain->failed = true;
    diagnostic_help(report_failed_tool(toolchain->diagnostics, command, process), "%s", help);
    return "";
}

/* The compiler, the arguments, then the user's flags, which may name libraries. */
static StringList compiler_command(const Toolchain *toolchain, StringList arguments)
{
    StringList command = {0};
    PUSH_ALL(toolchain->arena, command, toolchain->request->compiler);
    add_words_of(toolchain->arena, &command, default_flags);
    PUSH_ALL(toolchain->arena, command, arguments);
    PUSH_ALL(toolchain->arena, command, toolchain->request->flags);
    add_words_of(toolchain->arena, &command, fixed_flags);
    return command;
}

static const char *ask(Toolchain *toolchain, const char *question)
{
    const char *answer = run(toolchain, compiler_command(toolchain, (StringList){&question, 1}),
                             "name a GCC or a Clang with `--cc`, and its target with `--cflags`");
    return arena_copy(toolchain->arena, answer, strcspn(answer, "\r\n"));
}

static const char *find_objdump(Toolchain *toolchain)
{
    const char *chosen = getenv("OBJDUMP");
    if (chosen && *chosen) {
        return chosen;
    }
    const char *llvm = toolchain->is_clang ? ask(toolchain, "-print-prog-name=llvm-objdump") : "";
    return system_is_absolute(llvm) ? llvm : ask(toolchain, "-print-prog-name=objdump");
}

static void require_elf(Toolchain *toolchain)
{
    static const char *const others[] = {"mingw", "windows", "cygwin", "darwin", "apple", "wasm"};
    for (size_t i = 0; i < COUNT_OF(others) && !toolchain->failed; i++) {
        if (strstr(toolchain->machine, others[i])) {
            diagnostic_help(report(toolchain->diagnostics, CODE_TOOL, (Span){0},
                                   "objects for %s are not ELF, so they cannot be measured",
                                   toolchain->machine),
                            "name the target's compiler, as with `--cc arm-none-eabi-gcc`");
            toolchain->failed = true;
        }
    }
}

void toolchain_identify(Toolchain *toolchain)
{
    toolchain->machine = ask(toolchain, "-dumpmachine");
    require_elf(toolchain);
    toolchain->is_clang = strstr(ask(toolchain, "--version"), "clang") != NULL;
    toolchain->objdump = find_objdump(toolchain);
    const char *library = ask(toolchain, "-print-libgcc-file-name");
    toolchain->helper_library = system_file_kind(library) == FILE_REGULAR ? library : NULL;
}

bool toolchain_targets(const Toolchain *toolchain, const char *processor)
{
    return text_starts_with(toolchain->machine, processor);
}

const char *toolchain_path(const Toolchain *toolchain, const char *name)
{
    return path_join(toolchain->arena, toolchain->folder, name);
}

void toolchain_write(Toolchain *toolchain, const char *name, const char *text)
{
    Output output = text_output(toolchain_path(toolchain, name), text);
    toolchain->failed =
        toolchain->failed || !write_output(toolchain->arena, toolchain->diagnostics, output);
}

const char *toolchain_compile(Toolchain *toolchain, const char *source)
{
    Arena *arena = toolchain->arena;
    const char *object =
        toolchain_path(toolchain, arena_format(arena, "%s.o", path_stem(arena, source)));
    const char *words[] = {"-fstack-usage", "-c", toolchain_path(toolchain, source), "-o", object};
    StringList command = compiler_command(toolchain, (StringList){words, COUNT_OF(words)});
    if (toolchain_targets(toolchain, "x86_64")) {
        /* What a function keeps below the stack pointer is left out of its reported frame. */
        PUSH(arena, command, "-mno-red-zone");
    }
    run(toolchain, command, "`--cflags` passes the target, and folders for `c_headers`");
    return object;
}

void toolchain_link(Toolchain *toolchain, StringList arguments)
{
    StringList all = {0};
    add_words_of(toolchain->arena, &all, "-nostdlib -static -Wl,--gc-sections");
    PUSH_ALL(toolchain->arena, all, arguments);
    if (toolchain_targets(toolchain, "avr")) {
        PUSH(toolchain->arena, all, "-lm"); /* It holds AVR's float arithmetic. */
    }
    if (toolchain->helper_library) {
        PUSH(toolchain->arena, all, toolchain->helper_library);
    }
    run(toolchain, compiler_command(toolchain, all),
        "it takes a linker for ELF, and the compiler's support library, which `--cflags` can name");
}

StringList toolchain_dump(Toolchain *toolchain, const char *option, const char *path)
{
    const char *words[] = {toolchain->objdump, option, "--no-show-raw-insn", path};
    const char *output = run(toolchain, (StringList){words, COUNT_OF(words)},
                             "set OBJDUMP to an objdump that knows the target");
    return text_lines(toolchain->arena, output);
}

/* `00000010 g     F .text<tab>00000024 .hidden name` */
SymbolList toolchain_symbols(Toolchain *toolchain, const char *path)
{
    SymbolList symbols = {0};
    StringList lines = toolchain_dump(toolchain, "-t", path);
    EACH (const char, line, lines) {
        const char *tab = strchr(line, '\t');
        const char *before = arena_copy(toolchain->arena, line, strcspn(line, "\t"));
        if (tab && strchr(before, ' ') && strchr(tab, ' ')) {
            Symbol *symbol = MAKE(toolchain->arena, Symbol, .name = strrchr(tab, ' ') + 1,
                                  .section = strrchr(before, ' ') + 1,
                                  .address = arena_copy(toolchain->arena, line, strcspn(line, " ")),
                                  .bytes = (size_t)strtoull(tab + 1, NULL, 16));
            PUSH(toolchain->arena, symbols, symbol);
        }
    }
    return symbols;
}
