#include "parse/expression.h"

#include "base/identifier.h"
#include "base/limits.h"
#include "base/text.h"
#include "model/describe.h"
#include "model/operators.h"
#include "parse/tokens.h"

#include <string.h>

typedef struct {
    Tokens tokens;
    Unit *scope;
    unsigned nesting;
} Grammar;

static Expr *parse_at(Grammar *grammar, Precedence least);

/* ---- Building ---- */

static void refuse_depth(Grammar *grammar, Token token)
{
    tokens_fail(&grammar->tokens, CODE_LIMIT, token,
                arena_format(grammar->tokens.arena, "this expression is more than %d levels deep",
                             LIMIT_EXPRESSION_DEPTH),
                NULL);
}

static Expr *make(Grammar *grammar, ExprKind kind)
{
    Expr *expr = NEW(grammar->tokens.arena, Expr);
    expr->kind = kind;
    expr->scope = grammar->scope;
    expr->depth = 1;
    return expr;
}

static Expr *attach(Grammar *grammar, Expr *expr, Expr *operand)
{
    PUSH(grammar->tokens.arena, expr->operands, operand);
    expr->depth = operand->depth >= expr->depth ? operand->depth + 1 : expr->depth;
    if (expr->depth > LIMIT_EXPRESSION_DEPTH) {
        refuse_depth(grammar, grammar->tokens.previous);
    }
    return expr;
}

/* Gives it the place of all that has been read since `first`. */
static Expr *place(Grammar *grammar, Expr *expr, Token first)
{
    expr->span = token_span(&grammar->tokens, tokens_since(&grammar->tokens, first));
    return expr;
}

static Expr *make_literal(Grammar *grammar, TypeKind type, int64_t value)
{
    Expr *literal = make(grammar, EXPR_LITERAL);
    literal->type.kind = type;
    literal->value.integer = value;
    return literal;
}

/* ---- Values ---- */

static void close_parenthesis(Tokens *tokens, Token opening, const char *expected)
{
    if (tokens->token.kind == TOKEN_END) {
        tokens_fail(tokens, CODE_SYNTAX, opening, "this `(` is never closed",
                    "add `)`; or, if a comma inside `{...}` or `[...]` has cut the text short, "
                    "put it in quotes");
    } else if (!tokens_accept(tokens, ")")) {
        tokens_refuse(tokens, expected, token_is(tokens->token, "=") ? "`==` compares" : NULL);
    }
}

/* A state may be called `null` or `not`, so its name is not read as an expression. */
static Expr *parse_in(Grammar *grammar, Token opening)
{
    Tokens *tokens = &grammar->tokens;
    if (tokens->token.kind != TOKEN_WORD) {
        tokens_refuse(tokens, "the name of a state", NULL);
    }
    Token path = tokens_take(tokens);
    Expr *in = place(grammar, make(grammar, EXPR_IN), path);
    in->name = token_text(tokens, path);
    if (token_is(tokens->token, ",") || token_is(tokens->token, "or")) {
        tokens_refuse(tokens, "`)`", "ask about each state by itself: `in(a) or in(b)`");
    }
    close_parenthesis(tokens, opening, "`)`");
    return in;
}

static void parse_arguments(Grammar *grammar, Expr *call, Token opening)
{
    Tokens *tokens = &grammar->tokens;
    while (!token_is(tokens->token, ")") && tokens->token.kind != TOKEN_END) {
        attach(grammar, call, parse_at(grammar, PRECEDENCE_RANGE));
        bool may_have_period = call->operands.count == 1 && text_equal(call->name, "chance");
        if (may_have_period && tokens_accept(tokens, "per")) {
            call->kind = EXPR_CHANCE_PER;
            attach(grammar, call, parse_at(grammar, PRECEDENCE_RANGE));
            close_parenthesis(tokens, opening, "`)`");
            return;
        }
        if (!tokens_accept(tokens, ",")) {
            break;
        }
    }
    close_parenthesis(tokens, opening, "`,` or `)`");
}

