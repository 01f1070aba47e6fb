/* The keys that decorate a node, or that tune its body. */
#include "model/bodies.h"
#include "model/keywords.h"
#include "parse/maker.h"

/* A `when` beside `use` is joined to the part's, and is asked first. */
static Expr *parse_gate(const Maker *maker)
{
    ExprList conditions = {0};
    EACH (const Written, layer, maker->stack.layers) {
        Written when = value_in(*layer, "when");
        if (when.value) {
            PUSH(maker->parser->arena, conditions, parse_code(maker->parser, when, maker->unit));
        }
    }
    if (conditions.count < 2) {
        return conditions.count ? conditions.items[0] : NULL;
    }
    return MAKE(maker->parser->arena, Expr, .kind = EXPR_AND, .span = conditions.items[0]->span,
                .operands = conditions, .scope = maker->unit);
}

static void parse_loop(const Maker *maker)
{
    Written repeat = written_key(maker, "repeat");
    Written retry = written_key(maker, "retry");
    if (repeat.value && retry.value) {
        report_conflict(maker->parser, retry, repeat,
                        "put one of them on a `sequence` around this node");
    } else if (repeat.value || retry.value) {
        maker->unit->loop = repeat.value ? LOOP_REPEAT : LOOP_RETRY;
        maker->unit->rounds = bound_of(maker, loop_key(maker->unit));
    }
    if (has_key_if(maker, "period", repeat.value || retry.value,
                   "beside `repeat` or `retry`, or inside `every`")) {
        maker->unit->period = expression_of(maker, "period");
    }
}

/* A word, or else a count. */
static void parse_ends(const Maker *maker)
{
    static const Shape words = {
        .scalar = SCALAR_WORD, .words = ends_words, .advice = "or give a count: `ends: 2`"};
    Unit *unit = maker->unit;
    Expr *count = expression_of(maker, "ends");
    while (unit->ends < ENDS_COUNT && !is_word(count, ends_words[unit->ends])) {
        unit->ends++;
    }
    unit->quorum = unit->ends == ENDS_COUNT ? count : NULL;
    if (unit->quorum && count->kind == EXPR_NAME &&
        !map_get(&maker->parser->declared, count->name)) {
        check_scalar(maker->parser->diagnostics, &(Yaml){.text = count->name, .span = count->span},
                     &words);
        unit->quorum = reported_expr(maker->parser, count->span);
    }
}

static void parse_reactive(const Maker *maker)
{
    Unit *unit = maker->unit;
    unit->is_reactive =
        has_key_if(maker, "reactive", is_ordered(unit), "beside `sequence` or `selector`") &&
        read_bool(written_value(maker, "reactive").value);
    if (unit->is_reactive && unit->history) {
        report_conflict(maker->parser, written_key(maker, "history"),
                        written_key(maker, "reactive"),
                        "a reactive node always starts at its first child: keep one of them");
    }
}

/* `deep` on a sequence stands for `history` on the sequences and machines among its nodes. */
static void inherit_history(Unit *node)
{
    if ((node->body != BODY_SEQUENCE && node->body != BODY_STATES) || node->is_reactive) {
        return;
    }
    for (const Unit *outer = node->parent; outer && outer->is_node; outer = outer->parent) {
        node->history = outer->history == HISTORY_DEEP ? HISTORY_DEEP : node->history;
    }
}

static void parse_choosing(const Maker *maker)
{
    Unit *unit = maker->unit;
    const Unit *parent = unit->parent;
    if (has_key_if(maker, "ends", unit->body == BODY_PARALLEL, "beside `parallel`")) {
        parse_ends(maker);
    }
    if (has_key_if(maker, "rescore", unit->body == BODY_UTILITY, "beside `utility`")) {
        unit->rescore = expression_of(maker, "rescore");
    }
    if (has_key_if(maker, "inertia", unit->body == BODY_UTILITY, "beside `utility`")) {
        unit->inertia = expression_of(maker, "inertia");
    }
    if (has_key_if(maker, "weight", !parent || parent->body == BODY_RANDOM,
                   "to a child of `random`; under `utility` it is `score`")) {
        unit->score = expression_of(maker, "weight");
    }
    if (has_key_if(maker, "score", !parent || parent->body == BODY_UTILITY,
                   "to a child of `utility`; under `random` it is `weight`")) {
        unit->score = expression_of(maker, "score");
    }
    bool is_excused = maker->stack.is_broken || written_key(maker, "weight").value;
    if (parent && parent->body == BODY_UTILITY && !unit->score && is_excused) {
        unit->score = reported_expr(maker->parser, unit->name.span);
    }
}

void parse_node(const Maker *maker)
{
    Parser *parser = maker->parser;
    Unit *unit = maker->unit;
    unit->when = parse_gate(maker);
    unit->abort = read_word(written_value(maker, "abort").value, abort_words);
    unit->abort_span = span_of(maker, "abort");
    unit->cooldown = expression_of(maker, "cooldown");
    unit->timeout = expression_of(maker, "timeout");
    unit->result = option_of(maker, "result", result_words);
    Written watched = written_value(maker, "restart_on");
    YamlList variables = items_of(parser, watched.value);
    EACH (const Yaml, variable, variables) {
        Expr *name = parse_code(parser, (Written){variable, watched.in}, unit);
        PUSH(parser->arena, unit->restart_on, name);
    }
    if (has_key_if(maker, "for", unit->body == BODY_WAIT_UNTIL,
                   "beside `wait_until`, or beside the `when` of a transition")) {
        unit->held_for = expression_of(maker, "for");
    }
    has_key_if(maker, "cases", unit->body == BODY_SWITCH, "beside `switch`");
    parse_loop(maker);
    parse_reactive(maker);
    inherit_history(unit);
    parse_choosing(maker);
}
