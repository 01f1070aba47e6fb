#include "check/checker.h"

#include "base/text.h"
#include "base/unicode.h"
#include "model/keywords.h"
#include "model/operators.h"

#include <string.h>

const char *symbol_noun(const Symbol *symbol)
{
    static const char *const nouns[] = {
        [SYMBOL_CONSTANT] = "constant", [SYMBOL_VARIABLE] = "variable",
        [SYMBOL_FORMULA] = "formula",   [SYMBOL_CURVE] = "curve",
        [SYMBOL_ENUM] = "enum",         [SYMBOL_MEMBER] = "enum member",
        [SYMBOL_PHASE] = "phase",       [SYMBOL_TYPE] = "type"};
    if (symbol->kind == SYMBOL_HOOK) {
        return hook_word(symbol->hook->kind);
    }
    if (symbol->kind == SYMBOL_CONSTANT &&
        (symbol->constant->tuning || symbol->constant->is_baked)) {
        return "tuning value";
    }
    bool is_trigger = symbol->kind == SYMBOL_VARIABLE && symbol->variable->is_trigger;
    return is_trigger ? (symbol->variable->is_event ? "event" : "trigger") : nouns[symbol->kind];
}

static const char *article_for(const char *noun)
{
    return strchr("aeiou", noun[0]) ? "an" : "a";
}

/* A definition may have a `sqrt` of its own. */
static bool is_built_in(const char *name)
{
    return builtin_function(name) && !text_equal(name, "sqrt");
}

static bool is_reserved(const Symbol *symbol)
{
    const char *name = symbol->name->text;
    switch (symbol->kind) {
    case SYMBOL_CONSTANT:
    case SYMBOL_VARIABLE:
    case SYMBOL_FORMULA:
        return is_keyword(name) || text_equal(name, "dt") || text_equal(name, "elapsed") ||
               (has_parameters(symbol) && is_built_in(name));
    case SYMBOL_CURVE:
    case SYMBOL_TYPE:
        return is_keyword(name) || is_built_in(name);
    case SYMBOL_HOOK:
        return is_keyword(name) || (symbol->hook->kind == HOOK_QUERY && is_built_in(name));
    default:
        return false;
    }
}

static void report_repeat(Checker *checker, const Symbol *one, const Symbol *other)
{
    Span a = one->name->span;
    Span b = other->name->span;
    bool is_later = a.source != b.source || a.line >= b.line;
    Diagnostic *error = report(checker->diagnostics, CODE_REPEATED_NAME, is_later ? a : b,
                               "`%s` is declared twice", one->name->text);
    const char *noun = symbol_noun(is_later ? other : one);
    diagnostic_note(error, is_later ? b : a, "it is also %s %s", article_for(noun), noun);
    diagnostic_help(error, "rename or remove one of them");
}

static Symbol *declare(Checker *checker, Map *names, const char *key, Symbol fields)
{
    Symbol *symbol = COPY(checker->arena, &fields);
    PUSH(checker->arena, checker->symbols, symbol);
    const Symbol *earlier = map_get(names, key);
    if (earlier) {
        report_repeat(checker, symbol, earlier);
        return symbol;
    }
    if (is_reserved(symbol)) {
        Diagnostic *error = report(checker->diagnostics, CODE_RESERVED_NAME, symbol->name->span,
                                   "`%s` already has a meaning in expressions", key);
        diagnostic_help(error, "give the %s another name", symbol_noun(symbol));
    }
    map_put(checker->arena, names, key, symbol);
    return symbol;
}

static void declare_enum(Checker *checker, Enum *enumeration)
{
    const Name *name = &enumeration->name;
    bool is_repeated = map_get(&checker->enums, name->text);
    declare(checker, &checker->enums, name->text,
            (Symbol){SYMBOL_ENUM, name, .enumeration = enumeration});
    for (size_t i = 0; i < enumeration->members.count && !is_repeated; i++) {
        const Name *member = enumeration->members.items[i];
        const char *path = arena_format(checker->arena, "%s.%s", name->text, member->text);
        Symbol *symbol =
            declare(checker, &checker->members, path,
                    (Symbol){SYMBOL_MEMBER, member, .enumeration = enumeration, .index = i});
        if (map_get(&checker->members, path) == symbol) {
            symbol->twin = map_get(&checker->members, member->text);
            map_put(checker->arena, &checker->members, member->text, symbol);
        }
    }
}

Symbol *declare_hook(Checker *checker, Hook *hook)
{
    return declare(checker, &checker->functions, hook->name.text,
                   (Symbol){SYMBOL_HOOK, &hook->name, .hook = hook});
}

