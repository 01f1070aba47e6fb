#include "c/trace_tables.h"

#include "base/sizes.h"
#include "c/functions.h"
#include "c/literals.h"
#include "c/wrapping.h"
#include "ir/labels.h"
#include "model/describe.h"
#include "model/expr_queries.h"

#include <string.h>

static json_t *traced_function(Names *names, const Function *function)
{
    Arena *scratch = arena_create();
    json_t *json = function_to_json(scratch, names, function, false);
    arena_destroy(scratch);
    return json;
}

/*     static const char mood_names[][6] ETHO_FLASH = {"calm", "angry"}; */
static json_t *enums_to_json(Names *names, const Tracing *tracing)
{
    Arena *arena = names->arena;
    Rows rows = {.arena = arena};
    EACH (const Enum, enumeration, tracing->enums) {
        StringList members = {0};
        size_t bytes = 0;
        EACH (const Name, member, enumeration->members) {
            PUSH(arena, members, string_literal(arena, member->text));
            bytes = larger(bytes, strlen(member->text) + 1);
        }
        add_line(&rows, 0,
                 arena_format(arena, "static const char %s[][%zu] ETHO_FLASH = {%s};",
                              label_name(names, member_names_label(enumeration)), bytes,
                              text_join(arena, members, ", ")),
                 NULL, (Origin){0});
        StringList numbers = {0};
        for (size_t i = 0; enumeration->values && i < members.count; i++) {
            PUSH(arena, numbers, member_name(names, enumeration, i));
        }
        if (numbers.count > 0) {
            add_line(&rows, 0,
                     CONCAT(arena, "static const int32_t ",
                            label_name(names, member_numbers_label(enumeration)),
                            "[] ETHO_FLASH = {", text_join(arena, numbers, ", "), "};"),
                     NULL, (Origin){0});
        }
    }
    return rows_to_json(&rows);
}

static bool is_plain_task(const TracedHook *hook)
{
    return !hook->wrapper && !ir_is_void(hook->callee->returns);
}

/* The macro by which the logic's calls of a hook come to be reported. */
static const char *renaming(Names *names, const TracedHook *hook, bool is_extern)
{
    Arena *arena = names->arena;
    const char *function = function_name(names, hook->callee);
    const char *name = string_literal(arena, hook->callback->name);
    if (is_plain_task(hook)) {
        return wrapped_macro(
            arena, CONCAT(arena, function, "(...)"),
            CONCAT(arena, "ETHO_TRACED_TASK(", function, "(__VA_ARGS__), ", name, ")"));
    }
    if (!hook->wrapper) {
        return wrapped_macro(arena, function,
                             CONCAT(arena, "ETHO_TRACED(", function, ", ", name, ")"));
    }
    const char *wrapper = function_name(names, hook->wrapper);
    bool has_arguments = hook->callee->parameters.count > 0;
    return !is_extern
               ? wrapped_macro(arena, function, wrapper)
               : wrapped_macro(arena, CONCAT(arena, function, has_arguments ? "(...)" : "()"),
                               CONCAT(arena, wrapper, "(", implicit_name(names, USES_SELF),
                                      has_arguments ? ", __VA_ARGS__)" : ")"));
}

static json_t *hooks_to_json(Names *names, const Tracing *tracing)
{
    json_t *rows = json_array();
    EACH (const TracedHook, hook, tracing->hooks) {
        bool is_extern = !hook->callback->takes_agent && !hook->callback->is_indirect;
        json_array_append_new(rows, json_pack("{ss sb sb ss so}", "function",
                                              function_name(names, hook->callee), "is_extern",
                                              is_extern, "is_plain_task", is_plain_task(hook),
                                              "renaming", renaming(names, hook, is_extern),
                                              "wrapper", traced_function(names, hook->wrapper)));
    }
    return rows;
}

static void add_reads(Arena *arena, StringList *reads, const Expr *condition)
{
    if (!condition) {
        return;
    }
    ExprList inputs = inputs_of(arena, condition);
    ExprList queries = queries_of(arena, condition);
    EACH (const Expr, input, inputs) {
        if (input->kind != EXPR_ELAPSED) {
            PUSH(arena, *reads,
                 input->kind == EXPR_IN ? "in()" : describe_variable(arena, input->variable));
        }
    }
    EACH (const Expr, query, queries) {
        PUSH(arena, *reads, CONCAT(arena, query->hook->name.text, "()"));
    }
}

