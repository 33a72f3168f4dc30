// Kernels with warp functions, and with waits in the functions that they call. All are split.

#include "run.h"

#include <cassert>
#include <cooperative_groups.h>

namespace cg = cooperative_groups;

__global__ void shuffles(const int *in, int *out)
{
    const int value = in[globalThread()];
    double wide = value / 3.0;
    int sum = value;
    for (int step = warpSize / 2; step > 0; step /= 2)
        sum += __shfl_down_sync(everyLane, sum, step);
    wide = __shfl_xor_sync(everyLane, wide, 5) - __shfl_up_sync(everyLane, wide, 3, 8);
    const auto nested = __shfl_sync(everyLane, __shfl_up_sync(everyLane, value, 1), value, 16);
    out[globalThread()] = max(sum, __shfl_sync(everyLane, sum, 0)) + int(wide * 9) + nested;
}

__global__ void votes(const int *in, int *out)
{
    int value = in[globalThread()];
    unsigned seen = __ballot_sync(everyLane, value & 1);
    while (__any_sync(everyLane, value > 10)) {
        value -= 7 + threadIdx.x / warpSize;
        seen += __all_sync(everyLane, value < 60);
    }
    out[globalThread()] = seen + value;
}

__global__ void masks(const int *in, int *out)
{
    int value = in[globalThread()];
    const unsigned odd = __ballot_sync(everyLane, value & 1);
    if (value & 1)
        value += __shfl_sync(odd, value, __ffs(odd) - 1);
    else
        value -= __popc(__ballot_sync(~odd, value > 40));
    // The halves meet from different lines.
    if (threadIdx.x % warpSize < 16)
        value += __shfl_xor_sync(everyLane, value, 16);
    else
        value *= __shfl_xor_sync(everyLane, value, 16);
    out[globalThread()] = value;
}

__global__ void lastWarp(const int *in, int *out)
{
    __shared__ int partial[threads];
    const int t = threadIdx.y * blockDim.x + threadIdx.x;
    partial[t] = in[blockIdx.x * threads + t];
    __syncthreads();
    if (t < warpSize) {
        for (int step = 64; step > 0; step /= 2) {
            const int other = partial[t + step];
            __syncwarp();
            partial[t] += other;
            __syncwarp(everyLane);
        }
    }
    __syncthreads();
    out[blockIdx.x * threads + t] = partial[t % 40];
}

template<class T>
__device__ __forceinline__ T warpSum(T value)
{
    for (int step = warpSize / 2; step > 0; step /= 2)
        value += __shfl_xor_sync(everyLane, value, step);
    return value;
}

template<typename T, int size = threads>
__device__ T blockSum(T value, const T &start = 0)
{
    static __shared__ T partial[size / 32];
    const int lane = threadIdx.x % warpSize, warp = threadIdx.x / warpSize;
    value = warpSum(value);
    __syncthreads();
    if (lane == 0)
        partial[warp] = value;
    __syncthreads();
    if (warp != 0)
        return start;
    return start + warpSum<T>(lane < size / 32 ? partial[lane] : 0);
}

template<class T>
__global__ void sums(const int *in, int *out)
{
    const T value = in[globalThread()];
    const T total = blockSum(value) + 2 * blockSum<T, threads>(value * 2, 1);
    out[globalThread()] = int(total + blockSum(int(value) % 5));
}

namespace tools {
constexpr int bias = 11;

template<class Item, class Combine>
__device__ void scan(Item items[], int t, Item &total, Combine combine)
{
    for (int offset = 1; offset < threads; offset *= 2) {
        __syncthreads();
        const Item before = t >= offset ? items[t - offset] : 0;
        __syncthreads();
        items[t] = combine(items[t], before);
    }
    __syncthreads();
    total = items[threads - 1] + bias;
}
} // namespace tools

struct Add
{
    __device__ int operator()(int a, int b) const { return a + b; }
};

__device__ int &exchange(int *cells, const cg::thread_block &block, int rounds);

namespace other {
__global__ void scans(const int *in, int *out, int t)
{
    __shared__ int items[threads];
    int total = 0;
    items[threadIdx.x] = in[globalThread()] + t;
    tools::scan(items, threadIdx.x, total, Add());
    for (int i = 0; i < 2; ++i)
        exchange(items, cg::this_thread_block(), i) *= 2 + threadIdx.x % 3;
    __syncthreads();
    out[globalThread()] = items[threadIdx.x] + total;
}
} // namespace other

__device__ int &exchange(int *cells, const cg::thread_block &block, int rounds)
{
    block.sync();
    if (rounds == 0)
        return cells[block.thread_rank()];
    return cells[threads - 1 - block.thread_rank()];
}

template<class Group>
__device__ int tileSum(Group group, int value)
{
    for (int step = group.size() / 2; step > 0; step /= 2)
        value += group.shfl_down(value, step);
    group.sync();
    return group.shfl(value, 0);
}

__global__ void tiles(const int *in, int *out)
{
    auto block = cg::this_thread_block();
    cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
    auto eighth = cg::tiled_partition<4>(block);
    int value = warp.shfl_xor(in[globalThread()], 9);
    if (warp.thread_rank() / 4 % 2)
        value = tileSum(eighth, value) + eighth.shfl_up(value, 1);
    const int4 wide = warp.shfl_down(make_int4(value, 1, 2, -value), 3);
    assert(wide.x == -wide.w && wide.z == 2);
    const int narrow = warp.shfl_down(value, 3);
    assert(wide.x == narrow);
    cg::sync(warp);
    out[globalThread()] = value + tileSum(warp, value);
}

// The template's parameter has the name of the kernel's, but another type.
template<class T>
__device__ T halved(T value, int first, int second, int third = 0)
{
    T half = value / 2;
    half = __shfl_xor_sync(everyLane, half, 1);
    return half + first * 100 + second * 10 + third;
}

__device__ int advanced(int &counter)
{
    return counter++;
}

template<class T>
__global__ void conversions(const int *in, int *out)
{
    const float huge = in[globalThread()] * 1e8F - 4e9F;
    T saturated = __shfl_down_sync(everyLane, huge, 1);
    int next = 1;
    const float sum = halved(in[threadIdx.x] + 0.5F, advanced(next), advanced(next), 7);
    saturated = saturated / 4 + T(sum * 4);
    unsigned clamped;
    clamped = __shfl_sync(everyLane, huge, next++ + 1);
    out[globalThread()] = saturated
            + min(__shfl_up_sync(everyLane, clamped, 2), __shfl_up_sync(everyLane, clamped, 1)) / 8;
}

int main()
{
    RUN(shuffles, threads);
    RUN(votes, threads);
    RUN(masks, threads);
    RUN(lastWarp, dim3(16, 8));
    RUN(sums<float>, threads);
    RUN(sums<long long>, threads);
    RUN(other::scans, threads, 4);
    RUN(tiles, threads);
    RUN(conversions<int>, threads);
}
