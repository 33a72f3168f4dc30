// Keeps host code out of device memory.

#ifndef CUEMU_ISOLATION_H
#define CUEMU_ISOLATION_H

#include <stdbool.h>
#include <stddef.h>

// Adds to the isolated range, and gives the new part. Gives NULL if there is no room, or under a
// tool that must see each allocation.
void *cuemu_isolation_extend(size_t size);
bool cuemu_is_isolated(const void *address);
// From now on, a fault of host code in the range is reported before it takes its course.
void cuemu_isolation_catch_faults(void (*report)(const void *address));

// Between these, the calling thread may touch the range, and so may the threads that it starts.
void cuemu_isolation_enter_device(void);
void cuemu_isolation_leave_device(void);
// Between these, any thread may.
void cuemu_isolation_suspend(void);
void cuemu_isolation_resume(void);
// The range stays open after those, until this is called before host code goes on.
void cuemu_isolation_restore(void);

#endif
