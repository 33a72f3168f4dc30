// Host code and device code each take their own side of __CUDA_ARCH__.

#include "show.h"

#ifndef __CUDACC__
#  error "a .cu file sees __CUDACC__"
#endif

#ifdef __CUDA_ARCH__
#  define SIDE 1
#  define ANYWHERE __host__ __device__
#else
#  define SIDE 2
#  define ANYWHERE __host__ __device__ inline
#endif

ANYWHERE int side()
{
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 500
    return 10 + __popc(threadIdx.x);
#else
    return 20;
#endif
}

template<class T>
struct Holder
{
    __host__ __device__ Holder() : value{ 100 } { value += SIDE; }
    __host__ __device__ auto get() const -> T { return value * SIDE; }
    __host__ __device__ T outOfClass() const;
    T value;
};

template<class T>
#ifdef __clang_analyzer__ // unlike nvcc, it wants them again
__host__ __device__
#endif
        T
        Holder<T>::outOfClass() const
{
    return SIDE;
}

constexpr __host__ __device__ int constant(int x)
{
    return x + SIDE - SIDE;
}

static int onlyOnTheHost()
{
#ifdef __CUDA_ARCH__
    return -1;
#endif
    return SIDE;
}

template<class Function>
__global__ void gather(int *out, Function function)
{
#if __CUDA_ARCH__ >= 500
    static_assert(constant(3) == 3, "");
    out[0] = side();
    out[1] = Holder<int>().get();
    out[2] = function();
    out[3] = Holder<int>().outOfClass();
#endif
}

int main()
{
    const Results<int> results(4);
    gather<<<1, 1>>>(results, [] __device__ { return SIDE; });
    results.show("device");
    printf("host: %d %d %d %d\n", side(), Holder<int>().get(), onlyOnTheHost(),
           SIDE * Holder<int>().outOfClass());
}
