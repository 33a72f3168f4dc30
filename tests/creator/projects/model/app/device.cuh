#pragma once

__device__ inline unsigned globalIndex()
{
    __syncthreads();
    return blockIdx.x * blockDim.x + threadIdx.x + typoInHeader;
}
