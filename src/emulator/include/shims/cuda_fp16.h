#pragma once

#include <cuemu/hide_cuda.h>
#include_next <cuda_fp16.h>
#include <cuemu/show_cuda.h>

#include <cuemu/halves.h>

// Older headers give a host compiler the type and its conversions, but no arithmetic to build on.
#if CUDART_VERSION >= 12020
CUEMU_HALF_FUNCTIONS(half)
#endif
