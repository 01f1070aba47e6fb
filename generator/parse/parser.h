/* What the files of the parser share. They work on documents that conform to the language's shapes,
 * in which a wrong value has become an empty scalar that `is_broken`. */
#pragma once

#include "base/map.h"
#include "model/model.h"
#include "parse/keys.h"
#include "parse/parse.h"
#include "read/document.h"

typedef struct Part Part;
typedef struct Expansion Expansion;
typedef LIST(const Yaml) YamlList;

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    Model *model;
    Map enums, records, curves, parts;
    Map declared; /* every name in a declaration */
    YamlList files;
    LIST(Part) part_list;
    Yaml replaced_parts;         /* by `extends` */
    size_t values, bytes, terms; /* spent of the limits */
    bool has_lost_names;         /* after a mistake: checking would only blame those who use them */
    bool is_past_limit;          /* nothing more is made */
} Parser;

/* A value, and the use of a part whose arguments it sees (NULL outside parts). */
typedef struct {
    const Yaml *value; /* NULL for an absent key */
    const Expansion *in;
} Written;

/* A value that is there and was not reported. */
static inline bool is_sound(const Yaml *value)
{
    return value && !value->is_broken;
}

/* ---- values.c ---- */

/* A mapping's value for the key, and the key itself. */
Written value_in(Written map, const char *key);
Written key_in(Written map, const char *key);

/* The items of a list, a lone value, or nothing for an absent or broken one. */
YamlList items_of(Parser *parser, const Yaml *value);

/* Of `x: float` and `x: {type: float}`, the `float`. */
const Yaml *short_or_long(const Yaml *value, const char *key);

/* The text of a sound value, or NULL. */
const char *text_of(const Yaml *value);
StringList texts_of(Parser *parser, const Yaml *value);

/* `details` may have `doc`, `c_name` and `was`. */
Name parse_name(Parser *parser, const Yaml *name, const Yaml *details);

Span span_in(const Yaml *value, const Expansion *in);
void report_conflict(Parser *parser, Written key, Written other_key, const char *help);

/* Refuses the definition, once. */
void pass_limit(Parser *parser, Span span, const char *what, int limit);

/* Counts a file, or one more use of a part, toward the limits. False once they are passed. */
bool spend_on(Parser *parser, const Yaml *value, Span span);

/* ---- includes.c ---- */

/* The definition and all that it extends and includes, each after its own includes. Empty if some
 * are lost. */
YamlList load_files(Parser *parser, const Yaml *definition, StringList folders);

/* ---- extends.c ---- */

/* Puts the definition's own declarations in the place of those that they replace, and gives it with
 * the behaviour of its base, which is the last of `inherited`. */
const Yaml *extend(Parser *parser, YamlList inherited, const Yaml *own);

/* ---- libraries.c ---- */

void parse_libraries(Parser *parser, YamlList files);

/* Gives hooks and types to the libraries that declare them. */
void share_declarations(Parser *parser);

/* A hook without a declaration belongs to a library that calls it. */
void note_call(Parser *parser, const Expr *call);

/* ---- target.c ---- */

void parse_target(Parser *parser, const Yaml *root, const ParseOptions *options);

/* ---- c_text.c ---- */

/* Headers come first: without any, only the types that C itself has can be named. */
void parse_c_headers(Parser *parser, YamlList files);
void parse_context(Parser *parser, YamlList files);
Type parse_c_type(Parser *parser, const Yaml *scalar);

/* ---- declarations.c ---- */

void parse_declarations(Parser *parser, YamlList files);

/* Parameters or fields. What is stored cannot be a text. */
VariableList parse_variables(Parser *parser, const Yaml *map, bool are_stored);

/* ---- records.c ---- */

/* The names of all come before the fields of any. */
void add_record(Parser *parser, const Yaml *name, const Yaml *details);
void complete_records(Parser *parser, YamlList files);

/* Makes a blackboard entry an event, whose values then follow it there. */
void add_event(Parser *parser, Variable *event, const Yaml *details);
void parse_queue(Parser *parser, const Yaml *root);

/* ---- types.c ---- */

/* Reports a name that no type of the author's can have. */
bool check_type_name(Parser *parser, const Yaml *name);

/* A whole number, or a constant that is just one. After a mistake it is `least`. */
int64_t parse_whole(Parser *parser, const Yaml *scalar, int64_t least, int64_t most);

/* For a type that is stored. */
Type refuse_text(Parser *parser, Type type, const Yaml *written);

/* Whether the text names a type; `trigger` and `event` give bool. */
bool find_type(const Parser *parser, const char *name, Type *type);

/* Close to a built-in type's name, and the name of nothing else. */
bool is_misspelt_type(const Parser *parser, const char *text);

/* From a type's name, or from a mapping with `type` or `c_type`, and perhaps `count`. */
Type parse_type(Parser *parser, const Yaml *value, bool may_be_trigger);

/* Fills in a blackboard entry or a part's variable. */
void parse_variable(Parser *parser, Variable *variable, Written name, const Yaml *details,
                    Unit *scope);

/* ---- curve.c ---- */

extern const Shape curve_shape, preset_entry_shape;

/* For a value that conforms to the shape. After a mistake the curve has no keys. */
Curve *parse_curve(Arena *arena, Diagnostics *diagnostics, Name name, const Yaml *value);

/* ---- tuning.c ---- */

void add_tuning(Parser *parser, const Yaml *name, const Yaml *details);
void parse_presets(Parser *parser, YamlList files);

/* ---- code.c ---- */

/* With arguments put in. NULL for an absent value; a literal without a type after a mistake. */
Expr *parse_code(Parser *parser, Written written, Unit *scope);
/* Likewise, where the index of a `pick` is a name. */
Expr *parse_score(Parser *parser, Written written, Unit *scope, const Pick *pick);

/* The `a` of the name `a.b`, unless that is a member of an enum. Otherwise NULL. */
const char *head_of_path(const Parser *parser, const Expr *expr);
Expr *reported_expr(Parser *parser, Span span);
ActionList parse_actions(Parser *parser, Written written, Unit *scope);

/* Whether an expression is just that word, also as an argument. */
bool is_word(const Expr *expr, const char *word);

/* ---- transitions.c ---- */

/* Each adds to the unit's list. */
void parse_transitions(Parser *parser, Written list, Unit *unit);
void parse_initial(Parser *parser, Written initial, Unit *unit);

/* ---- units.c ---- */

Unit *parse_root(Parser *parser, const Yaml *root, Name name);

/* Finds the mistakes in a part that nothing uses, and keeps nothing of it. */
void try_part(Parser *parser, Part *part);
