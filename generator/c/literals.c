#include "c/literals.h"

#include "base/decimal.h"
#include "base/unreachable.h"
#include "c/c89.h"
#include "c/types.h"
#include "etho.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

static const char *decimal(const Printer *printer, int64_t value)
{
    return arena_format(printer->arena, "%" PRId64, value);
}

/* Beyond 16 bits a number says its type, on which cc65 and SDCC would not agree. */
static Code long_literal_in_c89(const Printer *printer, int64_t value)
{
    Arena *arena = printer->arena;
    Range range = {value, value};
    Code code = {.tightness = BINDS_TIGHTLY,
                 .is_known = true,
                 .range = range,
                 .int_type = narrowest_type(range)};
    if (code.int_type == C_INT64) {
        code.text =
            arena_format(arena, "etho_join(" ROOM_MARK ", 0x%" PRIx32 "UL, 0x%" PRIx32 "UL)",
                         (uint32_t)((uint64_t)value >> 32), (uint32_t)value);
    } else if (code.int_type == C_UINT32) {
        code.text = CONCAT(arena, "UINT32_C(", decimal(printer, value), ")");
    } else {
        code.int_type = C_INT32;
        code.tightness = value < 0 ? BINDS_AS_MINUS : BINDS_TIGHTLY;
        code.text = value == INT32_MIN ? "INT32_MIN"
                                       : CONCAT(arena, value < 0 ? "-" : "", "INT32_C(",
                                                decimal(printer, value < 0 ? -value : value), ")");
    }
    return code;
}

Code integer_literal(const Printer *printer, int64_t value)
{
    Range range = {value, value};
    if (prints_c89(printer) && !range_within(range, (Range){-INT16_MAX, INT16_MAX})) {
        return long_literal_in_c89(printer, value);
    }
    bool is_named = value == INT64_MIN || value == INT32_MIN;
    const char *text = !is_named            ? decimal(printer, value)
                       : value == INT64_MIN ? "INT64_MIN"
                                            : "INT32_MIN";
    if (value > INT64_MAX - UINT32_MAX) {
        text = value == INT64_MAX ? "INT64_MAX"
                                  : CONCAT(printer->arena, "(INT64_MAX - ",
                                           decimal(printer, INT64_MAX - value), ")");
    }
    IntType type = range_within(range, (Range){-INT16_MAX, INT16_MAX}) ? C_INT
                   : range_within(range, RANGE_OF_INT32)               ? C_INT32
                                                                       : C_INT64;
    return (Code){.text = text,
                  .tightness = value < 0 && !is_named ? BINDS_AS_MINUS : BINDS_TIGHTLY,
                  .is_known = true,
                  .range = range,
                  .int_type = type};
}

Code duration_literal(const Printer *printer, int64_t microseconds)
{
    Code code = integer_literal(printer, microseconds);
    if (prints_c89(printer) && code.int_type == C_INT64) {
        return code;
    }
    if (microseconds == ETHO_NEVER) {
        code.text = "ETHO_NEVER";
    } else if (microseconds > UINT32_MAX && microseconds % 1000000 == 0) {
        code.text =
            CONCAT(printer->arena, "ETHO_SECONDS(", decimal(printer, microseconds / 1000000), ")");
    } else if (microseconds > 0 && microseconds <= UINT32_MAX && microseconds % 1000 == 0) {
        bool needs_suffix = prints_c89(printer) && microseconds / 1000 > INT16_MAX; /* for cc65 */
        const char *milliseconds =
            CONCAT(printer->arena, decimal(printer, microseconds / 1000), needs_suffix ? "L" : "");
        code.text = CONCAT(printer->arena, "ETHO_MS(", milliseconds, ")");
        code.boxed =
            prints_c89(printer) ? NULL : CONCAT(printer->arena, "etho_ms(", milliseconds, ")");
        code.int_type = C_UINT32;
    }
    return code;
}

const char *float_literal(Arena *arena, float value)
{
    if (!(value >= -FLT_MAX && value <= FLT_MAX)) {
        return value > 0 ? "(1.0f / 0.0f)" : value < 0 ? "(-1.0f / 0.0f)" : "(0.0f / 0.0f)";
    }
    const char *digits = value == 0 && signbit(value) ? "-0" : decimal_text(arena, value);
    return CONCAT(arena, digits, strpbrk(digits, ".e") ? "f" : ".0f");
}

enum { MOST_DIGITS_IN_C89 = 16000 }; /* or ETHO_Q16_RATIO overflows */

/* The shortest decimal fraction that rounds to the same raw value. */
static Code short_literal(const Printer *printer, int64_t raw)
{
    if (raw % 65536 == 0) {
        const char *whole = decimal(printer, raw / 65536);
        Code code = code_of(CONCAT(printer->arena, "ETHO_Q16(", whole, ")"), BINDS_TIGHTLY);
        code.boxed =
            prints_c89(printer) ? NULL : CONCAT(printer->arena, "etho_fixed_from_int(", whole, ")");
        return code;
    }
    int64_t size = raw < 0 ? -raw : raw;
    for (int64_t scale = 10;; scale *= 10) {
        int64_t digits = (size * scale + 32768) / 65536;
        if (prints_c89(printer) && (digits > MOST_DIGITS_IN_C89 || scale > INT16_MAX)) {
            return long_literal_in_c89(printer, raw); /* a sum of two must not be an `int` */
        }
        if ((digits * 131072 + scale) / (scale * 2) == size) {
            return code_of(CONCAT(printer->arena, "ETHO_Q16_RATIO(",
                                  decimal(printer, raw < 0 ? -digits : digits), ", ",
                                  decimal(printer, scale), ")"),
                           BINDS_TIGHTLY);
        }
    }
}

