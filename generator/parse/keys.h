/* Each key of the language is described once, in tables of these types. The parser's checks, its
 * "did you mean" and the JSON Schema all come from them, and the reference is tested against them.
 */
#pragma once

#include "read/document.h"

typedef struct Shape Shape;

typedef enum {
    SCALAR_NONE, /* the shape takes no scalar */
    SCALAR_TEXT, /* any, the empty one too */
    SCALAR_CODE, /* a name, a number, an expression or an action: any that is not empty */
    SCALAR_NAME, /* an identifier, in any script */
    SCALAR_C_NAME,
    SCALAR_BOOL,
    SCALAR_WORD, /* one of `words` */
} ScalarKind;

/* What a scalar names, or the keys of a mapping with `values`. Editors complete from it. */
typedef enum {
    REFERS_BY_KIND, /* SCALAR_CODE is an expression, and SCALAR_NAME declares its name */
    REFERS_NOTHING,
    REFERS_VALUE,  /* an expression, for the keys of a mapping */
    REFERS_ACTION, /* a call, an assignment or a `raise` */
    REFERS_TASK,
    REFERS_HOOK,
    REFERS_VARIABLE,
    REFERS_TRIGGER,
    REFERS_TYPE,
    REFERS_STATE,
    REFERS_CHILD, /* a state of this machine */
    REFERS_UNIT,  /* a state or a named node */
    REFERS_PART,
    REFERS_PARAMETER, /* of the part that is used */
    REFERS_PHASE,
    REFERS_TUNABLE, /* a tuning value or a curve */
    REFERS_PRESET,
} Referent;

typedef struct {
    const char *name;
    const Shape *shape;
    const char *description;
    unsigned places; /* where several shapes share a table: those that take this key. 0 is all */
    bool is_required;
} Key;

/* What may be written somewhere: any of a scalar, a list and a mapping that it describes. */
struct Shape {
    const char *title; /* completes "expected ...", such as "a transition" */
    ScalarKind scalar;
    const char *const *words; /* ends with NULL; beside SCALAR_CODE, those that are no expression */
    const Shape *items;       /* a list of these */
    const Shape *values;      /* a mapping from names that the author chooses to these */
    ScalarKind names;         /* what those must be; by default anything */
    const Key *keys;          /* a mapping with these keys; ends with a zeroed one */
    unsigned place;
    const char *advice; /* for a wrong value, where the general advice is poor */
    Referent refers;
    bool null_is_a_value; /* and not a list of none */
};

/* Whether what it `refers` to are the keys of a mapping. A record's value is first of all a value.
 */
static inline bool names_its_keys(const Shape *shape)
{
    return shape->values && !shape->null_is_a_value;
}

extern const Shape text_shape, number_shape, bool_shape, c_name_shape;

/* Checks a value and all inside it, and gives it back without what does not fit. Whatever was
 * wrong, or lost an entry, `is_broken`. */
const Yaml *conform(Arena *arena, Diagnostics *diagnostics, const Yaml *value, const Shape *shape);

/* The table's entry, whether or not the shape takes it, or NULL. */
const Key *find_key(const Shape *shape, const char *name);

/* False for NULL. */
bool takes_key(const Shape *shape, const Key *key);

/* For values that conform. An absent value gives false, or the first word. */
bool read_bool(const Yaml *value);
int read_word(const Yaml *value, const char *const *words);

/* ---- language.c ---- */

/* Every key of a definition: where it may stand, what it takes and what it means. */
extern const Shape definition_shape, included_shape, state_shape, node_shape;

StringList built_in_types(Arena *arena);

/* ---- scalars.c ---- */

/* Whether a scalar is of the kind that its place wants. */

/* Each reports what is wrong. */
bool check_scalar(Diagnostics *diagnostics, const Yaml *scalar, const Shape *shape);
bool check_name(Diagnostics *diagnostics, const Yaml *scalar);

/* `a, b or c` */
const char *list_choices(Arena *arena, StringList choices);

/* ---- stray_keys.c ---- */

/* Keys that a mapping's shape does not take, and what their author probably meant. */
typedef struct {
    size_t count;     /* of the entries that the mistake accounts for */
    const Key *meant; /* if the key is only misspelt */
    bool holds_names; /* they seem to be declarations or states */
} Strays;

/* Reports the entry at `index`. One slip of indentation can put those after it astray as well. */
Strays report_stray_keys(Diagnostics *diagnostics, const Yaml *map, size_t index,
                         const Shape *shape);
