#ifndef CUEMU_GRID_H
#define CUEMU_GRID_H

#include "exec/launch.h"

// Runs every block of a launch, on the calling thread and its helpers.
void cuemu_run_grid(const struct cuemu_launch *launch);

#endif
