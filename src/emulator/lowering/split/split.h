#ifndef CUEMU_LOWERING_SPLIT_H
#define CUEMU_LOWERING_SPLIT_H

#include "passes.h"

// Before inlining: keeps meetings as calls, and for splitting has all that leads to one inlined.
void hold_meetings(const struct options *options);
void release_meetings(void);
// Gives each kernel that can be split a new body for its block.
void split_kernels(const struct options *options, const struct list *kernels);

#endif
