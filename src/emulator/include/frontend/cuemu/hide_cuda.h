// Until show_cuda.h, headers are read as a host compiler reads them. The pair nests.

#pragma push_macro("__CUDACC__")
#pragma push_macro("__CUDA_ARCH__")
#pragma push_macro("__CUDA_MINIMUM_ARCH__")
#pragma push_macro("__NVCC__")
#undef __CUDACC__
#undef __CUDA_ARCH__
#undef __CUDA_MINIMUM_ARCH__
#undef __NVCC__

// NV_IF_TARGET settled on its target when the prelude included it, and asks it through this macro.
#pragma push_macro("_NV_ARCH_COND_CAT1")
#undef _NV_ARCH_COND_CAT1
#define _NV_ARCH_COND_CAT1(target) CUEMU_SECOND(CUEMU_HOST_IS##target, 0, )
#define CUEMU_HOST_IS__NV_IS_HOST , 1
#define CUEMU_HOST_IS__NV_ANY_TARGET , 1
#define CUEMU_SECOND(...) CUEMU_SECOND_OF(__VA_ARGS__)
#define CUEMU_SECOND_OF(first, second, ...) second
