#include "model/describe.h"

#include "base/text.h"
#include "model/keywords.h"
#include "model/operators.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* ---- Literals ---- */

static void add_real(Text *text, double value)
{
    const char *digits = arena_format(text->arena, "%.15g", value);
    if (strtod(digits, NULL) != value) {
        digits = arena_format(text->arena, "%.17g", value);
    }
    text_add(text, digits);
    text_add(text, strpbrk(digits, ".e") ? "" : ".0");
}

/* `250ms`, `1.5s`, `2min` */
const char *describe_duration(Arena *arena, int64_t microseconds)
{
    const int64_t minute = 60000000;
    double size = microseconds < 0 ? -(double)microseconds : (double)microseconds;
    if (size > (double)minute && microseconds % minute == 0) {
        return arena_format(arena, "%.15gmin", (double)microseconds / (double)minute);
    }
    if (size >= 1e6 || microseconds == 0) {
        return arena_format(arena, "%.15gs", (double)microseconds / 1e6);
    }
    return size >= 1000 ? arena_format(arena, "%.15gms", (double)microseconds / 1000)
                        : arena_format(arena, "%dus", (int)microseconds);
}

static void add_quoted(Text *text, const char *raw)
{
    text_add(text, "\"");
    for (; *raw; raw++) {
        text_add(text, strchr("\"\\\n\t", *raw) ? "\\" : "");
        text_add_bytes(text, *raw == '\n' ? "n" : *raw == '\t' ? "t" : raw, 1);
    }
    text_add(text, "\"");
}

static void add_literal(Text *text, const Expr *literal)
{
    static const double HOUR = 36e8;
    int64_t value = literal->value.integer;
    switch (literal->type.kind) {
    case TYPE_BOOL:
        text_add(text, value ? "true" : "false");
        break;
    case TYPE_REAL:
        add_real(text, literal->written);
        break;
    case TYPE_DURATION:
        if (literal->written >= HOUR) {
            text_format(text, "%.15g%s", (double)value / literal->written,
                        literal->written > HOUR ? "d" : "h");
        } else {
            text_add(text, describe_duration(text->arena, value));
        }
        break;
    case TYPE_ENUM:
        text_add(text, literal->type.enumeration->members.items[value]->text);
        break;
    case TYPE_TEXT:
        assert(literal->name);
        add_quoted(text, literal->name);
        break;
    case TYPE_POINTER:
        text_add(text, "null");
        break;
    default:
        text_add(text, literal->name ? literal->name
                                     : arena_format(text->arena, "%lld", (long long)value));
    }
}

/* ---- Expressions ---- */

static void add_expr(Text *text, const Expr *expr, Precedence least);

/* Skips what the checker has put in. */
static const Expr *as_written(const Expr *expr)
{
    if (expr->call) {
        return expr;
    }
    switch (expr->kind) {
    case EXPR_TO_REAL:
    case EXPR_TO_BOOL:
    case EXPR_POINTEE:
    case EXPR_ARGUMENT:
    case EXPR_LET:
        return as_written(LAST(expr->operands));
    case EXPR_TARGET:
        return expr->let ? as_written(expr->let) : expr;
    case EXPR_BOUND:
        return as_written(expr->let->operands.items[0]);
    default:
        return expr;
    }
}

bool continues_chain(const Expr *expr)
{
    expr = as_written(expr);
    return expr->kind == EXPR_AND ? expr->operands.items[0]->is_chained : expr->is_chained;
}

static ExprKind written_kind(const Expr *expr)
{
    if (expr->kind == EXPR_AND && continues_chain(LAST(expr->operands))) {
        return EXPR_CHAIN;
    }
    return expr->kind == EXPR_RANDOM_INT && is_time(expr->type) ? EXPR_RANGE : expr->kind;
}

static Precedence precedence_of(ExprKind kind)
{
    if (kind == EXPR_CHAIN) {
        return PRECEDENCE_COMPARISON;
    }
    const Operator *op = operator_of(kind);
    return op ? op->precedence : PRECEDENCE_CALL;
}

static void add_call(Text *text, const char *name, ExprList arguments, const char *separator)
{
    text_add(text, name);
    for (size_t i = 0; i < arguments.count; i++) {
        text_add(text, i == 0 ? "(" : separator);
        add_expr(text, arguments.items[i], PRECEDENCE_RANGE);
    }
    text_add(text, arguments.count > 0 ? ")" : "");
}

static void add_infix(Text *text, const Expr *expr, const Operator *op)
{
    const char *space = op->kind == EXPR_RANGE ? "" : " ";
    bool groups_left = op->kind != EXPR_RANGE && !is_comparison(op->kind);
    if (!expr->is_chained) {
        add_expr(text, expr->operands.items[0], groups_left ? op->precedence : op->precedence + 1);
    }
    for (size_t i = expr->operands.count > 1; i < expr->operands.count; i++) {
        text_format(text, "%s%s%s", space, op->text, space);
        add_expr(text, expr->operands.items[i], op->precedence + 1);
    }
}

