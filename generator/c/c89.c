#include "c/c89.h"

#include "base/sizes.h"
#include "ir/expressions.h"
#include "model/records.h"

#include <string.h>

Code long_code(const char *call)
{
    return (Code){call, BINDS_TIGHTLY, .int_type = C_INT64};
}

Code widened(const Printer *printer, Code code)
{
    if (!prints_c89(printer) || code.int_type == C_INT64) {
        return code;
    }
    const char *head =
        code.int_type == C_UINT32 ? "etho_join(" ROOM_MARK ", 0, " : "etho_widen(" ROOM_MARK ", ";
    Code wide = long_code(CONCAT(printer->arena, head, code.text, ")"));
    wide.range = code.range;
    return wide;
}

Code without_twins(const Printer *printer, const IrExpr *operation, Code first, Code plain)
{
    bool is_one = operation->operation == OP_DIVIDE && first.range.low > 0;
    bool is_zero = operation->operation == OP_SUBTRACT || operation->operation == OP_BIT_XOR;
    if (!(is_one || is_zero) || plain.int_type == C_INT64 || first.int_type == C_INT64 ||
        (operation->uses & (USES_FUNCTION | USES_ASSIGNMENT)) ||
        !ir_same(operation->operands.items[0], operation->operands.items[1])) {
        return plain;
    }
    const char *text =
        CONCAT(printer->arena, "(", int_type_name(plain.int_type), ")",
               operand_text(printer, first, BINDS_AS_PREFIX), is_one ? " * 0 + 1" : " * 0");
    return (Code){text, BINDS_AS_SUM, .int_type = plain.int_type};
}

Code hidden_if_constant(const Printer *printer, const IrExpr *expr, Code code)
{
    bool is_number = ir_is_whole(expr->type) || ir_is_real(expr->type);
    bool is_word = expr->type.kind == IR_TYPE_BOOL || expr->type.kind == IR_TYPE_ENUM;
    if ((!expr->is_known && expr->kind != IR_CONSTANT) || !(is_number || is_word) ||
        code.int_type == C_INT64) {
        return code;
    }
    const char *type =
        is_number ? int_type_name(code.int_type) : c_type(printer->names, expr->type);
    code.text = CONCAT(printer->arena, "(", type, ")etho_hide((uint32_t)",
                       operand_text(printer, code, BINDS_AS_MINUS), ")");
    code.boxed = NULL;
    return code;
}

bool takes_long(const char *function, size_t parameter)
{
    static const char *const functions[] = {
        ("|etho_time_to_ticks64|etho_ticks_to_time64|etho_count_down64|etho_count_up64|"
         "etho_time_loop|etho_time_ping_pong|"),
        "|etho_time_loop|etho_time_ping_pong|",
        "|etho_time_loop|etho_time_ping_pong|etho_chance_per|",
        "|etho_chance_per|etho_wide_pick_best|"};
    return parameter < COUNT_OF(functions) && is_among(function, functions[parameter]);
}

bool takes_room(const char *function)
{
    return text_equal(function, "etho_counted");
}

bool goes_by_pointer(const Names *names, IrType type)
{
    bool is_opaque = type.kind == IR_TYPE_FOREIGN && type.name &&
                     text_starts_with(type.name, "struct ") && !text_ends_with(type.name, "*");
    return is_c89(names->model) && !type.is_pointer &&
           (is_opaque || (type.kind == IR_TYPE_RECORD && !type.record->number.kind));
}

IrType passed_type(const Names *names, IrType type)
{
    return goes_by_pointer(names, type) ? ir_pointer_to(ir_const(type)) : type;
}

IrType returned_type(const Names *names, const Function *function)
{
    IrType type = function->returns;
    return !takes_result(names, function) ? type
           : is_long(type)                ? ir_runtime_type("etho_wide")
                                          : ir_pointer_to(type);
}

bool takes_result(const Names *names, const Function *function)
{
    return goes_by_pointer(names, function->returns) ||
           (is_c89(names->model) && is_long(function->returns));
}

const char *place_for_result(const Printer *printer, const Function *function)
{
    return is_long(function->returns)
               ? ROOM_MARK
               : CONCAT(printer->arena, STRUCT_MARK, c_type(printer->names, function->returns),
                        STRUCT_MARK);
}

