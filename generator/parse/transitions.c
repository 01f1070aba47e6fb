/* Entries of `transitions` and of `initial`. */
#include "model/keywords.h"
#include "parse/parts.h"

static Outcome read_outcome(const Yaml *value)
{
    return value ? (Outcome)(1 + read_word(value, outcome_words)) : OUTCOME_NONE;
}

static Transition *add_entry(Parser *parser, TransitionList *list, Written entry, Unit *unit)
{
    Transition *transition = NEW(parser->arena, Transition);
    const Yaml *target = short_or_long(entry.value, "to");
    transition->span = span_in(entry.value, entry.in);
    transition->end_line = entry.value->end_line;
    transition->source = unit;
    transition->index = list->count;
    transition->when = parse_code(parser, value_in(entry, "when"), unit);
    if (is_sound(target)) {
        transition->target_name = target->text;
        transition->target_span = span_in(target, entry.in);
        const Expr *given = state_argument(parser, entry.in, target->text, target->span);
        if (given) {
            transition->target_name = given->name;
            transition->target_span = given->span;
            transition->target_scope = given->scope;
        }
    }
    PUSH(parser->arena, *list, transition);
    return transition;
}

static void parse_transition(Parser *parser, Written entry, Unit *unit)
{
    const Yaml *map = entry.value;
    Transition *transition = add_entry(parser, &unit->transitions, entry, unit);
    transition->doc = text_of(yaml_get(map, "doc"));
    transition->actions = parse_actions(parser, value_in(entry, "do"), unit);
    if (yaml_get(map, "finish") && yaml_get(map, "to")) {
        report_conflict(parser, key_in(entry, "finish"), key_in(entry, "to"),
                        "a transition either goes to a state or ends its machine");
    } else {
        transition->finish = read_outcome(yaml_get(map, "finish"));
    }
    /* One that lost its target would otherwise be blamed for being a reaction. */
    if ((map->is_broken || yaml_get(map, "to")) && !transition->target_name &&
        !transition->finish) {
        return;
    }
    transition->on = read_outcome(yaml_get(map, "on"));
    transition->after = parse_code(parser, value_in(entry, "after"), unit);
    transition->cooldown = parse_code(parser, value_in(entry, "cooldown"), unit);
    if (transition->when) {
        transition->held_for = parse_code(parser, value_in(entry, "for"), unit);
    } else if (yaml_get(map, "for") && !map->is_broken) {
        diagnostic_help(report(parser->diagnostics, CODE_MISPLACED_KEY,
                               span_in(yaml_key(map, "for"), entry.in),
                               "`for` belongs beside `when`"),
                        "for the time since the state was entered, write `after`");
    }
    transition->reenter = read_bool(yaml_get(map, "reenter"));
    if (transition->reenter && !transition->target_name) {
        report(parser->diagnostics, CODE_MISPLACED_KEY, span_in(yaml_key(map, "reenter"), entry.in),
               "`reenter` belongs beside `to`");
    }
}

void parse_transitions(Parser *parser, Written list, Unit *unit)
{
    YamlList entries = items_of(parser, list.value);
    EACH (const Yaml, entry, entries) {
        if (entry->kind == YAML_MAP) {
            parse_transition(parser, (Written){entry, list.in}, unit);
        }
    }
}

/* The entries are judged as a whole, so after a mistake the default stands in. */
void parse_initial(Parser *parser, Written initial, Unit *unit)
{
    YamlList entries = items_of(parser, is_sound(initial.value) ? initial.value : NULL);
    EACH (const Yaml, entry, entries) {
        add_entry(parser, &unit->initial, (Written){entry, initial.in}, unit);
    }
}
