#include "check/checker.h"

#include "curves/table.h"
#include "etho.h"
#include "model/ranges.h"
#include "model/records.h"

#include <math.h>

enum { MOST_OPERANDS = 5 };

static Value whole(int64_t integer)
{
    return (Value){.integer = integer};
}

Value real_value(Numbers numbers, double exact)
{
    if (numbers == NUMBERS_FLOAT) {
        return (Value){.real = table_number(numbers, exact)};
    }
    double raw = round(exact * FIXED_ONE);
    return fixed_value(fabs(raw) < 0x1p63 ? (int64_t)raw : raw < 0 ? INT64_MIN : INT64_MAX);
}

static float float_operation(const Expr *expr, const Value *x)
{
    float a = (float)x[0].real;
    float b = (float)x[1].real;
    float c = (float)x[2].real;
    switch (expr->kind) {
    case EXPR_NEGATE:
        return -a;
    case EXPR_ADD:
        return a + b;
    case EXPR_SUBTRACT:
        return a - b;
    case EXPR_MULTIPLY:
        return etho_mul(a, b);
    case EXPR_DIVIDE:
        return etho_div(a, b);
    case EXPR_ABS:
        return etho_abs(a);
    case EXPR_SQRT:
        return etho_sqrt(a);
    case EXPR_LERP:
        return etho_lerp(a, b, c);
    case EXPR_REMAP:
        return etho_remap(a, b, c, (float)x[3].real, (float)x[4].real);
    default:
        return curve_at_float(expr->curve, a);
    }
}

static int64_t integer_operation(const Expr *expr, int64_t a, int64_t b)
{
    switch (expr->kind) {
    case EXPR_NEGATE:
        return etho_sub64(0, a);
    case EXPR_ADD:
        return etho_add64(a, b);
    case EXPR_SUBTRACT:
        return etho_sub64(a, b);
    case EXPR_MULTIPLY:
        return etho_mul64(a, b);
    case EXPR_DIVIDE:
    case EXPR_FLOOR_DIVIDE:
        return is_time(expr->type) ? etho_time_split(a, b) : etho_floor_div64(a, b);
    case EXPR_MODULO:
        return etho_mod64(a, b);
    case EXPR_ABS:
        return etho_abs64(a);
    case EXPR_BIT_AND:
        return a & b;
    case EXPR_BIT_OR:
        return a | b;
    case EXPR_BIT_XOR:
        return a ^ b;
    case EXPR_BIT_NOT:
        return ~a;
    case EXPR_SHIFT_LEFT:
        return etho_shift_left64(a, b);
    case EXPR_SHIFT_RIGHT:
        return etho_shift_right64(a, b);
    default:
        return a;
    }
}

static int64_t fixed_operation(const Expr *expr, const Value *x)
{
    switch (expr->kind) {
    case EXPR_NEGATE:
        return etho_wide_neg(x[0].raw);
    case EXPR_ABS:
        return etho_wide_abs(x[0].raw);
    case EXPR_MULTIPLY:
        return etho_wide_mul(x[0].raw, x[1].raw);
    case EXPR_DIVIDE:
        return etho_wide_div(x[0].raw, x[1].raw);
    case EXPR_SQRT:
        return etho_wide_sqrt(x[0].raw);
    case EXPR_LERP:
        return etho_wide_lerp(x[0].raw, x[1].raw, x[2].raw);
    case EXPR_REMAP:
        return etho_wide_remap(x[0].raw, x[1].raw, x[2].raw, x[3].raw, x[4].raw);
    case EXPR_CURVE:
        return curve_at_fixed(expr->curve, etho_fixed_saturate(x[0].raw)).raw;
    default:
        return integer_operation(expr, x[0].raw, x[1].raw);
    }
}

/* An operation whose result is whole, and whose operand `real` is not. */
static int64_t mixed_operation(Numbers numbers, ExprKind kind, const Value *x, size_t real)
{
    bool is_fixed = numbers == NUMBERS_FIXED;
    int64_t raw = x[real].raw;
    float single = (float)x[real].real;
    int64_t time = x[real == 0].integer;
    switch (kind) {
    case EXPR_FLOOR:
        return is_fixed ? etho_wide_floor(raw) : etho_floor(single);
    case EXPR_ROUND:
        return is_fixed ? etho_wide_round(raw) : etho_round(single);
    case EXPR_MULTIPLY:
        return is_fixed ? etho_wide_time_mul(time, raw) : etho_time_mul(time, single);
    case EXPR_DIVIDE:
        return is_fixed ? etho_wide_time_div(time, raw) : etho_time_div(time, single);
    default:
        return is_fixed ? etho_wide_time_lerp(time, x[1].integer, raw)
                        : etho_time_lerp(time, x[1].integer, single);
    }
}

static Value to_real(Numbers numbers, TypeKind from, int64_t integer)
{
    if (numbers == NUMBERS_FIXED) {
        return fixed_value(from == TYPE_INTEGER ? etho_mul64(integer, FIXED_ONE)
                                                : etho_wide_seconds(integer));
    }
    return (Value){.real = from == TYPE_INTEGER ? (float)integer : etho_signed_seconds(integer)};
}

