#include "check/check.h"

#include "check/checker.h"
#include "check/warnings/warnings.h"
#include "model/bodies.h"
#include "model/describe.h"
#include "model/expr_queries.h"
#include "model/expr_sites.h"
#include "model/keywords.h"

#include <assert.h>

/* Each of these leaves a key that is not written as it is. */

static void check_key(Checker *checker, Expr **key, Type type)
{
    *key = *key ? check_as(checker, *key, type) : NULL;
}

static void check_timer_key(Checker *checker, Expr **key)
{
    *key = *key ? check_timer(checker, *key) : NULL;
}

/* ---- Declarations ---- */

static bool belongs_to_tick(const Expr *expr)
{
    return expr->kind == EXPR_DT || expr->kind == EXPR_ELAPSED || expr->kind == EXPR_IN ||
           expr->kind == EXPR_CHANCE_PER ||
           (expr->kind == EXPR_VARIABLE && expr->variable->is_trigger);
}

static void check_keep(Checker *checker, Variable *trigger)
{
    check_timer_key(checker, &trigger->keep_for);
    const Expr *found = find_within(trigger->keep_for, ~0U, belongs_to_tick);
    if (found) {
        Diagnostic *error =
            report(checker->diagnostics, CODE_KEEP, trigger->keep_for->span,
                   "`keep` cannot depend on `%s`", quote_expr(checker->arena, found));
        diagnostic_help(error,
                        "it is read before the tick begins, so it cannot use triggers, `dt`, "
                        "`elapsed` or `in()`");
    }
}

static void check_max(Checker *checker, Variable *variable)
{
    const Expr *max = variable->max = check_constant_as(checker, variable->max, DURATION_TYPE);
    variable->type.most = max->value.integer;
    if (!is_wrong(max) && max->value.integer == 0) {
        report(checker->diagnostics, CODE_RANGE, max->span, "`max` must be more than zero");
    }
}

static void check_variables(Checker *checker, VariableList variables)
{
    EACH (Variable, variable, variables) {
        if (variable->max) {
            check_max(checker, variable);
        }
        if (variable->initial) {
            variable->initial = check_default(checker, variable->initial, variable->type);
        }
        if (variable->keep_for) {
            check_keep(checker, variable);
        }
    }
}

/* What a load would lose must be lost on purpose. */
static void check_saving(Checker *checker, VariableList variables, const char *consequence)
{
    EACH (const Variable, variable, variables) {
        Type type = variable->type.element ? *variable->type.element : variable->type;
        if (!checker->model->target.saves || variable->save == SAVE_FALSE) {
            continue;
        }
        if (type.kind == TYPE_RECORD) {
            check_saving(checker, type.record->fields, consequence);
        } else if (is_foreign(type) && !variable->save) {
            diagnostic_help(report(checker->diagnostics, CODE_UNSAVED, variable->name.span,
                                   "etho cannot save `%s`, whose type is `%s`", variable->name.text,
                                   describe_type(checker->arena, type)),
                            "%sadd `save: false`, and %s",
                            type.kind == TYPE_OPAQUE
                                ? "if it holds no pointer, add `save: bytes`; or else "
                                : "",
                            variable->owner ? "a load leaves it as it is" : consequence);
        }
    }
}

static void check_declarations(Checker *checker, Model *model)
{
    check_tuning(checker, model);
    EACH (Symbol, symbol, checker->symbols) {
        if ((symbol->kind == SYMBOL_CONSTANT && !symbol->constant->tuning) ||
            symbol->kind == SYMBOL_FORMULA) {
            check_definition(checker, symbol, symbol->name->span);
        } else if (symbol->kind == SYMBOL_CURVE) {
            check_curve(checker, symbol, symbol->name->span);
        }
    }
    check_variables(checker, model->variables);
    check_saving(checker, model->variables, "restore it in the game");
    EACH (Hook, hook, model->hooks) {
        check_saving(checker, hook->memory, "the task starts afresh after a load");
    }
}

/* ---- States ---- */

static void check_phase(Checker *checker, Model *model, PhaseActions *phase)
{
    const Symbol *symbol = use_symbol(&checker->phases, phase->name.text);
    observe_symbol(checker, phase->name.span, symbol);
    if (symbol) {
        phase->phase = symbol->name;
    } else {
        Diagnostic *error = report_unknown(checker, "phase", phase->name.text, phase->name.span,
                                           1U << SYMBOL_PHASE, (StringList){0});
        if (!error->help) {
            diagnostic_help(error, "declare it at the top: `phases: [%s]`", phase->name.text);
        }
    }
    checker->is_in_phase = true;
    check_actions(checker, model, phase->actions);
    checker->is_in_phase = false;
}

