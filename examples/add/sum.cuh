#pragma once

// A .cuh holds device code, so only .cu files include it.
__device__ inline int sum(int a, int b)
{
    return a + b;
}
