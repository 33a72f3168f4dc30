// The ways in which people write ordinary kernels. All are split.

#include "run.h"

#include <cooperative_groups.h>

namespace cg = cooperative_groups;

__constant__ int weights[3] = { 1, 4, 2 };

__global__ void convolves(const int *in, int *out)
{
    __shared__ int window[threads + 8];
    const int t = threadIdx.x;
    window[t] = in[globalThread()];
    if (t < 8)
        window[threads + t] = t;
    __syncthreads();
    int sum = in[globalThread() + 1];
    for (int i = 0; i < t % 8; ++i) {
        if (i == 2)
            continue;
        sum += window[t + i];
    }
    out[globalThread()] = sum;
    if (t == 5)
        return;
    if (t % 3 != 1) {
        int weighted = 0;
        for (int i = 0; i < 3; ++i)
            weighted += window[t + i] * weights[i];
        out[globalThread()] += weighted;
    } else {
        out[globalThread()] *= -1;
    }
}

// Its last loop cannot have a region to itself, as the local before it could not be kept.
__global__ void keepsTailWhole(const int *in, int *out)
{
    __shared__ int cells[threads];
    cells[threadIdx.x] = in[globalThread()];
    __syncthreads();
    int &&sum = 1;
    for (int i = 0; i < 4; ++i)
        sum += cells[i];
    out[globalThread()] = sum;
}

__global__ void carves(const int *in, int *out)
{
    extern __shared__ int memory[];
    int *whole = memory;
    float *halves = reinterpret_cast<float *>(&memory[blockDim.x]);
    auto &&mine = whole[threadIdx.x];
    mine = in[globalThread()];
    halves[threadIdx.x] = in[globalThread()] / 2.0F;
    __syncthreads();
    out[globalThread()] = mine + whole[threads - 1 - threadIdx.x] + int(halves[threadIdx.x ^ 3]);
}

__global__ void asksGroups(const int *in, int *out)
{
    __shared__ int cells[threads];
    const auto block = cg::this_thread_block();
    const auto tile = cg::tiled_partition<8>(block);
    const auto rank = block.thread_rank();
    const int me = blockIdx.x * block.size() + rank;
    cells[rank] = in[me] << tile.thread_rank() % 4;
    block.sync();
    for (auto step = block.size() / 2; step; step /= 2) {
        if (block.thread_rank() < step)
            cells[rank] += cells[rank + step];
        block.sync();
    }
    out[me] = cells[rank] + tile.ballot(in[me] & 1) + 1000 * tile.any(in[me] > 90)
            + 2000 * tile.all(in[me] > 9) + int(tile.thread_rank()) / tile.num_threads();
}

// A lambda that captures by value does not copy shared memory.
__global__ void captures(const int *in, int *out)
{
    __shared__ int cells[threads];
    const int t = threadIdx.x;
    const auto shifted = [=](int by) { return in[t + by]; };
    cells[t] = shifted(1);
    __syncthreads();
    const int before = cells[t];
    const auto look = [=] { return cells[t]; };
    const auto again = look;
    cells[t] = shifted(2);
    out[globalThread()] = before + 100 * again();
}

// The toolkit has a member of this name that waits.
struct Total
{
    __device__ void sync(int value) { sum += value; }
    int sum = 0;
};

__global__ void callsMember(const int *in, int *out)
{
    Total total;
    for (int i = 0; i < 3; ++i)
        total.sync(__syncthreads_count(in[globalThread() + i] > 50));
    out[globalThread()] = total.sum;
}

__device__ void raiseTo(int *greatest, int value)
{
    int old = *greatest;
    int seen;
    do {
        seen = old;
        old = atomicCAS(greatest, seen, max(seen, value));
    } while (seen != old);
}

__global__ void retries(const int *in, int *out)
{
    raiseTo(out + threadIdx.x % 2, __syncthreads_count(in[globalThread()] > 30) + threadIdx.x);
}

__device__ void addNext(int t, volatile int *cells)
{
    cells[t] += cells[t + 32];
}

__device__ void addInLockstep(volatile int *cells, int t)
{
    addNext(t, cells);
    for (int step = 16; step > 0; step /= 2)
        cells[t] = cells[t] + cells[t + step];
}

__global__ void reducesInLockstep(const int *in, int *out)
{
    __shared__ int cells[threads];
    const int t = threadIdx.x;
    cells[t] = in[globalThread()];
    __syncthreads();
    if (t < warpSize)
        addInLockstep(cells, t);
    __syncthreads();
    out[globalThread()] = cells[t];
}

// Each lane reads what a lower one is about to change.
__global__ void scansInLockstep(const int *in, int *out)
{
    __shared__ int memory[threads / 32 * 48];
    volatile int *row = (volatile int *)memory + threadIdx.x / warpSize * 48;
    const int place = threadIdx.x % warpSize + 16;
    int sum = in[globalThread()];
    row[place - 16] = 0;
    row[place] = sum;
    row[place] = sum = sum + row[place - 1];
    for (int step = 2; step < warpSize; step *= 2)
        row[place] += row[place - step];
    sum += row[place];
    out[globalThread()] = sum + max(row[16], row[row[16] % warpSize + 16]);
}

int main()
{
    RUN(convolves, threads);
    RUN(keepsTailWhole, threads);
    RUN(carves, threads);
    RUN(asksGroups, dim3(16, 4, 2));
    RUN(captures, threads);
    RUN(callsMember, threads);
    RUN(retries, threads);
    RUN(reducesInLockstep, threads);
    RUN(scansInLockstep, threads);
}
