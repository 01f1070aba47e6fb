/* Which code of a linked image leads to which, read from its disassembly.
 *
 * A compiled function's frame is what the compiler reports. The compiler's helpers, mostly written
 * in assembly, have no such report: theirs is the sum of all that their instructions push. */
#pragma once

#include "tools/size/toolchain.h"

typedef struct Routine Routine;

typedef struct {
    uint64_t address;
    Routine *to;
    size_t pushes; /* a return address that the frame of `to` leaves out */
} Jump;

/* A function, or a labelled stretch of a helper. */
struct Routine {
    const char *name;
    uint64_t address;
    bool is_helper;
    bool is_compiled; /* from the agent's C or the runtime's, so that it is no helper or hook */
    bool is_runtime;
    bool calls_by_pointer, is_called_by_name;
    size_t frame;
    bool grows; /* beyond that, by an array of variable length */
    LIST(Jump) jumps;

    /* For the walk. */
    bool is_on_path;
    const Chain *deepest;
};
typedef LIST(Routine) RoutineList;

/* In the order of their addresses. A hook has an empty frame. */
RoutineList read_call_graph(Toolchain *toolchain, StringList objects, const char *image);

/* ---- instructions.c ---- */

/* The little that the stack's depth needs to know of Arm, AVR, RISC-V and x86 instructions. */
typedef struct {
    bool has_target; /* it jumps to a known address */
    uint64_t target;
    bool is_call;
    bool is_indirect; /* it jumps through a pointer */
    bool leaves;      /* the next instruction never follows it */
    bool is_filler;   /* data or alignment */
    size_t pushes;    /* bytes */
} Instruction;

/* From objdump's text, as `push {r4, lr}`. */
Instruction decode_instruction(Arena *arena, const char *text);

/* What a call puts on the stack; nothing where there is a link register. */
size_t return_address_size(const Toolchain *toolchain);

/* Whether the target is one of those. */
bool knows_instructions(const Toolchain *toolchain);
