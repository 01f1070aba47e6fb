#include "lower/rhythms.h"

#include "etho.h"
#include "ir/walk.h"
#include "lower/time_values.h"
#include "lower/timers.h"

static Tempo tempo(const Block *out, const Periodic *periodic)
{
    return tempo_of(out->model, periodic->length);
}

/* In the timer's own units. */
static const IrExpr *evaluate_period(Where where, const Periodic *periodic)
{
    const Block *out = where.out;
    const IrExpr *length = ir_saturate(out, evaluate(where, periodic->length), RANGE_OF_TIMER);
    return ir_calculate(out, length, OP_MULTIPLY, ir_integer(out, tempo(out, periodic).scale));
}

/* NULL if it has to be evaluated. */
static const IrExpr *held_period(const Block *out, const Periodic *periodic)
{
    if (!periodic->length->is_constant) {
        return periodic->period ? ir_field(out, periodic->period) : NULL;
    }
    int64_t period = tempo(out, periodic).period.high;
    return periodic->timer->in_ticks ? ir_integer(out, period) : ir_duration(out, period);
}

static size_t count_draws(const Expr *expr)
{
    if (!(expr->effects & EFFECT_DRAWS) || expr->kind == EXPR_FORMULA) {
        return expr->effects & EFFECT_DRAWS ? count_draws(expr->formula->value) : 0;
    }
    size_t count = expr->kind == EXPR_RANDOM || expr->kind == EXPR_RANDOM_INT ||
                   expr->kind == EXPR_CHANCE || expr->kind == EXPR_CHANCE_PER;
    EACH (const Expr, operand, expr->operands) {
        count += count_draws(operand);
    }
    return count;
}

/*     self->eyes_period = (uint32_t)etho_random_int32(&self->rng, ETHO_MS(2000), ETHO_MS(5000));
 * A period that can also change only sets its draws aside, and makes them again in each tick:
 *     self->walk_dice = self->rng;
 *     (void)etho_draw(&self->rng); */
void draw_period(Where where, const Periodic *periodic)
{
    Block *out = where.out;
    if (periodic->period) {
        ir_set(out, ir_field(out, periodic->period), evaluate_period(where, periodic));
    } else if (periodic->dice) {
        ir_set(out, ir_field(out, periodic->dice), ir_field(out, out->plan->storage->rng));
        for (size_t draws = count_draws(periodic->length); draws > 0; draws--) {
            ir_do(out, skipped_draw(where));
        }
    }
}

/*     period = etho_max64(etho_time_div(ETHO_MS(600), self->bb.speed), 0); */
static const IrExpr *follow_period(Where where, const Periodic *periodic)
{
    Block *out = where.out;
    const IrExpr *drawn = periodic->dice ? ir_field(out, periodic->dice) : NULL;
    where.stream = drawn ? ir_named_temporary(out, "dice", drawn->type) : NULL;
    where.out = ir_piece(out);
    const IrExpr *value = evaluate_period(where, periodic);
    Range range = range_hull(tempo(out, periodic).period, (Range){0, 1});
    const IrExpr *period = ir_declare(out, (Local){"period", .type = ir_integer_type(range)});
    ir_set(where.out, period, value);
    /* Each draw may stand in a branch that is never taken. */
    if (drawn && ir_mentions(where.out->statements, where.stream->local)) {
        ir_set(out, where.stream, drawn);
    }
    ir_run(out, where.out);
    return period;
}

/* The timer begins partway, so that it is up after the offset. An endless period takes none.
 *     self->eyes_every = (uint32_t)etho_mod32(-etho_random_int32(...), ETHO_MS(200)); */
