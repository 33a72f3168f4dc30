// The project's CUDA_SANITIZER_SUPPRESS.

#pragma once

#include <cuemu/abi.h>

#if defined(CUEMU_SUPPRESSIONS) && !defined(CUEMU_DEVICE_PASS)
__attribute__((constructor(101))) static void cuemu_suppress_findings()
{
    cuemu_checker_suppress(CUEMU_SUPPRESSIONS);
}
#endif
