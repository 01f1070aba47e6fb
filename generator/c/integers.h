/* Exact integer arithmetic in the narrowest C type that holds it. Durations and ticks are integers
 * here too. */
#pragma once

#include "c/code.h"

/* With a cast if the compiler cannot see that the value fits. */
Code converted(const Printer *printer, Code code, IntType type);

/* Its form in 32 bits, if it has one. Otherwise itself. */
Code clipped(Code code);

/* Held within `limits`, in the narrowest type that has them. */
Code saturated(const Printer *printer, Code code, Range limits);

/* An IR_ARITHMETIC without reals, given its operands. */
Code integer_operation(const Printer *printer, const IrExpr *expr, const Code *operands);

Code integer_choice(const Printer *printer, Code condition, Code a, Code b);

/* Casts the two so that C compares their values. */
void make_comparable(const Printer *printer, Code *a, Code *b);
