/* The types that operators and built-in functions take and give. */
#include "check/checker.h"
#include "model/operators.h"
#include "model/records.h"

static const Type TICKS_TYPE = {.kind = TYPE_TICKS};

static ExprList slice(ExprList list, size_t first, size_t count)
{
    return (ExprList){list.items + first, count};
}

static bool is_number(Type type)
{
    return type.kind == TYPE_INTEGER || type.kind == TYPE_REAL || type.kind == TYPE_DURATION;
}

static bool any_wrong(ExprList list)
{
    EACH (Expr, expr, list) {
        if (is_wrong(expr)) {
            return true;
        }
    }
    return false;
}

/* Bare enum members come last, when the others have shown which enum is meant. */
static void check_alike(Checker *checker, ExprList list, Type hint)
{
    Doubt *doubts = NEW_ARRAY(checker->arena, Doubt, list.count);
    for (size_t i = 0; i < list.count; i++) {
        doubts[i] = doubt_about(checker, list.items[i]);
    }
    bool is_spoilt = false;
    for (Doubt doubt = DOUBT_NONE; doubt <= DOUBT_AMBIGUOUS; doubt++) {
        for (size_t i = 0; i < list.count; i++) {
            if (doubts[i] == doubt) {
                Expr *expr = list.items[i];
                expr = doubt && is_spoilt ? give_up(expr) : check_expr(checker, expr, hint);
                hint = expr->type.kind == TYPE_ARRAY ? expr->type : hint;
                hint = expr->type.kind == TYPE_ENUM ? expr->type : hint;
                is_spoilt |= is_wrong(expr);
                list.items[i] = expr;
            }
        }
    }
}

/* Stops at the first mistake, so that one wrong type gives one message. */
static void convert_all(Checker *checker, ExprList list, Type type)
{
    for (size_t i = 0; i < list.count; i++) {
        list.items[i] = convert(checker, list.items[i], type);
        if (is_wrong(list.items[i])) {
            return;
        }
    }
}

static Expr *settle_with(Checker *checker, Expr *expr, Type operands, Type result)
{
    convert_all(checker, expr->operands, operands);
    return settle(checker, expr, result);
}

/* ---- A type for several values ---- */

/* ANY_TYPE if there is none. */
static Type common_type(Type a, Type b)
{
    a.bits = b.bits = 0;
    a.is_unsigned = b.is_unsigned = false;
    a.most = b.most = 0;
    if (is_assignable(b, a) || is_assignable(a, b)) {
        return is_assignable(b, a) ? a : b;
    }
    if (a.kind == TYPE_HANDLE || b.kind == TYPE_HANDLE) { /* beside a constant, or `null` */
        return a.kind == TYPE_HANDLE ? a : b;
    }
    return is_number(a) && is_number(b) ? REAL_TYPE : ANY_TYPE;
}

static void report_mismatch(Checker *checker, const Expr *left, const Expr *right)
{
    Arena *arena = checker->arena;
    Diagnostic *error =
        report(checker->diagnostics, CODE_TYPE, right->span, "`%s` is %s, but `%s` is %s",
               quote_expr(arena, right), type_phrase(arena, right->type), quote_expr(arena, left),
               type_phrase(arena, left->type));
    unsigned kinds = 1U << left->type.kind | 1U << right->type.kind;
    if (kinds & 1U << TYPE_TICKS) {
        diagnostic_help(error, "ticks go only with other ticks");
    } else if (kinds == (1U << TYPE_POINTER | 1U << TYPE_INTEGER)) {
        diagnostic_help(error, "the pointer to nothing is `null`");
    } else if (kinds == (1U << TYPE_BOOL | 1U << TYPE_INTEGER)) {
        diagnostic_help(error, "a bool is `true` or `false`, not a number");
    }
}

/* Converts them all to one type, and gives that. */
static Type unify(Checker *checker, ExprList list)
{
    Type type = list.items[0]->type;
    EACH (Expr, expr, list) {
        type = common_type(type, expr->type);
        if (type.kind == TYPE_NONE) {
            report_mismatch(checker, list.items[0], expr);
            return type;
        }
    }
    convert_all(checker, list, type);
    return type;
}

