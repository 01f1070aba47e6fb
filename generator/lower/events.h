/* The queue of events. etho_internal.h says how it does without a lock. */
#pragma once

#include "lower/expressions.h"

/* NAME_raise_EVENT, for each. */
void lower_raising(Module *module);

/* The action `raise EVENT(...)`. */
void raise_event(Where where, const Action *action);

/* Makes the oldest one true, if one waits. */
void take_event(Block *out);
