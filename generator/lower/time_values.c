#include "lower/time_values.h"

#include "base/text.h"
#include "etho.h"
#include "lower/lanes.h"

typedef int64_t Conversion(const Model *model, int64_t value);

/* The runtime has a version for 32 bits, and one for 64. */
static const IrExpr *at_clock_rate(const Block *out, const char *name, Conversion *convert,
                                   const IrExpr *value)
{
    Clock clock = out->model->target.clock;
    Range from = value->type.range;
    Range to = {convert(out->model, from.low), convert(out->model, from.high)};
    bool is_long = !range_within(range_hull(from, to), RANGE_OF_UINT32);
    IrExprList arguments = IR_ARGS(is_long ? value : ir_saturate(out, value, RANGE_OF_UINT32),
                                   ir_integer(out, (int64_t)clock.microseconds),
                                   ir_integer(out, (int64_t)clock.ticks));
    return ir_runtime_call(out, ir_unsigned_type(is_long ? 8 : 4),
                           CONCAT(out->module->arena, name, is_long ? "64" : ""), arguments);
}

/* Of a number that is known, or is chosen among such. Otherwise NULL.
 *     self->bb.spells < 2 ? 420 : 300 */
static const IrExpr *known_ticks(const Block *out, const IrExpr *time)
{
    const IrExpr *const *operands = time->operands.items;
    if (time->is_known) {
        return ir_integer(out, ticks_in(out->model, etho_max64(time->type.range.low, 0)));
    }
    if (time->kind == IR_SATURATE && range_within(operands[0]->type.range, time->limits)) {
        return known_ticks(out, operands[0]);
    }
    const IrExpr *a = time->kind == IR_CHOICE ? known_ticks(out, operands[1]) : NULL;
    const IrExpr *b = a ? known_ticks(out, operands[2]) : NULL;
    return b ? ir_choice(out, operands[0], a, b) : NULL;
}

/* etho_divide_up(us * 3, 50000) */
const IrExpr *time_to_ticks(const Block *out, const IrExpr *microseconds)
{
    enum { FEW = 16 };
    Clock clock = out->model->target.clock;
    const IrExpr *known = known_ticks(out, microseconds);
    if (known) {
        return known;
    }
    const IrExpr *parts =
        ir_calculate(out, microseconds, OP_MULTIPLY, ir_integer(out, (int64_t)clock.ticks));
    int64_t most = ticks_in(out->model, microseconds->type.range.high);
    bool is_short = range_within(parts->type.range, (Range){0, INT32_MAX});
    if (most > UINT16_MAX ||
        !(is_short || (clock.ticks == 1 && range_within(parts->type.range, RANGE_OF_UINT32)))) {
        return at_clock_rate(out, "etho_time_to_ticks", ticks_in, microseconds);
    }
    bool are_few = most <= FEW && is_short && clock.microseconds <= INT32_MAX;
    return ir_runtime_call(out, ir_unsigned_type(are_few ? 1 : 2),
                           are_few ? "etho_divide_few" : "etho_divide_up",
                           IR_ARGS(ir_saturate(out, parts, RANGE_OF_UINT32),
                                   ir_integer(out, (int64_t)clock.microseconds)));
}

const IrExpr *whole_step(const Block *out)
{
    const IrExpr *step = ir_implicit(out, USES_STEP);
    return ir_cast(out, step->type, step);
}

/* A timer that counts up, in microseconds. */
static const IrExpr *time_on(const Block *out, const Field *timer)
{
    const IrExpr *count = ir_field(out, timer);
    return timer->in_ticks ? at_clock_rate(out, "etho_ticks_to_time", microseconds_in, count)
                           : count;
}

/* self->chase_elapsed, or 0 while its holder is not active */
const IrExpr *lower_elapsed(Where where)
{
    const Block *out = where.out;
    if (where.presence == HOLDER_INACTIVE) {
        return ir_integer(out, 0);
    }
    const IrExpr *time = time_on(out, storage_of(out->plan, where.holder)->elapsed);
    return where.presence == HOLDER_ACTIVE
               ? time
               : ir_choice(out, is_active(out, where.holder), time, ir_integer(out, 0));
}