static Expr *parse_keyword(Grammar *grammar)
{
    Token word = grammar->tokens.token;
    bool is_true = token_is(word, "true") || token_is(word, "True") || token_is(word, "TRUE");
    bool is_false = token_is(word, "false") || token_is(word, "False") || token_is(word, "FALSE");
    if (token_is(word, "not")) {
        tokens_refuse(&grammar->tokens, "a value", "put it in parentheses: `(not ...)`");
    } else if (!is_true && !is_false && !token_is(word, "null")) {
        tokens_refuse(&grammar->tokens, "a value", NULL);
    }
    tokens_take(&grammar->tokens);
    TypeKind type = is_true || is_false ? TYPE_BOOL : TYPE_POINTER;
    return place(grammar, make_literal(grammar, type, is_true), word);
}

static Expr *parse_word(Grammar *grammar)
{
    Tokens *tokens = &grammar->tokens;
    const char *name = token_text(tokens, tokens->token);
    if (is_keyword(name)) {
        return parse_keyword(grammar);
    }
    Token word = tokens_take(tokens);
    Token opening = tokens->token;
    bool is_call = tokens_accept(tokens, "(");
    if (is_call && text_equal(name, "in")) {
        return parse_in(grammar, opening);
    }
    Expr *expr = make(grammar, is_call ? EXPR_CALL : EXPR_NAME);
    expr->name = name;
    if (is_call) {
        parse_arguments(grammar, expr, opening);
    }
    return place(grammar, expr, word);
}

static Expr *close_bracket(Grammar *grammar, Expr *expr, Token first)
{
    if (!tokens_accept(&grammar->tokens, "]")) {
        tokens_refuse(&grammar->tokens, "`]`", NULL);
    }
    return place(grammar, expr, first);
}

static Expr *parse_list(Grammar *grammar, Token opening)
{
    Expr *list = make(grammar, EXPR_LIST);
    do {
        attach(grammar, list, parse_at(grammar, PRECEDENCE_RANGE));
    } while (tokens_accept(&grammar->tokens, ","));
    return close_bracket(grammar, list, opening);
}

static Expr *parse_atom(Grammar *grammar)
{
    Tokens *tokens = &grammar->tokens;
    Token first = tokens->token;
    if (first.kind == TOKEN_WORD) {
        return parse_word(grammar);
    }
    if (first.kind == TOKEN_INTEGER || first.kind == TOKEN_REAL || first.kind == TOKEN_TEXT) {
        Expr *literal = make(grammar, EXPR_LITERAL);
        (first.kind == TOKEN_TEXT ? take_text : take_number)(tokens, literal);
        return place(grammar, literal, first);
    }
    if (tokens_accept(tokens, "[")) {
        return parse_list(grammar, first);
    }
    if (tokens_accept(tokens, "(")) {
        Expr *inner = parse_at(grammar, PRECEDENCE_RANGE);
        close_parenthesis(tokens, first, "`)`");
        return inner;
    }
    bool is_percentage = token_is(tokens->previous, "%");
    tokens_refuse(tokens, "a value", is_percentage ? "`%` is the remainder; 30% is `0.3`" : NULL);
    return make_literal(grammar, TYPE_NONE, 0);
}

/* Like that of a name with dots, the place of each is the path so far. */
static Expr *parse_fields(Grammar *grammar, Expr *whole)
{
    Tokens *tokens = &grammar->tokens;
    if (tokens->token.kind != TOKEN_WORD) {
        tokens_refuse(tokens, "the name of a field", NULL);
        return whole;
    }
    Token path = tokens_take(tokens);
    for (const char *at = path.start; at < path.start + path.length; at++) {
        const char *end = skip_word(at);
        whole = attach(grammar, make(grammar, EXPR_FIELD), whole);
        whole->name = arena_copy(tokens->arena, at, (size_t)(end - at));
        whole->span =
            token_span(tokens, (Token){path.kind, path.start, (size_t)(end - path.start)});
        at = end;
    }
    return whole;
}

