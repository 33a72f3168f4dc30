// thrust::cuda::par, for programs that name it. Streams mean nothing to it, because the host waits
// for every operation in a program that uses Thrust.

#pragma once

#include <thrust/system/omp/execution_policy.h>

THRUST_NAMESPACE_BEGIN
namespace cuda {

struct par_t : system::omp::execution_policy<par_t>
{
    par_t on(cudaStream_t) const { return *this; }

    // Temporary storage comes from cudaMalloc, whatever allocator is offered.
    template<class Allocator>
    par_t operator()(Allocator &&) const
    {
        return *this;
    }
};

static const par_t par{}, par_nosync{};

} // namespace cuda
THRUST_NAMESPACE_END
