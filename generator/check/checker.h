/* What the parts of the checker share. An expression that is wrong gets TYPE_NONE, and so, without
 * a further message, does all that contains it. */
#pragma once

#include "base/map.h"
#include "check/check.h"
#include "model/model.h"

typedef enum {
    SYMBOL_CONSTANT,
    SYMBOL_VARIABLE,
    SYMBOL_FORMULA,
    SYMBOL_CURVE,
    SYMBOL_HOOK,
    SYMBOL_ENUM,
    SYMBOL_MEMBER,
    SYMBOL_PHASE,
    SYMBOL_TYPE,
} SymbolKind;

typedef enum { PROGRESS_NONE, PROGRESS_CHECKING, PROGRESS_CHECKED } Progress;

typedef struct Symbol {
    SymbolKind kind;
    const Name *name;
    union {
        Constant *constant;
        Variable *variable;
        Formula *formula;
        Curve *curve;
        Hook *hook;
        Record *record;
        Enum *enumeration; /* of a member too */
    };
    size_t index;              /* of a member */
    const struct Symbol *twin; /* a member of another enum with the same name */
    Progress progress;         /* of a constant, formula or curve */
    bool is_used;
} Symbol;

struct Checker {
    Arena *arena;
    Diagnostics *diagnostics;
    const Model *model;

    /* A variable, an action and an enum may share a name, since their places tell them apart. */
    Map values;        /* constants, variables and formulas */
    Map functions;     /* curves and hooks */
    Map enums, phases; /* the first has all types */
    Map members;       /* as `calm` and as `mood.calm` */
    LIST(Symbol) symbols;

    Map units; /* see paths.c */
    Map paths;

    LIST(Symbol) defining; /* the constants, formulas and curves that wait for each other */
    unsigned depth;
    bool is_in_phase;
    const Expr *target; /* of the assignment that is being checked */
    size_t terms;
    size_t copies; /* terms made by writing out calls of formulas */

    /* The parser dropped something, so what seems to be missing may only be misspelt. */
    bool is_incomplete;
    bool is_in_preset; /* where a tuning value stands for its default */
};

static const Type BOOL_TYPE = {.kind = TYPE_BOOL};
static const Type INTEGER_TYPE = {.kind = TYPE_INTEGER};
static const Type REAL_TYPE = {.kind = TYPE_REAL};
static const Type DURATION_TYPE = {.kind = TYPE_DURATION};
static const Type ANY_TYPE = {.kind = TYPE_NONE};

/* ---- types.c ---- */

/* Giving a checked expression its type, and turning it into another. */
static inline bool is_wrong(const Expr *expr)
{
    return expr->type.kind == TYPE_NONE;
}

/* Marks it as reported, and returns it. */
Expr *give_up(Expr *expr);

/* Completes an expression whose operands are done: its type, effects, size and constant value. */
Expr *settle(Checker *checker, Expr *expr, Type type);

/* C has no literal for what is not finite. */
Expr *require_finite(Checker *checker, Expr *expr);

/* A settled expression with the place of `like`. `second` may be NULL. */
Expr *make_expr(Checker *checker, ExprKind kind, const Expr *like, Type type, Expr *first,
                Expr *second);

/* Reports it if that cannot be done. It never changes `expr`. */
Expr *convert(Checker *checker, Expr *expr, Type wanted);

/* Whether a value of one type can be stored as the other as it is. */
bool is_assignable(Type from, Type to);

/* `a whole number`, `a duration`, ``a `mood` `` */
const char *type_phrase(Arena *arena, Type type);

/* An expression as a message quotes it: a long one is cut short. */
const char *quote_expr(Arena *arena, const Expr *expr);

/* ---- fold.c ---- */

/* Works out constants with the runtime's own code, so that they are what the agent would compute.
 */

/* For a checked expression without effects. */
Value fold(Numbers numbers, const Expr *expr);

/* The nearest real that an expression can hold. */
Value real_value(Numbers numbers, double exact);

/* A field or an element of a constant, as it is stored. */
Value fold_part(Numbers numbers, Type type, Value whole, size_t index);

/* ---- symbols.c ---- */

/* The declared names. */

/* Enters all that the model declares, and reports names that clash. */
void declare_symbols(Checker *checker);
Symbol *declare_hook(Checker *checker, Hook *hook);

/* Marks what it finds as used. NULL if there is none. */
Symbol *use_symbol(const Map *names, const char *name);

/* Tells an editor that the span starts with the symbol's name. It does nothing for NULL. */
void observe_symbol(const Checker *checker, Span span, const Symbol *symbol);

static inline bool has_parameters(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_FORMULA && symbol->formula->params.count > 0;
}

/* `constant`, `trigger`, `task` */
const char *symbol_noun(const Symbol *symbol);

/* Reports that `name` is declared, but as something other than `wanted`. */
Diagnostic *report_misuse(Checker *checker, const Symbol *symbol, Span span, const char *wanted);

/* The same for an EXPR_VARIABLE, which may be a part's and so have no symbol. */
Diagnostic *report_variable_misuse(Checker *checker, const Expr *expr, const char *wanted);

/* Reports that there is no such `noun`, and suggests among `more` and the symbols of the kinds,
 * which are given as bits. */
Diagnostic *report_unknown(Checker *checker, const char *noun, const char *name, Span span,
                           unsigned kinds, StringList more);

/* ---- paths.c ---- */

