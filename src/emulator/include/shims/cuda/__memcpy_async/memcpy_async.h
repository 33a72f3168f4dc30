// libcu++ keeps cuda::memcpy_async with a barrier for nvcc, though it has a host's version of it.

#pragma once

#include <cuda/__barrier/aligned_size.h>
#include <cuda/__barrier/async_contract_fulfillment.h>
#include <cuda/__memcpy_async/memcpy_async_barrier.h>

#pragma push_macro("_CCCL_HAS_CUDA_COMPILER")
#undef _CCCL_HAS_CUDA_COMPILER
#define _CCCL_HAS_CUDA_COMPILER() 1
#include_next <cuda/__memcpy_async/memcpy_async.h>
#pragma pop_macro("_CCCL_HAS_CUDA_COMPILER")
