/* ---- Numbers of 64 bits ----
 *
 * All else is written in these few. `room` is an operand that is done with. SPARE declares room,
 * and COPY a number that may be spoiled. A result must not lie in spare room, which is a local. */

// NOLINTBEGIN(bugprone-macro-parentheses): declared names cannot be parenthesized.
#ifdef ETHO_C89
typedef etho_wide size64;
#define HIGH(x) ((x)->high)
#define LOW(x) ((x)->low)
#define JOIN(room, high, low) etho_join(room, high, low)
#define WIDEN(room, x) etho_widen(room, x)
#define COPY(room, x) etho_copy64(room, x)
#define SPARE(name) ETHO_SCRATCH etho_long name
#define AS_SIZE(x) (x)
#define AS_WIDE(size) (size)

etho_wide etho_join(etho_wide room, uint32_t high, uint32_t low)
{
    room->high = high;
    room->low = low;
    return room;
}

etho_wide etho_widen(etho_wide room, int32_t x)
{
    return etho_join(room, x < 0 ? UINT32_MAX : 0, (uint32_t)x);
}

etho_wide etho_copy64(etho_wide room, const etho_halves *x)
{
    return etho_join(room, x->high, x->low);
}

uint32_t etho_low(etho_wide x)
{
    return x->low;
}

int etho_compare64(const etho_halves *a, const etho_halves *b)
{
    if (a->high != b->high) {
        return (a->high ^ TOP_BIT) < (b->high ^ TOP_BIT) ? -1 : 1;
    }
    return a->low < b->low ? -1 : a->low != b->low;
}

/* These two wrap round. */
static size64 plus(size64 a, size64 b)
{
    a->high += b->high;
    add_to(a, b->low);
    return a;
}

static size64 negated(size64 x)
{
    add_to(etho_join(x, ~x->high, ~x->low), 1);
    return x;
}

static size64 shifted(size64 x, unsigned places)
{
    for (; places > 0; places--) {
        (void)shift_down(x, false);
    }
    return x;
}
#else
typedef uint64_t size64;
#define LOW(x) ((uint32_t)(x))
#define WIDEN(room, x) ((int64_t)(x))
#define COPY(room, x) (x)
#define SPARE(name) enum { name }
#define AS_SIZE(x) ((uint64_t)(x))
#define AS_WIDE(size) ((int64_t)(size))

#ifdef ETHO_AVR_ASSEMBLY
static COPIED uint32_t high_half(uint64_t x)
{
    uint32_t high;
    __asm__("movw %A0, %r1+4 $ movw %C0, %r1+6" : "=&r"(high) : "r"(x));
    return high;
}

static COPIED uint64_t joined(uint32_t high, uint32_t low)
{
    uint64_t both;
    __asm__("movw %r0, %A2 $ movw %r0+2, %C2 $ movw %r0+4, %A1 $ movw %r0+6, %C1"
            : "=&r"(both)
            : "r"(high), "r"(low));
    return both;
}
#define HIGH(x) high_half(AS_SIZE(x))
#define JOIN(room, high, low) joined(high, low)
#else
#define HIGH(x) ((uint32_t)((uint64_t)(x) >> 32))
#define JOIN(room, high, low) ((uint64_t)(high) << 32 | (low))
#endif

/* These two wrap round. */
static size64 plus(size64 a, size64 b)
{
    return a + b;
}

static size64 negated(size64 x)
{
    return 0 - x;
}

static size64 shifted(size64 x, unsigned places)
{
    return x >> places;
}
#endif
// NOLINTEND(bugprone-macro-parentheses)

#ifdef ETHO_AVR_ASSEMBLY
static COPIED uint8_t top_byte(uint64_t x)
{
    uint8_t top;
    __asm__("mov %0, %r1+7" : "=r"(top) : "r"(x));
    return top;
}
#define IS_NEGATIVE(x) (top_byte(AS_SIZE(x)) >= 0x80)
#define SIGNS_DIFFER(a, b) ((top_byte(AS_SIZE(a)) ^ top_byte(AS_SIZE(b))) >= 0x80)
#define IS_ZERO(x) ((x) == 0)
#define IS_NEVER(x) ((x) == ETHO_NEVER)
#define EXTREME(room, negative) ((negative) ? INT64_MIN : ETHO_NEVER)
#else
#define IS_NEGATIVE(x) (HIGH(x) >= TOP_BIT)
#define SIGNS_DIFFER(a, b) ((HIGH(a) ^ HIGH(b)) >= TOP_BIT)
#define IS_ZERO(x) ((HIGH(x) | LOW(x)) == 0)
#define IS_NEVER(x) (HIGH(x) == TOP_BIT - 1 && LOW(x) == UINT32_MAX)

