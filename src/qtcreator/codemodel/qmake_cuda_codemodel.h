/* What nvcc declares by itself, for clangd: .clangd includes this ahead of every CUDA file. */
#include <__clang_cuda_runtime_wrapper.h>

/* Before clang 15 this is a macro of the toolkit's, which breaks libstdc++'s own attribute. */
#if __clang_major__ < 15
#  undef __noinline__
#  define __noinline__
#endif
