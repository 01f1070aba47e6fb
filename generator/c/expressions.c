#include "c/expressions.h"

#include "base/unreachable.h"
#include "c/c89.h"
#include "c/integers.h"
#include "c/literals.h"
#include "c/reals.h"
#include "c/tables.h"
#include "ir/expressions.h"

#include <string.h>

static Code tight(const char *text)
{
    return code_of(text, BINDS_TIGHTLY);
}

static Code operand(const Printer *printer, const IrExpr *expr, size_t index)
{
    return print_expr(printer, expr->operands.items[index]);
}

/* ---- Places ---- */

/* The whole of it: `self->bb.windup`, not its `.us`. */
static Code place_of(const Printer *printer, const IrExpr *expr)
{
    Code code = operand(printer, expr, 0);
    const char *whole = code.place ? code.place : code.boxed;
    return whole ? code_of(whole, code.tightness) : code;
}

static Code place_code(const Printer *printer, const char *text, IrType type)
{
    Code code = stored_code(printer, text, type);
    if (prints_c89(printer) && is_long(type)) {
        code.place = text;
        code.text = CONCAT(printer->arena, "etho_copy64(" ROOM_MARK ", ", text, ")");
    }
    return code;
}

static Code local_code(const Printer *printer, const IrExpr *expr)
{
    const char *name = printer->locals[expr->local->index];
    EACH (const Local, parameter, printer->function->parameters) {
        if (parameter == expr->local && goes_by_pointer(printer->names, parameter->type)) {
            return struct_at(printer, name);
        }
    }
    return place_code(printer, name, expr->type);
}

/* self->timer.lose_after, or agents[at].state */
static Code member(const Printer *printer, const IrExpr *expr, const char *path)
{
    const char *text =
        expr->operands.count > 0
            ? CONCAT(printer->arena, operand(printer, expr, 0).text, ".", path)
            : CONCAT(printer->arena, implicit_name(printer->names, USES_SELF), "->", path);
    return place_code(printer, text, expr->type);
}

/* self->bb.home.x, or self->bb.team->tokens */
static Code record_member(const Printer *printer, const IrExpr *expr)
{
    const IrExpr *whole = expr->operands.items[0];
    bool is_pointed_at = whole->kind == IR_DEREFERENCE;
    const Record *record = whole->type.kind == IR_TYPE_RECORD ? whole->type.record : NULL;
    Code code = is_pointed_at ? operand(printer, whole, 0) : print_expr(printer, whole);
    if (code.address) {
        code = tight(code.address);
        is_pointed_at = true;
    }
    return stored_code(printer,
                       CONCAT(printer->arena, operand_text(printer, code, BINDS_TIGHTLY),
                              is_pointed_at ? "->" : ".",
                              record_field_name(printer->names, record, expr->variable)),
                       expr->type);
}

/* What a pointer leads to is read like any other place: (*until).us */
static Code dereference(const Printer *printer, const IrExpr *expr)
{
    if (goes_by_pointer(printer->names, expr->type)) {
        return struct_at(printer, operand_text(printer, place_of(printer, expr), BINDS_TIGHTLY));
    }
    Code code = prefix_code(printer, "*", place_of(printer, expr));
    Code stored = stored_code(printer, operand_text(printer, code, BINDS_TIGHTLY), expr->type);
    code.int_type = stored.int_type;
    return stored.boxed ? stored : code;
}

/* (uint16_t)(BATTERY_LOW_MV). It may be a macro, and a number of any type. */
static Code game_constant(const Printer *printer, const IrExpr *expr)
{
    IrType type = expr->type;
    const Model *model = printer->names->model;
    bool is_number = type.kind == IR_TYPE_BOOL || type.kind == IR_TYPE_INTEGER ||
                     type.kind == IR_TYPE_REAL || type.kind == IR_TYPE_ENUM ||
                     (type.kind == IR_TYPE_RECORD && type.record->number.kind);
    if (!is_number || model->target.has_stand_ins) {
        return stored_code(printer, expr->text, type);
    }
    if (ir_is_real(type) && has_fixed_numbers(model)) {
        return tight(CONCAT(printer->arena, prints_c89(printer) ? REAL_MARK : "", "ETHO_Q16_OF(",
                            expr->text, ")"));
    }
    Code code = stored_code(
        printer, CONCAT(printer->arena, "(", c_type(printer->names, type), ")(", expr->text, ")"),
        type);
    code.tightness = BINDS_AS_PREFIX;
    return code;
}

