/* Curves from their YAML to their values, against the documented formulas in libm. */
#include "curves/fit.h"
#include "curves/table.h"
#include "parse/parser.h"

#include <math.h>
#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

#define EACH_MODE(numbers) for (Numbers numbers = 0; (numbers) <= NUMBERS_FIXED; (numbers)++)

static const Curve *try_curve(Diagnostics *diagnostics, Numbers numbers, const char *yaml)
{
    Arena *arena = diagnostics->arena;
    const Yaml *value = read_document_bytes(arena, diagnostics, "curve.yaml", yaml, strlen(yaml));
    value = conform(arena, diagnostics, value, &curve_shape);
    assert_int_equal(diagnostics->errors, 0);
    Curve *curve = parse_curve(arena, diagnostics, (Name){.span = value->span}, value);
    fit_curve(arena, diagnostics, curve, numbers);
    return curve;
}

static const Curve *curve_of(Arena *arena, Numbers numbers, const char *yaml)
{
    Diagnostics diagnostics = {.arena = arena};
    const Curve *curve = try_curve(&diagnostics, numbers, yaml);
    assert_int_equal(diagnostics.errors, 0);
    return curve;
}

static void assert_near(const Curve *curve, double x, double expected, double tolerance)
{
    if (!(fabs(curve_at(curve, x) - expected) <= tolerance)) {
        fail_msg("%s at %.9g gives %.9g, not %.9g", curve->name.span.source->text, x,
                 curve_at(curve, x), expected);
    }
}

#define ASSERT_VALUES(arena, yaml, ...)                                                            \
    EACH_MODE(numbers)                                                                             \
    {                                                                                              \
        const double pairs[][2] = {__VA_ARGS__};                                                   \
        const Curve *curve = curve_of(arena, numbers, yaml);                                       \
        for (size_t i = 0; i < COUNT_OF(pairs); i++) {                                             \
            assert_near(curve, pairs[i][0], pairs[i][1], 0);                                       \
        }                                                                                          \
    }

static void lines_and_steps_are_exact(void **state)
{
    ASSERT_VALUES(*state, "linear: [[0, 1], [2, 5], [2, -1], [6, 0]]", {-9, 1}, {NAN, 1}, {0.5, 2},
                  {2, -1}, {5, -0.25}, {6, 0}, {INFINITY, 0});
    ASSERT_VALUES(*state, "step: [[0, 1], [2, 5], [6, 0]]", {-9, 1}, {NAN, 1}, {1.99, 1}, {2, 5},
                  {5.99, 5}, {6, 0}, {99, 0});
    ASSERT_VALUES(*state, "{smooth: [[3, 7]], after: loop}", {0, 7}, {3, 7}, {9, 7});
    ASSERT_VALUES(*state, "linear: [[-32000, 32000], [32000, -32000]]", {16000, -16000});
}

static void an_infinite_slope_holds_the_left_value(void **state)
{
    ASSERT_VALUES(*state,
                  "keys: [{at: 0, value: 1, out: .inf}, {at: 1, value: 2}, "
                  "{at: 2, value: 4, in: -.inf}, {at: 3, value: 0}]",
                  {0.99, 1}, {1, 2}, {1.99, 2}, {2, 4}, {2.5, 2}, {3, 0});
}

static void wrap_modes_repeat_the_domain(void **state)
{
    ASSERT_VALUES(*state, "{linear: [[1, 0], [5, 8]], before: ping_pong, after: loop}", {5, 8},
                  {6, 2}, {9, 0}, {404, 6}, {0, 2}, {-3, 8}, {-4, 6}, {-7, 0});
    ASSERT_VALUES(*state, "{step: [[0, 0], [1, 1], [2, 2], [3, 9]], before: loop, after: loop}",
                  {4, 1}, {3001, 1}, {-1, 2}, {-3, 0}, {-3001, 2});
    const Curve *curve = curve_of(*state, NUMBERS_FLOAT, "{linear: [[0, 1], [3, 2]], after: loop}");
    assert_near(curve, NAN, 1, 0);
    assert_near(curve, INFINITY, 1, 0);
    assert_near(curve, 3e38, 1.5, 0.5);
}

