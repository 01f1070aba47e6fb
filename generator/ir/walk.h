/* Looking through statements, in the order in which they read. */
#pragma once

#include "ir/ir.h"

/* Either function may be NULL. Each thing is visited before what it holds. */
typedef struct {
    void *context;
    void (*statement)(void *context, const Stmt *stmt);
    void (*expression)(void *context, const IrExpr *expr);
    unsigned wanted; /* only expressions that have one of these uses are visited */
} Walker;

/* Each gives all that the code uses. */
unsigned ir_walk(const Walker *walker, StmtList statements);
unsigned ir_walk_local(const Walker *walker, const Local *local);

bool ir_mentions(StmtList statements, const Local *local);

static inline unsigned ir_uses(StmtList statements)
{
    return ir_walk(&(Walker){0}, statements);
}
