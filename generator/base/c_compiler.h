/* How every command finds a C compiler, and runs it and its tools. */
#pragma once

#include "base/diagnostics.h"
#include "base/files.h"
#include "base/system.h"

#define INSTALL_A_COMPILER                                                                         \
    "install gcc or clang (on Debian: apt install gcc), or name a compiler in CC"

/* The words of `chosen`, which may be NULL; else of $CC; else the first of cc, gcc and clang that
 * is in PATH. Empty if there is none, which it reports. */
StringList find_c_compiler(Arena *arena, Diagnostics *diagnostics, const char *chosen);

/* Adds the paths of those that are C to a command. */
void add_c_files(Arena *arena, StringList *command, OutputList files);

/* Says that a command did not start, or shows what it said as it failed. */
Diagnostic *report_failed_tool(Diagnostics *diagnostics, StringList command, Process process);
