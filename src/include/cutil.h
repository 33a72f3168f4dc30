/* The two error checks of the old CUDA SDK's cutil.h, for programs that still use them. */
#ifndef QMAKE_CUDA_CUTIL_H
#define QMAKE_CUDA_CUTIL_H

#include "cuda_check.h"

#define CUDA_SAFE_CALL(...) QMAKE_CUDA_CHECK_(#__VA_ARGS__, __VA_ARGS__)

/* Waits for the device, so that a fault inside the kernel is reported here too. */
#define CUT_CHECK_ERROR(what)                         \
  do {                                                \
    CUDA_CHECK_LAUNCH(what);                          \
    QMAKE_CUDA_CHECK_(what, cudaDeviceSynchronize()); \
  } while (0)

#endif
