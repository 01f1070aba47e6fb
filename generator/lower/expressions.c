#include "lower/expressions.h"

#include "base/unreachable.h"
#include "lower/access.h"
#include "lower/curves.h"
#include "lower/hooks.h"
#include "lower/lanes.h"
#include "lower/records.h"
#include "lower/time_values.h"
#include "model/records.h"
#include "model/sameness.h"

typedef struct BoundValue {
    const Expr *let;
    const IrExpr *value;
    const struct BoundValue *outer;
} BoundValue;

const char *for_reals(const Block *out, const char *name)
{
    return arena_format(out->module->arena, "etho_%s%s",
                        has_fixed_numbers(out->model) ? "fixed_" : "", name);
}

const IrExpr *random_stream(const Block *out)
{
    return ir_address(out, ir_field(out, out->plan->storage->rng));
}

const IrExpr *stream_at(Where where)
{
    return where.stream ? ir_address(where.out, where.stream) : random_stream(where.out);
}

const IrExpr *skipped_draw(Where where)
{
    const Block *out = where.out;
    return ir_discard(
        out, ir_runtime_call(out, ir_unsigned_type(4), "etho_draw", IR_ARGS(stream_at(where))));
}

const IrExpr *trigger_is_true(const Block *out, const Variable *trigger)
{
    const TriggerStorage *storage = trigger_storage(out->plan, trigger);
    if (!storage->holds) {
        return ir_compare(out, ir_field(out, storage->left), IS_UNEQUAL, ir_integer(out, 0));
    }
    IrExpr *holds = ir_field(out, storage->holds);
    holds->uses |= trigger->keep == KEEP_ONE_TICK ? USES_TRIGGERS : 0;
    return holds;
}

bool can_observe(const Expr *expr)
{
    if (!expr || !(expr->effects & EFFECT_READS) || (expr->effects & EFFECT_CALLS)) {
        return expr && (expr->effects & EFFECT_CALLS);
    }
    EACH (const Expr, operand, expr->operands) {
        if (can_observe(operand)) {
            return true;
        }
    }
    return expr->kind == EXPR_IN ||
           (expr->kind == EXPR_FORMULA && can_observe(expr->formula->value));
}

/* An exact number has no type of its own, so it is held in whatever has its range. */
static IrType holding_type(Type type, Range range)
{
    IrType held = is_whole(type) ? ir_type(IR_TYPE_INTEGER) : ir_type_of(type);
    held.range = is_whole(type) || type.kind == TYPE_REAL ? range : held.range;
    return held;
}

/* The game may have stored more than a duration's `max`. */
static const IrExpr *variable(const Block *out, const Variable *read)
{
    if (read->is_trigger) {
        return trigger_is_true(out, read);
    }
    const IrExpr *stored = ir_variable(out, read);
    return read->type.most ? ir_saturate(out, stored, type_range(read->type)) : stored;
}

const IrExpr *saturated_to(const Block *out, const IrExpr *value, Type type)
{
    return is_whole(type) ? ir_saturate(out, value, type_range(type)) : value;
}

typedef const IrExpr *Apply(Where where, const Expr *expr, IrExprList operands);
static const IrExpr *operation(Where where, const Expr *expr, Apply *apply);

static IrExprList saturated_parts(const Block *out, Type type, IrExprList parts)
{
    for (size_t i = 0; i < parts.count; i++) {
        parts.items[i] = saturated_to(out, parts.items[i], part_type(type, i));
    }
    return parts;
}

static const IrExpr *construction(Where where, const Expr *expr, IrExprList operands)
{
    return made_of(where.out, expr->type, saturated_parts(where.out, expr->type, operands));
}

/* ---- Constants ---- */

/* As in `distance < reach` with `reach: 4`, where the conversion loses nothing. */
static bool is_named_integer_as_real(const Expr *expr)
{
    const Expr *whole = expr->kind == EXPR_TO_REAL ? expr->operands.items[0] : NULL;
    return whole && whole->kind == EXPR_CONSTANT && whole->type.kind == TYPE_INTEGER &&
           expr->value.real == (double)whole->value.integer;
}

