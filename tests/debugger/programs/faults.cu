#include <cstdio>
#include <cstring>

__global__ void fail(int *values, char how)
{
    __syncthreads(); // optimised
    if (blockIdx.x != 1 || threadIdx.x != 37)
        return;
    assert(how != 'a'); // assert
    if (how == 'c')
        *(int *)(size_t)(16 * how) = 1; // crash
    if (how == 't')
        __trap(); // trap
    if (how == 'o')
        values[64] = 1; // overrun
}

int main(int, char **arguments)
{
    int *values = nullptr;
    const char how = *arguments[1];
    cudaMalloc(&values, 64 * sizeof(int));
    if (how == 'h')
        values[2] = 1; // host
    if (how == 'n')
        *(volatile int *)8 = 1; // null
    fail<<<3, 64>>>(values, how);
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
