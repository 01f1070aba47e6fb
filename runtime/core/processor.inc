/* ---- What the processor can do ---- */

/* Whether 64-bit division is an instruction. Elsewhere the compiler's helper takes about 900
 * bytes, so a short loop stands in. Both give the same results. */
#ifndef ETHO_WIDE_DIVISION
#define ETHO_WIDE_DIVISION (SIZE_MAX > UINT32_MAX)
#endif

/* Likewise for a product of 64 bits. */
#ifndef ETHO_WIDE_PRODUCT
#if SIZE_MAX < UINT32_MAX || defined(__ARM_ARCH_6M__)
#define ETHO_WIDE_PRODUCT 0
#else
#define ETHO_WIDE_PRODUCT 1
#endif
#endif

/* avr-gcc misjudges the size of long arithmetic, so there a helper says whether its callers share
 * it or copy it. */
#ifdef ETHO_AVR_ASSEMBLY
#define SHARED __attribute__((__noinline__, __noclone__))
#define COPIED __inline__ __attribute__((__always_inline__))
#else
#define SHARED
#define COPIED
#endif

/* Everywhere, for a helper whose result goes through a pointer. A copy needs no memory for it. */
#if defined(__GNUC__) && !defined(__PCC__)
#define IN_REGISTERS __inline__ __attribute__((__always_inline__))
#else
#define IN_REGISTERS
#endif

#define TOP_BIT UINT32_C(0x80000000)

/* ---- Multiplying and dividing ---- */

#ifdef ETHO_AVR_ASSEMBLY
/* A routine takes 32 bits each in r22, in r18 and in Z:X, and spoils no other register. So its
 * caller has far less to save than for a function in C. */
#define CALL_WITH_TWO(routine, first, second)                                                      \
    register uint32_t r22 __asm__("r22") = (first);                                                \
    register uint32_t r18 __asm__("r18") = (second);                                               \
    __asm__("clr r26 $ clr r27 $ movw r30, r26 $ %~call %x2"                                       \
            : "+r"(r22), "+r"(r18)                                                                 \
            : "i"(routine)                                                                         \
            : "r26", "r27", "r30", "r31")

#define CALL_WITH_THREE(routine, first, second, third)                                             \
    union {                                                                                        \
        uint32_t whole;                                                                            \
        uint16_t halves[2];                                                                        \
    } parts = {third};                                                                             \
    uint16_t x = parts.halves[0], z = parts.halves[1];                                             \
    register uint32_t r22 __asm__("r22") = (first);                                                \
    register uint32_t r18 __asm__("r18") = (second);                                               \
    __asm__("%~call %x4" : "+r"(r22), "+r"(r18), "+x"(x), "+z"(z) : "i"(routine))
#endif

#ifdef ETHO_AVR_ASSEMBLY
/* r18:r22 = r22 * r18 + Z:X. Each round adds r18 times a byte of r22, first its even bytes and then
 * its odd ones, and shifts a byte of the result into r22. r16 counts, and keeps a carry. */
__attribute__((__naked__)) static void etho_multiply_registers(void)
{
    __asm__("push r14 $ push r15 $ push r16 $ ldi r16, 0x08\n"
            "1: mul r20, r22 $ movw r14, r0 $ mul r18, r22\n"
            "add r26, r0 $ adc r27, r1 $ adc r30, r14 $ adc r31, r15 $ rol r16\n"
            "mul r21, r22 $ movw r14, r0 $ mul r19, r22\n"
            "mov r22, r23 $ mov r23, r24 $ mov r24, r25 $ mov r25, r26\n"
            "mov r26, r16 $ andi r26, 1\n"
            "add r0, r27 $ adc r1, r30 $ adc r14, r31 $ adc r15, r26\n"
            "movw r26, r0 $ movw r30, r14 $ sbrs r16, 7 $ rjmp 1b\n"
            "movw r18, r26 $ movw r20, r30 $ clr r1 $ pop r16 $ pop r15 $ pop r14 $ ret");
}
#endif

