/* The user's compiler and its objdump, at work in a temporary folder. */
#pragma once

#include "tools/size/size.h"

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    const SizeRequest *request;
    const char *folder;
    const char *machine; /* as `arm-none-eabi` */
    const char *objdump;
    const char *helper_library; /* libgcc or its like; NULL if there is none */
    bool is_clang;
    bool failed; /* once it has, nothing more is run, and every output is empty */
} Toolchain;

/* Asks the compiler what it is. */
void toolchain_identify(Toolchain *toolchain);
bool toolchain_targets(const Toolchain *toolchain, const char *processor);

const char *toolchain_path(const Toolchain *toolchain, const char *name);
void toolchain_write(Toolchain *toolchain, const char *name, const char *text);

/* Compiles NAME.c to NAME.o, with its frames in NAME.su, and gives the object's path. */
const char *toolchain_compile(Toolchain *toolchain, const char *source);
void toolchain_link(Toolchain *toolchain, StringList arguments);

/* objdump's lines. */
StringList toolchain_dump(Toolchain *toolchain, const char *option, const char *path);

typedef struct {
    const char *name, *section, *address;
    size_t bytes;
} Symbol;
typedef LIST(Symbol) SymbolList;

SymbolList toolchain_symbols(Toolchain *toolchain, const char *path);

/* ---- image.c ---- */

/* The agent, linked with all that it pulls in, and with empty stand-ins for the game's hooks. */

/* The linker script gathers each part of flash in a section, and the stand-ins in this one. */
#define HOOKS_SECTION ".hooks"

/* Compiles everything that is linked. */
StringList compile_objects(Toolchain *toolchain);

/* Keeps only what the calls reach, and gives the image's path. */
const char *link_image(Toolchain *toolchain, StringList objects, StringList calls);

/* ---- ram.c ---- */

/* The layout of an agent, read from the sizes of a probe's arrays: nothing has to run. */
RamSize measure_ram(Toolchain *toolchain, const char *agent);

/* ---- flash.c ---- */

/* The bytes of a linked image, part by part. */
FlashSize measure_flash(Toolchain *toolchain, const char *image);

/* ---- stack.c ---- */

/* The most stack that each public call can take. Generated code never recurses, so there is one. */

StackSize measure_stack(Toolchain *toolchain, const char *agent, StringList objects,
                        StringList calls);
