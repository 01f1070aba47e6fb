/* Under a reactive node, earlier children run while a later one is active, in lanes of their own.
 * One that keeps the turn has the later one aborted after it. One that `preempts` does that first,
 * if its condition has just turned true. */
#pragma once

#include "lower/routines.h"

/* Goes on from the `if` in which the child has its turn. */
void abort_passed_over(Chain *turn, const Unit *child);

/* Notes what the condition by which a node preempts has given, and acts on it. */
void note_guard(Block *out, const Unit *node, const IrExpr *is_open);

/* After a child's visit. Its cooldown counts as a false condition unless its body has failed, since
 * a child that only fails again must disturb nothing. */
void note_kept_turn(Block *out, const Unit *child);

/* Before a running child goes on, since its body may fail now. */
void forget_kept_turn(Block *out, const Unit *child);
