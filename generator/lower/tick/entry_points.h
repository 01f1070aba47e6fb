/* What the functions that the game calls have in common. */
#pragma once

#include "ir/labels.h"
#include "lower/routines.h"

/* The implicit parameters of a call that can run hooks, between ticks. */
enum { RUNS_HOOKS = USES_SELF | USES_TUNING | USES_HOOKS | USES_CONTEXT };

/* Adds it to the module's entry points. It takes the `given` implicit parameters. */
Block *begin_entry_point(Module *module, Label label, IrType returns, unsigned given,
                         const char *doc);

/* One that the header defines. It takes every implicit parameter, and cannot trace. */
Block *begin_header_function(Module *module, Label label, IrType returns, const char *doc);