/* self->chase_elapsed >= 60 */
const IrExpr *elapsed_comparison(Where where, ElapsedTest test)
{
    const Block *out = where.out;
    const IrExpr *timer = ir_field(out, storage_of(out->plan, where.holder)->elapsed);
    const IrExpr *ticks = ir_integer(out, test.ticks);
    if (where.presence == HOLDER_ACTIVE) {
        return ir_compare(out, timer, test.is_true_until ? IS_LESS : IS_AT_LEAST, ticks);
    }
    const IrExpr *active =
        where.presence == HOLDER_EITHER ? is_active(out, where.holder) : ir_truth(out, false);
    const IrExpr *reached = ir_and(out, active, ir_compare(out, timer, IS_AT_LEAST, ticks));
    return test.is_true_until ? ir_not(out, reached) : reached;
}

static const IrExpr *step(Where where)
{
    const Block *out = where.out;
    const Field *since = where.since;
    if (since && !since->in_ticks && since->alignment < 8) {
        return ir_runtime_call(out, ir_unsigned_type(8), "etho_counted",
                               IR_ARGS(ir_field(out, since), whole_step(out)));
    }
    if (since) {
        return time_on(out, since);
    }
    return has_fixed_clock(out->model) ? ir_duration(out, step_microseconds(out->model))
                                       : ir_implicit(out, USES_STEP);
}

const IrExpr *seconds_of(const Block *out, const IrExpr *microseconds)
{
    IrType type = ir_real_type();
    Range range = microseconds->type.range;
    if (has_fixed_numbers(out->model)) {
        type.range = (Range){etho_wide_seconds(range.low), etho_wide_seconds(range.high)};
    }
    return ir_arithmetic(out, OP_TO_SECONDS, type, IR_ARGS(microseconds));
}

/* etho_to_seconds(step), or under a fixed clock a constant */
const IrExpr *lower_dt(Where where, Type type)
{
    const Block *out = where.out;
    if (is_time(type)) {
        return step(where);
    }
    if (where.since || !has_fixed_clock(out->model)) {
        return seconds_of(out, step(where));
    }
    Clock clock = out->model->target.clock;
    double seconds = step_seconds(clock);
    if (!has_fixed_numbers(out->model)) {
        return ir_real(out, seconds);
    }
    IrExpr *dt = ir_real(out, (double)(int64_t)(seconds * 65536 + 0.5) / 65536);
    if (seconds < 1 && 1000000 % clock.microseconds == 0) {
        dt->constant.rate = (uint32_t)(1000000 / clock.microseconds * clock.ticks);
    }
    return dt;
}

/* etho_chance(&self->rng, etho_odds_of(0.5f))
 * etho_chance_per(&self->rng, etho_odds_of(0.5f), etho_to_us(step), ETHO_MS(1000)) */
const IrExpr *lower_chance(Where where, const Expr *expr, IrExprList operands)
{
    const Block *out = where.out;
    const Expr *p = expr->operands.items[0];
    const IrExpr *odds = ir_runtime_call(out, ir_unsigned_type(4), for_reals(out, "odds_of"),
                                         IR_ARGS(operands.items[0]));
    if (expr->kind == EXPR_CHANCE_PER) {
        const IrExpr *period = ir_saturate(out, operands.items[1], RANGE_OF_TIMER);
        if (!p->is_constant || !period->is_known || !step(where)->is_known) {
            return ir_runtime_test(out, "etho_chance_per",
                                   IR_ARGS(stream_at(where), odds, step(where), period));
        }
        etho_odds once = has_fixed_numbers(out->model)
                             ? etho_fixed_odds_of(etho_fixed_saturate(p->value.raw))
                             : etho_odds_of((float)p->value.real);
        odds = ir_integer(
            out, etho_odds_per(once, step_microseconds(out->model), period->type.range.low));
    }
    return ir_runtime_test(out, "etho_chance", IR_ARGS(stream_at(where), odds));
}
