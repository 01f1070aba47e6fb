/* The part of the runtime that only generated code calls. etho.h includes it, and a game has no
 * need to read it.
 *
 * For `--dialect c89`, etho writes the runtime out with the ETHO_C89 branches taken, and without
 * all that needs a float or a 64-bit integer. So the rest keeps to C89, and never passes a struct.
 * For `--standalone`, it takes the ETHO_STANDALONE branches and only what an agent needs. */
#ifndef ETHO_INTERNAL_H
#define ETHO_INTERNAL_H

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Fixed point, as etho.h declares it ---- */

static inline float etho_fixed_to_float(etho_fixed value)
{
    return (float)value.raw / 65536.0f;
}

/* avr-gcc spends more bytes on moving long numbers about than on working with them. So there the
 * simplest steps are in assembly. */
#if defined(__AVR_HAVE_MUL__) && !defined(__clang__)
#define ETHO_AVR_ASSEMBLY 1
#endif

#ifdef ETHO_AVR_ASSEMBLY
etho_fixed etho_avr_add(etho_fixed a, etho_fixed b);
etho_fixed etho_avr_sub(etho_fixed a, etho_fixed b);
#endif

static inline etho_fixed etho_fixed_add(etho_fixed a, etho_fixed b)
{
#ifdef ETHO_AVR_ASSEMBLY
    return etho_avr_add(a, b);
#else
    int32_t sum = (int32_t)((uint32_t)ETHO_RAW(a) + (uint32_t)ETHO_RAW(b));
    bool wrapped = ((ETHO_RAW(a) ^ sum) & (ETHO_RAW(b) ^ sum)) < 0;
    return etho_fixed_raw(!wrapped ? sum : ETHO_RAW(a) < 0 ? INT32_MIN : INT32_MAX);
#endif
}

static inline etho_fixed etho_fixed_sub(etho_fixed a, etho_fixed b)
{
#ifdef ETHO_AVR_ASSEMBLY
    return etho_avr_sub(a, b);
#else
    int32_t difference = (int32_t)((uint32_t)ETHO_RAW(a) - (uint32_t)ETHO_RAW(b));
    bool wrapped = ((ETHO_RAW(a) ^ ETHO_RAW(b)) & (ETHO_RAW(a) ^ difference)) < 0;
    return etho_fixed_raw(!wrapped ? difference : ETHO_RAW(a) < 0 ? INT32_MIN : INT32_MAX);
#endif
}

static inline etho_fixed etho_fixed_neg(etho_fixed x)
{
    return etho_fixed_raw(ETHO_RAW(x) == INT32_MIN ? INT32_MAX : -ETHO_RAW(x));
}

static inline etho_fixed etho_fixed_abs(etho_fixed x)
{
    return ETHO_RAW(x) < 0 ? etho_fixed_neg(x) : x;
}

static inline etho_fixed etho_fixed_min(etho_fixed a, etho_fixed b)
{
    return ETHO_RAW(b) < ETHO_RAW(a) ? b : a;
}

static inline etho_fixed etho_fixed_max(etho_fixed a, etho_fixed b)
{
    return ETHO_RAW(b) > ETHO_RAW(a) ? b : a;
}

static inline etho_fixed etho_fixed_clamp(etho_fixed x, etho_fixed low, etho_fixed high)
{
    return etho_fixed_min(etho_fixed_max(x, low), high);
}

static inline int32_t etho_fixed_floor(etho_fixed x)
{
    return (int32_t)(((uint32_t)ETHO_RAW(x) ^ UINT32_C(0x80000000)) >> 16) - INT32_C(32768);
}

/* ---- Numbers of 64 bits ---- */

typedef struct {
    uint32_t high, low;
} etho_halves;

#ifdef ETHO_C89
/* An etho_long stores one, and an etho_wide points to one that is being worked out. A function
 * leaves its result in an operand, and spoils the others. One without such an operand takes room
 * for its result first. */
typedef etho_halves etho_long[1];
typedef etho_halves *etho_wide;
#define ETHO_ROOM etho_wide room,

etho_wide etho_join(etho_wide room, uint32_t high, uint32_t low);
etho_wide etho_widen(etho_wide room, int32_t x);
etho_wide etho_copy64(etho_wide room, const etho_halves *x);
uint32_t etho_low(etho_wide x);

/* Negative, zero or positive. It spoils neither. */
int etho_compare64(const etho_halves *a, const etho_halves *b);
#define ETHO_LESS(a, b) (etho_compare64(a, b) < 0)
#else
typedef int64_t etho_long;
typedef int64_t etho_wide;
#define ETHO_ROOM
#define ETHO_LESS(a, b) ((a) < (b))
#endif

/* ---- Wide fixed point ---- */

/* Inside an expression, a fixed-point number that may not fit Q16.16 is a raw value of 64 bits.
 * These round as the functions above do. Sums and comparisons are those of integers. */
#define ETHO_WIDE(whole) (INT64_C(65536) * (whole))

etho_fixed etho_fixed_saturate(etho_wide wide);
etho_wide etho_fixed_product(ETHO_ROOM etho_fixed a, etho_fixed b);
etho_wide etho_wide_mul(etho_wide a, etho_wide b);
etho_wide etho_wide_div(etho_wide a, etho_wide b);

