// Split kernels that go wrong, one for each argument. The marked lines are those of the reports.

#include "run.h"

#include <cassert>
#include <cstring>

__global__ void deadlock(const int *in, int *out)
{
    if (threadIdx.x != 37)
        out[threadIdx.x] = __shfl_sync(everyLane, in[0], 0); // waits for lane 5
    __syncthreads(); // where lane 5 is
}

__global__ void crash(const int *in, int *out)
{
    __syncthreads();
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference)
    out[threadIdx.x] = *(threadIdx.x == 70 ? nullptr : in); // reads at null
}

__global__ void assertion(const int *in, int *)
{
    __syncthreads();
    assert(threadIdx.x != 9 || in[0] < 0); // asserts
}

// The translator does not see an address that is taken with a +.
__device__ void hiddenBarrier()
{
    __syncthreads(); // is not foreseen
}

__global__ void unforeseen(const int *, int *)
{
    void (*const call)() = +hiddenBarrier;
    __syncthreads();
    call();
}

int main(int, char **arguments)
{
    if (strcmp(arguments[1], "deadlock") == 0)
        RUN(deadlock, threads);
    if (strcmp(arguments[1], "crash") == 0)
        RUN(crash, threads);
    if (strcmp(arguments[1], "assertion") == 0)
        RUN(assertion, threads);
    if (strcmp(arguments[1], "unforeseen") == 0)
        RUN(unforeseen, threads);
}
