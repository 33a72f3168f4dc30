#ifndef CUEMU_SCHEDULER_H
#define CUEMU_SCHEDULER_H

#include "exec/worker.h"

// Runs one block of the launch to its end. For a worker's job to call.
void cuemu_run_block(uint64_t block);

// Suspends the calling thread, a fiber, until another puts it among the yielded of its warp.
void cuemu_hold_thread(struct cuemu_site site);

// What stepping.c, which schedules watched launches, shares with scheduler.c.

// The calling thread. From now on, all the threads of its block are fibers.
struct cuemu_fiber *cuemu_as_fiber(void);
void cuemu_start_warp(struct cuemu_worker *worker, struct cuemu_warp *warp);
// For when every warp has stalled. Returns false if every thread has exited.
bool cuemu_start_round(struct cuemu_worker *worker);
// With no next fiber, the block ends.
struct cuemu_transfer cuemu_switch_fiber(struct cuemu_fiber *self, struct cuemu_fiber *next);

static inline unsigned cuemu_stack_of(const struct cuemu_fiber *fiber)
{
    return fiber == cuemu_worker->lead ? 0 : (unsigned)(fiber - cuemu_worker->fibers);
}

// In stepping.c.
void cuemu_watch_block(void);
struct cuemu_transfer cuemu_suspend_watched(struct cuemu_fiber *self);

#endif
