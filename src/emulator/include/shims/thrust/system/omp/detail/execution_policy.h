// Every use of Thrust comes through here.

#pragma once

#include_next <thrust/system/omp/detail/execution_policy.h>

// What the CUDA system brings with it. Before version 3 that would be a cycle of includes.
#if THRUST_VERSION >= 300000
#  include <thrust/system/cuda/error.h>
#  include <thrust/system_error.h>
#endif

namespace cuemu {
static const int uses_thrust = (cuemu_block_launches(), 0);
} // namespace cuemu
