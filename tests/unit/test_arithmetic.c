/* The runtime's arithmetic, against the same sums in 128 bits or in doubles. */
#include "etho.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

__extension__ typedef __int128 Wide;

enum { ROUNDS = 200000 };

/* Of any size, and often at an edge. */
static int64_t any64(etho_rng *rng)
{
    static const int64_t edges[] = {0, 1, -1, 32768, -32768, INT32_MIN, INT64_MIN, INT64_MAX};
    uint64_t bits = (uint64_t)etho_draw(rng) << 32;
    bits |= etho_draw(rng);
    uint32_t choice = etho_draw(rng) % 80;
    return choice < 64 ? (int64_t)bits >> choice : edges[choice % 8];
}

static int32_t any32(etho_rng *rng)
{
    int64_t value = any64(rng);
    return (int32_t)(value == (int32_t)value ? value : value >> 32);
}

static int64_t within(Wide value, int64_t low, int64_t high)
{
    return value < low ? low : value > high ? high : (int64_t)value;
}

static int64_t in32(Wide value)
{
    return within(value, INT32_MIN, INT32_MAX);
}

static int64_t in64(Wide value)
{
    return within(value, INT64_MIN, INT64_MAX);
}

static Wide floored(Wide a, Wide b)
{
    return b == 0 ? 0 : (a - (a % b + b) % b) / b;
}

static Wide nearest(Wide raw)
{
    return (raw + (raw < 0 ? -32768 : 32768)) / 65536;
}

static void fixed_point_saturates_and_rounds(void **state)
{
    (void)state;
    etho_rng rng = {1};
    for (int round = 0; round < ROUNDS; round++) {
        etho_fixed x = {any32(&rng)};
        etho_fixed y = {any32(&rng)};
        Wide a = x.raw;
        Wide b = y.raw;
        assert_int_equal(etho_fixed_add(x, y).raw, in32(a + b));
        assert_int_equal(etho_fixed_sub(x, y).raw, in32(a - b));
        assert_int_equal(etho_fixed_mul(x, y).raw, in32(nearest(a * b)));
        assert_int_equal(etho_fixed_div(x, y).raw, b == 0 ? 0 : in32(a * 65536 / b));
        assert_int_equal(etho_fixed_neg(x).raw, in32(-a));
        assert_int_equal(etho_fixed_abs(x).raw, in32(a < 0 ? -a : a));
        assert_int_equal(etho_fixed_floor(x), in32(floored(a, 65536)));
        assert_int_equal(etho_fixed_round(x), in32(nearest(a)));
        assert_int_equal(etho_fixed_from_int(x.raw).raw, in32(a * 65536));
        assert_int_equal(etho_fixed_product(x, y), in64(nearest(a * b)));
        etho_fixed t = {any32(&rng)};
        assert_int_equal(etho_fixed_lerp(x, y, t).raw, in32(a + nearest((b - a) * t.raw)));
    }
}

static void wide_fixed_point_rounds_likewise(void **state)
{
    (void)state;
    etho_rng rng = {5};
    for (int round = 0; round < ROUNDS; round++) {
        int64_t a = any64(&rng);
        int64_t b = any64(&rng);
        assert_int_equal(etho_wide_mul(a, b), in64(nearest((Wide)a * b)));
        assert_int_equal(etho_wide_div(a, b), b == 0 ? 0 : in64((Wide)a * 65536 / b));
        assert_int_equal(etho_wide_floor(a), in64(floored(a, 65536)));
        assert_int_equal(etho_wide_round(a), in64(nearest(a)));
        assert_int_equal(etho_wide_time_mul(a, b), in64((Wide)a * b / 65536));
    }
}

static void integers_divide_as_in_python_and_saturate(void **state)
{
    (void)state;
    etho_rng rng = {2};
    for (int round = 0; round < ROUNDS; round++) {
        int64_t a = any64(&rng);
        int64_t b = any64(&rng);
        assert_int_equal(etho_add64(a, b), in64((Wide)a + b));
        assert_int_equal(etho_sub64(a, b), in64((Wide)a - b));
        assert_int_equal(etho_mul64(a, b), in64((Wide)a * b));
        assert_int_equal(etho_floor_div64(a, b), in64(floored(a, b)));
        assert_int_equal(etho_mod64(a, b), b == 0 ? 0 : in64(a - floored(a, b) * b));
        int32_t c = any32(&rng);
        int32_t d = any32(&rng);
        assert_int_equal(etho_mod32(c, d), etho_mod64(c, d));
        if (c != INT32_MIN || d != -1) {
            assert_int_equal(etho_floor_div32(c, d), etho_floor_div64(c, d));
        }
    }
}

