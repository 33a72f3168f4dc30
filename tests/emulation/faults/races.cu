// Races on global memory, flags and locks, and streams.

#include "faults.h"

#include <cooperative_groups.h>

__global__ void reverse(int *values, bool waits)
{
    const int other = values[count - 1 - threadIdx.x]; // either: global-race-in-block
    if (waits)
        __syncthreads();
    values[threadIdx.x] = other + 1; // either: global-race-in-block
}

__global__ void smooth(int *out, const int *values)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const int next = values[(i + 1) % count]; // either: global-race-of-blocks managed-race
    __syncthreads();
    out[i] = next + i; // either: global-race-of-blocks managed-race
}

__global__ void smoothBytes(char *out, const char *values)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const char next = values[i == 30 ? 33 : i]; // either: race-on-bytes
    out[i] = char(next + 1); // either: race-on-bytes
}

template<class Total>
__global__ void addUp(Total *total, bool isAtomic)
{
    if (isAtomic)
        atomicAdd(const_cast<int *>(total), 2);
    else
        *total = *total + 2; // error: note: lost-update lost-volatile-update
}

__global__ void announce(int *out, bool agrees)
{
    out[0] = agrees ? 7 : blockIdx.x; // error: note: blocks-disagree
}

__global__ void clearAndCount(int *total, bool waits)
{
    if (threadIdx.x == 0)
        *total = 0; // note: clear-among-atomics
    if (waits)
        __syncthreads();
    atomicAdd(total, 1); // error: clear-among-atomics
}

__global__ void append(int *list, bool usesResult)
{
    const int guess = usesResult ? 0 : *list; // either: read-among-atomics
    const int place = atomicAdd(list, 1); // either: read-among-atomics
    if (guess + place < 0)
        __trap();
}

__device__ unsigned tickets;

__global__ void lastBlockSums(int *parts, int *total, bool fences)
{
    __shared__ bool isLast;
    if (threadIdx.x == 0) {
        if (!fences)
            __threadfence();
        parts[blockIdx.x] = blockIdx.x; // note: misplaced-fence
        if (fences)
            __threadfence();
        isLast = atomicAdd(&tickets, 1) == gridDim.x - 1;
    }
    __syncthreads();
    if (isLast && threadIdx.x < gridDim.x)
        atomicAdd(total, parts[threadIdx.x]); // error: misplaced-fence
    if (isLast && threadIdx.x == 0)
        tickets = 0;
}

__global__ void passOn(int *values, volatile int *ready, bool waits)
{
    if (blockIdx.x > 0 && threadIdx.x == 0) {
        while (!ready[blockIdx.x - 1]) { }
    }
    if (waits)
        __syncthreads();
    if (threadIdx.x == 32) {
        const int before = blockIdx.x > 0 ? values[blockIdx.x - 1] : 0; // either: flag-for-one-thread
        values[blockIdx.x] = before + 1; // either: flag-for-one-thread
        __threadfence();
        ready[blockIdx.x] = 1;
    }
}

__global__ void underLock(int *locks, int *total, bool sharesLock)
{
    int *lock = &locks[sharesLock ? 0 : blockIdx.x];
    if (threadIdx.x % 32 == 0) {
        while (atomicCAS(lock, 0, 1) != 0) { }
        *total += 1; // error: note: two-locks
        atomicExch(lock, 0);
    }
}

__global__ void inPhases(int *values, int *out, bool waits)
{
    const auto grid = cooperative_groups::this_grid();
    const int i = int(grid.thread_rank());
    for (int phase = 0; phase < 2; ++phase) {
        values[i] = i + phase; // either: missing-grid-sync
        grid.sync();
        out[i] = values[count - 1 - i]; // either: missing-grid-sync
        if (waits)
            grid.sync();
    }
}

__global__ void sumInLoop(int *out, bool waits)
{
    __shared__ volatile int sums[count];
    sums[threadIdx.x] = threadIdx.x;
    __syncthreads();
    int step = count / 2;
    while (step > 0) {
        if (threadIdx.x < step)
            sums[threadIdx.x] = sums[threadIdx.x] + sums[threadIdx.x + step]; // error: note: race-in-while
        if (waits)
            __syncthreads();
        step /= 2;
    }
    if (threadIdx.x == 0)
        *out = sums[0];
}

