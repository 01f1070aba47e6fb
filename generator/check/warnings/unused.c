/* Declarations that nothing uses, and hooks that seem to be undeclared by mistake. What a file
 * includes or extends is left alone, and so is all of a library. */
#include "base/spelling.h"
#include "check/warnings/warnings.h"
#include "model/keywords.h"

static void use_type(const Checker *checker, Type type)
{
    type = type.element ? *type.element : type;
    if (type.kind == TYPE_ENUM) {
        use_symbol(&checker->enums, type.enumeration->name.text);
    } else if (type.record) {
        use_symbol(&checker->enums, type.record->name.text);
    }
}

static void use_types(const Checker *checker, VariableList variables)
{
    EACH (Variable, variable, variables) {
        use_type(checker, variable->type);
        if (variable->event) {
            use_types(checker, variable->type.record->fields);
        }
    }
}

static bool is_needed(const Model *model, const Symbol *symbol)
{
    if (symbol->is_used || symbol->name->span.source != model->sources.items[0] ||
        is_only_a_library(model)) {
        return true;
    }
    if (symbol->kind == SYMBOL_HOOK) {
        return model->target.binding == BINDING_REGISTERED && can_be_invoked(symbol->hook);
    }
    /* A file without behaviour is there for its curves, which the game can call. */
    return symbol->kind == SYMBOL_MEMBER ||
           (symbol->kind == SYMBOL_CURVE && model->root->body == BODY_NONE);
}

/* A hook needs no declaration, so a misspelt one shows only in the declared one going unused. */
static void suggest_misspelling(const Checker *checker, Diagnostic *warning, const char *name,
                                StringList implicit)
{
    const char *misspelt = diagnostic_suggest(warning, name, implicit);
    if (misspelt) {
        const Symbol *symbol = map_get(&checker->functions, misspelt);
        diagnostic_note(warning, symbol->name->span, "`%s` is not declared, so it is a new hook",
                        misspelt);
        diagnostic_help(warning, "did you mean `%s` there?", name);
        Fix *fix = diagnostic_replace(warning, "%s", name);
        fix->span = symbol->name->span;
        fix->word = misspelt;
    }
}

static void report_unused(Advisor *advisor, const Symbol *symbol, StringList implicit)
{
    const Name *name = symbol->name;
    Diagnostic *warning = WARN(advisor, advisor->model->root, CODE_UNUSED, name->span,
                               "the %s `%s` is never used", symbol_noun(symbol), name->text);
    diagnostic_help(warning, symbol->kind == SYMBOL_HOOK || symbol->kind == SYMBOL_PHASE
                                 ? "remove it"
                                 : "remove it; if only the game uses it, write `allow: [unused]` "
                                   "at the top of the file");
    if (symbol->kind == SYMBOL_HOOK) {
        suggest_misspelling(advisor->checker, warning, name->text, implicit);
    }
}

/* A trigger and an action may share a name, as when `jump` leads to `jump`. So only a trigger that
 * nothing else mentions is taken to lack its `raise`. */
static bool lacks_raise(const Checker *checker, const Symbol *value)
{
    const Symbol *action = value ? map_get(&checker->functions, value->name->text) : NULL;
    return action && value->kind == SYMBOL_VARIABLE && value->variable->is_trigger &&
           !value->is_used && action->kind == SYMBOL_HOOK && action->hook->is_implicit &&
           action->hook->kind == HOOK_ACTION;
}

/* `declared` has the hooks that are not reported as unused. */
static void question_implicit_hook(Advisor *advisor, const Hook *hook, StringList declared)
{
    const Checker *checker = advisor->checker;
    const char *name = hook->name.text;
    const Symbol *meant = map_get(&checker->values, name);
    if (!lacks_raise(checker, meant)) {
        bool may_compare = diagnostics_can_suggest(checker->diagnostics);
        checker->diagnostics->comparisons += may_compare ? declared.count : 0;
        const char *closest = may_compare ? closest_spelling(name, declared) : NULL;
        meant = closest && differ_by_a_slip(name, closest) ? map_get(&checker->functions, closest)
                                                           : NULL;
    }
    if (meant) {
        Diagnostic *warning =
            WARN(advisor, advisor->model->root, CODE_UNDECLARED_HOOK, hook->name.span,
                 "`%s` is not declared as a hook, so it is a new one", name);
        diagnostic_note(warning, meant->name->span, "the %s `%s` is declared here",
                        symbol_noun(meant), meant->name->text);
        diagnostic_help(warning, "did you mean `%s%s`? If not, declare `%s` in `%ss`",
                        meant->kind == SYMBOL_VARIABLE ? "raise " : "", meant->name->text, name,
                        hook_word(hook->kind));
        diagnostic_replace(warning, "%s%s", meant->kind == SYMBOL_VARIABLE ? "raise " : "",
                           meant->name->text)
            ->word = name;
    }
}

void warn_of_unused(Advisor *advisor)
{
    const Checker *checker = advisor->checker;
    StringList implicit = {0};
    use_types(checker, advisor->model->variables);
    EACH (const Variable, variable, advisor->model->variables) {
        if (variable->owner && !variable->is_used &&
            variable->name.span.source == advisor->model->sources.items[0]) {
            diagnostic_help(WARN(advisor, variable->owner, CODE_UNUSED, variable->name.span,
                                 "the variable `%s` is never used", variable->name.text),
                            "remove it");
        }
    }
    EACH (const Constant, constant, advisor->model->tuning) {
        use_type(checker, constant->tuning->type);
    }
    EACH (const Record, record, advisor->model->records) {
        use_types(checker, record->fields);
    }
    EACH (const Constant, constant, advisor->model->constants) {
        use_type(checker, constant->value->type);
    }
    EACH (const Formula, formula, advisor->model->formulas) {
        use_types(checker, formula->params);
    }
    EACH (Hook, hook, advisor->model->hooks) {
        use_types(checker, hook->params);
        use_types(checker, hook->memory);
        use_type(checker, hook->returns);
        if (hook->is_implicit) {
            PUSH(advisor->arena, implicit, hook->name.text);
        }
    }
    StringList declared = {0};
    EACH (Symbol, symbol, checker->symbols) {
        if (!is_needed(advisor->model, symbol) && !lacks_raise(checker, symbol)) {
            report_unused(advisor, symbol, implicit);
        } else if (symbol->kind == SYMBOL_HOOK && !symbol->hook->is_implicit &&
                   symbol->hook->kind != HOOK_QUERY) {
            PUSH(advisor->arena, declared, symbol->name->text);
        }
    }
    EACH (Hook, hook, advisor->model->hooks) {
        if (hook->is_implicit) {
            question_implicit_hook(advisor, hook, declared);
        }
    }
}
