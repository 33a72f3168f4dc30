// Each kind of kernel and launch writes a thousand and its own number.
#include "frame.h"
#include "helper.cuh"

#include <thread>

enum { Count = 13, Shared = 60 * 1024 };

void launch_namesake(int *out);

__global__ void plain(int *out, int number)
{
    out[number] = 1000 + number;
}

static __global__ void namesake(int *out)
{
    out[1] = 1000 + 1;
}

namespace {
__global__ void anonymous(int *out)
{
    out[2] = 1000 + 2;
}
} // namespace

template<int Number>
__global__ void templated(int *out)
{
    out[Number] = 1000 + Number;
}

template<class Function>
__global__ void apply(int *out, Function function)
{
    *out = function();
}

struct Functor
{
    __host__ __device__ int operator()() const { return 1000 + 5; }
};

__global__ void with_header(int *out)
{
    out[6] = from_header() + 6;
}

__global__ void with_shared(int *out)
{
    extern __shared__ int shared[];
    shared[Shared / sizeof(int) - 1] = 1000 + 7;
    __syncthreads();
    out[7] = shared[Shared / sizeof(int) - 1];
}

std::vector<int> frame()
{
    static int *out = zeroed(Count);
    static const cudaError_t allowed =
            cudaFuncSetAttribute(with_shared, cudaFuncAttributeMaxDynamicSharedMemorySize, Shared);
    CHECK(allowed);
    std::thread other([] { plain<<<1, 1>>>(out, 11); });
    plain<<<1, 1>>>(out, 0);
    namesake<<<1, 1>>>(out);
    anonymous<<<1, 1>>>(out);
    templated<3><<<1, 1>>>(out);
    int number = 4;
    apply<<<1, 1>>>(out + 4, [=] __device__() { return 1000 + number; });
    apply<<<1, 1>>>(out + 5, Functor());
    with_header<<<1, 1>>>(out);
    with_shared<<<1, 1, Shared>>>(out);

    const void *address = reinterpret_cast<void *>(plain);
    void *arguments[] = { &out, &number };
    number = 8;
    CHECK(cudaLaunchKernel(address, 1, 1, arguments, 0, nullptr));
    number = 9;
    CHECK(cudaLaunchCooperativeKernel(address, 1, 1, arguments, 0, nullptr));
    cudaLaunchConfig_t config = {};
    config.gridDim = config.blockDim = 1;
    CHECK(cudaLaunchKernelEx(&config, plain, out, 10));
    launch_namesake(out + 12);
    other.join();
    return fetched(out, Count);
}