static Expr *settle_alike(Checker *checker, Expr *expr, ExprList values)
{
    Type type = unify(checker, values);
    return type.kind == TYPE_NONE ? give_up(expr) : settle(checker, expr, type);
}

/* ---- Comparisons ---- */

static bool is_incomparable(Type type)
{
    return type.kind == TYPE_OPAQUE || type.kind == TYPE_TEXT;
}

static Expr *compare(Checker *checker, Expr *expr)
{
    Type type = unify(checker, expr->operands);
    if (type.kind == TYPE_NONE) {
        return give_up(expr);
    }
    bool is_equality = expr->kind == EXPR_EQUAL || expr->kind == EXPR_NOT_EQUAL;
    if (is_number(type) || is_time(type) || (is_equality && !type_holds(type, is_incomparable))) {
        return settle(checker, expr, BOOL_TYPE);
    }
    Diagnostic *error =
        report(checker->diagnostics, CODE_TYPE, expr->span, "`%s` cannot compare %s",
               operator_of(expr->kind)->text, type_phrase(checker->arena, type));
    diagnostic_help(error, type.kind == TYPE_TEXT ? "compare members of an enum"
                           : type_holds(type, is_incomparable)
                               ? "declare the game's type under `types`, or let a query compare it"
                               : "it has no order: use `==` or `!=`");
    return give_up(expr);
}

Expr *bind_once(Checker *checker, Expr *value, Expr **let)
{
    *let = NEW(checker->arena, Expr);
    **let = (Expr){.kind = EXPR_LET, .span = value->span, .scope = value->scope};
    PUSH(checker->arena, (*let)->operands, value);
    Expr *bound = MAKE(checker->arena, Expr, .kind = EXPR_BOUND, .span = value->span,
                       .scope = value->scope, .let = *let);
    return settle(checker, bound, value->type);
}

Expr *close_let(Checker *checker, Expr *let, Expr *body)
{
    if (!let) {
        return body;
    }
    PUSH(checker->arena, let->operands, body);
    let->span = body->span;
    return settle(checker, let, body->type);
}

/* The comparisons from link `at` on. A middle that calls or draws is evaluated once, and after
 * what stands on its left; any other can simply be read twice. */
static Expr *link_chain(Checker *checker, const Expr *chain, ExprList values, size_t at)
{
    Expr *left_let = NULL;
    Expr *middle_let = NULL;
    bool is_last = at + 1 == values.count;
    if (!is_last && values.items[at]->effects & EFFECT_ACTS) {
        if (values.items[at - 1]->effects) {
            values.items[at - 1] = bind_once(checker, values.items[at - 1], &left_let);
        }
        values.items[at] = bind_once(checker, values.items[at], &middle_let);
    }
    Expr *link = chain->operands.items[at];
    link->is_chained = at > 1;
    link->operands.items[0] = values.items[at - 1];
    PUSH(checker->arena, link->operands, values.items[at]);
    link = compare(checker, link);
    if (is_last || is_wrong(link)) {
        return link;
    }
    Expr *rest = link_chain(checker, chain, values, at + 1);
    Expr *both = make_expr(checker, EXPR_AND, chain, BOOL_TYPE, link, rest);
    return close_let(checker, left_let, close_let(checker, middle_let, both));
}

static Expr *check_chain(Checker *checker, Expr *chain)
{
    ExprList links = chain->operands;
    ExprList values = {NEW_ARRAY(checker->arena, Expr *, links.count), links.count};
    for (size_t i = 0; i < links.count; i++) {
        values.items[i] = i == 0 ? links.items[i] : links.items[i]->operands.items[0];
    }
    check_alike(checker, values, ANY_TYPE);
    return any_wrong(values) ? give_up(chain) : link_chain(checker, chain, values, 1);
}

/* ---- Arithmetic ---- */

