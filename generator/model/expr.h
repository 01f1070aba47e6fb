/* Expressions. The parser makes the tree with bare names; the checker resolves them, gives each
 * expression its type, writes out every conversion and works out what is constant. */
#pragma once

#include "base/list.h"
#include "base/source.h"

#include <stdbool.h>

typedef struct Constant Constant;
typedef struct Curve Curve;
typedef struct Enum Enum;
typedef struct Expr Expr;
typedef struct Formula Formula;
typedef struct Hook Hook;
typedef struct Pick Pick;
typedef struct Record Record;
typedef struct Unit Unit;
typedef struct Variable Variable;

typedef LIST(Expr) ExprList;
typedef LIST(Unit) UnitList;

typedef enum {
    TYPE_NONE, /* not checked yet, already reported as wrong, or an action's lack of a value */
    TYPE_BOOL,
    TYPE_INTEGER,
    TYPE_REAL,     /* float or Q16.16, as `numbers` says */
    TYPE_DURATION, /* microseconds: an exact, signed integer until it is stored */
    TYPE_TICKS,    /* `30 ticks`: an integer that only a timer takes */
    TYPE_ENUM,
    TYPE_POINTER, /* to a record; or a `c_type` that ends in a star; or `null` */
    TYPE_OPAQUE,  /* any other `c_type` */
    TYPE_RECORD,
    TYPE_HANDLE, /* an opaque number */
    TYPE_ARRAY,
    TYPE_TEXT,
} TypeKind;

typedef struct Type {
    TypeKind kind;
    uint8_t bits; /* a declared integer: 8, 16 or 32. The result of arithmetic: 0 */
    bool is_unsigned;
    int64_t most; /* the `max` of a declared duration, or 0 */
    const Enum *enumeration;
    const char *c_type;         /* of what is opaque, or a pointer to that */
    const Record *record;       /* of a record, a pointer to one, or a handle */
    const struct Type *element; /* of an array */
    uint32_t count;
} Type;

static inline bool is_compound(Type type)
{
    return type.kind == TYPE_RECORD || type.kind == TYPE_ARRAY;
}

static inline bool is_time(Type type)
{
    return type.kind == TYPE_DURATION || type.kind == TYPE_TICKS;
}

static inline bool is_whole(Type type)
{
    return type.kind == TYPE_INTEGER || is_time(type);
}

/* One of the game's own. */
static inline bool is_foreign(Type type)
{
    return type.kind == TYPE_POINTER || type.kind == TYPE_OPAQUE;
}

/* What a declared integer holds. */
static inline int64_t greatest_of(Type integer)
{
    return ((int64_t)1 << (integer.bits - !integer.is_unsigned)) - 1;
}

static inline int64_t least_of(Type integer)
{
    return integer.is_unsigned ? 0 : -greatest_of(integer) - 1;
}

/* A real is held already rounded to a float or to fixed point. */
typedef struct {
    int64_t integer;
    double real;
    int64_t raw;       /* of a fixed-point real, which can have more digits than a double */
    const Expr *built; /* the EXPR_RECORD, EXPR_LIST or literal text; NULL for an empty one */
} Value;

enum { FIXED_ONE = 65536 };

static inline Value fixed_value(int64_t raw)
{
    return (Value){.real = (double)raw / FIXED_ONE, .raw = raw};
}

/* After checking, the operands of an operator have the kind of its result, except as noted. */
typedef enum {
    EXPR_NAME,     /* only before checking: `name`, which may be a dotted path */
    EXPR_CALL,     /* only before checking: `name(operands)` */
    EXPR_ARGUMENT, /* only before checking: operand 0, for a part's parameter `name` of `type` */
    EXPR_RANGE,    /* only before checking: `a..b` */
    EXPR_CHAIN, /* only before checking: `a < b < c`, as a, then `< b` and `< c` with one operand */

    EXPR_LITERAL, /* also an enum member, by index; `null`; and a text, in `name` */
    EXPR_EXTERN,  /* the game's constant that has this `name` in C */
    EXPR_CONSTANT,
    EXPR_TUNING, /* what the game has stored for `constant` */
    EXPR_VARIABLE,
    EXPR_FORMULA,
    EXPR_DT, /* a real, but in `total += dt` of a duration the exact step */
    EXPR_ELAPSED,
    EXPR_IN,     /* any of `units` is active */
    EXPR_LET,    /* evaluates operand 0 once, then is operand 1: the middle of `a < b < c`,
                    or a formula's argument */
    EXPR_BOUND,  /* operand 0 of `let` */
    EXPR_INDEX,  /* the candidate that `pick` is scoring */
    EXPR_TARGET, /* what `let`, the target of a compound assignment, holds beforehand */

    EXPR_FIELD,   /* `variable` of operand 0 */
    EXPR_ELEMENT, /* an array, an index */
    EXPR_POINTEE, /* the record that operand 0 points to */
    EXPR_RECORD,  /* its fields, which saturate */
    EXPR_LIST,    /* likewise an array's elements */

    EXPR_NOT,
    EXPR_AND, /* two operands or more */
    EXPR_OR,
    EXPR_IF, /* condition, then, else */

    EXPR_EQUAL, /* two operands of one kind */
    EXPR_NOT_EQUAL,
    EXPR_LESS,
    EXPR_LESS_EQUAL,
    EXPR_GREATER,
    EXPR_GREATER_EQUAL,

    EXPR_NEGATE,
    EXPR_ADD,
    EXPR_SUBTRACT,
    EXPR_MULTIPLY,     /* a duration or ticks, on either side, may be multiplied by an integer;
                          a duration also by a real */
    EXPR_DIVIDE,       /* real by real; or a duration by an integer (rounding down) or a real */
    EXPR_FLOOR_DIVIDE, /* integers; or a duration or ticks by an integer */
    EXPR_MODULO,       /* integers, durations or ticks */
    EXPR_MIN,          /* two operands or more */
    EXPR_MAX,
    EXPR_ABS,
    EXPR_CLAMP,
    EXPR_LERP, /* two reals or two durations, then a real */
    EXPR_REMAP,
    EXPR_FLOOR, /* of a real */
    EXPR_ROUND,
    EXPR_SQRT,
    EXPR_BIT_AND, /* of integers, like the next five */
    EXPR_BIT_OR,
    EXPR_BIT_XOR,
    EXPR_BIT_NOT,
    EXPR_SHIFT_LEFT,
    EXPR_SHIFT_RIGHT,

    EXPR_TO_REAL,  /* of an integer, or the seconds of a duration */
    EXPR_TO_BOOL,  /* of a pointer or a handle */
    EXPR_TO_TICKS, /* of an integer */

    EXPR_CURVE,
    EXPR_HOOK, /* operands have their parameters' kinds, and saturate when passed */
    EXPR_RANDOM,
    EXPR_RANDOM_INT, /* with durations or ticks, this is the range `a..b` */
    EXPR_CHANCE,     /* a real */
    EXPR_CHANCE_PER, /* a real, a duration */
} ExprKind;

