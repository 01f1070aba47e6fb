/* Prints one checksum of the runtime's integer and fixed-point results, on a PC or on AVR. */
#include "etho.h"

#include <stdio.h>

#ifdef __AVR__
#include <avr/io.h>
#include <avr/sleep.h>
#endif

static const etho_fixed_knot knots[] ETHO_FLASH = {
    {-900000, 5, INT32_MAX, INT32_MIN}, {7, -70000, 0, 123456}, {80000000, 65536, 0, 0}};
static const etho_fixed_point points[] ETHO_FLASH = {{-5000, INT32_MIN}, {0, 9}, {70000, -3}};
static const char names[][6] ETHO_FLASH = {"hide", "run", "walk"};

static int32_t any_size(etho_rng *rng)
{
    int32_t bits = (int32_t)etho_draw(rng);
    static const int32_t edges[] = {INT32_MIN, INT32_MAX, 65536, -32768};
    uint32_t choice = etho_draw(rng) % 36;
    return choice < 32 ? bits >> choice : edges[choice % 4];
}

static void add(uint32_t *sum, int64_t value)
{
    *sum = etho_mix(*sum + (uint32_t)value) + (uint32_t)(value >> 32);
}

static void add_short_forms(uint32_t *sum, etho_rng *rng, etho_fixed a, etho_fixed b)
{
    uint32_t divisor = (uint32_t)b.raw >> 1 | 1;
    int16_t weights[] = {(int16_t)(a.raw % 9000), (int16_t)(b.raw % 9000), 1};
    const uint8_t tried = (uint8_t)(a.raw & 5);
    add(sum, etho_short_time_mul(a.raw, b));
    add(sum, etho_short_time_div(a.raw, b));
    add(sum, etho_short_seconds((uint32_t)a.raw).raw);
    add(sum, etho_fixed_time_div(etho_mul64(a.raw, any_size(rng)), b));
    add(sum, (uint32_t)a.raw / divisor < UINT16_MAX ? etho_divide_up((uint32_t)a.raw, divisor) : 0);
    add(sum, etho_divide_few(divisor % 1000000, 66667));
    add(sum, etho_floor_div16(weights[0], weights[1]));
    add(sum, etho_mod16(weights[0], weights[1]));
    add(sum, etho_short_pick_best(weights, 3, &tried, 100));
    add(sum, etho_short_pick_random(rng, weights, 3, &tried));
}

static void add_round(uint32_t *sum, etho_rng *rng)
{
    etho_fixed a = {any_size(rng)};
    etho_fixed b = {any_size(rng)};
    etho_fixed c = {any_size(rng)};
    int64_t large = etho_mul64(a.raw, b.raw);
    uint32_t step = (uint32_t)b.raw;
    add_short_forms(sum, rng, a, b);
    add(sum, etho_fixed_add(a, b).raw);
    add(sum, etho_fixed_sub(a, b).raw);
    add(sum, etho_fixed_mul(a, b).raw);
    add(sum, etho_fixed_div(a, b).raw);
    add(sum, etho_fixed_lerp(a, b, c).raw);
    add(sum, etho_fixed_product(a, b));
    add(sum, etho_wide_sqrt(large) ^ etho_wide_round(large) ^ etho_wide_abs(large));
    add(sum, etho_shift_left64(large, c.raw % 64) ^ etho_shift_right64(large, b.raw % 64));
    add(sum, etho_time_to_ticks64(etho_abs64(large), step | 1, (uint32_t)c.raw | 1));
    add(sum, etho_fixed_remap(a, b, c, etho_fixed_abs(b), etho_fixed_from_int(c.raw)).raw);
    add(sum, etho_fixed_round(a) + etho_fixed_floor(b) + etho_fixed_seconds(etho_ms(step)).raw);
    add(sum, etho_floor_div64(etho_mul64(large, c.raw), b.raw) ^ etho_mod64(large, c.raw));
    add(sum, etho_wide_time_div(large, c.raw) ^ etho_wide_time_lerp(a.raw, large, c.raw));
    add(sum, etho_wide_mul(large, c.raw) ^ etho_wide_seconds(large) ^ etho_wide_floor(large));
    add(sum, etho_remainder(step, etho_duration(large), (uint32_t)c.raw >> 1));
    add(sum, etho_time_to_ticks(step, 50000, 3) ^ etho_ticks_to_time(step, 50000, 3));
    add(sum, etho_odds_per(etho_fixed_odds_of(a), step, (uint32_t)c.raw));
    add(sum, etho_chance_per(rng, etho_fixed_odds_of(a), step, (uint32_t)c.raw));
    add(sum, etho_fixed_random(rng, a, b).raw);
    add(sum, etho_random_int64(rng, c.raw, large));
    add(sum, etho_fixed_cubic_curve(knots, 3, a).raw);
    add(sum, etho_fixed_linear_curve(points, 3, etho_fixed_loop(b, -5000, 70000)).raw);
    add(sum, etho_fixed_step_curve(points, 3, etho_fixed_ping_pong(c, -5000, 70000)).raw);
    etho_fixed weights[] = {a, b, c};
    const uint8_t tried = 0;
    add(sum, etho_fixed_pick_random(rng, weights, 3, &tried));
    add(sum, etho_fixed_pick_best(weights, 3, &tried, c));
}

int main(void)
{
    etho_rng rng = {1};
    uint32_t sum = etho_find_name((const char *)names, 3, 6, "walk");
    for (int round = 0; round < 400; round++) {
        add_round(&sum, &rng);
    }
    char line[24];
    (void)snprintf(line, sizeof line, "checksum %08lx\n", (unsigned long)sum);
#ifdef __AVR__
    UCSR0B = _BV(TXEN0);
    for (const char *at = line; *at; at++) {
        loop_until_bit_is_set(UCSR0A, UDRE0);
        UDR0 = *at;
    }
    sleep_mode(); /* with interrupts off, this ends the simulation */
#endif
    return fputs(line, stdout) < 0;
}
