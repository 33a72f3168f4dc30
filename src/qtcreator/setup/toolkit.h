/*
 * For CUDA files of any project in Qt Creator. It tells clangd of a toolkit on the include path
 * only when it takes a file for CUDA, which the set-up's file types prevent.
 */
#if defined(Q_CREATOR_RUN) && !defined(__CLANG_CUDA_RUNTIME_WRAPPER_H__) \
        && __has_include(<cuda_runtime.h>)
#  include <__clang_cuda_runtime_wrapper.h>
extern "C" cudaError_t cudaConfigureCall(dim3, dim3, size_t = 0, cudaStream_t = 0);
#endif
