/* What a name or a call in an expression refers to. */
#include "base/text.h"
#include "base/unicode.h"
#include "check/checker.h"
#include "curves/fit.h"
#include "model/keywords.h"
#include "model/operators.h"

#include <string.h>

static const unsigned VALUE_KINDS =
    1U << SYMBOL_CONSTANT | 1U << SYMBOL_VARIABLE | 1U << SYMBOL_FORMULA | 1U << SYMBOL_MEMBER;
static const unsigned FUNCTION_KINDS = 1U << SYMBOL_CURVE | 1U << SYMBOL_HOOK;

/* Words of YAML 1.1 and of other languages. */
static const struct {
    const char *written, *ours;
} FOREIGN_WORDS[] = {
    {"yes", "true"},  {"on", "true"},   {"no", "false"},     {"off", "false"},
    {"NULL", "null"}, {"None", "null"}, {"nullptr", "null"}, {"nil", "null"},
};

/* ---- Constants, formulas and curves ---- */

static void report_cycle(Checker *checker, const Symbol *symbol, Span use)
{
    StringList names = {0};
    EACH (Symbol, waiting, checker->defining) {
        if (waiting == symbol || names.count > 0) {
            PUSH(checker->arena, names, waiting->name->text);
        }
    }
    PUSH(checker->arena, names, symbol->name->text);
    Diagnostic *error =
        report(checker->diagnostics, CODE_CYCLE, use, "the %s `%s` depends on itself: %s",
               symbol_noun(symbol), symbol->name->text, text_join(checker->arena, names, " -> "));
    diagnostic_help(error, "to remember a value from tick to tick, keep it on the `blackboard`");
}

const Expr *check_definition(Checker *checker, Symbol *symbol, Span use)
{
    static const Expr wrong = {.kind = EXPR_LITERAL};
    bool is_constant = symbol->kind == SYMBOL_CONSTANT;
    Expr **value = is_constant ? &symbol->constant->value : &symbol->formula->value;
    if (symbol->progress == PROGRESS_CHECKING) {
        report_cycle(checker, symbol, use);
        return &wrong;
    }
    if (symbol->progress == PROGRESS_NONE) {
        symbol->progress = PROGRESS_CHECKING;
        PUSH(checker->arena, checker->defining, symbol);
        *value = check_expr(checker, *value, ANY_TYPE);
        bool is_the_games = (*value)->effects == EFFECT_EXTERN;
        *value = is_constant && !is_the_games ? require_constant(checker, *value) : *value;
        checker->defining.count--;
        symbol->progress = PROGRESS_CHECKED;
    }
    return *value;
}

/* After a mistake, the curve has no keys. */
static void fill_blanks(Checker *checker, Curve *curve)
{
    bool is_whole = true;
    EACH (CurveBlank, blank, curve->blanks) {
        blank->expr = check_constant_as(checker, blank->expr, REAL_TYPE);
        *blank->place = blank->expr->value.real;
        is_whole &= !is_wrong(blank->expr);
    }
    if (!is_whole) {
        *curve = (Curve){.name = curve->name};
    }
}

bool check_curve(Checker *checker, Symbol *symbol, Span use)
{
    Curve *curve = symbol->curve;
    if (symbol->progress == PROGRESS_CHECKING) {
        report_cycle(checker, symbol, use);
        return false;
    }
    if (symbol->progress == PROGRESS_NONE) {
        symbol->progress = PROGRESS_CHECKING;
        PUSH(checker->arena, checker->defining, symbol);
        fill_blanks(checker, curve);
        fit_curve(checker->arena, checker->diagnostics, curve, checker->model->target.numbers);
        checker->defining.count--;
        symbol->progress = PROGRESS_CHECKED;
    }
    return curve->keys.count > 0 || curve_has_shape(curve);
}

static Type value_type(Checker *checker, Symbol *symbol, Span use)
{
    if (symbol->kind == SYMBOL_CONSTANT && symbol->constant->tuning) {
        return symbol->constant->tuning->type;
    }
    return symbol->kind == SYMBOL_VARIABLE ? symbol->variable->type
                                           : check_definition(checker, symbol, use)->type;
}

