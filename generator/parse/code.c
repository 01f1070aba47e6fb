/* Expressions and actions where they stand: inside a part, its arguments are put in as trees. */
#include "base/limits.h"
#include "base/text.h"
#include "model/records.h"
#include "parse/expression.h"
#include "parse/parts.h"

#include <string.h>

/* ---- Expressions ---- */

Expr *reported_expr(Parser *parser, Span span)
{
    return MAKE(parser->arena, Expr, .kind = EXPR_LITERAL, .span = span);
}

static bool spend_term(Parser *parser, Span span, int depth)
{
    if (++parser->terms > LIMIT_TERMS) {
        pass_limit(parser, span, "operators and operands", LIMIT_TERMS);
    } else if (depth > LIMIT_EXPRESSION_DEPTH) {
        pass_limit(parser, span, "operators inside each other", LIMIT_EXPRESSION_DEPTH);
    }
    return !parser->is_past_limit;
}

/* The checker works in place, so each mention of a parameter gets a tree of its own. */
static Expr *copy_expr(Parser *parser, const Expr *original, int depth)
{
    if (!spend_term(parser, original->span, depth)) {
        return reported_expr(parser, original->span);
    }
    Expr *copy = COPY(parser->arena, original);
    copy->operands = (ExprList){0};
    copy->has_argument = true;
    EACH (const Expr, operand, original->operands) {
        PUSH(parser->arena, copy->operands, copy_expr(parser, operand, depth + 1));
    }
    return copy;
}

static Expr *argument_for(Parser *parser, Expr *name, const Parameter *parameter,
                          const Expansion *in, int depth)
{
    const Expr *argument = in->arguments[parameter->index].value;
    if (parameter->kind != PARAMETER_VALUE) {
        report_not_a_value(parser, parameter, name->span);
    }
    if (!argument || parameter->kind != PARAMETER_VALUE) {
        return reported_expr(parser, name->span);
    }
    Expr *copy = copy_expr(parser, argument, depth + 1);
    if (parameter->type.kind == TYPE_NONE) {
        return copy;
    }
    name->kind = EXPR_ARGUMENT;
    name->type = parameter->type;
    PUSH(parser->arena, name->operands, copy);
    return name;
}

/* Makes it a call of the curve or hook that an argument names. */
static Expr *call_argument(Parser *parser, Expr *call, const Expr *function)
{
    if (!function) {
        return reported_expr(parser, call->span);
    }
    call->name = function->name;
    call->span = function->span;
    call->has_argument = true;
    return call;
}

const char *head_of_path(const Parser *parser, const Expr *expr)
{
    const char *dot = expr->kind == EXPR_NAME ? strchr(expr->name, '.') : NULL;
    const char *head = dot ? path_head(parser->arena, expr->name) : NULL;
    const Enum *enumeration = dot ? map_get(&parser->enums, head) : NULL;
    for (size_t i = 0; enumeration && i < enumeration->members.count; i++) {
        head = text_equal(enumeration->members.items[i]->text, dot + 1) ? NULL : head;
    }
    return head;
}

static Expr *put_arguments(Parser *parser, Expr *expr, const Expansion *in, int depth)
{
    if (!expr || !spend_term(parser, expr->span, depth)) {
        return expr;
    }
    const char *head = in ? head_of_path(parser, expr) : NULL;
    if (head && (find_parameter(in, head) || map_get(&in->variables, head))) {
        split_path(parser->arena, expr);
    }
    const Parameter *parameter =
        in && expr->kind == EXPR_NAME ? find_parameter(in, expr->name) : NULL;
    if (parameter) {
        observe_parameter(parser, expr->span, parameter);
        return argument_for(parser, expr, parameter, in, depth);
    }
    Variable *own = in && expr->kind == EXPR_NAME ? map_get(&in->variables, expr->name) : NULL;
    if (own) {
        observe_name(parser->diagnostics, expr->span, 0, expr->name, own->name.span);
        own->is_used = true;
        expr->kind = EXPR_VARIABLE;
        expr->variable = own;
    }
    for (size_t i = 0; i < expr->operands.count; i++) {
        expr->operands.items[i] = put_arguments(parser, expr->operands.items[i], in, depth + 1);
    }
    const Argument *curve = expr->kind == EXPR_CALL
                                ? find_argument(parser, in, expr->name, expr->span, PARAMETER_CURVE)
                                : NULL;
    if (curve) {
        return call_argument(parser, expr, curve->value);
    }
    Expr *state = expr->kind == EXPR_IN ? state_argument(parser, in, expr->name, expr->span) : NULL;
    return state ? state : expr;
}

