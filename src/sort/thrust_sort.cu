#include "thrust_sort.h"

#include <thrust/execution_policy.h>
#include <thrust/sort.h>
#include <thrust/system_error.h>

#include <new>

namespace {

// Left alone, thrust::sort spends about as long in cudaMalloc and cudaFree as in its kernels.
// It sorts integers in one temporary block, which this allocator keeps.
struct ScratchAllocator
{
    using value_type = char;

    char *allocate(size_t size)
    {
        if (size > scratch->size) {
            cudaFree(scratch->data);
            *scratch = {};
            const cudaError_t error = cudaMalloc(&scratch->data, size);
            if (error != cudaSuccess)
                throw thrust::system_error(error, thrust::cuda_category());
            scratch->size = size;
        }
        return static_cast<char *>(scratch->data);
    }

    void deallocate(char *, size_t) { }

    SortScratch *scratch;
};

} // namespace

cudaError_t thrust_sort(int32_t *keys, size_t count, SortScratch *scratch)
{
    try {
        thrust::sort(thrust::device(ScratchAllocator{ scratch }), keys, keys + count);
        return cudaSuccess;
    } catch (const thrust::system_error &error) {
        return static_cast<cudaError_t>(error.code().value());
    } catch (const std::bad_alloc &) {
        return cudaErrorMemoryAllocation;
    } catch (...) {
        return cudaErrorUnknown;
    }
}