static void keys_are_hermite_cubics(void **state)
{
    EACH_MODE(numbers)
    {
        const Curve *curve = curve_of(
            *state, numbers, "keys: [{at: 2, value: 1, out: 3}, {at: 6, value: -2, in: 0.5}]");
        for (int i = 0; i <= 256; i++) {
            double t = i / 256.0;
            double y = (2 * t * t * t - 3 * t * t + 1) * 1 + (t * t * t - 2 * t * t + t) * 4 * 3 +
                       (3 * t * t - 2 * t * t * t) * -2 + (t * t * t - t * t) * 4 * 0.5;
            assert_near(curve, 2 + 4 * t, y, numbers == NUMBERS_FIXED ? 3e-5 : 1e-6);
        }
    }
}

static void smooth_curves_never_overshoot(void **state)
{
    etho_rng rng = {1};
    for (int round = 0; round < 200; round++) {
        const char *yaml = "smooth:\n";
        double x = 0;
        for (int i = 0; i < 12; i++) {
            x += etho_random_int32(&rng, 1, 1 << (1 + round % 10)) / 16.0;
            double y = etho_random_int32(&rng, 0, 10) / 10.0;
            yaml = arena_format(*state, "%s- [%.9g, %g]\n", yaml, x, y);
        }
        const Curve *curve = curve_of(*state, (Numbers)(round % 2), yaml);
        for (size_t i = 1; i < curve->keys.count; i++) {
            const CurveRow *left = curve->table->rows.items[i - 1];
            const CurveRow *right = curve->table->rows.items[i];
            assert_near(curve, right->x, curve->keys.items[i]->value, 1e-5);
            for (int halving = 0; halving < 24; halving++) {
                double y = curve_at(curve, right->x - ldexp(right->x - left->x, -halving));
                assert_true(y >= fmin(left->y, right->y) && y <= fmax(left->y, right->y));
            }
        }
    }
}

static double formula(const Curve *curve, double x)
{
    const CurveShape *shape = &curve->shape;
    double level = pow((x - shape->first) / (shape->last - shape->first), shape->bend);
    if (curve->form == CURVE_LOGISTIC) {
        level = 1 / (1 + exp(-shape->bend * (x - shape->middle)));
    } else if (curve->form == CURVE_GAUSSIAN) {
        level = exp(-pow((x - shape->middle) / shape->bend, 2) / 2);
    }
    return shape->low + (shape->high - shape->low) * level;
}

/* Each row is sampled, so that the narrow ones get as close a look as the wide. */
static void assert_follows_formula(const Curve *curve, double tolerance)
{
    const CurveTable *table = curve->table;
    for (size_t i = 1; i < table->rows.count; i++) {
        double start = table->rows.items[i - 1]->x;
        double width = table->rows.items[i]->x - start;
        for (int sample = 0; sample <= 101; sample++) {
            double x = table_number(table->numbers, start + width * pow(sample / 101.0, 2));
            x = x > 0 && x < 1e-29 ? 0 : x; /* no row starts so near to zero */
            assert_near(curve, x, formula(curve, x), tolerance);
        }
    }
}

static void shapes_are_fitted_within_tolerance(void **state)
{
    etho_rng rng = {2};
    for (int round = 0; round < 400; round++) {
        double bend = expf(etho_random(&rng, -4, 4));
        double middle = etho_random(&rng, -5, 15);
        double tolerance = pow(10, -1 - round % 3);
        const char *forms[] = {
            arena_format(*state, "logistic: {midpoint: %g, steepness: %g", middle, bend * 10),
            arena_format(*state, "gaussian: {mean: %g, deviation: %g", middle, bend / 10),
            arena_format(*state, "power: {exponent: %g", bend),
        };
        for (size_t i = 0; i < COUNT_OF(forms); i++) {
            const char *yaml = arena_format(
                *state, "%s, domain: [0, 10], range: [7, -3]}\ntolerance: %g", forms[i], tolerance);
            assert_follows_formula(curve_of(*state, (Numbers)(round % 2), yaml), tolerance);
        }
    }
}

static void usual_shapes_need_few_rows(void **state)
{
    const char *shapes[] = {"logistic: {domain: [0, 1]}", "gaussian: {domain: [-5, 40]}",
                            "power: {domain: [0, 100]}", "power: {domain: [0, 1], exponent: 0.5}"};
    const size_t rows[] = {6, 7, 2, 7};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const Curve *curve = curve_of(*state, NUMBERS_FLOAT, shapes[i]);
        assert_follows_formula(curve, 0.001);
        assert_int_equal(curve->table->rows.count, rows[i]);
    }
}

static double bernstein(double a, double b, double c, double d, double t)
{
    return pow(1 - t, 3) * a + 3 * pow(1 - t, 2) * t * b + 3 * (1 - t) * t * t * c + pow(t, 3) * d;
}

