#include "lower/timers.h"

#include "etho.h"
#include "lower/time_values.h"
#include "model/describe.h"

void clear_field(Block *out, const Field *field)
{
    if (field) {
        ir_set(out, ir_field(out, field),
               field->kind == FIELD_FLAG ? ir_truth(out, false) : ir_integer(out, 0));
    }
}

static bool converts(const Model *model, const Expr *duration)
{
    return has_fixed_clock(model) && duration->type.kind == TYPE_DURATION;
}

const IrExpr *timer_setting(Where where, const Expr *duration)
{
    Block *out = where.out;
    if (converts(out->model, duration) && duration->is_constant) {
        return ir_integer(out, timer_limit(out->model, duration));
    }
    const IrExpr *value = ir_saturate(out, evaluate(where, duration), RANGE_OF_TIMER);
    return converts(out->model, duration) ? time_to_ticks(out, value) : value;
}

/*     self->lose_after = ETHO_MS(3000);
 *     self->lose_after = 180; under a fixed clock */
void start_timer(Where where, const Field *timer, const Expr *duration)
{
    Block *out = where.out;
    const IrExpr *setting = timer_setting(where, duration);
    Stmt *start = ir_set(out, ir_field(out, timer), setting);
    if (converts(out->model, duration) && (setting->is_known || setting->kind == IR_CHOICE)) {
        start->comment = describe_expr(out->module->arena, duration);
    }
}

const IrExpr *has_run_out(const Block *out, const Field *timer)
{
    return ir_compare(out, ir_field(out, timer), IS_EQUAL, ir_integer(out, 0));
}

/* etho_max32(15 - self->eyes_every, 0) */
const IrExpr *left_until(const Block *out, const Field *timer, const IrExpr *end)
{
    const IrExpr *left = ir_calculate(out, end, OP_SUBTRACT, ir_field(out, timer));
    if (timer->stride > 1) {
        left = ir_calculate(out, left, OP_ADD, ir_integer(out, timer->stride - 1));
        left = ir_calculate(out, left, OP_DIVIDE, ir_integer(out, timer->stride));
    }
    return ir_saturate(out, left, RANGE_OF_TIMER);
}

/*     if (self->lose_after != 0) { self->lose_after--; } */
static void count_tick(Block *out, const Field *timer, const IrExpr *place)
{
    if (timer->kind == FIELD_COUNTDOWN) {
        ir_if(out, ir_compare(out, place, IS_UNEQUAL, ir_integer(out, 0)));
        ir_do(out, ir_count(out, place, -1));
    } else if (timer->stride == 1) {
        const IrExpr *end =
            timer->alignment < 8 ? ir_greatest(out, place->type) : ir_integer(out, ETHO_NEVER - 1);
        ir_if(out, ir_compare(out, place, IS_UNEQUAL, end));
        ir_do(out, ir_count(out, place, 1));
    } else {
        int64_t most = etho_min64(place->type.range.high, ETHO_NEVER - 1);
        ir_if(out, ir_compare(out, place, IS_AT_MOST, ir_integer(out, most - timer->stride)));
        ir_set(out, place,
               ir_arithmetic(out, OP_ADD, ir_integer_type((Range){0, most}),
                             IR_ARGS(place, ir_integer(out, timer->stride))));
    }
    ir_end(out);
}

static const IrExpr *short_step(const Block *out)
{
    return ir_runtime_call(out, ir_unsigned_type(4), "etho_short_time", IR_ARGS(whole_step(out)));
}

static bool takes_short_step(const Field *timer)
{
    return !timer->in_ticks && timer->alignment < 8;
}

/*     self->lose_after = etho_count_down(self->lose_after, us); */
static void advance(Block *out, const Field *timer, const IrExpr *place, const IrExpr *us)
{
    bool counts_down = timer->kind == FIELD_COUNTDOWN;
    bool is_long = timer->alignment == 8;
    /* A crowd would mispredict the test, which is the smaller code. */
    if (timer->in_ticks && (wants_small(out->model) || !counts_down || is_long)) {
        count_tick(out, timer, place);
        return;
    }
    const char *name = counts_down ? (is_long ? "etho_count_down64" : "etho_count_down")
                                   : (is_long ? "etho_count_up64" : "etho_count_up");
    const IrExpr *step = timer->in_ticks ? ir_integer(out, 1) : is_long ? whole_step(out) : us;
    ir_set(out, place,
           ir_runtime_call(out, ir_unsigned_type(is_long ? 8 : 4), name, IR_ARGS(place, step)));
}

void advance_timer(Block *out, const Field *timer, const IrExpr *place)
{
    advance(out, timer, place, short_step(out));
}

/*     const uint32_t us = etho_short_time(step); */
void advance_timers(Block *out, SlotList timers)
{
    size_t short_ones = 0;
    EACH (const Slot, slot, timers) {
        short_ones += !slot->is_left_to_units && takes_short_step(slot->fields.items[0]);
    }
    const IrExpr *us = short_step(out);
    if (short_ones > 1) {
        us = ir_declare(out, (Local){"us", .type = ir_const(us->type), .initial = us});
    }
    EACH (const Slot, slot, timers) {
        if (!slot->is_left_to_units) {
            advance(out, slot->fields.items[0], ir_slot(out, slot), us);
        }
    }
}