const char *table_field(const Names *names, const Function *hook)
{
    const Callback *callback = hook->callback;
    return callback ? hook_field(names, callback->hook, callback->is_abort) : hook->label.verb;
}

/* hooks->shout */
static const char *hook_pointer(const Printer *printer, const Function *hook)
{
    const char *hooks = implicit_name(printer->names, USES_HOOKS);
    const char *field = table_field(printer->names, hook);
    return printer->names->model->target.live == LIVE_LIBRARY
               ? CONCAT(printer->arena, "ETHO_LIVE_HOOK(", hooks, ", ", field, ")")
               : CONCAT(printer->arena, hooks, "->", field);
}

/* tuning->sight, or tuning->aim.rows[0].x */
static Code tuned(const Printer *printer, const IrExpr *expr)
{
    const char *part = expr->tuned.part;
    const char *row = expr->operands.count > 0
                          ? CONCAT(printer->arena, "[", operand(printer, expr, 0).text, "].x")
                          : NULL;
    return stored_code(printer,
                       CONCAT(printer->arena, implicit_name(printer->names, USES_TUNING), "->",
                              field_name(printer->names, *expr->tuned.name), part ? "." : NULL,
                              part, row),
                       expr->type);
}

/* ---- Conversions ---- */

const char *print_as(const Printer *printer, const IrExpr *expr, IrType type)
{
    Code code = print_expr(printer, expr);
    if (prints_c89(printer) && expr->kind == IR_LIST && type.kind == IR_TYPE_DURATION) {
        return operand(printer, expr, 0).text;
    }
    if (type.is_pointer || expr->kind == IR_LIST) {
        return code.text;
    }
    if (ir_is_wide(type)) {
        return widened(printer, code).text;
    }
    if (type.kind == IR_TYPE_INTEGER && ir_is_whole(expr->type)) {
        return converted(printer, code, narrowest_type(type.range)).text;
    }
    return boxed_text(printer, code, type.kind);
}

/* (etho_status)self->state. A cast to a duration gives the whole struct. */
static Code cast(const Printer *printer, const IrExpr *expr)
{
    if (expr->type.kind == IR_TYPE_DURATION) {
        return tight(print_as(printer, expr->operands.items[0], expr->type));
    }
    const char *symbol = CONCAT(printer->arena, "(", c_type(printer->names, expr->type), ")");
    Code code = prefix_code(printer, symbol, operand(printer, expr, 0));
    code.int_type = narrowest_type(expr->type.range);
    return code;
}

/* ---- Conditions ---- */

/* a && (b || c) */
static Code junction(const Printer *printer, const IrExpr *expr)
{
    StringList parts = {0};
    EACH (const IrExpr, part, expr->operands) {
        PUSH(printer->arena, parts,
             operand_text(printer, print_expr(printer, part), BINDS_AS_COMPARISON));
    }
    bool is_and = expr->kind == IR_AND;
    return code_of(
        text_join_present(printer->arena, is_and ? " && " : " || ", parts.items, parts.count),
        is_and ? BINDS_AS_AND : BINDS_AS_OR);
}

/* Beside a number well inside 32 bits, a saturated one compares as the exact one does. */
static Code compared(const Printer *printer, const IrExpr *side, const IrExpr *other)
{
    Code code = print_expr(printer, side);
    if (!range_within(other->type.range, (Range){INT32_MIN + 1, INT32_MAX - 1})) {
        return code;
    }
    return ir_is_wide(side->type) && code.boxed ? stored_code(printer, code.boxed, ir_real_type())
                                                : clipped(code);
}

