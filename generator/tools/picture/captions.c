#include "tools/picture/diagram.h"

#include "base/text.h"
#include "model/describe.h"
#include "model/keywords.h"

Row *add_row(Arena *arena, RowList *rows, const char *key, const char *text)
{
    Row *row = MAKE(arena, Row, .key = key, .text = text);
    PUSH(arena, *rows, row);
    return row;
}

static const char *action_lines(Arena *arena, ActionList actions)
{
    StringList lines = {0};
    for (size_t i = 0; i < actions.count; i++) {
        PUSH(arena, lines, describe_actions(arena, (ActionList){actions.items + i, 1}));
    }
    return text_join(arena, lines, ",\n");
}

/* Each of these three adds nothing for a key that was not written. */
static void add_word(Arena *arena, RowList *rows, const char *key, const char *word)
{
    if (word) {
        add_row(arena, rows, key, word);
    }
}

static void add_expr(Arena *arena, RowList *rows, const char *key, const Expr *expr)
{
    add_word(arena, rows, key, expr ? describe_expr(arena, expr) : NULL);
}

static void add_actions(Arena *arena, RowList *rows, const char *key, ActionList actions)
{
    add_word(arena, rows, key, actions.count > 0 ? action_lines(arena, actions) : NULL);
}

static const char *or_forever(Arena *arena, const Expr *expr)
{
    return expr ? describe_expr(arena, expr) : "forever";
}

/* What follows the key of a leaf node: the `2s` of `wait: 2s`. */
static const char *node_operand(Arena *arena, const Unit *unit)
{
    if (body_kind(unit->body)->holds == HOLDS_ACTIONS) {
        return action_lines(arena, unit->actions);
    }
    if (unit->pick) {
        return describe_expr(arena, unit->pick->into);
    }
    return unit->children.count > 0 && !unit->operand ? "" : or_forever(arena, unit->operand);
}

/* An unnamed task goes by its call alone, as its box has the colour of an action. */
const char *unit_title(Arena *arena, const Unit *unit)
{
    if (unit->name.text) {
        return unit->name.text;
    }
    const char *operand = node_operand(arena, unit);
    return unit->body == BODY_TASK
               ? operand
               : arena_format(arena, "%s%s%s", body_key(unit->body), *operand ? " " : "", operand);
}

static void add_gate(Arena *arena, RowList *rows, const Unit *unit)
{
    if (unit->parent && unit->parent->body == BODY_SWITCH) {
        add_row(arena, rows, "case", unit->label ? describe_expr(arena, unit->label) : "else");
    }
    add_expr(arena, rows, score_key(unit), unit->score);
    add_expr(arena, rows, "when", unit->when);
    add_word(arena, rows, "abort", abort_word(unit->abort));
    EACH (Expr, variable, unit->restart_on) {
        add_expr(arena, rows, "restart_on", variable);
    }
    add_expr(arena, rows, "cooldown", unit->cooldown);
    add_expr(arena, rows, "timeout", unit->timeout);
}

static void add_behaviour(Arena *arena, RowList *rows, const Unit *unit)
{
    add_actions(arena, rows, "enter", unit->enter);
    add_actions(arena, rows, "update", unit->update);
    EACH (Every, every, unit->every) {
        add_row(arena, rows, "every",
                arena_format(arena, "%s%s%s%s:%c%s", describe_expr(arena, every->period),
                             every->offset ? ", offset " : "",
                             every->offset ? describe_expr(arena, every->offset) : "",
                             every->at_start ? ", at_start" : "",
                             every->actions.count > 1 ? '\n' : ' ',
                             action_lines(arena, every->actions)));
    }
    EACH (PhaseActions, phase, unit->phases) {
        add_row(arena, rows, "phase",
                arena_format(arena, "%s: %s", phase->name.text,
                             describe_actions(arena, phase->actions)));
    }
    add_actions(arena, rows, "exit", unit->exit);
}

static void add_body_options(Arena *arena, RowList *rows, const Unit *unit)
{
    if (unit->pick) {
        add_expr(arena, rows, "among", unit->pick->among);
        add_expr(arena, rows, "max", unit->pick->max);
        add_word(arena, rows, "as",
                 text_equal(unit->pick->index.text, "i") ? NULL : unit->pick->index.text);
        add_expr(arena, rows, "by", unit->pick->score);
    }
    add_expr(arena, rows, "for", unit->held_for);
    add_word(arena, rows, "reactive", unit->is_reactive ? "true" : NULL);
    add_word(arena, rows, "history", unit->history ? history_words[unit->history - 1] : NULL);
    add_word(arena, rows, "sealed", unit->sealed ? "true" : NULL);
    add_expr(arena, rows, "pause_while", unit->pause_while);
    add_word(arena, rows, "ends", unit->body == BODY_PARALLEL ? ends_words[unit->ends] : NULL);
    add_expr(arena, rows, "ends", unit->quorum);
    add_expr(arena, rows, "rescore", unit->rescore);
    add_expr(arena, rows, "inertia", unit->inertia);
    if (unit->loop != LOOP_NONE) {
        add_row(arena, rows, loop_key(unit), or_forever(arena, unit->rounds));
    }
    add_expr(arena, rows, "period", unit->period);
    add_word(arena, rows, "result", unit->result ? result_words[unit->result - 1] : NULL);
}

RowList unit_rows(Arena *arena, const Unit *unit)
{
    RowList rows = {0};
    if (unit->is_node && unit->name.text) {
        add_row(arena, &rows, body_key(unit->body), node_operand(arena, unit));
    }
    add_word(arena, &rows, "use", unit->part);
    add_gate(arena, &rows, unit);
    add_behaviour(arena, &rows, unit);
    add_body_options(arena, &rows, unit);
    if (unit->name.doc) {
        add_row(arena, &rows, "doc", unit->name.doc)->is_detail = true;
    }
    return rows;
}

RowList transition_rows(Arena *arena, const Transition *transition)
{
    RowList rows = {0};
    add_word(arena, &rows, "on", outcome_word(transition->on));
    add_expr(arena, &rows, "after", transition->after);
    add_expr(arena, &rows, "when", transition->when);
    add_expr(arena, &rows, "for", transition->held_for);
    add_expr(arena, &rows, "cooldown", transition->cooldown);
    add_actions(arena, &rows, "do", transition->actions);
    add_word(arena, &rows, "reenter", transition->reenter ? "true" : NULL);
    if (transition->doc) {
        add_row(arena, &rows, "doc", transition->doc)->is_detail = true;
    }
    return rows;
}

const char *join_rows(Arena *arena, RowList rows, const char *separator)
{
    StringList parts = {0};
    EACH (Row, row, rows) {
        if (row_is_shown(row)) {
            const char *was = row->change == CHANGE_REMOVED ? "was " : "";
            PUSH(arena, parts, arena_format(arena, "%s%s %s", was, row->key, row->text));
        }
    }
    return text_join(arena, parts, separator);
}
