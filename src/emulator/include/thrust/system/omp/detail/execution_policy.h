// Every use of Thrust comes through here.

#pragma once

#include_next <thrust/system/omp/detail/execution_policy.h>

namespace cuemu {
static const int uses_thrust = (cuemu_block_launches(), 0);
} // namespace cuemu