static void bind_index(Parser *parser, Expr *expr, const Pick *pick)
{
    if (expr->kind == EXPR_NAME && text_equal(expr->name, pick->index.text)) {
        observe_name(parser->diagnostics, expr->span, 0, expr->name, pick->index.span);
        expr->kind = EXPR_INDEX;
        expr->pick = pick;
    }
    EACH (Expr, operand, expr->operands) {
        bind_index(parser, operand, pick);
    }
}

/* A YAML list gives the elements of an array. */
static Expr *parse_elements(Parser *parser, Written written, Unit *scope)
{
    Expr *list =
        MAKE(parser->arena, Expr, EXPR_LIST, span_in(written.value, written.in), .scope = scope);
    EACH (const Yaml, item, written.value->items) {
        PUSH(parser->arena, list->operands, parse_code(parser, (Written){item, written.in}, scope));
    }
    return list;
}

Expr *parse_code(Parser *parser, Written written, Unit *scope)
{
    return parse_score(parser, written, scope, NULL);
}

Expr *parse_score(Parser *parser, Written written, Unit *scope, const Pick *pick)
{
    if (!written.value) {
        return NULL;
    }
    if (written.value->is_broken || parser->is_past_limit) {
        return reported_expr(parser, span_in(written.value, written.in));
    }
    if (written.value->kind == YAML_LIST) {
        return parse_elements(parser, written, scope);
    }
    Expr *expr = parse_expression(parser->arena, parser->diagnostics, written.value,
                                  use_of(written.in), scope);
    if (pick) {
        bind_index(parser, expr, pick);
    }
    return put_arguments(parser, expr, written.in, 0);
}

bool is_word(const Expr *expr, const char *word)
{
    expr = as_given(expr);
    return expr->kind == EXPR_NAME && text_equal(expr->name, word);
}

/* ---- Actions ---- */

static bool is_action(Arena *arena, const char *text)
{
    Diagnostics unheard = {.arena = arena};
    return parse_action(arena, &unheard, &(Yaml){.text = text, .is_plain = true}, NULL, NULL);
}

/* The scalar's lines as they were written, and the offset of the second. */
static StringList written_lines(Arena *arena, const Yaml *scalar, size_t *second)
{
    StringList lines = {0};
    const char *text = scalar->text;
    for (size_t start = strspn(text, " \n"), end = start; text[start]; start = end) {
        while (text[end] && text[end] != '\n' &&
               scalar->places[end].line == scalar->places[start].line) {
            end++;
        }
        size_t length = end - start;
        while (length > 0 && text[start + length - 1] == ' ') {
            length--;
        }
        *second = lines.count == 1 ? start : *second;
        PUSH(arena, lines, arena_copy(arena, text + start, length));
        end += strspn(text + end, " \n");
    }
    return lines;
}

