#ifndef CUEMU_COOPERATIVE_H
#define CUEMU_COOPERATIVE_H

#include "exec/launch.h"

// Runs all the blocks of a launch at once.
void cuemu_run_cooperatively(const struct cuemu_launch *launch);

#endif
