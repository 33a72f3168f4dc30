// The toolkit's own, as for a GPU without asynchronous copies: those are in PTX.

#pragma once

#pragma push_macro("__CUDA_ARCH__")
#if __CUDA_ARCH__ > 750
#  undef __CUDA_ARCH__
#  define __CUDA_ARCH__ 750
#endif
#include_next <cuda_pipeline.h>
#pragma pop_macro("__CUDA_ARCH__")
