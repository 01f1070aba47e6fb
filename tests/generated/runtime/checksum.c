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
    return bits >> etho_draw(rng) % 32;
}

static void add(uint32_t *sum, int64_t value)
{
    *sum = etho_mix(*sum + (uint32_t)value) + (uint32_t)(value >> 32);
}

static void add_round(uint32_t *sum, etho_rng *rng)
{
    etho_fixed a = {any_size(rng)};
    etho_fixed b = {any_size(rng)};
    etho_fixed c = {any_size(rng)};
    int64_t large = etho_mul64(a.raw, b.raw);
    uint32_t step = (uint32_t)b.raw;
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
    for (int round = 0; round < 1000; round++) {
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
