/* Printing functions and their statements. */
#pragma once

#include "c/code.h"
#include "c/rows.h"

/* Its text is made in `arena`. */
PrintedFunction list_function(Arena *arena, Names *names, const Function *function,
                              bool line_directives);

/* As templates/c/code.j2 lays it out. A NULL function gives null. */
json_t *function_to_json(Arena *arena, Names *names, const Function *function,
                         bool line_directives);

/* `void enemy_stop(enemy_agent *self)`, wrapped. */
const char *prototype_of(Names *names, const Function *function);

/* `void (*shout)(enemy_agent *self)` */
const char *table_entry_of(Names *names, const Function *hook);
