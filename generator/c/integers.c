#include "c/integers.h"

#include "base/unreachable.h"
#include "c/c89.h"
#include "c/literals.h"

#include <inttypes.h>

static bool fits(IntType type, Range range)
{
    return range_within(range, int_type_range(type));
}

static Code whole(Code code, IntType type, Range range)
{
    code.int_type = type;
    code.range = range;
    return code;
}

static Code cast(const Printer *printer, Code code, IntType type)
{
    if (prints_c89(printer) && type == C_INT64) {
        return widened(printer, code);
    }
    if (prints_c89(printer) && code.int_type == C_INT64) {
        code.text = CONCAT(printer->arena, "etho_low(", code.text, ")");
        code.tightness = BINDS_TIGHTLY;
    }
    const char *symbol = CONCAT(printer->arena, "(", int_type_name(type), ")");
    Code result = whole(prefix_code(printer, symbol, code), type, code.range);
    result.is_known = code.is_known;
    return result;
}

static bool widens(IntType from, IntType to)
{
    return from == to || fits(to, int_type_range(from == C_INT ? C_INT32 : from));
}

/* Whether C would convert it at all. */
static bool is_convertible(const Printer *printer, Code code, IntType type)
{
    return !prints_c89(printer) || (code.int_type == C_INT64) == (type == C_INT64);
}

Code converted(const Printer *printer, Code code, IntType type)
{
    bool is_safe = code.is_known || widens(code.int_type, type);
    return is_safe && is_convertible(printer, code, type) ? code : cast(printer, code, type);
}

/* ---- C's own operators ---- */

/* The type to work in. It is never narrower than an operand, which would need a cast. */
static IntType working_type(const Code *operands, size_t count, Range range)
{
    IntType widest = C_INT;
    for (size_t i = 0; i < count; i++) {
        range = range_hull(range, operands[i].range);
        widest = operands[i].int_type > widest ? operands[i].int_type : widest;
    }
    if (fits(widest, range)) {
        return widest;
    }
    return fits(C_INT32, range) ? C_INT32 : C_INT64;
}

/* An operand that C's own conversions bring to the type. */
static Code promoted(const Printer *printer, Code code, IntType type)
{
    bool is_small_constant = code.is_known && code.int_type < type;
    bool is_safe = is_small_constant || widens(code.int_type, type);
    return is_safe && is_convertible(printer, code, type) ? code : cast(printer, code, type);
}

/* cc65 2.19 works without a sign if either operand has none, even a `uint8_t` beside an `int32_t`.
 */
static Code kept_signed(const Printer *printer, Code code, IntType type, Range range)
{
    bool may_turn_unsigned = prints_c89(printer) && (type == C_INT || type == C_INT32) &&
                             !code.is_known && code.range.low >= 0;
    return (may_turn_unsigned && range.low < 0 ? cast : promoted)(printer, code, type);
}

static void promote_both(const Printer *printer, Code *a, Code *b, IntType type, Range range)
{
    range = range_hull(range, range_hull(a->range, b->range));
    *a = kept_signed(printer, *a, type, range);
    *b = kept_signed(printer, *b, type, range);
}

/* Brings two operands to one type, which it gives. C must work in it too, not in `int`. */
static IntType balance(const Printer *printer, Code *a, Code *b, Range range)
{
    IntType type = working_type((Code[]){*a, *b}, 2, range);
    promote_both(printer, a, b, type, range);
    if (type != C_INT && a->int_type != type && b->int_type != type) {
        *a = cast(printer, *a, type);
    }
    return type;
}

/* (int32_t)self->bb.n * self->bb.n */
static Code infix(const Printer *printer, const char *symbol, Tightness tightness,
                  const Code *operands, Range range)
{
    Code a = operands[0];
    Code b = operands[1];
    IntType type = balance(printer, &a, &b, range);
    return whole(infix_code(printer, a, symbol, tightness, b), type, range);
}

Code integer_choice(const Printer *printer, Code condition, Code a, Code b)
{
    Range range = range_hull(a.range, b.range);
    IntType type = balance(printer, &a, &b, range);
    /* cc65 2.19 drops the sign of a choice that it has to widen here. */
    if (prints_c89(printer) && a.tightness == BINDS_AS_CHOICE && a.int_type != type) {
        a = cast(printer, a, type);
    }
    return whole(choice_code(printer, condition, a, b), type, range);
}

