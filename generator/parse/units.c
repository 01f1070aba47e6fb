/* States and nodes. */
#include "base/limits.h"
#include "base/text.h"
#include "model/bodies.h"
#include "model/keywords.h"
#include "parse/maker.h"

static Unit *parse_unit(Parser *parser, Unit *unit, Written written, int depth);

/* A part's shape takes the keys of states and of nodes; only its use says which it is. Gives the
 * first key that the shape does not take. */
static Written foreign_key(const Stack *stack, const Shape *shape)
{
    for (size_t i = 0; i < stack->layers.count; i++) {
        const Written *layer = stack->layers.items[i];
        for (size_t k = 0; layer->in && k < layer->value->keys.count; k++) {
            const Yaml *key = layer->value->keys.items[k];
            if (!takes_key(shape, find_key(shape, key->text)) && !text_equal(key->text, "params") &&
                !text_equal(key->text, "variables")) {
                return (Written){key, layer->in};
            }
        }
    }
    return (Written){0};
}

static void check_part_fits(Maker *maker)
{
    bool is_node = maker->unit->is_node;
    Written key = foreign_key(&maker->stack, is_node ? &node_shape : &state_shape);
    if (key.value) {
        Diagnostic *message =
            report(maker->parser->diagnostics, CODE_MISPLACED_KEY, span_in(key.value, key.in),
                   "`%s` is not a key of a %s, which this part is used as", key.value->text,
                   is_node ? "node" : "state");
        diagnostic_help(message, is_node ? "use the part among `states`"
                                         : "a state runs a node with `tree: {use: ...}`");
        maker->stack.is_broken = true;
    }
}

/* ---- Bodies ---- */

static bool can_have_body(const Unit *unit, Body body)
{
    return body == BODY_STATES || unit->is_node == (body != BODY_LAYERS && body != BODY_TREE);
}

static void report_second_body(const Maker *maker, Written a, Written b)
{
    bool a_is_later = a.value->span.line != b.value->span.line
                          ? a.value->span.line > b.value->span.line
                          : a.value->span.column > b.value->span.column;
    if (a.value->span.source != b.value->span.source) {
        a_is_later = a.value->span.source == maker->parser->model->sources.items[0];
    }
    report_conflict(maker->parser, a_is_later ? a : b, a_is_later ? b : a,
                    maker->unit->is_node
                        ? "a node has one kind: put the two in a `sequence`, each after a `- `"
                        : "a state has one body: put the two in `layers`");
    maker->parser->has_lost_names |= !maker->unit->is_node;
}

static void choose_body(const Maker *maker)
{
    Written chosen = {0};
    for (Body body = BODY_NONE + 1; body < BODY_COUNT; body++) {
        Written key =
            can_have_body(maker->unit, body) ? written_key(maker, body_key(body)) : (Written){0};
        if (key.value && chosen.value) {
            report_second_body(maker, chosen, key);
        } else if (key.value) {
            chosen = key;
            maker->unit->body = body;
        }
    }
}

static void add_child(const Maker *maker, const Yaml *name, Written written)
{
    Unit *parent = maker->unit;
    Unit *child = NEW(maker->parser->arena, Unit);
    child->parent = parent;
    child->index = parent->children.count;
    child->is_node = !name;
    child->name.text = name ? name->text : NULL;
    child->name.span = span_in(name ? name : written.value, written.in);
    PUSH(maker->parser->arena, parent->children, child);
    parse_unit(maker->parser, child, written, maker->depth + 1);
}

static void parse_children(const Maker *maker, const char *key, Written children)
{
    const Yaml *all = children.value;
    if (all->items.count == 0 && !all->is_broken) {
        report(maker->parser->diagnostics, CODE_BAD_VALUE, span_in(all, children.in),
               "`%s` needs at least one child", key);
    }
    if (all->items.count == 0) {
        maker->parser->has_lost_names |= !maker->unit->is_node || maker->unit->body == BODY_STATES;
    }
    for (size_t i = 0; i < all->items.count && !maker->parser->is_past_limit; i++) {
        const Yaml *name = all->kind == YAML_MAP ? all->keys.items[i] : NULL;
        bool is_case = maker->unit->body == BODY_SWITCH;
        add_child(maker, is_case ? NULL : name, (Written){all->items.items[i], children.in});
        if (is_case && name && !text_equal(name->text, "else")) {
            LAST(maker->unit->children)->label =
                parse_code(maker->parser, (Written){name, children.in}, maker->unit);
        }
    }
}

static void parse_switch(const Maker *maker)
{
    maker->unit->operand = expression_of(maker, "switch");
    Written cases = written_value(maker, "cases");
    if (cases.value) {
        parse_children(maker, "cases", cases);
    } else if (!maker->stack.is_broken) {
        diagnostic_help(report(maker->parser->diagnostics, CODE_MISSING_KEY,
                               span_of(maker, "switch"), "a `switch` needs `cases`"),
                        "add `cases: {VALUE: NODE, else: NODE}` beside it");
    }
}

