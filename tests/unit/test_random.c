/* The runtime's random numbers. Seeds are fixed, so each statistical bound holds in every run. */
#include "etho.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { SEEDS = 40000 };

static etho_rng seeded(uint32_t seed)
{
    etho_rng rng;
    etho_seed(&rng, seed);
    return rng;
}

/* Within four and a half standard deviations. */
static void assert_share(int hits, double probability)
{
    double spread = 4.5 * sqrt(SEEDS * probability * (1 - probability));
    assert_float_equal(hits, SEEDS * probability, spread);
}

static uint32_t any_size(etho_rng *rng)
{
    uint32_t bits = etho_draw(rng);
    return bits >> etho_draw(rng) % 32;
}

static etho_odds any_odds(etho_rng *rng)
{
    etho_odds odds = any_size(rng) >> 1;
    return etho_draw(rng) % 4 == 0 ? ETHO_CERTAIN - odds : odds;
}

static void chance_has_its_odds_over_many_seeds(void **state)
{
    (void)state;
    for (int quarters = 0; quarters <= 4; quarters++) {
        int hits = 0;
        for (uint32_t seed = 0; seed < SEEDS; seed++) {
            etho_rng rng = seeded(seed);
            hits += etho_chance(&rng, etho_odds_of((float)quarters / 4));
        }
        assert_share(hits, quarters / 4.0);
        assert_int_equal(etho_fixed_odds_of(etho_fixed_raw(quarters * 16384)),
                         etho_odds_of((float)quarters / 4));
    }
    assert_int_equal(etho_odds_of(NAN), 0);
    assert_int_equal(etho_odds_of(-1), 0);
    assert_int_equal(etho_odds_of(7), ETHO_CERTAIN);
}

static int hits_within_a_second(float probability, int rate)
{
    uint32_t step = etho_seconds(1.0f / (float)rate).us;
    int hits = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        etho_rng rng = seeded(seed);
        bool hit = false;
        for (int tick = 0; tick < rate && !hit; tick++) {
            hit = etho_chance_per(&rng, etho_odds_of(probability), step, ETHO_MS(1000));
        }
        hits += hit;
    }
    return hits;
}

static void chance_per_second_is_the_same_at_10_and_240_ticks(void **state)
{
    (void)state;
    const float probabilities[] = {0.02f, 0.5f, 0.95f};
    for (size_t i = 0; i < 3; i++) {
        assert_share(hits_within_a_second(probabilities[i], 10), probabilities[i]);
        assert_share(hits_within_a_second(probabilities[i], 240), probabilities[i]);
    }
}

static void odds_per_step_follow_the_formula(void **state)
{
    (void)state;
    etho_rng rng = seeded(1);
    for (int round = 0; round < 300000; round++) {
        etho_odds odds = any_odds(&rng);
        uint32_t step = any_size(&rng) | 1;
        uint32_t period = any_size(&rng) | 1;
        double exact = -0x1p31 * expm1(log1p(-(odds / 0x1p31)) * step / period);
        assert_true(fabs(etho_odds_per(odds, step, period) - exact) <= exact * 1e-4 + 4);
    }
    assert_int_equal(etho_odds_per(ETHO_CERTAIN, 0, 0), 0);
    assert_int_equal(etho_odds_per(1, 1, 0), ETHO_CERTAIN);
}

/* The state whose next draw is `draw`: each step of the hash, undone. */
static etho_rng about_to_draw(uint32_t draw)
{
    uint32_t x = (draw ^ draw >> 16) * 0x43021123U;
    x = (x ^ x >> 15 ^ x >> 30) * 0x1d69e2a5U;
    return (etho_rng){(x ^ x >> 16) - 0x9e3779b9U};
}

static void the_short_cut_never_changes_a_draw(void **state)
{
    (void)state;
    etho_rng rng = seeded(2);
    for (int round = 0; round < 200000; round++) {
        etho_odds odds = any_odds(&rng);
        uint32_t step = any_size(&rng);
        uint32_t period = any_size(&rng);
        etho_odds limit = etho_odds_per(odds, step, period);
        etho_rng under = about_to_draw(2 * limit - 1);
        etho_rng over = about_to_draw(2 * limit);
        assert_int_equal(etho_chance_per(&under, odds, step, period), limit > 0);
        assert_int_equal(etho_chance_per(&over, odds, step, period), limit == ETHO_CERTAIN);
    }
}

static void neighbouring_seeds_give_unrelated_streams(void **state)
{
    (void)state;
    for (int skipped = 0; skipped < 3; skipped++) {
        int agreeing[32] = {0};
        for (uint32_t seed = 0; seed < SEEDS; seed++) {
            etho_rng one = seeded(seed);
            etho_rng next = seeded(seed + 1);
            for (int i = 0; i < skipped; i++) {
                etho_draw(&one);
            }
            uint32_t same = ~(etho_draw(&one) ^ etho_draw(&next));
            for (int bit = 0; bit < 32; bit++) {
                agreeing[bit] += (int)(same >> bit & 1);
            }
        }
        for (int bit = 0; bit < 32; bit++) {
            assert_share(agreeing[bit], 0.5);
        }
    }
}

