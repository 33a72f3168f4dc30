#include <cuda_fp16.h>

__global__ void mirror(float *values, int count)
{
    extern __shared__ float tile[];
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const __half gain = __float2half(1.5f);
    const float2 pair = make_float2(i, 0.25f);
    tile[threadIdx.x] = pair.x * __half2float(gain);
    __syncthreads();
    const float other = tile[blockDim.x - 1 - threadIdx.x];
    assert(i < count);
    values[i] = other;
}

int main()
{
    float *values = nullptr;
    cudaMalloc(&values, 250 * sizeof(float));
    mirror<<<4, 64, 64 * sizeof(float)>>>(values, 250);
    return cudaDeviceSynchronize();
}
