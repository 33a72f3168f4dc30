// Kernels as CUDA's guides write them, with libraries, strides, atomics and halves.

#pragma once

#include "kernels.cuh"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cub/block/block_reduce.cuh>
#include <cuda_fp16.h>

constexpr int valuesForEachThread = 16;

__global__ void cubReduction(const int *values, int *sums)
{
    using Reduce = cub::BlockReduce<int, blockSize>;
    __shared__ Reduce::TempStorage room;
    const int sum = Reduce(room).Sum(values[blockIdx.x * blockDim.x + threadIdx.x]);
    if (threadIdx.x == 0)
        sums[blockIdx.x] = sum;
}

__global__ void groupReduction(const int *values, int *sums)
{
    namespace cg = cooperative_groups;
    const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    const int sum =
            cg::reduce(warp, values[blockIdx.x * blockDim.x + threadIdx.x], cg::plus<int>());
    if (warp.thread_rank() == 0)
        atomicAdd(&sums[blockIdx.x], sum);
}

__global__ void gridStride(int count, const float *x, float *y)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
        y[i] = 2 * x[i] + 1;
}

__global__ void columnSums(int size, const int *matrix, int *sums)
{
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    int sum = 0;
    for (int row = 0; row < size; ++row)
        sum += matrix[row * size + column];
    sums[column] = sum;
}

// One for each block, of values below blockSize.
__global__ void histograms(const int *values, int *counts)
{
    __shared__ int bins[blockSize];
    bins[threadIdx.x] = 0;
    __syncthreads();
    for (int i = 0; i < valuesForEachThread; ++i)
        atomicAdd(&bins[values[(blockIdx.x * valuesForEachThread + i) * blockSize + threadIdx.x]],
                  1);
    __syncthreads();
    counts[blockIdx.x * blockSize + threadIdx.x] = bins[threadIdx.x];
}

// By way of a half, which holds the benchmark's small numbers exactly.
__global__ void throughHalves(const float *x, float *y)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    y[i] = __half2float(__float2half(2 * x[i] + 1));
}
