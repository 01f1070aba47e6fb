#include "check/checker.h"

#include "base/limits.h"
#include "base/text.h"
#include "model/describe.h"
#include "model/expr_queries.h"
#include "model/records.h"

#include <string.h>

static Expr *check_literal(Checker *checker, Expr *literal)
{
    if (literal->type.kind == TYPE_REAL) {
        literal->value = real_value(checker->model->target.numbers, literal->written);
    }
    if (literal->type.kind == TYPE_TEXT && strlen(literal->name) > LIMIT_TEXT_BYTES) {
        report(checker->diagnostics, CODE_LIMIT, literal->span, "a text has at most %d bytes",
               LIMIT_TEXT_BYTES);
        return give_up(literal);
    }
    literal->value.built = literal->type.kind == TYPE_TEXT ? literal : NULL;
    return settle(checker, literal, literal->type);
}

static Expr *check_in(Checker *checker, Expr *in)
{
    const Unit *from = in->scope ? in->scope : checker->model->root;
    in->units = find_watched(checker, (Mention){in->name, in->span, from, in->has_argument});
    return in->units.count > 0 ? settle(checker, in, BOOL_TYPE) : give_up(in);
}

static Expr *check_argument(Checker *checker, Expr *argument, Type hint)
{
    Type declared = argument->type;
    Expr *value =
        check_expr(checker, argument->operands.items[0], is_wrong(argument) ? hint : declared);
    if (declared.kind == TYPE_DURATION && value->type.kind == TYPE_TICKS) {
        return value;
    }
    size_t reported = checker->diagnostics->list.count;
    value = convert(checker, value, declared);
    if (checker->diagnostics->list.count > reported) {
        diagnostic_note(LAST(checker->diagnostics->list), argument->span,
                        "it stands for `%s`, which is declared as `%s`", argument->name,
                        describe_type(checker->arena, declared));
    }
    return value;
}

static Expr *check_kind(Checker *checker, Expr *expr, Type hint)
{
    switch (expr->kind) {
    case EXPR_LITERAL:
        return check_literal(checker, expr);
    case EXPR_NAME:
        return becomes_field(checker, expr) ? check_field(checker, expr)
                                            : check_reference(checker, expr, hint);
    case EXPR_FIELD:
        return check_field(checker, expr);
    case EXPR_ELEMENT:
        return check_element(checker, expr);
    case EXPR_LIST:
        return check_list(checker, expr, hint);
    case EXPR_EXTERN:
        return is_wrong(expr) ? give_up(expr) : settle(checker, expr, expr->type);
    case EXPR_INDEX:
        return settle(checker, expr, INTEGER_TYPE);
    case EXPR_TARGET:
        expr->let = checker->target;
        return settle(checker, expr, checker->target->type);
    case EXPR_CALL:
        return calls_formula(checker, expr) ? check_formula_call(checker, expr)
                                            : check_call(checker, expr);
    case EXPR_VARIABLE:
        return check_variable(checker, expr);
    case EXPR_BOUND:
        return check_parameter(checker, expr);
    case EXPR_IN:
        return check_in(checker, expr);
    case EXPR_ARGUMENT:
        return check_argument(checker, expr, hint);
    default:
        return check_operation(checker, expr, hint);
    }
}

Expr *check_expr(Checker *checker, Expr *expr, Type hint)
{
    if (checker->terms > LIMIT_ALL_TERMS) {
        return give_up(expr);
    }
    if (checker->depth >= LIMIT_DEFINITION_DEPTH) {
        Diagnostic *error = report(checker->diagnostics, CODE_LIMIT, expr->span,
                                   "too many constants or formulas wait for later ones");
        diagnostic_help(error, "declare each before those that use it");
        return give_up(expr);
    }
    checker->depth++;
    expr = check_kind(checker, expr, hint);
    checker->terms += --checker->depth == 0 ? expr->size : 0;
    if (checker->terms > LIMIT_ALL_TERMS && !is_wrong(expr)) {
        report(checker->diagnostics, CODE_LIMIT, expr->span,
               "with formulas put in, the expressions have more than %d terms in all",
               LIMIT_ALL_TERMS);
        return give_up(expr);
    }
    return expr;
}