static void floats_become_integers_of_any_size(void **state)
{
    (void)state;
    etho_rng rng = {3};
    for (int i = 0; i < ROUNDS; i++) {
        float x = ldexpf((float)any32(&rng), etho_random_int32(&rng, -34, 40));
        assert_int_equal(etho_floor(x), in64((Wide)floorf(x)));
        assert_int_equal(etho_round(x), in64((Wide)roundf(x)));
        assert_int_equal(etho_fixed_from_float(x).raw, in32((Wide)round(x * 65536.0)));
    }
    assert_int_equal(etho_round(0.49999997f), 0);
    assert_int_equal(etho_floor(NAN), 0);
    assert_int_equal(etho_round(-INFINITY), INT64_MIN);
}

static void a_zero_divisor_gives_zero_or_an_endless_time(void **state)
{
    (void)state;
    assert_true(etho_div(1, 0) == 0);
    assert_true(etho_remap(5, 1, 1, 7, 9) == 7);
    assert_int_equal(etho_time_div(1000, 0), ETHO_NEVER);
    assert_int_equal(etho_wide_time_div(1000, 0), ETHO_NEVER);
    assert_int_equal(etho_time_split(1000, 0), ETHO_NEVER);
    assert_int_equal(etho_count_down64(ETHO_NEVER, etho_us(UINT64_MAX)), ETHO_NEVER);
    assert_true(etho_count_up64(1, etho_us(UINT64_MAX)) < ETHO_NEVER);
}

static void time_converts_exactly(void **state)
{
    (void)state;
    etho_rng rng = {4};
    for (int round = 0; round < ROUNDS; round++) {
        uint32_t us = (uint32_t)any32(&rng);
        uint32_t per_us = (uint32_t)any32(&rng) | 1;
        uint32_t ticks = (uint32_t)any32(&rng) | 1;
        assert_int_equal(etho_time_to_ticks(us, per_us, ticks),
                         within(((Wide)us * ticks + per_us - 1) / per_us, 0, UINT32_MAX));
        assert_int_equal(etho_ticks_to_time(us, per_us, ticks),
                         within((Wide)us * per_us / ticks, 0, UINT32_MAX));
        int64_t time = etho_min64(etho_abs64(any64(&rng)), ETHO_NEVER - 1);
        assert_int_equal(etho_time_to_ticks64(time, per_us, ticks),
                         in64(((Wide)time * ticks + per_us - 1) / per_us));
        assert_int_equal(etho_ticks_to_time64(time, per_us, ticks),
                         in64((Wide)time * per_us / ticks));
        assert_int_equal(etho_wide_seconds(time), in64(((Wide)time * 65536 + 500000) / 1000000));
        assert_true(etho_to_seconds(etho_duration(time)) == (float)time / 1e6f);
    }
}

static void narrow_forms_give_what_the_wide_ones_do(void **state)
{
    (void)state;
    etho_rng rng = {8};
    for (int round = 0; round < ROUNDS; round++) {
        int32_t us = any32(&rng);
        int64_t time = any64(&rng);
        etho_fixed x = {any32(&rng)};
        assert_int_equal(etho_short_time_mul(us, x), in32(etho_wide_time_mul(us, x.raw)));
        assert_int_equal(etho_short_time_div(us, x), in32(etho_wide_time_div(us, x.raw)));
        assert_int_equal(etho_fixed_time_div(time, x), etho_wide_time_div(time, x.raw));
        assert_int_equal(etho_short_seconds((uint32_t)us).raw, etho_wide_seconds((uint32_t)us));
        int a = (int16_t)us;
        int b = (int16_t)x.raw;
        assert_int_equal(etho_floor_div16(a, b), etho_floor_div64(a, b));
        assert_int_equal(etho_mod16(a, b), etho_mod64(a, b));
        assert_int_equal(etho_abs16(a), etho_abs64(a));
        assert_int_equal(etho_clamp16(a, b, 100), etho_clamp64(a, b, 100));
    }
}

static void a_count_of_ticks_rounds_up(void **state)
{
    (void)state;
    etho_rng rng = {9};
    for (int round = 0; round < ROUNDS; round++) {
        uint32_t divisor = (uint32_t)any32(&rng) | 1;
        int64_t whole =
            within((Wide)divisor * (etho_draw(&rng) >> (16 + round % 16)), 0, UINT32_MAX);
        uint32_t size = (uint32_t)within(whole + round % 3 - 1, 0, UINT32_MAX);
        int64_t count = ((int64_t)size + divisor - 1) / divisor;
        if (count <= UINT16_MAX) {
            assert_int_equal(etho_divide_up(size, divisor), count);
        }
        if (count <= 16 && size <= INT32_MAX && divisor <= INT32_MAX) {
            assert_int_equal(etho_divide_few(size, divisor), count);
        }
    }
}

