// Atomic functions, contended by many blocks, and what each returns.

#include "show.h"

template<class T>
__global__ void contendIntegers(T *out)
{
    const T i = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(&out[0], i);
    atomicMax(&out[1], i * 7 % 1001);
    atomicMin(&out[2], T(0) - i);
    atomicOr(&out[3], T(1) << i % 20);
    atomicXor(&out[4], i * 3 + i / 7);
    atomicAnd(&out[5], i);
    for (T seen = 0, expected = 1; seen != expected;) {
        expected = seen;
        seen = atomicCAS(&out[6], expected, expected + 2);
    }
    atomicAdd_system(&out[7], T(1));
}

template<class T>
__global__ void contendReals(T *out)
{
    __shared__ T ofBlock;
    if (threadIdx.x == 0)
        ofBlock = 0;
    __syncthreads();
    atomicAdd_block(&ofBlock, T(0.25));
    __syncthreads();
    atomicAdd(out, ofBlock);
}

__global__ void returned(int *out)
{
    __shared__ unsigned counter;
    __shared__ float real;
    __shared__ unsigned short narrow;
    counter = 0;
    real = 1.5f;
    narrow = 3;
    for (int i = 0; i < 4; ++i)
        *out++ = atomicInc(&counter, 2);
    for (int i = 0; i < 4; ++i)
        *out++ = atomicDec(&counter, 2);
    *out++ = atomicExch(&counter, 9U);
    *out++ = atomicSub(&counter, 4U);
    *out++ = atomicDec(&counter, 2);
    *out++ = atomicCAS(&counter, 1U, 8U);
    *out++ = counter;
    *out++ = int(2 * atomicExch(&real, 4.0f) + real);
    *out++ = atomicCAS(&narrow, (unsigned short)3, (unsigned short)5);
    *out++ = narrow;
}

__device__ unsigned finishedBlocks;

// The last block to finish adds up what the others wrote.
__global__ void lastBlockSums(volatile int *partial, int *total)
{
    partial[blockIdx.x] = blockIdx.x;
    __threadfence();
    if (atomicInc(&finishedBlocks, gridDim.x) != gridDim.x - 1)
        return;
    for (unsigned i = 0; i < gridDim.x; ++i)
        *total += partial[i];
}

template<class T>
static void showIntegers(const char *label, const char *format)
{
    const Results<T> results(8);
    contendIntegers<T><<<40, 50>>>(results);
    results.show(label, format);
}

template<class T>
static void showReals(const char *label)
{
    const Results<T> results(1);
    contendReals<T><<<100, 64>>>(results);
    results.show(label, " %g");
}

int main()
{
    showIntegers<int>("int", " %d");
    showIntegers<unsigned>("unsigned", " %u");
    showIntegers<unsigned long long>("unsigned long long", " %llu");
    showReals<float>("float");
    showReals<double>("double");

    const Results<int> values(16);
    returned<<<1, 1>>>(values);
    values.show("returned");

    const Results<int> partial(200);
    const Results<int> total(1);
    lastBlockSums<<<200, 1>>>(partial, total);
    total.show("after a fence");
}
