/* ---- Random numbers ---- */

#ifdef ETHO_AVR_ASSEMBLY
#define FOLD_BY_16(x) __asm__("eor %A0, %C0 $ eor %B0, %D0" : "+r"(x))
#define FOLD_BY_15(x)                                                                              \
    __asm__("movw r26, %C0 $ mov r0, %B0 $ lsl r0 $ rol r26 $ rol r27 $ clr r0 $ rol r0\n"         \
            "eor %A0, r26 $ eor %B0, r27 $ eor %C0, r0"                                            \
            : "+r"(x)                                                                              \
            :                                                                                      \
            : "r26", "r27")
#else
#define FOLD_BY_16(x) ((x) ^= (x) >> 16)
#define FOLD_BY_15(x) ((x) ^= (x) >> 15)
#endif

/* The constants are those of Chris Wellons's public-domain hash "lowbias32". */
uint32_t etho_mix(uint32_t x)
{
    FOLD_BY_16(x);
    x = low_product(x, UINT32_C(0x7feb352d));
    FOLD_BY_15(x);
    x = low_product(x, UINT32_C(0x846ca68b));
    FOLD_BY_16(x);
    return x;
}

uint32_t etho_draw(etho_rng *rng)
{
    rng->state += UINT32_C(0x9e3779b9);
    return etho_mix(rng->state);
}

uint32_t etho_draw_below(etho_rng *rng, uint32_t count)
{
    return share(count, etho_draw(rng));
}

static float draw_fraction(etho_rng *rng)
{
    return (float)(int32_t)(etho_draw(rng) >> 8) * 0x1p-24f;
}

/* Uniform from 0 to `most`, both included. */
static size64 draw_up_to(etho_rng *rng, size64 most)
{
    uint32_t draw = etho_draw(rng);
    etho_halves low, high;
    multiply(&low, draw, LOW(most), draw);
    multiply(&high, draw, HIGH(most), low.high);
    return JOIN(most, high.high, high.low);
}

float etho_random(etho_rng *rng, float a, float b)
{
    float value = etho_lerp(a, b, draw_fraction(rng));
    return a < b && value < b ? value : a;
}

etho_fixed etho_fixed_random(etho_rng *rng, etho_fixed a, etho_fixed b)
{
    return etho_fixed_raw(etho_random_int32(
        rng, ETHO_RAW(a), ETHO_RAW(b) > ETHO_RAW(a) ? ETHO_RAW(b) - 1 : ETHO_RAW(a)));
}

int32_t etho_random_int32(etho_rng *rng, int32_t a, int32_t b)
{
    uint32_t draw = etho_draw(rng);
    uint32_t values = b > a ? distance(a, b) + 1 : 1; /* 0 stands for 2^32 */
    return (int32_t)((uint32_t)a + (values == 0 ? draw : share(values, draw)));
}

etho_wide etho_random_int64(etho_rng *rng, etho_wide a, etho_wide b)
{
    SPARE(from);
    size64 most =
        ETHO_LESS(a, b) ? plus(AS_SIZE(b), negated(AS_SIZE(COPY(from, a)))) : JOIN(b, 0, 0);
    return AS_WIDE(plus(AS_SIZE(a), draw_up_to(rng, most)));
}

/* ---- Chance over time ---- */

/* The rate -ln(1 - p) of an event of probability 0 < p < 1, in units of 2^-34. */
static void find_rate(etho_halves *rate, etho_odds odds)
{
    ETHO_SCRATCH uint32_t inverse, square, series;
    uint32_t doublings = 0;
    for (; odds > ETHO_CERTAIN / 2; odds = 2 * odds - ETHO_CERTAIN) {
        doublings++; /* of 1 - p */
    }
    /* With z = p / (2 - p), the rest is 2z (1 + z^2/3 + z^4/5 + ...). */
    inverse = divide(ETHO_CERTAIN, 0, 0 - odds); /* 1 / (2 - p) */
    square = share(2 * odds, inverse);
    square = share(square, square);
    series = share(square, UINT32_MAX / 7 + share(square, UINT32_MAX / 9));
    series = share(square, UINT32_MAX / 3 + share(square, UINT32_MAX / 5 + series));
    inverse += share(inverse, series);
    series = share(odds, inverse);
    /* Each doubling adds ln 2, which is 2 * 2^32 and this. */
    multiply(rate, doublings, UINT32_C(3318243295), series << 4 | low_product(odds, inverse) >> 28);
    rate->high += 2 * doublings + (series >> 28);
}

/* Halves a number until it has 32 bits, and each time adds `change` to the count. */
static uint32_t shortened(uint32_t high, uint32_t low, int *count, int change)
{
    for (; high != 0; high >>= 1) {
        low = low >> 1 | high << 31;
        *count += change;
    }
    return low;
}

etho_odds etho_odds_per(etho_odds odds, etho_wide step_us, etho_wide period_us)
{
    int halvings = 0;
    ETHO_SCRATCH etho_halves growth;
    ETHO_SCRATCH uint32_t period, x, y;
    if (odds == 0 || IS_NEGATIVE(step_us) || IS_ZERO(step_us) || IS_NEVER(period_us)) {
        return 0;
    }
    if (odds >= ETHO_CERTAIN || IS_NEGATIVE(period_us) || IS_ZERO(period_us)) {
        return ETHO_CERTAIN;
    }
    /* The step is halved until x = rate * step / period is below 1/4, and no further. */
    find_rate(&growth, odds);
    x = shortened(growth.high, growth.low, &halvings, 1);
    period = shortened(HIGH(period_us), LOW(period_us), &halvings, -1);
    multiply(&growth, x, shortened(HIGH(step_us), LOW(step_us), &halvings, 1), 0);
    for (; halvings < 0 || growth.high >= period; halvings++) {
        (void)shift_down(&growth, false);
    }
    for (; halvings > 0 && growth.high < TOP_BIT && (growth.high << 1 | growth.low >> 31) < period;
         halvings--) {
        (void)shift_up(&growth, false);
    }
    /* There a short series gives 1 - e^-x, and twice as long a step turns y into y + y (1 - y). */
    x = divide(growth.high, growth.low, period) >> 2;
    y = share(x, UINT32_MAX / 6 - share(x, UINT32_MAX / 24 - share(x, UINT32_MAX / 120)));
    y = x - share(x, share(x, UINT32_MAX / 2 - y));
    for (; halvings > 0; halvings--) {
        y += share(y, ~y);
    }
    return (y >> 1) + (y & 1);
}

bool etho_chance_per(etho_rng *rng, etho_odds odds, etho_wide step_us, etho_wide period_us)
{
    uint32_t draw = etho_draw(rng) >> 1;
#ifndef ETHO_C89
    /* The odds are below p / (1 - p) * step / period. The margins cover the power's error. */
    uint32_t half = share(draw, ETHO_CERTAIN - odds);
    uint32_t most = (odds >> 1) + (odds >> 10) + 1;
    if ((HIGH(step_us) | HIGH(period_us)) == 0 && half > 4 &&
        (uint64_t)(half - 4) * LOW(period_us) > (uint64_t)most * LOW(step_us)) {
        return false;
    }
#endif
    return draw < etho_odds_per(odds, step_us, period_us);
}
