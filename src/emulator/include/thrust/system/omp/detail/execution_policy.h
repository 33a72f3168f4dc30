// Every use of Thrust comes through here.

#pragma once

#include_next <thrust/system/omp/detail/execution_policy.h>
// What the CUDA system brings with it.
#include <thrust/system/cuda/error.h>
#include <thrust/system_error.h>

namespace cuemu {
static const int uses_thrust = (cuemu_block_launches(), 0);
} // namespace cuemu
