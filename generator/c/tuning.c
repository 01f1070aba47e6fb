#include "c/tuning.h"

#include "base/json.h"
#include "c/c89.h"
#include "c/curve_tables.h"
#include "c/literals.h"
#include "c/types.h"
#include "curves/table.h"
#include "ir/types.h"
#include "model/describe.h"
#include "model/ranges.h"

#include <math.h>

static double written_number(const Expr *value)
{
    return value->value.real + (double)value->value.integer / (is_time(value->type) ? 1e6 : 1);
}

static Bounds enum_bounds(const Enum *enumeration)
{
    Bounds bounds = {INFINITY, -INFINITY};
    for (size_t i = 0; i < enumeration->members.count; i++) {
        double value = (double)member_value(enumeration, i);
        bounds = (Bounds){fmin(bounds.least, value), fmax(bounds.most, value)};
    }
    return bounds;
}

/* As they are written, and in seconds for a duration. */
static Bounds tuning_bounds(const Model *model, const Constant *constant)
{
    const Tuning *tuning = constant->tuning;
    Type type = tuning->type;
    Bounds bounds = type.enumeration ? enum_bounds(type.enumeration) : (Bounds){0, 1};
    if (is_whole(type)) {
        double unit = is_time(type) ? 1e6 : 1;
        bounds =
            (Bounds){(double)type_range(type).low / unit, (double)type_range(type).high / unit};
    } else if (type.kind == TYPE_REAL) {
        bounds = has_fixed_numbers(model) ? (Bounds){-32768, 32767} : (Bounds){-3.4e38, 3.4e38};
    }
    return (Bounds){tuning->min ? written_number(tuning->min) : bounds.least,
                    tuning->max ? written_number(tuning->max) : bounds.most};
}

static const char *kind_of(const Names *names, Type type)
{
    return type.kind == TYPE_REAL   ? (has_fixed_numbers(names->model) ? "FIXED" : "FLOAT")
           : type.kind == TYPE_ENUM ? kind_of(names, type.enumeration->stored)
           : type.kind == TYPE_INTEGER
               ? arena_format(names->arena, "%sINT%d", type.is_unsigned ? "U" : "", type.bits)
               : upper_case(names->arena, describe_type(names->arena, type));
}

static const char *value_doc(Arena *arena, const Constant *constant)
{
    const Tuning *tuning = constant->tuning;
    const char *min = tuning->min ? describe_value(arena, tuning->min) : NULL;
    const char *max = tuning->max ? describe_value(arena, tuning->max) : NULL;
    const char *range = min && max ? CONCAT(arena, "From ", min, " to ", max, ".")
                        : min      ? CONCAT(arena, "At least ", min, ".")
                        : max      ? CONCAT(arena, "At most ", max, ".")
                                   : NULL;
    return text_join_present(arena, " ", (const char *[]){constant->name.doc, range}, 2);
}

static const char *bound_text(Arena *arena, Type type, double bound)
{
    return arena_format(arena, type.kind == TYPE_REAL ? "%.8g" : "%.16g", bound);
}

static json_t *value_to_json(Names *names, const Constant *constant)
{
    Arena *arena = names->arena;
    Printer printer = {.arena = arena, .names = names};
    Type type = constant->tuning->type;
    IrType stored = ir_type_of(type);
    bool is_struct = is_time(type) || (type.kind == TYPE_REAL && has_fixed_numbers(names->model));
    json_t *values = json_array();
    EACH (const Preset, preset, names->model->presets) {
        const Expr *value = preset_value(preset, constant);
        Code code = value_literal(&printer, stored, value->value);
        json_add_string(values,
                        prints_c89(&printer)
                            ? finished_line(&printer, boxed_text(&printer, code, stored.kind),
                                            (Origin){.span = &constant->name.span}, &(Rooms){0})
                        : is_struct ? CONCAT(arena, "{", code.text, "}")
                                    : code.text);
    }
    Bounds bounds = tuning_bounds(names->model, constant);
    const char *field = field_name(names, constant->name);
    return json_pack("{ss ss ss ss ss ss ss so}", "name", constant->name.text, "field", field,
                     "declaration", c_declaration(names, stored, field), "doc",
                     value_doc(arena, constant), "kind", kind_of(names, type), "min",
                     bound_text(arena, type, bounds.least), "max",
                     bound_text(arena, type, bounds.most), "values", values);
}

static json_t *tunable_curve_to_json(Names *names, const Curve *curve)
{
    json_t *tables = json_array();
    EACH (const Preset, preset, names->model->presets) {
        json_array_append_new(tables, curve_rows_to_json(names, preset_curve(preset, curve)));
    }
    return json_pack("{ss ss ss? ss ss si sI so}", "name", curve->name.text, "field",
                     field_name(names, curve->name), "doc", curve->name.doc, "row_type",
                     curve_row_type(names->arena, curve), "kind",
                     curve->table->kind == TABLE_CUBIC ? "KNOTS" : "POINTS", "min", 1, "max",
                     (json_int_t)most_rows(names->model, curve), "tables", tables);
}

json_t *tuning_to_json(Names *names)
{
    const Model *model = names->model;
    if (!has_tuning(model)) {
        return json_null();
    }
    json_t *values = json_array();
    json_t *curves = json_array();
    json_t *presets = json_array();
    EACH (const Constant, constant, model->tuning) {
        json_array_append_new(values, value_to_json(names, constant));
    }
    EACH (const Curve, curve, model->tunable_curves) {
        json_array_append_new(curves, tunable_curve_to_json(names, curve));
    }
    EACH (const Preset, preset, model->presets) {
        json_add_string(presets, declared_name(names, "tuning", preset->name));
    }
    return json_pack("{so so so}", "values", values, "curves", curves, "presets", presets);
}
