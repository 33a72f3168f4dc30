/* What nvcc declares by itself. clangd reads this ahead of each of a project's files. */
#ifdef __CUDA__
#  include <__clang_cuda_runtime_wrapper.h>
#endif