/* A key that is missing has been reported. */
static Expr *pick_key(const Maker *maker, Written map, const char *key, const Pick *pick)
{
    Expr *expr = parse_score(maker->parser, value_in(map, key), maker->unit, pick);
    return expr ? expr : reported_expr(maker->parser, span_in(map.value, map.in));
}

static Pick *parse_pick(const Maker *maker, Written map)
{
    Pick *pick = NEW(maker->parser->arena, Pick);
    const Yaml *index = yaml_get(map.value, "as");
    pick->index =
        is_sound(index) ? (Name){.text = index->text, .span = index->span} : (Name){.text = "i"};
    pick->into = pick_key(maker, map, "into", NULL);
    pick->among = pick_key(maker, map, "among", NULL);
    pick->max = parse_code(maker->parser, value_in(map, "max"), maker->unit);
    pick->score = pick_key(maker, map, "score", pick);
    return pick;
}

static void parse_body(const Maker *maker)
{
    Unit *unit = maker->unit;
    const char *key = body_key(unit->body);
    Written contents = written_value(maker, key);
    if (!contents.value) {
        return;
    }
    switch (body_kind(unit->body)->holds) {
    case HOLDS_NODE:
        add_child(maker, NULL, contents);
        break;
    case HOLDS_ACTIONS:
        unit->actions = actions_of(maker, key);
        break;
    case HOLDS_DURATION:
        unit->operand = bound_of(maker, key);
        break;
    case HOLDS_PICK:
        unit->pick = parse_pick(maker, contents);
        break;
    case HOLDS_CALL:
        unit->operand = expression_of(maker, key);
        note_call(maker->parser, unit->operand);
        break;
    case HOLDS_CONDITION:
        unit->operand = expression_of(maker, key);
        break;
    case HOLDS_SUBJECT:
        parse_switch(maker);
        break;
    case HOLDS_STATES:
    case HOLDS_NODES:
        parse_children(maker, key, contents);
        break;
    case HOLDS_NOTHING:
        break;
    }
}

/* ---- What states and nodes share ---- */

static void parse_every(const Maker *maker)
{
    Parser *parser = maker->parser;
    Written written = written_value(maker, "every");
    YamlList entries = items_of(parser, written.value);
    EACH (const Yaml, entry, entries) {
        Written period = {yaml_get(entry, "period"), written.in};
        if (period.value) {
            Every *every = NEW(parser->arena, Every);
            every->span = span_in(entry, written.in);
            every->period = parse_code(parser, period, maker->unit);
            every->offset =
                parse_code(parser, (Written){yaml_get(entry, "offset"), written.in}, maker->unit);
            every->actions =
                parse_actions(parser, (Written){yaml_get(entry, "do"), written.in}, maker->unit);
            every->at_start = read_bool(yaml_get(entry, "at_start"));
            PUSH(parser->arena, maker->unit->every, every);
        }
    }
}

static void parse_phases(const Maker *maker)
{
    Parser *parser = maker->parser;
    Written map = written_value(maker, "phase");
    for (size_t i = 0; map.value && i < map.value->keys.count; i++) {
        PhaseActions *phase = NEW(parser->arena, PhaseActions);
        const Yaml *name = map.value->keys.items[i];
        phase->name = (Name){.text = name->text, .span = span_in(name, map.in)};
        phase->actions =
            parse_actions(parser, (Written){map.value->items.items[i], map.in}, maker->unit);
        PUSH(parser->arena, maker->unit->phases, phase);
    }
}

/* A node that is nothing but a `use` has no passage of its own. */
static void note_passages(const Maker *maker)
{
    Unit *unit = maker->unit;
    EACH (const Written, layer, maker->stack.layers) {
        if (!unit->is_node || layer->value->keys.count > 1 || !yaml_get(layer->value, "use")) {
            bool is_own = !unit->is_node && unit->passages.count == 0;
            Passage *passage =
                MAKE(maker->parser->arena, Passage, is_own ? unit->name.span : layer->value->span,
                     layer->value->end_line);
            passage->start.line = unit->parent || !is_own ? passage->start.line : 1;
            PUSH(maker->parser->arena, unit->passages, passage);
        }
    }
}