Code struct_at(const Printer *printer, const char *address)
{
    return (Code){CONCAT(printer->arena, "*", address), BINDS_AS_PREFIX, .address = address};
}

const char *address_of(const Printer *printer, Code value)
{
    return value.address ? value.address : prefix_code(printer, "&", value).text;
}

const char *struct_copy(const Printer *printer, const char *to, Code value, IrType type)
{
    type.is_const = false;
    return CONCAT(printer->arena, "etho_copy(", to, ", ", address_of(printer, value), ", sizeof(",
                  c_type(printer->names, type), "))");
}

static void refuse(const Names *names, char mark, Origin origin)
{
    static const char *const reasons[][2] = {
        {"this duration can exceed 71min, the most that an `etho_time` holds in C89",
         "give its variables a `max`, or bound it, as in `min(x, 1h)`"},
        {"in C89 a bit operator cannot work on over 32 bits",
         "use operands of one sign, or store them in variables first"},
        {"in C89 an `extern` constant cannot be a real", "write its value in the definition"}};
    const char *const *reason = reasons[mark - *LONG_TIME_MARK];
    Span span = origin.span ? *origin.span : names->model->root->name.span;
    diagnostic_help(report(names->diagnostics, CODE_DIALECT, span, "%s", reason[0]), "%s",
                    reason[1]);
}

void check_types_in_c89(const Names *names)
{
    EACH (const Record, record, names->model->records) {
        if (is_c89(names->model) && record->number.kind && record->number.bits > 32) {
            diagnostic_help(report(names->diagnostics, CODE_DIALECT, record->name.span,
                                   "in C89 an opaque number cannot have 64 bits"),
                            "use `uint32`, or a record of two");
        }
    }
}

static size_t bytes_of(Type type)
{
    size_t bytes = is_compound(type) ? 0 : sizeof(int32_t);
    for (size_t i = 0; is_compound(type) && i < part_count(type); i++) {
        bytes += bytes_of(part_type(type, i));
    }
    return bytes;
}

size_t scratch_bytes(const Names *names, const Local *local)
{
    IrType single = local->type;
    size_t count = local->length ? (size_t)local->length->type.range.high : single.count;
    single.is_pointer &= !single.count;
    if (single.kind == IR_TYPE_RECORD && goes_by_pointer(names, single)) {
        return larger(count, 1) * bytes_of((Type){.kind = TYPE_RECORD, .record = single.record});
    }
    return is_long(single) ? larger(count, 1) * sizeof(int64_t) : count * sizeof(int32_t);
}

/* The first place of that type that the line has not taken. */
static const char *struct_room(const Printer *printer, Rooms *rooms, Map *taken, const char *type)
{
    for (size_t i = 0;; i++) {
        if (i == rooms->structs.count) {
            PUSH(printer->arena, rooms->structs, type);
        }
        const char *room =
            arena_format(printer->arena, "&%s.r%zu", c89_names(printer->names).returned, i);
        if (text_equal(rooms->structs.items[i], type) && map_add(printer->arena, taken, room)) {
            return room;
        }
    }
}

const char *finished_line(const Printer *printer, const char *text, Origin origin, Rooms *rooms)
{
    if (!prints_c89(printer)) {
        return text;
    }
    Text line = {.arena = printer->arena};
    size_t longs = 0;
    Map structs = {0};
    for (; *text; text++) {
        if (*text == *ROOM_MARK) {
            text_format(&line, "%s[%zu]", c89_names(printer->names).room, longs++);
        } else if (*text == *STRUCT_MARK) {
            size_t length = strcspn(++text, STRUCT_MARK);
            text_add(&line, struct_room(printer, rooms, &structs,
                                        arena_copy(printer->arena, text, length)));
            text += length;
        } else if (strchr(LONG_TIME_MARK LONG_BITS_MARK REAL_MARK, *text)) {
            refuse(printer->names, *text, origin);
        } else {
            text_add_bytes(&line, text, 1);
        }
    }
    rooms->longs = larger(rooms->longs, longs);
    return text_string(&line);
}