static void apply_offset(Where where, const Periodic *periodic)
{
    Block *out = where.out;
    const Field *timer = periodic->timer;
    if (!timer) {
        ir_do(out, ir_discard(out, evaluate(where, periodic->offset)));
        return;
    }
    const IrExpr *period = held_period(out, periodic);
    period = period ? period : follow_period(where, periodic);
    const IrExpr *offset = timer_setting(where, periodic->offset);
    const IrExpr *one = ir_integer(out, 1);
    const IrExpr *place = ir_field(out, timer);
    if (timer->kind == FIELD_COUNTDOWN) {
        offset = ir_calculate(out, offset, OP_SUBTRACT, one);
        ir_set(out, place,
               ir_calculate(out, ir_calculate(out, offset, OP_MODULO, period), OP_ADD, one));
    } else {
        offset =
            ir_calculate(out, offset, OP_MULTIPLY, ir_integer(out, etho_max64(timer->stride, 1)));
        Range before = {-offset->type.range.high, -offset->type.range.low};
        offset = ir_arithmetic(out, OP_NEGATE, ir_integer_type(before), IR_ARGS(offset));
        ir_set(out, place, ir_calculate(out, offset, OP_MODULO, period));
    }
    if (period->type.range.high == ETHO_NEVER) {
        Block *whole = ir_piece(out);
        ir_set(whole, place, timer->kind == FIELD_COUNTDOWN ? period : ir_integer(out, 0));
        ir_run_if(out,
                  period->is_known
                      ? ir_truth(out, true)
                      : ir_compare(out, period, IS_EQUAL, ir_duration(out, ETHO_NEVER)),
                  whole);
    }
}

/* `at_start` begins with the period already up, where it can.
 *     self->eyes_every = 0; */
void start_periodic(Where where, const Periodic *periodic, bool at_start)
{
    Block *out = where.out;
    draw_period(where, periodic);
    if (periodic->is_new) {
        ir_set(out, ir_field(out, periodic->is_new), ir_truth(out, at_start));
    }
    if (periodic->offset) {
        apply_offset(where, periodic);
    } else if (periodic->timer) {
        bool is_full = !periodic->is_new && at_start == (periodic->timer->kind == FIELD_COUNTUP);
        ir_set(out, ir_field(out, periodic->timer),
               is_full ? held_period(out, periodic) : ir_integer(out, 0));
    }
    clear_field(out, periodic->since);
}

/* self->eyes_every >= ETHO_MS(200) */
Beat look_at_beat(Where where, const Periodic *periodic)
{
    const Block *out = where.out;
    const Field *timer = periodic->timer;
    if (!timer) {
        return (Beat){periodic, .is_due = ir_truth(out, true)};
    }
    const IrExpr *period = held_period(out, periodic);
    period = period ? period : follow_period(where, periodic);
    const IrExpr *is_up = timer->kind == FIELD_COUNTDOWN
                              ? has_run_out(out, timer)
                              : ir_compare(out, ir_field(out, timer), IS_AT_LEAST, period);
    const IrExpr *is_new =
        periodic->is_new ? ir_field(out, periodic->is_new) : ir_truth(out, false);
    return (Beat){periodic, period, ir_any(out, IR_ARGS(is_up, is_new))};
}

static const IrExpr *remainder_of(const Block *out, Beat beat)
{
    const Periodic *periodic = beat.periodic;
    const Field *timer = periodic->timer;
    const IrExpr *passed = ir_field(out, timer);
    if (!timer->in_ticks && timer->alignment < 8) {
        const IrExpr *period = ir_saturate(out, beat.period, RANGE_OF_UINT32);
        return ir_runtime_call(out, passed->type, "etho_remainder",
                               IR_ARGS(passed, whole_step(out), period));
    }
    bool is_just_past = timer->in_ticks && held_period(out, periodic) && !periodic->is_new &&
                        tempo(out, periodic).period.low >= timer->stride;
    return is_just_past
               ? ir_arithmetic(out, OP_SUBTRACT, passed->type, IR_ARGS(passed, beat.period))
               : ir_calculate(out, passed, OP_MODULO, beat.period);
}

/*     self->eyes_every = etho_remainder(self->eyes_every, step, ETHO_MS(200)); */
void take_beat(Block *out, Beat beat)
{
    const Field *timer = beat.periodic->timer;
    clear_field(out, beat.periodic->is_new);
    if (timer) {
        ir_set(out, ir_field(out, timer),
               timer->kind == FIELD_COUNTDOWN ? beat.period : remainder_of(out, beat));
    }
}

const IrExpr *left_of_period(Block *out, const Periodic *periodic)
{
    const Field *timer = periodic->timer;
    const IrExpr *period = held_period(out, periodic);
    if (!period && (periodic->length->effects & (EFFECT_ACTS | EFFECT_DT))) {
        return NULL;
    }
    period = period ? period : evaluate_period(inside(out, timer->unit), periodic);
    return left_until(out, timer, period);
}
