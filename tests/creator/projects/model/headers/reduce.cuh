#pragma once

#include <cuda/std/array>

__host__ __device__ inline float sum(cuda::std::array<float, 2> pair)
{
#if __CUDA_ARCH__ == 900
    return __fadd_rn(pair[0], pair[1]) + typoInDevicePass;
#else
    return pair[0] + pair[1] + typoInHostPass;
#endif
}
