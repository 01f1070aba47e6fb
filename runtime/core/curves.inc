/* ---- Curves ---- */

#ifdef __AVR__
#ifdef ETHO_AVR_ASSEMBLY
static COPIED int32_t flash_raw(const int32_t *address)
{
    int32_t raw;
    __asm__("lpm %A0, Z+ $ lpm %B0, Z+ $ lpm %C0, Z+ $ lpm %D0, Z" : "=&r"(raw), "+z"(address));
    return raw;
}
#else
__attribute__((noinline)) static int32_t flash_raw(const int32_t *address)
{
    return (int32_t)ETHO_CELL32(*address);
}
#endif
#define RAW(field) flash_raw(&(field))
#else
#define RAW(field) (field)
#endif

#ifdef __AVR__
__attribute__((noinline)) static float flash_real(const float *address)
{
    float value;
    etho_read_flash(&value, address, sizeof value);
    return value;
}
#define REAL(field) flash_real(&(field))
#else
#define REAL(field) (field)
#endif

/* Moves `row` on by `half` if the condition holds. */
#ifdef ETHO_AVR_ASSEMBLY /* where each sum with a pointer is a loop of shifts */
#define ADVANCE(row, condition) (row) = (condition) ? (row) + half : (row)
#else
#define ADVANCE(row, condition) (row) += stride_if(condition, half)

static size_t stride_if(bool condition, size_t stride)
{
#if defined(__clang__) && defined(__x86_64__)
    size_t mask = 0 - (size_t)condition;
    __asm__("" : "+r"(mask)); /* or Clang makes a branch of it, and the search is slower */
    return mask & stride;
#else
    return condition ? stride : 0;
#endif
}
#endif

/* Moves `row` to the last one that starts at or before x, if any does. How often this loops does
 * not depend on x, so a processor has no branch to guess. */
#define FIND_ROW(row, count, half_has_started)                                                     \
    for (half = (count) / 2; half > 0; (count) -= half, half = (count) / 2) {                      \
        ADVANCE(row, half_has_started);                                                            \
    }

float etho_step_curve(const etho_point *points, size_t count, float x)
{
    size_t half;
    FIND_ROW(points, count, REAL(points[half].x) <= x)
    return REAL(points->y);
}

float etho_linear_curve(const etho_point *points, size_t count, float x)
{
    const etho_point *point = points, *last = points + count - 1;
    size_t half;
    FIND_ROW(point, count, REAL(point[half].x) <= x)
    float start = REAL(point->x);
    if (!(x > start) || point == last) {
        return REAL(point->y);
    }
    return etho_lerp(REAL(point->y), REAL(point[1].y), (x - start) / (REAL(point[1].x) - start));
}

/* De Casteljau's steps only ever blend two heights, so a flat stretch is exactly flat. */
float etho_cubic_curve(const etho_knot *knots, size_t count, float x)
{
    const etho_knot *knot = knots, *last = knots + count - 1;
    size_t half;
    FIND_ROW(knot, count, REAL(knot[half].x) <= x)
    float start = REAL(knot->x);
    if (!(x > start) || knot == last) {
        return REAL(knot->y);
    }
    float t = (x - start) / (REAL(knot[1].x) - start);
    float early = etho_lerp(REAL(knot->y), REAL(knot->first_handle), t);
    float middle = etho_lerp(REAL(knot->first_handle), REAL(knot->second_handle), t);
    float late = etho_lerp(REAL(knot->second_handle), REAL(knot[1].y), t);
    return etho_lerp(etho_lerp(early, middle, t), etho_lerp(middle, late, t), t);
}

/* A fraction of 2^32 of the way from a to b, to the nearest, however far apart they are. */
static COPIED int32_t blend(int32_t a, int32_t b, uint32_t t)
{
#ifdef ETHO_AVR_ASSEMBLY
    uint32_t from = (uint32_t)a, half = TOP_BIT;
    etho_halves way;
    if (b < a) { /* the distance wraps round, which adds `t` to the way */
        from -= t;
        half--;
    }
    multiply(&way, t, distance(a, b), half);
    return (int32_t)(from + way.high);
#else
    uint32_t falling = 0 - (uint32_t)(b < a); /* as a mask, it negates without a branch */
    uint32_t span = (distance(a, b) ^ falling) - falling;
    uint32_t way = share(span, t) + (uint32_t)(span * t >= TOP_BIT);
    return (int32_t)((uint32_t)a + (way ^ falling) - falling);
#endif
}

etho_fixed etho_fixed_step_curve(const etho_fixed_point *points, size_t count, etho_fixed x)
{
    size_t half;
    FIND_ROW(points, count, RAW(points[half].x) <= ETHO_RAW(x))
    return etho_fixed_raw(RAW(points->y));
}

