// Thrust, mixed with kernels and the runtime API.

#include "show.h"

#include <thrust/device_free.h>
#include <thrust/device_malloc.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>

constexpr int count = 100000;

__global__ void scatter(int *values)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    values[i] = i * 7919LL % 10007 - 5000;
}

struct Parity
{
    __host__ __device__ int operator()(int x) const { return x & 1; }
};

int main() // NOLINT(bugprone-exception-escape)
{
    thrust::device_vector<int> values(count);
    int *raw = thrust::raw_pointer_cast(values.data());
    scatter<<<count / 100, 100>>>(raw);
    thrust::sort(values.begin(), values.end());
    int middle = 0;
    SHOW(cudaMemcpy(&middle, raw + count / 2, sizeof middle, cudaMemcpyDeviceToHost));
    printf("sorted %d %d %d\n", int(values.front()), middle, int(values.back()));

    cudaStream_t stream = nullptr;
    cudaStreamCreate(&stream);
    const thrust::device_ptr<int> other = thrust::device_malloc<int>(count);
    scatter<<<count / 100, 100, 0, stream>>>(other.get());
    printf("odd %d\n",
           thrust::transform_reduce(thrust::cuda::par.on(stream), other.get(), other.get() + count,
                                    Parity(), 0, thrust::plus<int>()));
    SHOW(cudaMemset(other.get(), 0, 10 * sizeof(int)));
    printf("sum %d\n", thrust::reduce(thrust::device, other, other + 20));
    thrust::stable_sort_by_key(other, other + count, values.begin(), thrust::greater<int>());
    printf("by key %d %d\n", int(other[0]), int(values[0]));
    thrust::device_free(other);
    cudaStreamDestroy(stream);
}