static void add_conditional(Text *text, ExprList operands)
{
    add_expr(text, operands.items[1], PRECEDENCE_OR);
    text_add(text, " if ");
    add_expr(text, operands.items[0], PRECEDENCE_OR);
    text_add(text, " else ");
    add_expr(text, operands.items[2], PRECEDENCE_IF);
}

static void add_operation(Text *text, const Expr *expr, const Operator *op)
{
    const Expr *first = expr->operands.items[0];
    if (op->kind == EXPR_IF) {
        add_conditional(text, expr->operands);
    } else if (op->kind == EXPR_NOT || op->precedence == PRECEDENCE_SIGN) {
        text_add(text, op->kind == EXPR_NOT ? "not " : op->text);
        add_expr(text, first, op->precedence);
    } else if (op->kind == EXPR_TO_TICKS) {
        add_expr(text, first, PRECEDENCE_CALL);
        text_add(text,
                 first->kind == EXPR_LITERAL && first->value.integer == 1 ? " tick" : " ticks");
    } else if (op->precedence == PRECEDENCE_CALL) {
        add_call(text, op->text, expr->operands, ", ");
    } else {
        add_infix(text, expr, op);
    }
}

static void add_bracketed(Text *text, ExprList list, size_t first)
{
    for (size_t i = first; i < list.count; i++) {
        text_add(text, i == first ? "[" : ", ");
        add_expr(text, list.items[i], PRECEDENCE_RANGE);
    }
    text_add(text, "]");
}

static void add_bare(Text *text, const Expr *expr, ExprKind kind)
{
    if (kind == EXPR_LITERAL) {
        add_literal(text, expr);
    } else if (kind == EXPR_IN) {
        text_format(text, "in(%s)", expr->name);
    } else if (kind == EXPR_FIELD) {
        add_expr(text, expr->operands.items[0], PRECEDENCE_CALL);
        text_format(text, ".%s", expr->name);
    } else if (kind == EXPR_ELEMENT) {
        add_expr(text, expr->operands.items[0], PRECEDENCE_CALL);
        add_bracketed(text, expr->operands, 1);
    } else if (kind == EXPR_LIST) {
        add_bracketed(text, expr->operands, 0);
    } else if (kind == EXPR_CHANCE_PER) {
        add_call(text, "chance", expr->operands, " per ");
    } else if (kind == EXPR_CHAIN) {
        EACH (Expr, link, expr->operands) {
            bool is_link = is_comparison(written_kind(as_written(link))) || continues_chain(link);
            bool is_first_value = expr->kind == EXPR_CHAIN && link == expr->operands.items[0];
            add_expr(text, link, is_link && !is_first_value ? PRECEDENCE_RANGE : PRECEDENCE_BIT_OR);
        }
    } else if (operator_of(kind)) {
        add_operation(text, expr, operator_of(kind));
    } else {
        bool is_query = kind == EXPR_HOOK && expr->hook->kind == HOOK_QUERY;
        add_call(text, expr->name, expr->operands, ", ");
        text_add(text, (is_query || kind == EXPR_CALL) && expr->operands.count == 0 ? "()" : "");
    }
}

static void add_expr(Text *text, const Expr *expr, Precedence least)
{
    expr = as_written(expr);
    if (expr->call) {
        text_add(text, expr->call);
        return;
    }
    ExprKind kind = written_kind(expr);
    bool is_enclosed = precedence_of(kind) < least;
    text_add(text, is_enclosed ? "(" : "");
    add_bare(text, expr, kind);
    text_add(text, is_enclosed ? ")" : "");
}

const char *describe_value(Arena *arena, const Expr *constant)
{
    if (is_compound(constant->type) || constant->type.kind == TYPE_TEXT) {
        return describe_expr(arena, constant->value.built ? constant->value.built : constant);
    }
    Expr literal = {EXPR_LITERAL, .type = constant->type, .value = constant->value};
    literal.name = constant->kind == EXPR_LITERAL ? constant->name : NULL; /* `0b101` stays so */
    literal.written = constant->type.kind == TYPE_REAL
                          ? strtod(arena_format(arena, "%.7g", constant->value.real), NULL)
                          : 0;
    return describe_expr(arena, &literal);
}

const char *describe_expr(Arena *arena, const Expr *expr)
{
    Text text = {.arena = arena};
    add_expr(&text, expr, PRECEDENCE_RANGE);
    return text_string(&text);
}

/* ---- Behaviour ---- */

static const char *describe_branch(Arena *arena, ActionList actions)
{
    return arena_format(arena, actions.count == 1 ? "%s" : "[%s]",
                        describe_actions(arena, actions));
}

