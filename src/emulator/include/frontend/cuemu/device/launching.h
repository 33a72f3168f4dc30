// What the toolkit has for launches, and declares only for nvcc.

#pragma once

#include <cuemu/kernel.h>

// A kernel starts only when the one before it has ended, so there is nothing to wait for.
CUEMU_BUILTIN void cudaGridDependencySynchronize() { }
CUEMU_BUILTIN void cudaTriggerProgrammaticLaunchCompletion() { }

// CUDA 12's templates take a "const T *", which only nvcc lets a kernel's address be.
#if CUDART_VERSION < 13000
#  define CUEMU_LAUNCH_OF_FUNCTION(name)                                                           \
    template<class... Parameters>                                                                  \
    cudaError_t name(void (*kernel)(Parameters...), dim3 grid, dim3 block, void **arguments,       \
                     size_t shared = 0, cudaStream_t stream = nullptr)                             \
    {                                                                                              \
      return name(reinterpret_cast<const void *>(kernel), grid, block, arguments, shared, stream); \
    }

CUEMU_LAUNCH_OF_FUNCTION(cudaLaunchKernel)
CUEMU_LAUNCH_OF_FUNCTION(cudaLaunchCooperativeKernel)
#endif

// This Thrust names nvcc's private calls even where it does not launch from kernels.
#if CUDART_VERSION < 12040
extern "C" void *cudaGetParameterBuffer(size_t alignment, size_t size);
extern "C" cudaError_t cudaLaunchDevice(void *kernel, void *parameters, dim3 grid, dim3 block,
                                        unsigned shared, cudaStream_t stream);
#endif