/* After C's promotions, on some target. */
static bool may_stay_unsigned(IntType type)
{
    return type == C_UINT16 || type == C_UINT32;
}

void make_comparable(const Printer *printer, Code *a, Code *b)
{
    bool needs_sign = prints_c89(printer) && (a->range.low < 0) != (b->range.low < 0) &&
                      (a->range.high < 0 || b->range.high < 0);
    if (!needs_sign &&
        ((a->is_known && a->int_type != C_UINT32) || (b->is_known && b->int_type != C_UINT32))) {
        return;
    }
    IntType type = working_type((Code[]){*a, *b}, 2, a->range);
    promote_both(printer, a, b, type, a->range);
    bool mixes_signs = may_stay_unsigned(a->int_type) != may_stay_unsigned(b->int_type);
    if (mixes_signs && a->int_type != type && b->int_type != type) {
        *a = cast(printer, *a, type);
    }
}

/* ---- The runtime's functions, which have a version for each width ---- */

/* etho_floor_div32(self->bb.i, self->bb.n). It works in `least`, or in as much more as it needs.
 * `first` is an argument before the operands, or NULL. */
static Code call_with(const Printer *printer, const char *name, IntType least, const char *first,
                      const Code *operands, size_t count, Range range)
{
    Range all = range;
    for (size_t i = 0; i < count; i++) {
        all = range_hull(all, operands[i].range);
    }
    IntType type = fits(least, all) ? least : fits(C_INT32, all) ? C_INT32 : C_INT64;
    StringList arguments = {0};
    PUSH(printer->arena, arguments, first);
    for (size_t i = 0; i < count; i++) {
        PUSH(printer->arena, arguments, converted(printer, operands[i], type).text);
    }
    name = CONCAT(printer->arena, "etho_", name,
                  type == C_INT     ? "16"
                  : type == C_INT32 ? "32"
                                    : "64");
    return whole(code_of(call_text(printer, name, arguments), BINDS_TIGHTLY), type, range);
}

static Code call(const Printer *printer, const char *name, IntType least, const Code *operands,
                 size_t count, Range range)
{
    return call_with(printer, name, least, NULL, operands, count, range);
}

Code clipped(Code code)
{
    Range range = range_clamped(code.range, RANGE_OF_INT32);
    return code.clipped ? whole(code_of(code.clipped, BINDS_TIGHTLY), C_INT32, range) : code;
}

/* For `min`, `max` and `clamp`, which give the same whether a number is clipped before or after.
 *     etho_min32(etho_short_time_div(ETHO_MS(600), self->bb.speed), ETHO_MS(4000)) */
static Code bounded(const Printer *printer, const char *name, const Code *operands, size_t count,
                    Range range)
{
    Code exact = call(printer, name, C_INT, operands, count, range);
    Code narrow[3];
    for (size_t i = 0; i < count; i++) {
        narrow[i] = clipped(operands[i]);
        if (!fits(C_INT32, narrow[i].range)) {
            return exact;
        }
    }
    Code code = call(printer, name, C_INT, narrow, count, range_clamped(range, RANGE_OF_INT32));
    exact.clipped = code.text;
    return fits(C_INT32, range) ? code : exact;
}

static Code sum_or_product(const Printer *printer, const char *symbol, Tightness tightness,
                           const char *name, const Code *operands, Range range)
{
    bool can_saturate = range.low == INT64_MIN || range.high == INT64_MAX;
    bool is_too_long = prints_c89(printer) && working_type(operands, 2, range) == C_INT64;
    return can_saturate || is_too_long ? call(printer, name, C_INT64, operands, 2, range)
                                       : infix(printer, symbol, tightness, operands, range);
}

/* For the Z80, SDCC 4.2 gets the sign wrong when it multiplies two `int16_t` into 32 bits. Without
 * a sign, the bits of a product are the same.
 *     (int32_t)((uint32_t)self->bb.w * 3001) */
