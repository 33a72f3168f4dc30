#pragma once

#include <cuda_fp16.h>

#include <cuemu/hide_cuda.h>
#include_next <cuda_bf16.h>
#include <cuemu/show_cuda.h>

#if CUDART_VERSION >= 12020
// Not typedefs: <immintrin.h>, which Qt and <random> may include, has a __bfloat16 of its own.
#  define __bfloat16 __nv_bfloat16
#  define __bfloat162 __nv_bfloat162
CUEMU_HALF_FUNCTIONS(bfloat16)
#  undef __bfloat16
#  undef __bfloat162

// Two roundings in one direction are as good as one.
#  define CUEMU_TO_BFLOAT16_IN_MODE(name, Integer, through, mode)    \
    inline __nv_bfloat16 __##name##2bfloat16_##mode(Integer x)       \
    {                                                                \
      return __float2bfloat16_##mode(__##through##2float_##mode(x)); \
    }
#  define CUEMU_TO_BFLOAT16(...)               \
    CUEMU_TO_BFLOAT16_IN_MODE(__VA_ARGS__, rz) \
    CUEMU_TO_BFLOAT16_IN_MODE(__VA_ARGS__, rd) \
    CUEMU_TO_BFLOAT16_IN_MODE(__VA_ARGS__, ru)

CUEMU_TO_BFLOAT16(short, short, ll)
CUEMU_TO_BFLOAT16(ushort, unsigned short, ll)
CUEMU_TO_BFLOAT16(int, int, ll)
CUEMU_TO_BFLOAT16(uint, unsigned, ll)
CUEMU_TO_BFLOAT16(ll, long long, ll)
CUEMU_TO_BFLOAT16(ull, unsigned long long, ull)
#endif
