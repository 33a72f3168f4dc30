// libcu++ waits by loading an atomic variable, so that is where the sanitizer learns of its waits.

#pragma once

#include <cuemu/kernel.h>

#define __atomic_load(...) (cuemu::spin(), __atomic_load(__VA_ARGS__))
#include_next <cuda/std/__atomic/functions/host.h>
#undef __atomic_load
