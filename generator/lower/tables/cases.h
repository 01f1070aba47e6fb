/* One `switch` over distinct pieces of work, which a table's cells ask for by number. */
#pragma once

#include "lower/routines.h"

typedef struct {
    Block *out;
    const IrExpr *number; /* its parameter */
    Numbering *numbering;
    Map by_words; /* the cases that the author wrote alike */
    Map names;
} Cases;

/* Pieces of `out` are the work. They name a timer by its slot, so that states can share them. */
Cases begin_cases(Module *module, Label label, const char *parameter);

/* The constant for the work, which is added unless some case does the same. It is named after
 * `words`, such as `when sees`, and after `state` too if other work has those words. Empty work
 * takes no case. */
const IrExpr *case_for(Cases *cases, const Block *work, const char *words, const Unit *state);

/* The type of the constants. */
IrType number_type(const Cases *cases);

/* NULL if it does nothing. */
Function *finish_cases(Cases *cases);
