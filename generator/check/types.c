#include "check/checker.h"

#include "base/limits.h"
#include "base/text.h"
#include "model/describe.h"
#include "model/records.h"

#include <math.h>
#include <string.h>

enum { MOST_QUOTED_TERMS = 20 };

Expr *give_up(Expr *expr)
{
    *expr = (Expr){.kind = EXPR_LITERAL, .span = expr->span};
    return expr;
}

const char *quote_expr(Arena *arena, const Expr *expr)
{
    bool is_short = expr->operands.count == 0 || expr->size <= MOST_QUOTED_TERMS;
    return is_short ? describe_expr(arena, expr) : "...";
}

const char *type_phrase(Arena *arena, Type type)
{
    static const char *const phrases[] = {
        [TYPE_NONE] = "nothing", [TYPE_BOOL] = "a bool",         [TYPE_INTEGER] = "an integer",
        [TYPE_REAL] = "a float", [TYPE_DURATION] = "a duration", [TYPE_TICKS] = "a count of ticks",
        [TYPE_TEXT] = "a text",
    };
    if (type.record || type.kind == TYPE_ARRAY) {
        const char *name = describe_type(arena, type);
        return arena_format(arena, "%s `%s`", strchr("aeio", name[0]) ? "an" : "a", name);
    }
    if (type.kind == TYPE_ENUM) {
        return arena_format(arena, "a member of `%s`", type.enumeration->name.text);
    }
    if (is_foreign(type)) {
        return type.c_type ? arena_format(arena, "a `%s`", type.c_type) : "`null`";
    }
    return phrases[type.kind];
}

/* ---- Settling ---- */

static unsigned own_effects(ExprKind kind)
{
    switch (kind) {
    case EXPR_VARIABLE:
    case EXPR_TUNING:
    case EXPR_IN:
    case EXPR_INDEX:
    case EXPR_TARGET:
    case EXPR_POINTEE:
        return EFFECT_READS;
    case EXPR_EXTERN:
        return EFFECT_EXTERN;
    case EXPR_HOOK:
        return EFFECT_CALLS;
    case EXPR_RANDOM:
    case EXPR_RANDOM_INT:
    case EXPR_CHANCE:
        return EFFECT_DRAWS;
    case EXPR_CHANCE_PER:
        return EFFECT_DRAWS | EFFECT_DT;
    case EXPR_DT:
        return EFFECT_DT;
    case EXPR_ELAPSED:
        return EFFECT_ELAPSED;
    default:
        return 0;
    }
}

static void absorb(Expr *expr, const Expr *part)
{
    expr->effects |= part->effects;
    expr->is_constant &= part->is_constant;
    expr->depth = part->depth >= expr->depth ? part->depth + 1 : expr->depth;
    expr->size += part->size;
    expr->has_argument |= part->has_argument;
}

static Expr *refuse_size(Checker *checker, Expr *expr)
{
    bool is_deep = expr->depth > LIMIT_EXPRESSION_DEPTH;
    report(checker->diagnostics, CODE_LIMIT, expr->span,
           "with its formulas and arguments put in, this expression has more than %d %s",
           is_deep ? LIMIT_EXPRESSION_DEPTH : LIMIT_EXPRESSION_TERMS, is_deep ? "levels" : "terms");
    return give_up(expr);
}

Expr *require_finite(Checker *checker, Expr *expr)
{
    if (expr->is_constant && !isfinite(expr->value.real)) {
        report(checker->diagnostics, CODE_RANGE, expr->span, "this is too large for a float");
        return give_up(expr);
    }
    return expr;
}