static void weighted_keys_are_beziers(void **state)
{
    etho_rng rng = {3};
    for (int round = 0; round < 242; round++) {
        int tenths = round / 11 % 11;
        double out_weight = round % 11 / 10.0;
        double in_weight = tenths / 10.0;
        double out = etho_random_int32(&rng, -8, 8);
        double in = etho_random_int32(&rng, -8, 8);
        const Curve *curve =
            curve_of(*state, (Numbers)(round / 121),
                     arena_format(*state,
                                  "keys: [{at: 0, value: 0, out: %g, out_weight: %g}, "
                                  "{at: 1, value: 1, in: %g, in_weight: %g}]\ntolerance: 0.001",
                                  out, out_weight, in, in_weight));
        for (int sample = 1; sample < 512; sample++) {
            double x = sample / 512.0;
            double t = 0;
            for (int bit = 1; bit < 45; bit++) {
                double next = t + ldexp(1, -bit);
                t = bernstein(0, out_weight, 1 - in_weight, 1, next) <= x ? next : t;
            }
            assert_near(curve, x, bernstein(0, out * out_weight, 1 - in * in_weight, 1, t), 0.001);
        }
    }
}

static void a_fit_has_the_same_bytes_on_every_host(void **state)
{
    const char *shapes[] = {
        "logistic: {domain: [0, 30], steepness: -0.7}", "power: {domain: [1, 2], exponent: 0.3}",
        "gaussian: {domain: [0, 1], mean: 0.3}\ntolerance: 0.01%",
        "keys: [{at: 0, value: 0, out: 4, out_weight: 0.7}, {at: 1, value: 1, in_weight: 0.1}]"};
    uint32_t hash = 0;
    for (size_t i = 0; i < 2 * COUNT_OF(shapes); i++) {
        const CurveTable *table = curve_of(*state, (Numbers)(i % 2), shapes[i / 2])->table;
        for (size_t cell = 0; cell < 4 * table->rows.count; cell++) {
            uint32_t bits = 0;
            memcpy(&bits, (const char *)table->packed + 4 * cell, 4);
            hash = etho_mix(hash + bits);
        }
    }
    assert_int_equal(hash, 0x8bc08148);
}

static void each_mistake_is_one_error(void **state)
{
    const char *mistakes[] = {
        "doc: no form",
        "{linear: [[0, 0]], step: [[0, 0]]}",
        "linear: []",
        "linear: [[0, 0], [1]]",
        "linear: [[0, .inf]]",
        "linear: [[1, 0], [0, 1]]",
        "smooth: [[0, 0], [0, 1]]",
        "keys: [{at: 0, value: 0, out_weight: 1.5}]",
        "power: {domain: [1, 1]}",
        "power: {domain: [0, 1], exponent: 0}",
        "gaussian: {domain: [0, 1], deviation: -1}",
        "{power: {domain: [0, 1]}, tolerance: 0}",
        "{power: {domain: [0, 1]}, tolerance: 1 percent}",
        "{power: {domain: [0, 1]}, tolerance: 1e-12}",
        "linear: [[0, 0], [1e300, 1e300]]",
        "keys: [{at: 0, value: 0, out: 1e300}, {at: 1, value: 1}]",
    };
    for (size_t i = 0; i < 2 * COUNT_OF(mistakes); i++) {
        Diagnostics diagnostics = {.arena = *state};
        assert_non_null(try_curve(&diagnostics, (Numbers)(i % 2), mistakes[i / 2])->table);
        if (diagnostics.errors != 1) {
            fail_msg("%s has %zu errors", mistakes[i / 2], diagnostics.errors);
        }
    }
}

static int make_arena(void **state)
{
    *state = arena_create();
    return 0;
}

static int free_arena(void **state)
{
    arena_destroy(*state);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_and_steps_are_exact),
        cmocka_unit_test(an_infinite_slope_holds_the_left_value),
        cmocka_unit_test(wrap_modes_repeat_the_domain),
        cmocka_unit_test(keys_are_hermite_cubics),
        cmocka_unit_test(smooth_curves_never_overshoot),
        cmocka_unit_test(shapes_are_fitted_within_tolerance),
        cmocka_unit_test(usual_shapes_need_few_rows),
        cmocka_unit_test(weighted_keys_are_beziers),
        cmocka_unit_test(a_fit_has_the_same_bytes_on_every_host),
        cmocka_unit_test(each_mistake_is_one_error),
    };
    return cmocka_run_group_tests(tests, make_arena, free_arena);
}
