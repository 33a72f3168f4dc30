#ifndef CUEMU_GRID_H
#define CUEMU_GRID_H

#include "exec/launch.h"

#include <pthread.h>

// Held by the one grid that is running.
extern pthread_mutex_t cuemu_grid_lock;

// How many blocks run at once.
int cuemu_worker_count(void);
// Runs every block of a launch, on the calling thread and its helpers.
void cuemu_run_grid(const struct cuemu_launch *launch);

#endif
