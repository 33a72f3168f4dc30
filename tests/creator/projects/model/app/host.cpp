#include <cuda_check.h>

#if defined(__CUDACC__) || defined(__NVCC__)
#  error a C++ file is read as CUDA
#endif

void check()
{
    CUDA_CHECK(typoInCpp);
}
