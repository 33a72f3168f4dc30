#ifndef CUEMU_CHILDREN_H
#define CUEMU_CHILDREN_H

#include "exec/launch.h"

// Takes over an operation that a kernel has asked for.
void cuemu_add_child(cudaStream_t stream, struct cuemu_operation *operation);
// Runs what a grid that has just ended asked for, and what that asks for in turn.
void cuemu_run_children(const struct cuemu_launch *parent);

#endif
