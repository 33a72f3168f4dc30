// The toolkit's own header. Without __NVCC__ it leaves out clusters, which are not emulated.

#pragma once

#include <cuemu/kernel.h>

// Its name for __syncthreads, with the number of the barrier, which is always 0.
CUEMU_BUILTIN void __barrier_sync(unsigned, cuemu_site site = CUEMU_CALLER)
{
    __syncthreads(site);
}

#pragma push_macro("__NVCC__")
#undef __NVCC__
#include_next <cooperative_groups.h>
#pragma pop_macro("__NVCC__")
