#ifndef CUEMU_KERNELS_H
#define CUEMU_KERNELS_H

#include <cuemu/abi.h>

cudaError_t cuemu_find_kernel(struct cuemu_kernel **kernel, const void *function);
size_t cuemu_parameter_count(const struct cuemu_kernel *kernel);
int cuemu_kernel_max_threads(const struct cuemu_kernel *kernel);
size_t cuemu_kernel_max_dynamic_shared(const struct cuemu_kernel *kernel);

// The blocks that one multiprocessor runs at once.
int cuemu_kernel_occupancy(const struct cuemu_kernel *kernel, int threads, size_t dynamic_shared);

#endif
