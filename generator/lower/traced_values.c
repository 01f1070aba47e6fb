#include "lower/traced_values.h"

#include "base/unreachable.h"
#include "ir/expressions.h"
#include "ir/labels.h"
#include "ir/types.h"
#include "lower/records.h"
#include "model/records.h"

static const IrExpr *member_names(const Block *out, const Enum *enumeration)
{
    Module *module = out->module;
    if (map_add(module->arena, &module->shared,
                arena_format(module->arena, "enum %s", enumeration->name.text))) {
        PUSH(module->arena, module->tracing.enums, enumeration);
    }
    return ir_name(out, member_names_label(enumeration), ir_type(IR_TYPE_VOID));
}

static const IrExpr *wrapped(const Block *out, const char *maker, IrExprList arguments)
{
    return ir_runtime_call(out, ir_runtime_type("etho_value"), maker, arguments);
}

/* ETHO_TEXT("move_to"), which is in flash on AVR */
const IrExpr *traced_name(const Block *out, const char *name)
{
    const IrExpr *text = ir_text(out, name);
    return ir_runtime_call(out, text->type, "ETHO_TEXT", IR_ARGS(text));
}

const IrExpr *traced_word(const Block *out, const char *word)
{
    return wrapped(out, "etho_word_value", IR_ARGS(traced_name(out, word)));
}

/* etho_integer_value(self->bb.ammo) */
const IrExpr *traced_value(const Block *out, Type type, const IrExpr *value)
{
    const Model *model = out->model;
    switch (type.kind) {
    case TYPE_BOOL:
        return wrapped(out, "etho_bool_value", IR_ARGS(value));
    case TYPE_INTEGER:
        return wrapped(out, "etho_integer_value", IR_ARGS(value));
    case TYPE_REAL:
        return wrapped(out, has_fixed_numbers(model) ? "etho_fixed_value" : "etho_float_value",
                       IR_ARGS(value));
    case TYPE_DURATION:
        return wrapped(out, "etho_time_value", IR_ARGS(ir_cast(out, ir_type_of(type), value)));
    case TYPE_HANDLE: {
        bool is_unsigned = type.record->number.is_unsigned;
        const IrExpr *number =
            ir_cast(out, ir_runtime_type(is_unsigned ? "uint64_t" : "int64_t"), value);
        return wrapped(out, is_unsigned ? "etho_unsigned_value" : "etho_integer_value",
                       IR_ARGS(number));
    }
    case TYPE_TEXT:
        return wrapped(out, "etho_text_value", IR_ARGS(value));
    case TYPE_ENUM: {
        const IrExpr *numbers =
            type.enumeration->values
                ? ir_name(out, member_numbers_label(type.enumeration), ir_type(IR_TYPE_VOID))
                : ir_null(out);
        return wrapped(out, "ETHO_ENUM_VALUE",
                       IR_ARGS(member_names(out, type.enumeration), numbers, value));
    }
    case TYPE_POINTER:
    case TYPE_OPAQUE:
        if (type.kind == TYPE_OPAQUE && !model->target.has_stand_ins) {
            return traced_word(out, "?");
        }
        if (type.record && model->target.has_stand_ins) {
            value = ir_runtime_call(out, ir_runtime_type("uintptr_t"), "etho_stand_in_number",
                                    IR_ARGS(value));
        }
        return wrapped(out, "etho_address_value",
                       IR_ARGS(ir_cast(out, ir_runtime_type("uintptr_t"), value)));
    case TYPE_NONE:
    case TYPE_TICKS:
    case TYPE_RECORD:
    case TYPE_ARRAY:
        break;
    }
    UNREACHABLE();
}

/* etho_parts_value(ETHO_TEXT("vec2"), 2), etho_float_value(spot.x), etho_float_value(spot.y) */
void add_traced_values(const Block *out, Type type, const IrExpr *place, IrExprList *values)
{
    if (!is_compound(type)) {
        PUSH(out->module->arena, *values, traced_value(out, type, place));
        return;
    }
    const IrExpr *name = type.record ? traced_name(out, type.record->name.text) : ir_null(out);
    PUSH(out->module->arena, *values,
         wrapped(out, "etho_parts_value",
                 IR_ARGS(name, ir_integer(out, (int64_t)part_count(type)))));
    for (size_t i = 0; i < part_count(type); i++) {
        add_traced_values(out, part_type(type, i), part_of(out, place, type, i), values);
    }
}