/* The parts that a value does not use are zero. */
static bool is_less(Value a, Value b)
{
    return a.integer < b.integer || a.real < b.real || a.raw < b.raw;
}

static bool compare(ExprKind kind, Value a, Value b)
{
    bool is_equal = a.integer == b.integer && a.real == b.real && a.raw == b.raw;
    switch (kind) {
    case EXPR_EQUAL:
        return is_equal;
    case EXPR_NOT_EQUAL:
        return !is_equal;
    case EXPR_LESS:
        return is_less(a, b);
    case EXPR_LESS_EQUAL:
        return is_less(a, b) || is_equal;
    case EXPR_GREATER:
        return is_less(b, a);
    default:
        return is_less(b, a) || is_equal;
    }
}

/* `and` is the least of its operands, `or` the greatest, and `clamp` a `max` and then a `min`. */
static Value fold_extreme(Numbers numbers, const Expr *expr)
{
    Value best = fold(numbers, expr->operands.items[0]);
    for (size_t i = 1; i < expr->operands.count; i++) {
        Value next = fold(numbers, expr->operands.items[i]);
        bool wants_less = expr->kind == EXPR_AND || expr->kind == EXPR_MIN ||
                          (expr->kind == EXPR_CLAMP && i == 2);
        best = (wants_less ? is_less(next, best) : is_less(best, next)) ? next : best;
    }
    return best;
}

Value fold_part(Numbers numbers, Type type, Value whole, size_t index)
{
    if (!whole.built || index >= part_count(type)) {
        return (Value){0};
    }
    Value part = fold(numbers, whole.built->operands.items[index]);
    if (is_whole(part_type(type, index))) {
        Range range = type_range(part_type(type, index));
        part.integer = etho_clamp64(part.integer, range.low, range.high);
    }
    return part.raw ? fixed_value(etho_fixed_saturate(part.raw).raw) : part;
}

static bool are_equal(Numbers numbers, Type type, Value a, Value b)
{
    bool is_equal = compare(EXPR_EQUAL, a, b);
    for (size_t i = 0; is_equal && i < part_count(type); i++) {
        is_equal = are_equal(numbers, part_type(type, i), fold_part(numbers, type, a, i),
                             fold_part(numbers, type, b, i));
    }
    return is_equal;
}

static Value fold_operation(Numbers numbers, const Expr *expr)
{
    Value x[MOST_OPERANDS] = {{0}};
    size_t real = MOST_OPERANDS;
    for (size_t i = 0; i < expr->operands.count; i++) {
        x[i] = fold(numbers, expr->operands.items[i]);
        real = expr->operands.items[i]->type.kind == TYPE_REAL ? i : real;
    }
    if (expr->kind == EXPR_TO_REAL) {
        return to_real(numbers, expr->operands.items[0]->type.kind, x[0].integer);
    }
    Type first = expr->operands.items[0]->type;
    if (is_access(expr)) {
        size_t index = expr->kind == EXPR_FIELD
                           ? expr->variable->index
                           : (size_t)etho_to_uint32(x[1].integer < 0 ? INT64_MAX : x[1].integer);
        return fold_part(numbers, first, x[0], index);
    }
    if (is_compound(first)) {
        return whole(are_equal(numbers, first, x[0], x[1]) == (expr->kind == EXPR_EQUAL));
    }
    if (expr->type.kind == TYPE_BOOL) {
        return whole(compare(expr->kind, x[0], x[1]));
    }
    if (expr->type.kind == TYPE_REAL) {
        return numbers == NUMBERS_FIXED ? fixed_value(fixed_operation(expr, x))
                                        : (Value){.real = float_operation(expr, x)};
    }
    return whole(real < MOST_OPERANDS ? mixed_operation(numbers, expr->kind, x, real)
                                      : integer_operation(expr, x[0].integer, x[1].integer));
}

Value fold(Numbers numbers, const Expr *expr)
{
    if (expr->is_constant) {
        return expr->value;
    }
    Expr *const *operands = expr->operands.items;
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return expr->constant->value->value;
    case EXPR_FORMULA:
        return fold(numbers, expr->formula->value);
    case EXPR_RECORD:
    case EXPR_LIST:
        return (Value){.built = expr};
    case EXPR_TO_BOOL:
        return whole(fold(numbers, operands[0]).integer != 0);
    case EXPR_NOT:
        return whole(!fold(numbers, operands[0]).integer);
    case EXPR_IF:
        return fold(numbers, operands[fold(numbers, operands[0]).integer ? 1 : 2]);
    case EXPR_AND:
    case EXPR_OR:
    case EXPR_MIN:
    case EXPR_MAX:
    case EXPR_CLAMP:
        return fold_extreme(numbers, expr);
    default:
        return fold_operation(numbers, expr);
    }
}