Expr *settle(Checker *checker, Expr *expr, Type type)
{
    expr->type = type;
    expr->effects =
        own_effects(expr->kind == EXPR_CURVE && expr->curve->is_tunable ? EXPR_TUNING : expr->kind);
    expr->depth = expr->size = 1;
    expr->is_constant = !expr->effects && expr->kind != EXPR_CURVE && expr->kind != EXPR_BOUND;
    EACH (Expr, operand, expr->operands) {
        if (is_wrong(operand)) {
            return give_up(expr);
        }
        absorb(expr, operand);
    }
    if (expr->kind == EXPR_FORMULA) {
        absorb(expr, expr->formula->value);
    }
    if (expr->kind == EXPR_MIN || expr->kind == EXPR_MAX) {
        expr->depth += (uint32_t)expr->operands.count - 2; /* in C they nest, two at a time */
    }
    if (expr->depth > LIMIT_EXPRESSION_DEPTH || expr->size > LIMIT_EXPRESSION_TERMS) {
        return refuse_size(checker, expr);
    }
    if (expr->is_constant && expr->kind != EXPR_LITERAL) {
        expr->is_constant = false;
        expr->value = fold(checker->model->target.numbers, expr);
        expr->is_constant = true;
    }
    return require_finite(checker, expr);
}

Expr *make_expr(Checker *checker, ExprKind kind, const Expr *like, Type type, Expr *first,
                Expr *second)
{
    Expr *expr = MAKE(checker->arena, Expr, .kind = kind, .span = like->span, .scope = like->scope);
    PUSH(checker->arena, expr->operands, first);
    if (second) {
        PUSH(checker->arena, expr->operands, second);
    }
    return settle(checker, expr, type);
}

/* ---- Converting ---- */

static bool same_but_for_spaces(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, " ");
        b += strspn(b, " ");
        if (*a != *b || *a == '\0') {
            return *a == *b;
        }
    }
}

static const char *without_const(const char *c_type)
{
    return text_starts_with(c_type, "const ") ? c_type + strlen("const ") : c_type;
}

/* As in C, a pointer may gain `const` and may become `void *`. */
static bool is_assignable_pointer(const char *from, const char *to)
{
    if (!from || !to) {
        return !from;
    }
    if (same_but_for_spaces(from, to)) {
        return true;
    }
    bool is_plain = strchr(from, '*') == strrchr(from, '*') && !strstr(from, "volatile") &&
                    !strstr(without_const(from), "const");
    bool loses_const = without_const(from) != from && without_const(to) == to;
    return is_plain && !loses_const &&
           (same_but_for_spaces(without_const(from), without_const(to)) ||
            same_but_for_spaces(without_const(to), "void*"));
}

bool is_assignable(Type from, Type to)
{
    if (from.kind != to.kind) {
        return false;
    }
    if (to.kind == TYPE_POINTER && from.record && to.c_type) {
        char text[2 * LIMIT_NAME_LENGTH];
        snprintf(text, sizeof text, "%s*", from.record->c_type ? from.record->c_type : "");
        return is_assignable_pointer(text, to.c_type);
    }
    if (to.kind == TYPE_POINTER && (from.record || to.record)) {
        return from.record == to.record || (!from.record && !from.c_type);
    }
    if (to.kind == TYPE_POINTER) {
        return is_assignable_pointer(from.c_type, to.c_type);
    }
    if (to.record || to.kind == TYPE_ARRAY) {
        return same_type(from, to);
    }
    return to.kind == TYPE_OPAQUE ? same_but_for_spaces(from.c_type, to.c_type)
                                  : to.kind != TYPE_ENUM || from.enumeration == to.enumeration;
}

static bool passes_seconds_down(ExprKind kind)
{
    return kind == EXPR_IF || (kind >= EXPR_NEGATE && kind <= EXPR_LERP &&
                               kind != EXPR_FLOOR_DIVIDE && kind != EXPR_MODULO);
}

/* Seconds are taken as early as can be, so that `velocity * elapsed` keeps its sign and size. */
static Expr *to_real(Checker *checker, Expr *expr)
{
    if (expr->type.kind == TYPE_REAL || expr->type.kind == TYPE_BOOL) {
        return expr;
    }
    if (expr->type.kind == TYPE_INTEGER || expr->is_enclosed || !passes_seconds_down(expr->kind)) {
        return make_expr(checker, EXPR_TO_REAL, expr, REAL_TYPE, expr, NULL);
    }
    Expr *real =
        MAKE(checker->arena, Expr, .kind = expr->kind, .span = expr->span, .scope = expr->scope);
    EACH (Expr, operand, expr->operands) {
        PUSH(checker->arena, real->operands, to_real(checker, operand));
    }
    return settle(checker, real, REAL_TYPE);
}