/* The greatest number, which is also ETHO_NEVER, or the least. */
#define EXTREME(room, negative)                                                                    \
    AS_WIDE(JOIN(room, (negative) ? TOP_BIT : TOP_BIT - 1, (negative) ? 0 : UINT32_MAX))
#endif

static SHARED size64 magnitude64(etho_wide x)
{
    return IS_NEGATIVE(x) ? negated(AS_SIZE(x)) : AS_SIZE(x);
}

static SHARED etho_wide with_sign64(size64 size, bool negative)
{
    if (IS_NEGATIVE(size)) {
        return EXTREME(size, negative);
    }
    return AS_WIDE(negative ? negated(size) : size);
}

static size64 raised(size64 size, uint32_t amount)
{
    SPARE(more);
    return plus(size, JOIN(more, 0, amount));
}

/* Halves a number, to the nearest and with halves upward. */
static size64 halved(size64 twice)
{
    uint32_t odd = LOW(twice) & 1U;
    return raised(shifted(twice, 1), odd);
}

/* (size * times + extra) / divisor, rounded down and saturated. */
static size64 rescale64(size64 size, uint32_t times, uint32_t extra, uint32_t divisor)
{
    ETHO_SCRATCH etho_halves low, high;
    uint32_t upper;
#if ETHO_WIDE_DIVISION
    if (HIGH(size) == 0) {
        return (size * times + extra) / divisor;
    }
#endif
    multiply(&low, LOW(size), times, extra);
    multiply(&high, HIGH(size), times, low.high);
    upper = high.high == 0 && high.low < divisor ? 0 : divide(high.high, high.low, divisor);
    low.low = divide(high.low - low_product(upper, divisor), low.low, divisor);
    return JOIN(size, upper, low.low);
}

/* a * b / 2^shift, rounded down and saturated. */
static size64 long_product(size64 a, size64 b, unsigned shift)
{
    ETHO_SCRATCH etho_halves low, one, other, high;
    multiply(&low, LOW(a), LOW(b), 0);
    multiply(&one, HIGH(a), LOW(b), low.high);
    multiply(&other, LOW(a), HIGH(b), one.low);
    multiply(&high, HIGH(a), HIGH(b), one.high);
    add_to(&high, other.high);
    low.high = other.low;
    for (; (high.high | high.low) != 0; shift--) {
        if (shift == 0) {
            return JOIN(a, UINT32_MAX, UINT32_MAX);
        }
        (void)shift_down(&low, shift_down(&high, false));
    }
    return shift < 64 ? shifted(JOIN(a, low.high, low.low), shift) : JOIN(a, 0, 0);
}

/* size * 2^shift / divisor, rounded down and saturated. The divisor is from 1 to 2^63. */
static size64 long_quotient(size64 size, unsigned shift, size64 divisor)
{
    ETHO_SCRATCH etho_halves digits, rest;
    unsigned bits;
#if ETHO_WIDE_DIVISION
    if (shift < 64 && size <= UINT64_MAX >> shift) {
        return (size << shift) / divisor;
    }
#endif
    digits.high = HIGH(size);
    digits.low = LOW(size);
    rest.high = rest.low = 0;
    for (bits = 64 + shift; bits > 0; bits--) {
        if (bits <= shift && digits.high >= TOP_BIT) {
            return JOIN(size, UINT32_MAX, UINT32_MAX);
        }
        (void)shift_up(&rest, shift_up(&digits, false));
        if (rest.high > HIGH(divisor) || (rest.high == HIGH(divisor) && rest.low >= LOW(divisor))) {
            rest.high -= HIGH(divisor) + (uint32_t)(rest.low < LOW(divisor));
            rest.low -= LOW(divisor);
            digits.low |= 1;
        }
    }
    return JOIN(size, digits.high, digits.low);
}
