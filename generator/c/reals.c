#include "c/reals.h"

#include "base/unreachable.h"
#include "c/c89.h"
#include "c/integers.h"
#include "c/literals.h"
#include "etho.h"

static bool is_fixed(const Printer *printer)
{
    return has_fixed_numbers(printer->names->model);
}

/* In the runtime, between `etho_` and the kind of number. */
static const char *name_of(Operation operation)
{
    static const char *const names[] = {
        [OP_NEGATE] = "neg",  [OP_ADD] = "add",       [OP_SUBTRACT] = "sub", [OP_MULTIPLY] = "mul",
        [OP_DIVIDE] = "div",  [OP_MIN] = "min",       [OP_MAX] = "max",      [OP_ABS] = "abs",
        [OP_CLAMP] = "clamp", [OP_LERP] = "lerp",     [OP_REMAP] = "remap",  [OP_FLOOR] = "floor",
        [OP_ROUND] = "round", [OP_RANDOM] = "random", [OP_SQRT] = "sqrt"};
    assert(operation < COUNT_OF(names) && names[operation]);
    return names[operation];
}

/* etho_lerp(a, b, t), or etho_fixed_lerp(a, b, t) */
static Code real_call(const Printer *printer, const char *name, const char *arguments)
{
    const char *prefix = is_fixed(printer) ? "etho_fixed_" : "etho_";
    return stored_code(printer, CONCAT(printer->arena, prefix, name, "(", arguments, ")"),
                       ir_real_type());
}

/* One that gives 64 bits, and takes its operands as bare numbers. */
static Code long_call(const Printer *printer, const char *name, const Code *operands, size_t count)
{
    StringList texts = {0};
    for (size_t i = 0; i < count; i++) {
        PUSH(printer->arena, texts, widened(printer, operands[i]).text);
    }
    const char *prefix = is_fixed(printer) ? "etho_wide_" : "etho_";
    return long_code(call_text(printer, CONCAT(printer->arena, prefix, name), texts));
}

static const char *boxed_arguments(const Printer *printer, const IrExpr *expr, const Code *operands)
{
    StringList texts = {0};
    for (size_t i = 0; i < expr->operands.count; i++) {
        PUSH(printer->arena, texts,
             boxed_text(printer, operands[i], expr->operands.items[i]->type.kind));
    }
    return text_join(printer->arena, texts, ", ");
}

static Code extreme(const Printer *printer, const char *name, const Code *operands, size_t count)
{
    Code code = operands[0];
    for (size_t i = 1; i < count; i++) {
        code = real_call(printer, name,
                         CONCAT(printer->arena, boxed_text(printer, code, IR_TYPE_REAL), ", ",
                                boxed_text(printer, operands[i], IR_TYPE_REAL)));
    }
    return code;
}

/* The runtime's function, on floats or on numbers saturated to Q16.16. */
static Code boxed_call(const Printer *printer, const IrExpr *expr, const Code *operands)
{
    const char *name = name_of(expr->operation);
    return expr->operation == OP_MIN || expr->operation == OP_MAX
               ? extreme(printer, name, operands, expr->operands.count)
               : real_call(printer, name, boxed_arguments(printer, expr, operands));
}

/* ---- Floats ---- */

/* etho_mul(a, b) + c */
static Code float_operation(const Printer *printer, const IrExpr *expr, const Code *operands)
{
    Operation operation = expr->operation;
    const IrExpr *last = LAST(expr->operands);
    if (operation == OP_TO_REAL) {
        return prefix_code(printer, "(float)", operands[0]);
    }
    if (operation == OP_TO_SECONDS) {
        bool is_boxed = operands[0].boxed && last->kind != IR_SATURATE;
        return real_call(printer, is_boxed ? "to_seconds" : "signed_seconds",
                         is_boxed ? operands[0].boxed : operands[0].text);
    }
    if (operation == OP_NEGATE) {
        const char *text = operand_text(printer, operands[0], BINDS_TIGHTLY);
        return code_of(CONCAT(printer->arena, "-", text), BINDS_AS_MINUS);
    }
    if (operation == OP_ADD || operation == OP_SUBTRACT) {
        return infix_code(printer, operands[0], operation == OP_ADD ? "+" : "-", BINDS_AS_SUM,
                          operands[1]);
    }
    bool is_safe = operation == OP_DIVIDE && last->kind == IR_CONSTANT && last->constant.real != 0;
    return is_safe ? infix_code(printer, operands[0], "/", BINDS_AS_PRODUCT, operands[1])
                   : boxed_call(printer, expr, operands);
}

/* ---- Fixed point ---- */

static bool has_wide_operand(const IrExpr *expr)
{
    EACH (const IrExpr, operand, expr->operands) {
        if (ir_is_wide(operand->type)) {
            return true;
        }
    }
    return false;
}

/* The result saturated to Q16.16, where that can be had without working in 64 bits.
 *     etho_fixed_mul(self->bb.dx, self->bb.dx) */
static Code narrow(const Printer *printer, const IrExpr *expr, const Code *operands)
{
    Operation operation = expr->operation;
    if (operation == OP_TO_REAL) {
        Code integer = operands[0];
        integer.boxed = NULL;
        integer = converted(printer, saturated(printer, integer, RANGE_OF_INT32), C_INT32);
        return real_call(printer, "from_int", integer.text);
    }
    if (operation == OP_TO_SECONDS) {
        return range_within(operands[0].range, RANGE_OF_UINT32)
                   ? stored_code(printer,
                                 CONCAT(printer->arena, "etho_short_seconds(",
                                        converted(printer, operands[0], C_UINT32).text, ")"),
                                 ir_real_type())
                   : (Code){0};
    }
    bool keeps_order = operation == OP_MIN || operation == OP_MAX || operation == OP_CLAMP;
    bool is_exact = keeps_order || operation == OP_RANDOM || !has_wide_operand(expr);
    return is_exact ? boxed_call(printer, expr, operands) : (Code){0};
}

