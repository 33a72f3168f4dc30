// Four textbook kernels: no barrier, nine barriers, barriers around arithmetic, and shuffles.

#pragma once

constexpr int blockSize = 256;
constexpr int tile = 16;

__global__ void saxpy(int count, float a, const float *x, float *y)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        y[i] = a * x[i] + y[i];
}

__global__ void treeReduction(const int *values, int *sums)
{
    __shared__ int partial[blockSize];
    partial[threadIdx.x] = values[blockIdx.x * blockDim.x + threadIdx.x];
    __syncthreads();
    for (unsigned step = blockSize / 2; step > 0; step /= 2) {
        if (threadIdx.x < step)
            partial[threadIdx.x] += partial[threadIdx.x + step];
        __syncthreads();
    }
    if (threadIdx.x == 0)
        sums[blockIdx.x] = partial[0];
}

__global__ void tiledProduct(int size, const float *a, const float *b, float *product)
{
    __shared__ float ofA[tile][tile];
    __shared__ float ofB[tile][tile];
    const int row = blockIdx.y * tile + threadIdx.y;
    const int column = blockIdx.x * tile + threadIdx.x;
    float sum = 0;
    for (int start = 0; start < size; start += tile) {
        ofA[threadIdx.y][threadIdx.x] = a[row * size + start + threadIdx.x];
        ofB[threadIdx.y][threadIdx.x] = b[(start + threadIdx.y) * size + column];
        __syncthreads();
        for (int k = 0; k < tile; ++k)
            sum += ofA[threadIdx.y][k] * ofB[k][threadIdx.x];
        __syncthreads();
    }
    product[row * size + column] = sum;
}

__global__ void shuffleReduction(const int *values, int *sums)
{
    int sum = values[blockIdx.x * blockDim.x + threadIdx.x];
    for (int step = warpSize / 2; step > 0; step /= 2)
        sum += __shfl_down_sync(0xffffffff, sum, step);
    if (threadIdx.x % warpSize == 0)
        atomicAdd(&sums[blockIdx.x], sum);
}