static Expr *check_product(Checker *checker, Expr *expr)
{
    Type a = expr->operands.items[0]->type;
    Type b = expr->operands.items[1]->type;
    Type time = is_time(a) ? a : b;
    Type factor = is_time(a) ? b : a;
    bool is_product = expr->kind == EXPR_MULTIPLY;
    if (time.kind == TYPE_DURATION && !is_time(factor) && (is_product || is_time(a))) {
        return settle(checker, expr, DURATION_TYPE);
    }
    if (is_product && factor.kind == TYPE_INTEGER && time.kind != TYPE_REAL) {
        return settle(checker, expr, is_time(time) ? TICKS_TYPE : INTEGER_TYPE);
    }
    if (a.kind == TYPE_TICKS || b.kind == TYPE_TICKS) {
        Diagnostic *error = report(checker->diagnostics, CODE_TYPE, expr->span,
                                   "a count of ticks must stay a whole number");
        diagnostic_help(error, "use `*` or `//` with an integer, or write `round(...) ticks`");
        return give_up(expr);
    }
    return settle_with(checker, expr, REAL_TYPE, REAL_TYPE);
}

/* Most often an angle or a time of day, which `floor` alone would spoil. */
static Expr *refuse_real_remainder(Checker *checker, Expr *expr)
{
    const Expr *real = expr->operands.items[0];
    const char *text = quote_expr(checker->arena, real);
    Diagnostic *error = report(checker->diagnostics, CODE_TYPE, real->span,
                               "`%%` takes integers, but `%s` is a float", text);
    diagnostic_help(error, "write `floor(%s)`; or to keep the fraction, `x - n * floor(x / n)`",
                    text);
    diagnostic_wrap(error, "floor(", ")");
    return give_up(expr);
}

static Expr *check_whole_division(Checker *checker, Expr *expr)
{
    Expr **operands = expr->operands.items;
    Type type = operands[0]->type;
    if (type.kind == TYPE_REAL && expr->kind == EXPR_MODULO) {
        return refuse_real_remainder(checker, expr);
    }
    if (!is_time(type)) {
        return settle_with(checker, expr, INTEGER_TYPE, INTEGER_TYPE);
    }
    operands[1] = convert(checker, operands[1], expr->kind == EXPR_MODULO ? type : INTEGER_TYPE);
    return settle(checker, expr, type);
}

static Expr *check_lerp(Checker *checker, Expr *expr)
{
    Expr **operands = expr->operands.items;
    if (operands[0]->type.kind != TYPE_DURATION || operands[1]->type.kind != TYPE_DURATION) {
        return settle_with(checker, expr, REAL_TYPE, REAL_TYPE);
    }
    operands[2] = convert(checker, operands[2], REAL_TYPE);
    return settle(checker, expr, DURATION_TYPE);
}

static Expr *check_range(Checker *checker, Expr *range)
{
    Expr **ends = range->operands.items;
    if (ends[0]->type.kind == TYPE_INTEGER && ends[1]->kind == EXPR_TO_TICKS) {
        ends[0] = make_expr(checker, EXPR_TO_TICKS, ends[0], TICKS_TYPE, ends[0], NULL);
    }
    if (!is_time(ends[0]->type) && !is_time(ends[1]->type)) {
        Diagnostic *error = report(checker->diagnostics, CODE_DURATION, range->span,
                                   "a range is a duration, so its ends need units");
        diagnostic_help(error, "write `1s..3s` or `10..20 ticks`; for a number, use `random(a, b)` "
                               "or `random_int(a, b)`");
        return give_up(range);
    }
    Type type = is_time(ends[0]->type) ? ends[0]->type : ends[1]->type;
    range->kind = EXPR_RANDOM_INT;
    return settle_with(checker, range, type, type);
}

static Expr *check_arithmetic(Checker *checker, Expr *expr)
{
    Expr *first = expr->operands.items[0];
    switch (expr->kind) {
    case EXPR_MULTIPLY:
    case EXPR_DIVIDE:
        return check_product(checker, expr);
    case EXPR_FLOOR_DIVIDE:
    case EXPR_MODULO:
        return check_whole_division(checker, expr);
    case EXPR_LERP:
        return check_lerp(checker, expr);
    case EXPR_RANGE:
        return check_range(checker, expr);

    case EXPR_SQRT:
    case EXPR_REMAP:
    case EXPR_RANDOM:
        return settle_with(checker, expr, REAL_TYPE, REAL_TYPE);
    case EXPR_RANDOM_INT:
        return is_time(first->type) ? check_range(checker, expr)
                                    : settle_with(checker, expr, INTEGER_TYPE, INTEGER_TYPE);
    case EXPR_FLOOR:
    case EXPR_ROUND:
        return first->type.kind == TYPE_INTEGER
                   ? first
                   : settle_with(checker, expr, REAL_TYPE, INTEGER_TYPE);
    case EXPR_TO_TICKS:
        return settle_with(checker, expr, INTEGER_TYPE, TICKS_TYPE);
    case EXPR_CHANCE:
        return settle_with(checker, expr, REAL_TYPE, BOOL_TYPE);
    default:
        return settle_alike(checker, expr, expr->operands);
    }
}