static Code product(const Printer *printer, const Code *operands, Range range)
{
    if (!prints_c89(printer) || working_type(operands, 2, range) != C_INT32 ||
        !fits(C_INT16, range_hull(operands[0].range, operands[1].range))) {
        return sum_or_product(printer, "*", BINDS_AS_PRODUCT, "mul", operands, range);
    }
    Code a = cast(printer, operands[0], C_UINT32);
    Code b = operands[1].is_known && operands[1].range.low >= 0
                 ? operands[1]
                 : cast(printer, operands[1], C_UINT32);
    Code bits = infix_code(printer, a, "*", BINDS_AS_PRODUCT, b);
    return cast(printer, whole(bits, C_UINT32, range), C_INT32);
}

static Code division(const Printer *printer, const char *symbol, const char *name,
                     const Code *operands, Range range)
{
    /* The compiler's own division of 64 bits takes about 900 bytes on a small chip. */
    bool is_large = (wants_small(printer->names->model) || prints_c89(printer)) &&
                    working_type(operands, 2, range) == C_INT64;
    if (operands[0].range.low >= 0 && operands[1].range.low > 0 && !is_large) {
        return infix(printer, symbol, BINDS_AS_PRODUCT, operands, range);
    }
    Range both = range_hull(operands[0].range, operands[1].range);
    if (*symbol == '%' && fits(C_UINT32, both) && !fits(C_INT32, both)) {
        const char *text = CONCAT(printer->arena, "etho_unsigned_mod(",
                                  converted(printer, operands[0], C_UINT32).text, ", ",
                                  converted(printer, operands[1], C_UINT32).text, ")");
        return whole(code_of(text, BINDS_TIGHTLY), C_UINT32, range);
    }
    bool can_overflow = operands[0].range.low == INT32_MIN && operands[1].range.low < 0;
    return call(printer, name, can_overflow ? C_INT64 : C_INT, operands, 2, range);
}

/* etho_time_split(ETHO_MS(600), self->bb.level) */
static Code split(const Printer *printer, const Code *operands, Range range)
{
    const char *text =
        CONCAT(printer->arena, "etho_time_split(", widened(printer, operands[0]).text, ", ",
               widened(printer, operands[1]).text, ")");
    return whole(code_of(text, BINDS_TIGHTLY), C_INT64, range);
}

static Code negative(const Printer *printer, Code operand, Range range)
{
    IntType type = working_type(&operand, 1, range);
    if (type == C_UINT32) {
        type = C_INT64;
    }
    if (operand.range.low == INT64_MIN || (prints_c89(printer) && type == C_INT64)) {
        Code zero = widened(printer, integer_literal(printer, 0));
        return call_with(printer, "sub", C_INT64, zero.text, &operand, 1, range);
    }
    bool stays_a_byte = prints_c89(printer) && operand.int_type == C_INT8; /* in cc65 2.19 */
    if (stays_a_byte || (type != C_INT && operand.int_type != type)) {
        operand = cast(printer, operand, type);
    }
    return whole(negative_code(printer, kept_signed(printer, operand, type, range)), type, range);
}

/* In C89, where the macro keeps clear of a fault: ETHO_MINUS(self->bb.health, self->bb.damage) */
static Code difference(const Printer *printer, const Code *operands, Range range)
{
    Code a = operands[0];
    Code b = operands[1];
    if (!prints_c89(printer) || b.is_known || working_type(operands, 2, range) == C_INT64) {
        return sum_or_product(printer, "-", BINDS_AS_SUM, "sub", operands, range);
    }
    IntType type = balance(printer, &a, &b, range);
    a = a.int_type == C_UINT16 ? cast(printer, a, type) : a; /* or `~` would work on 16 bits */
    const char *text = CONCAT(printer->arena, "ETHO_MINUS(", a.text, ", ", b.text, ")");
    return whole(code_of(text, BINDS_TIGHTLY), type, range);
}

static Code extreme(const Printer *printer, const char *name, const Code *operands, size_t count,
                    Range range)
{
    Code code = operands[0];
    for (size_t i = 1; i < count; i++) {
        Range so_far = i + 1 < count ? range_hull(code.range, operands[i].range) : range;
        code = bounded(printer, name, (Code[]){code, operands[i]}, 2, so_far);
    }
    return code;
}

