#ifndef CUEMU_SCHEDULER_H
#define CUEMU_SCHEDULER_H

#include <cuemu/abi.h>

// Runs one block of the launch to its end. For a worker's job to call.
void cuemu_run_block(uint64_t block);

// Suspends the calling thread, a fiber, until another puts it among the yielded of its warp.
void cuemu_hold_thread(struct cuemu_site site);

#endif