/* Labels, for a `switch` that treats all of a group alike. */
// clang-format off
#define UNCHECKED_EXPRS \
    EXPR_NAME: case EXPR_CALL: case EXPR_ARGUMENT: case EXPR_RANGE: case EXPR_CHAIN
#define COMPARISON_EXPRS \
    EXPR_EQUAL: case EXPR_NOT_EQUAL: case EXPR_LESS: case EXPR_LESS_EQUAL: case EXPR_GREATER: \
    case EXPR_GREATER_EQUAL
#define CONDITION_EXPRS \
    COMPARISON_EXPRS: case EXPR_IN: case EXPR_NOT: case EXPR_AND: case EXPR_OR: \
    case EXPR_TO_BOOL: case EXPR_CHANCE: case EXPR_CHANCE_PER
#define ARITHMETIC_EXPRS \
    EXPR_NEGATE: case EXPR_ADD: case EXPR_SUBTRACT: case EXPR_MULTIPLY: case EXPR_DIVIDE: \
    case EXPR_FLOOR_DIVIDE: case EXPR_MODULO: case EXPR_MIN: case EXPR_MAX: case EXPR_ABS: \
    case EXPR_CLAMP: case EXPR_LERP: case EXPR_REMAP: case EXPR_FLOOR: case EXPR_ROUND: \
    case EXPR_SQRT
#define BIT_EXPRS \
    EXPR_BIT_AND: case EXPR_BIT_OR: case EXPR_BIT_XOR: case EXPR_BIT_NOT: case EXPR_SHIFT_LEFT: \
    case EXPR_SHIFT_RIGHT
#define ACCESS_EXPRS EXPR_FIELD: case EXPR_ELEMENT: case EXPR_POINTEE
// clang-format on

/* What an expression does or depends on, its operands and formulas included. */
typedef enum {
    EFFECT_READS = 1 << 0, /* a variable, the tuning, or which states are active */
    EFFECT_CALLS = 1 << 1, /* a hook, which may write any variable */
    EFFECT_DRAWS = 1 << 2,
    EFFECT_DT = 1 << 3, /* also `chance(p per ...)` */
    EFFECT_ELAPSED = 1 << 4,
    EFFECT_EXTERN = 1 << 5,                    /* a constant that only the C compiler knows */
    EFFECT_ACTS = EFFECT_CALLS | EFFECT_DRAWS, /* so it matters how often it is evaluated */
} Effect;

struct Expr {
    ExprKind kind;
    Span span;
    ExprList operands;
    const char *name;
    Unit *scope; /* where the names of states in it are looked up; NULL is the root */

    /* The parser gives a literal its type and value. The checker fills in the rest. */
    Type type;
    unsigned effects;
    uint32_t depth, size; /* levels and expressions in it, with its formulas written out */
    bool is_chained;      /* a comparison whose left side is the right side of the one before */
    bool has_argument;    /* it is or holds a part's argument, so other uses may differ */
    bool is_enclosed;     /* a formula's argument or result: a conversion applies to it whole */
    const char *call;     /* `apart(a, b)`, if it is such a call written out */
    const Expr *applied;  /* that call, as its `formula` and operands, if C may keep it a call */
    bool is_constant;
    Value value;
    double written; /* a real literal before rounding; or the microseconds of a duration's unit */
    union {
        const Constant *constant;
        const Variable *variable;
        const Formula *formula;
        const Curve *curve;
        const Hook *hook;
        const Expr *let;
        const Pick *pick;
        UnitList units;
    };
};

static inline bool is_access(const Expr *expr)
{
    return expr->kind == EXPR_FIELD || expr->kind == EXPR_ELEMENT || expr->kind == EXPR_POINTEE;
}

/* What a part was given for a parameter; any other expression itself. */
static inline Expr *as_given(const Expr *expr)
{
    return expr->kind == EXPR_ARGUMENT ? as_given(expr->operands.items[0]) : (Expr *)expr;
}