/* ---- Bits. Compilers want each of these in parentheses, so they bind loosest. ---- */

static const char *unless_long(const Printer *printer, const char *text, IntType type)
{
    return prints_c89(printer) && type == C_INT64 ? CONCAT(printer->arena, LONG_BITS_MARK, text)
                                                  : text;
}

static Code as_mask(const Printer *printer, const IrExpr *operand, Code code)
{
    int64_t value = code.range.low;
    if (operand->kind == IR_CONSTANT && !operand->constant.named && code.int_type == C_INT) {
        code.text = arena_format(printer->arena, "%s0x%" PRIx64, value < 0 ? "~" : "",
                                 (uint64_t)(value < 0 ? ~value : value));
        code.tightness = BINDS_AS_PREFIX;
    }
    return code;
}

/* SDCC 4.2 takes the mask in `tiny ^ 0xc8` for an `int8_t` too, and so for negative. */
static Code beside_mask(const Printer *printer, Code code, Code mask)
{
    bool is_misread = prints_c89(printer) && mask.is_known && fits(C_UINT8, mask.range) &&
                      !fits(C_INT8, mask.range) && fits(C_INT8, code.range) && code.range.low < 0;
    return is_misread && code.int_type <= C_INT ? cast(printer, code, C_INT) : code;
}

/* self->bb.flags & 0x4 */
static Code bitwise(const Printer *printer, const char *symbol, const IrExpr *expr,
                    const Code *operands)
{
    Code a = as_mask(printer, expr->operands.items[0], operands[0]);
    Code b = as_mask(printer, expr->operands.items[1], operands[1]);
    a = beside_mask(printer, a, b);
    b = beside_mask(printer, b, a);
    IntType type = balance(printer, &a, &b, expr->type.range);
    Code code = infix_code(printer, a, symbol, BINDS_AS_MINUS, b);
    code.text = unless_long(printer, code.text, type);
    code.tightness = BINDS_AS_CHOICE;
    return whole(code, type, expr->type.range);
}

/* C's own, where it is defined for all that the operands can be: (uint32_t)self->bb.n << 20 */
static Code shift(const Printer *printer, const char *symbol, const char *name,
                  const Code *operands, Range range)
{
    Code value = operands[0];
    Range counts = operands[1].range;
    IntType type = working_type(&value, 1, range);
    int64_t width = type == C_INT ? 16 : type == C_INT64 ? 64 : 32;
    if ((prints_c89(printer) && type == C_INT64) || value.range.low < 0 || counts.low < 0 ||
        counts.high >= width || range.high == INT64_MAX) {
        return call(printer, name, symbol[0] == '<' ? C_INT64 : C_INT32, operands, 2, range);
    }
    value = type == C_INT || (value.int_type == type && !value.is_known)
                ? value
                : cast(printer, value, type);
    Code code = infix_code(printer, value, symbol, BINDS_AS_MINUS, operands[1]);
    code.tightness = BINDS_AS_CHOICE;
    return whole(code, type, range);
}

/* Unsigned operands would lose the sign. */
static Code inverse(const Printer *printer, Code operand, Range range)
{
    IntType type = working_type(&operand, 1, range);
    bool is_as_wide = type == C_INT ? operand.int_type != C_UINT16 : operand.int_type == type;
    operand =
        is_as_wide ? kept_signed(printer, operand, type, range) : cast(printer, operand, type);
    return whole(prefix_code(printer, unless_long(printer, "~", type), operand), type, range);
}

