#include "saxpy.h"

// A library reports a failure to its caller, and does not end the program.
#define CUDA_CHECK_HANDLER(error, what, file, line) return cudaGetErrorString(error)
#include <cuda_check.h>

#include <memory>

__global__ void addScaled(float a, const float *x, float *y, unsigned count)
{
    const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index < count)
        y[index] += a * x[index];
}

const char *saxpy(float a, const float *x, float *y, unsigned count)
{
    if (count == 0)
        return nullptr;
    const size_t bytes = count * sizeof(float);
    const unsigned threads = 256;
    const unsigned blocks = (count - 1) / threads + 1;

    float *deviceX = nullptr;
    CUDA_CHECK(cudaMalloc(&deviceX, 2 * bytes));
    const std::unique_ptr<void, cudaError_t (*)(void *)> owner(deviceX, cudaFree);
    float *deviceY = deviceX + count;

    CUDA_CHECK(cudaMemcpy(deviceX, x, bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(deviceY, y, bytes, cudaMemcpyHostToDevice));
    addScaled<<<blocks, threads>>>(a, deviceX, deviceY, count);
    CUDA_CHECK_LAUNCH("addScaled");
    CUDA_CHECK(cudaMemcpy(y, deviceY, bytes, cudaMemcpyDeviceToHost));
    return nullptr;
}
