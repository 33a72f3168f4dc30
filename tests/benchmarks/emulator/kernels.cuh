// Textbook kernels: one with no barrier, five with barriers, and one with shuffles.

#pragma once

constexpr int blockSize = 256;
constexpr int tile = 16;
constexpr int radius = 3;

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

// Of each block by itself, by Hillis and Steele's method.
__global__ void scan(const int *values, int *sums)
{
    __shared__ int partial[blockSize];
    const int t = threadIdx.x;
    const int i = blockIdx.x * blockDim.x + t;
    partial[t] = values[i];
    __syncthreads();
    for (int offset = 1; offset < blockSize; offset *= 2) {
        const int before = t >= offset ? partial[t - offset] : 0;
        __syncthreads();
        partial[t] += before;
        __syncthreads();
    }
    sums[i] = partial[t];
}

// values has 2 * radius elements more than sums.
__global__ void stencil(const int *values, int *sums)
{
    __shared__ int window[blockSize + 2 * radius];
    const int t = threadIdx.x;
    const int i = blockIdx.x * blockDim.x + t;
    window[t] = values[i];
    if (t < 2 * radius)
        window[blockSize + t] = values[blockSize + i];
    __syncthreads();
    int sum = 0;
    for (int offset = 0; offset <= 2 * radius; ++offset)
        sum += window[t + offset];
    sums[i] = sum;
}

__global__ void transpose(int size, const int *from, int *to)
{
    __shared__ int square[tile][tile + 1];
    const int x = threadIdx.x, y = threadIdx.y;
    const int left = blockIdx.x * tile, top = blockIdx.y * tile;
    square[y][x] = from[(top + y) * size + left + x];
    __syncthreads();
    to[(left + y) * size + top + x] = square[x][y];
}
