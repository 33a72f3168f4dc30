/*
 * Stands in front of the header that Clang reads ahead of every CUDA file, and adds what nvcc
 * declares beyond it. features/cuda/ide/codemodel.pri defines the QMAKE_CUDA_MODEL macros.
 */
#ifndef QMAKE_CUDA_RUNTIME_WRAPPER_H
#define QMAKE_CUDA_RUNTIME_WRAPPER_H

#include "qmake_cuda_intrinsics.h"

/* To Clang, the device's runtime calls are overloads, so decltype(&cudaFree) would be ambiguous. */
#define __CUDA_DEVICE_RUNTIME_API_H__
#include_next <__clang_cuda_runtime_wrapper.h>
#undef __CUDA_DEVICE_RUNTIME_API_H__
#pragma push_macro("__CUDA_ARCH__")
#undef __CUDA_ARCH__
#define __CUDA_ARCH__ 9999
#define cudaFree qmake_cuda_device_free
#define cudaStreamDestroy qmake_cuda_device_stream_destroy
#define cudaEventDestroy qmake_cuda_device_event_destroy
#include <cuda_device_runtime_api.h>
#undef cudaFree
#undef cudaStreamDestroy
#undef cudaEventDestroy
#pragma pop_macro("__CUDA_ARCH__")

/* The toolkit's macro breaks libstdc++'s attribute of the same name. From Clang 15 it is a keyword.
 */
#undef __noinline__
#if __clang_major__ < 15
#  define __noinline__
#endif
#if !__has_attribute(grid_constant)
#  undef __grid_constant__
#  define __grid_constant__
#endif

#include "qmake_cuda_missing.h"

/* Thrust, CUB and libcu++ choose their compiler's dialect once, and must see that this is Clang. */
#if __has_include(<cuda/std/version>)
#  include <cuda/std/version>
#endif
#if __has_include(<nv/target>)
#  include <nv/target>
#endif

#ifndef QMAKE_CUDA_MODEL_CLANG
#  define __NVCC__ 1
#  define __CUDACC_VER_MAJOR__ (CUDA_VERSION / 1000)
#  define __CUDACC_VER_MINOR__ (CUDA_VERSION % 1000 / 10)
#  define __CUDACC_VER_BUILD__ 0
#  define __nv_is_extended_device_lambda_closure_type(type) false
#  define __nv_is_extended_device_lambda_with_preserved_return_type(type) false
#  define __nv_is_extended_host_device_lambda_closure_type(type) false
#endif
#define _CG_CLUSTER_INTRINSICS_AVAILABLE

#ifdef QMAKE_CUDA_MODEL_ARCH
#  define __CUDA_ARCH__ QMAKE_CUDA_MODEL_ARCH
#endif

#endif