/* The dots in a name are left to whoever knows what it starts with: `mood.calm`, `home.x`. */
static Expr *parse_value(Grammar *grammar)
{
    Tokens *tokens = &grammar->tokens;
    Token first = tokens->token;
    Expr *value = parse_atom(grammar);
    while (value->kind != EXPR_LITERAL &&
           (token_is(tokens->token, "[") || token_is(tokens->token, "."))) {
        if (token_is(tokens_take(tokens), ".")) {
            value = parse_fields(grammar, value);
        } else {
            value = attach(grammar, make(grammar, EXPR_ELEMENT), value);
            attach(grammar, value, parse_at(grammar, PRECEDENCE_RANGE));
            close_bracket(grammar, value, first);
        }
    }
    return value;
}

/* ---- Operators ---- */

static Expr *parse_unary(Grammar *grammar, Precedence least)
{
    Tokens *tokens = &grammar->tokens;
    Token first = tokens->token;
    if (tokens_accept(tokens, "+")) {
        return parse_at(grammar, PRECEDENCE_SIGN);
    }
    bool is_not = least <= PRECEDENCE_NOT && tokens_accept(tokens, "not");
    if (is_not || tokens_accept(tokens, "-") || tokens_accept(tokens, "~")) {
        ExprKind kind = is_not ? EXPR_NOT : token_is(first, "-") ? EXPR_NEGATE : EXPR_BIT_NOT;
        Expr *operand = parse_at(grammar, operator_of(kind)->precedence);
        return place(grammar, attach(grammar, make(grammar, kind), operand), first);
    }
    Expr *value = parse_value(grammar);
    if (is_ticks(tokens->token)) {
        tokens_take(tokens);
        return place(grammar, attach(grammar, make(grammar, EXPR_TO_TICKS), value), first);
    }
    return value;
}

static const Operator *next_operator(const Grammar *grammar)
{
    return infix_operator(grammar->tokens.token.start, grammar->tokens.token.length);
}

static bool comparison_follows(const Grammar *grammar)
{
    const Operator *op = next_operator(grammar);
    return op && is_comparison(op->kind);
}

static Expr *make_link(Grammar *grammar, ExprKind kind, Expr *right)
{
    Expr *link = attach(grammar, make(grammar, kind), right);
    link->is_chained = true;
    link->span = right->span;
    return link;
}

static Expr *parse_chain(Grammar *grammar, Expr *left, ExprKind kind, Expr *middle)
{
    Expr *chain = attach(grammar, make(grammar, EXPR_CHAIN), left);
    attach(grammar, chain, make_link(grammar, kind, middle));
    while (comparison_follows(grammar)) {
        kind = next_operator(grammar)->kind;
        tokens_take(&grammar->tokens);
        chain->depth++; /* the checker nests the links */
        attach(grammar, chain, make_link(grammar, kind, parse_at(grammar, PRECEDENCE_BIT_OR)));
    }
    return chain;
}

static Expr *parse_conditional(Grammar *grammar, Expr *chosen, Expr *condition)
{
    Tokens *tokens = &grammar->tokens;
    if (!tokens_accept(tokens, "else")) {
        tokens_refuse(tokens, "`else`",
                      token_is(tokens->token, "=") ? "`==` compares"
                                                   : "a choice is written `A if CONDITION else B`");
    }
    Expr *expr = attach(grammar, make(grammar, EXPR_IF), condition);
    return attach(grammar, attach(grammar, expr, chosen), parse_at(grammar, PRECEDENCE_IF));
}