static void a_short_timer_takes_a_step_of_any_length(void **state)
{
    (void)state;
    etho_rng rng = {6};
    for (int round = 0; round < ROUNDS; round++) {
        uint32_t timer = (uint32_t)any32(&rng) & INT32_MAX;
        uint32_t period = ((uint32_t)any32(&rng) & INT32_MAX) | 1;
        etho_time step = etho_duration(etho_abs64(any64(&rng)) / 2);
        uint32_t after = etho_count_up(timer, etho_short_time(step));
        assert_int_equal(etho_count_down(timer, etho_short_time(step)),
                         within((Wide)timer - step.us, 0, timer));
        assert_int_equal(after >= period, timer + step.us >= period);
        assert_int_equal(etho_counted(after, step), timer + step.us);
        assert_int_equal(etho_remainder(after, step, period), (timer + step.us) % period);
    }
}

static void a_float_scales_a_time_to_the_microsecond(void **state)
{
    (void)state;
    etho_rng rng = {7};
    for (int round = 0; round < ROUNDS; round++) {
        int64_t time = etho_abs64(any64(&rng));
        int32_t digits = etho_random_int32(&rng, 1, 0xffffff);
        int shift = etho_random_int32(&rng, -30, 60);
        Wide times = (Wide)digits << (shift < 0 ? -shift : 0);
        Wide over = (Wide)1 << (shift < 0 ? 0 : shift);
        float x = ldexpf((float)digits, -shift);
        assert_int_equal(etho_time_mul(time, x), in64((time * times + over / 2) / over));
        assert_int_equal(etho_time_div(time, -x), in64(-((time * over + times / 2) / times)));
    }
}

static void a_second_takes_as_many_ticks_as_the_frame_rate(void **state)
{
    (void)state;
    for (int rate = 1; rate <= 1000; rate++) {
        int ticks = 0;
        for (uint32_t left = ETHO_MS(1000); left > 0; ticks++) {
            left = etho_count_down(left, etho_short_time(etho_seconds(1.0f / (float)rate)));
        }
        assert_int_equal(ticks, rate);
    }
}

static void seconds_forgive_the_noise_of_a_float(void **state)
{
    (void)state;
    for (uint32_t ms = 0; ms <= 8000; ms++) { /* beyond, a float misses whole microseconds */
        assert_int_equal(etho_seconds((float)ms / 1000).us, ms * 1000);
    }
    assert_int_equal(etho_seconds(2001).us, 2001000000);
    assert_int_equal(etho_seconds(1e-9f).us, 1);
}

static void steps_out_of_range_saturate(void **state)
{
    (void)state;
    assert_int_equal(etho_seconds(-1).us, 0);
    assert_int_equal(etho_seconds(NAN).us, 0);
    assert_int_equal(etho_seconds(4294.9668f).us, 4294966797);
    assert_int_equal(etho_seconds(4e9f).us, 4000000000000000);
    assert_int_equal(etho_seconds(INFINITY).us, ETHO_NEVER);
    assert_int_equal(etho_ms(4294968).us, 4294968000);
    assert_int_equal(etho_ms(UINT64_MAX).us, ETHO_NEVER);
}

static void names_are_found_by_their_bytes(void **state)
{
    (void)state;
    static const char rows[][8] ETHO_FLASH = {"run", "run_far", "walk", "\xc3\xa9"};
    for (unsigned row = 0; row < 4; row++) {
        assert_int_equal(etho_find_name((const char *)rows, 4, 8, rows[row]), row);
    }
    assert_int_equal(etho_find_name((const char *)rows, 4, 8, ""), 4);
    assert_int_equal(etho_find_name((const char *)rows, 4, 8, "run_far_away"), 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fixed_point_saturates_and_rounds),
        cmocka_unit_test(integers_divide_as_in_python_and_saturate),
        cmocka_unit_test(floats_become_integers_of_any_size),
        cmocka_unit_test(wide_fixed_point_rounds_likewise),
        cmocka_unit_test(a_zero_divisor_gives_zero_or_an_endless_time),
        cmocka_unit_test(narrow_forms_give_what_the_wide_ones_do),
        cmocka_unit_test(a_count_of_ticks_rounds_up),
        cmocka_unit_test(a_short_timer_takes_a_step_of_any_length),
        cmocka_unit_test(a_float_scales_a_time_to_the_microsecond),
        cmocka_unit_test(time_converts_exactly),
        cmocka_unit_test(a_second_takes_as_many_ticks_as_the_frame_rate),
        cmocka_unit_test(seconds_forgive_the_noise_of_a_float),
        cmocka_unit_test(steps_out_of_range_saturate),
        cmocka_unit_test(names_are_found_by_their_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
