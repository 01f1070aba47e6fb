/* What the back end decides: storage, names, and the C for expressions. */
#include "c/expressions.h"
#include "c/wrapping.h"
#include "check/check.h"
#include "lower/expressions.h"
#include "lower/lower.h"
#include "parse/parse.h"
#include "plan/firings.h"

#include "arena_fixture.h"

#include <string.h>

static const char DECLARED[] =
    "blackboard: {n: uint8, i: int, u: uint32, x: float, d: duration, b: bool}\n"
    "queries: {ask: {returns: int8}}\n";

static Names *name(Arena *arena, const char *body)
{
    Diagnostics *diagnostics = NEW(arena, Diagnostics);
    diagnostics->arena = arena;
    const char *text = arena_format(arena, "%s%s", DECLARED, body);
    const Yaml *document = read_document_bytes(arena, diagnostics, "a.yaml", text, strlen(text));
    Model *model = parse_document(arena, diagnostics, document, &(ParseOptions){0});
    check_model(arena, diagnostics, model);
    assert_int_equal(diagnostics->errors, 0);
    return name_agent(arena, diagnostics, model);
}

static const Plan *plan_of(void **state, const char *body)
{
    return make_plan(*state, name(*state, body)->model);
}

static const UnitStorage *storage_at(const Plan *plan, size_t id)
{
    return storage_of(plan, plan->model->units.items[id]);
}

/* The C for the value of one assignment. */
static const char *c_for(void **state, const char *options, const char *assignment)
{
    Names *names = name(*state, arena_format(*state, "%s\nupdate: %s", options, assignment));
    Module *module = lower_agent(*state, make_plan(*state, names->model), NULL);
    const Action *action = names->model->root->update.items[0];
    Type type = action->target->variable->type;
    Block *out = ir_begin(module, SECTION_ACTING, (Label){.verb = "f"});
    const IrExpr *value = lower_expr(inside(out, names->model->root), action->value);
    value = is_whole(type) ? ir_saturate(out, value, type_range(type)) : value;
    ir_do(out, value);
    const Function *function = ir_finish(out);
    name_module(names, module);
    Printer printer = {*state, names, name_locals(*state, names, function), function};
    return print_as(&printer, value, ir_type_of(type));
}