static Expr *parse_infix(Grammar *grammar, Expr *left, const Operator *op)
{
    tokens_take(&grammar->tokens);
    Expr *right = parse_at(grammar, op->precedence + 1);
    if (op->kind == EXPR_IF) {
        return parse_conditional(grammar, left, right);
    }
    if (is_comparison(op->kind) && comparison_follows(grammar)) {
        return parse_chain(grammar, left, op->kind, right);
    }
    Expr *expr = attach(grammar, attach(grammar, make(grammar, op->kind), left), right);
    bool takes_many = op->kind == EXPR_AND || op->kind == EXPR_OR;
    while (takes_many && tokens_accept(&grammar->tokens, op->text)) {
        attach(grammar, expr, parse_at(grammar, op->precedence + 1));
    }
    return expr;
}

/* Reads as far as operators bind at least that tightly. */
static Expr *parse_at(Grammar *grammar, Precedence least)
{
    Token first = grammar->tokens.token;
    if (++grammar->nesting > LIMIT_EXPRESSION_DEPTH) {
        refuse_depth(grammar, first);
    }
    Expr *expr = parse_unary(grammar, least);
    for (const Operator *op = next_operator(grammar); op && op->precedence >= least;
         op = next_operator(grammar)) {
        expr = place(grammar, parse_infix(grammar, expr, op), first);
    }
    grammar->nesting--;
    return expr;
}

static void end_expression(Tokens *tokens)
{
    Token next = tokens->token;
    if (token_is(next, "=")) {
        tokens_correct(tokens, next, "`=` assigns, which only an action can do",
                       "write `==` to compare", "==");
    } else if (token_is(tokens->previous, "NOT")) {
        tokens_correct(tokens, tokens->previous, "`NOT` is written `not` here", NULL, "not");
    } else if (token_is(next, ")")) {
        tokens_fail(tokens, CODE_SYNTAX, next, "this `)` closes nothing", NULL);
    } else if (token_is(next, ",") && tokens->previous.kind == TOKEN_INTEGER) {
        tokens_refuse(tokens, "an operator", "a fraction is written with a point: `0.5`");
    } else if (next.kind != TOKEN_END) {
        tokens_refuse(tokens, "an operator", NULL);
    }
}

Expr *parse_expression(Arena *arena, Diagnostics *diagnostics, const Yaml *scalar, const Span *use,
                       Unit *scope)
{
    Grammar grammar = {tokens_of(arena, diagnostics, scalar, use), scope, 0};
    Token first = grammar.tokens.token;
    Expr *expr = parse_at(&grammar, PRECEDENCE_RANGE);
    end_expression(&grammar.tokens);
    return grammar.tokens.has_failed ? place(&grammar, make_literal(&grammar, TYPE_NONE, 0), first)
                                     : expr;
}

/* ---- Actions ---- */

static const char ACTION_FORMS[] =
    "an action is `hook`, `hook(arguments)`, `variable = value` (or `+=`, `-=`, `*=`) or "
    "`raise trigger`";

static Expr *parse_action_name(Grammar *grammar, const char *expected)
{
    Tokens *tokens = &grammar->tokens;
    if (tokens->token.kind != TOKEN_WORD || is_keyword(token_text(tokens, tokens->token))) {
        tokens_refuse(tokens, expected, ACTION_FORMS);
    }
    return parse_value(grammar);
}

static void parse_assignment(Grammar *grammar, Action *action, Token first)
{
    Token sign = tokens_take(&grammar->tokens);
    action->kind = ACTION_ASSIGN;
    action->target = action->value;
    action->value = parse_at(grammar, PRECEDENCE_RANGE);
    action->is_compound = sign.length > 1;
    if (action->is_compound) {
        Expr *old = make(grammar, EXPR_NAME);
        *old = *action->target;
        if (old->kind != EXPR_NAME || strchr(old->name, '.')) {
            *old = (Expr){EXPR_TARGET, old->span, .name = "...", .depth = 1};
        }
        ExprKind kind = infix_operator(sign.start, sign.length - 1)->kind;
        Expr *sum = attach(grammar, make(grammar, kind), old);
        action->value = place(grammar, attach(grammar, sum, action->value), first);
    }
}

