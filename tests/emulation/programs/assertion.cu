// A failed assertion ends its thread, and the error stays.

#undef NDEBUG
#include "show.h"

#include <cassert>

__global__ void check(int limit)
{
    __syncthreads();
    assert(threadIdx.x < limit);
    __syncthreads();
}

int main()
{
    void *memory = nullptr;
    int device = 0;
    check<<<2, 64>>>(64);
    SHOW(cudaDeviceSynchronize());
    check<<<2, 64>>>(63);
    printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
    printf("%s\n", cudaGetErrorName(cudaGetLastError()));
    printf("%s\n", cudaGetErrorName(cudaGetLastError()));
    SHOW(cudaDeviceSynchronize());
    SHOW(cudaMalloc(&memory, 8));
    SHOW(cudaFree(nullptr));
    SHOW(cudaGetDevice(&device));
    SHOW_LAUNCH(check<<<1, 1>>>(1));
    SHOW(cudaDeviceReset());
    SHOW(cudaMalloc(&memory, 8));
}