/* ENEMY_SIGHT_RANGE, by its name if the author gave it one */
static const IrExpr *constant(Where where, const Expr *expr)
{
    Block *out = where.out;
    if (is_compound(expr->type)) {
        return expr->value.built ? operation(where, expr->value.built, construction)
                                 : empty_value(out, expr->type);
    }
    if (expr->type.kind == TYPE_TEXT) {
        return ir_constant(out, expr->type, expr->value);
    }
    IrExpr *value = ir_constant(out, expr->type, expr->value);
    const Expr *source = is_named_integer_as_real(expr) ? expr->operands.items[0] : expr;
    value->constant.named = source->kind == EXPR_CONSTANT ? source->constant : NULL;
    return value;
}

/* ---- The order of evaluation ---- */

bool order_shows(unsigned first, unsigned later)
{
    return ((first & EFFECT_CALLS) && (later & (EFFECT_READS | EFFECT_CALLS))) ||
           ((first & EFFECT_READS) && (later & EFFECT_CALLS)) || (first & later & EFFECT_DRAWS);
}

/*     operand = self->bb.ammo */
const IrExpr *spill(Block *out, const char *word, const IrExpr *value, Type type,
                    IrExprList *before)
{
    const IrExpr *temporary = ir_named_temporary(out, word, holding_type(type, value->type.range));
    PUSH(out->module->arena, *before, assignment_of(out, temporary, value));
    return temporary;
}

static const IrExpr *spill_address(Block *out, const IrExpr *address, IrExprList *before)
{
    IrType type = address->type;
    type.count = 0;
    const IrExpr *temporary = ir_temporary(out, type);
    PUSH(out->module->arena, *before, ir_assign(out, temporary, address));
    return temporary;
}

/* C leaves the order of operands open, so one goes to a temporary wherever that could be seen. */
static IrExprList lower_operands(Where where, const Expr *expr, IrExprList *before)
{
    Arena *arena = where.out->module->arena;
    size_t count = expr->operands.count;
    unsigned *later = NEW_ARRAY(arena, unsigned, count + 1);
    for (size_t i = count; i > 1; i--) {
        later[i - 2] = later[i - 1] | expr->operands.items[i - 1]->effects;
    }
    IrExprList values = {0};
    for (size_t i = 0; i < count; i++) {
        const Expr *operand = expr->operands.items[i];
        bool is_out = expr->kind == EXPR_HOOK && expr->hook->params.items[i]->is_out;
        const IrExpr *value = (is_out ? lower_address : lower_expr)(where, operand);
        if (!value->is_known && order_shows(operand->effects, later[i])) {
            value = is_out ? spill_address(where.out, value, before)
                           : spill(where.out, "operand", value, operand->type, before);
        }
        PUSH(arena, values, value);
    }
    return values;
}

/* The middle of `a < b < c`:
 *     (operand = a_hook_ask(self), (void)operand, a < operand && operand < c) */
static const IrExpr *let(Where where, const Expr *expr)
{
    Block *out = where.out;
    const Expr *middle = expr->operands.items[0];
    IrExprList before = {0};
    BoundValue bound = {expr, lower_expr(where, middle), where.bound};
    if (!bound.value->is_known &&
        ((middle->effects & EFFECT_ACTS) || order_shows(middle->effects, expr->effects) ||
         (bound.value->uses & USES_ASSIGNMENT))) {
        bound.value = spill(out, "operand", bound.value, middle->type, &before);
        PUSH(out->module->arena, before, ir_discard(out, bound.value));
    }
    where.bound = &bound;
    return ir_after(out, before, lower_expr(where, expr->operands.items[1]));
}

/* `next_due` asks about the parts of a condition alone, if they neither call nor draw. */
static const IrExpr *bound_value(Where where, const Expr *expr)
{
    const BoundValue *bound = where.bound;
    while (bound && bound->let != expr->let) {
        bound = bound->outer;
    }
    const Expr *value = expr->let->operands.items[0];
    return bound                        ? bound->value
           : where.parameters.count > 0 ? where.parameters.items[value->variable->index]
                                        : lower_expr(where, value);
}

/* ---- Formulas ---- */