/* Whether its type in C is sure to be unsigned, as that of a sum or of the game's macro is not. */
static bool is_stored_unsigned(const IrExpr *expr, Code code)
{
    bool is_stored = expr->kind == IR_VARIABLE || expr->kind == IR_FIELD || expr->kind == IR_SLOT ||
                     expr->kind == IR_LOCAL;
    bool is_index = expr->type.kind == IR_TYPE_INDEX || expr->type.kind == IR_TYPE_SIZE;
    bool is_unsigned =
        expr->type.kind == IR_TYPE_INTEGER &&
        (code.int_type == C_UINT8 || code.int_type == C_UINT16 || code.int_type == C_UINT32);
    return (is_stored && (is_index || is_unsigned)) ||
           (expr->kind == IR_RUNTIME_CALL && text_equal(expr->text, "etho_byte"));
}

/* 3400U. MISRA wants both operands to have one sign. */
static Code with_sign_of(const Printer *printer, Code number, const IrExpr *other, Code other_code)
{
    bool is_digits = number.is_known && !number.text[strspn(number.text, "0123456789")];
    if (is_digits && number.range.high <= UINT32_MAX && !prints_c89(printer) &&
        is_stored_unsigned(other, other_code)) {
        number.text = CONCAT(printer->arena, number.text, "U");
    }
    return number;
}

/* (int64_t)self->bb.i < self->bb.u */
static Code comparison(const Printer *printer, const IrExpr *expr)
{
    static const char *const symbols[] = {
        [IS_LESS] = " < ",     [IS_EQUAL] = " == ",    [IS_GREATER] = " > ",
        [IS_AT_MOST] = " <= ", [IS_AT_LEAST] = " >= ", [IS_UNEQUAL] = " != "};
    const IrExpr *left = expr->operands.items[0];
    Code a = compared(printer, left, LAST(expr->operands));
    Code b = compared(printer, LAST(expr->operands), left);
    if (prints_c89(printer) && left->type.kind == IR_TYPE_REFERENCE &&
        LAST(expr->operands)->kind == IR_CONSTANT) {
        Code is_set = tight(CONCAT(printer->arena, "etho_is_set(", a.text, ")"));
        return expr->relation == IS_EQUAL ? prefix_code(printer, "!", is_set) : is_set;
    }
    if (ir_is_whole(left->type) && ir_is_whole(expr->operands.items[1]->type)) {
        make_comparable(printer, &a, &b);
    }
    b = with_sign_of(printer, b, left, a);
    a = with_sign_of(printer, a, LAST(expr->operands), b);
    if (prints_c89(printer) && !left->type.is_pointer &&
        (a.int_type == C_INT64 || b.int_type == C_INT64)) {
        a = tight(CONCAT(printer->arena, "etho_compare64(",
                         a.place ? a.place : widened(printer, a).text, ", ",
                         b.place ? b.place : widened(printer, b).text, ")"));
        b = tight("0");
    }
    /* Compilers doubt `!a == b`. */
    const char *first =
        operand_text(printer, a, left->kind == IR_NOT ? BINDS_TIGHTLY : BINDS_AS_SUM);
    return code_of(CONCAT(printer->arena, first, symbols[expr->relation],
                          operand_text(printer, b, BINDS_AS_SUM)),
                   BINDS_AS_COMPARISON);
}

/* (before, expr) */
static Code after(const Printer *printer, const char *before, const IrExpr *expr)
{
    Code code = print_expr(printer, expr);
    if (goes_by_pointer(printer->names, expr->type)) {
        return struct_at(printer,
                         CONCAT(printer->arena, "(", before, ", ", address_of(printer, code), ")"));
    }
    code = prints_c89(printer) ? hidden_if_constant(printer, expr, code) : code;
    code.text = CONCAT(printer->arena, "(", before, ", ", code.text, ")");
    code.boxed = code.boxed ? CONCAT(printer->arena, "(", before, ", ", code.boxed, ")") : NULL;
    code.tightness = BINDS_TIGHTLY;
    code.place = code.clipped = NULL;
    return code;
}

