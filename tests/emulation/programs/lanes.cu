// Lanes that run together, and threads that wait for each other in every way.

#include "show.h"

#include <cooperative_groups.h>

__device__ int reserve(int *counter)
{
    const unsigned mask = __activemask();
    const int lane = threadIdx.x % 32;
    const int leader = __ffs(mask) - 1;
    const int first = lane == leader ? atomicAdd(counter, __popc(mask)) : 0;
    return __shfl_sync(mask, first, leader) + __popc(mask & ((1U << lane) - 1));
}

__device__ void count(int *counter)
{
    const auto group = cooperative_groups::coalesced_threads();
    if (group.thread_rank() == 0)
        atomicAdd(counter, group.size() * group.size());
}

__device__ void countTwice(int *counters)
{
    if (threadIdx.x % 8 == 3)
        count(counters);
    count(counters + 1);
}

__global__ void diverge(int *out)
{
    if (threadIdx.x % 2 == 0)
        atomicAdd(out, reserve(out + 1));
    else
        atomicMax(out + 2, reserve(out + 3));
    __syncwarp();
    countTwice(out + 4);
}

__device__ void finishSum(volatile int *sums, int t)
{
    sums[t] += sums[t + 32];
    for (int step = 16; step; step /= 2) {
        if (t < step)
            sums[t] = sums[t] + sums[t + step];
    }
}

__global__ void lockstep(int *out)
{
    __shared__ int sums[64];
    __shared__ volatile int scan[96];
    const int t = threadIdx.x;
    const int at = t / 32 * 48 + 16 + t % 32;
    sums[t] = t;
    scan[at - 16] = 0;
    __syncthreads();
    if (t < 32)
        finishSum(sums, t);
    scan[at] = t;
    scan[at] += scan[at - 1];
    scan[at] += scan[at - 2];
    scan[at] += scan[at - 4];
    scan[at] += scan[at - 8];
    scan[at] += scan[at - 16];
    __syncthreads();
    out[t] = scan[at] + sums[0];
}

struct Flag
{
    __device__ explicit operator bool() const { return *word != 0; }
    volatile int *word;
};

__device__ int peek(int *word)
{
    return atomicMax(word, 0);
}

template<class Condition>
__device__ void waitUntil(Condition condition)
{
    while (!condition()) { }
}

// Each wait is for a later warp, which answers one after another.
__global__ void waits(int *flags)
{
    int *asked = flags + 6;
    if (threadIdx.x == 32) {
        for (int i = 0; i < 6; ++i) {
            while (const int late{ peek(asked) <= i })
                static_cast<void>(late);
            atomicAdd(flags + i, i + 1);
        }
    }
    if (threadIdx.x != 0)
        return;
    atomicAdd(asked, 1);
    for (unsigned long long tries = 0; !peek(flags); ++tries) { }
    atomicAdd(asked, 1);
    int seen = 0;
    do
        seen = peek(flags + 1);
    while (seen == 0);
    atomicAdd(asked, 1);
again:
    if (!peek(flags + 2))
        goto again;
    atomicAdd(asked, 1);
    const Flag flag = { flags + 3 };
    while (!flag)
        continue;
    atomicAdd(asked, 1);
    waitUntil([=] { return atomicOr(flags + 4, 0); });
    atomicAdd(asked, 1);
    for (long long i = 0; i < 1LL << 60; ++i) {
        if (peek(flags + 5))
            break;
    }
}

int main()
{
    const Results<int> counts(6);
    diverge<<<1, 64>>>(counts);
    counts.show("active lanes");
    const Results<int> sums(64);
    lockstep<<<1, 64>>>(sums);
    sums.show("volatile sum and scan");
    const Results<int> flags(7);
    waits<<<1, 64>>>(flags);
    flags.show("waits");
}