static void arithmetic_is_as_narrow_as_is_exact(void **state)
{
    const char *const cases[][2] = {
        {"i = n + 1", "self->bb.n + 1"},
        {"i = n * n", "(int32_t)self->bb.n * self->bb.n"},
        {"i = i + 1", "(int32_t)etho_min64((int64_t)self->bb.i + 1, INT32_MAX)"},
        {"i = i * i", "etho_to_int32((int64_t)self->bb.i * self->bb.i)"},
        {"n = n // 2", "(uint8_t)(self->bb.n / 2)"},
        {"n -= 1", "(uint8_t)etho_max16(self->bb.n - 1, 0)"},
        {"i = i // n", "etho_floor_div32(self->bb.i, self->bb.n)"},
        {"x = x / 2", "self->bb.x / 2.0f"},
        {"x = 2 / x", "etho_div(2.0f, self->bb.x)"},
        {"b = n >= 0", "true"},
        {"b = n * i + 1 <= 1 + i * n", "true"},
        {"b = n - 1 < 1 - n", "self->bb.n - 1 < 1 - self->bb.n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(c_for(state, "", cases[i][0]), cases[i][1]);
    }
}

static void an_operand_is_spilled_only_where_the_order_shows(void **state)
{
    assert_string_equal(c_for(state, "", "i = ask() + 1"), "a_hook_ask(self) + 1");
    assert_string_equal(c_for(state, "", "i = n - ask()"),
                        "(operand = self->bb.n, operand - a_hook_ask(self))");
}

static void a_fixed_clock_compares_elapsed_in_ticks(void **state)
{
    assert_string_equal(c_for(state, "clock: 60hz", "b = elapsed >= 1s"),
                        "self->root_elapsed >= 60U");
    assert_string_equal(c_for(state, "clock: 60hz", "b = elapsed > 1s"),
                        "self->root_elapsed >= 61U");
    assert_string_equal(c_for(state, "clock: 60hz", "b = 1s > elapsed"),
                        "self->root_elapsed < 60U");
}

static const char TWO_WAITS[] = "tree: {%s: [wait: 1s, wait: %s]}\nclock: 100hz";

static void timers_share_a_slot_only_if_they_exclude_each_other(void **state)
{
    const Plan *in_turn = plan_of(state, arena_format(*state, TWO_WAITS, "sequence", "2s"));
    const Plan *at_once = plan_of(state, arena_format(*state, TWO_WAITS, "parallel", "2s"));
    assert_ptr_equal(storage_at(in_turn, 2)->wait->slot, storage_at(in_turn, 3)->wait->slot);
    assert_ptr_not_equal(storage_at(at_once, 2)->wait->slot, storage_at(at_once, 3)->wait->slot);
}

static void a_timer_is_as_narrow_as_its_slot_allows(void **state)
{
    const struct {
        const char *wait;
        size_t bytes;
    } cases[] = {{"2.55s", 1}, {"2.551s", 2}, {"'min(d, 1h)'", 4}, {"d", 8}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Plan *plan =
            plan_of(state, arena_format(*state, TWO_WAITS, "sequence", cases[i].wait));
        assert_int_equal(storage_at(plan, 2)->wait->alignment, cases[i].bytes);
    }
}

static void cooldowns_never_share(void **state)
{
    const Plan *plan =
        plan_of(state, "tree: {selector: [{task: a, cooldown: 1s}, {task: c, cooldown: 1s}]}");
    assert_ptr_not_equal(storage_at(plan, 2)->cooldown->slot, storage_at(plan, 3)->cooldown->slot);
}

static void a_transition_s_exits_and_entries_are_data(void **state)
{
    const Plan *plan =
        plan_of(state, "transitions: [{when: b, to: deep}]\n"
                       "states: {one: {states: {near: {transitions: [to: two]}, deep: {}}},\n"
                       "         two: {}}");
    Unit *const *units = plan->model->units.items;
    const Firing *outward = firing_of(plan, units[2]->transitions.items[0]);
    assert_int_equal(outward->routes.count, 1);
    assert_ptr_equal(outward->routes.items[0]->left, units[1]);
    assert_ptr_equal(outward->routes.items[0]->entered, units[4]);

    const Firing *inward = firing_of(plan, units[0]->transitions.items[0]);
    assert_int_equal(inward->routes.count, 2);
    assert_ptr_equal(inward->routes.items[0]->entered, units[3]);
    assert_ptr_equal(inward->routes.items[1]->entered, units[1]);
}

static void a_node_is_named_by_its_ancestor_and_content(void **state)
{
    const Names *names =
        name(*state, "parts: {rest: {name: nap, wait: 1s}}\n"
                     "tree: {name: day, sequence: [task: go, task: go, use: rest, use: rest]}");
    const char *const constants[] = {"A_ROOT",          "A_STATE_DAY",     "A_NODE_DAY_GO",
                                     "A_NODE_DAY_GO_2", "A_STATE_DAY_NAP", "A_STATE_DAY_NAP_2"};
    for (size_t id = 0; id < COUNT_OF(constants); id++) {
        assert_string_equal(unit_constant(names, names->model->units.items[id]), constants[id]);
    }
}

static void two_things_with_one_c_name_are_one_error(void **state)
{
    const Names *names =
        name(*state, "states: {a_b: {states: {c: {}}}, a: {states: {b: {states: {c: {}}}}}}");
    assert_int_equal(names->diagnostics->errors, 1);
}

static void a_long_line_breaks_at_its_outermost_operator(void **state)
{
    StringList pieces = wrap_line(
        *state,
        "if (first_long_condition(self, one, two) && second_long_condition(self, three, four)) {",
        20);
    assert_int_equal(pieces.count, 2);
    assert_string_equal(pieces.items[0], "if (first_long_condition(self, one, two) &&");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_is_as_narrow_as_is_exact),
        cmocka_unit_test(an_operand_is_spilled_only_where_the_order_shows),
        cmocka_unit_test(a_fixed_clock_compares_elapsed_in_ticks),
        cmocka_unit_test(timers_share_a_slot_only_if_they_exclude_each_other),
        cmocka_unit_test(a_timer_is_as_narrow_as_its_slot_allows),
        cmocka_unit_test(cooldowns_never_share),
        cmocka_unit_test(a_transition_s_exits_and_entries_are_data),
        cmocka_unit_test(a_node_is_named_by_its_ancestor_and_content),
        cmocka_unit_test(two_things_with_one_c_name_are_one_error),
        cmocka_unit_test(a_long_line_breaks_at_its_outermost_operator),
    };
    return cmocka_run_group_tests(tests, set_up_arena, tear_down_arena);
}
