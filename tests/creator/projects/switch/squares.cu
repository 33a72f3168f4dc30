#include <cuda_check.h>

__global__ void square(int *values)
{
    const int index = threadIdx.x;
    values[index] = index * index;
}

int main()
{
    int *values = nullptr;
    CUDA_CHECK(cudaMallocManaged(&values, 8 * sizeof(int)));
    square<<<1, 8>>>(values);
    CUDA_CHECK(cudaDeviceSynchronize());
    printf("7 squared is %d\n", values[7]);
    return 0;
}
