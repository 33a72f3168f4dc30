// Overruns, shared memory, barriers, copies and the host.

#include "faults.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>

extern "C" int read_in_c(const int *values);

__device__ int variable[count];

__global__ void fill(int *values, int size)
{
    if (threadIdx.x < size)
        values[threadIdx.x] = 1; // error: global-overrun use-after-free host-pointer static-host-pointer
}

__global__ void shift(int *out, const int *values, int first)
{
    if (threadIdx.x >= first)
        out[threadIdx.x] = values[int(threadIdx.x) - 1]; // error: global-underrun
}

__global__ void fillVariable(int size)
{
    if (threadIdx.x < size)
        variable[threadIdx.x] = 1; // error: variable-overrun
}

__global__ void fillHeap(int *out, int size)
{
    volatile int *values = static_cast<int *>(malloc(bytes)); // note: heap-overrun
    for (int i = 0; i < size; ++i)
        values[i] = i; // error: heap-overrun
    *out = values[*out];
    free(const_cast<int *>(values));
}

__global__ void fillStatic(int *out, int size)
{
    __shared__ int values[count];
    if (threadIdx.x < size)
        values[threadIdx.x] = threadIdx.x; // error: static-shared-overrun
    __syncthreads();
    if (threadIdx.x < count)
        out[threadIdx.x] = values[threadIdx.x];
}

__global__ void fillDynamic(int *out)
{
    extern __shared__ int values[];
    values[threadIdx.x] = threadIdx.x; // error: dynamic-shared-overrun
    __syncthreads();
    out[threadIdx.x] = values[count - 1 - threadIdx.x];
}

__global__ void readEarlier(int *out, bool waits)
{
    __shared__ int values[count];
    values[threadIdx.x] = threadIdx.x; // note: race-write-first
    if (waits)
        __syncthreads();
    out[threadIdx.x] = values[threadIdx.x % 32]; // error: race-write-first
}

__global__ void readLater(int *out, bool waits)
{
    __shared__ int values[count];
    values[threadIdx.x] = threadIdx.x; // error: race-read-first
    if (waits)
        __syncthreads();
    out[threadIdx.x] = values[threadIdx.x | 32]; // note: race-read-first
}

__global__ void reuse(int *out, bool waits)
{
    __shared__ char values[count];
    values[threadIdx.x] = char(threadIdx.x);
    __syncthreads();
    const char other = values[threadIdx.x ^ 32]; // note: race-on-reuse
    if (waits)
        __syncthreads();
    if (threadIdx.x >= 32)
        values[threadIdx.x] = other; // error: race-on-reuse
    __syncthreads();
    out[threadIdx.x] = values[threadIdx.x ^ 1];
}

__global__ void elect(int *out, bool agrees)
{
    __shared__ int winner;
    winner = agrees ? 1 : threadIdx.x; // error: note: race-of-writes
    __syncthreads();
    out[threadIdx.x] = winner;
}

__global__ void tally(int *out, bool waits)
{
    __shared__ int total;
    if (threadIdx.x == 0)
        total = 0; // note: race-with-atomic
    if (waits)
        __syncthreads();
    if (threadIdx.x >= 32)
        atomicAdd(&total, 1); // error: race-with-atomic
    __syncthreads();
    out[threadIdx.x] = total;
}

__global__ void inLockstep(int *out, bool waits)
{
    __shared__ volatile int values[count];
    values[threadIdx.x] = values[threadIdx.x + 32] = 1;
    __syncthreads();
    for (int step = 16; step > 0; step /= 2) {
        const int other = values[threadIdx.x + step]; // note: race-in-warp
        if (waits)
            __syncwarp();
        values[threadIdx.x] = values[threadIdx.x] + other; // error: race-in-warp
        if (waits)
            __syncwarp();
    }
    out[threadIdx.x] = values[threadIdx.x];
}

// An earlier block has written all of the memory.
__global__ void fillHalf(int *out, int size)
{
    __shared__ int values[count];
    if (threadIdx.x < size || blockIdx.x < gridDim.x - 1)
        values[threadIdx.x] = threadIdx.x;
    __syncthreads();
    out[threadIdx.x] = values[threadIdx.x ^ 32]; // error: uninitialised-shared
}

__global__ void skipBarrier(int *out, bool returns)
{
    if (returns && threadIdx.x >= 16)
        return;
    if (threadIdx.x < 16)
        __syncthreads(); // error: skipped-barrier
    out[threadIdx.x] = 1;
} // note: skipped-barrier

__global__ void twoBarriers(int *out, int split)
{
    if (threadIdx.x < split) {
        __syncthreads(); // error: two-barriers
        atomicAdd(out, 1);
    } else {
        atomicOr(out, 2);
        __syncthreads(); // note: two-barriers
    }
}

__global__ void voteInHalf(int *out, unsigned mask)
{
    if (threadIdx.x < 16)
        out[threadIdx.x] = __ballot_sync(mask, 1); // error: mask-too-narrow mask-too-wide
} // note: mask-too-wide

