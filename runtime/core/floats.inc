/* ---- Floats ---- */

/* From here on, every float is a whole number. */
#define WHOLE_FLOATS 8388608.0f
#define LARGEST_FLOAT 0x1.fffffep127f

/* In two halves, because on Cortex-M0 a cast to 64 bits brings in all of `double`. */
static int64_t large_to_integer(float x)
{
    float size = etho_abs(x);
    if (!(size < 0x1p63f)) {
        return x > 0.0f ? INT64_MAX : x < 0.0f ? INT64_MIN : 0;
    }
    uint32_t high = (uint32_t)(size * 0x1p-32f);
    uint32_t low = (uint32_t)(size - etho_mul((float)high, 0x1p32f));
    return with_sign64((uint64_t)high << 32 | low, x < 0.0f);
}

int64_t etho_floor(float x)
{
    if (!(etho_abs(x) < WHOLE_FLOATS)) {
        return large_to_integer(x);
    }
    int32_t whole = (int32_t)x;
    return whole - ((float)whole > x);
}

int64_t etho_round(float x)
{
    if (!(etho_abs(x) < WHOLE_FLOATS)) {
        return large_to_integer(x);
    }
    int32_t whole = (int32_t)x;
    float rest = x - (float)whole;
    return whole + (rest >= 0.5f) - (rest <= -0.5f);
}

etho_fixed etho_fixed_from_float(float value)
{
    return etho_fixed_raw(etho_to_int32(etho_round(value * 65536.0f)));
}

/* IEEE 754 leaves no doubt about the result, so a processor's own instruction gives the same. */
float etho_sqrt(float x)
{
    if (!(x > 0.0f)) {
        return 0.0f;
    }
#if defined(__GNUC__) && defined(__SSE_MATH__) && !defined(ETHO_SOFT_SQRT)
    __asm__("sqrtss %0, %0" : "+x"(x));
    return x;
#elif defined(__GNUC__) && defined(__aarch64__) && defined(__ARM_FP) && !defined(ETHO_SOFT_SQRT)
    __asm__("fsqrt %s0, %s0" : "+w"(x));
    return x;
#else
    union {
        float real;
        uint32_t bits;
    } number = {x};
    int exponent = (int)(number.bits >> 23);
    uint32_t fraction = (number.bits & UINT32_C(0x7fffff)) << (exponent == 0);
    if (exponent == 255) {
        return x;
    }
    fraction |= exponent > 0 ? UINT32_C(0x800000) : 0;
    for (; fraction < UINT32_C(0x800000); fraction <<= 1) {
        exponent--;
    }
    /* The root's leading bit adds one to the exponent. */
    number.bits = ((uint32_t)((exponent + 125) / 2) << 23) +
                  root(fraction << (exponent % 2 != 0 ? 7 : 8), 24);
    return number.real;
#endif
}

/* ---- Floats and time ---- */

etho_time etho_seconds(float seconds)
{
    if (!(seconds > 0.0f && seconds < 0x1p32f)) {
        return etho_us(seconds > 0.0f ? ETHO_NEVER : 0);
    }
    /* Whole seconds are set aside, because a float cannot hold their microseconds exactly. */
    uint32_t whole = (uint32_t)seconds;
    float exact = etho_mul(seconds - (float)whole, 1e6f);
    int32_t us = (int32_t)exact;
    float noise = etho_min(seconds * (1e6f / 4194304.0f), 0.5f);
    return etho_us((uint64_t)whole * 1000000 + (uint32_t)us + (exact - (float)us > noise));
}

/* As (float)us / 1e6f, but on Cortex-M0 that cast brings in all of `double`. The lowest bit stays
 * set if any below it was, so the rounding is the same. */
float etho_signed_seconds(int64_t us)
{
    float unit = us < 0 ? -1e6f : 1e6f;
    uint64_t size = magnitude64(us);
    while (size > UINT32_MAX) {
        size = size >> 1 | (size & 1);
        unit /= 2.0f;
    }
    return (float)(uint32_t)size / unit;
}

/* A float's size is `digits / 2^shift`. Working on those keeps every microsecond of a long time,
 * where a float product would be a millisecond out after five hours. Infinity is just large. */
typedef struct {
    uint32_t digits;
    int shift;
} binary;

static binary binary_of(float x)
{
    union {
        float real;
        uint32_t bits;
    } pun;
    pun.real = x;
    int exponent = (int)(pun.bits >> 23 & 0xff);
    uint32_t digits = pun.bits & UINT32_C(0x7fffff);
    return exponent == 0 ? (binary){digits, 149}
                         : (binary){digits | UINT32_C(0x800000), 150 - exponent};
}

/* size * 2^up, saturated. */
static uint64_t doubled(uint64_t size, int up)
{
    return up < 64 && size <= UINT64_MAX >> up ? size << up : size == 0 ? 0 : UINT64_MAX;
}

int64_t etho_time_mul(int64_t us, float factor)
{
    binary by = binary_of(etho_or_zero(factor));
    uint64_t twice = by.shift > 0
                         ? long_product(magnitude64(us), by.digits, (unsigned)by.shift - 1)
                         : doubled(long_product(magnitude64(us), by.digits, 0), 1 - by.shift);
    return with_sign64(halved(twice), (us < 0) != (factor < 0.0f));
}

int64_t etho_time_div(int64_t us, float divisor)
{
    if (!(divisor < 0.0f || divisor > 0.0f)) {
        return divisor == 0.0f ? ETHO_NEVER : 0;
    }
    binary by = binary_of(divisor);
    uint64_t twice =
        by.shift >= 0
            ? long_quotient(magnitude64(us), (unsigned)by.shift + 1, by.digits)
            : long_product(long_quotient(magnitude64(us), 1, by.digits), 1, (unsigned)-by.shift);
    return with_sign64(halved(twice), (us < 0) != (divisor < 0.0f));
}

int64_t etho_time_lerp(int64_t a, int64_t b, float t)
{
    return etho_add64(a, etho_time_mul(etho_sub64(b, a), t));
}
