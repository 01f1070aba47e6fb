/* NAME_tick_all, and a strategy for speed: grouping.
 *
 * In a crowd, most of a tick's cost is the processor guessing wrong at the jump on each agent's
 * state. So the agents of a block are grouped by one lane, and ticked group by group. */
#pragma once

#include "lower/tick/tick.h"

void lower_tick_all(Module *module, const Tick *tick);

/* ---- Shared with sleep/scheduler.c ---- */

typedef struct {
    const Field *lane; /* that with the most leaves */
    int64_t groups;
    size_t fewest_agents;
    int64_t block_bits; /* agents are taken 2 to this power at a time */
} Grouping;

Grouping choose_grouping(const Module *module);

/* Whether each child of the root, of `most`, gets a loop with its own part of the tick. */
bool has_own_loops(const Plan *plan, const Field *lane, size_t most);

/* Whether the agent, or with NULL `self`, can be ticked by the loop for that group. */
const IrExpr *fits_own_loop(const Block *out, const IrExpr *agent, const IrExpr *group);
