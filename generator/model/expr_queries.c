#include "model/expr_queries.h"

const Expr *find_within(const Expr *expr, unsigned effects, bool (*test)(const Expr *))
{
    if (!(expr->effects & effects)) {
        return NULL;
    }
    const Expr *found = test(expr) ? expr : NULL;
    if (!found && expr->kind == EXPR_FORMULA) {
        found = find_within(expr->formula->value, effects, test);
    }
    for (size_t i = 0; !found && i < expr->operands.count; i++) {
        found = find_within(expr->operands.items[i], effects, test);
    }
    return found;
}

typedef struct {
    Arena *arena;
    bool skips_negations;
    unsigned lets; /* around the expression: a value that they bind counts where it is read */
    Map seen;      /* variables, formulas and bound values */
    ExprList inputs, queries, tuning;
} Search;

static bool is_new(Search *search, const void *thing)
{
    return map_add(search->arena, &search->seen, arena_format(search->arena, "%p", thing));
}

static void gather(Search *search, const Expr *expr)
{
    if ((!(expr->effects & (EFFECT_READS | EFFECT_ELAPSED | EFFECT_CALLS)) && search->lets == 0) ||
        (expr->kind == EXPR_NOT && search->skips_negations)) {
        return;
    }
    if (expr->kind == EXPR_LET) {
        search->lets++;
        gather(search, LAST(expr->operands));
        search->lets--;
        return;
    }
    if (expr->kind == EXPR_BOUND && is_new(search, expr->let)) {
        gather(search, expr->let->operands.items[0]);
    } else if (expr->kind == EXPR_FORMULA && is_new(search, expr->formula)) {
        gather(search, expr->formula->value);
    } else if ((expr->kind == EXPR_VARIABLE && is_new(search, expr->variable)) ||
               expr->kind == EXPR_IN || expr->kind == EXPR_ELAPSED) {
        PUSH(search->arena, search->inputs, (Expr *)expr);
    } else if (expr->kind == EXPR_TUNING && is_new(search, expr->constant)) {
        PUSH(search->arena, search->tuning, (Expr *)expr);
    } else if (expr->kind == EXPR_HOOK) {
        PUSH(search->arena, search->queries, (Expr *)expr);
    }
    EACH (const Expr, operand, expr->operands) {
        gather(search, operand);
    }
}

ExprList inputs_of(Arena *arena, const Expr *expr)
{
    Search search = {.arena = arena};
    gather(&search, expr);
    return search.inputs;
}

ExprList queries_of(Arena *arena, const Expr *expr)
{
    Search search = {.arena = arena};
    gather(&search, expr);
    return search.queries;
}

ExprList tuning_of(Arena *arena, const Expr *expr)
{
    Search search = {.arena = arena};
    gather(&search, expr);
    return search.tuning;
}

VariableList triggers_used_by(Arena *arena, const Expr *condition)
{
    Search search = {.arena = arena, .skips_negations = true};
    if (condition) {
        gather(&search, condition);
    }
    VariableList triggers = {0};
    EACH (const Expr, input, search.inputs) {
        if (input->kind == EXPR_VARIABLE && input->variable->is_trigger) {
            PUSH(arena, triggers, (Variable *)input->variable);
        }
    }
    return triggers;
}