/* c ? a : b */
static Code choice(const Printer *printer, const IrExpr *expr)
{
    if (prints_c89(printer) && ir_same(expr->operands.items[1], LAST(expr->operands))) {
        /* SDCC 4.2 would drop the condition, and any call in it. */
        return after(printer, prefix_code(printer, "(void)", operand(printer, expr, 0)).text,
                     LAST(expr->operands));
    }
    Code condition = operand(printer, expr, 0);
    Code a = operand(printer, expr, 1);
    Code b = operand(printer, expr, 2);
    if (ir_is_whole(expr->type) ||
        (ir_is_real(expr->type) && has_fixed_numbers(printer->names->model))) {
        a = b.int_type == C_UINT32 ? with_sign_of(printer, a, expr->operands.items[2], b) : a;
        b = a.int_type == C_UINT32 ? with_sign_of(printer, b, expr->operands.items[1], a) : b;
        return integer_choice(printer, condition, a, b);
    }
    if (goes_by_pointer(printer->names, expr->type)) {
        /* The old compilers want both of one type. */
        const char *cast =
            CONCAT(printer->arena, "(",
                   c_type(printer->names, passed_type(printer->names, expr->type)), ")");
        a = tight(CONCAT(printer->arena, cast, address_of(printer, a)));
        b = tight(CONCAT(printer->arena, cast, address_of(printer, b)));
        return struct_at(
            printer, operand_text(printer, choice_code(printer, condition, a, b), BINDS_TIGHTLY));
    }
    Code code = choice_code(printer, condition, a, b);
    if (prints_c89(printer) && expr->type.kind == IR_TYPE_BOOL && !expr->type.is_pointer) {
        /* As a condition by itself, cc65 2.19 can test the wrong flags of the processor. */
        return infix_code(printer, code, "!=", BINDS_AS_COMPARISON, tight("0"));
    }
    bool is_handle = expr->type.kind == IR_TYPE_RECORD && expr->type.record->number.kind;
    if (!expr->type.is_pointer &&
        (is_handle || (expr->type.kind == IR_TYPE_ENUM && !(a.is_known && b.is_known)))) {
        /* C makes an int of the two bytes. */
        return prefix_code(
            printer, CONCAT(printer->arena, "(", c_type(printer->names, expr->type), ")"), code);
    }
    return code;
}

/* ---- Arithmetic, calls and effects ---- */

static Code arithmetic(const Printer *printer, const IrExpr *expr)
{
    Code *operands = NEW_ARRAY(printer->arena, Code, expr->operands.count);
    bool has_real = ir_is_real(expr->type);
    for (size_t i = 0; i < expr->operands.count; i++) {
        operands[i] = operand(printer, expr, i);
        has_real = has_real || ir_is_real(expr->operands.items[i]->type);
    }
    /* A draw is cast only to show its range: etho_draw_below(&self->rng, 600001) + ETHO_MS(300) */
    const IrExpr *first = expr->operands.items[0];
    if (expr->operation == OP_ADD && first->kind == IR_CAST && operands[1].int_type == C_UINT32 &&
        first->operands.items[0]->kind == IR_RUNTIME_CALL) {
        Code draw = operand(printer, first, 0);
        draw.range = operands[0].range;
        operands[0] = draw.int_type == C_UINT32 ? draw : operands[0];
    }
    Code code = (has_real ? real_operation : integer_operation)(printer, expr, operands);
    return has_real || !prints_c89(printer) ? code
                                            : without_twins(printer, expr, operands[0], code);
}

const char *print_arguments(const Printer *printer, IrExprList arguments)
{
    StringList texts = {0};
    EACH (const IrExpr, argument, arguments) {
        PUSH(printer->arena, texts,
             ir_is_real(argument->type) ? print_as(printer, argument, ir_real_type())
             : argument->kind == IR_SATURATE
                 ? print_as(printer, argument, ir_integer_type(argument->limits))
                 : print_expr(printer, argument).text);
    }
    return text_join_present(printer->arena, ", ", texts.items, texts.count);
}