static Expr *refer_to_value(Checker *checker, Expr *expr, Symbol *symbol)
{
    Type type = value_type(checker, symbol, expr->span);
    symbol->is_used = true;
    observe_symbol(checker, expr->span, symbol);
    if (symbol->kind == SYMBOL_FORMULA &&
        !check_arguments(checker, expr, symbol->formula->params, symbol->name->span)) {
        return give_up(expr);
    }
    if (symbol->kind == SYMBOL_CONSTANT && symbol->constant->tuning) {
        return refer_to_tuning(checker, expr, symbol->constant);
    }
    if (symbol->kind == SYMBOL_CONSTANT && symbol->constant->value->effects) {
        /* It rests on an `extern`, so it is worked out where it is used. */
        Formula *formula =
            MAKE(checker->arena, Formula, symbol->constant->name, .value = symbol->constant->value);
        expr->kind = EXPR_FORMULA;
        expr->formula = formula;
    } else if (symbol->kind == SYMBOL_CONSTANT) {
        expr->has_argument |= symbol->constant->is_baked; /* other presets may differ */
        expr->kind = EXPR_CONSTANT;
        expr->constant = symbol->constant;
    } else if (symbol->kind == SYMBOL_FORMULA) {
        expr->kind = EXPR_FORMULA;
        expr->formula = symbol->formula;
    } else {
        expr->kind = EXPR_VARIABLE;
        expr->variable = symbol->variable;
    }
    return type.kind == TYPE_NONE ? give_up(expr) : settle(checker, expr, type);
}

/* ---- Enum members ---- */

Doubt doubt_about(const Checker *checker, const Expr *expr)
{
    if (expr->kind == EXPR_ARGUMENT) {
        return is_wrong(expr) ? doubt_about(checker, expr->operands.items[0]) : DOUBT_NONE;
    }
    if (expr->kind == EXPR_IF) {
        Doubt first = doubt_about(checker, expr->operands.items[1]);
        Doubt second = doubt_about(checker, expr->operands.items[2]);
        return first < second ? first : second;
    }
    if (expr->kind != EXPR_NAME || strchr(expr->name, '.')) {
        return DOUBT_NONE;
    }
    const Symbol *member = map_get(&checker->members, expr->name);
    const Symbol *value = map_get(&checker->values, expr->name);
    if (!member ||
        (value && value->kind == SYMBOL_VARIABLE && value->variable->type.kind == TYPE_ENUM)) {
        return DOUBT_NONE;
    }
    return member->twin || value ? DOUBT_AMBIGUOUS : DOUBT_MEMBER;
}

static const Symbol *member_of(const Checker *checker, Type type, const char *name)
{
    return type.kind != TYPE_ENUM
               ? NULL
               : map_get(&checker->members,
                         arena_format(checker->arena, "%s.%s", type.enumeration->name.text, name));
}

static Expr *refer_to_member(Checker *checker, Expr *expr, const Symbol *member)
{
    const char *dot = strchr(expr->name, '.');
    const Symbol *owner = use_symbol(&checker->enums, member->enumeration->name.text);
    observe_symbol(checker, expr->span, dot ? owner : NULL);
    observe_name(checker->diagnostics, expr->span,
                 dot ? unicode_count(expr->name, (size_t)(dot + 1 - expr->name)) : 0,
                 member->name->text, member->name->span);
    expr->kind = EXPR_LITERAL;
    expr->value.integer = (int64_t)member->index;
    return settle(checker, expr, (Type){.kind = TYPE_ENUM, .enumeration = member->enumeration});
}

static Expr *refuse_ambiguous_member(Checker *checker, Expr *expr, const Symbol *member)
{
    const char *first = member->twin->enumeration->name.text;
    const char *second = member->enumeration->name.text;
    Diagnostic *error = report(checker->diagnostics, CODE_AMBIGUOUS_NAME, expr->span,
                               "`%s` is a member of both `%s` and `%s`", expr->name, first, second);
    diagnostic_help(error, "write `%s.%s` or `%s.%s`", first, expr->name, second, expr->name);
    diagnostic_replace(error, "%s.%s", first, expr->name);
    diagnostic_replace(error, "%s.%s", second, expr->name);
    return give_up(expr);
}

/* ---- Names that are not values ---- */

static void report_unknown_member(Checker *checker, const Expr *expr, const Enum *enumeration,
                                  const char *name)
{
    Diagnostic *error = report(checker->diagnostics, CODE_UNKNOWN_NAME, expr->span,
                               "`%s` has no member called `%s`", enumeration->name.text, name);
    StringList members = member_words(checker->arena, enumeration);
    diagnostic_help(error, "its members are `%s`", text_join(checker->arena, members, "`, `"));
    diagnostic_suggest(error, name, members);
}

