// Included before every .cu file, as nvcc includes cuda_runtime.h.

#ifndef CUEMU_PRELUDE_H
#define CUEMU_PRELUDE_H

// The toolkit's C API is read as a host compiler reads it.
#pragma push_macro("__CUDA_ARCH__")
#undef __CUDA_ARCH__
#define __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__
#include <cuda_runtime_api.h>
#include <channel_descriptor.h>
#include <driver_functions.h>
#include <vector_functions.h>
#include <crt/host_config.h>
#undef __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__

// Its C++ API is only there under __CUDACC__, which would also bring in the declarations of nvcc's
// built-ins. Ours take their place.
#define __COMMON_FUNCTIONS_H__
#define __DEVICE_FUNCTIONS_H__
#define __DEVICE_LAUNCH_PARAMETERS_H__
#define __DEVICE_ATOMIC_FUNCTIONS_H__
#define __DEVICE_DOUBLE_FUNCTIONS_H__
#define __MATH_FUNCTIONS_H__
#define __CUDACC__ 1
#include <cuda_runtime.h>
#pragma pop_macro("__CUDA_ARCH__")

#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ (CUDART_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDART_VERSION % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0
#define __CUDA_API_VER_MAJOR__ __CUDACC_VER_MAJOR__
#define __CUDA_API_VER_MINOR__ __CUDACC_VER_MINOR__
#define __CUDA_ARCH_LIST__ CUEMU_ARCHITECTURE

// Thrust would launch from kernels by nvcc's private calls. Its algorithms run in the calling
// thread there.
#ifndef CUB_DISABLE_CDP
#  define CUB_DISABLE_CDP
#endif

// No profiler listens to Thrust's ranges, and their code is slow to compile.
#ifndef CCCL_DISABLE_NVTX
#  define CCCL_DISABLE_NVTX
#endif

// First, as it decides once which side this is, and the shims read some headers as the host does.
#if __has_include(<nv/target>)
#  include <nv/target>
#endif

// These stay in the text for the translator.
#undef __global__
#undef __device__
#undef __host__
#undef __shared__
#undef __constant__
#undef __managed__
#define __global__ __global__
#define __device__ __device__
#define __host__ __host__
#define __shared__ __shared__
#define __constant__ __constant__
#define __managed__ __managed__
#define __launch_bounds__(...) __launch_bounds__(__VA_ARGS__)

#undef __maxnreg__
#undef __inline_hint__
#define __maxnreg__(count)
#define __inline_hint__

// What a .cu may use without an #include under nvcc.
#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <new>

#include <cuemu/kernel.h>
#include <cuemu/linkage.h>
#include <cuemu/device/atomics.h>
#include <cuemu/device/extremes.h>
#include <cuemu/device/integers.h>
#include <cuemu/device/launching.h>
#include <cuemu/device/maths.h>
#include <cuemu/device/ordered_atomics.h>
#include <cuemu/device/overruns.h>
#include <cuemu/device/ptx.h>
#include <cuemu/device/rounding.h>
#include <cuemu/device/sides.h>
#include <cuemu/device/spaces.h>
#include <cuemu/device/suppressions.h>
#include <cuemu/device/synchronisation.h>
#include <cuemu/device/textures.h>
#include <cuemu/device/variables.h>
#include <cuemu/device/warp.h>

#endif