static Expr *refuse_value(Checker *checker, Expr *expr, const char *holder, const char *range)
{
    Diagnostic *error = report(checker->diagnostics, CODE_RANGE, expr->span, "%s%s does not fit %s",
                               describe_value(checker->arena, expr),
                               expr->type.kind == TYPE_TICKS ? " ticks" : "", holder);
    diagnostic_help(error, "it holds %s", range);
    if (expr->kind == EXPR_SUBTRACT && expr->operands.items[0]->kind == EXPR_LITERAL &&
        expr->operands.items[1]->kind == EXPR_LITERAL) {
        diagnostic_help(error, "`-` subtracts; a range is written `%s..%s`",
                        describe_expr(checker->arena, expr->operands.items[0]),
                        describe_expr(checker->arena, expr->operands.items[1]));
    }
    return give_up(expr);
}

static Expr *refuse_time(Checker *checker, Expr *expr)
{
    return refuse_value(checker, expr, expr->type.kind == TYPE_TICKS ? "a timer" : "a duration",
                        "nothing below zero");
}

Expr *check_as(Checker *checker, Expr *expr, Type type)
{
    /* The type was wrong in its declaration, so a bare name here may be a member of it. */
    if (type.kind == TYPE_NONE) {
        return give_up(expr);
    }
    return convert(checker, check_expr(checker, expr, type), type);
}

/* ---- Constants ---- */

static bool varies_itself(const Expr *expr)
{
    EACH (Expr, operand, expr->operands) {
        if (operand->effects) {
            return false;
        }
    }
    return true;
}

Expr *require_constant(Checker *checker, Expr *expr)
{
    if (expr->effects) {
        const Expr *cause = find_within(expr, expr->effects, varies_itself);
        Diagnostic *error =
            report(checker->diagnostics, CODE_NOT_CONSTANT,
                   (cause->kind == EXPR_EXTERN ? expr : cause)->span,
                   "a constant is needed here, but `%s` is known only %s",
                   quote_expr(checker->arena, cause),
                   cause->kind == EXPR_EXTERN ? "to the C compiler" : "at run time");
        if (checker->defining.count > 0 && LAST(checker->defining)->kind == SYMBOL_CONSTANT) {
            diagnostic_help(error, "a value that changes belongs in `formulas`");
        }
        return give_up(expr);
    }
    if (is_wrong(expr)) {
        return expr;
    }
    expr->value = fold(checker->model->target.numbers, expr);
    expr->is_constant = true;
    return require_finite(checker, expr);
}

static Expr *require_not_negative(Checker *checker, Expr *time)
{
    return time->is_constant && time->value.integer < 0 ? refuse_time(checker, time) : time;
}

Expr *check_timer(Checker *checker, Expr *expr)
{
    expr = check_expr(checker, expr, ANY_TYPE);
    expr = expr->type.kind == TYPE_TICKS ? expr : convert(checker, expr, DURATION_TYPE);
    return require_not_negative(checker, expr);
}

static Expr *require_storable(Checker *checker, Expr *expr, Type type)
{
    if (expr->type.kind == TYPE_DURATION && type.most && expr->value.integer > type.most) {
        const char *most = describe_duration(checker->arena, type.most);
        return refuse_value(checker, expr, "under its `max`",
                            CONCAT(checker->arena, "0s to ", most));
    }
    for (size_t i = 0;
         (expr->kind == EXPR_RECORD || expr->kind == EXPR_LIST) && i < expr->operands.count; i++) {
        if (is_wrong(require_storable(checker, require_constant(checker, expr->operands.items[i]),
                                      part_type(type, i)))) {
            return give_up(expr);
        }
    }
    if (expr->type.kind == TYPE_DURATION) {
        return require_not_negative(checker, expr);
    }
    if (expr->type.kind != TYPE_INTEGER || type.bits == 0) {
        return expr;
    }
    long long most = greatest_of(type);
    long long least = least_of(type);
    if (expr->value.integer < least || expr->value.integer > most) {
        Arena *arena = checker->arena;
        return refuse_value(checker, expr, arena_format(arena, "`%s`", describe_type(arena, type)),
                            arena_format(arena, "%lld to %lld", least, most));
    }
    return expr;
}

Expr *check_constant_as(Checker *checker, Expr *expr, Type type)
{
    return require_storable(checker, require_constant(checker, check_as(checker, expr, type)),
                            type);
}

Expr *check_default(Checker *checker, Expr *expr, Type type)
{
    bool is_list =
        expr->kind == EXPR_LIST || (expr->kind == EXPR_ARGUMENT && expr->type.kind == TYPE_ARRAY);
    type = type.kind == TYPE_ARRAY && !is_list ? *type.element : type;
    expr = check_as(checker, expr, type);
    return expr->effects == EFFECT_EXTERN
               ? expr
               : require_storable(checker, require_constant(checker, expr), type);
}
