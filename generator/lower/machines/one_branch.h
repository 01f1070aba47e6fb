/* A strategy for speed: a transition's plain tests share one branch.
 *
 * A processor soon learns that `sees && afraid` is false in a state where it would fire. It cannot
 * learn which of the two is false, as that differs from agent to agent. */
#pragma once

#include "ir/conditions.h"

/* The same condition, as ETHO_ALL or ETHO_ANY where that is worth it. */
const IrExpr *with_one_branch(const Block *out, const IrExpr *condition);