/* etho_limit(tuning->sight, 5.0f, 60.0f), or NULL if it is not a float between two limits */
static const IrExpr *limited_float(Where where, const Constant *tuned)
{
    const Block *out = where.out;
    const Tuning *tuning = tuned ? tuned->tuning : NULL;
    if (!tuning || tuning->type.kind != TYPE_REAL || has_fixed_numbers(out->model) ||
        !tuning->min || !tuning->max) {
        return NULL;
    }
    const IrExpr *stored = ir_tuned(out, ir_real_type(), &tuned->name, NULL, IR_NO_ARGS);
    return ir_runtime_call(
        out, stored->type, "etho_limit",
        IR_ARGS(stored, lower_expr(where, tuning->min), lower_expr(where, tuning->max)));
}

/*     static bool enemy_senses_player(const enemy_agent *self)
 *     {
 *         return self->bb.sees || self->ears_state == ENEMY_STATE_EARS_LISTENING; */
static Function *formula_function(Module *module, const Formula *formula)
{
    const char *key = arena_format(module->arena, "formula %s", formula->name.text);
    Function *function = map_get(&module->shared, key);
    if (!function) {
        const Expr *value = formula->value;
        Block *out = ir_begin(module, SECTION_FORMULAS, (Label){.name = &formula->name});
        function = out->function;
        function->doc = formula->name.doc;
        function->only_reads = !(value->effects & EFFECT_ACTS);
        out->origin.span = &formula->name.span;
        Where where = inside(out, NULL);
        EACH (const Variable, parameter, formula->params) {
            const IrExpr *local = ir_parameter(
                out, (Local){.declared = parameter, .type = ir_parameter_type(parameter)});
            PUSH(module->arena, where.parameters, local);
        }
        const IrExpr *result = limited_float(where, formula->tuned);
        result = result ? result : evaluate(where, value);
        function->returns = holding_type(value->type, is_whole(value->type)
                                                          ? expr_range(this_use(out->model), value)
                                                          : result->type.range);
        ir_return(out, result);
        map_put(module->arena, &module->shared, key, ir_finish(out));
    }
    return function;
}

/* guard_apart(self->bb.home, self->bb.heard[i]) */
static const IrExpr *application(Where where, const Expr *call, IrExprList operands)
{
    return ir_call(where.out, formula_function(where.out->module, call->formula), operands);
}

/* A formula's function knows only the agent's own step and random stream. */
static bool depends_on_place(Where where, const Formula *formula)
{
    unsigned effects = formula->value->effects;
    return (effects & EFFECT_ELAPSED) || (where.since && (effects & EFFECT_DT)) ||
           (where.stream && (effects & EFFECT_DRAWS));
}

/* One that depends on the place of use is written out there, and so is an `extern`. */
static const IrExpr *formula(Where where, const Expr *expr)
{
    if (expr->formula->value->kind == EXPR_EXTERN || depends_on_place(where, expr->formula)) {
        return lower_expr(where, expr->formula->value);
    }
    return ir_call(where.out, formula_function(where.out->module, expr->formula), IR_NO_ARGS);
}

/* ---- Operators that may skip operands ---- */

/* self->bb.sees && self->state == ENEMY_STATE_TRACK */
static const IrExpr *logic(Where where, const Expr *expr)
{
    IrExprList parts = {0};
    size_t count = expr->kind == EXPR_IN ? expr->units.count : expr->operands.count;
    for (size_t i = 0; i < count; i++) {
        const IrExpr *part = expr->kind == EXPR_IN ? is_active(where.out, expr->units.items[i])
                                                   : lower_expr(where, expr->operands.items[i]);
        PUSH(where.out->module->arena, parts, part);
    }
    return (expr->kind == EXPR_AND ? ir_all : ir_any)(where.out, parts);
}

/* self->bb.enraged ? 3 : 6 */
static const IrExpr *choice(Where where, const Expr *expr)
{
    const IrExpr *condition = lower_expr(where, expr->operands.items[0]);
    if (condition->is_known) {
        return lower_expr(where, expr->operands.items[ir_is_true(condition) ? 1 : 2]);
    }
    const IrExpr *a = lower_expr(where, expr->operands.items[1]);
    return ir_choice(where.out, condition, a, lower_expr(where, expr->operands.items[2]));
}