static void report_unknown_value(Checker *checker, const Expr *expr, Type hint)
{
    const char *name = expr->name;
    StringList built_in = text_words(checker->arena, "elapsed true false");
    Diagnostic *error =
        report_unknown(checker, hint.kind == TYPE_ENUM ? "variable or enum member" : "variable",
                       name, expr->span, VALUE_KINDS | FUNCTION_KINDS, built_in);
    for (size_t i = 0; i < COUNT_OF(FOREIGN_WORDS); i++) {
        if (text_equal(name, FOREIGN_WORDS[i].written)) {
            diagnostic_help(error, "write `%s`", FOREIGN_WORDS[i].ours);
            diagnostic_replace(error, "%s", FOREIGN_WORDS[i].ours);
        }
    }
    const char *dot = strrchr(name, '.');
    bool is_in_constant = checker->defining.count > 0 &&
                          LAST(checker->defining)->kind == SYMBOL_CONSTANT &&
                          LAST(checker->defining)->constant->value == expr;
    if (hint.kind == TYPE_TEXT) {
        diagnostic_help(error, "a text stands between double quotes: `\"%s\"`", name);
    } else if (is_in_constant && !error->help) {
        diagnostic_help(error, "if it is a text, write `{type: text, value: %s}`", name);
    } else if (is_unit_name(checker, dot ? dot + 1 : name)) {
        diagnostic_help(error, "to ask whether that state is active, write `in(%s)`", name);
        diagnostic_wrap(error, "in(", ")");
    } else if (dot && map_get(&checker->values, dot + 1)) {
        diagnostic_help(error, "write just `%s`", dot + 1);
        diagnostic_replace(error, "%s", dot + 1);
    } else if (builtin_function(name)) {
        diagnostic_help(error, "it is a function: `%s`", builtin_function(name)->usage);
    } else if (is_among(name, "|default|otherwise|")) {
        diagnostic_help(error, "in `cases`, the key for all other values is `else`");
    } else if (text_equal(name, "once")) {
        diagnostic_help(error, "to run a node only once, see \"Once, or N times\" in the recipes");
    } else if (text_equal(name, "s") || text_equal(name, "second")) {
        diagnostic_help(error, "one second is `1s`");
        diagnostic_replace(error, "1s");
    } else if (text_equal(name, "forever")) {
        diagnostic_help(error, "only `wait`, `repeat` and `retry` take `forever`");
    } else if (!error->help) {
        diagnostic_help(error, "declare it in `blackboard`, `constants` or `formulas`");
    }
}

static Expr *refuse_name(Checker *checker, Expr *expr, Type hint)
{
    const char *dot = strchr(expr->name, '.');
    size_t length = dot ? (size_t)(dot - expr->name) : strlen(expr->name);
    const Symbol *owner = map_get(&checker->enums, arena_copy(checker->arena, expr->name, length));
    if (owner && owner->kind == SYMBOL_TYPE) {
        diagnostic_help(report_misuse(checker, owner, expr->span, "value"),
                        "name a variable of this type");
    } else if (owner && dot) {
        report_unknown_member(checker, expr, owner->enumeration, dot + 1);
    } else if (owner) {
        diagnostic_help(report_misuse(checker, owner, expr->span, "value"),
                        "name one of its members, or a variable of this type");
    } else {
        report_unknown_value(checker, expr, hint);
    }
    return give_up(expr);
}

Expr *check_reference(Checker *checker, Expr *expr, Type hint)
{
    Symbol *value = map_get(&checker->values, expr->name);
    const Symbol *member = member_of(checker, hint, expr->name);
    if (value && (!member || (value->progress != PROGRESS_CHECKING &&
                              is_assignable(value_type(checker, value, expr->span), hint)))) {
        return refer_to_value(checker, expr, value);
    }
    if (member) {
        return refer_to_member(checker, expr, member);
    }
    if (text_equal(expr->name, "dt") || text_equal(expr->name, "elapsed")) {
        expr->kind = expr->name[0] == 'd' ? EXPR_DT : EXPR_ELAPSED;
        return settle(checker, expr, expr->kind == EXPR_DT ? REAL_TYPE : DURATION_TYPE);
    }
    const Symbol *function = map_get(&checker->functions, expr->name);
    member = map_get(&checker->members, expr->name);
    bool is_query = function && function->kind == SYMBOL_HOOK && function->hook->kind == HOOK_QUERY;
    if (member && !is_query) {
        bool is_ambiguous = member->twin && !strchr(expr->name, '.') && hint.kind != TYPE_ENUM;
        return is_ambiguous ? refuse_ambiguous_member(checker, expr, member)
                            : refer_to_member(checker, expr, member);
    }
    bool is_declared = function && !(function->kind == SYMBOL_HOOK && function->hook->is_implicit);
    return is_declared ? check_call(checker, expr) : refuse_name(checker, expr, hint);
}

/* ---- Calls ---- */

static Diagnostic *report_count(Checker *checker, const Expr *call, size_t least, size_t most,
                                const char *usage)
{
    size_t given = call->operands.count;
    Span span = given > most ? call->operands.items[most]->span : call->span;
    Diagnostic *error =
        report(checker->diagnostics, CODE_ARGUMENTS, span, "`%s` takes %s%lu argument%s, not %lu",
               call->name, most > least ? "at least " : "", (unsigned long)least,
               least == 1 ? "" : "s", (unsigned long)given);
    diagnostic_help(error, "call it as `%s`", usage);
    return error;
}