Code integer_operation(const Printer *printer, const IrExpr *expr, const Code *operands)
{
    Range range = expr->type.range;
    size_t count = expr->operands.count;
    switch (expr->operation) {
    case OP_NEGATE:
        return negative(printer, operands[0], range);
    case OP_ADD:
        return sum_or_product(printer, "+", BINDS_AS_SUM, "add", operands, range);
    case OP_SUBTRACT:
        return difference(printer, operands, range);
    case OP_MULTIPLY:
        return product(printer, operands, range);
    case OP_DIVIDE:
        return division(printer, "/", "floor_div", operands, range);
    case OP_SPLIT:
        return split(printer, operands, range);
    case OP_MODULO:
        return division(printer, "%", "mod", operands, range);
    case OP_MIN:
        return extreme(printer, "min", operands, count, range);
    case OP_MAX:
        return extreme(printer, "max", operands, count, range);
    case OP_ABS:
        return call(printer, "abs", C_INT, operands, count, range);
    case OP_CLAMP:
        return bounded(printer, "clamp", operands, count, range);
    case OP_RANDOM:
        return call_with(printer, "random_int", C_INT32, operands[0].text, operands + 1, 2, range);
    case OP_BIT_AND:
        return bitwise(printer, "&", expr, operands);
    case OP_BIT_OR:
        return bitwise(printer, "|", expr, operands);
    case OP_BIT_XOR:
        return bitwise(printer, "^", expr, operands);
    case OP_BIT_NOT:
        return inverse(printer, operands[0], range);
    case OP_SHIFT_LEFT:
        return shift(printer, "<<", "shift_left", operands, range);
    case OP_SHIFT_RIGHT:
        return shift(printer, ">>", "shift_right", operands, range);
    case OP_SQRT:
    case OP_LERP:
    case OP_REMAP:
    case OP_FLOOR:
    case OP_ROUND:
    case OP_TO_REAL:
    case OP_TO_SECONDS:
        break;
    }
    UNREACHABLE();
}

/* ---- Saturation ---- */

static Code limit_literal(const Printer *printer, int64_t value, IntType type)
{
    static const char *const names[][2] = {
        [C_INT8] = {"INT8_MIN", "INT8_MAX"},    [C_UINT8] = {"0", "UINT8_MAX"},
        [C_INT16] = {"INT16_MIN", "INT16_MAX"}, [C_UINT16] = {"0", "UINT16_MAX"},
        [C_INT32] = {"INT32_MIN", "INT32_MAX"}, [C_UINT32] = {"0", "UINT32_MAX"}};
    Code code = integer_literal(printer, value);
    Range ends = int_type_range(type);
    if (type != C_INT64 && (value == ends.low || value == ends.high)) {
        code.text = names[type][value > 0];
        code.int_type = value == UINT32_MAX ? C_UINT32 : code.int_type;
    }
    return code;
}

/* etho_max16(self->bb.ammo - 1, 0) */
Code saturated(const Printer *printer, Code code, Range limits)
{
    if (fits(C_INT32, range_clamped(code.range, limits))) {
        code = clipped(code);
    }
    IntType type = narrowest_type(limits);
    bool too_low = code.range.low < limits.low;
    bool too_high = code.range.high > limits.high;
    if (!too_low && !too_high) {
        return code;
    }
    Range range = range_clamped(code.range, limits);
    Code low = limit_literal(printer, limits.low, type);
    Code high = limit_literal(printer, limits.high, type);
    if (code.is_known) {
        code = too_low ? low : high;
    } else if (code.boxed && fits(C_UINT32, limits)) {
        const char *text = CONCAT(printer->arena, "etho_at_most(", code.boxed, ", ",
                                  duration_literal(printer, limits.high).text, ")");
        code = whole(code_of(text, BINDS_TIGHTLY), C_UINT32, range);
    } else if (too_low && too_high && code.int_type == C_INT64 && limits.high >= INT32_MAX &&
               range_within(int_type_range(type), limits)) {
        const char *name = type == C_UINT32 ? "etho_to_uint32(" : "etho_to_int32(";
        code = whole(code_of(CONCAT(printer->arena, name, code.text, ")"), BINDS_TIGHTLY), type,
                     range);
    } else if (too_low && too_high) {
        code = bounded(printer, "clamp", (Code[]){code, low, high}, 3, range);
    } else {
        bool is_time =
            too_low && limits.low == 0 && limits.high == INT64_MAX && !prints_c89(printer);
        const char *boxed = is_time ? boxed_text(printer, code, IR_TYPE_DURATION) : NULL;
        code = bounded(printer, too_low ? "max" : "min", (Code[]){code, too_low ? low : high}, 2,
                       range);
        code.boxed = boxed;
    }
    return code;
}