/* ETHO_Q16_RATIO(3, 10), or ETHO_WIDE(40000) */
static Code fixed_literal(const Printer *printer, int64_t raw)
{
    if (raw >= INT32_MIN && raw <= INT32_MAX) {
        Code code = short_literal(printer, raw);
        code.int_type = C_INT32;
        return code;
    }
    Code code = integer_literal(printer, raw);
    if (prints_c89(printer)) {
        code = widened(printer, code);
    } else if (raw % FIXED_ONE == 0 && raw != INT64_MIN) {
        code.text = CONCAT(printer->arena, "ETHO_WIDE(", decimal(printer, raw / FIXED_ONE), ")");
    }
    code.boxed = raw < 0 ? "etho_fixed_raw(INT32_MIN)" : "etho_fixed_raw(INT32_MAX)";
    return code;
}

static Code real_literal(const Printer *printer, Value real)
{
    if (has_fixed_numbers(printer->names->model)) {
        return fixed_literal(printer, real.raw);
    }
    double value = real.real;
    bool has_minus = signbit(value) && isfinite((float)value);
    return code_of(float_literal(printer->arena, (float)value),
                   has_minus ? BINDS_AS_MINUS : BINDS_TIGHTLY);
}

/* C99 promises strings of this many bytes. */
enum { LONGEST_STRING = 4095 };

static bool is_plain(const char *text, size_t at)
{
    bool may_make_trigraph = text[at] == '?' && at > 0 && text[at - 1] == '?';
    return text[at] >= ' ' && text[at] <= '~' && text[at] != '"' && text[at] != '\\' &&
           !may_make_trigraph;
}

const char *string_literal(Arena *arena, const char *text)
{
    size_t length = strlen(text);
    bool is_cut = length > LONGEST_STRING;
    if (is_cut) {
        length = LONGEST_STRING - strlen("...");
        while ((text[length] & 0xc0) == 0x80) { /* inside a character */
            length--;
        }
    }
    Text body = {.arena = arena};
    for (size_t at = 0; at < length;) {
        size_t start = at;
        while (at < length && is_plain(text, at)) {
            at++;
        }
        text_add_bytes(&body, text + start, at - start);
        if (at < length) {
            unsigned char c = (unsigned char)text[at++];
            text_format(&body, c >= ' ' && c <= '~' ? "\\%c" : "\\%03o", c);
        }
    }
    return CONCAT(arena, "\"", text_string(&body), is_cut ? "...\"" : "\"");
}

static const char *status_name(int64_t status)
{
    static const char *const names[] = {[ETHO_RUNNING] = "ETHO_RUNNING",
                                        [ETHO_SUCCESS] = "ETHO_SUCCESS",
                                        [ETHO_FAILURE] = "ETHO_FAILURE"};
    return names[status];
}

Code value_literal(const Printer *printer, IrType type, Value value)
{
    if (type.kind == IR_TYPE_INTEGER || type.kind == IR_TYPE_DURATION) {
        return (type.kind == IR_TYPE_INTEGER ? integer_literal : duration_literal)(printer,
                                                                                   value.integer);
    }
    if (type.kind == IR_TYPE_REAL) {
        return real_literal(printer, value);
    }
    if (type.kind == IR_TYPE_CHAR) {
        return code_of(string_literal(printer->arena, value.built ? value.built->name : ""),
                       BINDS_TIGHTLY);
    }
    if (type.kind == IR_TYPE_RECORD) {
        const char *cast = CONCAT(printer->arena, "(", c_type(printer->names, type), ")");
        return prefix_code(printer, cast, integer_literal(printer, value.integer));
    }
    const char *name = type.kind == IR_TYPE_BOOL ? (value.integer ? "true" : "false")
                       : type.kind == IR_TYPE_ENUM
                           ? member_name(printer->names, type.enumeration, (size_t)value.integer)
                       : type.kind == IR_TYPE_STATUS ? status_name(value.integer)
                       : type.kind == IR_TYPE_FOREIGN || type.kind == IR_TYPE_REFERENCE ? "NULL"
                                                                                        : NULL;
    assert(name);
    return code_of(name, BINDS_TIGHTLY);
}

/* ENEMY_REACH, or where an integer stands for a real, (float)ENEMY_REACH */
static Code named_constant(const Printer *printer, const IrExpr *constant, Code value)
{
    const Constant *named = constant->constant.named;
    value.text = constant_name(printer->names, named);
    value.tightness = BINDS_TIGHTLY;
    value.boxed = NULL;
    if (!ir_is_real(constant->type) || named->value->type.kind == TYPE_REAL) {
        return value;
    }
    if (!has_fixed_numbers(printer->names->model)) {
        return prefix_code(printer, "(float)", value);
    }
    value.text = CONCAT(printer->arena, ir_is_wide(constant->type) ? "ETHO_WIDE(" : "ETHO_Q16(",
                        value.text, ")");
    return value;
}

Code constant_code(const Printer *printer, const IrExpr *constant)
{
    if (constant->type.kind == IR_TYPE_STATE) {
        return code_of(unit_constant(printer->names, constant->constant.unit), BINDS_TIGHTLY);
    }
    if (constant->constant.rate) {
        const char *rate = decimal(printer, constant->constant.rate);
        return (Code){CONCAT(printer->arena, "ETHO_Q16_RATIO(1, ", rate, ")"), BINDS_TIGHTLY,
                      .int_type = C_INT32};
    }
    int64_t known = constant->type.range.low;
    Code value = value_literal(printer, constant->type,
                               (Value){known, constant->constant.real, .raw = known});
    bool has_no_name = prints_c89(printer) && value.int_type == C_INT64;
    return constant->constant.named && !has_no_name ? named_constant(printer, constant, value)
                                                    : value;
}
