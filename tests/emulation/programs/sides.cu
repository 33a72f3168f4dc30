// Host code and device code each have their own declarations, constants and statics.

#include "show.h"

#include <type_traits>
#ifndef __CUDA_ARCH__
#  include <bitset>
#endif

#ifdef __CUDA_ARCH__
constexpr int width = 32;
#else
constexpr int width = 1;
#endif

__host__ __device__ constexpr int perSide()
{
    return width;
}

__host__ __device__ inline int ones(unsigned word)
{
    static int calls = 0;
    int count = 0;
    if (!word)
        goto done;
#ifdef __CUDA_ARCH__
    count = __popc(word);
#else
    count = int(std::bitset<8>(word).count());
#endif
done:
    return 100 * ++calls + count;
}

struct Early
{
    Early();
    cudaError_t status;
} early;

namespace outer {
template<class T>
__constant__ T gain = 1;
namespace {
__device__ int table[2];
}
} // namespace outer
int table[2] = { 7, 8 };

struct Timer
{
    __device__ int clock() const { return size; }
    __device__ int read() const { return clock(); }
    int size;
};

struct Buffer
{
    template<class T>
    __device__ int size() const
    {
        return 16 / sizeof(T);
    }
};

__global__ void gather(int *out, int low, int high)
{
    __shared__ struct Header
    {
        int count;
    } header;
    __shared__ int total;
    header.count = total = 5;
    Header copy = header;
    decltype(total) mine = total;
    mine += copy.count;
    constexpr int constant = perSide();
    const Timer timer = { 3 };
#ifdef __NVCC__ // it only warns of this
    const int narrowed[] = { 0xffffff80 };
#else
    const int narrowed[] = { -128 };
#endif
    out[0] = constant;
    out[1] = ones(0xffff);
    out[2] = outer::table[1] + int(outer::gain<float>) + outer::gain<int>;
    out[3] = 100 * total + mine;
    out[4] = timer.read() + Buffer().size<int>() + (timer.size < high && high > (low + 1));
    out[5] = narrowed[0];
}

template<int N, std::enable_if_t<N<32, int> = 0> __global__ void choose(int *out)
{
    *out = 1;
}

template<int N, std::enable_if_t<N >= 32, int> = 0>
__global__ void choose(int *out)
{
    *out = 2;
}

template<class Function>
__global__ void apply(int *out, Function function)
{
    *out = function();
}

template<class Function>
int kindOf(Function)
{
#ifdef __NVCC__
    return __nv_is_extended_device_lambda_closure_type(Function)
            + 2 * __nv_is_extended_host_device_lambda_closure_type(Function);
#else
    return 0;
#endif
}

__device__ __attribute__((noinline)) float staged(float x)
{
    __shared__ float tile[1024];
    tile[threadIdx.x] = x;
    __syncthreads();
    return tile[blockDim.x - 1 - threadIdx.x];
}

__global__ void stage(float *data)
{
    __shared__ float own[256];
    own[threadIdx.x] = staged(*data);
    __syncthreads();
    *data = own[blockDim.x - 1];
}

Early::Early()
{
    const int values[] = { 40, 900 };
    status = cudaMemcpyToSymbol(outer::table, values, sizeof values);
}

int main()
{
    const float gain = 20;
    SHOW(early.status);
    SHOW(cudaMemcpyToSymbol(outer::gain<float>, &gain, sizeof gain));
    const int first = ones(0xffff);
    const Results<int> results(6);
    gather<<<1, 1>>>(results, 1, 9);
    results.show("device");
    printf("host: %d %d %d %d\n", perSide(), first, ones(0), table[1]);

    choose<8><<<1, 1>>>(results);
    choose<64><<<1, 1>>>(results + 1);
#ifndef __CUDA_ARCH__
    [] { puts("a lambda that the device's side does not count"); }();
#endif
    apply<<<1, 1>>>(results + 2, [] __device__() { return 3; });
    apply<<<1, 1>>>(results + 3, [] __device__() { return 4; });
    const auto both = [first] __host__ __device__() { return first + width; };
    apply<<<1, 1>>>(results + 4, both);
    results.show("chosen");
    printf("lambdas: %d, kinds %d %d %d\n", both(), kindOf([] {}), kindOf([] __device__() {}),
           kindOf(both));

    cudaFuncAttributes attributes = {};
    SHOW(cudaFuncGetAttributes(&attributes, stage));
    printf("shared memory with a callee's: %zu\n", attributes.sharedSizeBytes);
}