/* ---- Operators that evaluate all their operands ---- */

/* guard_hook_move_to(self, &self->chase_memory, self->bb.last_seen) */
static const IrExpr *hook(Where where, const Expr *expr, IrExprList operands)
{
    Block *out = where.out;
    IrExprList arguments = {0};
    if (expr->hook->memory.count > 0) {
        assert(where.holder);
        const Field *memory = storage_of(out->plan, where.holder)->memory;
        PUSH(out->module->arena, arguments, ir_address(out, ir_field(out, memory)));
    }
    EACH (const Variable, parameter, expr->hook->params) {
        assert(operands.items);
        PUSH(out->module->arena, arguments,
             parameter->is_out
                 ? operands.items[parameter->index]
                 : saturated_to(out, operands.items[parameter->index], parameter->type));
    }
    return call_hook(out, callback_of(out->plan, expr->hook), arguments);
}

/* One that cannot vary is settled here, or C compilers would warn of it. */
static const IrExpr *comparison(Where where, const Expr *expr, IrExprList operands)
{
    const Block *out = where.out;
    assert(operands.items);
    const IrExpr *a = operands.items[0];
    const IrExpr *b = operands.items[1];
    Relation relation = relation_of(expr->kind);
    Type type = expr->operands.items[0]->type;
    bool is_float = type.kind == TYPE_REAL && !has_fixed_numbers(out->model);
    unsigned orders = ANY_ORDER;
    if (is_compound(type)) {
        const IrExpr *is_equal = are_alike(out, type, a, b, false);
        return relation == IS_EQUAL ? is_equal : ir_not(out, is_equal);
    }
    if (!is_float && !(expr->effects & EFFECT_ACTS) &&
        (ir_same(a, b) ||
         same_value(this_use(out->model), expr->operands.items[0], expr->operands.items[1]))) {
        orders = IS_EQUAL;
    } else if (is_whole(type) || (type.kind == TYPE_REAL && !is_float)) {
        orders = possible_orders(a->type.range, b->type.range);
    }
    for (size_t i = 0; i < 2 && type.kind == TYPE_INTEGER; i++) {
        if (operands.items[i]->is_known &&
            !mask_allows(this_use(out->model), expr->operands.items[1 - i],
                         operands.items[i]->type.range.low)) {
            orders &= IS_UNEQUAL;
        }
    }
    bool can_vary = (orders & relation) && (orders & ~relation);
    return can_vary ? ir_compare(out, a, relation, b) : ir_truth(out, orders & relation);
}

static Operation operation_of(const Expr *expr)
{
    static const Operation operations[] = {[EXPR_NEGATE] = OP_NEGATE,
                                           [EXPR_ADD] = OP_ADD,
                                           [EXPR_SUBTRACT] = OP_SUBTRACT,
                                           [EXPR_MULTIPLY] = OP_MULTIPLY,
                                           [EXPR_DIVIDE] = OP_DIVIDE,
                                           [EXPR_FLOOR_DIVIDE] = OP_DIVIDE,
                                           [EXPR_MODULO] = OP_MODULO,
                                           [EXPR_MIN] = OP_MIN,
                                           [EXPR_MAX] = OP_MAX,
                                           [EXPR_ABS] = OP_ABS,
                                           [EXPR_CLAMP] = OP_CLAMP,
                                           [EXPR_LERP] = OP_LERP,
                                           [EXPR_REMAP] = OP_REMAP,
                                           [EXPR_FLOOR] = OP_FLOOR,
                                           [EXPR_ROUND] = OP_ROUND,
                                           [EXPR_TO_REAL] = OP_TO_REAL,
                                           [EXPR_RANDOM] = OP_RANDOM,
                                           [EXPR_RANDOM_INT] = OP_RANDOM,
                                           [EXPR_SQRT] = OP_SQRT,
                                           [EXPR_BIT_AND] = OP_BIT_AND,
                                           [EXPR_BIT_OR] = OP_BIT_OR,
                                           [EXPR_BIT_XOR] = OP_BIT_XOR,
                                           [EXPR_BIT_NOT] = OP_BIT_NOT,
                                           [EXPR_SHIFT_LEFT] = OP_SHIFT_LEFT,
                                           [EXPR_SHIFT_RIGHT] = OP_SHIFT_RIGHT};
    assert(expr->kind == EXPR_NEGATE || operations[expr->kind] != OP_NEGATE);
    bool is_seconds = expr->kind == EXPR_TO_REAL && is_time(expr->operands.items[0]->type);
    return is_seconds ? OP_TO_SECONDS : operations[expr->kind];
}

