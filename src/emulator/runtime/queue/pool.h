#ifndef CUEMU_POOL_H
#define CUEMU_POOL_H

#include "queue/stream.h"

cudaError_t cuemu_check_pool(const struct cudaMemPoolProps *properties);
cudaError_t cuemu_check_pool_handle(cudaMemPool_t pool);

// For a resolved stream that is not being captured.
cudaError_t cuemu_pool_allocate(void **memory, size_t size, cudaMemPool_t pool,
                                cudaStream_t stream);
cudaError_t cuemu_pool_free(void *memory, cudaStream_t stream);

// A graph's memory keeps its address while tasks hold it, and is live between its two nodes.
cudaError_t cuemu_graph_memory_allocate(void **memory, size_t size);
bool cuemu_is_graph_memory(void *memory);
// Fails if the graph that allocates the memory has a node that frees it already.
cudaError_t cuemu_graph_memory_add_free(void *memory, bool is_in_own_graph);
void cuemu_pooled_hold(void *memory, int change);

bool cuemu_is_pooled(void *memory);
bool cuemu_pooled_is_live(void *memory);
// Memory that is neither live nor held is freed in the stream's order, or at once with no stream.
cudaError_t cuemu_pooled_set_live(void *memory, bool is_live, cudaStream_t stream);
void cuemu_pools_reset(void);

#endif
