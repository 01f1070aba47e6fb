/* What an agent costs on a target, as that target's own compiler and linker find it. */
#pragma once

#include "base/files.h"
#include "model/model.h"
#include "program/program.h"

typedef struct {
    StringList compiler; /* its command */
    StringList flags;    /* the user's, which come after ours */
    OutputList files;    /* the agent's and the runtime's */
    Program *program;
    bool all_calls; /* counts every public call, not only those that each game makes */
} SizeRequest;

typedef struct {
    const char *path, *cause;
    size_t offset, bytes; /* unless it is a bit-field */
    size_t bits;
} FieldSize;

typedef struct {
    size_t total;
    size_t bit_field_bytes; /* all their bits, rounded up */
    size_t padding;
    LIST(FieldSize) fields;
} RamSize;

typedef enum { FLASH_LOGIC, FLASH_TABLES, FLASH_RUNTIME, FLASH_HELPERS, FLASH_PARTS } FlashPart;

typedef struct {
    const char *name;
    size_t bytes;
    FlashPart part;
} SymbolSize;

typedef struct {
    size_t total, parts[FLASH_PARTS];
    size_t copied_to_ram;     /* constants, on a chip that cannot read them in place */
    LIST(SymbolSize) symbols; /* largest first */
    StringList calls;         /* what was linked for */
    StringList from_libc;     /* called, but not counted */
} FlashSize;

/* A function, and the deepest chain of calls that starts in it. */
typedef struct Chain {
    const char *name;
    size_t frame, total;
    bool grows; /* some function that it reaches also takes room for each agent of a crowd */
    const struct Chain *next;
} Chain;

typedef struct {
    const char *unknown; /* why there is no bound, or NULL */
    const Chain *worst;
    LIST(const Chain) calls;
} StackSize;

typedef struct {
    const char *agent, *machine;
    RamSize ram;
    FlashSize flash;
    StackSize stack;
} Size;

/* NULL after a reported failure. */
const Size *measure_size(Arena *arena, Diagnostics *diagnostics, const SizeRequest *request);

const char *flash_part_name(FlashPart part);

/* ---- report_text.c, report_json.c and budget.c ---- */

/* Sizes for people and for programs, and against the definition's budget. */
const char *size_as_text(Arena *arena, const Size *size, const Model *model);
const char *size_as_json(Arena *arena, const Size *size, const Model *model);

/* An error for each budget that is exceeded, which says what takes the room. */
void enforce_budgets(Arena *arena, Diagnostics *diagnostics, const Size *size, const Model *model);
