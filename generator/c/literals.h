/* Values that are known at build time, as C. */
#pragma once

#include "c/code.h"

Code integer_literal(const Printer *printer, int64_t value);
Code duration_literal(const Printer *printer, int64_t microseconds);
const char *float_literal(Arena *arena, float value);

/* In ASCII, so that it holds UTF-8 whatever a compiler takes its source in. A text that is
 * too long for C is cut short. */
const char *string_literal(Arena *arena, const char *text);

/* Without the author's name for it. */
Code value_literal(const Printer *printer, IrType type, Value value);

/* An IR_CONSTANT. */
Code constant_code(const Printer *printer, const IrExpr *constant);