static void useAfterFree()
{
    int *values = nullptr;
    cudaMalloc(&values, bytes);
    if (!isMended)
        cudaFree(values); // note: use-after-free
    fill<<<1, count>>>(values, count);
}

static void hostPointer()
{
    int *values = static_cast<int *>(malloc(bytes));
    fill<<<1, count>>>(choose(values, device), count);
    cudaDeviceSynchronize();
    free(values);
}

static void hostCopies()
{
    int values[count];
    memcpy(values, choose(device, managed), bytes); // error: host-memcpy
    printf("%d\n", values[count - 1]);
}

static void managedResult()
{
    fill<<<1, count>>>(managed, count); // note: early-managed-read
    if (isMended)
        cudaDeviceSynchronize();
    printf("%d\n", managed[3]); // error: early-managed-read
}

// Two halves come back in two streams, and the host waits for one.
static void pinnedResult()
{
    cudaStream_t streams[2];
    for (int i = 0; i < 2; ++i) {
        int *half = pinned + i * count / 2;
        cudaStreamCreate(&streams[i]);
        cudaMemcpyAsync(half, device, bytes / 2, cudaMemcpyDefault, streams[i]); // note: wrong-stream
    }
    cudaStreamSynchronize(streams[1]);
    printf("%d\n", pinned[choose(0, count / 2)]); // error: wrong-stream
}

static void eventResult()
{
    cudaEvent_t event = nullptr;
    cudaEventCreate(&event);
    cudaEventRecord(event);
    fill<<<1, count>>>(pinned, count); // note: stale-event
    if (isMended)
        cudaEventRecord(event);
    cudaEventSynchronize(event);
    printf("%d\n", pinned[0]); // error: stale-event
}

static int plain[2 * count];

static const Faults faults = {
    { "global-overrun", [] { fill<<<1, 96>>>(device, choose(count + 1, count)); } },
    { "global-underrun", [] { shift<<<1, count>>>(managed, device, choose(0, 1)); } },
    { "variable-overrun", [] { fillVariable<<<1, 96>>>(choose(count + 1, count)); } },
    { "heap-overrun", [] { fillHeap<<<1, 1>>>(device, choose(count + 1, count)); } },
    { "static-shared-overrun", [] { fillStatic<<<1, 96>>>(device, choose(count + 1, count)); } },
    { "dynamic-shared-overrun", [] { fillDynamic<<<1, count, choose<size_t>(count, bytes)>>>(device); } },
    { "use-after-free", useAfterFree },
    { "race-write-first", [] { readEarlier<<<1, count>>>(device, isMended); } },
    { "race-read-first", [] { readLater<<<1, count>>>(device, isMended); } },
    { "race-on-reuse", [] { reuse<<<1, count>>>(device, isMended); } },
    { "race-of-writes", [] { elect<<<1, count>>>(device, isMended); } },
    { "race-with-atomic", [] { tally<<<1, count>>>(device, isMended); } },
    { "race-in-warp", [] { inLockstep<<<1, 32>>>(device, isMended); } },
    { "uninitialised-shared", [] { fillHalf<<<100, count>>>(device, choose(32, count)); } },
    { "skipped-barrier", [] { skipBarrier<<<1, count>>>(device, isMended); } },
    { "two-barriers", [] { twoBarriers<<<1, count>>>(device, choose(32, count)); } },
    { "mask-too-narrow", [] { voteInHalf<<<1, 32>>>(device, choose(0xffU, 0xffffU)); } },
    { "mask-too-wide", [] { voteInHalf<<<1, 32>>>(device, choose(~0U, 0xffffU)); } },
    { "host-writes", [] { *choose(device, managed) = 1; } }, // error: host-writes
    { "host-reads-in-c", [] { read_in_c(choose(device, managed)); } },
    { "host-memcpy", hostCopies },
    { "host-pointer", hostPointer },
    { "static-host-pointer", [] { fill<<<1, count>>>(choose(+plain, pinned), count); } },
    { "copy-reversed", [] { cudaMemcpy(plain, device, bytes, choose(cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost)); } }, // error: copy-reversed
    { "copy-mislabelled", [] { cudaMemcpy(device, device + 8, 8, choose(cudaMemcpyDeviceToHost, cudaMemcpyDeviceToDevice)); } }, // error: copy-mislabelled
    { "copy-too-long", [] { cudaMemcpy(device, plain, choose(sizeof plain, bytes), cudaMemcpyHostToDevice); } }, // error: copy-too-long
    { "symbol-copy-too-long", [] { cudaMemcpyToSymbol(variable, plain, choose(sizeof plain, bytes)); } }, // error: symbol-copy-too-long
    { "early-managed-read", managedResult },
    { "wrong-stream", pinnedResult },
    { "stale-event", eventResult },
};