static void only_integers_reach_the_upper_end(void **state)
{
    (void)state;
    const etho_rng top = about_to_draw(UINT32_MAX);
    const etho_rng bottom = about_to_draw(0);
    assert_int_equal(etho_random_int32(&(etho_rng){top.state}, -3, 5), 5);
    assert_int_equal(etho_random_int32(&(etho_rng){bottom.state}, -3, 5), -3);
    assert_int_equal(etho_random_int32(&(etho_rng){top.state}, INT32_MIN, INT32_MAX), INT32_MAX);
    assert_int_equal(etho_random_int32(&(etho_rng){top.state}, 5, 2), 5);
    assert_int_equal(etho_random_int64(&(etho_rng){top.state}, INT64_MIN, INT64_MAX),
                     INT64_MAX - UINT32_MAX);
    assert_true(etho_random(&(etho_rng){top.state}, 1, 2) < 2);
    etho_fixed value =
        etho_fixed_random(&(etho_rng){top.state}, etho_fixed_raw(-5), etho_fixed_raw(9));
    assert_int_equal(value.raw, 8);
}

static void children_are_picked_by_weight(void **state)
{
    (void)state;
    const uint8_t tried = 1 << 3;
    int picks[5] = {0};
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        float weights[] = {1, -2, 3, 50, NAN};
        etho_fixed raws[] = {{1 << 29}, {-2}, {3 << 29}, {INT32_MAX}, {0}};
        etho_rng rng = seeded(seed);
        etho_rng same = rng;
        unsigned first = etho_pick_random(&rng, weights, 5, &tried);
        picks[first]++;
        assert_int_equal(etho_fixed_pick_random(&same, raws, 5, &tried), first);
        assert_int_equal(etho_pick_random(&rng, weights, 5, &tried), 2 - first);
        same = rng;
        assert_int_equal(etho_pick_random(&rng, weights, 5, &tried), 5);
        assert_int_equal(rng.state, same.state);
    }
    assert_share(picks[0], 0.25);
    assert_share(picks[2], 0.75);
}

static void weights_of_every_width_pick_the_same_child(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        etho_rng rng = seeded(seed);
        const uint8_t tried = (uint8_t)(etho_draw(&rng) & 0x15);
        int16_t whole[5];
        etho_fixed fixed[5], large[5];
        int64_t wide[5];
        for (size_t i = 0; i < 5; i++) {
            whole[i] = (int16_t)etho_random_int32(&rng, -2, seed % 2 ? 5 : INT16_MAX / 5);
            fixed[i] = etho_fixed_from_int(whole[i]);
            wide[i] = large[i].raw = etho_random_int32(&rng, INT32_MIN / 8, INT32_MAX);
        }
        etho_rng same = rng;
        for (int round = 0; round < 3; round++) {
            assert_int_equal(etho_short_pick_random(&rng, whole, 5, &tried),
                             etho_fixed_pick_random(&same, fixed, 5, &tried));
            assert_int_equal(etho_fixed_pick_random(&rng, large, 5, &tried),
                             etho_wide_pick_random(&same, wide, 5, &tried));
        }
        assert_int_equal(rng.state, same.state);
    }
}

static void the_best_child_is_the_first_of_equals(void **state)
{
    (void)state;
    const uint8_t tried = 1 << 0;
    float scores[] = {9, 2, 5, 5, 0};
    etho_fixed raws[] = {{9}, {2}, {5}, {5}, {0}};
    int16_t whole[] = {9, 2, 5, 5, 0};
    assert_int_equal(etho_short_pick_best(whole, 5, &tried, 5), 5);
    assert_int_equal(etho_pick_best(scores, 5, &tried, 5), 5);
    assert_int_equal(etho_fixed_pick_best(raws, 5, &tried, etho_fixed_raw(5)), 5);
    const unsigned order[] = {2, 3, 1, 5};
    for (size_t i = 0; i < 4; i++) {
        assert_int_equal(etho_short_pick_best(whole, 5, &tried, -1), order[i]);
        assert_int_equal(etho_pick_best(scores, 5, &tried, -1), order[i]);
        assert_int_equal(etho_fixed_pick_best(raws, 5, &tried, etho_fixed_raw(-1)), order[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chance_has_its_odds_over_many_seeds),
        cmocka_unit_test(chance_per_second_is_the_same_at_10_and_240_ticks),
        cmocka_unit_test(odds_per_step_follow_the_formula),
        cmocka_unit_test(the_short_cut_never_changes_a_draw),
        cmocka_unit_test(neighbouring_seeds_give_unrelated_streams),
        cmocka_unit_test(only_integers_reach_the_upper_end),
        cmocka_unit_test(children_are_picked_by_weight),
        cmocka_unit_test(weights_of_every_width_pick_the_same_child),
        cmocka_unit_test(the_best_child_is_the_first_of_equals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
