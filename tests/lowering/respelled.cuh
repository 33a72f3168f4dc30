// What respell.awk hides things behind.

#pragma once

typedef float Real;
typedef volatile int Watched;
template<class T>
using VolatilePointer = volatile T *;

template<class T>
__device__ T pass(T value)
{
    return value;
}

template<class T>
struct Holder
{
    __device__ explicit Holder(T value) : held(value) { }
    T held;
};

__device__ inline void meet()
{
    __syncthreads();
}

struct Barrier
{
    __device__ void operator!() const { __syncthreads(); }
};

struct BarrierAtEnd
{
    __device__ ~BarrierAtEnd() { __syncthreads(); }
};

__device__ inline dim3 place()
{
    return threadIdx;
}

struct Column
{
    __device__ unsigned operator()() const { return threadIdx.x; }
};