/* Finds states and named nodes by name or dotted path: the nearest one, else the only one.
 *
 * Names are lexical. A part looks among its own first, then among those of the text that uses it.
 * An argument does not see the names of the part that it is given to. */

/* A path where it is written. */
typedef struct {
    const char *path;
    Span span;
    const Unit *from;
    bool is_argument; /* it stands in the `with` of `from` */
} Mention;

void index_units(Checker *checker);

/* The state that `to:` names, or a node if no state has the name. NULL after a mistake. */
Unit *find_target(Checker *checker, Mention mention);

/* What `in()` names: each use, for something in a part that is seen from outside. */
UnitList find_watched(Checker *checker, Mention mention);

/* A machine's own child, or NULL. It reports nothing. */
Unit *find_child(Checker *checker, const Unit *machine, const char *name);

/* Tells an editor what each step names, of a path that has led to the unit. */
void observe_path(const Checker *checker, const char *path, Span span, const Unit *unit);

bool is_unit_name(const Checker *checker, const char *name);

/* ---- expression.c, names.c and operations.c ---- */

/* Checking expressions. Each function takes one that is only parsed, and gives the checked one. */

/* Whatever its type is. The hint only settles which enum a bare member belongs to. */
Expr *check_expr(Checker *checker, Expr *expr, Type hint);

/* A name or a call (names.c). */
Expr *check_reference(Checker *checker, Expr *expr, Type hint);
Expr *check_call(Checker *checker, Expr *call);
Expr *check_hook_call(Checker *checker, Expr *call, const Hook *hook);

/* Checks a call's operands against the parameters of a hook or a formula. False if their number is
 * wrong. */
bool check_arguments(Checker *checker, Expr *call, VariableList params, Span declared);

/* How far its meaning depends on the type of what it is compared with. */
typedef enum { DOUBT_NONE, DOUBT_MEMBER, DOUBT_AMBIGUOUS } Doubt;
Doubt doubt_about(const Checker *checker, const Expr *expr);

/* The value of a constant or formula, which is checked when it is first needed. */
const Expr *check_definition(Checker *checker, Symbol *symbol, Span use);

/* Likewise works out a curve's numbers, and fits it. False after a mistake in them. */
bool check_curve(Checker *checker, Symbol *symbol, Span use);

/* An operator or a built-in function (operations.c). */
Expr *check_operation(Checker *checker, Expr *expr, Type hint);

/* Makes a `let` that evaluates the value once, and gives an expression that reads it. */
Expr *bind_once(Checker *checker, Expr *value, Expr **let);

/* Completes it with the expression that does the reading. Without a `let` that is all. */
Expr *close_let(Checker *checker, Expr *let, Expr *body);

/* For an expression that is already checked. */
Expr *require_constant(Checker *checker, Expr *expr);

/* A constant that fits the type, or one of the game's. One element stands for all of an array. */
Expr *check_default(Checker *checker, Expr *expr, Type type);
/* A duration or a count of ticks that a timer can hold. */
Expr *check_timer(Checker *checker, Expr *expr);

/* ---- formulas.c ---- */

/* Formulas with parameters. The value is checked once, and copied to each call with the arguments
 * put in, so later stages see plain expressions. */
bool calls_formula(const Checker *checker, const Expr *call);
Expr *check_formula_call(Checker *checker, Expr *call);

/* A parameter in the value of its formula. */
Expr *check_parameter(Checker *checker, Expr *bound);

/* ---- records.c ---- */

/* Fields, elements, and the records and arrays that expressions make. */

/* Whether a name such as `home.x` starts with a value. If so it becomes that field. */
bool becomes_field(Checker *checker, Expr *name);

Expr *check_field(Checker *checker, Expr *field);
Expr *check_element(Checker *checker, Expr *element);

void report_unknown_field(Checker *checker, const Record *record, const char *name, Span span);
/* `[1, 2]`, where the hint is the array that it is for. */
Expr *check_list(Checker *checker, Expr *list, Type hint);

/* `vec2(1, 2)` */
Expr *check_construction(Checker *checker, Expr *call, const Record *record);

/* A variable, a field or an element. */
Expr *check_place(Checker *checker, Expr *place);

/* Likewise, and reports a trigger or anything else that cannot be written. The span may be NULL. */
Expr *check_target(Checker *checker, Expr *place, const Span *assignment);

Expr *check_out_argument(Checker *checker, Expr *argument, const Variable *parameter);

void check_pick(Checker *checker, Pick *pick);

/* ---- actions.c ---- */

/* Actions, and the calls of tasks. */

/* Hooks that are used without a declaration are added to the model. */
void check_actions(Checker *checker, Model *model, ActionList actions);
Expr *check_task(Checker *checker, Model *model, Expr *call);

/* A name that has to be a variable, as an EXPR_VARIABLE. */
Expr *check_variable(Checker *checker, Expr *name);

/* ---- transitions.c ---- */

/* Where transitions may lead, and how machines start. */

/* Resolves its target and checks its form. Its expressions are not looked at. */
void check_transition(Checker *checker, Transition *transition);

/* Likewise for the entries of `initial`. A machine without any gets its first child. */
void check_initial(Checker *checker, Unit *machine);

/* ---- tuning.c ---- */

/* Tuning values, tunable curves and their presets. */

/* It comes before all that reads the tuning. If a preset is baked, it leaves only constants and
 * plain curves behind. */
void check_tuning(Checker *checker, Model *model);

/* Makes `name` a reading of the game's tuning. */
Expr *refer_to_tuning(Checker *checker, Expr *name, const Constant *constant);
