/* ---- Fixed point ---- */

#ifdef ETHO_AVR_ASSEMBLY
/* After an overflow, the sign of the result is the opposite of the true one. */
#define SATURATE                                                                                   \
    "brvc 1f $ lsl %D0 $ sbc %A0, %A0 $ sbc %B0, %B0 $ movw %C0, %A0 $ subi %D0, 0x80\n1:"

SHARED etho_fixed etho_avr_add(etho_fixed a, etho_fixed b)
{
    __asm__("add %A0, %A1 $ adc %B0, %B1 $ adc %C0, %C1 $ adc %D0, %D1\n" SATURATE
            : "+d"(ETHO_RAW(a))
            : "r"(ETHO_RAW(b)));
    return a;
}

SHARED etho_fixed etho_avr_sub(etho_fixed a, etho_fixed b)
{
    __asm__("sub %A0, %A1 $ sbc %B0, %B1 $ sbc %C0, %C1 $ sbc %D0, %D1\n" SATURATE
            : "+d"(ETHO_RAW(a))
            : "r"(ETHO_RAW(b)));
    return a;
}
#endif

etho_fixed etho_fixed_mul(etho_fixed a, etho_fixed b)
{
    bool negative = signs_differ(ETHO_RAW(a), ETHO_RAW(b));
    uint32_t size = scaled(magnitude(ETHO_RAW(a)), magnitude(ETHO_RAW(b)), 0x8000U);
    return etho_fixed_raw(with_sign(size, negative));
}

etho_fixed etho_fixed_div(etho_fixed a, etho_fixed b)
{
    bool negative = signs_differ(ETHO_RAW(a), ETHO_RAW(b));
    uint32_t size = magnitude(ETHO_RAW(a));
    if (ETHO_RAW(b) == 0) {
        return b;
    }
    size = divide(size >> 16, size << 16, magnitude(ETHO_RAW(b)));
    return etho_fixed_raw(with_sign(size, negative));
}

int32_t etho_fixed_round(etho_fixed x)
{
    int32_t size = (int32_t)((magnitude(ETHO_RAW(x)) + 0x8000U) >> 16);
    return ETHO_RAW(x) < 0 ? -size : size;
}

etho_fixed etho_fixed_lerp(etho_fixed a, etho_fixed b, etho_fixed t)
{
    int32_t from = ETHO_RAW(a), to = ETHO_RAW(b);
    uint32_t way = scaled(to < from ? distance(to, from) : distance(from, to),
                          magnitude(ETHO_RAW(t)), 0x8000U);
    if ((to < from) != (ETHO_RAW(t) < 0)) {
        return etho_fixed_raw(way > distance(INT32_MIN, from) ? INT32_MIN
                                                              : (int32_t)((uint32_t)from - way));
    }
    return etho_fixed_raw(way > distance(from, INT32_MAX) ? INT32_MAX
                                                          : (int32_t)((uint32_t)from + way));
}

etho_fixed etho_fixed_remap(etho_fixed x, etho_fixed a, etho_fixed b, etho_fixed c, etho_fixed d)
{
    SPARE(x2);
    SPARE(a2);
    SPARE(b2);
    SPARE(c2);
    SPARE(d2);
    return etho_fixed_saturate(etho_wide_remap(WIDEN(x2, ETHO_RAW(x)), WIDEN(a2, ETHO_RAW(a)),
                                               WIDEN(b2, ETHO_RAW(b)), WIDEN(c2, ETHO_RAW(c)),
                                               WIDEN(d2, ETHO_RAW(d))));
}

/* ---- Wide fixed point ---- */

etho_fixed etho_fixed_saturate(etho_wide wide)
{
    return etho_fixed_raw(etho_to_int32(wide));
}

etho_wide etho_fixed_product(ETHO_ROOM etho_fixed a, etho_fixed b)
{
    bool negative = signs_differ(ETHO_RAW(a), ETHO_RAW(b));
    etho_halves exact;
    size64 size;
    multiply(&exact, magnitude(ETHO_RAW(a)), magnitude(ETHO_RAW(b)), 0x8000U);
    size = JOIN(room, exact.high >> 16, middle_bits(exact.high, exact.low));
    return AS_WIDE(negative ? negated(size) : size);
}

