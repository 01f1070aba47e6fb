/* Constants and rates that Q16.16 cannot hold. */
#include "check/warnings/warnings.h"
#include "curves/table.h"

#include <math.h>

static const double TOLERANCE = 0.02;
static const double LEAST = 1.0 / 65536;
static const double MOST = 32768;
static const double WIDEST = 0x1p47; /* inside an expression */
static const double USUAL_STEP = 1.0 / 60;
static const double LONGEST_STEP = 3600;

static bool is_lost(double meant, double held)
{
    return fabs(held - meant) > TOLERANCE * fabs(meant);
}

/* ---- Constants ---- */

/* The result of this one operation, had it not been rounded. */
static double exact_value(const Expr *expr)
{
    if (expr->operands.count == 0) {
        return expr->kind == EXPR_LITERAL ? expr->written : expr->value.real;
    }
    const Expr *first = expr->operands.items[0];
    double a = first->value.real;
    double b = LAST(expr->operands)->value.real;
    switch (expr->kind) {
    case EXPR_TO_REAL:
        return (double)first->value.integer / (first->type.kind == TYPE_DURATION ? 1e6 : 1);
    case EXPR_ADD:
        return a + b;
    case EXPR_SUBTRACT:
        return a - b;
    case EXPR_MULTIPLY:
        return a * b;
    case EXPR_DIVIDE:
        return b == 0 ? 0 : a / b;
    default:
        return expr->value.real;
    }
}

static bool warn_if_lost(Advisor *advisor, const Unit *unit, const Expr *expr, bool is_stored)
{
    double meant = exact_value(expr);
    bool is_too_large = is_stored ? fabs(meant) > MOST : fabs(meant) > WIDEST;
    if (!is_too_large && !is_lost(meant, expr->value.real)) {
        return false;
    }
    double held = is_stored ? table_number(NUMBERS_FIXED, meant) : expr->value.real;
    Diagnostic *warning = WARN(advisor, unit, CODE_PRECISION, expr->span,
                               "in fixed point, %g becomes %g", meant, held);
    diagnostic_help(warning,
                    is_too_large
                        ? "Q16.16 ends at 32768: use a larger unit, or an integer"
                        : "Q16.16 moves in steps of 0.000015: use a smaller unit, so that the "
                          "numbers are larger");
    return true;
}

bool warn_of_lost_constants(Advisor *advisor, const Unit *unit, const Expr *expr, bool is_stored)
{
    bool passes = expr->kind == EXPR_HOOK || expr->kind == EXPR_CURVE || expr->kind == EXPR_RANDOM;
    bool has_warned = false;
    EACH (Expr, operand, expr->operands) {
        has_warned |= warn_of_lost_constants(advisor, unit, operand,
                                             passes || (is_stored && expr->kind == EXPR_IF));
    }
    return has_warned || (expr->is_constant && expr->type.kind == TYPE_REAL &&
                          warn_if_lost(advisor, unit, expr, is_stored));
}

/* ---- Rates ---- */

typedef struct {
    double meant, held;
} Amount;

/* What a product of `dt` and constants comes to in one step. False for any other expression. */
static bool amount_of(const Expr *expr, double step, Amount *amount)
{
    if (expr->is_constant || expr->kind == EXPR_DT) {
        double value = expr->is_constant ? expr->value.real : table_number(NUMBERS_FIXED, step);
        *amount = (Amount){value, value};
        return true;
    }
    Amount a;
    Amount b;
    bool is_product = expr->kind == EXPR_MULTIPLY;
    if ((!is_product && expr->kind != EXPR_DIVIDE) || expr->type.kind != TYPE_REAL ||
        !amount_of(expr->operands.items[0], step, &a) ||
        !amount_of(expr->operands.items[1], step, &b) || b.held == 0) {
        return false;
    }
    *amount = is_product ? (Amount){a.meant * b.meant, round(a.held * b.held / LEAST) * LEAST}
                         : (Amount){a.meant / b.meant, trunc(a.held / b.held / LEAST) * LEAST};
    return true;
}

static void report_lost_rates(Advisor *advisor, const Unit *unit, const Expr *expr, double step)
{
    Amount amount;
    if (!(expr->effects & EFFECT_DT) || (expr->kind == EXPR_DT && is_time(expr->type))) {
        return;
    }
    if (expr->kind == EXPR_FORMULA) {
        report_lost_rates(advisor, unit, expr->formula->value, step);
    } else if (!amount_of(expr, step, &amount)) {
        EACH (Expr, operand, expr->operands) {
            report_lost_rates(advisor, unit, operand, step);
        }
    } else if (fabs(amount.meant) < 1 && is_lost(amount.meant, amount.held)) {
        Diagnostic *warning =
            WARN(advisor, unit, CODE_PRECISION, expr->span,
                 "in fixed point, `%s` is %.0f%% off: in a step of %.3gms it is %.2g, not %.2g",
                 quote_expr(advisor->arena, expr), 100 * fabs(amount.held / amount.meant - 1),
                 1000 * step, amount.held, amount.meant);
        diagnostic_help(warning, "apply it in larger steps, inside `every`, or use a smaller unit");
    }
}

/* In seconds. Where it is not known, that of a common frame rate. */
static double step_at(const Model *model, const Site *site)
{
    Clock clock = model->target.clock;
    double tick = clock.ticks ? step_seconds(clock) : USUAL_STEP;
    if (!site->period) {
        return tick;
    }
    double unit = site->period->type.kind == TYPE_TICKS ? tick : 1e-6;
    double most = site->period->is_constant ? (double)site->period->value.integer
                                            : bounds_of(every_use(model), site->period).most;
    return fmax(tick, fmin(most * unit, LONGEST_STEP));
}

void warn_of_lost_rates(Advisor *advisor, const Site *site)
{
    report_lost_rates(advisor, site->unit, site->expr, step_at(advisor->model, site));
}
