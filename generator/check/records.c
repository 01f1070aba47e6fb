#include "check/checker.h"

#include "base/limits.h"
#include "base/text.h"
#include "base/unicode.h"
#include "model/describe.h"
#include "model/records.h"

#include <string.h>

/* ---- Reading ---- */

bool becomes_field(Checker *checker, Expr *name)
{
    bool is_path = name->kind == EXPR_NAME && strchr(name->name, '.') &&
                   !map_get(&checker->members, name->name);
    const char *head = is_path ? path_head(checker->arena, name->name) : NULL;
    const Symbol *type = head ? map_get(&checker->enums, head) : NULL;
    const Symbol *query = head ? map_get(&checker->functions, head) : NULL;
    if (!head || (type && type->kind == SYMBOL_ENUM) ||
        !(map_get(&checker->values, head) ||
          (query && query->kind == SYMBOL_HOOK && query->hook->kind == HOOK_QUERY))) {
        return false;
    }
    split_path(checker->arena, name);
    return true;
}

/* The record whose fields can follow an expression. */
static Expr *as_record(Checker *checker, Expr *whole)
{
    if (whole->kind == EXPR_VARIABLE && whole->variable->values) {
        whole->variable = whole->variable->values;
        return settle(checker, whole, whole->variable->type);
    }
    bool is_pointer = whole->type.kind == TYPE_POINTER && whole->type.record;
    return is_pointer ? convert(checker, whole, record_type(whole->type.record)) : whole;
}

static Expr *refuse_whole(Checker *checker, Expr *access, const char *parts)
{
    const Expr *whole = access->operands.items[0];
    if (!is_wrong(whole)) {
        const char *text = quote_expr(checker->arena, whole);
        Diagnostic *error =
            report(checker->diagnostics, CODE_TYPE, access->span, "`%s` is %s, which has no %s",
                   text, type_phrase(checker->arena, whole->type), parts);
        if (whole->type.kind == TYPE_ARRAY) {
            diagnostic_help(error, "choose an element first: `%s[0].%s`", text, access->name);
        } else if (access->kind == EXPR_ELEMENT) {
            diagnostic_help(error, "an array is declared as `{type: T, count: N}`");
        } else if (whole->type.c_type) {
            diagnostic_help(error, "declare the fields that the agent needs under `types`");
        }
    }
    return give_up(access);
}

void report_unknown_field(Checker *checker, const Record *record, const char *name, Span span)
{
    StringList names = {0};
    EACH (const Variable, each, record->fields) {
        PUSH(checker->arena, names, each->name.text);
    }
    Diagnostic *error = report(checker->diagnostics, CODE_UNKNOWN_NAME, span,
                               "`%s` has no field called `%s`", record->name.text, name);
    diagnostic_note(error, record->name.span, "declared here");
    diagnostic_help(error, "its fields are `%s`", text_join(checker->arena, names, "`, `"));
    diagnostic_suggest(error, name, names);
}

Expr *check_field(Checker *checker, Expr *field)
{
    Expr **whole = &field->operands.items[0];
    *whole = as_record(checker, check_expr(checker, *whole, ANY_TYPE));
    if ((*whole)->type.kind != TYPE_RECORD) {
        return refuse_whole(checker, field, "fields");
    }
    const Record *record = (*whole)->type.record;
    field->variable = find_field(record, field->name);
    if (!field->variable) {
        report_unknown_field(checker, record, field->name, field->span);
        return give_up(field);
    }
    size_t length = unicode_count(field->name, strlen(field->name));
    observe_name(checker->diagnostics, field->span,
                 field->span.length > length ? field->span.length - length : 0, field->name,
                 field->variable->name.span);
    Type type = field->variable->type;
    return type.kind == TYPE_NONE ? give_up(field) : settle(checker, field, type);
}

Expr *check_element(Checker *checker, Expr *element)
{
    Expr **operands = element->operands.items;
    const Expr *array = operands[0] = check_expr(checker, operands[0], ANY_TYPE);
    const Expr *index = operands[1] = check_as(checker, operands[1], INTEGER_TYPE);
    if (array->type.kind != TYPE_ARRAY) {
        return refuse_whole(checker, element, "elements");
    }
    if (index->is_constant && !index->has_argument &&
        (index->value.integer < 0 || index->value.integer >= array->type.count)) {
        diagnostic_help(report(checker->diagnostics, CODE_RANGE, index->span,
                               "`%s` has no element %lld", quote_expr(checker->arena, array),
                               (long long)index->value.integer),
                        "its indices are 0 to %u", (unsigned)array->type.count - 1);
        return give_up(element);
    }
    return settle(checker, element, *array->type.element);
}

/* ---- Making ---- */

Expr *check_list(Checker *checker, Expr *list, Type hint)
{
    if (hint.kind != TYPE_ARRAY) {
        diagnostic_help(
            report(checker->diagnostics, CODE_TYPE, list->span,
                   "a list can stand only where an array is wanted"),
            "an array is declared as `{type: T, count: N}`; a record is made as `NAME(a, b)`");
        return give_up(list);
    }
    if (list->operands.count != hint.count) {
        report(checker->diagnostics, CODE_TYPE, list->span, "expected %u elements, not %zu",
               (unsigned)hint.count, list->operands.count);
        return give_up(list);
    }
    for (size_t i = 0; i < hint.count; i++) {
        list->operands.items[i] = check_as(checker, list->operands.items[i], *hint.element);
    }
    return settle(checker, list, hint);
}

