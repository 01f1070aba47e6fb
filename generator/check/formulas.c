#include "check/checker.h"

#include "base/limits.h"
#include "model/describe.h"
#include "model/ranges.h"

#include <assert.h>

/* The `let`s around the term that is being copied, innermost first. */
typedef struct Renaming {
    const Expr *original, *copy;
    const struct Renaming *outer;
} Renaming;

bool calls_formula(const Checker *checker, const Expr *call)
{
    const Symbol *symbol = map_get(&checker->values, call->name);
    return symbol && has_parameters(symbol);
}

Expr *check_parameter(Checker *checker, Expr *bound)
{
    Type type = bound->let->operands.items[0]->type;
    return type.kind == TYPE_NONE ? give_up(bound) : settle(checker, bound, type);
}

static Expr *write_out(Checker *checker, const Expr *term, ExprList arguments, const Renaming *lets)
{
    const Renaming *binder = lets;
    while (term->kind == EXPR_BOUND && binder && binder->original != term->let) {
        binder = binder->outer;
    }
    if (term->kind == EXPR_BOUND && !binder) {
        assert(arguments.items); /* a formula that names a parameter has been given one */
        return arguments.items[term->let->operands.items[0]->variable->index];
    }
    Expr *copy = COPY(checker->arena, term);
    copy->operands = (ExprList){0};
    if (term->kind == EXPR_BOUND) {
        copy->let = binder->copy;
    }
    copy->applied = NULL;
    Renaming own = {term, copy, lets};
    EACH (const Expr, operand, term->operands) {
        PUSH(checker->arena, copy->operands,
             write_out(checker, operand, arguments, term->kind == EXPR_LET ? &own : lets));
    }
    return copy->operands.count > 0 ? settle(checker, copy, term->type) : copy;
}

static bool spend_copies(Checker *checker, const Expr *call, const Expr *value)
{
    bool had_room = checker->copies <= LIMIT_TERMS;
    checker->copies += value->size;
    if (had_room && checker->copies > LIMIT_TERMS) {
        report(checker->diagnostics, CODE_LIMIT, call->span,
               "the calls of formulas come to more than %d terms in all", LIMIT_TERMS);
    }
    return checker->copies <= LIMIT_TERMS;
}

/* Each argument counts as evaluated once, in order and before the value. One for which that cannot
 * show is simply put in wherever its parameter is named. */
static Expr *apply(Checker *checker, ExprList arguments, const Expr *value)
{
    unsigned effects = value->effects;
    EACH (const Expr, argument, arguments) {
        effects |= argument->effects;
    }
    unsigned showing = effects & EFFECT_CALLS ? EFFECT_ACTS | EFFECT_READS : EFFECT_ACTS;
    Expr **lets = NEW_ARRAY(checker->arena, Expr *, arguments.count);
    for (size_t i = 0; i < arguments.count; i++) {
        arguments.items[i]->is_enclosed = true;
        if (arguments.items[i]->effects & showing) {
            arguments.items[i] = bind_once(checker, arguments.items[i], &lets[i]);
        }
    }
    Expr *result = write_out(checker, value, arguments, NULL);
    for (size_t i = arguments.count; i-- > 0;) {
        result = close_let(checker, lets[i], result);
    }
    return result;
}

/* With a record, writing it out would repeat each path to a field. An exact number has no width to
 * be passed in, and a time belongs to the place of use. */
static bool suits_a_function(const Checker *checker, const Formula *formula)
{
    bool has_record = false;
    EACH (const Variable, parameter, formula->params) {
        if (has_range(this_use(checker->model), parameter->type)) {
            return false;
        }
        has_record = has_record || is_compound(parameter->type) || parameter->type.record;
    }
    return has_record && !(formula->value->effects & (EFFECT_DT | EFFECT_ELAPSED));
}

Expr *check_formula_call(Checker *checker, Expr *call)
{
    Symbol *symbol = use_symbol(&checker->values, call->name);
    observe_symbol(checker, call->span, symbol);
    const Expr *value = check_definition(checker, symbol, call->span);
    bool is_sound = check_arguments(checker, call, symbol->formula->params, symbol->name->span);
    EACH (const Expr, argument, call->operands) {
        is_sound = is_sound && !is_wrong(argument);
    }
    if (!is_sound || is_wrong(value) || !spend_copies(checker, call, value)) {
        return give_up(call);
    }
    const char *text = describe_expr(checker->arena, call);
    ExprList arguments = {0};
    PUSH_ALL(checker->arena, arguments, call->operands);
    Expr *result = apply(checker, arguments, value);
    call->formula = symbol->formula;
    call->effects = result->effects;
    bool can_be_called = value->kind != EXPR_BOUND; /* not if it is just an argument */
    /* A function is given every argument, but no clock is kept for one that goes unread. */
    EACH (const Expr, argument, call->operands) {
        can_be_called =
            can_be_called && !(argument->effects & ~result->effects & (EFFECT_DT | EFFECT_ELAPSED));
    }
    result->applied =
        can_be_called && suits_a_function(checker, symbol->formula) ? call : result->applied;
    result->call = is_wrong(result) ? NULL : text;
    result->span = call->span;
    result->is_enclosed = true;
    return result;
}
