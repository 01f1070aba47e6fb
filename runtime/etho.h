/* The etho runtime: all of it that a game uses. Link etho.c.
 *
 * It is freestanding, with no heap, no libm and no writable globals. What only generated code
 * calls is in etho_internal.h. Saves, tracing, crowds and reloading are optional libraries, each
 * with a header of its own. */
#ifndef ETHO_H
#define ETHO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Generated code compiles only against the runtime format that it was written for. */
#ifdef ETHO_C89
#define ETHO_FORMAT 8902

#ifdef __GNUC__
#define ETHO_C89_INLINE __inline__
#else
#define ETHO_C89_INLINE
#endif

#ifdef __CC65__ /* which warns of a static function that is not called */
#define ETHO_C89_OPTIONAL __attribute__((unused))
#else
#define ETHO_C89_OPTIONAL
#endif
#else
#define ETHO_FORMAT 2
#endif

/* ---- Status ---- */

typedef enum { ETHO_RUNNING, ETHO_SUCCESS, ETHO_FAILURE } etho_status;

static inline etho_status etho_invert(etho_status status)
{
    return status == ETHO_SUCCESS ? ETHO_FAILURE : status == ETHO_FAILURE ? ETHO_SUCCESS : status;
}

/* ---- Time ---- */

#ifdef ETHO_C89
#define ETHO_NEVER UINT32_MAX
#define ETHO_US(time) (time)

/* In microseconds, so up to 71 minutes. */
typedef uint32_t etho_time;

static inline etho_time etho_us(uint32_t microseconds)
{
    return microseconds;
}

static inline etho_time etho_ms(uint32_t milliseconds)
{
    return milliseconds > UINT32_MAX / 1000 ? UINT32_MAX : milliseconds * 1000U;
}
#else
/* The microseconds of a time that has no end. Any more count as this many. */
#define ETHO_NEVER INT64_MAX

#define ETHO_US(time) ((time).us)

/* It is a struct so that a bare number cannot be passed for one. */
typedef struct {
    uint64_t us;
} etho_time;

static inline etho_time etho_us(uint64_t microseconds)
{
    etho_time time = {microseconds};
    return time;
}

static inline etho_time etho_ms(uint64_t milliseconds)
{
    return etho_us(milliseconds > ETHO_NEVER / 1000 ? ETHO_NEVER : milliseconds * 1000U);
}
#endif

/* Rounds up, so that 60 steps of 1.0f / 60 fill a second, but not for a float's own noise: 0.05f
 * is 50,000 microseconds. A negative number, or not-a-number, is zero. */
etho_time etho_seconds(float seconds);

static inline int64_t etho_to_us(etho_time time)
{
    return time.us < ETHO_NEVER ? (int64_t)time.us : ETHO_NEVER;
}

static inline float etho_to_seconds(etho_time time);

/* ---- Fixed point ---- */

#ifdef ETHO_C89
#define ETHO_RAW(fixed) (fixed)

/* Q16.16. Every operation saturates. */
typedef int32_t etho_fixed;

/* Constant expressions. That of a ratio holds while `n` is within 16,000 of zero. */
#define ETHO_Q16(whole) ((int32_t)((whole)*65536L))
/* The bit is the sign. For cc65, `?:` gives no constant, and `<` gives a warning. */
#define ETHO_Q16_RATIO(n, d)                                                                       \
    ((int32_t)(((n)*131072L + (d) - (d) * ((0x4000L & (n)) / 0x2000)) / ((d)*2L)))
#define etho_fixed_raw(raw) ((etho_fixed)(raw))
#else
#define ETHO_RAW(fixed) ((fixed).raw)

/* The raw value of a number of the game's. For a macro the compiler works it out. */
#define ETHO_Q16_OF(x) ((int32_t)((x)*65536.0 + ((x) < 0 ? -0.5 : 0.5)))

/* Q16.16. Every operation saturates. */
typedef struct {
    int32_t raw;
} etho_fixed;