/* Lines without dashes are one value to YAML. That is fine for one long action. */
static bool report_if_folded(Parser *parser, Written written)
{
    const Yaml *scalar = written.value;
    if (scalar->end_line == scalar->span.line || !scalar->places ||
        is_action(parser->arena, scalar->text)) {
        return false;
    }
    size_t second = 0;
    StringList lines = written_lines(parser->arena, scalar, &second);
    bool are_actions = lines.count > 1;
    EACH (const char, line, lines) {
        are_actions = are_actions && is_action(parser->arena, line);
    }
    if (are_actions) {
        Span span = yaml_span_within(scalar, second, strlen(lines.items[1]));
        span.use = use_of(written.in);
        diagnostic_help(report(parser->diagnostics, CODE_FOLDED_ACTIONS, span,
                               "YAML joins this action and the one above into one value"),
                        "make them a list, with a dash before each: `- %s`, `- %s`", lines.items[0],
                        lines.items[1]);
    }
    return are_actions;
}

static void copy_actions(Parser *parser, ActionList originals, ActionList *list, int depth)
{
    for (size_t i = 0; i < originals.count && !parser->is_past_limit; i++) {
        Action *copy = NEW(parser->arena, Action);
        const Action *original = originals.items[i];
        *copy = (Action){original->kind, original->span, .is_compound = original->is_compound};
        copy->target = original->target ? copy_expr(parser, original->target, depth) : NULL;
        copy->value = original->value ? copy_expr(parser, original->value, depth) : NULL;
        copy_actions(parser, original->then, &copy->then, depth + 1);
        copy_actions(parser, original->otherwise, &copy->otherwise, depth + 1);
        PUSH(parser->arena, *list, copy);
    }
}

/* A parameter of type `action` can be given arguments if it stands for just a hook's name. */
static const Expr *hook_named_by(Parser *parser, ActionList given, const Expr *call)
{
    if (given.count == 0) {
        return NULL;
    }
    const Action *first = given.items[0];
    if (given.count == 1 && first->kind == ACTION_CALL && first->value->kind == EXPR_NAME) {
        return first->value;
    }
    diagnostic_note(report(parser->diagnostics, CODE_PART, first->span,
                           "`%s` takes just the name of a hook", call->name),
                    call->span, "the part gives it arguments here");
    return NULL;
}

static Action *parse_conditional(Parser *parser, Written written, Unit *scope)
{
    Action *action = MAKE(parser->arena, Action, .kind = ACTION_IF);
    action->span = span_in(written.value, written.in);
    action->value = parse_code(parser, value_in(written, "when"), scope);
    action->then = parse_actions(parser, value_in(written, "do"), scope);
    action->otherwise = parse_actions(parser, value_in(written, "else"), scope);
    return action;
}

static void add_action(Parser *parser, Written written, Unit *scope, ActionList *list)
{
    if (written.value->kind == YAML_MAP) {
        if (yaml_get(written.value, "when")) {
            PUSH(parser->arena, *list, parse_conditional(parser, written, scope));
        }
        return;
    }
    if (written.value->is_broken || parser->is_past_limit || report_if_folded(parser, written)) {
        return;
    }
    Action *action =
        parse_action(parser->arena, parser->diagnostics, written.value, use_of(written.in), scope);
    if (!action) {
        return;
    }
    Expr *call = action->kind == ACTION_CALL ? action->value : NULL;
    const Argument *given =
        call && call->kind != EXPR_IN && call->name
            ? find_argument(parser, written.in, call->name, call->span, PARAMETER_ACTION)
            : NULL;
    if (given && call->operands.count == 0) {
        copy_actions(parser, given->actions, list, 0);
        return;
    }
    action->target = put_arguments(parser, action->target, written.in, 0);
    action->value = put_arguments(parser, action->value, written.in, 0);
    if (given) {
        action->value = call_argument(parser, call, hook_named_by(parser, given->actions, call));
    }
    note_call(parser, call ? action->value : NULL);
    PUSH(parser->arena, *list, action);
}

ActionList parse_actions(Parser *parser, Written written, Unit *scope)
{
    ActionList actions = {0};
    YamlList items = items_of(parser, written.value);
    EACH (const Yaml, item, items) {
        add_action(parser, (Written){item, written.in}, scope, &actions);
    }
    return actions;
}
