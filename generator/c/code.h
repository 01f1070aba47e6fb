/* A printed expression, with what is needed to build on it without needless parentheses or casts
 * and without a warning. Its text is only ever pasted into other text. */
#pragma once

#include "c/private_names.h"
#include "c/types.h"

typedef struct {
    Arena *arena; /* for text that is not needed for long */
    Names *names;
    const char **locals; /* of the function being printed, by index */
    const Function *function;
} Printer;

typedef enum {
    BINDS_AS_CHOICE,
    BINDS_AS_OR,
    BINDS_AS_AND,
    BINDS_AS_COMPARISON,
    BINDS_AS_SUM,
    BINDS_AS_PRODUCT,
    BINDS_AS_MINUS, /* apart from other prefixes, since two in a row would be `--` */
    BINDS_AS_PREFIX,
    BINDS_TIGHTLY,
} Tightness;

typedef struct {
    const char *text; /* a scalar: microseconds for a duration, the raw value for fixed point */
    Tightness tightness;
    const char
        *boxed; /* the same saturated, as an etho_time or etho_fixed, where that is at hand */
    const char *clipped; /* of 64 bits: the same saturated to 32, if that needs no more */
    const char *place;   /* under C89, of a stored number of 64 bits; `text` is a copy */
    const char *address; /* under C89, of a struct that is reached through a pointer */

    bool is_known;
    Range range;
    IntType int_type; /* of a whole number */
} Code;

static inline Code code_of(const char *text, Tightness tightness)
{
    return (Code){.text = text, .tightness = tightness};
}

/* The text, in parentheses if it binds less tightly than `needed`. */
const char *operand_text(const Printer *printer, Code code, Tightness needed);

/* For a name or a call whose C type is that of `type`. */
Code stored_code(const Printer *printer, const char *text, IrType type);

/* As a value of the type is stored: a duration or a fixed-point number in its struct. */
const char *boxed_text(const Printer *printer, Code code, IrTypeKind kind);

/* `symbol` stands with a space on each side. Floats do not associate, so `b` keeps its parentheses.
 */
Code infix_code(const Printer *printer, Code a, const char *symbol, Tightness tightness, Code b);
Code prefix_code(const Printer *printer, const char *symbol, Code operand);
Code negative_code(const Printer *printer, Code operand);
Code choice_code(const Printer *printer, Code condition, Code a, Code b);

/* `name(a, b)` */
const char *call_text(const Printer *printer, const char *name, StringList arguments);
