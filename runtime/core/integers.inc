/* ---- Integers of 64 bits ---- */

etho_wide etho_add64(etho_wide a, etho_wide b)
{
    bool negative = IS_NEGATIVE(a);
    bool may_wrap = !SIGNS_DIFFER(a, b);
    size64 sum = plus(AS_SIZE(a), AS_SIZE(b));
    return may_wrap && IS_NEGATIVE(sum) != negative ? EXTREME(sum, negative) : AS_WIDE(sum);
}

etho_wide etho_sub64(etho_wide a, etho_wide b)
{
    bool negative = IS_NEGATIVE(a);
    bool may_wrap = SIGNS_DIFFER(a, b);
    size64 rest = plus(AS_SIZE(a), negated(AS_SIZE(b)));
    return may_wrap && IS_NEGATIVE(rest) != negative ? EXTREME(rest, negative) : AS_WIDE(rest);
}

etho_wide etho_abs64(etho_wide x)
{
    return with_sign64(magnitude64(x), false);
}

etho_wide etho_mul64(etho_wide a, etho_wide b)
{
    bool negative = SIGNS_DIFFER(a, b);
    return with_sign64(long_product(magnitude64(a), magnitude64(b), 0), negative);
}

etho_wide etho_floor_div64(etho_wide a, etho_wide b)
{
    bool negative = SIGNS_DIFFER(a, b) && !IS_ZERO(a);
    size64 size = magnitude64(a);
    SPARE(one);
    if (IS_ZERO(b)) {
        return b;
    }
    size = plus(size, negated(JOIN(one, 0, (uint32_t)negative)));
    return with_sign64(raised(long_quotient(size, 0, magnitude64(b)), negative), negative);
}

etho_wide etho_mod64(etho_wide a, etho_wide b)
{
    bool negative = IS_NEGATIVE(b), differ = SIGNS_DIFFER(a, b);
    size64 rest = magnitude64(a), divisor = magnitude64(b);
    SPARE(times);
    if (IS_ZERO(b)) {
        return b;
    }
    rest =
        plus(rest, negated(long_product(long_quotient(COPY(times, rest), 0, divisor), divisor, 0)));
    return with_sign64(differ && !IS_ZERO(rest) ? plus(divisor, negated(rest)) : rest, negative);
}

static unsigned places_of(etho_wide count)
{
    return (unsigned)etho_clamp32(etho_to_int32(count), 0, 63);
}

etho_wide etho_shift_left64(etho_wide x, etho_wide count)
{
    bool negative = IS_NEGATIVE(x);
    size64 power;
    unsigned places = places_of(count);
    power = shifted(JOIN(count, TOP_BIT, 0), 63 - places);
    return with_sign64(long_product(magnitude64(x), power, 0), negative);
}

etho_wide etho_shift_right64(etho_wide x, etho_wide count)
{
    uint32_t sign = IS_NEGATIVE(x) ? UINT32_MAX : 0;
    size64 size = shifted(JOIN(x, HIGH(x) ^ sign, LOW(x) ^ sign), places_of(count));
    return AS_WIDE(JOIN(size, HIGH(size) ^ sign, LOW(size) ^ sign));
}

int32_t etho_to_int32(etho_wide x)
{
    bool fits = HIGH(x) == (LOW(x) >= TOP_BIT ? UINT32_MAX : 0);
    return fits ? (int32_t)LOW(x) : IS_NEGATIVE(x) ? INT32_MIN : INT32_MAX;
}

uint32_t etho_to_uint32(etho_wide x)
{
    return HIGH(x) == 0 ? LOW(x) : IS_NEGATIVE(x) ? 0 : UINT32_MAX;
}
