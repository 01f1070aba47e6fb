/* The back end, as the commands and the tools see it.
 *
 *     model --plan--> plan --lower--> intermediate form --print--> what the templates lay out
 *
 * Each step is made when something first needs it, so a mere check pays only for the names. */
#pragma once

#include "base/diagnostics.h"
#include "base/map.h"
#include "c/listing.h"
#include "model/model.h"

#include <jansson.h>

typedef struct Program Program;

/* Reports what only C or a save can get wrong, such as two things with one C name. Nothing else
 * may be asked of a program that has such an error. */
Program *program_of(Arena *arena, Diagnostics *diagnostics, const Model *model);

/* For agents that are generated together, before anything else is asked of any. Reports the names
 * that clash with those of the programs that have joined `run`, which starts empty. */
void program_join_run(Program *program, Diagnostics *diagnostics, Map *run);

const Model *program_model(const Program *program);

/* What the agent's files and public names begin with. */
const char *program_agent(const Program *program);

/* Warns where a save of `old` would not load exactly. Both must have `saves`. */
void program_compare_saves(const Program *program, const Program *old, Diagnostics *diagnostics);

/* ---- For the templates. The caller owns each result. ---- */

/* With `line_directives`, each statement says which line of YAML it comes from. */
json_t *program_variables(Program *program, bool line_directives);

/* The same, as the only use of the program's code, whose memory is then given back. */
json_t *program_take_variables(Program *program, bool line_directives);

/* Under `--live`: adds `live` to those, and gives the place in the YAML of each of its `links`. */
typedef LIST(const Span) LinkSpans;
LinkSpans program_add_live_variables(Program *program, json_t *variables);

/* The bytes that a live agent keeps for its own fields, unless it is told otherwise. */
size_t program_usual_room(Program *program);
/* Afterwards: what they held that the dialect cannot. */
void program_report_dialect(const Program *program, Diagnostics *diagnostics);

json_t *program_stub_variables(Program *program);

/* What `etho describe` prints. */
json_t *program_description(Program *program);

/* ---- About the C ---- */

/* The names of the functions that the header offers the game. */
StringList program_calls(Program *program);

/* A member of the agent's struct, or of its blackboard. */
typedef struct {
    const char *path;  /* bb.distance */
    const char *cause; /* in the author's words */
    unsigned bits;     /* of a bit-field, or 0 */
} AgentMember;
typedef LIST(const AgentMember) AgentMemberList;

/* The blackboard's come first. */
AgentMemberList program_members(Program *program);

/* The functions of NAME.c that hold its logic, in their order. */
PrintedFunctionList program_functions(Program *program);

/* The constant by which those functions report it to a trace. */
const char *program_transition(Program *program, const Transition *transition);

/* The plan and the intermediate form, for people who work on etho. */
const char *program_dump(Program *program);

/* ---- For C that stands in for the game ---- */

typedef struct {
    const Hook *hook;
    const char *name; /* in the YAML's spelling, with `_abort` for that of a task */
    bool is_abort;
    const char *function, *prototype, *returns;
    const char *field; /* in the table of hooks */
} GameFunction;
typedef LIST(const GameFunction) GameFunctionList;

GameFunctionList program_hooks(Program *program);

/* What hooks call the agent that they are given. */
const char *program_self(Program *program);

const char *program_phase(Program *program, const Name *phase);
const char *program_preset(Program *program, const Preset *preset);

/* Where these lie in the agent: `bb.ammo`; and what is not zero while a trigger is true. */
const char *program_variable(Program *program, const Variable *variable);
const char *program_trigger(Program *program, const Variable *trigger);

const char *program_raise(Program *program, const Variable *event);

/* What C calls a type, a field of a record, and a parameter of a hook. */
const char *program_type(Program *program, Type type);
const char *program_field(Program *program, const Record *record, const Variable *field);
const char *program_parameter(Program *program, const Hook *hook, const Variable *parameter);
/* NULL if the agent draws no random numbers. */
const char *program_random_stream(Program *program);

/* A value as the game would write it. */
const char *program_literal(Program *program, Type type, Value value);

/* Adds a public function that gives the value of an expression checked at the root, and returns its
 * name. It takes what NAME_stop takes. The expression must not read the time or draw. Probes come
 * before any question that needs all the functions. */
const char *program_add_probe(Program *program, const Expr *expr);
