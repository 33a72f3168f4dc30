#ifndef CUEMU_GRID_H
#define CUEMU_GRID_H

#include "exec/launch.h"

#include <pthread.h>

// Held by the one grid that is running.
extern pthread_mutex_t cuemu_grid_lock;

// Runs every block of a launch, on the calling thread and its helpers.
void cuemu_run_grid(const struct cuemu_launch *launch);

#endif
