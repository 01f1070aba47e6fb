/* A strategy for speed: jumping on the state before anything else.
 *
 * Any test before that jump makes it harder to predict. It can come first where the root has
 * nothing to decide, at the price of a copy of the Time step in each case. */
#pragma once

#include "lower/tick/tick.h"

/* Whether the tick of a running agent is just that of the root's active child. */
bool root_only_dispatches(const Plan *plan);

/* That tick, for an agent that is in this child. */
void tick_from(Block *out, const Tick *tick, const Unit *child);

bool can_jump_first(const Plan *plan, const Tick *tick);

/* It does nothing for an agent that has ended or was stopped. */
void jump_first(Block *out, const Tick *tick);
