// Every spelling of a kernel and of a launch.

#include "show.h"

#include <cstring>
#include <type_traits>

__global__ void store(int *out, int value = 7)
{
    *out = value;
}
__global__ void store(int *out, const int *from)
{
    *out = from ? *from : -1;
}
__global__ void scale(int *out, int scale)
{
    *out *= scale;
}
__global__ void unnamed(int *out, int, const float *, int (*)[4])
{
    *out = 11;
}
static __global__ void __launch_bounds__(64, 2) bounded(int *__restrict__ out)
{
    *out = blockDim.x;
}
extern "C" __global__ void named(int *out)
{
    *out = sizeof "named" * 100 + __func__[0];
}
__global__ void byReference(int &out, const int &step)
{
    out = 61 + step;
}
__global__ void nothing(void) { }

template<class T, int Step = 1, class = typename std::enable_if<(Step < 9)>::type>
__global__ void add(T *out, T value)
{
    *out += value * Step;
}

template<int N>
__global__ void special(int *out)
{
    *out = N;
}
template<>
__global__ void special<2>(int *out)
{
    *out = 200;
}

template<class... Values>
__global__ void sum(int *out, Values... values)
{
    *out = (0 + ... + values);
}

template<template<class> class Box, class T>
__global__ void unbox(int *out, Box<T> box)
{
    *out = box.value;
}

template<class T>
struct Box
{
    T value;
};

template<class Function>
__global__ void apply(int *out, Function function)
{
    *out = function(5);
}

namespace outer {
namespace {
__global__ void hidden(int *out)
{
    *out = 21;
}
} // namespace
__global__ void declared(int *out);
} // namespace outer

__global__ void outer::declared(int *out)
{
    *out = 22;
}

// Each thread has its own copy of a parameter.
__global__ void change(int *out, int value, int2 pair)
{
    value += threadIdx.x;
    pair.y += value;
    out[threadIdx.x] = pair.x * 100 + pair.y;
}

// No thread runs the destructor of a parameter.
struct Counted
{
    __host__ __device__ ~Counted()
    {
#ifdef __CUDA_ARCH__
        static_cast<void>(out);
#endif
    }
    int *out;
    int value;
};

__global__ void take(Counted counted)
{
    counted.out[threadIdx.x] = ++counted.value;
}

__global__ void place(unsigned *out)
{
    const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    const unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    out[block * blockDim.x * blockDim.y * blockDim.z + thread] = blockIdx.x + 7 * blockIdx.y
            + 61 * blockIdx.z + 499 * threadIdx.x + 4001 * threadIdx.y + 30011 * threadIdx.z;
}

// These are no launches.
// clang-format off
template<class T> struct Stream;
template<class T> int operator<<(Stream<T>, int);
template<class T> int operator<<(Stream<T>, char);
template<class T> struct Stream
{
#ifndef __clang_analyzer__
    friend int operator<<<T>(Stream, int);
    friend int operator<<<>(Stream, char);
#endif
};
// clang-format on

#define LAUNCH(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)

static int launchedFromAnArgument(int *out)
{
    store<<<2, 2>>>(out, 31);
    return 3;
}

int main()
{
    const Results<int> results(26);
    int *next = results;
    store<<<1, 1>>>(next++);
    store<<<1, 1, 0, nullptr>>>(next++, static_cast<const int *>(nullptr));
    // clang-format off
#ifndef __clang_analyzer__ // it knows no such spelling
    store << < 1, (4 >> 2) >> > (next++, 3);
#endif
    store
        <<<dim3(1),
           dim3{ 1, 1 }>>>
        (next,
         4);
    // clang-format on
    scale<<<1, 1>>>(next++, 5);
    unnamed<<<1, 1>>>(next++, 0, NULL, nullptr);
    bounded<<<1, 64>>>(next++);
    named<<<1, 1>>>(next++);
    nothing<<<1, 1>>>();
    add<<<1, 1>>>(next++, 6);
    add<int, 3><<<1, 1>>>(next++, 6);
    special<1><<<1, 1>>>(next++);
    special<2><<<1, 1>>>(next++);
    sum<<<1, 1>>>(next++, 1, 2.5, 'a');
    unbox<<<1, 1>>>(next++, Box<short>{ 9 });
    const int factor = 8;
    apply<<<1, 1>>>(next++, [=] __device__(int x) { return x * factor + threadIdx.x; });
    ::outer::hidden<<<1, 1>>>(next++);
    LAUNCH(outer::declared, next++);

    void (*pointer)(int *) = special<41>;
    struct
    {
        void (*kernels[2])(int *);
    } table = { { special<42>, special<43> } };
    pointer<<<1, 1>>>(next++);
    if (pointer)
        (*pointer)<<<1, 1>>>(next++);
    table.kernels[1]<<<1, 1>>>(next++);
    pointer ? special<44><<<1, 1>>>(next++) : special<45><<<1, 1>>>(next++);
    int *inner = next++;
    store<<<1, 1>>>(next++, launchedFromAnArgument(inner));

    int value = 51;
    void *arguments[] = { &next, &value };
    SHOW(cudaLaunchKernel(add<int, 2>, 1, 1, arguments));
    ++next;
    SHOW(cudaLaunchKernel(reinterpret_cast<const void *>(add<int, 4>), 1, 1, arguments, 0,
                          nullptr));
    cudaLaunchConfig_t configuration = {};
    configuration.gridDim = configuration.blockDim = 1;
    SHOW(cudaLaunchKernelEx(&configuration, add<int, 5>, ++next, 2));
    results.show("spellings");

    const Results<int> perThread(4);
    change<<<1, 4>>>(perThread, 10, { 1, 2 });
    perThread.show("changed parameters");
    take<<<1, 4>>>(Counted{ perThread, 60 });
    perThread.show("parameters with destructors");
    byReference<<<1, 1>>>(perThread[0], perThread[1]);
    perThread.show("references");

    const Results<unsigned> places(3 * 4 * 5 * 6 * 7 * 2);
    place<<<dim3(3, 4, 5), dim3(6, 7, 2)>>>(places);
    places.showDigest("three dimensions");
}
