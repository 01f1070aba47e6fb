/* The intermediate form: functions, as small trees of typed statements and expressions.
 *
 * It is structured, like the C that it becomes, but leaves C's own troubles to the printer. An
 * integer is exact and has a range in place of a width. A duration or a real is just a number, not
 * a struct. Nothing has its final name: a field points to its plan, and a local has only the word
 * that it would like. Expressions, and statements once built, never change, so trees share them. */
#pragma once

#include "base/map.h"
#include "model/ranges.h"
#include "plan/callbacks.h"
#include "plan/pending.h"

typedef struct IrExpr IrExpr;
typedef struct Stmt Stmt;
typedef struct Function Function;
typedef struct Module Module;
typedef LIST(const IrExpr) IrExprList;
typedef LIST(const Stmt) StmtList;
typedef LIST(Function) FunctionList;

/* ---- Types ---- */

typedef enum {
    IR_TYPE_VOID,
    IR_TYPE_BOOL,
    IR_TYPE_INTEGER,  /* stored in the narrowest type that has its range */
    IR_TYPE_DURATION, /* an integer of microseconds, stored as the game's `etho_time` */
    IR_TYPE_REAL,     /* under fixed point, its range is that of the raw value, which may be wide */
    IR_TYPE_ENUM,
    IR_TYPE_FOREIGN,   /* the game's own; `null` has no name */
    IR_TYPE_RECORD,    /* or a handle */
    IR_TYPE_REFERENCE, /* a pointer to a record, as a value of the language */
    IR_TYPE_STATUS,
    IR_TYPE_STATE,
    IR_TYPE_INDEX,
    IR_TYPE_SIZE,
    IR_TYPE_CHAR,
    IR_TYPE_AGENT,
    IR_TYPE_CROWD,
    IR_TYPE_TUNING,
    IR_TYPE_HOOKS,
    IR_TYPE_CONTEXT,
    IR_TYPE_MEMORY,
    IR_TYPE_FUNCTION, /* a pointer to one like `function` */
    IR_TYPE_RUNTIME,  /* one that the runtime's headers declare */
} IrTypeKind;

typedef struct {
    IrTypeKind kind;
    bool is_pointer, is_const;
    bool is_in_struct; /* set by the printer, where it declares a member */
    uint32_t count;    /* of an array, which is otherwise a pointer to its elements */
    Range range;
    union {
        const char *name;
        const Record *record;
        const Enum *enumeration;
        const Hook *task;
        const Function *function;
    };
} IrType;

/* ---- Names ---- */

/* What a function, a table or a private constant is called. The printer joins the agent's name
 * and the parts that are there, in this order: enemy + enter + walk + at + watch. Equal labels
 * stand for one thing. */
typedef struct {
    bool is_public; /* so it keeps its spelling; a private one gives way to others */
    bool is_upper;
    const char *verb;
    const Unit *unit;
    const Name *name;
    const Variable *variable;
    const Field *field;
    const char *link;
    const Unit *other;
    const Transition *transition; /* tells two that read alike apart; a reaction gives its words */
} Label;

/* Constants that count from zero. */
typedef LIST(const Label) Numbering;

/* ---- Tables ---- */

typedef struct {
    struct Table *table;
    const char *word;
    IrType type;
    IrExprList cells;
    bool is_read; /* or it is left out */
    bool is_idle; /* its cells number actions, and none of those does anything */
} Column;

typedef struct Table {
    Label label;
    const char *doc;
    LIST(Column) columns;
    StringList row_names; /* each may be NULL */
} Table;

/* What a piece of code needs or does. */
typedef enum {
    /* The implicit parameters. A function takes those that it uses, and calls pass them on. */
    USES_SELF = 1 << 0,
    USES_STEP = 1 << 1,
    USES_TUNING = 1 << 2,
    USES_HOOKS = 1 << 3,
    USES_CONTEXT = 1 << 4,
    USES_IMPLICIT = USES_SELF | USES_STEP | USES_TUNING | USES_HOOKS | USES_CONTEXT,

    USES_SELF_TO_TRACE = 1 << 5,
    USES_TRIGGERS = 1 << 6, /* it reads one that lasts a single tick, or its callees do */
    USES_LOCAL = 1 << 7,
    USES_FUNCTION = 1 << 8,
    USES_ASSIGNMENT = 1 << 9,
    USES_COMPARISON = 1 << 10,
} Use;

/* A parameter or a local variable. */
typedef struct {
    const char *word;         /* the name that it would like */
    const Variable *declared; /* what it is named after; without a word, a hook's parameter */
    Use implicit;             /* in place of a word: the implicit parameter that it is */
    IrType type;
    const IrExpr *length;  /* of an array, or NULL */
    const IrExpr *initial; /* or NULL */
    const char *comment;
    size_t index; /* in its function */
    bool is_temporary, is_used;
} Local;
typedef LIST(Local) LocalList;

/* ---- Expressions ---- */

