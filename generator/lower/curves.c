#include "lower/curves.h"

#include "base/text.h"
#include "curves/table.h"
#include "ir/labels.h"
#include "lower/time_values.h"
#include "model/keywords.h"

#include <math.h>

static const char *key_of_curve(const Module *module, const Curve *curve)
{
    return arena_format(module->arena, "curve %s", curve->name.text);
}

/* As its table has it: under fixed point, raw. */
static const IrExpr *end_of_domain(const Block *out, double x)
{
    return has_fixed_numbers(out->model) ? ir_integer(out, (int64_t)(x * FIXED_ONE))
                                         : ir_real(out, x);
}

/* The game may have stored any count. */
static const IrExpr *row_count(const Block *out, const Curve *curve)
{
    if (!curve->is_tunable) {
        return ir_integer(out, (int64_t)curve->table->rows.count);
    }
    return ir_saturate(out, ir_tuned(out, ir_unsigned_type(4), &curve->name, "count", IR_NO_ARGS),
                       (Range){1, (int64_t)most_rows(out->model, curve)});
}

/* tuning->aim.rows[0].x, as its table has it */
static const IrExpr *tuned_end(const Block *out, const Curve *curve, bool is_last)
{
    const IrExpr *row =
        is_last ? ir_calculate(out, row_count(out, curve), OP_SUBTRACT, ir_integer(out, 1))
                : ir_integer(out, 0);
    IrType type = has_fixed_numbers(out->model) ? ir_integer_type(RANGE_OF_INT32) : ir_real_type();
    return ir_tuned(out, type, &curve->name, "rows", IR_ARGS(row));
}

static bool loops(const Curve *curve)
{
    return curve->before != WRAP_CLAMP || curve->after != WRAP_CLAMP;
}

/*     if (x < 0.0f || x > 24.0f) {
 *         x = etho_loop(x, 0.0f, 24.0f);
 *     } */
static void wrap_into_domain(Block *out, const Curve *curve, const IrExpr *x, const IrExpr *first,
                             const IrExpr *last)
{
    const IrExpr *never = ir_truth(out, false);
    const IrExpr *is_wide =
        curve->is_tunable ? ir_compare(out, first, IS_LESS, last) : ir_truth(out, true);
    CurveWrap before = curve->is_tunable ? curve->before : curve->table->before;
    CurveWrap after = curve->is_tunable ? curve->after : curve->table->after;
    Chain chain = {out, false};
    for (CurveWrap wrap = WRAP_LOOP; wrap <= WRAP_PING_PONG; wrap++) {
        const IrExpr *is_outside =
            ir_any(out, IR_ARGS(before == wrap ? ir_compare(out, x, IS_LESS, first) : never,
                                after == wrap ? ir_compare(out, x, IS_GREATER, last) : never));
        const char *word = curve_wrap_words[wrap];
        const char *name = ir_is_real(x->type) ? for_reals(out, word)
                                               : CONCAT(out->module->arena, "etho_time_", word);
        if (!ir_is_false(is_outside)) {
            chain_if(&chain, ir_and(out, is_wide, is_outside));
            ir_set(out, x, ir_runtime_call(out, x->type, name, IR_ARGS(x, first, last)));
        }
    }
    chain_end(&chain);
}

/*     return etho_cubic_curve(by_angle_table, 3, x); */
static Function *curve_function(Module *module, const Curve *curve)
{
    static const char *const evaluators[] = {[TABLE_STEP] = "step_curve",
                                             [TABLE_LINEAR] = "linear_curve",
                                             [TABLE_CUBIC] = "cubic_curve"};
    Label label = public_label("curve");
    label.name = &curve->name;
    Block *out = ir_begin(module, SECTION_CURVES, label);
    out->function->linkage = LINKAGE_PUBLIC;
    out->function->returns = ir_real_type();
    const IrExpr *x = ir_parameter(out, (Local){"x", .type = ir_real_type()});
    const IrExpr *table = ir_name(out, curve_table_label(curve), ir_type(IR_TYPE_VOID));
    const IrExpr *rows = row_count(out, curve);
    const IrExpr *first = end_of_domain(out, curve->table->first);
    const IrExpr *last = end_of_domain(out, curve->table->last);
    if (curve->is_tunable) {
        table = ir_tuned(out, table->type, &curve->name, "rows", IR_NO_ARGS);
    }
    if (curve->is_tunable && loops(curve)) {
        first = tuned_end(out, curve, false);
        last = tuned_end(out, curve, true);
        first = ir_declare(out, (Local){"first", .type = ir_const(first->type), .initial = first});
        last = ir_declare(out, (Local){"last", .type = ir_const(last->type), .initial = last});
    }
    wrap_into_domain(out, curve, x, first, last);
    ir_return(out, ir_runtime_call(out, x->type, for_reals(out, evaluators[curve->table->kind]),
                                   IR_ARGS(table, rows, x)));
    return ir_finish(out);
}

void lower_curves(Module *module)
{
    EACH (const Curve, curve, module->plan->model->curves) {
        PUSH(module->arena, module->curves, curve_function(module, curve));
        map_put(module->arena, &module->shared, key_of_curve(module, curve), LAST(module->curves));
    }
}

static const IrExpr *curve_at_real(const Block *out, const Curve *curve, const IrExpr *x)
{
    return ir_call(out, map_get(&out->module->shared, key_of_curve(out->module, curve)),
                   IR_ARGS(x));
}

