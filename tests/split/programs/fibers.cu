// Kernels whose waits are hard to see. Only those with a waiting loop or recursion stay on fibers.

#include "run.h"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

namespace cg = cooperative_groups;

__global__ void usesVolatile(const int *in, int *out)
{
    __shared__ volatile int cells[threads];
    cells[threadIdx.x] = in[globalThread()];
    __syncthreads();
    out[globalThread()] = *(cells + threadIdx.x / 2);
}

__global__ void refersToVolatile(const int *in, int *out)
{
    __shared__ volatile int cells[threads];
    const auto &mine = cells[threadIdx.x];
    cells[threadIdx.x] = in[globalThread()];
    out[globalThread()] = mine;
}

__global__ void waitsForVolatile(const int *in, int *out)
{
    __shared__ volatile int flag[1];
    flag[0] = 0;
    __syncthreads();
    if (threadIdx.x == 64)
        flag[0] = in[blockIdx.x] + 1;
    int seen = threadIdx.x;
    for (int tries = 0; seen == 0; ++tries)
        seen = flag[0];
    out[globalThread()] = seen;
}

// The step does not make it a counted loop.
__global__ void waitsWithStep(const int *, int *out)
{
    __shared__ int flag;
    flag = 0;
    __syncthreads();
    if (threadIdx.x == 64)
        atomicExch(&flag, 5);
    int seen = threadIdx.x ? 5 : 0;
    for (int tries = 0; seen != 5; ++tries)
        seen = atomicAdd(&flag, 0);
    out[globalThread()] = seen;
}

__global__ void copiesIntoLambda(const int *in, int *out)
{
    int value = in[globalThread()];
    const auto first = [=] { return value; };
    value = __syncthreads_count(value > 9);
    out[globalThread()] = first() + value;
}

__device__ int peek(int *flag)
{
    return atomicAdd(flag, 0);
}

__global__ void waitsInLoop(const int *in, int *out)
{
    __shared__ int flag;
    flag = 0;
    __syncthreads();
    if (threadIdx.x == 64)
        atomicExch(&flag, in[blockIdx.x] + 1);
    if (threadIdx.x == 0) {
        for (int tries = 0; !peek(&flag); ++tries) { }
        out[blockIdx.x] = peek(&flag);
    }
}

__global__ void hasPtx(const int *in, int *out)
{
    unsigned lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    __syncthreads();
    out[globalThread()] = in[lane];
}

__global__ void hasGoto(const int *in, int *out)
{
    int left = in[blockIdx.x];
again:
    out[globalThread()] += __syncthreads_count(int(threadIdx.x) < left);
    if ((left /= 2))
        goto again;
}

__global__ void waitsInSwitch(const int *in, int *out)
{
    switch (blockIdx.x) {
    case 1:
        out[globalThread()] = __syncthreads_count(in[threadIdx.x] % 2);
    }
}

__global__ void waitsInPart(const int *in, int *out)
{
    out[globalThread()] = blockIdx.x && __syncthreads_or(in[threadIdx.x] == 3);
}

__global__ void asksForCompany(const int *in, int *out)
{
    __syncthreads();
    out[globalThread()] = in[0] + __popc(__activemask());
}

__global__ void reducesTile(const int *in, int *out)
{
    const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    out[globalThread()] = cg::reduce(warp, in[threadIdx.x], cg::plus<int>());
}

struct Counter
{
    __device__ int above(int value) const { return __syncthreads_count(value > limit); }
    int limit;
};

__global__ void waitsInMember(const int *in, int *out)
{
    out[globalThread()] = Counter{ 40 }.above(in[threadIdx.x]);
}

__device__ int first(int value)
{
    return __shfl_sync(everyLane, value, 0);
}

__device__ int first(float value)
{
    return int(__shfl_sync(everyLane, value, 1));
}

__global__ void waitsInOverload(const int *in, int *out)
{
    out[globalThread()] = first(in[threadIdx.x] * 0.5F) + first(in[threadIdx.x]);
}

__device__ int descend(int depth)
{
    if (depth == 0)
        return 0;
    const int below = descend(depth - 1);
    return below + __syncthreads_count(int(threadIdx.x) < depth);
}

__global__ void recurses(const int *in, int *out)
{
    out[globalThread()] = descend(in[0] % 5);
}

__device__ int scaled(double value)
{
    return int(value * 2);
}

__device__ int scaledCount(int value)
{
    return __syncthreads_count(scaled(value) > 50);
}

__device__ int scaled(int value)
{
    return -value;
}

__global__ void overloadsLater(const int *in, int *out)
{
    out[globalThread()] = scaledCount(in[threadIdx.x]) + scaled(1);
}

struct Farewell
{
    __device__ ~Farewell() { *to += 7; }
    int *to;
};

__global__ void hasDestructor(const int *in, int *out)
{
    const Farewell farewell{ out + globalThread() };
    *farewell.to = __syncthreads_count(in[threadIdx.x] > 9);
}

__global__ void copiesType(const int *in, int *out)
{
    int value = in[globalThread()];
    __syncthreads();
    decltype(value) copy = value;
    ++copy;
    out[globalThread()] = copy * value;
}

__global__ void hasStatic(const int *in, int *out)
{
    static int last;
    last = in[0];
    __syncthreads();
    out[globalThread()] = last;
}

int main()
{
    RUN(usesVolatile, threads);
    RUN(refersToVolatile, threads);
    RUN(waitsForVolatile, threads);
    RUN(waitsWithStep, threads);
    RUN(copiesIntoLambda, threads);
    RUN(waitsInLoop, threads);
    RUN(hasPtx, threads);
    RUN(hasGoto, threads);
    RUN(waitsInSwitch, threads);
    RUN(waitsInPart, threads);
    RUN(asksForCompany, threads);
    RUN(reducesTile, threads);
    RUN(waitsInMember, threads);
    RUN(waitsInOverload, threads);
    RUN(recurses, threads);
    RUN(overloadsLater, threads);
    RUN(hasDestructor, threads);
    RUN(copiesType, threads);
    RUN(hasStatic, threads);
}
