/* Values as a trace is told of them. */
#pragma once

#include "ir/ir.h"

const IrExpr *traced_name(const Block *out, const char *name);
const IrExpr *traced_word(const Block *out, const char *word);

/* Of a plain value. */
const IrExpr *traced_value(const Block *out, Type type, const IrExpr *value);

/* A record or an array is one value that counts its parts, and then those. */
void add_traced_values(const Block *out, Type type, const IrExpr *place, IrExprList *values);