static Range whole_range(const Block *out, const Expr *expr, IrExprList operands)
{
    Range *ranges = NEW_ARRAY(out->module->arena, Range, operands.count);
    for (size_t i = 0; i < operands.count; i++) {
        ranges[i] = operands.items[i]->type.range;
    }
    return result_range(this_use(out->model), expr, ranges, operands.count);
}

/* Between constants, the count of values is worked out here.
 *     (int32_t)etho_draw_below(&self->rng, 600001) + ETHO_MS(300) */
static const IrExpr *draw_between(Where where, const IrExpr *least, Range range)
{
    const Block *out = where.out;
    Range draws = {0, range.high - range.low};
    const IrExpr *draw =
        ir_runtime_call(out, ir_unsigned_type(4), "etho_draw_below",
                        IR_ARGS(stream_at(where), ir_integer(out, draws.high + 1)));
    return ir_calculate(out, ir_cast(out, ir_integer_type(draws), draw), OP_ADD, least);
}

/* A duration over an integer that may be zero. Where neither is negative, it rounds as it does
 * over a fixed-point number, which takes less code.
 *     etho_fixed_time_div(ETHO_MS(600), etho_fixed_from_int(self->bb.level)) */
static const IrExpr *split(const Block *out, IrType type, const IrExpr *time, const IrExpr *parts)
{
    if (!has_fixed_numbers(out->model) || time->type.range.low < 0 ||
        !range_within(parts->type.range, (Range){0, INT16_MAX})) {
        return ir_arithmetic(out, OP_SPLIT, type, IR_ARGS(time, parts));
    }
    IrType real = ir_real_type();
    real.range = (Range){0, parts->type.range.high * FIXED_ONE};
    parts = ir_arithmetic(out, OP_TO_REAL, real, IR_ARGS(parts));
    return ir_arithmetic(out, OP_DIVIDE, type, IR_ARGS(time, parts));
}

/* self->bb.ammo - 1, etho_lerp(a, b, t), etho_random(&self->rng, a, b) */
static const IrExpr *arithmetic(Where where, const Expr *expr, IrExprList operands)
{
    const Block *out = where.out;
    bool is_exact = is_whole(expr->type);
    IrType type = has_range(this_use(out->model), expr->type)
                      ? holding_type(expr->type, whole_range(out, expr, operands))
                      : ir_real_type();
    assert(operands.items);
    const IrExpr *first = operands.items[0];
    if (type.range.low == type.range.high) {
        return is_exact ? ir_integer(out, type.range.low)
                        : ir_constant(out, expr->type, fixed_value(type.range.low));
    }
    if (expr->kind == EXPR_TO_TICKS) {
        return first;
    }
    Operation operation = operation_of(expr);
    if (operation == OP_RANDOM && is_exact && first->is_known && LAST(operands)->is_known &&
        range_within(type.range, (Range){0, INT32_MAX})) {
        return draw_between(where, first, type.range);
    }
    if (operation == OP_RANDOM) {
        return ir_arithmetic(out, operation, type,
                             IR_ARGS(stream_at(where), first, LAST(operands)));
    }
    const IrExpr *last = LAST(operands);
    if (operation == OP_DIVIDE && is_time(expr->type) && ir_is_whole(last->type) &&
        range_within((Range){0, 0}, last->type.range)) {
        return split(out, type, first, last);
    }
    if (operation == OP_MULTIPLY && is_exact && ir_is_real(first->type)) {
        return ir_arithmetic(out, operation, type, IR_ARGS(last, first));
    }
    return ir_arithmetic(out, operation, type, operands);
}

/* If an operator's value is known without its operands, those that draw or call still happen:
 *     ((void)a_hook_ask(self), false) */
