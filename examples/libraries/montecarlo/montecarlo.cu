#include "montecarlo.h"

#include <cuda_check.h>
#include <random/random.cuh>

static __global__ void countHits(unsigned *hits)
{
    const unsigned point = blockIdx.x * blockDim.x + threadIdx.x;
    const float x = uniform(2 * point);
    const float y = uniform(2 * point + 1);
    if (x * x + y * y < 1)
        atomicAdd(hits, 1U);
}

double estimatePi()
{
    const unsigned blocks = 16384;
    const unsigned threads = 256;

    unsigned *deviceHits = nullptr;
    CUDA_CHECK(cudaMalloc(&deviceHits, sizeof(unsigned)));
    CUDA_CHECK(cudaMemset(deviceHits, 0, sizeof(unsigned)));
    countHits<<<blocks, threads>>>(deviceHits);
    CUDA_CHECK_LAUNCH("countHits");

    unsigned hits = 0;
    CUDA_CHECK(cudaMemcpy(&hits, deviceHits, sizeof(unsigned), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(deviceHits));
    return 4.0 * hits / (blocks * threads);
}
