// Unwritten shared slots that a warp reads, and asynchronous copies.

#include "faults.h"

#include <cstdio>

// Two slots are written, and the first warp loads 32. With a first step of 2, it adds four.
__global__ void addWarps(int *out, int firstStep)
{
    __shared__ int ofWarp[32];
    if (threadIdx.x % 32 == 0)
        ofWarp[threadIdx.x / 32] = 5;
    __syncthreads();
    if (threadIdx.x >= 32)
        return;
    int sum = ofWarp[threadIdx.x]; // error: too-many-slots
    for (int step = firstStep; step; step /= 2)
        sum += __shfl_down_sync(~0U, sum, step);
    if (threadIdx.x == 0)
        *out = sum;
}

// Lanes beyond those that are kept replace their value, and every lane gets the result.
__global__ void findLargestSlot(float *out, unsigned kept)
{
    __shared__ volatile float ofWarp[32];
    if (threadIdx.x < 2)
        ofWarp[threadIdx.x] = 5;
    __syncwarp();
    float largest = ofWarp[threadIdx.x]; // error: slot-not-replaced
    if (threadIdx.x >= kept)
        largest = -INFINITY;
    for (int step = 16; step; step /= 2)
        largest = fmaxf(largest, __shfl_xor_sync(~0U, largest, step));
    out[threadIdx.x] = largest;
}

// The first warp scans all 32 slots and writes them back, and each warp then takes one.
__global__ void scanWarps(int *out, int shift)
{
    __shared__ int ofWarp[32];
    if (threadIdx.x % 32 == 0)
        ofWarp[threadIdx.x / 32] = 5;
    __syncthreads();
    if (threadIdx.x < 32) {
        int sum = ofWarp[threadIdx.x]; // error: scanned-slot
        for (unsigned step = 1; step < 32; step *= 2) {
            const int below = __shfl_up_sync(~0U, sum, step);
            sum += threadIdx.x >= step ? below : 0;
        }
        ofWarp[threadIdx.x] = sum;
    }
    __syncthreads();
    out[threadIdx.x] = ofWarp[threadIdx.x / 32 + shift];
}

__global__ void voteOrPrint(int *out, unsigned written, bool prints)
{
    __shared__ int flags[32];
    if (threadIdx.x < written)
        flags[threadIdx.x] = 0;
    const int flag = flags[threadIdx.x]; // error: voted-slot printed-slot
    if (prints) {
        printf("%d", flag);
        return;
    }
    const int any = __any_sync(~0U, flag);
    if (threadIdx.x == 0)
        *out = any;
}

enum Waiting { Never,
               ForFirstGroup,
               AfterBarrier,
               BeforeBarrier };

__global__ void copyTwoTiles(int *out, const int *in, Waiting waiting, unsigned across)
{
    __shared__ int tiles[2][count];
    for (auto &tile : tiles) {
        const unsigned to = __cvta_generic_to_shared(&tile[threadIdx.x]);
        asm volatile("cp.async.ca.shared.global [%0], [%1], 4;"
                     :
                     : "r"(to), "l"(in + threadIdx.x)
                     : "memory"); // note: no-wait wrong-group barrier-before-wait
        asm volatile("cp.async.commit_group;");
    }
    if (waiting == ForFirstGroup)
        asm volatile("cp.async.wait_group 1;"
                     :
                     :
                     : "memory");
    if (waiting == BeforeBarrier)
        asm volatile("cp.async.wait_group 0;"
                     :
                     :
                     : "memory");
    if (across)
        __syncthreads();
    if (waiting == AfterBarrier)
        asm volatile("cp.async.wait_all;"
                     :
                     :
                     : "memory");
    out[threadIdx.x] = tiles[1][threadIdx.x ^ across]; // error: no-wait wrong-group barrier-before-wait
}

static Faults faults = {
    { "too-many-slots", [] { addWarps<<<1, count>>>(device, choose(2, 1)); } },
    { "slot-not-replaced", [] { findLargestSlot<<<1, 32>>>((float *)device, choose(3, 2)); } },
    { "scanned-slot", [] { scanWarps<<<1, count>>>(device, choose(1, 0)); } },
    { "voted-slot", [] { voteOrPrint<<<1, 32>>>(device, choose(31, 32), false); } },
    { "printed-slot", [] { voteOrPrint<<<1, 32>>>(device, choose(31, 32), true); } },
    { "no-wait", [] { copyTwoTiles<<<1, count>>>(fresh, device, choose(Never, AfterBarrier), 0); } },
    { "wrong-group", [] { copyTwoTiles<<<1, count>>>(fresh, device, choose(ForFirstGroup, BeforeBarrier), 0); } },
    { "barrier-before-wait", [] { copyTwoTiles<<<1, count>>>(fresh, device, choose(AfterBarrier, BeforeBarrier), 32); } },
};