/* A number times a fraction of 2^32, rounded down: the high half of their product. */
static COPIED uint32_t share(uint32_t whole, uint32_t fraction)
{
#ifdef ETHO_AVR_ASSEMBLY
    CALL_WITH_TWO(etho_multiply_registers, fraction, whole);
    return r18;
#else
#if ETHO_WIDE_PRODUCT
    return (uint32_t)((uint64_t)whole * fraction >> 32);
#else
    ETHO_SCRATCH uint16_t a, b, c, d;
    ETHO_SCRATCH uint32_t one, other;
    a = (uint16_t)(whole >> 16);
    b = (uint16_t)whole;
    c = (uint16_t)(fraction >> 16);
    d = (uint16_t)fraction;
    one = (uint32_t)b * d >> 16;
    one += (uint32_t)a * d;
    other = (uint32_t)b * c + (uint16_t)one;
    return (uint32_t)a * c + (one >> 16) + (other >> 16);
#endif
#endif
}

/* The low half of a product. */
static COPIED uint32_t low_product(uint32_t a, uint32_t b)
{
#ifdef ETHO_AVR_ASSEMBLY
    CALL_WITH_TWO(etho_multiply_registers, a, b);
    return r22;
#else
    return a * b;
#endif
}

/* Sets `sum` to a * b + extra. */
static IN_REGISTERS void multiply(etho_halves *sum, uint32_t a, uint32_t b, uint32_t extra)
{
#ifdef ETHO_AVR_ASSEMBLY
    CALL_WITH_THREE(etho_multiply_registers, a, b, extra);
    sum->high = r18;
    sum->low = r22;
#else
#if ETHO_WIDE_PRODUCT
    uint64_t exact = (uint64_t)a * b + extra;
    sum->high = (uint32_t)(exact >> 32);
    sum->low = (uint32_t)exact;
#else
    sum->low = a * b + extra;
    sum->high = share(a, b) + (uint32_t)(sum->low < extra);
#endif
#endif
}

#ifdef ETHO_AVR_ASSEMBLY
/* r22 = Z:X:r22 / r18, as in the loop below. r1 counts the rounds, and so is zero again after. */
__attribute__((__naked__)) static void etho_divide_registers(void)
{
    __asm__("cp r26, r18 $ cpc r27, r19 $ cpc r30, r20 $ cpc r31, r21 $ brlo 1f\n"
            "ser r22 $ ser r23 $ movw r24, r22 $ ret\n"
            "1: set $ bld r1, 5\n"
            "2: lsl r22 $ rol r23 $ rol r24 $ rol r25 $ rol r26 $ rol r27 $ rol r30 $ rol r31\n"
            "brcs 3f $ cp r26, r18 $ cpc r27, r19 $ cpc r30, r20 $ cpc r31, r21 $ brlo 4f\n"
            "3: sub r26, r18 $ sbc r27, r19 $ sbc r30, r20 $ sbc r31, r21 $ inc r22\n"
            "4: dec r1 $ brne 2b $ ret");
}
#endif

/* (high * 2^32 + low) / divisor, rounded down and saturated. */
static COPIED uint32_t divide(uint32_t high, uint32_t low, uint32_t divisor)
{
#ifdef ETHO_AVR_ASSEMBLY
    CALL_WITH_THREE(etho_divide_registers, low, divisor, high);
    return r22;
#else
#if ETHO_WIDE_DIVISION
    return high >= divisor ? UINT32_MAX : (uint32_t)((high * (UINT64_C(1) << 32) + low) / divisor);
#else
    uint_fast8_t bits;
    if (high >= divisor) {
        return UINT32_MAX;
    }
    for (bits = 32; bits > 0; bits--) {
        bool carry = high >= TOP_BIT;
        high <<= 1;
        if (low >= TOP_BIT) {
            high |= 1;
        }
        low <<= 1;
        if (carry || high >= divisor) {
            high -= divisor;
            low |= 1;
        }
    }
    return low;
#endif
#endif
}

