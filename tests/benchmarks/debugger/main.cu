// Two kernels for up to 2^20 threads. The arguments are a kernel and the number of its blocks.

#include <cstdlib>

__global__ void saxpy(float *x, float *y)
{
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    y[i] = 2 * x[i] + y[i]; // saxpy
}

__global__ void reduce(float *x, float *y)
{
    __shared__ float sums[256];
    sums[threadIdx.x] = x[blockIdx.x * blockDim.x + threadIdx.x];
    for (unsigned step = blockDim.x / 2; step; step /= 2) {
        __syncthreads();
        if (threadIdx.x < step)
            sums[threadIdx.x] += sums[threadIdx.x + step];
    }
    if (threadIdx.x == 0) // reduce
        y[blockIdx.x] = sums[0];
}

int main(int count, char **arguments)
{
    if (count != 3)
        return EXIT_FAILURE;
    float *x = nullptr;
    float *y = nullptr;
    cudaMalloc(&x, sizeof(float) << 20);
    cudaMalloc(&y, sizeof(float) << 20);
    (*arguments[1] == 's' ? saxpy : reduce)<<<atoi(arguments[2]), 256>>>(x, y);
    return cudaDeviceSynchronize();
}
