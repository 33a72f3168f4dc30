/*
 * Device functions that nvcc has and some releases of Clang lack. Each ends in a parameter pack, so
 * that Clang's own declaration is the better match where there is one.
 */
#define QMAKE_CUDA_DECLARE_(result, name, ...) \
  template<typename T, typename... Rest>       \
  __device__ result name(__VA_ARGS__, Rest...);

#define QMAKE_CUDA_CACHED_(load, store)   \
  QMAKE_CUDA_DECLARE_(T, load, const T *) \
  QMAKE_CUDA_DECLARE_(void, store, T *)
QMAKE_CUDA_CACHED_(__ldca, __stwb)
QMAKE_CUDA_CACHED_(__ldcg, __stcg)
QMAKE_CUDA_CACHED_(__ldcs, __stcs)
QMAKE_CUDA_CACHED_(__ldcv, __stwt)
QMAKE_CUDA_DECLARE_(T, __ldlu, const T *)

#define QMAKE_CUDA_ROUNDED_(name)      \
  QMAKE_CUDA_DECLARE_(T, name##_rn, T) \
  QMAKE_CUDA_DECLARE_(T, name##_rz, T) \
  QMAKE_CUDA_DECLARE_(T, name##_rd, T) \
  QMAKE_CUDA_DECLARE_(T, name##_ru, T)
QMAKE_CUDA_ROUNDED_(__fadd2)
QMAKE_CUDA_ROUNDED_(__fmul2)
QMAKE_CUDA_ROUNDED_(__ffma2)

QMAKE_CUDA_DECLARE_(T, __reduce_add_sync, unsigned, T)
QMAKE_CUDA_DECLARE_(T, __reduce_min_sync, unsigned, T)
QMAKE_CUDA_DECLARE_(T, __reduce_max_sync, unsigned, T)
QMAKE_CUDA_DECLARE_(T, __reduce_and_sync, unsigned, T)
QMAKE_CUDA_DECLARE_(T, __reduce_or_sync, unsigned, T)
QMAKE_CUDA_DECLARE_(T, __reduce_xor_sync, unsigned, T)

#ifndef __SURFACE_INDIRECT_FUNCTIONS_H__
#  define QMAKE_CUDA_SURFACE_(name)                                 \
    QMAKE_CUDA_DECLARE_(T, name##read, cudaSurfaceObject_t)         \
    QMAKE_CUDA_DECLARE_(void, name##read, T *, cudaSurfaceObject_t) \
    QMAKE_CUDA_DECLARE_(void, name##write, T, cudaSurfaceObject_t)
QMAKE_CUDA_SURFACE_(surf1D)
QMAKE_CUDA_SURFACE_(surf2D)
QMAKE_CUDA_SURFACE_(surf3D)
QMAKE_CUDA_SURFACE_(surf1DLayered)
QMAKE_CUDA_SURFACE_(surf2DLayered)
QMAKE_CUDA_SURFACE_(surfCubemap)
QMAKE_CUDA_SURFACE_(surfCubemapLayered)
#endif

/* Qt Creator puts the standard library in front of Clang's own <new>, which has these. */
#include <new>
#ifndef __CLANG_CUDA_WRAPPERS_NEW
__device__ void *operator new(size_t, void *) noexcept;
__device__ void *operator new[](size_t, void *) noexcept;
#endif

#if __clang_major__ < 17
__device__ float2 atomicAdd(float2 *, float2);
__device__ float4 atomicAdd(float4 *, float4);
#endif

/* Clang takes <<<>>> for a call of this where it has not seen the toolkit's version. */
extern "C" cudaError_t cudaConfigureCall(dim3, dim3, size_t = 0, cudaStream_t = 0);
