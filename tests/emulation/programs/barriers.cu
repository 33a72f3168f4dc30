// Shared memory in every spelling, barriers, and threads that wait for each other without one.

#include "show.h"

#include <initializer_list>

__shared__ int atFileScope[2];
extern __shared__ float repeated[];
extern __shared__ float repeated[];

template<class T>
__device__ T *dynamicAs()
{
    extern __shared__ __align__(16) unsigned char bytes[];
    return reinterpret_cast<T *>(bytes);
}

template<int Size>
__device__ int rotated(int value)
{
    static __shared__ int ring[Size];
    ring[threadIdx.x] = value;
    __syncthreads();
    value = ring[(threadIdx.x + 1) % Size];
    __syncthreads();
    return value;
}

__global__ void spellings(int *out)
{
    constexpr int size = 8;
    __shared__ int first[size], second[2][size], *chosen;
    volatile __shared__ int single;
    __shared__ __align__(64) char aligned[3];
    __shared__ struct
    {
        int2 pair;
    } holder;
    extern float __shared__ dynamic[];

    const int i = threadIdx.x;
    first[i] = i;
    second[1][i] = 10 * i;
    repeated[i] = 50.0f * i;
    dynamic[i] *= 2;
    if (i == 0) {
        chosen = second[1];
        single = 1000;
        holder.pair = make_int2(10000, 20000);
        atFileScope[1] = reinterpret_cast<size_t>(aligned) % 64 + sizeof second;
    }
    const auto mirrored = [=] { return first[size - 1 - i]; };
    __syncthreads();
    out[i] = rotated<size>(mirrored() + chosen[i] + single + holder.pair.y + atFileScope[1]
                           + int(dynamicAs<float>()[(i + 2) % size]));
}

__global__ void reduce(int *out)
{
    int *partial = dynamicAs<int>();
    const unsigned count = blockDim.x * blockDim.y * blockDim.z;
    const unsigned i = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    partial[i] = i * (blockIdx.x + 1);
    for (unsigned step = 1; step < count; step *= 2) {
        __syncthreads();
        if (i % (2 * step) == 0 && i + step < count)
            partial[i] += partial[i + step];
    }
    if (threadIdx.x + threadIdx.y + threadIdx.z == 0)
        out[blockIdx.x] = partial[0];
}

__global__ void count(int *out)
{
    const int thirds = __syncthreads_count(threadIdx.x % 3 == 0);
    const int all = __syncthreads_and(threadIdx.x < 100) + 2 * __syncthreads_and(threadIdx.x != 70);
    const int any = __syncthreads_or(threadIdx.x == 99) + 2 * __syncthreads_or(threadIdx.x > 99);
    if (threadIdx.x == 41) {
        out[0] = thirds;
        out[1] = all;
        out[2] = any;
    }
}

__global__ void afterExits(int *out)
{
    __shared__ int values[128];
    if (threadIdx.x < 37 || threadIdx.x >= 90)
        return;
    values[threadIdx.x] = threadIdx.x;
    __syncthreads();
    atomicAdd(out, values[37 + 89 - threadIdx.x]);
}

__global__ void waitForAnotherWarp(int *out)
{
    __shared__ volatile int message;
    if (threadIdx.x == 0)
        message = 0;
    __syncthreads();
    if (threadIdx.x == 0) {
        while (message == 0) { }
        *out = message;
    } else if (threadIdx.x == 40) {
        message = 77;
    }
}

__global__ void takeTurns(int *turn, int *order)
{
    const int mine = blockDim.x - 1 - threadIdx.x;
    while (atomicAdd(turn, 0) != mine)
        continue;
    order[mine] = threadIdx.x;
    __threadfence();
    atomicAdd(turn, 1);
}

__global__ void lockAndAdd(int *lock, volatile int *total)
{
    while (atomicCAS(lock, 0, 1) != 0)
        ;
    __threadfence();
    *total = *total + threadIdx.x;
    __threadfence();
    atomicExch(lock, 0);
}

int main()
{
    const Results<int> eight(8);
    spellings<<<1, 8, 8 * sizeof(float)>>>(eight);
    eight.show("spellings");
    for (const dim3 block : { dim3(1), dim3(33), dim3(5, 7, 3), dim3(1024), dim3(32, 32) }) {
        reduce<<<8, block, block.x * block.y * block.z * sizeof(int)>>>(eight);
        eight.show("reduction");
    }
    const Results<int> counts(3);
    count<<<1, 100>>>(counts);
    counts.show("counting barriers");

    const Results<int> total(1);
    afterExits<<<3, 128>>>(total);
    total.show("a barrier after exits");
    waitForAnotherWarp<<<1, 64>>>(total);
    total.show("a wait for another warp");

    const Results<int> turn(1);
    takeTurns<<<1, 8>>>(turn, eight);
    eight.show("turns");
    const Results<int> lock(1);
    lockAndAdd<<<6, 40>>>(lock, total);
    total.show("a lock");
}