/* ETHO_READS("sees can_reach() in()"), or NULL */
static const char *reads_of(Arena *arena, const Unit *unit)
{
    StringList reads = {0};
    add_reads(arena, &reads, unit->when);
    add_reads(arena, &reads, goes_by(unit));
    return reads.count > 0 ? CONCAT(arena, "ETHO_READS(",
                                    string_literal(arena, text_join(arena, reads, " ")), ")")
                           : "NULL";
}

/*     {ETHO_NODE, GUARD_NODE_SELECTOR, ETHO_READS("sees"), "chase"},
 * This and the next give the length of the longest name. */
static size_t add_unit(const Names *names, Rows *rows, const Unit *unit)
{
    const char *kind = !unit->name.text ? "ETHO_UNNAMED_NODE"
                       : unit->is_node  ? "ETHO_NODE"
                                        : "ETHO_STATE";
    const char *name = unit->name.text;
    if (unit->parent) {
        name = (name ? describe_path : describe_body)(rows->arena, unit);
    }
    const char *cells[] = {kind, unit_constant(names, unit->parent), reads_of(rows->arena, unit),
                           string_literal(rows->arena, name)};
    add_table_row(rows, cells, COUNT_OF(cells), NULL);
    return strlen(name);
}

/*     {ENEMY_STATE_MIND_LOSE, ENEMY_STATE_MIND, "after: 3s, to: idle"}, */
static size_t add_transitions(const Names *names, Rows *rows, const Unit *unit)
{
    size_t longest = 0;
    EACH (const Transition, transition, unit->transitions) {
        const char *text = describe_transition(rows->arena, transition);
        const Unit *machine = transition->target   ? transition->target->parent
                              : transition->finish ? finished_machine(transition)
                                                   : NULL;
        const char *cells[] = {unit_constant(names, unit), unit_constant(names, machine),
                               string_literal(rows->arena, text)};
        add_table_row(rows, cells, COUNT_OF(cells), NULL);
        longest = larger(longest, strlen(text));
    }
    return longest;
}

static json_t *table_to_json(const Names *names,
                             size_t (*add_rows)(const Names *, Rows *, const Unit *))
{
    Rows rows = {.arena = arena_create()};
    size_t longest = 0;
    EACH (const Unit, unit, names->model->units) {
        longest = larger(longest, add_rows(names, &rows, unit));
    }
    json_t *table =
        json_pack("{so sI}", "rows", rows_to_json(&rows), "name_bytes", (json_int_t)longest + 1);
    arena_destroy(rows.arena);
    return table;
}

/*     enum { ENEMY_FROM_LOSE_TO_TRACK, ENEMY_FROM_LOSE_TO_IDLE }; */
static json_t *numbers_to_json(Names *names)
{
    Rows rows = {.arena = arena_create()};
    EACH (const Unit, unit, names->model->units) {
        StringList constants = {0};
        EACH (const Transition, transition, unit->transitions) {
            PUSH(rows.arena, constants, label_name(names, transition_label(transition)));
        }
        if (constants.count > 0) {
            add_line(&rows, 0,
                     CONCAT(rows.arena, "enum { ", text_join(rows.arena, constants, ", "), " };"),
                     NULL, (Origin){0});
        }
    }
    json_t *numbers = rows_to_json(&rows);
    arena_destroy(rows.arena);
    return numbers;
}

json_t *trace_to_json(Names *names, const Tracing *tracing)
{
    // clang-format off
    return json_pack("{so ss ss? ss ss ss so so so so so so so sI so sI}",
        "numbers", numbers_to_json(names),
        "name", names->model->root->name.text,
        "tuning", has_tuning(names->model) ? label_name(names, traced_tuning_label()) : NULL,
        "name_array", label_name(names, (Label){.verb = "trace_name"}),
        "unit_table", label_name(names, (Label){.verb = "trace_units"}),
        "transition_table", label_name(names, (Label){.verb = "trace_transitions"}),
        "units", table_to_json(names, add_unit),
        "transitions", table_to_json(names, add_transitions),
        "hooks", hooks_to_json(names, tracing),
        "enums", enums_to_json(names, tracing),
        "is_active", traced_function(names, tracing->is_active),
        "read", traced_function(names, tracing->read),
        "read_timers", traced_function(names, tracing->read_timers),
        "timer_count", (json_int_t)tracing->timer_count,
        "state_name", traced_function(names, tracing->state_name),
        "variable_count", (json_int_t)tracing->variable_count);
    // clang-format on
}
