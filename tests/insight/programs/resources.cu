// Kernels that different things limit. Prints the driver's registers, shared memory and occupancy.
#include <cstdio>

template<int Count>
__device__ __forceinline__ void churn(float *values, int rounds)
{
    float held[Count];
#pragma unroll
    for (int i = 0; i < Count; i++)
        held[i] = values[i * rounds + threadIdx.x];
    for (int round = 0; round < rounds; round++) {
#pragma unroll
        for (int i = 0; i < Count; i++)
            held[i] = held[i] * held[(i + 7) % Count] + 1;
    }
#pragma unroll
    for (int i = 0; i < Count; i++)
        values[i * rounds + threadIdx.x] = held[i];
}

__global__ void hungry(float *values, int rounds)
{
    churn<64>(values, rounds);
}

__global__ void __launch_bounds__(1024, 2) spilling(float *values, int rounds)
{
    churn<64>(values, rounds);
}

__global__ void __launch_bounds__(16 * 8) tiled(float *values, int index)
{
    __shared__ float tile[10000];
    tile[threadIdx.x] = values[threadIdx.x];
    __syncthreads();
    values[threadIdx.x] = tile[index];
}

__global__ void __launch_bounds__(32) narrow(float *values, int index)
{
    values[index] = 1;
}

static void describe(const char *name, void (*kernel)(float *, int), int threads)
{
    cudaFuncAttributes attributes;
    int blocks, most;
    cudaFuncGetAttributes(&attributes, kernel);
    cudaDeviceGetAttribute(&most, cudaDevAttrMaxThreadsPerMultiProcessor, 0);
    if (threads == 0)
        cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, kernel);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, 0);
    std::printf("%s %d %zu %d\n", name, attributes.numRegs, attributes.sharedSizeBytes,
                (100 * blocks * threads + most / 2) / most);
}

int main()
{
    describe("hungry", hungry, 0);
    describe("spilling", spilling, 1024);
    describe("tiled", tiled, 128);
    describe("narrow", narrow, 32);
}