static Expr *check_number(Checker *checker, Expr *expr)
{
    expr = check_expr(checker, expr, ANY_TYPE);
    return is_number(expr->type) || is_time(expr->type) ? expr : convert(checker, expr, REAL_TYPE);
}

/* Other languages write `&`, `|` and `~` for conditions, and `^` for a power. */
static Expr *check_bits(Checker *checker, Expr *expr)
{
    static const char *const words[] = {[EXPR_BIT_AND] = "and",
                                        [EXPR_BIT_OR] = "or",
                                        [EXPR_BIT_XOR] = "!=",
                                        [EXPR_BIT_NOT] = "not"};
    for (size_t i = 0; i < expr->operands.count; i++) {
        Expr *operand = expr->operands.items[i] =
            check_expr(checker, expr->operands.items[i], ANY_TYPE);
        if (is_wrong(operand) || operand->type.kind == TYPE_INTEGER) {
            continue;
        }
        Diagnostic *error =
            report(checker->diagnostics, CODE_TYPE, operand->span,
                   "`%s` takes integers, but `%s` is %s", operator_of(expr->kind)->text,
                   quote_expr(checker->arena, operand), type_phrase(checker->arena, operand->type));
        if (operand->type.kind == TYPE_BOOL && expr->kind <= EXPR_BIT_NOT) {
            diagnostic_help(error, "for conditions, write `%s`", words[expr->kind]);
        } else if (expr->kind == EXPR_BIT_XOR) {
            diagnostic_help(error,
                            "it is no power: multiply, as in `x * x`, or use a `power` curve");
        }
        return give_up(expr);
    }
    return settle(checker, expr, INTEGER_TYPE);
}

/* ---- All ---- */

static Expr *check_conditional(Checker *checker, Expr *expr, Type hint)
{
    ExprList choices = slice(expr->operands, 1, 2);
    expr->operands.items[0] = check_as(checker, expr->operands.items[0], BOOL_TYPE);
    check_alike(checker, choices, hint);
    if (any_wrong(choices)) {
        return give_up(expr);
    }
    bool mixes_conditions =
        (1U << choices.items[0]->type.kind | 1U << choices.items[1]->type.kind) ==
        (1U << TYPE_BOOL | 1U << TYPE_POINTER);
    return mixes_conditions ? settle_with(checker, expr, BOOL_TYPE, BOOL_TYPE)
                            : settle_alike(checker, expr, choices);
}

Expr *check_operation(Checker *checker, Expr *expr, Type hint)
{
    Expr **operands = expr->operands.items;
    if (is_comparison(expr->kind)) {
        check_alike(checker, expr->operands, ANY_TYPE);
        return any_wrong(expr->operands) ? give_up(expr) : compare(checker, expr);
    }
    switch (expr->kind) {
    case EXPR_CHAIN:
        return check_chain(checker, expr);
    case EXPR_IF:
        return check_conditional(checker, expr, hint);
    case EXPR_NOT:
    case EXPR_AND:
    case EXPR_OR:
        for (size_t i = 0; i < expr->operands.count; i++) {
            operands[i] = check_as(checker, operands[i], BOOL_TYPE);
        }
        return settle(checker, expr, BOOL_TYPE);
    case BIT_EXPRS:
        return check_bits(checker, expr);
    case EXPR_CHANCE_PER:
        operands[0] = check_as(checker, operands[0], REAL_TYPE);
        operands[1] = check_as(checker, operands[1], DURATION_TYPE);
        return settle(checker, expr, BOOL_TYPE);
    default:
        for (size_t i = 0; i < expr->operands.count; i++) {
            operands[i] = check_number(checker, operands[i]);
        }
        return any_wrong(expr->operands) ? give_up(expr) : check_arithmetic(checker, expr);
    }
}