typedef enum {
    IR_CONSTANT, /* a real, or the one value in its type's range */
    IR_TEXT,
    IR_RUNTIME_NAME, /* such as ETHO_NOBODY */
    IR_EXTERN,       /* a constant of the game's */
    IR_NAME,         /* a table, or a constant that numbers something */
    IR_HOOK_ROW,     /* the callback's place among the names of hooks */

    IR_LOCAL,
    IR_IMPLICIT,
    IR_VARIABLE,     /* of the blackboard */
    IR_FIELD,        /* of `self`, or of the agent that is operand 0 */
    IR_SLOT,         /* whichever of its fields is in use */
    IR_FIELD_OFFSET, /* of the field's lowest byte */
    IR_HOOK_POINTER, /* the function's place in the game's table */
    IR_TUNED,        /* a field of the tuning; with an operand, the x of that row of a curve */

    IR_MEMBER, /* the `variable` of a record, or of one that is pointed to */
    IR_CELL,   /* in the row that is operand 0; with further operands, a call of that hook */
    IR_ELEMENT,
    IR_ADDRESS,
    IR_DEREFERENCE,
    IR_SIZE_OF,
    IR_CAST,
    IR_RAW,  /* the integer that a fixed-point number is */
    IR_LIST, /* the first values of an array or a struct */

    IR_NOT,
    IR_AND, /* two operands or more */
    IR_OR,
    IR_COMPARE,
    IR_CHOICE, /* condition, then, else */
    IR_ARITHMETIC,
    IR_SATURATE, /* at `limits` */

    IR_CALL, /* with an operand for each parameter, implicit ones too */
    IR_RUNTIME_CALL,
    IR_ASSIGN, /* converts to the type of operand 0 */
    IR_UPDATE, /* `+=` and its like */
    IR_COUNT,  /* `++` or `--` */
    IR_DISCARD,
    IR_SEQUENCE, /* evaluates each operand in turn, and is the last */
} IrKind;

/* As in the language: exact on integers, and a zero divisor gives 0. */
typedef enum {
    OP_NEGATE,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY, /* where a real scales a duration, the real comes second */
    OP_DIVIDE,   /* integers round down */
    OP_SPLIT,    /* the same for a duration, which a zero divisor makes endless */
    OP_MODULO,
    OP_MIN,
    OP_MAX,
    OP_ABS,
    OP_CLAMP,
    OP_LERP,
    OP_REMAP,
    OP_FLOOR,
    OP_ROUND,
    OP_RANDOM, /* operand 0 is the address of the stream */
    OP_TO_REAL,
    OP_TO_SECONDS,
    OP_SQRT,
    OP_BIT_AND,
    OP_BIT_OR,
    OP_BIT_XOR,
    OP_BIT_NOT,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
} Operation;

struct IrExpr {
    IrKind kind;
    uint16_t uses; /* its operands' too */
    bool is_known; /* its value is the one in its type's range, and it has no effect */
    IrType type;
    IrExprList operands;
    union {
        struct {
            double real;
            union {
                const Constant *named; /* by the author, or NULL */
                const Unit *unit;      /* of a state, or NULL for none */
            };
            uint32_t rate; /* of a real that reads best as 1 / rate, or 0 */
        } constant;
        struct {
            int by;
            bool gives_old;
        } count;
        struct {
            const Name *name;
            const char *part; /* of a curve: `count` or `rows` */
        } tuned;
        const char *text;
        const Label *label;
        const Callback *callback;
        Local *local;
        Use implicit;
        const Variable *variable;
        const Field *field;
        const Slot *slot;
        const Column *column;
        Function *function;
        Relation relation;
        Operation operation;
        Range limits;
    };
};

/* ---- Statements ---- */

typedef enum {
    STMT_EVALUATE,
    STMT_RUN, /* the call of a routine, which may yet be inlined */
    STMT_DECLARE,
    STMT_TRACE, /* `value` lists what is reported */
    STMT_REMARK,
    STMT_IF,
    STMT_SWITCH, /* on `value`. An arm goes on into the next unless it breaks or returns */
    STMT_LOOP,   /* one arm, while its test is true */
    STMT_BREAK,
    STMT_RETURN,
} StmtKind;

typedef enum {
    TRACE_TICK,
    TRACE_END,
    TRACE_ENTER,
    TRACE_VISIT,
    TRACE_RESULT,
    TRACE_REFUSE,
    TRACE_ABORT,
    TRACE_ABORT_INSIDE,
    TRACE_TAKE_OVER,
    TRACE_PASS_OVER,
    TRACE_PREFER,
    TRACE_SCORE,
    TRACE_SCORES,
    TRACE_FIRE,
    TRACE_LEAVE,
    TRACE_CALL,
    TRACE_ANSWER,
    TRACE_ANSWERS,
    TRACE_OVERFLOW,
} TraceEvent;

/* Where a line of C comes from. */
typedef struct {
    const Span *span;
    const Unit *unit;
} Origin;

typedef struct {
    const IrExpr *test; /* NULL for `else` and for `default` */
    StmtList body;
    const char *comment;
    Origin origin;
} Arm;

struct Stmt {
    StmtKind kind;
    TraceEvent event;
    const IrExpr *value;
    const char *comment;
    Origin origin; /* of one with arms: that of its end */
    LIST(Arm) arms;

