// For the host, the toolkit's header declares these two again, with other types than the
// emulator's.

#pragma once

#ifndef __CUDA_ARCH__
#  define blockDim cuemu_curand_blockDim
#  define threadIdx cuemu_curand_threadIdx
#endif
#include_next <curand_kernel.h>
#undef blockDim
#undef threadIdx