static void parse_labels(const Maker *maker)
{
    Unit *unit = maker->unit;
    Name *name = &unit->name;
    Written written = written_value(maker, "name");
    unit->named_at = name->span;
    if (unit->is_node && is_sound(written.value)) {
        unit->named_at = span_in(written.value, written.in);
        name->text = written.value->text;
        if (written.in == maker->stack.layers.items[0]->in &&
            written.value->span.line == name->span.line) {
            name->span = span_in(written.value, written.in);
        }
    }
    if (has_key_if(maker, "c_name", name->text, "beside a `name`")) {
        name->c_name = text_of(written_value(maker, "c_name").value);
    }
    if (has_key_if(maker, "was", name->text, "beside a `name`")) {
        name->was = texts_of(maker->parser, written_value(maker, "was").value);
    }
    name->doc = text_of(written_value(maker, "doc").value);
    unit->allowed = texts_of(maker->parser, written_value(maker, "allow").value);
    unit->part = maker->stack.part;
}

static void parse_machine(const Maker *maker)
{
    Unit *unit = maker->unit;
    bool is_machine = unit->body == BODY_STATES;
    if (has_key_if(maker, "initial", is_machine, "beside `states`")) {
        parse_initial(maker->parser, written_value(maker, "initial"), unit);
    }
    if (has_key_if(maker, "history", is_machine || unit->body == BODY_SEQUENCE,
                   unit->body == BODY_LAYERS ? "beside `states`: give it to each layer"
                                             : "beside `states` or `sequence`")) {
        unit->history = option_of(maker, "history", history_words);
        unit->history_span = span_of(maker, "history");
    }
    if (has_key_if(maker, "transitions", is_machine || !unit->is_node,
                   "to a state, or to a node that has `states`")) {
        EACH (const Written, layer, maker->stack.layers) {
            parse_transitions(maker->parser, value_in(*layer, "transitions"), unit);
        }
    }
}

/* ---- States ---- */

static void parse_state(const Maker *maker)
{
    Unit *unit = maker->unit;
    unit->sealed = read_bool(written_value(maker, "sealed").value);
    if (has_key_if(maker, "pause_while", unit->body != BODY_NONE,
                   "beside the `states`, `layers` or `tree` that it freezes")) {
        unit->pause_while = expression_of(maker, "pause_while");
    }
}

/* ---- Nodes ---- */

/* It goes on as a `do` without actions. */
static void report_missing_kind(Maker *maker)
{
    if (!maker->stack.is_broken) {
        diagnostic_help(
            report(maker->parser->diagnostics, CODE_MISSING_KEY, maker->unit->name.span,
                   "this node does not say what it does"),
            "give it one of task, do, check, wait, wait_until, pick, sequence, selector, "
            "parallel, random, utility, switch, states or use");
    }
    maker->stack.is_broken = true;
    maker->unit->body = BODY_DO;
}

/* ---- Units ---- */

static bool spend_unit(Parser *parser, const Unit *unit, int depth)
{
    if (parser->model->units.count > LIMIT_UNITS) {
        pass_limit(parser, unit->name.span, "states and nodes", LIMIT_UNITS);
    } else if (depth > LIMIT_UNIT_DEPTH) {
        pass_limit(parser, unit->name.span, "states and nodes inside each other", LIMIT_UNIT_DEPTH);
    }
    return !parser->is_past_limit;
}

static void fill_unit(Maker *maker)
{
    Unit *unit = maker->unit;
    check_part_fits(maker);
    choose_body(maker);
    if (unit->is_node && unit->body == BODY_NONE) {
        report_missing_kind(maker);
    }
    note_passages(maker);
    parse_labels(maker);
    unit->enter = actions_of(maker, "enter");
    unit->update = actions_of(maker, "update");
    unit->exit = actions_of(maker, "exit");
    parse_every(maker);
    parse_phases(maker);
    parse_machine(maker);
    (unit->is_node ? parse_node : parse_state)(maker);
    parse_body(maker);
}

static Unit *parse_unit(Parser *parser, Unit *unit, Written written, int depth)
{
    UnitList *units = &parser->model->units;
    unit->id = units->count;
    if (spend_unit(parser, unit, depth)) {
        PUSH(parser->arena, *units, unit);
        fill_unit(&(Maker){parser, unit, expand_uses(parser, written, unit), depth});
    }
    unit->last = units->count - 1;
    return unit;
}

Unit *parse_root(Parser *parser, const Yaml *root, Name name)
{
    Unit *unit = MAKE(parser->arena, Unit, .name = name);
    return parse_unit(parser, unit, (Written){root, NULL}, 0);
}

void try_part(Parser *parser, Part *part)
{
    Unit *unit = NEW(parser->arena, Unit);
    unit->name = (Name){.text = part->name->text, .span = part->name->span};
    Written body = {part->body, trial_expansion(parser, part, unit)};
    Maker maker = {parser, unit, expand_uses(parser, body, unit), 0};
    unit->is_node = foreign_key(&maker.stack, &state_shape).value;
    maker.stack.is_broken = true;
    fill_unit(&maker);
}
