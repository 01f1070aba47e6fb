/* For waking.c: nodes that each tick visits although they are not active. Those are the nodes of a
 * tree that has ended, and the earlier children of a reactive node. */
#pragma once

#include "plan/dues.h"

/* This bounds the depth of a formula. Beyond it, it is early. */
enum { MOST_FRESH_NODES = 48 };

const Due *until_gate_is(Asker asker, const Unit *node, bool is_open);

/* Until a visit may do anything but give that status. */
const Due *keeps_giving(Asker asker, const Unit *node, unsigned status);