/* How far x is from one row to the next, as a fraction of 2^32. */
static COPIED uint32_t progress(const int32_t *row, const int32_t *next, int32_t x)
{
    int32_t start = RAW(*row);
    return x <= start ? 0 : divide(distance(start, x), 0, distance(start, RAW(*next)));
}

etho_fixed etho_fixed_linear_curve(const etho_fixed_point *points, size_t count, etho_fixed x)
{
    const etho_fixed_point *last = points + count - 1;
    uint32_t t;
    size_t half;
    FIND_ROW(points, count, RAW(points[half].x) <= ETHO_RAW(x))
    if (points == last) {
        return etho_fixed_raw(RAW(points->y));
    }
    t = progress(&points->x, &points[1].x, ETHO_RAW(x));
    return etho_fixed_raw(blend(RAW(points->y), RAW(points[1].y), t));
}

etho_fixed etho_fixed_cubic_curve(const etho_fixed_knot *knots, size_t count, etho_fixed x)
{
    const etho_fixed_knot *last = knots + count - 1;
    int32_t heights[4];
    size_t half;
    FIND_ROW(knots, count, RAW(knots[half].x) <= ETHO_RAW(x))
    heights[0] = RAW(knots->y);
    if (knots != last) {
        uint32_t t;
        uint_fast8_t blends, i;
        heights[1] = RAW(knots->first_handle);
        heights[2] = RAW(knots->second_handle);
        heights[3] = RAW(knots[1].y);
        t = progress(&knots->x, &knots[1].x, ETHO_RAW(x));
        for (blends = 3; blends > 0; blends--) {
            for (i = 0; i < blends; i++) {
                heights[i] = blend(heights[i], heights[i + 1], t);
            }
        }
    }
    return etho_fixed_raw(heights[0]);
}

/* ---- Curves that repeat ---- */

/* From 0 up to the period. It subtracts whole periods, so whole numbers stay exact. */
static float modulo(float x, float period)
{
    float turns = x / period;
    float whole = etho_abs(turns) < WHOLE_FLOATS ? (float)(int32_t)turns : turns;
    float rest = x - etho_mul(whole, period);
    return rest < 0.0f ? rest + period : rest >= period ? rest - period : rest;
}

float etho_loop(float x, float first, float last)
{
    return first + modulo(x - first, last - first);
}

float etho_ping_pong(float x, float first, float last)
{
    float period = etho_mul(2.0f, last - first);
    float rest = modulo(x - first, period);
    return first + etho_min(rest, period - rest);
}

/* At the end of a longer function, SDCC 4.2 adds the wrong registers for the 8051. */
static etho_fixed beyond(int32_t first, uint32_t way)
{
    return etho_fixed_raw((int32_t)((uint32_t)first + way));
}

etho_fixed etho_fixed_loop(etho_fixed x, int32_t first, int32_t last)
{
    uint32_t span = distance(first, last);
    uint32_t rest = ETHO_RAW(x) < first ? span - 1 - (distance(ETHO_RAW(x), first) - 1) % span
                                        : distance(first, ETHO_RAW(x)) % span;
    return beyond(first, rest);
}

etho_fixed etho_fixed_ping_pong(etho_fixed x, int32_t first, int32_t last)
{
    uint32_t span = distance(first, last);
    uint32_t away =
        ETHO_RAW(x) < first ? distance(ETHO_RAW(x), first) : distance(first, ETHO_RAW(x));
    uint32_t rest = away / span % 2 ? span - away % span : away % span;
    return beyond(first, rest);
}

/* An endless time comes of a division by zero, which for a number gives 0. */
etho_wide etho_time_loop(etho_wide x, etho_wide first, etho_wide last)
{
    SPARE(from);
    etho_wide gone = etho_sub64(IS_NEVER(x) ? WIDEN(x, 0) : x, COPY(from, first));
    etho_wide rest = etho_mod64(gone, etho_sub64(last, COPY(from, first)));
    return etho_add64(first, rest);
}

etho_wide etho_time_ping_pong(etho_wide x, etho_wide first, etho_wide last)
{
    SPARE(from);
    SPARE(turn);
    SPARE(end);
    etho_wide middle = COPY(turn, last);
    etho_wide twice = etho_add64(last, middle);
    etho_wide period_end = etho_sub64(COPY(end, twice), COPY(from, first));
    etho_wide looped = etho_time_loop(x, first, period_end);
    return ETHO_LESS(middle, looped) ? etho_sub64(twice, looped) : looped;
}
