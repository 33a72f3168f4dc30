#include <cooperative_groups.h>
#include <cstdio>

__device__ int twice(int x)
{
    return 2 * x; // twice
}

__global__ void mirror(int *values, size_t extra) // head
{
    __shared__ int tile[64]; // first
    const int own = 100 + threadIdx.x; // own
    tile[threadIdx.x] = own; // store
    __syncthreads(); // barrier
    int other = tile[63 - threadIdx.x]; // load
    other = __shfl_xor_sync(~0u, other, 1); // shuffle
    other = max(other, __popc(atomicAdd(&tile[0], 0)) + (int)sinf(own)); // builtins
    values[blockIdx.x * 64 + threadIdx.x] = twice(other) + extra; // result
} // end

__global__ void rounds(int *values)
{
    int sum = 0; // start
    for (int round = 0; round < 3; ++round) {
        if (threadIdx.x % 2) // fork
            sum += threadIdx.x; // odd
        else
            sum -= 1; // even
        __syncthreads(); // joined
    }
    if (threadIdx.x == 50)
        sum = 0; // rare
    values[threadIdx.x] = sum;
} // done

__global__ void flat(int *values)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    values[i] = i; // flat
}

__global__ void cube(int *values)
{
    const int i = threadIdx.x + 10 * threadIdx.y + 100 * threadIdx.z;
    values[i] = blockIdx.y; // cube
}

__global__ void together(int *values)
{
    values[blockIdx.x] = blockIdx.x + 1; // publish
    cooperative_groups::this_grid().sync(); // meet
    values[2 + blockIdx.x] = values[1 - blockIdx.x]; // exchange
    cooperative_groups::this_grid().sync();
}

int main()
{
    int *values = nullptr;
    cudaMallocManaged(&values, 4 << 20);
    mirror<<<4, 64>>>(values, 1); // launch
    cudaDeviceSynchronize(); // wait
    printf("mirror gave %d and %d\n", values[0], values[255]);
    for (int i = 0; i < 2; ++i)
        rounds<<<2, 64>>>(values);
    flat<<<4096, 256>>>(values);
    cube<<<dim3(2, 3, 2), dim3(4, 5, 3)>>>(values);
    void *arguments[] = { &values };
    cudaLaunchCooperativeKernel((void *)together, 2, 4, arguments);
    cudaDeviceSynchronize();
    printf("together gave %d and %d\n", values[2], values[3]);
}
