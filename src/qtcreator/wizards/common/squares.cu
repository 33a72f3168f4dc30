#include "squares.h"

#include <cuda_check.h>

__global__ void square(int *values, int count)
{
    const int index = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    if (index < count)
        values[index] = index * index;
}

void fillWithSquares(int *values, int count)
{
    const size_t bytes = static_cast<size_t>(count) * sizeof(int);
    const unsigned threads = 256;
    const unsigned blocks = (static_cast<unsigned>(count) + threads - 1) / threads;

    int *deviceValues = nullptr;
    CUDA_CHECK(cudaMalloc(&deviceValues, bytes));
    square<<<blocks, threads>>>(deviceValues, count);
    CUDA_CHECK_LAUNCH("square");
    CUDA_CHECK(cudaMemcpy(values, deviceValues, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(deviceValues));
}
