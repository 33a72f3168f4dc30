#ifndef CUEMU_CUBLAS_HANDLE_H
#define CUEMU_CUBLAS_HANDLE_H

#include <cublas_v2.h>

struct cublasContext
{
    cudaStream_t stream;
    cublasPointerMode_t pointer_mode;
    // These allow a GPU shortcuts, which the emulator has no use for.
    cublasAtomicsMode_t atomics_mode;
    cublasMath_t math_mode;
    int multiprocessors;
};

#endif
