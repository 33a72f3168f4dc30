#include <cstdio>

__global__ void fail(int *values, char how)
{
    __syncthreads(); // first
    if (how == 'e')
        *(int *)(size_t)(16 * how) = 1; // everywhere
    if (how == 'b' && blockIdx.x == 2 && threadIdx.x / 8 == 1)
        __syncthreads(); // barrier
    if (how == 'd' && blockIdx.x == 2) {
        if (threadIdx.x < 8)
            __syncwarp(); // deadlock
        __syncthreads();
    }
    if (blockIdx.x == 1 && threadIdx.x == 37) {
        assert(how != 'a'); // assert
        if (how == 'c')
            *(int *)(size_t)(16 * how) = 1; // crash
        if (how == 't')
            __trap(); // trap
        if (how == 'o')
            values[64] = 1; // overrun
    }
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
    fail<<<300, 64>>>(values, how);
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