etho_wide etho_wide_mul(etho_wide a, etho_wide b)
{
    bool negative = SIGNS_DIFFER(a, b);
    return with_sign64(halved(long_product(magnitude64(a), magnitude64(b), 15)), negative);
}

etho_wide etho_wide_div(etho_wide a, etho_wide b)
{
    bool negative = SIGNS_DIFFER(a, b);
    return IS_ZERO(b) ? b
                      : with_sign64(long_quotient(magnitude64(a), 16, magnitude64(b)), negative);
}

etho_wide etho_wide_neg(etho_wide x)
{
    bool negative = IS_NEGATIVE(x);
    if (HIGH(x) == UINT32_MAX && LOW(x) == TOP_BIT) {
        return WIDEN(x, INT32_MAX);
    }
    return with_sign64(magnitude64(x), !negative);
}

etho_wide etho_wide_abs(etho_wide x)
{
    return IS_NEGATIVE(x) ? etho_wide_neg(x) : x;
}

etho_wide etho_wide_lerp(etho_wide a, etho_wide b, etho_wide t)
{
    SPARE(from);
    return etho_add64(a, etho_wide_mul(etho_sub64(b, COPY(from, a)), t));
}

etho_wide etho_wide_remap(etho_wide x, etho_wide a, etho_wide b, etho_wide c, etho_wide d)
{
    SPARE(from);
    etho_wide gone = etho_sub64(x, COPY(from, a));
    return etho_wide_lerp(c, d, etho_wide_div(gone, etho_sub64(b, a)));
}

etho_wide etho_wide_floor(etho_wide x)
{
    bool negative = IS_NEGATIVE(x);
    return with_sign64(shifted(raised(magnitude64(x), negative ? 0xffffU : 0), 16), negative);
}

etho_wide etho_wide_round(etho_wide x)
{
    bool negative = IS_NEGATIVE(x);
    return with_sign64(halved(shifted(magnitude64(x), 15)), negative);
}

/* ---- Square roots ---- */

/* The whole number nearest to the root of `bits` * 4^(digits - 16), digit by digit. */
static uint32_t root(uint32_t bits, uint_fast8_t digits)
{
    uint32_t found = 0;
    uint32_t rest = 0;
    for (; digits > 0; digits--) {
        uint32_t trial = found << 2 | 1;
        rest = rest << 2 | bits >> 30;
        bits <<= 2;
        found = found << 1 | (rest >= trial);
        rest -= rest >= trial ? trial : 0;
    }
    return found + (rest > found);
}

etho_fixed etho_fixed_sqrt(etho_fixed x)
{
    return etho_fixed_raw(ETHO_RAW(x) > 0 ? (int32_t)root((uint32_t)ETHO_RAW(x), 24) : 0);
}

etho_wide etho_wide_sqrt(etho_wide raw)
{
    SPARE(root_room);
    SPARE(rest_room);
    SPARE(trial_room);
    ETHO_SCRATCH etho_halves bits;
    size64 found = JOIN(root_room, 0, 0), rest = JOIN(rest_room, 0, 0);
    uint_fast8_t digits;
    if (IS_NEGATIVE(raw) || HIGH(raw) == 0) {
        return AS_WIDE(JOIN(raw, 0, IS_NEGATIVE(raw) ? 0 : root(LOW(raw), 24)));
    }
    bits.high = HIGH(raw);
    bits.low = LOW(raw);
    for (digits = 40; digits > 0; digits--) {
        size64 trial;
        rest = raised(plus(rest, rest), shift_up(&bits, false));
        rest = raised(plus(rest, rest), shift_up(&bits, false));
        found = plus(found, found);
        trial = raised(plus(COPY(trial_room, found), found), 1);
        if (!ETHO_LESS(rest, trial)) {
            rest = plus(rest, negated(trial));
            found = raised(found, 1);
        }
    }
    found = raised(found, ETHO_LESS(found, rest));
    return AS_WIDE(JOIN(raw, HIGH(found), LOW(found)));
}