/* (size * times + extra) / divisor, rounded down and saturated. */
static COPIED uint32_t rescale(uint32_t size, uint32_t times, uint32_t extra, uint32_t divisor)
{
    etho_halves dividend;
    multiply(&dividend, size, times, extra);
    return divide(dividend.high, dividend.low, divisor);
}

/* The 32 bits in the middle of 64. */
static COPIED uint32_t middle_bits(uint32_t high, uint32_t low)
{
#ifdef ETHO_AVR_ASSEMBLY
    __asm__("movw %A0, %C0 $ movw %C0, %1" : "+&r"(low) : "r"((uint16_t)high));
    return low;
#else
    return high << 16 | low >> 16;
#endif
}

/* (a * b + extra) / 2^16, rounded down and saturated. */
static COPIED uint32_t scaled(uint32_t a, uint32_t b, uint32_t extra)
{
    etho_halves exact;
    multiply(&exact, a, b, extra);
    return exact.high > 0xffffU ? UINT32_MAX : middle_bits(exact.high, exact.low);
}

/* ---- Signs. A size is a number without its sign. ---- */

static uint32_t distance(int32_t low, int32_t high)
{
    return (uint32_t)high - (uint32_t)low;
}

static COPIED uint32_t magnitude(int32_t x)
{
    return x < 0 ? distance(x, 0) : (uint32_t)x;
}

static COPIED bool signs_differ(int32_t a, int32_t b)
{
#ifdef ETHO_AVR_ASSEMBLY
    bool differ;
    __asm__("mov %0, %D1 $ eor %0, %D2 $ lsl %0 $ clr %0 $ rol %0"
            : "=&r"(differ)
            : "r"(a), "r"(b));
    return differ;
#else
    return (a ^ b) < 0;
#endif
}

static SHARED int32_t with_sign(uint32_t size, bool negative)
{
    if (size > INT32_MAX) {
        return negative ? INT32_MIN : INT32_MAX;
    }
    return negative ? -(int32_t)size : (int32_t)size;
}

/* ---- Halves ---- */

static void add_to(etho_halves *sum, uint32_t amount)
{
    sum->low += amount;
    if (sum->low < amount) {
        sum->high++;
    }
}

/* Each shifts a bit in, and gives the one that falls out. */
static COPIED bool shift_up(etho_halves *x, bool bit)
{
#ifdef ETHO_AVR_ASSEMBLY
    __asm__("lsr %2 $ rol %A1 $ rol %B1 $ rol %C1 $ rol %D1\n"
            "rol %A0 $ rol %B0 $ rol %C0 $ rol %D0 $ rol %2"
            : "+r"(x->high), "+r"(x->low), "+r"(bit));
    return bit;
#else
    bool out = x->high >= TOP_BIT;
    x->high = x->high << 1 | (uint32_t)(x->low >= TOP_BIT);
    x->low = x->low << 1 | (uint32_t)bit;
    return out;
#endif
}

static COPIED bool shift_down(etho_halves *x, bool bit)
{
#ifdef ETHO_AVR_ASSEMBLY
    __asm__("lsr %2 $ ror %D0 $ ror %C0 $ ror %B0 $ ror %A0\n"
            "ror %D1 $ ror %C1 $ ror %B1 $ ror %A1 $ rol %2"
            : "+r"(x->high), "+r"(x->low), "+r"(bit));
    return bit;
#else
    bool out = (x->low & 1U) != 0;
    x->low = x->low >> 1 | ((x->high & 1U) != 0 ? TOP_BIT : 0);
    x->high = x->high >> 1 | (bit ? TOP_BIT : 0);
    return out;
#endif
}
