#ifndef CUEMU_HEAP_H
#define CUEMU_HEAP_H

#include <cuemu/abi.h>

size_t cuemu_heap_limit(void);
// Fails once a kernel has used the heap.
cudaError_t cuemu_heap_set_limit(size_t limit);
void cuemu_heap_reset(void);

#endif