Expr *check_construction(Checker *checker, Expr *call, const Record *record)
{
    if (!check_arguments(checker, call, record->fields, record->name.span)) {
        return give_up(call);
    }
    call->kind = EXPR_RECORD;
    return settle(checker, call, record_type(record));
}

/* ---- Writing ---- */

/* What the last pointer on the way leads to, or else what it all starts from. */
static const Expr *holder_of(const Expr *place)
{
    bool is_part = !place->call && (place->kind == EXPR_FIELD || place->kind == EXPR_ELEMENT);
    return is_part ? holder_of(place->operands.items[0]) : place;
}

Expr *check_place(Checker *checker, Expr *place)
{
    place = as_given(place);
    if (!becomes_field(checker, place) && !is_access(place)) {
        return check_variable(checker, place);
    }
    place = check_expr(checker, place, ANY_TYPE);
    const Expr *holder = holder_of(place);
    if (!is_wrong(place) && holder->kind != EXPR_POINTEE &&
        (holder->kind != EXPR_VARIABLE || holder->call)) {
        report(checker->diagnostics, CODE_MISUSED_NAME, place->span,
               "expected a part of a variable, but `%s` is not one",
               quote_expr(checker->arena, holder));
        return give_up(place);
    }
    return place;
}

Expr *check_target(Checker *checker, Expr *place, const Span *assignment)
{
    place = check_place(checker, place);
    const Variable *variable =
        holder_of(place)->kind == EXPR_VARIABLE ? holder_of(place)->variable : NULL;
    if (variable && variable->is_trigger) {
        Diagnostic *error = report_variable_misuse(checker, place, "variable");
        diagnostic_help(error, "write `raise %s`; it turns false again by itself", place->name);
        if (assignment && !place->has_argument) {
            diagnostic_replace(error, "raise %s", place->name)->span = *assignment;
        }
        return give_up(place);
    }
    if (variable && variable->event) {
        diagnostic_help(report(checker->diagnostics, CODE_MISUSED_NAME, place->span,
                               "the values of an event cannot be assigned"),
                        "write `raise %s(...)`, or copy them to a variable", variable->name.text);
        return give_up(place);
    }
    return place;
}

Expr *check_out_argument(Checker *checker, Expr *argument, const Variable *parameter)
{
    argument = parameter->type.kind == TYPE_NONE ? give_up(argument)
                                                 : check_target(checker, argument, NULL);
    if (argument->type.kind == TYPE_POINTER && parameter->type.kind == TYPE_RECORD) {
        argument = convert(checker, argument, parameter->type);
    }
    if (!is_wrong(argument) && !same_type(argument->type, parameter->type)) {
        Arena *arena = checker->arena;
        Diagnostic *error =
            report(checker->diagnostics, CODE_TYPE, argument->span,
                   "`%s` is written as `%s`, but `%s` is `%s`", parameter->name.text,
                   describe_type(arena, parameter->type), quote_expr(arena, argument),
                   describe_type(arena, argument->type));
        diagnostic_note(error, parameter->name.span, "declared here");
        diagnostic_help(error, "the hook gets a pointer, so the two types must be the same");
        return give_up(argument);
    }
    if (argument->kind == EXPR_VARIABLE) {
        ((Variable *)argument->variable)->is_addressed = true;
    }
    return argument;
}

/* ---- `pick` ---- */

static void check_candidates(Checker *checker, Pick *pick)
{
    pick->among = check_as(checker, pick->among, INTEGER_TYPE);
    pick->max = pick->max ? check_constant_as(checker, pick->max, INTEGER_TYPE) : NULL;
    const Expr *bound = pick->max ? pick->max : pick->among;
    pick->most = 1;
    if (is_wrong(bound)) {
        return;
    }
    if (!bound->is_constant) {
        diagnostic_help(report(checker->diagnostics, CODE_NOT_CONSTANT, bound->span,
                               "`among` is not constant, so the work has no bound"),
                        "add `max: N`, the most that it may score");
    } else if (bound->value.integer < 1 || bound->value.integer > LIMIT_CANDIDATES) {
        report(checker->diagnostics, CODE_RANGE, bound->span,
               "`pick` scores from 1 to %d candidates", LIMIT_CANDIDATES);
    } else {
        pick->most = (uint32_t)bound->value.integer;
    }
}

void check_pick(Checker *checker, Pick *pick)
{
    check_candidates(checker, pick);
    pick->score = check_expr(checker, pick->score, ANY_TYPE);
    if (pick->score->type.kind != TYPE_INTEGER && pick->score->type.kind != TYPE_DURATION) {
        pick->score = convert(checker, pick->score, REAL_TYPE);
    }
    const Expr *into = pick->into = check_target(checker, pick->into, NULL);
    if (!is_wrong(into) &&
        (into->type.kind != TYPE_INTEGER || greatest_of(into->type) < pick->most - 1)) {
        report(checker->diagnostics, CODE_TYPE, into->span,
               "`into` takes an index up to %u, which `%s` cannot hold: it is `%s`",
               (unsigned)pick->most - 1, quote_expr(checker->arena, into),
               describe_type(checker->arena, into->type));
    }
}
