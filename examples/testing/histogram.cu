#include "histogram.h"

#include <memory>

#define CUDA_CHECK_HANDLER(error, what, file, line) return error
#include <cuda_check.h>

// Each block counts in shared memory, one thread for each bin, and adds its counts to the total.
static __global__ void countBytes(const unsigned char *bytes, size_t size, unsigned *bins)
{
    __shared__ unsigned blockBins[binCount];
    blockBins[threadIdx.x] = 0;
    __syncthreads();

    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < size; i += gridDim.x * blockDim.x)
        atomicAdd(&blockBins[bytes[i]], 1U);
    __syncthreads();

    atomicAdd(&bins[threadIdx.x], blockBins[threadIdx.x]);
}

cudaError_t histogram(const char *bytes, size_t size, unsigned *bins)
{
    // One allocation holds the bins, then the bytes.
    const size_t binsSize = binCount * sizeof(unsigned);
    unsigned *deviceBins = nullptr;
    CUDA_CHECK(cudaMalloc(&deviceBins, binsSize + size));
    const std::unique_ptr<unsigned, cudaError_t (*)(void *)> owner(deviceBins, cudaFree);
    auto *deviceBytes = reinterpret_cast<unsigned char *>(deviceBins + binCount);

    CUDA_CHECK(cudaMemset(deviceBins, 0, binsSize));
    CUDA_CHECK(cudaMemcpy(deviceBytes, bytes, size, cudaMemcpyHostToDevice));
    countBytes<<<32, binCount>>>(deviceBytes, size, deviceBins);
    CUDA_CHECK_LAUNCH("countBytes");
    return cudaMemcpy(bins, deviceBins, binsSize, cudaMemcpyDeviceToHost);
}