static const char *describe_action(Arena *arena, const Action *action)
{
    if (action->kind == ACTION_IF) {
        bool has_else = action->otherwise.count > 0;
        return arena_format(arena, "{when: %s, do: %s%s%s}", describe_expr(arena, action->value),
                            describe_branch(arena, action->then), has_else ? ", else: " : "",
                            has_else ? describe_branch(arena, action->otherwise) : "");
    }
    if (action->kind == ACTION_CALL) {
        return describe_expr(arena, action->value);
    }
    const char *target = describe_expr(arena, action->target);
    if (action->kind == ACTION_RAISE) {
        return CONCAT(arena, "raise ",
                      action->value ? describe_expr(arena, action->value) : target);
    }
    const Expr *value = action->value;
    return arena_format(arena, "%s %s= %s", target,
                        action->is_compound ? operator_of(value->kind)->text : "",
                        describe_expr(arena, action->is_compound ? LAST(value->operands) : value));
}

const char *describe_actions(Arena *arena, ActionList actions)
{
    StringList parts = {0};
    EACH (Action, action, actions) {
        PUSH(arena, parts, describe_action(arena, action));
    }
    return text_join(arena, parts, ", ");
}

static void add_key(Text *text, const char *key, const char *value)
{
    if (value && *value) {
        text_format(text, "%s%s: %s", text->length > 0 ? ", " : "", key, value);
    }
}

static void add_expr_key(Text *text, const char *key, const Expr *value)
{
    add_key(text, key, value ? describe_expr(text->arena, value) : NULL);
}

const char *describe_transition(Arena *arena, const Transition *transition)
{
    Text text = {.arena = arena};
    add_key(&text, "on", outcome_word(transition->on));
    add_expr_key(&text, "after", transition->after);
    add_expr_key(&text, "when", transition->when);
    add_expr_key(&text, "for", transition->held_for);
    add_expr_key(&text, "cooldown", transition->cooldown);
    add_key(&text, "do", describe_actions(arena, transition->actions));
    add_key(&text, "to", transition->target_name);
    add_key(&text, "finish", outcome_word(transition->finish));
    add_key(&text, "reenter", transition->reenter ? "true" : NULL);
    return text_string(&text);
}

const char *describe_body(Arena *arena, const Unit *unit)
{
    const char *key = body_key(unit->body);
    if (unit->held_for) {
        return arena_format(arena, "%s: %s, for: %s", key, describe_expr(arena, unit->operand),
                            describe_expr(arena, unit->held_for));
    }
    if (unit->pick) {
        return CONCAT(arena, key, ": ", describe_expr(arena, unit->pick->into));
    }
    if (unit->operand) {
        return arena_format(arena, "%s: %s", key, describe_expr(arena, unit->operand));
    }
    if (unit->actions.count > 0) {
        return arena_format(arena, "%s: %s", key, describe_actions(arena, unit->actions));
    }
    return body_kind(unit->body)->holds == HOLDS_DURATION ? arena_format(arena, "%s: forever", key)
                                                          : key;
}

static void add_path(Text *text, const Unit *unit)
{
    if (unit->parent) {
        add_path(text, unit->parent);
    }
    if (unit->parent && unit->name.text) {
        text_add(text, text->length > 0 ? "." : "");
        text_add(text, unit->name.text);
    }
}

const char *describe_path(Arena *arena, const Unit *unit)
{
    Text text = {.arena = arena};
    add_path(&text, unit);
    return text_string(&text);
}

const char *describe_variable(Arena *arena, const Variable *variable)
{
    if (!variable->owner) {
        return variable->name.text;
    }
    const Unit *place = nearest_named(variable->owner);
    return arena_format(arena, "%s%s%s.%s", place->parent ? describe_path(arena, place) : "",
                        place->parent ? "." : "", variable->part, variable->name.text);
}

const char *describe_type(Arena *arena, Type type)
{
    static const char *const words[] = {
        [TYPE_NONE] = "nothing", [TYPE_BOOL] = "bool",         [TYPE_INTEGER] = "int",
        [TYPE_REAL] = "float",   [TYPE_DURATION] = "duration", [TYPE_TICKS] = "ticks",
        [TYPE_TEXT] = "text",
    };
    if (type.record) {
        return CONCAT(arena, type.record->name.text, type.kind == TYPE_POINTER ? "*" : "");
    }
    if (type.kind == TYPE_ARRAY) {
        return arena_format(arena, "%s[%u]", describe_type(arena, *type.element),
                            (unsigned)type.count);
    }
    if (type.kind == TYPE_ENUM) {
        return type.enumeration->name.text;
    }
    if (is_foreign(type)) {
        return type.c_type ? type.c_type : "null";
    }
    if (type.kind == TYPE_INTEGER && type.bits > 0) {
        return arena_format(arena, "%sint%d", type.is_unsigned ? "u" : "", type.bits);
    }
    return words[type.kind];
}

const char *describe_type_of(Arena *arena, const Variable *variable)
{
    return variable->is_event     ? "event"
           : variable->is_trigger ? "trigger"
                                  : CONCAT(arena, variable->is_out ? "out " : "",
                                           describe_type(arena, variable->type));
}