bool check_arguments(Checker *checker, Expr *call, VariableList params, Span declared)
{
    if (call->operands.count == params.count) {
        for (size_t i = 0; i < params.count; i++) {
            Expr **argument = &call->operands.items[i];
            *argument = params.items[i]->is_out
                            ? check_out_argument(checker, *argument, params.items[i])
                            : check_as(checker, *argument, params.items[i]->type);
        }
        return true;
    }
    Arena *arena = checker->arena;
    StringList names = {0};
    EACH (Variable, param, params) {
        PUSH(arena, names, param->name.text);
    }
    const char *usage = arena_format(arena, "%s(%s)", call->name, text_join(arena, names, ", "));
    Diagnostic *error = report_count(checker, call, params.count, params.count, usage);
    diagnostic_note(error, declared, "declared here");
    return false;
}

Expr *check_hook_call(Checker *checker, Expr *call, const Hook *hook)
{
    if (!check_arguments(checker, call, hook->params, hook->name.span)) {
        return give_up(call);
    }
    call->kind = EXPR_HOOK;
    call->hook = hook;
    return settle(checker, call, hook->kind == HOOK_QUERY ? hook->returns : ANY_TYPE);
}

static Expr *check_curve_call(Checker *checker, Expr *call, Symbol *symbol)
{
    if (call->operands.count != 1) {
        report_count(checker, call, 1, 1, arena_format(checker->arena, "%s(x)", call->name));
        return give_up(call);
    }
    call->kind = EXPR_CURVE;
    call->curve = symbol->curve;
    call->operands.items[0] = check_as(checker, call->operands.items[0], REAL_TYPE);
    return check_curve(checker, symbol, call->span) ? settle(checker, call, REAL_TYPE)
                                                    : give_up(call);
}

static Expr *check_builtin_call(Checker *checker, Expr *call, const Operator *function)
{
    if (call->operands.count < function->least || call->operands.count > function->most) {
        report_count(checker, call, function->least, function->most, function->usage);
        return give_up(call);
    }
    call->kind = function->kind;
    return check_operation(checker, call, ANY_TYPE);
}

static Expr *refuse_call(Checker *checker, Expr *call, const Symbol *function)
{
    static const char declare[] = "a function of the game that gives a value goes in `queries`";
    const Symbol *value = map_get(&checker->values, call->name);
    if (value) {
        diagnostic_help(report_misuse(checker, value, call->span, "function"),
                        "write it without parentheses");
    } else if (function) {
        diagnostic_help(report_misuse(checker, function, call->span, "query"), declare);
    } else {
        Diagnostic *error =
            report_unknown(checker, "function, curve or query", call->name, call->span,
                           FUNCTION_KINDS, builtin_function_names(checker->arena));
        if (!error->help) {
            diagnostic_help(error, declare);
        }
    }
    return give_up(call);
}

Expr *check_call(Checker *checker, Expr *call)
{
    const Operator *builtin = builtin_function(call->name);
    Symbol *function = map_get(&checker->functions, call->name);
    bool gives_value =
        function && (function->kind == SYMBOL_CURVE || function->hook->kind == HOOK_QUERY);
    if (builtin && builtin->kind != EXPR_IN && !(builtin->kind == EXPR_SQRT && gives_value)) {
        return check_builtin_call(checker, call, builtin);
    }
    const Symbol *type = gives_value ? NULL : use_symbol(&checker->enums, call->name);
    if (type && type->kind == SYMBOL_TYPE && !type->record->number.kind) {
        observe_symbol(checker, call->span, type);
        return check_construction(checker, call, type->record);
    }
    observe_symbol(checker, call->span, use_symbol(&checker->functions, call->name));
    if (function && function->kind == SYMBOL_CURVE) {
        return check_curve_call(checker, call, function);
    }
    if (function && function->hook->kind == HOOK_QUERY) {
        return check_hook_call(checker, call, function->hook);
    }
    return refuse_call(checker, call, function);
}

const Variable *check_variable_name(Checker *checker, const char *name, Span span)
{
    const Symbol *symbol = use_symbol(&checker->values, name);
    observe_symbol(checker, span, symbol);
    if (symbol && symbol->kind == SYMBOL_VARIABLE) {
        return symbol->variable;
    }
    Diagnostic *error = symbol ? report_misuse(checker, symbol, span, "variable")
                               : report_unknown(checker, "variable", name, span,
                                                1U << SYMBOL_VARIABLE, (StringList){0});
    if (!error->help) {
        diagnostic_help(error, "what changes is declared in `blackboard`");
    }
    return NULL;
}
