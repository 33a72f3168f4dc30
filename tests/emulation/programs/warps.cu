// Shuffles, votes and matches.

#include "show.h"

constexpr unsigned everyone = 0xffffffff;

__global__ void shuffles(int *out)
{
    const int value = 1000 + threadIdx.x;
    for (int width = 1; width <= 32; width *= 2) {
        for (int operand = 0; operand < 40; ++operand) {
            int *mine = out + 4 * (64 * (40 * __ffs(width) - 40 + operand) + threadIdx.x);
            mine[0] = __shfl_sync(everyone, value, operand - 3, width);
            mine[1] = __shfl_up_sync(everyone, value, operand, width);
            mine[2] = __shfl_down_sync(everyone, value, operand, width);
            mine[3] = __shfl_xor_sync(everyone, value, operand, width);
        }
    }
}

__global__ void wideValues(double *out)
{
    const long long big = __shfl_xor_sync(everyone, (1LL << 40) + threadIdx.x, 1);
    const char small = __shfl_down_sync(everyone, char(threadIdx.x), 2);
    out[threadIdx.x] = __shfl_up_sync(everyone, 0.5 * threadIdx.x, 3) + double(big - (1LL << 40))
            + small + __shfl_sync(everyone, 0.25f * threadIdx.x, 5);
}

__global__ void votes(unsigned *out)
{
    const unsigned lane = threadIdx.x;
    int isSame = 0;
    const unsigned results[] = { __ballot_sync(everyone, lane % 3 == 0),
                                 unsigned(__any_sync(everyone, lane == 31)),
                                 unsigned(__any_sync(everyone, lane == 32)),
                                 unsigned(__all_sync(everyone, lane < 32)),
                                 unsigned(__all_sync(everyone, lane < 31)),
                                 unsigned(__uni_sync(everyone, lane > 99)),
                                 __match_any_sync(everyone, lane / 5),
                                 __match_any_sync(everyone, 0.5 * (lane % 2)),
                                 __match_all_sync(everyone, lane, &isSame),
                                 __match_all_sync(everyone, 4, &isSame),
                                 unsigned(isSame) };
    for (unsigned i = 0; lane == 7 && i < sizeof results / sizeof *results; ++i)
        out[i] = results[i];
}

// The halves of a warp go their own ways, at different speeds, and meet again.
__global__ void halves(int *out)
{
    int value = __shfl_xor_sync(everyone, threadIdx.x, 16);
    if (threadIdx.x < 16) {
        for (int step = 8; step > 0; step /= 2)
            value += __shfl_xor_sync(0x0000ffff, value, step);
    } else {
        value = __shfl_sync(0xffff0000, value, 20) + __popc(__ballot_sync(0xffff0000, value & 1));
    }
    __syncwarp();
    out[threadIdx.x] = value + __shfl_sync(everyone, value, 31 - threadIdx.x) * 1000;
}

__global__ void activeLanes(unsigned *out)
{
    const unsigned before = __activemask();
    const unsigned voters = __ballot_sync(before, threadIdx.x % 4 == 1);
    if (threadIdx.x % 4 == 1)
        atomicOr(&out[2 + threadIdx.x / 32], __match_any_sync(voters, 1));
    if (threadIdx.x % 32 == 0)
        out[threadIdx.x / 32] = before;
}

// Warps are cut from the block's threads in their linear order.
__global__ void blockSum(int *out)
{
    __shared__ int ofWarps[32];
    const int thread = threadIdx.y * blockDim.x + threadIdx.x;
    int value = thread + blockIdx.x;
    for (int step = 16; step > 0; step /= 2)
        value += __shfl_down_sync(everyone, value, step);
    if (thread % 32 == 0)
        ofWarps[thread / 32] = value;
    __syncthreads();
    if (thread >= 6)
        return;
    value = ofWarps[thread];
    __syncwarp(0x3f);
    ofWarps[thread] = value * (thread + 1);
    __syncwarp(0x3f);
    atomicAdd(&out[blockIdx.x], ofWarps[5 - thread]);
}

int main()
{
    const Results<int> shuffled(4 * 64 * 40 * 6);
    shuffles<<<1, 64>>>(shuffled);
    shuffled.showDigest("shuffles of each width and operand");

    const Results<double> wide(32);
    wideValues<<<1, 32>>>(wide);
    wide.show("other types", " %g");

    const Results<unsigned> voted(11);
    votes<<<1, 32>>>(voted);
    voted.show("votes", " %x");

    const Results<int> lanes(32);
    halves<<<1, 32>>>(lanes);
    lanes.show("halves");

    const Results<unsigned> active(4);
    activeLanes<<<1, 43>>>(active);
    active.show("a partial warp", " %x");

    const Results<int> sums(5);
    blockSum<<<5, dim3(12, 16)>>>(sums);
    sums.show("block sums");
}
