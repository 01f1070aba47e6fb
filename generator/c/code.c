#include "c/code.h"

#include "c/c89.h"

const char *operand_text(const Printer *printer, Code code, Tightness needed)
{
    return code.tightness < needed ? CONCAT(printer->arena, "(", code.text, ")") : code.text;
}

static bool is_boxed(const Printer *printer, IrTypeKind kind)
{
    return kind == IR_TYPE_DURATION ||
           (kind == IR_TYPE_REAL && has_fixed_numbers(printer->names->model));
}

Code stored_code(const Printer *printer, const char *text, IrType type)
{
    Code code = code_of(text, BINDS_TIGHTLY);
    code.range = type.range;
    code.int_type = ir_is_wide(type) ? C_INT64 : narrowest_type(type.range);
    if (!type.is_pointer && is_boxed(printer, type.kind) && !ir_is_wide(type)) {
        bool is_time = type.kind == IR_TYPE_DURATION;
        code.boxed = text;
        code.int_type = !is_time ? C_INT32 : prints_c89(printer) ? C_UINT32 : C_INT64;
        if (!prints_c89(printer)) {
            code.text =
                CONCAT(printer->arena, is_time ? "etho_to_us(" : "", text, is_time ? ")" : ".raw");
        }
    }
    return code;
}

/* There both are bare numbers. */
static const char *boxed_in_c89(const Printer *printer, Code code, IrTypeKind kind)
{
    if (code.int_type != C_INT64) {
        bool changes_sign = kind == IR_TYPE_DURATION && !code.is_known && code.int_type != C_UINT32;
        return changes_sign ? prefix_code(printer, "(etho_time)", code).text : code.text;
    }
    const char *box = kind == IR_TYPE_REAL            ? "etho_fixed_saturate("
                      : code.range.high <= UINT32_MAX ? "etho_low("
                                                      : LONG_TIME_MARK "(";
    return CONCAT(printer->arena, box, code.text, ")");
}

const char *boxed_text(const Printer *printer, Code code, IrTypeKind kind)
{
    if (code.boxed || !is_boxed(printer, kind)) {
        return code.boxed ? code.boxed : code.text;
    }
    if (prints_c89(printer)) {
        return boxed_in_c89(printer, code, kind);
    }
    if (kind == IR_TYPE_DURATION && !code.is_known && code.int_type != C_INT64 &&
        code.range.low >= 0) {
        Code us = code.int_type == C_UINT32 ? code : prefix_code(printer, "(uint32_t)", code);
        return CONCAT(printer->arena, "etho_us(", us.text, ")");
    }
    const char *box = kind == IR_TYPE_DURATION   ? "etho_duration("
                      : code.int_type == C_INT64 ? "etho_fixed_saturate("
                                                 : "etho_fixed_raw(";
    return CONCAT(printer->arena, box, code.text, ")");
}

Code infix_code(const Printer *printer, Code a, const char *symbol, Tightness tightness, Code b)
{
    return code_of(CONCAT(printer->arena, operand_text(printer, a, tightness), " ", symbol, " ",
                          operand_text(printer, b, tightness + 1)),
                   tightness);
}

Code prefix_code(const Printer *printer, const char *symbol, Code operand)
{
    return code_of(CONCAT(printer->arena, symbol, operand_text(printer, operand, BINDS_AS_MINUS)),
                   BINDS_AS_PREFIX);
}

Code negative_code(const Printer *printer, Code operand)
{
    return code_of(CONCAT(printer->arena, "-", operand_text(printer, operand, BINDS_AS_PREFIX)),
                   BINDS_AS_MINUS);
}

Code choice_code(const Printer *printer, Code condition, Code a, Code b)
{
    return code_of(CONCAT(printer->arena, operand_text(printer, condition, BINDS_AS_COMPARISON),
                          " ? ", operand_text(printer, a, BINDS_AS_OR), " : ", b.text),
                   BINDS_AS_CHOICE);
}

const char *call_text(const Printer *printer, const char *name, StringList arguments)
{
    return CONCAT(printer->arena, name, "(",
                  text_join_present(printer->arena, ", ", arguments.items, arguments.count), ")");
}
