/* What the printer does otherwise for `--dialect c89`, which has no integer of 64 bits.
 *
 * There a Code of the type C_INT64 is a pointer to a number that is being worked out, and the
 * runtime does all the arithmetic. Each such number starts in a place of its own:
 *
 *     etho_add64(etho_widen(room[0], self->bb.a), etho_widen(room[1], self->bb.b))
 *
 * SDCC passes no struct either, so one goes by a pointer. A function that gives a struct, or 64
 * bits, takes a place for that last, and returns it:
 *
 *     guard_hook_go(self, guard_make_vec2(1, 2, &returned.r0))
 *
 * An expression is printed in several forms, of which one is used. So until its line is whole, the
 * text only has a mark for each place, and one for each value that C89 cannot hold. */
#pragma once

#include "c/code.h"

#define ROOM_MARK "\1"
#define LONG_TIME_MARK "\2"
#define LONG_BITS_MARK "\3"
#define REAL_MARK "\4"
#define STRUCT_MARK "\5" /* before and after the name of a type */

static inline bool prints_c89(const Printer *printer)
{
    return is_c89(printer->names->model);
}

static inline bool is_long(IrType type)
{
    return !type.is_pointer && (ir_is_wide(type) || (type.kind == IR_TYPE_INTEGER &&
                                                     narrowest_type(type.range) == C_INT64));
}

/* As an operand of 64 bits. In C99 any number is one. */
Code widened(const Printer *printer, Code code);

/* A call that gives 64 bits. */
Code long_code(const char *call);

/* SDCC 4.2 can crash for the STM8 when it folds `x - x`, `x ^ x` or `x / x`. So for those this
 * gives
 * `(int32_t)x * 0` or `(int32_t)x * 0 + 1`, and otherwise `plain`. */
Code without_twins(const Printer *printer, const IrExpr *operation, Code first, Code plain);

/* SDCC 4.2 folds `(call(), 1) + 2` to 3, and drops the call. So this gives `(int)etho_hide(1)`. */
Code hidden_if_constant(const Printer *printer, const IrExpr *expr, Code code);

/* Of a call of the runtime, by its name. */
bool takes_long(const char *function, size_t parameter);
bool takes_room(const char *function);

bool goes_by_pointer(const Names *names, IrType type);

/* The type of a parameter, and of what a function returns. */
IrType passed_type(const Names *names, IrType type);
IrType returned_type(const Names *names, const Function *function);

/* Whether it has a last parameter, of its `returned_type`, for its result. */
bool takes_result(const Names *names, const Function *function);

/* The argument for that. */
const char *place_for_result(const Printer *printer, const Function *function);

/* A struct from a tightly bound pointer to it, and the reverse. */
Code struct_at(const Printer *printer, const char *address);
const char *address_of(const Printer *printer, Code value);

/* etho_copy(&a, &b, sizeof(guard_vec2)) */
const char *struct_copy(const Printer *printer, const char *to, Code value, IrType type);

/* Reports the types that C89 cannot hold. */
void check_types_in_c89(const Names *names);

/* The places that a function's lines need. They share them. */
typedef struct {
    size_t longs;
    StringList structs; /* the type of each */
} Rooms;

/* Roughly, the bytes of a local that is larger than a number; or 0. */
size_t scratch_bytes(const Names *names, const Local *local);

/* Gives each mark its place, and adds to `rooms` if they are too few. Reports the other marks. */
const char *finished_line(const Printer *printer, const char *text, Origin origin, Rooms *rooms);