/* In `windup + 1`, the 1. Otherwise the whole. */
static const Expr *lacks_unit(const Expr *expr)
{
    const Expr *number = NULL;
    bool has_duration = false;
    EACH (Expr, operand, expr->operands) {
        const Expr *term = operand->kind == EXPR_TO_REAL ? operand->operands.items[0] : operand;
        has_duration |= term->type.kind == TYPE_DURATION;
        number = term->type.kind == TYPE_INTEGER || term->type.kind == TYPE_REAL ? term : number;
    }
    bool are_alike = passes_seconds_down(expr->kind) && expr->kind != EXPR_DIVIDE &&
                     expr->kind != EXPR_MULTIPLY && expr->kind != EXPR_LERP;
    return are_alike && has_duration && number ? number : expr;
}

/* As in `1/2s`. */
static bool is_fraction_of_time(const Expr *expr)
{
    if (expr->kind != EXPR_DIVIDE) {
        return false;
    }
    const Expr *terms[2];
    for (size_t i = 0; i < COUNT_OF(terms); i++) {
        const Expr *operand = expr->operands.items[i];
        terms[i] = operand->kind == EXPR_TO_REAL ? operand->operands.items[0] : operand;
    }
    return terms[0]->type.kind != TYPE_DURATION && terms[1]->type.kind == TYPE_DURATION;
}

static void explain_missing_unit(Checker *checker, const Expr *expr)
{
    const char *text = quote_expr(checker->arena, expr);
    Diagnostic *error = report(checker->diagnostics, CODE_DURATION, expr->span,
                               "a duration needs a unit, and `%s` has none", text);
    if (expr->kind == EXPR_LITERAL) {
        diagnostic_help(error, "write `%ss` for seconds or `%sms` for milliseconds", text, text);
        diagnostic_wrap(error, "", "s");
        diagnostic_wrap(error, "", "ms");
    } else if (expr->kind == EXPR_RANDOM || expr->kind == EXPR_RANDOM_INT) {
        diagnostic_help(error, "a random duration is written as a range: `1s..3s`");
    } else if (expr->kind == EXPR_CONSTANT || expr->kind == EXPR_FORMULA) {
        const Expr *value =
            expr->kind == EXPR_CONSTANT ? expr->constant->value : expr->formula->value;
        diagnostic_note(error, lacks_unit(value)->span, "this makes it a plain number");
        diagnostic_help(error, "give it a unit there, or if it is in seconds multiply it by `1s`");
    } else if (expr->kind == EXPR_ADD || expr->kind == EXPR_SUBTRACT) {
        diagnostic_help(error, "give every term a unit, as in `500ms` or `x * 1s`");
    } else if (is_fraction_of_time(expr)) {
        diagnostic_help(error, "that divides by a duration; half a second is `500ms`, or `1s / 2`");
    } else {
        diagnostic_help(error, "if it is in seconds, multiply it by `1s`");
        diagnostic_wrap(error, expr->operands.count ? "(" : "",
                        expr->operands.count ? ") * 1s" : " * 1s");
    }
}

