#include "check/checker.h"

#include "base/text.h"
#include "model/describe.h"
#include "model/keywords.h"

#include <string.h>

Expr *check_variable(Checker *checker, Expr *name)
{
    name = as_given(name);
    if (name->kind != EXPR_NAME && name->kind != EXPR_VARIABLE) {
        if (name->kind != EXPR_LITERAL || !is_wrong(name)) {
            report(checker->diagnostics, CODE_MISUSED_NAME, name->span,
                   "expected the name of a variable, found `%s`",
                   describe_expr(checker->arena, name));
        }
        return give_up(name);
    }
    /* The parser has found a part's own variable already. */
    if (name->kind == EXPR_NAME) {
        name->kind = EXPR_VARIABLE;
        name->variable = check_variable_name(checker, name->name, name->span);
    }
    bool is_known = name->variable && name->variable->type.kind != TYPE_NONE;
    return is_known ? settle(checker, name, name->variable->type) : give_up(name);
}

static const Symbol *declare_implicitly(Checker *checker, Model *model, const Expr *call,
                                        HookKind kind)
{
    Hook *hook = NEW(checker->arena, Hook);
    hook->name = (Name){.text = call->name, .span = call->span};
    hook->name.library = map_get(&model->library_calls, call->name);
    hook->kind = kind;
    hook->is_implicit = true;
    PUSH(checker->arena, model->hooks, hook);
    declare_hook(checker, hook);
    return use_symbol(&checker->functions, call->name);
}

static Expr *refuse_undeclared(Checker *checker, Expr *call, HookKind kind)
{
    Diagnostic *error = report_unknown(checker, hook_word(kind), call->name, call->span,
                                       1U << SYMBOL_HOOK, (StringList){0});
    if (!error->help || map_get(&checker->functions, call->name)) {
        diagnostic_help(error,
                        call->operands.count > 0
                            ? "a hook with parameters is declared: `%ss: {%s: {params: {...}}}`"
                            : "the name of a hook has no dots",
                        hook_word(kind), call->name);
    }
    return give_up(call);
}

static Expr *refuse_other_kind(Checker *checker, Expr *call, const Symbol *symbol, HookKind kind)
{
    Diagnostic *error = report_misuse(checker, symbol, call->span, hook_word(kind));
    if (symbol->kind == SYMBOL_CURVE || symbol->hook->kind == HOOK_QUERY) {
        diagnostic_help(error, kind == HOOK_TASK ? "test it with `check:` or `wait_until:`"
                                                 : "store its value: `variable = ...`");
    } else {
        diagnostic_help(error, kind == HOOK_TASK
                                   ? "an action has no result: run it with `do:`"
                                   : "a task has a result: run it in a tree, with `task:`");
    }
    return give_up(call);
}

static Expr *check_hook_use(Checker *checker, Model *model, Expr *call, HookKind kind)
{
    call = as_given(call);
    if (call->kind != EXPR_NAME && call->kind != EXPR_CALL) {
        if (call->kind != EXPR_LITERAL || !is_wrong(call)) {
            report(checker->diagnostics, CODE_SYNTAX, call->span,
                   "expected `hook` or `hook(arguments)`, found `%s`",
                   describe_expr(checker->arena, call));
        }
        return give_up(call);
    }
    const Symbol *symbol = use_symbol(&checker->functions, call->name);
    bool is_declared = symbol && !(symbol->kind == SYMBOL_HOOK && symbol->hook->is_implicit);
    if (!is_declared && (call->operands.count > 0 || strchr(call->name, '.'))) {
        return refuse_undeclared(checker, call, kind);
    }
    symbol = symbol ? symbol : declare_implicitly(checker, model, call, kind);
    observe_symbol(checker, call->span, symbol);
    if (symbol->kind != SYMBOL_HOOK || symbol->hook->kind != kind) {
        return refuse_other_kind(checker, call, symbol, kind);
    }
    return check_hook_call(checker, call, symbol->hook);
}

Expr *check_task(Checker *checker, Model *model, Expr *call)
{
    return check_hook_use(checker, model, call, HOOK_TASK);
}

/* `total += dt` of a duration takes the exact step, where `dt` is otherwise rounded to a real. */
static bool adds_up_steps(Checker *checker, const Action *action)
{
    Expr *value = action->value;
    if (!action->is_compound || action->target->type.kind != TYPE_DURATION ||
        (value->kind != EXPR_ADD && value->kind != EXPR_SUBTRACT)) {
        return false;
    }
    Expr *amount = LAST(value->operands);
    if (amount->kind != EXPR_NAME || !text_equal(amount->name, "dt") ||
        map_get(&checker->values, "dt")) {
        return false;
    }
    amount->kind = EXPR_DT;
    settle(checker, amount, DURATION_TYPE);
    value->operands.items[0] = check_as(checker, value->operands.items[0], DURATION_TYPE);
    settle(checker, value, DURATION_TYPE);
    return true;
}

static void check_raise(Checker *checker, Action *action)
{
    Expr *target = action->target = check_variable(checker, action->target);
    if (is_wrong(target)) {
        action->value = NULL;
        return;
    }
    const Variable *trigger = target->variable;
    ((Variable *)trigger)->is_raised = true;
    Expr *call = action->value;
    action->value = NULL;
    if (!trigger->is_trigger) {
        Diagnostic *error = report_variable_misuse(checker, target, "trigger");
        diagnostic_help(error, "assign to it, as in `%s = true`, or declare it as a `trigger`",
                        target->name);
        if (!target->has_argument) {
            diagnostic_replace(error, "%s = true", target->name)->span = action->span;
        }
        give_up(target);
    } else if (trigger->values) {
        call = call ? call : NEW(checker->arena, Expr);
        *call = (Expr){EXPR_CALL, target->span, call->operands, target->name, .scope = call->scope};
        action->value = check_construction(checker, call, trigger->values->type.record);
    } else if (call && call->operands.count > 0) {
        diagnostic_help(report(checker->diagnostics, CODE_ARGUMENTS, call->span,
                               "`%s` takes no arguments", target->name),
                        "to carry values, declare it as `{type: event, params: {...}}`");
    }
}

static void check_change(Checker *checker, Action *action)
{
    if (action->kind == ACTION_RAISE) {
        check_raise(checker, action);
        return;
    }
    checker->target = action->target = check_target(checker, action->target, &action->span);
    if (!adds_up_steps(checker, action)) {
        action->value = check_as(checker, action->value, action->target->type);
    }
}

void check_actions(Checker *checker, Model *model, ActionList actions)
{
    EACH (Action, action, actions) {
        if (action->kind == ACTION_CALL) {
            action->value = check_hook_use(checker, model, action->value, HOOK_ACTION);
        } else if (action->kind == ACTION_IF) {
            action->value = check_as(checker, action->value, BOOL_TYPE);
            action->is_in_phase = checker->is_in_phase;
            check_actions(checker, model, action->then);
            check_actions(checker, model, action->otherwise);
        } else {
            check_change(checker, action);
        }
    }
}
