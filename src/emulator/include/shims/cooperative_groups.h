// The toolkit's own header. Without __NVCC__ it leaves out clusters, which are not emulated.

#pragma once

#include <cuemu/kernel.h>

#pragma push_macro("__NVCC__")
#undef __NVCC__
#define __trap()                                                                                   \
  cuemu_trap(cudaErrorLaunchFailure, cuemu::here(),                                                \
             "cooperative groups gave up: a grid's sync() needs cudaLaunchCooperativeKernel, and " \
             "a tile's size must be a power of two, up to 32")
#include_next <cooperative_groups.h>
#undef __trap
#pragma pop_macro("__NVCC__")