static void suggest_conversion(Arena *arena, Diagnostic *error, const Expr *expr, Type wanted)
{
    const char *text = quote_expr(arena, expr);
    TypeKind found = expr->type.kind;
    bool is_number = found == TYPE_INTEGER || found == TYPE_REAL || found == TYPE_DURATION;
    bool wants_number = wanted.kind == TYPE_INTEGER || wanted.kind == TYPE_REAL;
    if (wanted.kind == TYPE_BOOL && is_number && expr->kind == EXPR_LITERAL) {
        diagnostic_help(error, "write `true` or `false`");
        diagnostic_replace(error, "true");
        diagnostic_replace(error, "false");
    } else if (wanted.kind == TYPE_BOOL && is_number) {
        diagnostic_help(error, "compare it, as in `%s > 0%s`", text,
                        found == TYPE_DURATION ? "s" : "");
        diagnostic_wrap(error, "", found == TYPE_DURATION ? " > 0s" : " > 0");
    } else if (wanted.kind == TYPE_BOOL && found == TYPE_ENUM) {
        diagnostic_help(error, "compare it with a member, using `==`");
    } else if (wanted.kind == TYPE_INTEGER && expr->kind == EXPR_DIVIDE) {
        diagnostic_help(error, "`/` always gives a float: use `//`, `floor(...)` or `round(...)`");
        diagnostic_wrap(error, "floor(", ")");
        diagnostic_wrap(error, "round(", ")");
    } else if (wanted.kind == TYPE_INTEGER && is_number) {
        diagnostic_help(error, "write `floor(%s)` or `round(%s)`", text, text);
        diagnostic_wrap(error, "floor(", ")");
        diagnostic_wrap(error, "round(", ")");
    } else if (wants_number && found == TYPE_BOOL) {
        diagnostic_help(error, "write `(1 if %s else 0)`", text);
        diagnostic_wrap(error, "(1 if ", " else 0)");
    } else if (found == TYPE_TICKS) {
        diagnostic_help(error, "only a timer, such as `after` or `wait`, can count ticks");
    } else if (wanted.kind == TYPE_TEXT) {
        diagnostic_help(error, "a text is a literal in double quotes, or a constant");
    } else if (wanted.kind == TYPE_POINTER && found == TYPE_INTEGER) {
        diagnostic_help(error, "the pointer to nothing is `null`");
        diagnostic_replace(error, "null");
    }
}

/* `null`, or a constant that the number holds. */
static bool can_be_handle(const Expr *expr, Type number)
{
    int64_t value = expr->value.integer;
    if (!expr->is_constant || expr->type.kind != TYPE_INTEGER) {
        return expr->is_constant && expr->type.kind == TYPE_POINTER;
    }
    return number.bits == 64 ? value >= 0 || !number.is_unsigned
                             : value >= least_of(number) && value <= greatest_of(number);
}

Expr *convert(Checker *checker, Expr *expr, Type wanted)
{
    TypeKind found = expr->type.kind;
    if (is_wrong(expr) || wanted.kind == TYPE_NONE || is_assignable(expr->type, wanted)) {
        return expr;
    }
    if (wanted.kind == TYPE_REAL && (found == TYPE_INTEGER || found == TYPE_DURATION)) {
        return to_real(checker, expr);
    }
    if (wanted.kind == TYPE_RECORD && found == TYPE_POINTER && wanted.record == expr->type.record) {
        return make_expr(checker, EXPR_POINTEE, expr, wanted, expr, NULL);
    }
    if (wanted.kind == TYPE_HANDLE && can_be_handle(expr, wanted.record->number)) {
        Expr *handle = MAKE(checker->arena, Expr, EXPR_LITERAL, expr->span,
                            .call = describe_expr(checker->arena, expr),
                            .has_argument = expr->has_argument, .value = expr->value);
        return settle(checker, handle, wanted);
    }
    if (wanted.kind == TYPE_BOOL && (found == TYPE_POINTER || found == TYPE_HANDLE)) {
        return make_expr(checker, EXPR_TO_BOOL, expr, BOOL_TYPE, expr, NULL);
    }
    Arena *arena = checker->arena;
    if (wanted.kind == TYPE_DURATION && (found == TYPE_INTEGER || found == TYPE_REAL)) {
        explain_missing_unit(checker, lacks_unit(expr));
    } else {
        Diagnostic *error = report(checker->diagnostics, CODE_TYPE, expr->span,
                                   "expected %s, but `%s` is %s", type_phrase(arena, wanted),
                                   quote_expr(arena, expr), type_phrase(arena, expr->type));
        suggest_conversion(arena, error, expr, wanted);
    }
    return give_up(MAKE(arena, Expr, .span = expr->span));
}
