#include "add.h"
#include "sum.cuh"

#include <cuda_check.h>

__global__ void addKernel(int a, int b, int *result)
{
    *result = sum(a, b);
}

int addOnDevice(int a, int b)
{
    int *deviceResult = nullptr;
    CUDA_CHECK(cudaMalloc(&deviceResult, sizeof(int)));

    addKernel<<<1, 1>>>(a, b, deviceResult);
    CUDA_CHECK_LAUNCH("addKernel");

    int result = 0;
    CUDA_CHECK(cudaMemcpy(&result, deviceResult, sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(deviceResult));
    return result;
}
