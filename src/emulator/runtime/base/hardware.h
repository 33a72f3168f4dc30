#ifndef CUEMU_HARDWARE_H
#define CUEMU_HARDWARE_H

#include <cuemu/abi.h>

enum {
    CUEMU_CLOCK_KHZ = 1000000,
    CUEMU_SHARED_LIMIT = 227 * 1024, // the most that any GPU gives a block
    // A GPU's 512 KiB of local memory, and room for the C library and for staggering the tops.
    CUEMU_STACK_SIZE = 640 * 1024
};

// The device's fixed properties. cudaGetDeviceProperties adds those that depend on the machine and
// the program.
extern const struct cudaDeviceProp cuemu_properties;

// The highest __CUDA_ARCH__ that any of the program's kernels was built with.
int cuemu_architecture(void);
size_t cuemu_total_memory(void);

// The limits of a multiprocessor of that architecture.
struct cuemu_multiprocessor_limits
{
    int threads, blocks;
    size_t shared;
    size_t shared_of_block; // the most that a kernel may opt in to
    size_t reserved_shared; // by the system, for each block
};
struct cuemu_multiprocessor_limits cuemu_multiprocessor_limits(void);

// How many blocks run at once.
int cuemu_worker_count(void);

#endif