// Warp 0 writes first, and so warp 1 finds the flag set at its first look.
__global__ void handOver(int *out, bool waits)
{
    __shared__ volatile int ready;
    __shared__ int message;
    if (threadIdx.x == 0)
        ready = 0;
    __syncthreads();
    if (threadIdx.x == 0) {
        message = 5; // note: unheeded-flag
        ready = 1;
    }
    if (threadIdx.x == 32) {
        while (waits && !ready) { }
        *out = message; // error: unheeded-flag
    }
}

__device__ void raiseTo(int *largest, int value)
{
    int old = *largest;
    for (int assumed = old + 1; assumed != old;) {
        assumed = old;
        old = atomicCAS(largest, assumed, max(assumed, value));
    }
}

__global__ void findLargest(int *largest, bool compares)
{
    __shared__ int best;
    if (threadIdx.x == 0)
        best = 0;
    __syncthreads();
    if (compares)
        raiseTo(&best, threadIdx.x);
    else if (int(threadIdx.x) > best) // either: plain-maximum
        best = threadIdx.x; // either: plain-maximum
    __syncthreads();
    raiseTo(largest, best + blockIdx.x);
}

__global__ void produce(int *values)
{
    values[threadIdx.x] = threadIdx.x; // either: stream-race race-with-copy
}

__global__ void consume(int *out, const int *values)
{
    out[threadIdx.x] = values[threadIdx.x]; // either: stream-race
}

// The second stream gets to wait for the first only when mended.
static cudaStream_t produceForOther()
{
    cudaStream_t streams[2];
    cudaEvent_t produced = nullptr;
    cudaEventCreate(&produced);
    for (cudaStream_t &stream : streams)
        cudaStreamCreate(&stream);
    produce<<<1, count, 0, streams[0]>>>(device);
    cudaEventRecord(produced, streams[0]);
    if (isMended)
        cudaStreamWaitEvent(streams[1], produced);
    return streams[1];
}

static void reuseInput()
{
    cudaMemcpyAsync(device, pinned, bytes, cudaMemcpyHostToDevice); // note: early-overwrite
    if (isMended)
        cudaStreamSynchronize(nullptr);
    pinned[5] = 1; // error: early-overwrite
}

static void launchInPhases()
{
    void *arguments[] = { &device, &fresh, &isMended };
    cudaLaunchCooperativeKernel(reinterpret_cast<void *>(inPhases), 4, count / 4, arguments);
}

static char *asBytes(int *values)
{
    return reinterpret_cast<char *>(values);
}

static const Faults faults = {
    { "global-race-in-block", [] { reverse<<<1, count>>>(device, isMended); } },
    { "global-race-of-blocks", [] { smooth<<<2, count / 2>>>(choose(device, fresh), device); } },
    { "managed-race", [] { smooth<<<2, count / 2>>>(choose(managed, fresh), managed); } },
    { "race-on-bytes", [] { smoothBytes<<<2, 32>>>(asBytes(choose(device, fresh)), asBytes(device)); } },
    { "lost-update", [] { addUp<int><<<2, 1>>>(device, isMended); } },
    { "lost-volatile-update", [] { addUp<volatile int><<<2, 1>>>(device, isMended); } },
    { "blocks-disagree", [] { announce<<<choose(2, 500), count>>>(device, isMended); } },
    { "clear-among-atomics", [] { clearAndCount<<<1, count>>>(device, isMended); } },
    { "read-among-atomics", [] { append<<<2, 1>>>(device, isMended); } },
    { "misplaced-fence", [] { lastBlockSums<<<count, count>>>(fresh, device, isMended); } },
    { "flag-for-one-thread", [] { passOn<<<8, count>>>(device, device + 8, isMended); } },
    { "two-locks", [] { underLock<<<choose(8, 200), count>>>(device, device + 8, isMended); } },
    { "missing-grid-sync", launchInPhases },
    { "race-in-while", [] { sumInLoop<<<1, count>>>(device, isMended); } },
    { "unheeded-flag", [] { handOver<<<1, count>>>(device, isMended); } },
    { "plain-maximum", [] { findLargest<<<choose(1, 20), count>>>(device, isMended); } },
    { "stream-race", [] { consume<<<1, count, 0, produceForOther()>>>(fresh, device); } },
    { "race-with-copy", [] { cudaMemcpyAsync(pinned, device, bytes, cudaMemcpyDefault, produceForOther()); } }, // either: race-with-copy
    { "early-overwrite", reuseInput },
};
