// Keeps host code out of device memory.

#ifndef CUEMU_ISOLATION_H
#define CUEMU_ISOLATION_H

#include "base/hooks.h"

// Adds to the isolated range, and gives the new part. Gives NULL if there is no room, or under a
// tool that must see each allocation.
void *cuemu_isolation_extend(size_t size);
// All that is reserved for it, or an empty range.
struct cuemu_range cuemu_isolated_range(void);
bool cuemu_is_isolated(const void *address);
// From now on, a fault of host code in the range is reported before the signal takes its course.
void cuemu_isolation_catch_faults(void (*report)(const void *address));

// Between these two calls, the calling thread and the threads that it starts may access the range.
void cuemu_isolation_enter_device(void);
void cuemu_isolation_leave_device(void);
// A cheaper way to leave, for a thread that runs no host code before it enters again.
void cuemu_isolation_idle_device(void);
// Between these two calls, any thread may access the range.
void cuemu_isolation_suspend(void);
void cuemu_isolation_resume(void);
// Closes the range again, which those leave open. Called before host code goes on.
void cuemu_isolation_restore(void);

#endif
