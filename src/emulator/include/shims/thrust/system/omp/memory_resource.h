// Thrust's OpenMP system stands in for its CUDA system, and so gets its memory from the runtime.

#pragma once

#include <thrust/detail/config.h>
#include <thrust/mr/memory_resource.h>
#include <thrust/system/detail/bad_alloc.h>
#include <thrust/system/omp/pointer.h>

THRUST_NAMESPACE_BEGIN
namespace system {
namespace omp {

template<class Pointer, cudaMemoryType type>
struct emulated_resource final : mr::memory_resource<Pointer>
{
    Pointer do_allocate(size_t size, size_t = 0) override
    {
        void *memory = nullptr;
        const cudaError_t status = type == cudaMemoryTypeDevice ? cudaMalloc(&memory, size)
                : type == cudaMemoryTypeHost                    ? cudaMallocHost(&memory, size)
                                                                : cudaMallocManaged(&memory, size);
        if (status != cudaSuccess)
            throw system::detail::bad_alloc(cudaGetErrorString(cudaGetLastError()));
        return Pointer(memory);
    }

    void do_deallocate(Pointer memory, size_t, size_t) override
    {
        type == cudaMemoryTypeHost ? cudaFreeHost(memory.get()) : cudaFree(memory.get());
    }
};

using memory_resource = emulated_resource<pointer<void>, cudaMemoryTypeDevice>;
using universal_memory_resource = emulated_resource<universal_pointer<void>, cudaMemoryTypeManaged>;
using universal_host_pinned_memory_resource =
        emulated_resource<universal_pointer<void>, cudaMemoryTypeHost>;

} // namespace omp
} // namespace system
THRUST_NAMESPACE_END
