// Ends what hide_cuda.h began.

#pragma pop_macro("__CUDACC__")
#pragma pop_macro("__CUDA_ARCH__")
#pragma pop_macro("__CUDA_MINIMUM_ARCH__")
#pragma pop_macro("__NVCC__")
#pragma pop_macro("_NV_ARCH_COND_CAT1")