    const Local *local;    /* that is declared, also by a loop */
    const IrExpr *advance; /* after each round of a loop, or NULL */
    bool tests_last;
};

/* ---- Functions ---- */

/* Statements being built: a function's body, or a piece that will be put into one. */
typedef struct {
    Module *module;
    const Plan *plan;
    const Model *model;
    Function *function;
    StmtList statements;
    Origin origin;           /* of the statements to come */
    struct OpenStmt *open;   /* the `if`, `switch` or loop that they go into, or NULL */
    const struct Fork *fork; /* if all that it does is choose by a lane */
} Block;

typedef enum {
    LINKAGE_PRIVATE,
    LINKAGE_PUBLIC,
    LINKAGE_HEADER,     /* public, and defined there */
    LINKAGE_FOR_HEADER, /* declared there, but only for such a function to call */
    LINKAGE_GAME,       /* the game defines it */
    LINKAGE_TABLE,      /* the game puts it in its table of hooks */
} Linkage;

/* The order of the .c file. */
typedef enum {
    SECTION_CURVES,
    SECTION_HOOKS,
    SECTION_RECORDS,
    SECTION_FORMULAS,
    SECTION_ROWS,
    SECTION_EVENTS,
    SECTION_ENTERING,
    SECTION_LEAVING,
    SECTION_DECIDING,
    SECTION_ACTING,
    SECTION_FUSED,
    SECTION_TIME,
    SECTION_TICK,
    SECTION_PHASES,
    SECTION_INTERFACE,
    SECTION_RESUMING,
    SECTION_SLEEPING,
    SECTION_CROWDS,
    SECTION_TRACING,
    SECTION_SAVING,
} Section;

typedef enum { HINT_NONE, HINT_INLINE, HINT_KEEP_APART } Hint;

struct Function {
    size_t id;
    Label label;
    const Callback *callback; /* that it is, or that it leads to */
    Linkage linkage;
    Section section;
    const Unit *unit;
    const char *doc;
    bool may_inline;  /* in its caller, if it has only one */
    bool is_hot;      /* worth a copy in each caller, with all that only it calls */
    bool is_rare;     /* so a compiler should keep it out of its callers */
    bool only_reads;  /* the agent */
    bool names_slots; /* in place of timers, as its code serves many states */
    unsigned given;   /* implicit parameters that it takes whether or not it uses them */

    IrType returns;
    LocalList parameters;
    LocalList declarations; /* at its top */
    LocalList locals; /* those two and what its statements declare, less implicit parameters */
    Block body;

    /* Once it is finished. */
    unsigned uses;
    size_t length; /* in lines, near enough */
    bool has_return;
    const IrExpr *call;   /* as a routine, which all its callers share */
    FunctionList callees; /* the private ones, once for each call */

    /* Once the functions are arranged. */
    struct {
        size_t order, callers;
        size_t callers_in_tick; /* those that are not copies for crowds */
        size_t weight;          /* lines, with all that a compiler would inline */
        bool is_inlined;
        Hint hint;
    } placement;
};

/* A hook whose calls a trace reports. */
typedef struct {
    const Callback *callback;
    const Function *callee; /* what the logic calls: the game's function, or one that leads to it */
    const Function
        *wrapper; /* that stands in for it; NULL if a name and a status are all to report */
} TracedHook;

/* What ETHO_TRACE adds. */
typedef struct {
    LIST(const TracedHook) hooks;
    LIST(const Enum) enums; /* whose members are reported by name */
    const Function *is_active, *state_name;
    const Function *read;        /* the blackboard; NULL if that is empty */
    const Function *read_timers; /* NULL if there are none */
    size_t variable_count, timer_count;
} Tracing;

/* The functions of NAME_save.c. */
typedef struct {
    const Function *get_bits, *set_bits; /* NULL if no bit-field is saved */
    const Function *reset;
    FunctionList calls; /* the game's */
} Saving;

/* All the functions of one agent. */
struct Module {
    Arena *arena;
    const Plan *plan;
    FunctionList functions; /* each that is finished and not empty, by id */

    FunctionList entry_points; /* the public calls, which lead to all the logic */
    FunctionList curves;
    LIST(const Numbering) numberings;
    Function **hooks;  /* by callback: the game's function */
    Function *missing; /* the game's, under the registered binding */

    Function *init, *in;
    Function *leave_dropped;           /* under `--live` */
    int64_t crowd_shift, crowd_groups; /* with `crowd`: as in etho_crowd.h */
    Tracing tracing;
    Saving saving;

    /* What has been built on demand, so that each is built once. */
    struct BuiltRoutine **routines; /* by unit */
    Function **indirect_calls;      /* by callback */
    Map shared;
    IrExpr **states, *implicits[USES_IMPLICIT + 1], *truths[2];
    Local *parameters[2][USES_IMPLICIT + 1]; /* the implicit ones, by whether they are const */
    const Block *nothing;                    /* stands for every routine that is empty */
    Function *spare;                         /* the room of one, for the next function */
};