/* Raw values as constant expressions, in integers, so that every compiler agrees. */
#define ETHO_Q16(whole) ((int32_t)((whole)*65536LL))
#define ETHO_Q16_RATIO(n, d) ((int32_t)(((n)*131072LL + ((n) < 0 ? -(d) : (d))) / ((d)*2LL)))

static inline etho_fixed etho_fixed_raw(int32_t raw)
{
    etho_fixed value = {raw};
    return value;
}
#endif

static inline etho_fixed etho_fixed_from_int(int32_t whole)
{
    return etho_fixed_raw(whole > 32767    ? INT32_MAX
                          : whole < -32767 ? INT32_MIN
                                           : whole * INT32_C(65536));
}

static inline float etho_fixed_to_float(etho_fixed value);
static inline etho_fixed etho_fixed_add(etho_fixed a, etho_fixed b);
static inline etho_fixed etho_fixed_sub(etho_fixed a, etho_fixed b);
static inline etho_fixed etho_fixed_neg(etho_fixed x);
static inline etho_fixed etho_fixed_abs(etho_fixed x);
static inline etho_fixed etho_fixed_min(etho_fixed a, etho_fixed b);
static inline etho_fixed etho_fixed_max(etho_fixed a, etho_fixed b);
static inline etho_fixed etho_fixed_clamp(etho_fixed x, etho_fixed low, etho_fixed high);
static inline int32_t etho_fixed_floor(etho_fixed x);

/* These round to the nearest, and halves away from zero. */
etho_fixed etho_fixed_from_float(float value);
etho_fixed etho_fixed_seconds(etho_time time);
etho_fixed etho_fixed_mul(etho_fixed a, etho_fixed b);
int32_t etho_fixed_round(etho_fixed x);

/* The nearest, and 0 below 0. */
etho_fixed etho_fixed_sqrt(etho_fixed x);

/* Rounds toward zero. A zero divisor gives 0. */
etho_fixed etho_fixed_div(etho_fixed a, etho_fixed b);

/* Neither is clamped. The second maps a..b onto c..d. */
etho_fixed etho_fixed_lerp(etho_fixed a, etho_fixed b, etho_fixed t);
etho_fixed etho_fixed_remap(etho_fixed x, etho_fixed a, etho_fixed b, etho_fixed c, etho_fixed d);

/* ---- Hooks ---- */

/* A hook of any type, for binding by name. */
typedef void (*etho_hook)(void);

/* ---- Tuning ---- */

typedef enum {
    ETHO_TUNABLE_BOOL,
    ETHO_TUNABLE_INT8,
    ETHO_TUNABLE_INT16,
    ETHO_TUNABLE_INT32,
    ETHO_TUNABLE_UINT8,
    ETHO_TUNABLE_UINT16,
    ETHO_TUNABLE_UINT32,
    ETHO_TUNABLE_FLOAT,
    ETHO_TUNABLE_FIXED,
    ETHO_TUNABLE_DURATION,
    ETHO_TUNABLE_POINTS, /* a curve: a uint32_t that counts its rows, and then those */
    ETHO_TUNABLE_KNOTS,
} etho_tunable_type;

/* A field of an agent's tuning. A duration's range is in seconds, and a curve's in rows. */
typedef struct {
    const char *name;
    etho_tunable_type type;
    size_t offset;
    double min, max;
} etho_tunable;

/* A curve is a table of these, in order of x. Two rows with one x make a jump. */
typedef struct {
    float x, y;
} etho_point;

/* From a knot to the next runs a Bezier cubic, with handles a third and two thirds of the way. */
typedef struct {
    float x, y, first_handle, second_handle;
} etho_knot;

/* The same in raw Q16.16. */
typedef struct {
    int32_t x, y;
} etho_fixed_point;

typedef struct {
    int32_t x, y, first_handle, second_handle;
} etho_fixed_knot;

#ifdef __cplusplus
}
#endif

#include "etho_internal.h"

#endif