static void declare_values(Checker *checker)
{
    EACH (Constant, constant, checker->model->constants) {
        declare(checker, &checker->values, constant->name.text,
                (Symbol){SYMBOL_CONSTANT, &constant->name, .constant = constant});
    }
    EACH (Constant, constant, checker->model->tuning) {
        declare(checker, &checker->values, constant->name.text,
                (Symbol){SYMBOL_CONSTANT, &constant->name, .constant = constant});
    }
    EACH (Variable, variable, checker->model->blackboard) {
        if (!variable->event) {
            declare(checker, &checker->values, variable->name.text,
                    (Symbol){SYMBOL_VARIABLE, &variable->name, .variable = variable});
        }
    }
    EACH (Formula, formula, checker->model->formulas) {
        declare(checker, &checker->values, formula->name.text,
                (Symbol){SYMBOL_FORMULA, &formula->name, .formula = formula});
    }
}

void declare_symbols(Checker *checker)
{
    EACH (Enum, enumeration, checker->model->enums) {
        declare_enum(checker, enumeration);
    }
    EACH (Record, record, checker->model->records) {
        declare(checker, &checker->enums, record->name.text,
                (Symbol){SYMBOL_TYPE, &record->name, .record = record});
    }
    declare_values(checker);
    EACH (const char, name, checker->model->counts) {
        use_symbol(&checker->values, name);
    }
    EACH (Curve, curve, checker->model->curves) {
        declare(checker, &checker->functions, curve->name.text,
                (Symbol){SYMBOL_CURVE, &curve->name, .curve = curve});
    }
    EACH (Hook, hook, checker->model->hooks) {
        declare_hook(checker, hook);
    }
    /* A call could mean either. */
    EACH (const Formula, formula, checker->model->formulas) {
        const Symbol *function = map_get(&checker->functions, formula->name.text);
        if (function && formula->params.count > 0 &&
            (function->kind == SYMBOL_CURVE || function->hook->kind == HOOK_QUERY)) {
            report_repeat(checker, function, map_get(&checker->values, formula->name.text));
        }
    }
    EACH (Name, phase, checker->model->phases) {
        declare(checker, &checker->phases, phase->text,
                (Symbol){.kind = SYMBOL_PHASE, .name = phase});
    }
}

Symbol *use_symbol(const Map *names, const char *name)
{
    Symbol *symbol = map_get(names, name);
    if (symbol) {
        symbol->is_used = true;
    }
    return symbol;
}

void observe_symbol(const Checker *checker, Span span, const Symbol *symbol)
{
    if (symbol) {
        observe_name(checker->diagnostics, span, 0, symbol->name->text, symbol->name->span);
    }
}

/* The name that starts a call. */
static Span leading_name(Span span, const char *name)
{
    uint32_t length = (uint32_t)unicode_count(name, strlen(name));
    span.length = length < span.length ? length : span.length;
    return span;
}

Diagnostic *report_misuse(Checker *checker, const Symbol *symbol, Span span, const char *wanted)
{
    const char *name = symbol->name->text;
    const char *noun = symbol_noun(symbol);
    Diagnostic *error = report(checker->diagnostics, CODE_MISUSED_NAME, leading_name(span, name),
                               "`%s` is %s %s, not %s %s", name, article_for(noun), noun,
                               article_for(wanted), wanted);
    bool is_implicit = symbol->kind == SYMBOL_HOOK && symbol->hook->is_implicit;
    diagnostic_note(error, symbol->name->span, is_implicit ? "first used here" : "declared here");
    return error;
}

Diagnostic *report_variable_misuse(Checker *checker, const Expr *expr, const char *wanted)
{
    Symbol symbol = {SYMBOL_VARIABLE, &expr->variable->name,
                     .variable = (Variable *)expr->variable};
    return report_misuse(checker, &symbol, expr->span, wanted);
}

Diagnostic *report_unknown(Checker *checker, const char *noun, const char *name, Span span,
                           unsigned kinds, StringList more)
{
    Diagnostic *error = report(checker->diagnostics, CODE_UNKNOWN_NAME, leading_name(span, name),
                               "there is no %s called `%s`", noun, name);
    if (diagnostics_can_suggest(checker->diagnostics)) {
        EACH (Symbol, symbol, checker->symbols) {
            if (kinds & 1U << symbol->kind) {
                PUSH(checker->arena, more, symbol->name->text);
            }
        }
        diagnostic_suggest(error, name, more);
    }
    return error;
}