/* etho_count_down(self->lose_after, step) */
static Code runtime_call(const Printer *printer, const IrExpr *expr)
{
    StringList texts = {0};
    PUSH(printer->arena, texts, prints_c89(printer) && takes_room(expr->text) ? ROOM_MARK : NULL);
    for (size_t i = 0; i < expr->operands.count; i++) {
        const IrExpr *argument = expr->operands.items[i];
        bool may_shorten = prints_c89(printer) && argument->kind == IR_CHOICE &&
                           argument->type.kind == IR_TYPE_INTEGER && !is_long(argument->type);
        PUSH(printer->arena, texts,
             prints_c89(printer) && takes_long(expr->text, i)
                 ? widened(printer, print_expr(printer, argument)).text
             : may_shorten ? print_as(printer, argument, argument->type)
                           : print_arguments(printer, IR_ARGS(argument)));
    }
    return stored_code(printer, call_text(printer, expr->text, texts), expr->type);
}

/* enter_idle(self), or hooks->shout(self) */
static Code call(const Printer *printer, const IrExpr *expr)
{
    const Function *function = expr->function;
    StringList arguments = {0};
    for (size_t i = 0; i < expr->operands.count; i++) {
        IrType type = function->parameters.items[i]->type;
        PUSH(printer->arena, arguments,
             goes_by_pointer(printer->names, type)
                 ? address_of(printer, operand(printer, expr, i))
                 : print_as(printer, expr->operands.items[i], type));
    }
    if (takes_result(printer->names, function)) {
        PUSH(printer->arena, arguments, place_for_result(printer, function));
    }
    /* The parentheses keep a macro with arguments, such as isnan, from catching the field. */
    const char *name = function->linkage == LINKAGE_TABLE
                           ? CONCAT(printer->arena, "(", hook_pointer(printer, function), ")")
                           : function_name(printer->names, function);
    const char *text = call_text(printer, name, arguments);
    return goes_by_pointer(printer->names, expr->type) ? struct_at(printer, text)
                                                       : stored_code(printer, text, expr->type);
}

/* self->bb.heat = 0.0f, or self->bb.heat += 0.2f */
static Code assignment(const Printer *printer, const IrExpr *expr)
{
    static const char *const symbols[] = {[OP_ADD] = " += ", [OP_SUBTRACT] = " -= "};
    const char *symbol = expr->kind == IR_UPDATE ? symbols[expr->operation] : " = ";
    if (goes_by_pointer(printer->names, expr->type)) {
        return tight(struct_copy(printer, address_of(printer, operand(printer, expr, 0)),
                                 operand(printer, expr, 1), expr->type));
    }
    const char *place = place_of(printer, expr).text;
    const IrExpr *given = expr->operands.items[1];
    if (prints_c89(printer) && given->kind == IR_CAST && given->type.kind == IR_TYPE_FUNCTION) {
        /* SDCC and cc65 each refuse some casts to a function's type. */
        const char *hook = operand(printer, given, 0).text;
        return tight(
            CONCAT(printer->arena, "etho_copy(&", place, ", &", hook, ", sizeof ", hook, ")"));
    }
    const char *value = print_as(printer, expr->operands.items[1], expr->type);
    if (prints_c89(printer) && is_long(expr->type)) {
        return long_code(CONCAT(printer->arena, "etho_copy64(", place, ", ", value, ")"));
    }
    return code_of(CONCAT(printer->arena, place, symbol, value), BINDS_AS_CHOICE);
}

/* ++self->burst_rounds, or i++ */
static Code count(const Printer *printer, const IrExpr *expr)
{
    const char *symbol = expr->count.by > 0 ? "++" : "--";
    Code place = operand(printer, expr, 0);
    if (place.place) {
        Code by = widened(printer, integer_literal(printer, expr->count.by));
        return long_code(CONCAT(printer->arena, "etho_add64(", place.place, ", ", by.text, ")"));
    }
    Code code = expr->count.gives_old ? tight(CONCAT(printer->arena, place.text, symbol))
                                      : prefix_code(printer, symbol, place);
    code.int_type = place.int_type;
    return code;
}

