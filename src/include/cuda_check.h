/*
 * Error checks for the CUDA runtime API, for C, C++ and CUDA sources.
 *
 *     CUDA_CHECK(cudaMalloc(&pixels, size));
 *     render<<<blocks, threads>>>(pixels);
 *     CUDA_CHECK_LAUNCH("render");
 *
 * A failure prints the expression, CUDA's error, the file and the line, then exits with
 * EXIT_FAILURE. To do something else, define CUDA_CHECK_HANDLER(error, what, file, line) before
 * including this header. It expands where the check stands, so it may return, goto or throw.
 */
#ifndef QMAKE_CUDA_CHECK_H
#define QMAKE_CUDA_CHECK_H

#include <cuda_runtime_api.h>

#include <stdio.h>
#include <stdlib.h>

#if defined(__linux__) && !defined(QMAKE_CUDA_EMULATION)
#  define QMAKE_CUDA_ADVISE_(error)                                                          \
    if ((error) == cudaErrorInsufficientDriver || (error) == cudaErrorNoDevice)              \
    fputs("With no GPU, build with CONFIG += cuda_emulation to run the kernels on the CPU. " \
          "In Qt Creator, choose the kit CUDA (Emulation).\n",                               \
          stderr)
#else
#  define QMAKE_CUDA_ADVISE_(error)
#endif

#ifdef CUDA_CHECK_HANDLER
#  define QMAKE_CUDA_FAIL_ CUDA_CHECK_HANDLER
#else
/* Q_ASSERT_X's wording, which Qt Creator turns into a link in Application Output. */
#  define QMAKE_CUDA_FAIL_(error, what, file, line)                                \
    fprintf(stderr, "ASSERT failure in %s: \"%s (%s)\", file %s, line %d\n", what, \
            cudaGetErrorString(error), cudaGetErrorName(error), file, line);       \
    QMAKE_CUDA_ADVISE_(error);                                                     \
    exit(EXIT_FAILURE)
#endif

#define QMAKE_CUDA_CHECK_(what, ...)                                 \
  do {                                                               \
    const cudaError_t qmake_cuda_error_ = (__VA_ARGS__);             \
    if (qmake_cuda_error_ != cudaSuccess) {                          \
      QMAKE_CUDA_FAIL_(qmake_cuda_error_, what, __FILE__, __LINE__); \
    }                                                                \
  } while (0)

/* Many projects have a CUDA_CHECK of their own, and may reach this header through cutil.h. */
#ifndef CUDA_CHECK
/* Variadic, so that the call may hold a template's commas. */
#  define CUDA_CHECK(...) QMAKE_CUDA_CHECK_(#  __VA_ARGS__, __VA_ARGS__)
#endif

/* Does not wait for the kernel: a fault inside it is reported by the next call that does. */
#define CUDA_CHECK_LAUNCH(what) QMAKE_CUDA_CHECK_(what, cudaGetLastError())

#endif