/* ---- A curve that loops over time ----
 *
 * A real loses its fraction as it grows, and the curve would stick. So an argument that is made
 * from a duration is worked out as a duration, and its whole turns are taken off that. */

static int64_t millionths(double x)
{
    return (int64_t)round(fmax(fmin(x, 1e12), -1e12) * 1e6);
}

/* As the author wrote it. */
static Range domain_in_time(const Curve *curve)
{
    return curve_has_shape(curve)
               ? (Range){millionths(curve->shape.first), millionths(curve->shape.last)}
               : (Range){millionths(curve->keys.items[0]->at), millionths(LAST(curve->keys)->at)};
}

static Expr *as_duration(Arena *arena, const Expr *like, ExprKind kind, Expr *a, Expr *b)
{
    Expr *expr = NEW(arena, Expr);
    *expr = (Expr){.kind = kind, .type.kind = TYPE_DURATION, .effects = like->effects};
    PUSH(arena, expr->operands, a);
    PUSH(arena, expr->operands, b);
    return expr;
}

/* `1s * real` */
static Expr *that_many_seconds(Arena *arena, Expr *real)
{
    Expr *time = NEW(arena, Expr);
    *time = (Expr){.kind = EXPR_LITERAL, .type.kind = TYPE_DURATION, .is_constant = true};
    time->value.integer = millionths(real->is_constant ? real->value.real : 1);
    return real->is_constant ? time : as_duration(arena, real, EXPR_MULTIPLY, time, real);
}

/* The duration whose seconds `real` is, or NULL if it is not made from one that varies. A float
 * that a formula's call takes or gives stays a float, whether or not the call is written out. */
static Expr *duration_behind(Arena *arena, const Expr *real)
{
    ExprKind kind = real->kind;
    Expr *const *operands = real->operands.items;
    if (real->is_constant || real->is_enclosed) {
        return NULL;
    }
    if (kind == EXPR_FORMULA) {
        return duration_behind(arena, real->formula->value);
    }
    if (kind == EXPR_TO_REAL) {
        return is_time(operands[0]->type) ? operands[0] : NULL;
    }
    if (kind != EXPR_ADD && kind != EXPR_SUBTRACT && kind != EXPR_MULTIPLY && kind != EXPR_DIVIDE) {
        return NULL;
    }
    Expr *a = duration_behind(arena, operands[0]);
    if (kind == EXPR_DIVIDE || (kind == EXPR_MULTIPLY && a)) {
        return a ? as_duration(arena, real, kind, a, operands[1]) : NULL;
    }
    Expr *b = duration_behind(arena, operands[1]);
    if (kind == EXPR_MULTIPLY || (!a && !b)) {
        return b ? as_duration(arena, real, kind, operands[0], b) : NULL;
    }
    return as_duration(arena, real, kind, a ? a : that_many_seconds(arena, operands[0]),
                       b ? b : that_many_seconds(arena, operands[1]));
}

/*     const int64_t last = etho_time_mul(ETHO_MS(1000), tuning->light.rows[3].x); */
static const IrExpr *end_in_time(Block *out, const Curve *curve, bool is_last)
{
    if (!curve->is_tunable) {
        return ir_duration(out, is_last ? domain_in_time(curve).high : domain_in_time(curve).low);
    }
    IrType wide = ir_integer_type(EVERY_INTEGER);
    const char *times = has_fixed_numbers(out->model) ? "etho_wide_time_mul" : "etho_time_mul";
    const IrExpr *end = ir_runtime_call(
        out, wide, times, IR_ARGS(ir_duration(out, millionths(1)), tuned_end(out, curve, is_last)));
    return ir_declare(out,
                      (Local){is_last ? "last" : "first", .type = ir_const(wide), .initial = end});
}

/*     static float town_curve_light_at_time(int64_t us)
 *     {
 *         if (us > ETHO_MS(24000)) { us = etho_time_loop(us, 0, ETHO_MS(24000)); }
 *         return town_curve_light(etho_signed_seconds(us)); */
static Function *time_function(Module *module, const Curve *curve)
{
    const char *key = CONCAT(module->arena, key_of_curve(module, curve), " at time");
    Function *function = map_get(&module->shared, key);
    if (!function) {
        Label label = {.verb = "curve", .name = &curve->name, .link = "at_time"};
        Block *out = ir_begin(module, SECTION_FORMULAS, label);
        const IrExpr *us = ir_parameter(out, (Local){"us", .type = ir_integer_type(EVERY_INTEGER)});
        out->function->returns = ir_real_type();
        const IrExpr *first = end_in_time(out, curve, false);
        wrap_into_domain(out, curve, us, first, end_in_time(out, curve, true));
        ir_return(out, curve_at_real(out, curve, seconds_of(out, us)));
        function = ir_finish(out);
        map_put(module->arena, &module->shared, key, function);
    }
    return function;
}

/* town_curve_light(self->bb.hour) */
const IrExpr *call_curve(Where where, const Expr *call)
{
    const Block *out = where.out;
    const Curve *curve = call->curve;
    const Expr *x = call->operands.items[0];
    Range domain = domain_in_time(curve);
    const Expr *time = loops(curve) && (curve->is_tunable || domain.low < domain.high)
                           ? duration_behind(out->module->arena, x)
                           : NULL;
    const IrExpr *y =
        time ? ir_call(out, time_function(out->module, curve), IR_ARGS(lower_expr(where, time)))
             : curve_at_real(out, curve, lower_expr(where, x));
    return has_fixed_numbers(out->model)
               ? ir_known_within(out, y, result_range(this_use(out->model), call, NULL, 0))
               : y;
}