/* (operand = self->bb.n, operand - a_hook_ask(self)) */
static Code sequence(const Printer *printer, const IrExpr *expr)
{
    IrExprList earlier = {expr->operands.items, expr->operands.count - 1};
    StringList texts = {0};
    EACH (const IrExpr, each, earlier) {
        PUSH(printer->arena, texts, print_expr(printer, each).text);
    }
    return after(printer, text_join(printer->arena, texts, ", "), LAST(expr->operands));
}

static Code print_node(const Printer *printer, const IrExpr *expr)
{
    Arena *arena = printer->arena;
    Names *names = printer->names;
    switch (expr->kind) {
    case IR_CONSTANT:
        return constant_code(printer, expr);
    case IR_TEXT:
        return tight(string_literal(arena, expr->text));
    case IR_RUNTIME_NAME:
        return tight(expr->text);
    case IR_EXTERN:
        return game_constant(printer, expr);
    case IR_MEMBER:
        return record_member(printer, expr);
    case IR_NAME:
        return tight(label_name(names, *expr->label));
    case IR_HOOK_ROW:
        return tight(hook_row(names, expr->callback->hook, expr->callback->is_abort));
    case IR_LOCAL:
        return local_code(printer, expr);
    case IR_IMPLICIT:
        return stored_code(printer, implicit_name(names, expr->implicit), expr->type);
    case IR_VARIABLE:
        return member(printer, expr, variable_path(names, expr->variable));
    case IR_FIELD:
        return member(printer, expr, field_path(names, expr->field));
    case IR_SLOT:
        return member(printer, expr, slot_path(names, expr->slot));
    case IR_FIELD_OFFSET:
        return tight(CONCAT(arena, "ETHO_LOW_BYTE(", public_name(names, "agent"), ", ",
                            field_path(names, expr->field), ")"));
    case IR_HOOK_POINTER:
        return tight(hook_pointer(printer, expr->function));
    case IR_TUNED:
        return tuned(printer, expr);
    case IR_CELL:
        return cell_code(printer, expr);
    case IR_ELEMENT:
        return place_code(
            printer,
            CONCAT(arena, operand(printer, expr, 0).text, "[", operand(printer, expr, 1).text, "]"),
            expr->type);
    case IR_ADDRESS:
        return prefix_code(printer, "&", place_of(printer, expr));
    case IR_DEREFERENCE:
        return dereference(printer, expr);
    case IR_SIZE_OF:
        return prefix_code(printer, "sizeof ", place_of(printer, expr));
    case IR_CAST:
        return cast(printer, expr);
    case IR_RAW: {
        Code raw = operand(printer, expr, 0);
        raw.boxed = NULL;
        return raw;
    }
    case IR_LIST:
        return tight(CONCAT(arena, "{", print_arguments(printer, expr->operands), "}"));
    case IR_NOT:
        return prefix_code(printer, "!", operand(printer, expr, 0));
    case IR_AND:
    case IR_OR:
        return junction(printer, expr);
    case IR_COMPARE:
        return comparison(printer, expr);
    case IR_CHOICE:
        return choice(printer, expr);
    case IR_ARITHMETIC:
        return arithmetic(printer, expr);
    case IR_SATURATE:
        return saturated(printer, operand(printer, expr, 0), expr->limits);
    case IR_CALL:
        return call(printer, expr);
    case IR_RUNTIME_CALL:
        return runtime_call(printer, expr);
    case IR_ASSIGN:
    case IR_UPDATE:
        return assignment(printer, expr);
    case IR_COUNT:
        return count(printer, expr);
    case IR_DISCARD: {
        Code unused = place_of(printer, expr);
        return prefix_code(printer, "(void)", unused.address ? tight(unused.address) : unused);
    }
    case IR_SEQUENCE:
        return sequence(printer, expr);
    }
    UNREACHABLE();
}

Code print_expr(const Printer *printer, const IrExpr *expr)
{
    Code code = print_node(printer, expr);
    code.is_known = expr->is_known;
    code.range = expr->type.range;
    return code;
}