static void keep_effects(Where where, const Expr *expr, IrExprList operands, IrExprList *before)
{
    const Block *out = where.out;
    Arena *arena = out->module->arena;
    EACH (const IrExpr, operand, operands) {
        if (!operand->is_known) {
            PUSH(arena, *before, ir_discard(out, operand));
        }
    }
    if (expr->kind == EXPR_RANDOM_INT || expr->kind == EXPR_RANDOM) {
        PUSH(arena, *before, skipped_draw(where));
    }
}

static const IrExpr *operation(Where where, const Expr *expr, Apply *apply)
{
    IrExprList before = {0};
    IrExprList operands = lower_operands(where, expr, &before);
    const IrExpr *value = apply(where, expr, operands);
    if (value->is_known && (expr->effects & EFFECT_ACTS)) {
        keep_effects(where, expr, operands, &before);
    }
    return ir_after(where.out, before, value);
}

const IrExpr *lower_expr(Where where, const Expr *expr)
{
    Block *out = where.out;
    ElapsedTest test = elapsed_test(out->model, expr);
    if (expr->is_constant || test.applies) {
        return test.applies ? elapsed_comparison(where, test) : constant(where, expr);
    }
    if (expr->applied && !depends_on_place(where, expr->applied->formula)) {
        return operation(where, expr->applied, application);
    }
    switch (expr->kind) {
    case EXPR_VARIABLE:
        return variable(out, expr->variable);
    case EXPR_TUNING:
        return ir_tuned(out, ir_type_of(expr->type), &expr->constant->name, NULL, IR_NO_ARGS);
    case EXPR_FORMULA:
        return formula(where, expr);
    case EXPR_EXTERN:
        return ir_extern(out, expr->name, ir_type_of(expr->type));
    case EXPR_INDEX:
        return where.index;
    case EXPR_TARGET:
        return where.target;
    case ACCESS_EXPRS:
        return lower_access(where, expr);
    case EXPR_RECORD:
    case EXPR_LIST:
        return operation(where, expr, construction);
    case EXPR_DT:
        return lower_dt(where, expr->type);
    case EXPR_ELAPSED:
        return lower_elapsed(where);
    case EXPR_LET:
        return let(where, expr);
    case EXPR_BOUND:
        return bound_value(where, expr);
    case EXPR_IN:
    case EXPR_AND:
    case EXPR_OR:
        return logic(where, expr);
    case EXPR_IF:
        return choice(where, expr);
    case EXPR_NOT:
        return ir_not(out, lower_expr(where, expr->operands.items[0]));
    case EXPR_TO_BOOL:
        return ir_compare(out, lower_expr(where, expr->operands.items[0]), IS_UNEQUAL,
                          empty_value(out, expr->operands.items[0]->type));
    case EXPR_CURVE:
        return call_curve(where, expr);
    case EXPR_HOOK:
        return operation(where, expr, hook);
    case EXPR_CHANCE:
    case EXPR_CHANCE_PER:
        return operation(where, expr, lower_chance);
    case COMPARISON_EXPRS:
        return operation(where, expr, comparison);
    case ARITHMETIC_EXPRS:
    case BIT_EXPRS:
    case EXPR_TO_REAL:
    case EXPR_TO_TICKS:
    case EXPR_RANDOM:
    case EXPR_RANDOM_INT:
        return operation(where, expr, arithmetic);
    case UNCHECKED_EXPRS:
    case EXPR_LITERAL:
    case EXPR_CONSTANT:
        break;
    }
    UNREACHABLE();
}

const IrExpr *lower_condition(Where where, const Expr *condition)
{
    return condition ? lower_expr(where, condition) : ir_truth(where.out, true);
}

const IrExpr *evaluate(Where where, const Expr *expr)
{
    return ir_hoist(where.out, lower_expr(where, expr));
}

const IrExpr *evaluate_as(Where where, const Expr *expr, Type type)
{
    return saturated_to(where.out, evaluate(where, expr), type);
}

IrExprList evaluate_parts(Where where, const Expr *record)
{
    IrExprList before = {0};
    IrExprList parts = lower_operands(where, record, &before);
    EACH (const IrExpr, earlier, before) {
        ir_do(where.out, earlier);
    }
    return saturated_parts(where.out, record->type, parts);
}