static void check_offset(Checker *checker, Every *every)
{
    check_timer_key(checker, &every->offset);
    const Expr *offset = every->offset;
    assert(every->period);
    if (offset && is_time(offset->type) && is_time(every->period->type) &&
        offset->type.kind != every->period->type.kind) {
        Diagnostic *error = report(checker->diagnostics, CODE_TYPE, offset->span,
                                   "only one of `offset` and `period` is in ticks");
        diagnostic_help(error, "write both in ticks, or both as durations");
    }
}

static void check_activity(Checker *checker, Model *model, Unit *unit)
{
    check_actions(checker, model, unit->enter);
    check_actions(checker, model, unit->update);
    EACH (Every, every, unit->every) {
        check_timer_key(checker, &every->period);
        check_offset(checker, every);
        check_actions(checker, model, every->actions);
    }
    EACH (PhaseActions, phase, unit->phases) {
        check_phase(checker, model, phase);
    }
    check_actions(checker, model, unit->exit);
}

static void check_state(Checker *checker, Model *model, Unit *unit)
{
    check_key(checker, &unit->pause_while, BOOL_TYPE);
    if (unit->body == BODY_STATES && unit->children.count > 0) {
        check_initial(checker, unit);
    }
    EACH (Transition, entry, unit->initial) {
        check_key(checker, &entry->when, BOOL_TYPE);
    }
    EACH (Transition, transition, unit->transitions) {
        check_transition(checker, transition);
        check_timer_key(checker, &transition->after);
        check_key(checker, &transition->when, BOOL_TYPE);
        check_timer_key(checker, &transition->held_for);
        check_timer_key(checker, &transition->cooldown);
        check_actions(checker, model, transition->actions);
    }
}

/* ---- Nodes ---- */

static void check_watch(Checker *checker, Unit *node)
{
    if (node->abort & ABORT_LOWER_PRIORITY && node->parent->body != BODY_SELECTOR) {
        Diagnostic *error =
            report(checker->diagnostics, CODE_ABORT, node->abort_span,
                   "only a child of a `selector` can have `abort: %s`", abort_word(node->abort));
        diagnostic_help(error, "move `when` and `abort` up to the selector's own child, or write "
                               "`abort: self`");
    }
    for (size_t i = 0; i < node->restart_on.count; i++) {
        const Expr *watched = node->restart_on.items[i] =
            check_place(checker, node->restart_on.items[i]);
        if (watched->effects & ~(unsigned)(EFFECT_READS | EFFECT_EXTERN)) {
            report(checker->diagnostics, CODE_MISUSED_NAME, watched->span,
                   "`restart_on` cannot call a query, draw or read the time");
        } else if (watched->kind == EXPR_VARIABLE && watched->variable->is_trigger) {
            diagnostic_help(report_variable_misuse(checker, watched, "variable"),
                            "a trigger has no value to compare: watch a variable that counts it");
        }
    }
}

static void check_rounds(Checker *checker, Unit *node)
{
    const Expr *rounds = node->rounds = check_as(checker, node->rounds, INTEGER_TYPE);
    if (rounds->is_constant && rounds->value.integer > UINT32_MAX) {
        report(checker->diagnostics, CODE_RANGE, rounds->span,
               "`%s` takes a count up to 4294967295, or `forever`", loop_key(node));
    }
}

/* The least and the greatest count have words of their own. */
static void check_quorum(Checker *checker, Unit *node)
{
    const Expr *quorum = node->quorum = check_constant_as(checker, node->quorum, INTEGER_TYPE);
    int64_t count = quorum->value.integer;
    int64_t most = (int64_t)node->children.count;
    if (!is_wrong(quorum) && (count < 1 || count > most) && !checker->is_incomplete) {
        report(checker->diagnostics, CODE_RANGE, quorum->span,
               "`ends` takes a count from 1 to %lld, the number of children", (long long)most);
    } else if (count == 1 || count == most) {
        node->ends = count == most ? ENDS_ALL : ENDS_ANY;
        node->quorum = NULL;
    }
}

static void check_switch(Checker *checker, Unit *node)
{
    Expr *subject = node->operand = check_expr(checker, node->operand, ANY_TYPE);
    if (!is_wrong(subject) && subject->type.kind != TYPE_ENUM &&
        subject->type.kind != TYPE_INTEGER) {
        Diagnostic *error =
            report(checker->diagnostics, CODE_TYPE, subject->span,
                   "`switch` takes an enum or an integer, but `%s` is %s",
                   quote_expr(checker->arena, subject), type_phrase(checker->arena, subject->type));
        diagnostic_help(error, "to choose by conditions, give each child of a `selector` a `when`");
        give_up(subject);
    }
    Map labels = {0};
    EACH (Unit, child, node->children) {
        child->label =
            child->label ? check_constant_as(checker, child->label, subject->type) : NULL;
        if (!child->label || is_wrong(child->label)) {
            continue;
        }
        const char *value =
            arena_format(checker->arena, "%lld", (long long)child->label->value.integer);
        const Expr *first = map_get(&labels, value);
        if (first) {
            diagnostic_note(report(checker->diagnostics, CODE_REPEATED_KEY, child->label->span,
                                   "this value has a case already"),
                            first->span, "it is here");
        }
        map_put(checker->arena, &labels, value, child->label);
    }
}

