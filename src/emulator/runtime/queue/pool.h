#ifndef CUEMU_POOL_H
#define CUEMU_POOL_H

#include "graph/graph.h"

cudaError_t cuemu_check_pool(const struct cudaMemPoolProps *properties);

// A graph's memory keeps its address while tasks hold it, and is live between its two nodes.
cudaError_t cuemu_allocation_task(struct cuemu_task *task, size_t size);
cudaError_t cuemu_free_task(struct cuemu_task *task, void *memory);
void cuemu_pooled_hold(void *memory, int change);

bool cuemu_is_pooled(void *memory);
bool cuemu_pooled_is_live(void *memory);
// Memory that is neither live nor held goes when the stream gets there, or with no stream at once.
cudaError_t cuemu_pooled_set_live(void *memory, bool is_live, cudaStream_t stream);
void cuemu_pools_reset(void);

#endif
