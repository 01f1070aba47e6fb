#include "ir/walk.h"

static unsigned walk_expr(const Walker *walker, const IrExpr *expr)
{
    if (expr && (expr->uses & walker->wanted)) {
        walker->expression(walker->context, expr);
        EACH (const IrExpr, operand, expr->operands) {
            walk_expr(walker, operand);
        }
    }
    return expr ? expr->uses : 0;
}

unsigned ir_walk_local(const Walker *walker, const Local *local)
{
    unsigned uses = walk_expr(walker, local->length);
    return uses | walk_expr(walker, local->initial);
}

unsigned ir_walk(const Walker *walker, StmtList statements)
{
    unsigned uses = 0;
    EACH (const Stmt, stmt, statements) {
        if (walker->statement) {
            walker->statement(walker->context, stmt);
        }
        uses |= stmt->local ? ir_walk_local(walker, stmt->local) : 0;
        uses |= walk_expr(walker, stmt->value);
        EACH (const Arm, arm, stmt->arms) {
            uses |= stmt->tests_last ? 0 : walk_expr(walker, arm->test);
            uses |= ir_walk(walker, arm->body);
            uses |= stmt->tests_last ? walk_expr(walker, arm->test) : 0;
        }
        uses |= walk_expr(walker, stmt->advance);
    }
    return uses;
}

static void cross_off(void *context, const IrExpr *expr)
{
    const Local **sought = context;
    if (expr->kind == IR_LOCAL && expr->local == *sought) {
        *sought = NULL;
    }
}

bool ir_mentions(StmtList statements, const Local *local)
{
    ir_walk(&(Walker){(void *)&local, NULL, cross_off, USES_LOCAL}, statements);
    return !local;
}
