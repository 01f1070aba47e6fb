/* The names that are no part of the interface: those of static functions and tables, of the agent's
 * own fields, and of locals. Each gives way, with a number, to whatever has its name already. */
#pragma once

#include "c/names.h"
#include "ir/ir.h"

/* Names what the module has gained since it was last asked. */
void name_module(Names *names, const Module *module);

const char *function_name(const Names *names, const Function *function);

/* Of a table or a constant. It is chosen at the first use. */
const char *label_name(Names *names, Label label);

/* `self`, `step`, `hooks` or `context`, unless the game has a function so called. */
const char *implicit_name(const Names *names, Use parameter);

/* The locals that only C89 has; see c89.h. */
typedef struct {
    const char *room, *returned, *result;
} C89Names;

C89Names c89_names(const Names *names);

/* By index. They are made in `arena`. */
const char **name_locals(Arena *arena, const Names *names, const Function *function);

/* ---- The agent's struct ---- */

const char *slot_name(const Names *names, const Slot *slot);

/* `timer.any`, which stands for all the slot's fields; NULL if nothing needs that. */
const char *slot_path(const Names *names, const Slot *slot);

/* `lose_after`, and `timer.lose_after` */
const char *member_of_slot(const Names *names, const Field *field);
const char *field_path(const Names *names, const Field *field);

/* `bb.distance` */
const char *variable_path(const Names *names, const Variable *variable);

/* `mind.lose: after 3s` */
const char *field_cause(const Names *names, const Field *field);