static void check_score(Checker *checker, Unit *node)
{
    if (!node->score && node->parent->body == BODY_RANDOM) {
        node->score = MAKE(checker->arena, Expr, .kind = EXPR_LITERAL, .span = node->name.span,
                           .type = REAL_TYPE, .written = 1);
    }
    if (!node->score && node->parent->body == BODY_UTILITY && !checker->is_incomplete) {
        Diagnostic *error = report(checker->diagnostics, CODE_MISSING_KEY, node->name.span,
                                   "a child of `utility` needs a `score`");
        diagnostic_help(error, "add `score: EXPRESSION`; the highest is tried first");
    }
    check_key(checker, &node->score, REAL_TYPE);
}

static void check_node(Checker *checker, Model *model, Unit *node)
{
    check_key(checker, &node->when, BOOL_TYPE);
    check_timer_key(checker, &node->cooldown);
    check_timer_key(checker, &node->timeout);
    check_timer_key(checker, &node->rescore);
    check_timer_key(checker, &node->period);
    check_timer_key(checker, &node->held_for);
    check_key(checker, &node->inertia, REAL_TYPE);
    check_score(checker, node);
    check_watch(checker, node);
    if (node->rounds) {
        check_rounds(checker, node);
    }
    if (node->quorum) {
        check_quorum(checker, node);
    }
    Contents holds = body_kind(node->body)->holds;
    if (holds == HOLDS_CALL && node->operand) {
        node->operand = check_task(checker, model, node->operand);
    } else if (holds == HOLDS_SUBJECT) {
        check_switch(checker, node);
    } else if (node->pick) {
        check_pick(checker, node->pick);
    } else if (holds == HOLDS_DURATION) {
        check_timer_key(checker, &node->operand);
    } else {
        check_key(checker, &node->operand, BOOL_TYPE);
    }
    check_actions(checker, model, node->actions);
}

/* ---- The whole ---- */

static bool is_chance_per(const Expr *expr)
{
    return expr->kind == EXPR_CHANCE_PER;
}

static void check_pace(void *context, const Site *site)
{
    Checker *checker = context;
    const Expr *found =
        site->pace == PACE_ONCE ? find_within(site->expr, EFFECT_DRAWS, is_chance_per) : NULL;
    if (found) {
        Diagnostic *error = report(checker->diagnostics, CODE_CHANCE_ONCE, site->expr->span,
                                   "`%s` spreads its odds over time, but this `%s` is evaluated "
                                   "only once",
                                   quote_expr(checker->arena, found), site->key);
        bool is_gate = site->expr == site->unit->when;
        diagnostic_help(error, "write `chance(%s)` for a single draw%s",
                        quote_expr(checker->arena, found->operands.items[0]),
                        is_gate ? ", or watch the gate with `abort`" : "");
        if (!found->has_argument) {
            diagnostic_replace(error, "chance(%s)",
                               describe_expr(checker->arena, found->operands.items[0]))
                ->span = found->span;
        }
    }
}

static Checker *start_checker(Arena *arena, Diagnostics *diagnostics, const Model *model)
{
    Checker *checker =
        MAKE(arena, Checker, arena, diagnostics, model, .is_incomplete = diagnostics->errors > 0);
    declare_symbols(checker);
    index_units(checker);
    return checker;
}

void check_model(Arena *arena, Diagnostics *diagnostics, Model *model)
{
    Checker *checker = start_checker(arena, diagnostics, model);
    check_declarations(checker, model);
    EACH (Unit, unit, model->units) {
        check_activity(checker, model, unit);
        check_state(checker, model, unit);
        if (unit->is_node) {
            check_node(checker, model, unit);
        }
        visit_sites(unit, check_pace, checker);
    }
    if (diagnostics->errors == 0 &&
        !(diagnostics->observer && diagnostics->observer->wants_only_errors)) {
        give_warnings(checker);
    }
}

Checker *checker_create(Arena *arena, Diagnostics *diagnostics, const Model *model)
{
    Checker *checker = start_checker(arena, diagnostics, model);
    EACH (Symbol, symbol, checker->symbols) {
        symbol->progress = PROGRESS_CHECKED;
    }
    return checker;
}
