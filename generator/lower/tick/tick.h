/* NAME_tick: the steps of a tick, in order. */
#pragma once

#include "lower/routines.h"

/* The pieces of a tick, for the strategies that arrange them in other ways. */
typedef struct {
    const Block *begin, *end; /* around what a running agent decides and does */
    Function *whole;          /* what a crowd calls: a private function, or else the entry point */
    Function *entry_point;
} Tick;

/* With `triggers_are_seen`, something may look at triggers between two ticks. */
Tick lower_tick(Module *module, bool triggers_are_seen);
