// thrust::device_malloc and Thrust's temporary storage come from the runtime.

#pragma once

#include <thrust/detail/config.h>
#include <thrust/detail/raw_pointer_cast.h>
#include <thrust/system/omp/detail/execution_policy.h>

THRUST_NAMESPACE_BEGIN
namespace system {
namespace omp {
namespace detail {

template<class Derived>
void *malloc(execution_policy<Derived> &, size_t size)
{
    void *memory = nullptr;
    return cudaMalloc(&memory, size) == cudaSuccess ? memory : nullptr;
}

template<class Derived, class Pointer>
void free(execution_policy<Derived> &, Pointer memory)
{
    cudaFree(thrust::raw_pointer_cast(memory));
}

} // namespace detail
} // namespace omp
} // namespace system
THRUST_NAMESPACE_END