static bool is_assignment(Token sign)
{
    return token_is(sign, "=") || token_is(sign, "+=") || token_is(sign, "-=") ||
           token_is(sign, "*=") || token_is(sign, "&=") || token_is(sign, "|=") ||
           token_is(sign, "^=") || token_is(sign, "<<=") || token_is(sign, ">>=");
}

static const char *help_for_sign(Tokens *tokens, const char *name)
{
    Token sign = tokens->token;
    if (token_is(sign, "++") || text_starts_with(sign.start, "--")) {
        return arena_format(tokens->arena, "write `%s %c= 1`", name, sign.start[0]);
    }
    if (token_is(sign, "/=") || token_is(sign, "//=") || token_is(sign, "%=")) {
        return arena_format(tokens->arena, "write `%s = %s %.*s ...`", name, name,
                            (int)sign.length - 1, sign.start);
    }
    return token_is(sign, "==") ? "`==` compares; write `=` to assign" : ACTION_FORMS;
}

/* YAML joins the lines of a plain value with spaces, and with them a list that is indented too far.
 */
static bool starts_another_action(Token token)
{
    bool is_separator = token_is(token, ",") || token_is(token, ";") || token_is(token, "-");
    Token next = is_separator ? scan_token(token.start + 1) : token;
    return next.kind == TOKEN_WORD && !token_is(next, "if");
}

static void end_action(Tokens *tokens, const Action *action)
{
    Token next = tokens->token;
    Token last = tokens->previous;
    if (last.kind == TOKEN_WORD && last.start[last.length] == '-' &&
        continues_word(next.start + 1)) {
        const char *name = arena_copy(tokens->arena, last.start, strcspn(last.start, " ("));
        tokens_rewrite(tokens, next, "a name cannot hold `-`",
                       (Token){last.kind, last.start, strlen(name)},
                       as_identifier(tokens->arena, name));
    } else if (starts_another_action(next)) {
        tokens_fail(tokens, CODE_SYNTAX, next, "two actions have run together into one",
                    "make them a list: `[first, second]`, or one on each line after `- `");
    } else if (token_is(next, ";")) {
        tokens_correct(tokens, next, "an action does not end in `;`", "remove it", "");
    } else if (token_is(next, "if")) {
        tokens_fail(tokens, CODE_SYNTAX, next, "an action's condition is written before it",
                    "write `{when: CONDITION, do: ACTION}`");
    } else if (action->kind == ACTION_ASSIGN) {
        end_expression(tokens);
    } else if (next.kind != TOKEN_END) {
        tokens_refuse(tokens, "the end of the action",
                      action->value
                          ? help_for_sign(tokens, describe_expr(tokens->arena, action->value))
                          : ACTION_FORMS);
    }
}

Action *parse_action(Arena *arena, Diagnostics *diagnostics, const Yaml *scalar, const Span *use,
                     Unit *scope)
{
    Grammar grammar = {tokens_of(arena, diagnostics, scalar, use), scope, 0};
    Tokens *tokens = &grammar.tokens;
    Token first = tokens->token;
    Action *action = NEW(arena, Action);
    Token second = scan_token(first.start + first.length);
    bool is_variable = is_assignment(second) || token_is(second, "[");
    if (!is_variable && tokens_accept(tokens, "raise")) {
        action->kind = ACTION_RAISE;
        action->target = parse_action_name(&grammar, "the name of a trigger");
        if (action->target->kind == EXPR_CALL) { /* an event, with its values */
            action->value = action->target;
            action->target = make(&grammar, EXPR_NAME);
            action->target->name = action->value->name;
            action->target->span = action->value->span;
        }
    } else {
        action->value = parse_action_name(&grammar, "an action");
        if (is_assignment(tokens->token) && action->value->kind != EXPR_CALL) {
            parse_assignment(&grammar, action, first);
        }
    }
    end_action(tokens, action);
    if (tokens->has_failed) {
        return NULL;
    }
    action->span = token_span(tokens, tokens_since(tokens, first));
    return action;
}