/* As in Q16.16, -32768 gives one step less than 32768. So what fitted still fits. */
etho_wide etho_wide_neg(etho_wide x);
etho_wide etho_wide_abs(etho_wide x);

etho_wide etho_wide_lerp(etho_wide a, etho_wide b, etho_wide t);
etho_wide etho_wide_remap(etho_wide x, etho_wide a, etho_wide b, etho_wide c, etho_wide d);
etho_wide etho_wide_floor(etho_wide x);
etho_wide etho_wide_round(etho_wide x);
etho_wide etho_wide_seconds(etho_wide us);

/* ---- Arithmetic without undefined behaviour. A zero divisor gives 0. ---- */

/* A compiler may fuse a product with the sum that it goes into, which changes the last bit on some
 * processors only. It cannot see through this one, whatever its options. */
static inline float etho_mul(float a, float b)
{
#if defined(__GNUC__) && defined(__SSE_MATH__)
    float product = a * b;
    __asm__("" : "+x"(product));
#elif defined(__GNUC__) && defined(__aarch64__) && defined(__ARM_FP)
    float product = a * b;
    __asm__("" : "+w"(product));
#else
    volatile float product = a * b;
#endif
    return product;
}

/* For a sum that goes on for long. `rest` keeps what the sum has rounded away, and is dropped if
 * it is too large for that, as when the sum has been set back to zero. */
static inline float etho_add_up(float sum, float amount, float *rest)
{
    float owed = sum + *rest == sum ? amount + *rest : amount;
    float next = sum + owed;
    *rest = owed - (next - sum);
    return next;
}

static inline float etho_div(float a, float b)
{
    return b == 0.0f ? 0.0f : a / b;
}

static inline float etho_abs(float x)
{
    return x < 0.0f ? -x : x;
}

static inline float etho_min(float a, float b)
{
    return b < a ? b : a;
}

static inline float etho_max(float a, float b)
{
    return b > a ? b : a;
}

static inline float etho_clamp(float x, float low, float high)
{
    return etho_min(etho_max(x, low), high);
}

static inline float etho_lerp(float a, float b, float t)
{
    return a + etho_mul(b - a, t);
}

static inline float etho_remap(float x, float a, float b, float c, float d)
{
    return etho_lerp(c, d, etho_div(x - a, b - a));
}

/* As etho_fixed_sqrt, of a raw value that need not fit Q16.16. */
etho_wide etho_wide_sqrt(etho_wide raw);
/* The nearest, as in IEEE 754; and 0 unless x is above 0. */
float etho_sqrt(float x);
/* Both saturate, and not-a-number gives 0. Halves round away from zero. */
int64_t etho_floor(float x);
int64_t etho_round(float x);

/* Never given INT32_MIN and -1. */
static inline int32_t etho_floor_div32(int32_t a, int32_t b)
{
    return b == 0 ? 0 : a / b - (a % b != 0 && (a < 0) != (b < 0));
}

