// What a kernel knows of its memory, its grid, other grids and its graph. C and C++.

#ifndef CUEMU_GRIDS_H
#define CUEMU_GRIDS_H

#include <cuemu/abi.h>

// The toolkit gives these two to nvcc alone.
#define cudaStreamTailLaunch ((cudaStream_t)0x3)
#define cudaStreamFireAndForget ((cudaStream_t)0x4)

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

bool cuemu_is_shared(const void *address);
bool cuemu_is_local(const void *address);
bool cuemu_is_constant(const void *address);

// Where cooperative_groups.h keeps the grid's barrier. NULL unless the launch is cooperative.
void *cuemu_grid_workspace(void);
// Gives other blocks a turn, and lets more start if this one keeps asking.
void cuemu_yield_to_grid(void);

void cudaGraphSetConditional(unsigned long long handle, unsigned value);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