/* The exact raw result.
 *     etho_fixed_product(self->bb.dx, self->bb.dx), or (int64_t)self->bb.a.raw + self->bb.b.raw */
static Code wide(const Printer *printer, const IrExpr *expr, const Code *operands)
{
    size_t count = expr->operands.count;
    switch (expr->operation) {
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MIN:
    case OP_MAX:
    case OP_CLAMP:
        return integer_operation(printer, expr, operands);
    case OP_MULTIPLY:
        return has_wide_operand(expr)
                   ? long_call(printer, "mul", operands, count)
                   : long_code(CONCAT(printer->arena, "etho_fixed_product(",
                                      prints_c89(printer) ? ROOM_MARK ", " : "",
                                      boxed_arguments(printer, expr, operands), ")"));
    case OP_NEGATE:
    case OP_ABS:
    case OP_DIVIDE:
    case OP_LERP:
    case OP_REMAP:
        return long_call(printer, name_of(expr->operation), operands, count);
    case OP_SQRT:
        return long_call(printer, "sqrt", operands, count);
    case OP_TO_SECONDS:
        return long_call(printer, "seconds", operands, count);
    case OP_TO_REAL: {
        bool saturates = expr->type.range.low == INT64_MIN || expr->type.range.high == INT64_MAX;
        if (!saturates && !prints_c89(printer)) {
            return long_code(CONCAT(printer->arena, "ETHO_WIDE(", operands[0].text, ")"));
        }
        return long_code(CONCAT(printer->arena, "etho_mul64(", widened(printer, operands[0]).text,
                                ", ", widened(printer, integer_literal(printer, FIXED_ONE)).text,
                                ")"));
    }
    case OP_SPLIT:
    case OP_MODULO:
    case OP_FLOOR:
    case OP_ROUND:
    case OP_RANDOM:
    case OP_BIT_AND:
    case OP_BIT_OR:
    case OP_BIT_XOR:
    case OP_BIT_NOT:
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
        break;
    }
    UNREACHABLE();
}

/* One that has no need to saturate: villager_wants_food(self).raw - VILLAGER_SATED */
static bool is_plain_sum(const IrExpr *expr, const Code *operands)
{
    bool adds = expr->operation == OP_ADD;
    return (adds || expr->operation == OP_SUBTRACT) && operands[0].int_type == C_INT32 &&
           operands[1].int_type == C_INT32 &&
           range_within(
               corners(adds ? etho_add64 : etho_sub64, operands[0].range, operands[1].range),
               RANGE_OF_INT32);
}

/* Whatever stores or passes the result takes the narrow form, and all else the wide. */
static Code fixed_operation(const Printer *printer, const IrExpr *expr, const Code *operands)
{
    if (is_plain_sum(expr, operands)) {
        return integer_operation(printer, expr, operands);
    }
    Code saturated_result = narrow(printer, expr, operands);
    if (saturated_result.text && !ir_is_wide(expr->type)) {
        return saturated_result;
    }
    Code exact = wide(printer, expr, operands);
    if (expr->operation == OP_SQRT && !ir_is_wide(expr->type)) {
        return stored_code(printer, boxed_text(printer, exact, IR_TYPE_REAL), expr->type);
    }
    exact.boxed = saturated_result.boxed;
    return exact;
}

/* ---- Whole results ---- */

/* A duration times or over a fixed-point number that is not wide.
 *     etho_short_time_div(ETHO_MS(600), boss_haste(self)) */
static Code scaled_time(const Printer *printer, const IrExpr *expr, const Code *operands)
{
    Arena *arena = printer->arena;
    const char *name = CONCAT(arena, "time_", name_of(expr->operation));
    const char *real = boxed_text(printer, operands[1], IR_TYPE_REAL);
    Code exact = expr->operation == OP_MULTIPLY
                     ? long_call(printer, name, operands, 2)
                     : long_code(CONCAT(arena, "etho_fixed_time_div(",
                                        widened(printer, operands[0]).text, ", ", real, ")"));
    if (range_within(operands[0].range, RANGE_OF_INT32)) {
        exact.clipped = CONCAT(arena, "etho_short_", name, "(",
                               converted(printer, operands[0], C_INT32).text, ", ", real, ")");
    }
    return range_within(expr->type.range, RANGE_OF_INT32) ? clipped(exact) : exact;
}

/* etho_floor(x), or etho_time_mul(ETHO_MS(600), x) */
static Code whole_operation(const Printer *printer, const IrExpr *expr, const Code *operands)
{
    const char *name = name_of(expr->operation);
    bool scales = expr->operation == OP_MULTIPLY || expr->operation == OP_DIVIDE;
    if (scales && is_fixed(printer) && !has_wide_operand(expr)) {
        return scaled_time(printer, expr, operands);
    }
    if (expr->operation != OP_FLOOR && expr->operation != OP_ROUND) {
        return long_call(printer, CONCAT(printer->arena, "time_", name), operands,
                         expr->operands.count);
    }
    if (!is_fixed(printer) || has_wide_operand(expr)) {
        return long_call(printer, name, operands, 1);
    }
    return (Code){boxed_call(printer, expr, operands).boxed, BINDS_TIGHTLY, .int_type = C_INT32};
}

Code real_operation(const Printer *printer, const IrExpr *expr, const Code *operands)
{
    if (!ir_is_real(expr->type)) {
        return whole_operation(printer, expr, operands);
    }
    return (is_fixed(printer) ? fixed_operation : float_operation)(printer, expr, operands);
}