/* The result has the divisor's sign. */
static inline int32_t etho_mod32(int32_t a, int32_t b)
{
    int32_t rest = b == 0 || b == -1 ? 0 : a % b;
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

static inline uint32_t etho_unsigned_mod(uint32_t a, uint32_t b)
{
    return b == 0U ? 0U : a % b;
}

/* Never given INT32_MIN. */
static inline int32_t etho_abs32(int32_t x)
{
    return x < 0 ? -x : x;
}

static inline int32_t etho_min32(int32_t a, int32_t b)
{
    return b < a ? b : a;
}

static inline int32_t etho_max32(int32_t a, int32_t b)
{
    return b > a ? b : a;
}

static inline int32_t etho_clamp32(int32_t x, int32_t low, int32_t high)
{
    return etho_min32(etho_max32(x, low), high);
}

/* The same where all fits 16 bits, which on a small chip takes half the code. */
static inline int etho_floor_div16(int a, int b)
{
    return b == 0 ? 0 : a / b - (a % b != 0 && (a < 0) != (b < 0));
}

static inline int etho_mod16(int a, int b)
{
    int rest = b == 0 || b == -1 ? 0 : a % b;
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

static inline int etho_abs16(int x)
{
    return x < 0 ? -x : x;
}

static inline int etho_min16(int a, int b)
{
    return b < a ? b : a;
}

static inline int etho_max16(int a, int b)
{
    return b > a ? b : a;
}

static inline int etho_clamp16(int x, int low, int high)
{
    return etho_min16(etho_max16(x, low), high);
}

/* These saturate. */
etho_wide etho_add64(etho_wide a, etho_wide b);
etho_wide etho_sub64(etho_wide a, etho_wide b);
etho_wide etho_mul64(etho_wide a, etho_wide b);
etho_wide etho_floor_div64(etho_wide a, etho_wide b);
etho_wide etho_mod64(etho_wide a, etho_wide b);
int32_t etho_to_int32(etho_wide x);
uint32_t etho_to_uint32(etho_wide x);

/* Times, or over, 2 to the power of `count`, which is held within 0 to 63. */
etho_wide etho_shift_left64(etho_wide x, etho_wide count);
etho_wide etho_shift_right64(etho_wide x, etho_wide count);

static inline int32_t etho_shift_right32(int32_t x, int32_t count)
{
    int32_t by = etho_clamp32(count, 0, 31);
    return x < 0 ? ~(~x >> by) : x >> by;
}

etho_wide etho_abs64(etho_wide x);

static inline etho_wide etho_min64(etho_wide a, etho_wide b)
{
    return ETHO_LESS(b, a) ? b : a;
}

static inline etho_wide etho_max64(etho_wide a, etho_wide b)
{
    return ETHO_LESS(a, b) ? b : a;
}

static inline etho_wide etho_clamp64(etho_wide x, etho_wide low, etho_wide high)
{
    return etho_min64(etho_max64(x, low), high);
}

/* ---- Durations, which inside an expression are signed microseconds ---- */

#define ETHO_MS(milliseconds) (UINT32_C(1000) * (milliseconds))
#define ETHO_SECONDS(seconds) (INT64_C(1000000) * (seconds))

static inline etho_time etho_duration(int64_t us)
{
    return etho_us(us < 0 ? 0U : (uint64_t)us);
}

static inline uint32_t etho_high_half(etho_time time)
{
#ifdef ETHO_C89
    (void)time;
    return 0;
#else
#ifdef __AVR__ /* where a shift of 64 bits takes 100 bytes */
    union {
        uint64_t whole;
        uint32_t halves[2];
    } parts = {time.us};
    return parts.halves[1];
#else
    return (uint32_t)(time.us >> 32);
#endif
#endif
}

float etho_signed_seconds(int64_t us);

static inline float etho_to_seconds(etho_time time)
{
    return etho_high_half(time) != 0U ? etho_signed_seconds(etho_to_us(time))
                                      : (float)(uint32_t)time.us / 1e6f;
}

/* Saturates at 32 bits, which is all that a short timer needs of a step. */
static inline uint32_t etho_short_time(etho_time time)
{
#ifdef ETHO_C89
    return time;
#else
    return etho_high_half(time) != 0U ? UINT32_MAX : (uint32_t)time.us;
#endif
}

static inline uint32_t etho_at_most(etho_time time, uint32_t most)
{
    uint32_t us = etho_short_time(time);
    return us < most ? us : most;
}

/* Times, over or between reals: with floats to the nearest, and with fixed point toward zero.
 * Over an integer it rounds down. A zero divisor gives ETHO_NEVER. */
int64_t etho_time_mul(int64_t us, float factor);
int64_t etho_time_div(int64_t us, float divisor);
int64_t etho_time_lerp(int64_t a, int64_t b, float t);
etho_wide etho_wide_time_mul(etho_wide us, etho_wide factor);
etho_wide etho_wide_time_div(etho_wide us, etho_wide divisor);
etho_wide etho_wide_time_lerp(etho_wide a, etho_wide b, etho_wide t);
etho_wide etho_time_split(etho_wide us, etho_wide parts);

/* The same in less code, for narrower operands. The first two saturate at 32 bits. */
int32_t etho_short_time_mul(int32_t us, etho_fixed factor);
int32_t etho_short_time_div(int32_t us, etho_fixed divisor);
etho_wide etho_fixed_time_div(etho_wide us, etho_fixed divisor);

/* As etho_wide_seconds. */
etho_fixed etho_short_seconds(uint32_t us);

/* Rounds up, to a result that has 16 bits. The smaller that is, the quicker. */
uint16_t etho_divide_up(uint32_t size, uint32_t divisor);

/* The same by subtracting, which is better for a result up to 16. Both operands have 31 bits. */
uint8_t etho_divide_few(uint32_t size, uint32_t divisor);

/* Under a clock that makes `ticks` ticks in `per_us` microseconds. All saturate. A time rounds up
 * to ticks, and ticks round down to a time. */
uint32_t etho_time_to_ticks(uint32_t us, uint32_t per_us, uint32_t ticks);
uint32_t etho_ticks_to_time(uint32_t count, uint32_t per_us, uint32_t ticks);
etho_wide etho_time_to_ticks64(etho_wide us, uint32_t per_us, uint32_t ticks);
etho_wide etho_ticks_to_time64(etho_wide count, uint32_t per_us, uint32_t ticks);

/* ---- Timers ---- */

static inline uint32_t etho_count_down(uint32_t timer, uint32_t us)
{
    return timer > us ? timer - us : 0U;
}

/* A short timer that counts up has 31 bits. The step that overruns them only sets the top bit, so
 * that in that tick the whole time can still be worked out. */
#define ETHO_OVERRUN UINT32_C(0x80000000)

static inline uint32_t etho_count_up(uint32_t timer, uint32_t us)
{
    return (timer | us | (timer + us)) < ETHO_OVERRUN ? timer + us : timer | ETHO_OVERRUN;
}

/* A long one stops short of ETHO_NEVER, so that an endless period is never up. */
#ifdef ETHO_C89
etho_wide etho_count_down64(etho_wide timer, etho_time step);
etho_wide etho_count_up64(etho_wide timer, etho_time step);
etho_wide etho_counted(etho_wide room, uint32_t timer, etho_time step);
#else
static inline int64_t etho_count_down64(int64_t timer, etho_time step)
{
    return timer == ETHO_NEVER ? timer : timer - etho_min64(timer, etho_to_us(step));
}

static inline int64_t etho_count_up64(int64_t timer, etho_time step)
{
    return timer + etho_min64(etho_to_us(step), ETHO_NEVER - 1 - timer);
}

static inline int64_t etho_counted(uint32_t timer, etho_time step)
{
    return timer < ETHO_OVERRUN ? timer : etho_count_up64(timer - ETHO_OVERRUN, step);
}
#endif

/* What a short timer keeps after whole periods. It seldom has to divide. */
uint32_t etho_long_remainder(uint32_t timer, uint32_t high, uint32_t low, uint32_t period);

static inline uint32_t etho_remainder(uint32_t timer, etho_time step, uint32_t period)
{
    if (timer < ETHO_OVERRUN && timer - period < period) {
        return timer - period;
    }
    return period == 0U
               ? 0U
               : etho_long_remainder(timer, etho_high_half(step), (uint32_t)ETHO_US(step), period);
}

/* For `next_due` and `skip`, under a fixed clock. */
static inline uint32_t etho_sooner(uint32_t a, uint32_t b)
{
    return b < a ? b : a;
}

static inline uint32_t etho_later(uint32_t a, uint32_t b)
{
    return b > a ? b : a;
}

static inline uint32_t etho_skip_up(uint32_t timer, uint32_t ticks, uint32_t stride, uint32_t most)
{
    return timer + etho_sooner(ticks, (most - timer) / stride) * stride;
}

/* ---- Random numbers ---- */

/* A counter whose values are hashed, so that any seed is as good as any other. */
typedef struct {
    uint32_t state;
} etho_rng;

uint32_t etho_mix(uint32_t x);

static inline void etho_seed(etho_rng *rng, uint32_t seed)
{
    rng->state = etho_mix(seed);
}

uint32_t etho_draw(etho_rng *rng);
uint32_t etho_draw_below(etho_rng *rng, uint32_t count);

/* Each makes exactly one draw, and gives `a` unless a < b. Only the integers can give `b`. */
float etho_random(etho_rng *rng, float a, float b);
etho_fixed etho_fixed_random(etho_rng *rng, etho_fixed a, etho_fixed b);
int32_t etho_random_int32(etho_rng *rng, int32_t a, int32_t b);
etho_wide etho_random_int64(etho_rng *rng, etho_wide a, etho_wide b);

/* A probability, where ETHO_CERTAIN is 1. */
typedef uint32_t etho_odds;
#define ETHO_CERTAIN UINT32_C(0x80000000)

static inline etho_odds etho_odds_of(float probability)
{
    if (probability >= 1.0f) {
        return ETHO_CERTAIN;
    }
    return probability > 0.0f ? (etho_odds)(int32_t)(probability * 2147483648.0f) : 0U;
}

static inline etho_odds etho_fixed_odds_of(etho_fixed probability)
{
    return (etho_odds)etho_clamp32(ETHO_RAW(probability), 0, INT32_C(65536)) << 15;
}

static inline bool etho_chance(etho_rng *rng, etho_odds odds)
{
    return etho_draw(rng) >> 1 < odds;
}

/* The odds in one step of what has `odds` in a period: 1 - (1 - p)^(step / period). */
etho_odds etho_odds_per(etho_odds odds, etho_wide step_us, etho_wide period_us);

/* The same as etho_chance(rng, etho_odds_per(...)), but most draws need no power. */
bool etho_chance_per(etho_rng *rng, etho_odds odds, etho_wide step_us, etho_wide period_us);

/* ---- Choosing among a node's children ---- */

/* Each returns a child whose bit in `tried` is clear and whose score is positive, and zeroes that
 * score; or `count` if there is none. The best must also exceed `bar`. */
unsigned etho_pick_best(float *scores, unsigned count, const uint8_t *tried, float bar);
unsigned etho_pick_random(etho_rng *rng, float *weights, unsigned count, const uint8_t *tried);
unsigned etho_fixed_pick_best(etho_fixed *scores, unsigned count, const uint8_t *tried,
                              etho_fixed bar);
unsigned etho_fixed_pick_random(etho_rng *rng, etho_fixed *weights, unsigned count,
                                const uint8_t *tried);
unsigned etho_integer_pick_best(int32_t *scores, unsigned count, const uint8_t *tried, int32_t bar);
unsigned etho_wide_pick_best(etho_long *scores, unsigned count, const uint8_t *tried,
                             etho_wide bar);
unsigned etho_wide_pick_random(etho_rng *rng, etho_long *weights, unsigned count,
                               const uint8_t *tried);

/* The same for small integers. The positive weights must add up to no more than INT16_MAX, and
 * those that cannot win are zeroed too. It chooses as it would among fixed-point weights. */
unsigned etho_short_pick_best(int16_t *scores, unsigned count, const uint8_t *tried, int bar);
unsigned etho_short_pick_random(etho_rng *rng, int16_t *weights, unsigned count,
                                const uint8_t *tried);

/* In a score, not-a-number counts as zero. */
static inline float etho_or_zero(float x)
{
    return x < 0.0f || x > 0.0f ? x : 0.0f;
}

static inline bool etho_has_bit(const uint8_t *bits, unsigned index)
{
    return (((unsigned)bits[index / 8U] >> (index % 8U)) & 1U) != 0U;
}

static inline void etho_set_bit(uint8_t *bits, unsigned index)
{
    bits[index / 8U] = (uint8_t)(bits[index / 8U] | (1U << (index % 8U)));
}

static inline void etho_clear_bit(uint8_t *bits, unsigned index)
{
    bits[index / 8U] = (uint8_t)(bits[index / 8U] & ~(1U << (index % 8U)));
}

/* ---- Events ---- */

/* For a byte that one side writes while the other reads. What is written before a release is seen
 * after the acquire that finds it. Small chips lack atomics, but need only the order. */
#if defined(__GCC_ATOMIC_CHAR_LOCK_FREE) && __GCC_ATOMIC_CHAR_LOCK_FREE == 2
#define ETHO_HAS_ATOMICS 1
#elif defined(__AVR__)
#define ETHO_FENCE() __asm__ volatile("" ::: "memory")
#elif defined(__ATOMIC_SEQ_CST)
#define ETHO_FENCE() __atomic_thread_fence(__ATOMIC_SEQ_CST)
#else
/* Such a compiler moves nothing past a call that it cannot see into. */
void etho_fence(void);
#define ETHO_FENCE() etho_fence()
#define ETHO_CALLS_FENCE 1
#endif

static inline uint8_t etho_acquire(const uint8_t *byte)
{
#ifdef ETHO_HAS_ATOMICS
    return __atomic_load_n(byte, __ATOMIC_ACQUIRE);
#else
    uint8_t value = *(const volatile uint8_t *)byte;
    ETHO_FENCE();
    return value;
#endif
}

static inline void etho_release(uint8_t *byte, uint8_t value) // NOLINT: it is written
{
#ifdef ETHO_HAS_ATOMICS
    __atomic_store_n(byte, value, __ATOMIC_RELEASE);
#else
    ETHO_FENCE();
    *(volatile uint8_t *)byte = value;
#endif
}

/* Two rings of `size` places, so that each byte has one writer and nothing needs a lock. The game
 * adds to the first, perhaps from an interrupt or a thread. The second is for the events that the
 * agent raises itself; each has a turn, which is how many the game had added by then. */
typedef struct {
    uint8_t added; /* the only one that the game writes */
    uint8_t taken, own_first, own_count;
} etho_queue;

#define ETHO_NO_PLACE 255U

static inline bool etho_queue_is_empty(const etho_queue *queue)
{
    return etho_acquire(&queue->added) == queue->taken && queue->own_count == 0U;
}

static inline bool etho_queue_has_own(const etho_queue *queue)
{
    return queue->own_count != 0U;
}

unsigned etho_queue_length(const etho_queue *queue, unsigned size);
bool etho_queue_is_valid(const etho_queue *queue, unsigned size);

/* The game asks for a place, fills it in, and then adds it. */
unsigned etho_queue_room(const etho_queue *queue, unsigned size);
void etho_queue_add(etho_queue *queue, unsigned size);

/* The rest are the agent's. `turns` is null if it raises nothing itself. */
unsigned etho_queue_add_own(etho_queue *queue, unsigned size, uint8_t *turns);
unsigned etho_queue_first(const etho_queue *queue, unsigned size, const uint8_t *turns);
void etho_queue_drop(etho_queue *queue, unsigned size, unsigned place);

/* ---- Curves ---- */

/* Each reads an ETHO_FLASH table. It holds its first value to the left and for not-a-number, and
 * its last to the right. */
float etho_step_curve(const etho_point *points, size_t count, float x);
float etho_linear_curve(const etho_point *points, size_t count, float x);
float etho_cubic_curve(const etho_knot *knots, size_t count, float x);
etho_fixed etho_fixed_step_curve(const etho_fixed_point *points, size_t count, etho_fixed x);
etho_fixed etho_fixed_linear_curve(const etho_fixed_point *points, size_t count, etho_fixed x);
etho_fixed etho_fixed_cubic_curve(const etho_fixed_knot *knots, size_t count, etho_fixed x);

/* Each brings x into first..last, where first < last. */
float etho_loop(float x, float first, float last);
float etho_ping_pong(float x, float first, float last);
etho_fixed etho_fixed_loop(etho_fixed x, int32_t first, int32_t last);
etho_fixed etho_fixed_ping_pong(etho_fixed x, int32_t first, int32_t last);

/* The same in microseconds, where no turn is lost to rounding. */
etho_wide etho_time_loop(etho_wide x, etho_wide first, etho_wide last);
etho_wide etho_time_ping_pong(etho_wide x, etho_wide first, etho_wide last);

/* ---- Bytes, without libc. `volatile` keeps compilers from turning a loop into a call. ---- */

static inline void etho_clear(void *bytes, size_t size)
{
    while (size > 0U) {
        ((volatile uint8_t *)bytes)[--size] = 0;
    }
}

static inline void etho_copy(void *to, const void *from, size_t size)
{
    while (size-- > 0U) {
        ((volatile uint8_t *)to)[size] = ((const uint8_t *)from)[size];
    }
}

#ifdef ETHO_C89
/* For the STM8, SDCC 4.2 can drop the read of `p->next` that follows a plain test of `p`. */
static inline bool etho_is_set(const void *pointer)
{
    return pointer != NULL;
}

/* For the STM8, SDCC 4.2 can lose the borrow when it subtracts what is not a constant. */
#ifdef __SDCC_stm8
#define ETHO_MINUS(a, b) (~(~(a) + (b)))
#else
#define ETHO_MINUS(a, b) ((a) - (b))
#endif

/* SDCC 4.2 can drop all before the comma in `(call(), 1)`, if it sees the constant. */
static inline uint32_t etho_hide(uint32_t constant)
{
    return constant;
}
#endif

/* Reads a `bool` that may hold anything. */
static inline uint8_t etho_byte(const void *place)
{
    return *(const uint8_t *)place;
}

static inline bool etho_same(const void *a, const void *b, size_t size)
{
    unsigned difference = 0;
    while (size-- > 0U) {
        difference |= (unsigned)(((const uint8_t *)a)[size] ^ ((const uint8_t *)b)[size]);
    }
    return difference == 0U;
}

/* A table marked ETHO_FLASH stays out of RAM on AVR, and is read only through these. */
#ifdef __AVR__
#define ETHO_FLASH __attribute__((__progmem__))
#define ETHO_CELL(cell) ((uint8_t)etho_flash(&(cell), 1))
#define ETHO_CELL16(cell) etho_flash(&(cell), 2)
#define ETHO_CELL32(cell)                                                                          \
    ((uint32_t)etho_flash((const uint8_t *)&(cell) + 2, 2) << 16 | ETHO_CELL16(cell))
#define ETHO_HOOK_CELL(type, cell) ((type)ETHO_CELL16(cell))

__attribute__((__always_inline__)) static __inline__ uint16_t etho_flash(const void *at, int size)
{
#ifdef __AVR_TINY__
    /* These have no lpm, and show flash at 0x4000. Only a newer gcc adds that to the address. */
    const uint8_t *bytes = (const uint8_t *)((uintptr_t)at | 0x4000);
    return size == 1 ? bytes[0] : (uint16_t)(bytes[0] | (uint16_t)bytes[1] << 8);
#else
    uint8_t byte;
    uint16_t word;
#ifdef __AVR_HAVE_LPMX__
    __asm__("lpm %0, Z" : "=r"(byte) : "z"(at));
    __asm__("lpm %A0, Z+\n\tlpm %B0, Z" : "=&r"(word), "+z"(at));
#else
    __asm__("lpm\n\tmov %0, r0" : "=r"(byte) : "z"(at));
    __asm__("lpm\n\tmov %A0, r0\n\tadiw r30, 1\n\tlpm\n\tmov %B0, r0" : "=&r"(word), "+z"(at));
#endif
    return size == 1 ? byte : word;
#endif
}
#else
#define ETHO_FLASH
#define ETHO_CELL(cell) (cell)
#define ETHO_CELL16(cell) (cell)
#define ETHO_CELL32(cell) (cell)
#define ETHO_HOOK_CELL(type, cell) (cell)
#endif

/* At file scope. On AVR, gcc may otherwise make a `switch` into a table, which would lie in RAM. */
#if defined(__AVR__) && !defined(__clang__)
#define ETHO_NO_SWITCH_TABLES _Pragma("GCC optimize(\"no-tree-switch-conversion\")")
#else
#define ETHO_NO_SWITCH_TABLES
#endif

#define ETHO_COUNT(table) ((unsigned)(sizeof(table) / sizeof((table)[0])))

void etho_read_flash(void *to, const void *from, size_t size);

/* The row that holds `name`, or `count`. Rows are sorted as by strcmp, and `width` bytes apart. */
unsigned etho_find_name(const char *rows, unsigned count, size_t width, const char *name);

/* ---- States ---- */

/* An agent has a lane for each thing that it does at once, holding the innermost active state or
 * node. A lane at rest holds ETHO_INACTIVE, or the status with which it ended. */
enum { ETHO_INACTIVE, ETHO_FIRST_STATE = ETHO_FAILURE + 1 };

#define ETHO_WITHIN(lane, first, last)                                                             \
    (((unsigned)(lane) - (unsigned)(first)) <= ((unsigned)(last) - (unsigned)(first)))

/* A field of up to 8 bits. On AVR, where nothing is aligned, it can share a byte with flags. */
// NOLINTBEGIN(bugprone-macro-parentheses): declared names cannot be parenthesized.
#ifdef __AVR__
#define ETHO_BYTE(name, bits) unsigned name : bits
#else
#define ETHO_BYTE(name, bits) uint8_t name
#endif
// NOLINTEND(bugprone-macro-parentheses)

/* For a type that a member of its name hides in C++. */
#ifdef __cplusplus
#define ETHO_GLOBAL ::
#else
#define ETHO_GLOBAL
#endif

/* For a local that is kept off the 8051's stack, which has at most 223 bytes. */
#ifdef __SDCC_mcs51
#define ETHO_SCRATCH static
#else
#define ETHO_SCRATCH
#endif

#ifdef ETHO_C89
/* For the 8051, SDCC 4.2 can give two values one register in a function that has nothing on the
 * stack. So such a function starts with this. */
#ifdef __SDCC_mcs51
#define ETHO_FRAME volatile uint8_t etho_frame = 0;
#else
#define ETHO_FRAME
#endif
#endif

/* For a function that a header defines. */
#ifdef __cplusplus
#define ETHO_INLINE static inline
#else
#define ETHO_INLINE inline
#endif

/* For a function that a tick should not have to call. */
#if defined(__GNUC__) && !defined(__PCC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define ETHO_HOT __inline__ __attribute__((__always_inline__))
#else
#define ETHO_HOT
#endif

#ifdef ETHO_STANDALONE
#define ETHO_RARELY(condition) (condition)
#else
#if defined(__GNUC__) && !defined(__PCC__) && !defined(__OPTIMIZE_SIZE__)
#define ETHO_RARELY(condition) __builtin_expect(condition, 0)
#else
#define ETHO_RARELY(condition) (condition)
#endif
#endif

/* `&&` and `||` on two to four plain tests, with one branch in place of one for each. A processor
 * can guess that a transition does not fire, but not which of its tests fails. */
#ifndef ETHO_C89
#ifdef __OPTIMIZE_SIZE__
#define ETHO_ALL_OF(a, b, c, d, ...) ((a) && (b) && (c) && (d))
#define ETHO_ANY_OF(a, b, c, d, ...) ((a) || (b) || (c) || (d))
#else
#define ETHO_ALL_OF(a, b, c, d, ...) ((int)(a) + (int)(b) + (int)(c) + (int)(d) == 4)
#define ETHO_ANY_OF(a, b, c, d, ...) ((int)(a) + (int)(b) + (int)(c) + (int)(d) != 0)
#endif
#define ETHO_ALL(...) ETHO_EXPAND(ETHO_ALL_OF(__VA_ARGS__, true, true, true))
#define ETHO_ANY(...) ETHO_EXPAND(ETHO_ANY_OF(__VA_ARGS__, false, false, false))
#define ETHO_EXPAND(text) text /* or MSVC takes __VA_ARGS__ for one argument */
#endif

/* Keeps a compiler from making one huge function of a large agent, which would take it minutes. */
#ifdef __GNUC__
#define ETHO_APART __attribute__((__noinline__))
#else
#define ETHO_APART
#endif

/* ---- Tuning ---- */

/* A clamp for what is nearly always in range, where two branches beat two steps in a row. It gives
 * `low` for not-a-number. */
static inline float etho_limit(float x, float low, float high)
{
    return ETHO_RARELY(!(x >= low && x <= high)) ? (x > high ? high : low) : x;
}

/* ---- Crowds ---- */

/* Agents are grouped a block at a time. Large ones take short blocks, which fit the cache. */
#define ETHO_BLOCK 2048U
#define ETHO_SHORT_BLOCK 512U
#define ETHO_NOBODY UINT16_MAX

/* A small chip has no room for a whole block, and its compiler has arrays of variable length. */
#if defined(__AVR__) ||                                                                            \
    (defined(__GNUC__) && defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M')
#define ETHO_BLOCK_ROOM(count) (count)
#else
#define ETHO_BLOCK_ROOM(count) ETHO_BLOCK
#endif

/* Where a field's least significant byte lies. */
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define ETHO_LOW_BYTE(type, field) (offsetof(type, field) + sizeof(((type *)0)->field) - 1)
#else
#define ETHO_LOW_BYTE(type, field) offsetof(type, field)
#endif

/* Chains the agents whose bytes at `offset` are equal modulo `groups`, which is a power of two.
 * A chain starts in `first`, goes on through `next` in rising order, and ends in ETHO_NOBODY. */
void etho_group(const void *agents, size_t count, size_t size, size_t offset, uint16_t *first,
                unsigned groups, uint16_t *next);

/* A tick of a larger agent reads only a small part of it, so fetching it all would be a waste. */
#define ETHO_MOST_FETCHED 512U

/* A block is ticked in no order, so the processor does not fetch the next one by itself. Each tick
 * asks for one of its agents, and gets the place of the one after. Nothing need lie there. */
#ifndef ETHO_C89
static inline const void *etho_fetch_ahead(const void *agent, size_t size)
{
    // NOLINTBEGIN(performance-no-int-to-ptr): a pointer may not leave its array.
#if defined(__GNUC__) && !defined(__PCC__)
    for (size_t at = 0; at < size && size <= ETHO_MOST_FETCHED; at += 64U) {
        __builtin_prefetch((const void *)((uintptr_t)agent + at));
    }
#endif
    return (const void *)((uintptr_t)agent + size);
    // NOLINTEND(performance-no-int-to-ptr)
}
#endif

/* ---- Tracing ---- */

#ifndef ETHO_C89
/* Each agent's file defines ETHO_REPORT, which does nothing without ETHO_TRACE. */
#define ETHO_TRACE_TICK(step) ETHO_REPORT(etho_trace_tick, step)
#define ETHO_TRACE_END(status) ETHO_REPORT(etho_trace_end, status)
#define ETHO_TRACE_ENTER(unit) ETHO_REPORT(etho_trace_enter, unit)
#define ETHO_TRACE_VISIT(node) ETHO_REPORT(etho_trace_visit, node)
#define ETHO_TRACE_RESULT(node, status) ETHO_REPORT(etho_trace_result, node, status)
#define ETHO_TRACE_REFUSE(node, cause) ETHO_REPORT(etho_trace_refuse, node, cause)
#define ETHO_TRACE_ABORT(node, cause) ETHO_REPORT(etho_trace_abort, node, cause)
#define ETHO_TRACE_ABORT_INSIDE(node) ETHO_REPORT(etho_trace_leave_inside, node)
#define ETHO_TRACE_TAKE_OVER(node) ETHO_REPORT(etho_trace_take_over, node)
#define ETHO_TRACE_PASS_OVER(node) ETHO_REPORT(etho_trace_pass_over, node)
#define ETHO_TRACE_PREFER(node, choice) ETHO_REPORT(etho_trace_prefer, node, choice)
#define ETHO_TRACE_SCORE(node, option, score) ETHO_REPORT(etho_trace_score, node, option, score)
#define ETHO_TRACE_SCORES(node, scores, count, value_of)                                           \
    ETHO_REPORT(etho_trace_scores, node, scores, count, value_of)
#define ETHO_TRACE_FIRE(unit, transition) ETHO_REPORT(etho_trace_fire, unit, transition)
#define ETHO_TRACE_LEAVE(unit) ETHO_REPORT(etho_trace_leave, unit)
#define ETHO_TRACE_OVERFLOW(...) ETHO_REPORT(etho_trace_overflow, __VA_ARGS__)
#endif

/* ---- Checks ---- */

/* At file scope. A failure shows `name` in the compiler's error. For cc65, neither `?:` nor `&&`
 * gives a constant. */
// NOLINTNEXTLINE(bugprone-macro-parentheses): a declared name cannot be parenthesized.
#define ETHO_STATIC_ASSERT(condition, name) typedef char name[(condition)*2 - 1]

/* No compiler subtracts pointers to different types, or finds a field that is not there. */
// NOLINTBEGIN(bugprone-macro-parentheses): types cannot be parenthesized.
#define ETHO_HAS_FIELD(record, field, type)                                                        \
    ((sizeof(&((record *)64)->field - (type *)64) > 0) *                                           \
     (sizeof(((record *)64)->field) == sizeof(type)))
#define ETHO_HAS_ARRAY(record, field, type, count)                                                 \
    (ETHO_HAS_FIELD(record, field[0], type) *                                                      \
     (sizeof(((record *)64)->field) == (count) * sizeof(type)))
// NOLINTEND(bugprone-macro-parentheses)

/* The first value of any struct, without a warning. */
#ifdef __cplusplus
#define ETHO_ZEROED                                                                                \
    {                                                                                              \
    }
#else
#define ETHO_ZEROED                                                                                \
    {                                                                                              \
        0                                                                                          \
    }
#endif

#ifdef ETHO_STANDALONE
#ifndef ETHO_DEBUG
#define ETHO_DEBUG 0
#endif

#ifndef ETHO_ASSERT /* a debug build of the game may define it */
#define ETHO_ASSERT(condition) ((void)0)
#endif
#else
/* Debug checks are on in a build that is not optimized. A game may define either macro itself. */
#ifndef ETHO_DEBUG
#ifdef ETHO_C89
#define ETHO_DEBUG 0 /* those compilers do not say */
#else
#if defined(NDEBUG) || defined(__OPTIMIZE__) || (defined(_MSC_VER) && !defined(_DEBUG))
#define ETHO_DEBUG 0
#else
#define ETHO_DEBUG 1
#endif
#endif
#endif

#ifndef ETHO_ASSERT
#if ETHO_DEBUG
#define ETHO_ASSERT(condition) ((condition) ? (void)0 : etho_trap())
#else
#define ETHO_ASSERT(condition) ((void)0)
#endif
#endif
#endif

/* An agent's `call`. A hook's `stop` or `restart` waits until the running call ends. */
enum { ETHO_NO_CALL, ETHO_IN_CALL, ETHO_STOP_ASKED, ETHO_RESTART_ASKED };

/* For a call that an agent's own hooks must not make. */
#define ETHO_IS_BUSY(call)                                                                         \
    (ETHO_ASSERT((call) == ETHO_NO_CALL), ETHO_RARELY((call) != ETHO_NO_CALL))

/* Between these, a conversion that can change a value is an error. */
#if defined(__GNUC__) || defined(__clang__)
#define ETHO_BEGIN_STRICT                                                                          \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic error \"-Wconversion\"")                \
        _Pragma("GCC diagnostic error \"-Wsign-conversion\"")                                      \
            _Pragma("GCC diagnostic error \"-Wfloat-conversion\"")                                 \
                _Pragma("GCC diagnostic error \"-Wint-conversion\"")                               \
                    _Pragma("GCC diagnostic error \"-Wincompatible-pointer-types\"")               \
                        _Pragma("GCC diagnostic error \"-Wimplicit-function-declaration\"")
#define ETHO_END_STRICT _Pragma("GCC diagnostic pop")
#else
#define ETHO_BEGIN_STRICT
#define ETHO_END_STRICT
#endif

/* These make no call, and work in any compiler and with warnings off. A macro is let through, as
 * its result has the type `int` however small it is. */
#ifdef ETHO_C89
#define ETHO_RETURNS_INTEGER(call, bits) (void)0
#else
#define ETHO_QUOTED(text) #text
#define ETHO_IS_REAL(x) (sizeof((x) + 0LL) == sizeof(float) || sizeof((x) + 0.0f) > sizeof(float))
#define ETHO_REQUIRE(fits)                                                                         \
    (void)sizeof(struct { int extern_returns_another_type : (fits) ? 2 : -1; })
#define ETHO_RETURNS_FLOAT(call)                                                                   \
    ETHO_REQUIRE(sizeof #call != sizeof ETHO_QUOTED(call) || ETHO_IS_REAL(call))
#define ETHO_RETURNS_INTEGER(call, bits)                                                           \
    ETHO_REQUIRE(sizeof #call != sizeof ETHO_QUOTED(call) ||                                       \
                 (!ETHO_IS_REAL(call) && sizeof(call) <= (bits) / 8))
#endif

/* Stops the program where a debugger can see it, without libc. */
void etho_trap(void);

#ifdef __cplusplus
}
#endif

#endif
