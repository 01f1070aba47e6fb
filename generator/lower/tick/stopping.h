/* `stop` and `restart`, and what keeps an agent whole when its own hooks call it. A call that runs
 * hooks marks the agent. A hook's `stop` or `restart` then only changes the mark, and takes effect
 * when that call ends. An agent without hooks has no mark. */
#pragma once

#include "ir/functions.h"

/* Adds both to the entry points. Gives all that they use. */
unsigned lower_stop_and_restart(Module *module);

/* For a call that a hook must not make. `result` is NULL if it gives none. */
void refuse_if_busy(Block *out, const IrExpr *result);

/* Around the part of a call that runs hooks. If that returns a status, and a hook has asked for a
 * stop or a restart, end_call returns what that leaves. */
void begin_call(Block *out);
void end_call(Block *out);

/* The same as a call of one function, for the loops of a crowd. */
void end_call_briefly(Block *out);

/* Lets the header's functions use end_call. */
void share_stopping(Module *module);

/* Between ticks, `last_step` stands for `dt`, or without one zero does. */
void declare_step(Block *out, const Field *last_step);

/* Runs `work` if the agent is running. */
void while_running(Block *out, const Block *work);
