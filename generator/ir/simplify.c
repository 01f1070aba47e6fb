#include "ir/simplify.h"

#include "ir/expressions.h"
#include "ir/walk.h"

/* Statements with arms are copied, so the later steps can change them. */
static void add_inlined(Arena *arena, StmtList *to, StmtList from)
{
    EACH (const Stmt, stmt, from) {
        if (stmt->kind == STMT_RUN && stmt->value->function->placement.is_inlined) {
            add_inlined(arena, to, stmt->value->function->body.statements);
            continue;
        }
        if (stmt->arms.count == 0) {
            PUSH(arena, *to, stmt);
            continue;
        }
        Stmt *copy = NEW(arena, Stmt);
        *copy = *stmt;
        copy->arms.count = 0;
        EACH (const Arm, arm, stmt->arms) {
            Arm *arm_copy = NEW(arena, Arm);
            *arm_copy = (Arm){arm->test, .comment = arm->comment, .origin = arm->origin};
            add_inlined(arena, &arm_copy->body, arm->body);
            PUSH(arena, copy->arms, arm_copy);
        }
        PUSH(arena, *to, copy);
    }
}

/* ---- Two `if`s with one test ---- */

typedef struct {
    const Local *local;
    bool is_assigned;
} Search;

static void note_assignment(void *context, const IrExpr *expr)
{
    Search *search = context;
    if (expr->kind == IR_ASSIGN || expr->kind == IR_UPDATE || expr->kind == IR_COUNT) {
        const IrExpr *place = expr->operands.items[0];
        search->is_assigned |= place->kind == IR_LOCAL && place->local == search->local;
    }
}

/* Whether it is an `if` without `else`, which compares a local that it does not change. */
static bool keeps_its_test(const Stmt *stmt)
{
    const Arm *arm = stmt->kind == STMT_IF && stmt->arms.count == 1 ? stmt->arms.items[0] : NULL;
    if (!arm || arm->test->kind != IR_COMPARE || arm->test->operands.items[0]->kind != IR_LOCAL ||
        !arm->test->operands.items[1]->is_known) {
        return false;
    }
    Search search = {arm->test->operands.items[0]->local, false};
    ir_walk(&(Walker){&search, NULL, note_assignment, USES_ASSIGNMENT}, arm->body);
    return !search.is_assigned;
}

/*     if (status != ETHO_RUNNING) { abort_inside(self); }
 *     if (status != ETHO_RUNNING) { exit_chase(self); }
 * become one. Gives false if they cannot. */
static bool join_same_tests(Arena *arena, Stmt *first, const Stmt *second)
{
    if (first->kind != STMT_IF || second->kind != STMT_IF ||
        !ir_same(first->arms.items[0]->test, second->arms.items[0]->test) ||
        !keeps_its_test(first)) {
        return false;
    }
    StmtList *body = &first->arms.items[0]->body;
    const Arm *joined = second->arms.items[0];
    if (joined->comment) {
        Stmt *remark = NEW(arena, Stmt);
        *remark = (Stmt){STMT_REMARK, .comment = joined->comment, .origin = joined->origin};
        PUSH(arena, *body, remark);
    }
    EACH (const Stmt, stmt, joined->body) {
        PUSH(arena, *body, stmt);
    }
    for (size_t i = 1; i < second->arms.count; i++) {
        PUSH(arena, first->arms, second->arms.items[i]);
    }
    first->origin = second->origin;
    return true;
}

/* ---- Reactions ---- */

static bool is_reaction_of(const Unit *unit, const Stmt *stmt)
{
    for (size_t i = 0; unit && stmt->kind == STMT_IF && i < unit->transitions.count; i++) {
        if (stmt->arms.items[0]->origin.span == &unit->transitions.items[i]->span) {
            return is_reaction(unit->transitions.items[i]);
        }
    }
    return false;
}

/* Whether it is an `else` that, but for its reactions, would be nothing or an `else if`. */
static bool is_only_for_reactions(const Unit *unit, const Arm *arm)
{
    size_t reactions = 0;
    while (reactions < arm->body.count && is_reaction_of(unit, arm->body.items[reactions])) {
        reactions++;
    }
    return !arm->test && reactions > 0 && reactions + 1 >= arm->body.count &&
           LAST(arm->body)->kind == STMT_IF;
}

/* At a function's end such an `else` is unwrapped, so that a new reaction indents nothing.
 *     if (self->bb.afraid) { enter_escape(self); return; }
 *     if (self->hit_holds) { enemy_hook_grunt(self); }
 *     if (self->lose_after == 0) { enter_idle(self); } */
static void unwrap_reactions(Arena *arena, const Unit *unit, StmtList *body)
{
    while (body->count > 0 && LAST(*body)->kind == STMT_IF &&
           is_only_for_reactions(unit, LAST(LAST(*body)->arms))) {
        Stmt *chain = (Stmt *)LAST(*body);
        const Arm *rest = chain->arms.items[--chain->arms.count];
        EACH (Arm, arm, chain->arms) {
            if (arm->body.count == 0 || LAST(arm->body)->kind != STMT_RETURN) {
                Stmt *leave = NEW(arena, Stmt);
                *leave = (Stmt){STMT_RETURN, .origin = arm->origin};
                PUSH(arena, arm->body, leave);
            }
        }
        EACH (const Stmt, stmt, rest->body) {
            PUSH(arena, *body, stmt);
        }
    }
}

/* ---- `else if` ---- */

/* An `else` that holds nothing but an `if` becomes `else if`. */
static void join_else_if(Arena *arena, Stmt *stmt)
{
    while (stmt->kind == STMT_IF) {
        const Arm *last = LAST(stmt->arms);
        if (last->test || last->comment || last->body.count != 1 ||
            last->body.items[0]->kind != STMT_IF) {
            return;
        }
        const Stmt *inner = last->body.items[0];
        LAST(stmt->arms) = inner->arms.items[0];
        for (size_t i = 1; i < inner->arms.count; i++) {
            PUSH(arena, stmt->arms, inner->arms.items[i]);
        }
        stmt->origin = inner->origin;
    }
}

static void join_up(Arena *arena, StmtList *statements)
{
    size_t kept = 0;
    EACH (const Stmt, stmt, *statements) {
        if (kept == 0 || !join_same_tests(arena, (Stmt *)statements->items[kept - 1], stmt)) {
            statements->items[kept++] = stmt;
        }
    }
    statements->count = kept;
    EACH (Stmt, stmt, *statements) {
        join_else_if(arena, stmt);
        EACH (Arm, arm, stmt->arms) {
            join_up(arena, &arm->body);
        }
    }
}

StmtList simplified_body(Arena *arena, const Function *function)
{
    StmtList body = {0};
    add_inlined(arena, &body, function->body.statements);
    if (ir_is_void(function->returns)) {
        unwrap_reactions(arena, function->unit, &body);
    }
    join_up(arena, &body);
    return body;
}
