/* ---- Ticks ---- */

uint16_t etho_divide_up(uint32_t size, uint32_t divisor)
{
#if ETHO_WIDE_PRODUCT
    return (uint16_t)(size / divisor + (uint32_t)(size % divisor != 0));
#else
    unsigned count = 0;
    uint_fast8_t places = 1;
    for (; divisor < size && divisor < TOP_BIT; places++) {
        divisor <<= 1;
    }
    do {
        count <<= 1;
        if (size >= divisor) {
            size -= divisor;
            count++;
        }
        divisor >>= 1;
    } while (--places > 0);
    return (uint16_t)(size != 0 ? count + 1 : count);
#endif
}

uint8_t etho_divide_few(uint32_t size, uint32_t divisor)
{
#if ETHO_WIDE_PRODUCT
    return (uint8_t)etho_divide_up(size, divisor);
#else
    uint8_t count = 0;
    for (size--; size < TOP_BIT; size -= divisor) {
        count++;
    }
    return count;
#endif
}

uint32_t etho_time_to_ticks(uint32_t us, uint32_t per_us, uint32_t ticks)
{
    return rescale(us, ticks, per_us - 1, per_us);
}

uint32_t etho_ticks_to_time(uint32_t count, uint32_t per_us, uint32_t ticks)
{
    return rescale(count, per_us, 0, ticks);
}

etho_wide etho_time_to_ticks64(etho_wide us, uint32_t per_us, uint32_t ticks)
{
    return IS_NEVER(us) ? us
                        : with_sign64(rescale64(AS_SIZE(us), ticks, per_us - 1, per_us), false);
}

etho_wide etho_ticks_to_time64(etho_wide count, uint32_t per_us, uint32_t ticks)
{
    return with_sign64(rescale64(AS_SIZE(count), per_us, 0, ticks), false);
}

/* ---- Timers ---- */

#ifdef ETHO_C89
etho_wide etho_count_down64(etho_wide timer, etho_time step)
{
    SPARE(passed);
    if (IS_NEVER(timer)) {
        return timer;
    }
    timer = plus(timer, negated(JOIN(passed, 0, step)));
    return IS_NEGATIVE(timer) ? JOIN(timer, 0, 0) : timer;
}

etho_wide etho_count_up64(etho_wide timer, etho_time step)
{
    timer = with_sign64(raised(timer, step), false);
    return IS_NEVER(timer) ? JOIN(timer, TOP_BIT - 1, UINT32_MAX - 1) : timer;
}

etho_wide etho_counted(etho_wide room, uint32_t timer, etho_time step)
{
    return raised(JOIN(room, 0, timer & ~ETHO_OVERRUN), timer < ETHO_OVERRUN ? 0 : step);
}
#endif

/* `high` and `low` are the halves of the step, which counts only if it overran the timer. */
uint32_t etho_long_remainder(uint32_t timer, uint32_t high, uint32_t low, uint32_t period)
{
#if !ETHO_WIDE_DIVISION
    uint_fast8_t bits;
#endif
    if (timer < ETHO_OVERRUN) {
        high = low = 0;
    }
    timer &= ETHO_OVERRUN - 1;
    low += timer;
    high += low < timer;
#if ETHO_WIDE_DIVISION
    return (uint32_t)(((uint64_t)high << 32 | low) % period);
#else
    for (timer = 0, bits = 64; bits > 0; bits--) {
        timer = timer << 1 | (uint32_t)(high >= TOP_BIT);
        high = high << 1 | (uint32_t)(low >= TOP_BIT);
        low <<= 1;
        if (timer >= period) {
            timer -= period;
        }
    }
    return timer;
#endif
}

/* ---- Durations under fixed point ---- */

int32_t etho_short_time_mul(int32_t us, etho_fixed factor)
{
    bool negative = signs_differ(us, ETHO_RAW(factor));
    return with_sign(scaled(magnitude(us), magnitude(ETHO_RAW(factor)), 0), negative);
}

int32_t etho_short_time_div(int32_t us, etho_fixed divisor)
{
    return ETHO_RAW(divisor) == 0 ? INT32_MAX
                                  : ETHO_RAW(etho_fixed_div(etho_fixed_raw(us), divisor));
}

etho_wide etho_fixed_time_div(etho_wide us, etho_fixed divisor)
{
    bool negative = signs_differ((int32_t)HIGH(us), ETHO_RAW(divisor));
    if (ETHO_RAW(divisor) == 0) {
        return EXTREME(us, false);
    }
    return with_sign64(rescale64(magnitude64(us), 65536L, 0, magnitude(ETHO_RAW(divisor))),
                       negative);
}

etho_wide etho_wide_time_mul(etho_wide us, etho_wide factor)
{
    bool negative = SIGNS_DIFFER(us, factor);
    return with_sign64(long_product(magnitude64(us), magnitude64(factor), 16), negative);
}

etho_wide etho_wide_time_div(etho_wide us, etho_wide divisor)
{
    return IS_ZERO(divisor) ? EXTREME(us, false) : etho_wide_div(us, divisor);
}

etho_wide etho_wide_time_lerp(etho_wide a, etho_wide b, etho_wide t)
{
    SPARE(from);
    return etho_add64(a, etho_wide_time_mul(etho_sub64(b, COPY(from, a)), t));
}

etho_wide etho_time_split(etho_wide us, etho_wide parts)
{
    return IS_ZERO(parts) ? EXTREME(us, false) : etho_floor_div64(us, parts);
}

etho_fixed etho_short_seconds(uint32_t us)
{
    return etho_fixed_raw((int32_t)rescale(us, 65536L, 500000L, 1000000L));
}

etho_wide etho_wide_seconds(etho_wide us)
{
    bool negative = IS_NEGATIVE(us);
    return with_sign64(rescale64(magnitude64(us), 65536L, 500000L, 1000000L), negative);
}

etho_fixed etho_fixed_seconds(etho_time time)
{
    uint32_t high = etho_high_half(time);
    uint32_t low = (uint32_t)ETHO_US(time);
    SPARE(us);
    return etho_fixed_saturate(etho_wide_seconds(with_sign64(JOIN(us, high, low), false)));
}
