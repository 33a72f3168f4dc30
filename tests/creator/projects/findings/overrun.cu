#include <cassert>
#include <unistd.h>

__global__ void fill(int *values)
{
    values[threadIdx.x] = 1;
}

__global__ void check(int count)
{
    assert(count > 0);
}

// Either fault is the last that a run reports.
int main()
{
    int *values = nullptr;
    cudaMalloc(&values, 16 * sizeof(int));
    if (access("second-run", F_OK) == 0)
        fill<<<1, 17>>>(values);
    else
        check<<<1, 1>>>(0);
    return cudaDeviceSynchronize();
}
