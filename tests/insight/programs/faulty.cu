// Makes the mistake that the first argument names.
#include <cstdio>
#include <string>

__global__ void overrun(int *values)
{
    const int i = threadIdx.x;
    values[i] = i; // overrun
}

__global__ void count(int *values)
{
    atomicAdd(&values[64], 1); // atomic
}

__device__ __attribute__((noinline)) void put(int *values, int index)
{
    values[0] = 1;
    values[index] = 2; // nested
}

__global__ void nest(int *values, int index)
{
    put(values, index); // outer
    values[1] = 3;
}

__global__ void race(int *values)
{
    __shared__ int tile[64];
    tile[threadIdx.x] = threadIdx.x; // race: write
    values[threadIdx.x] = tile[63 - threadIdx.x]; // race: read
}

__global__ void increment(int *values)
{
    const int old = values[threadIdx.x]; // uninitialized
    values[threadIdx.x] = old + 1;
}

__global__ void diverge(int *values)
{
    if (threadIdx.x <= 16)
        __syncwarp(0xffff); // mask
    values[threadIdx.x] = 0;
}

int main(int argc, char **argv)
{
    const std::string mistake = argc > 1 ? argv[1] : "none";
    int *values;
    cudaMalloc(&values, 64 * sizeof *values);
    if (mistake == "overrun")
        overrun<<<1, 72>>>(values);
    else if (mistake == "atomic")
        count<<<1, 1>>>(values);
    else if (mistake == "nested")
        nest<<<1, 1>>>(values, 64);
    else if (mistake == "race")
        race<<<1, 64>>>(values);
    else if (mistake == "uninitialized")
        increment<<<1, 4>>>(values);
    else if (mistake == "mask")
        diverge<<<1, 32>>>(values);
    else if (mistake == "call")
        cudaFree(values + 1); // call
    std::puts(cudaGetErrorName(cudaDeviceSynchronize()));
    cudaFree(values);
    return argc > 2 ? std::stoi(argv[2]) : 0;
}
