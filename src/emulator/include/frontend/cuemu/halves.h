// The functions of half and bfloat16 that the toolkit has for the device alone. The rest are its
// own, as a host compiler reads them.

#pragma once

#include <cuemu/device/atomics.h>
#include <cuemu/device/rounding.h>
#include <cuemu/device/warp.h>
#include <cuemu/ptx/reals.h>

#define CUEMU_HALF_UNARY(T, name, result)        \
  CUEMU_OUT_OF_LINE __##T h##name(__##T value)   \
  {                                              \
    const double x = __##T##2float(value);       \
    return __double2##T(result);                 \
  }                                              \
  inline __##T##2 h2##name(__##T##2 pair)        \
  {                                              \
    return { h##name(pair.x), h##name(pair.y) }; \
  }

#define CUEMU_HALF_FUSED(T, suffix, result)                                                        \
  CUEMU_OUT_OF_LINE __##T __hfma##suffix(__##T a, __##T b, __##T c)                                \
  {                                                                                                \
    const double x =                                                                               \
            cuemu::ptx::fused_for_narrowing(__##T##2float(a), __##T##2float(b), __##T##2float(c)); \
    return __double2##T(result);                                                                   \
  }                                                                                                \
  CUEMU_OUT_OF_LINE __##T##2 __hfma2##suffix(__##T##2 a, __##T##2 b, __##T##2 c)                   \
  {                                                                                                \
    return { __hfma##suffix(a.x, b.x, c.x), __hfma##suffix(a.y, b.y, c.y) };                       \
  }

// Rounds to a whole number, and leaves the limits and NaN to the toolkit's _rz form.
#define CUEMU_HALF_TO_INTEGER(T, name, Integer) \
  inline Integer __##T##2##name##_rn(__##T x)   \
  {                                             \
    return __##T##2##name##_rz(hrint(x));       \
  }                                             \
  inline Integer __##T##2##name##_rd(__##T x)   \
  {                                             \
    return __##T##2##name##_rz(hfloor(x));      \
  }                                             \
  inline Integer __##T##2##name##_ru(__##T x)   \
  {                                             \
    return __##T##2##name##_rz(hceil(x));       \
  }

#define CUEMU_HALF_SHUFFLES(T)                       \
  CUEMU_SHUFFLE(__shfl_sync, index, T, int)          \
  CUEMU_SHUFFLE(__shfl_up_sync, up, T, unsigned)     \
  CUEMU_SHUFFLE(__shfl_down_sync, down, T, unsigned) \
  CUEMU_SHUFFLE(__shfl_xor_sync, butterfly, T, int)

// For the types __T and __T2.
#define CUEMU_HALF_FUNCTIONS(T)                                                        \
  CUEMU_HALF_UNARY(T, trunc, trunc(x))                                                 \
  CUEMU_HALF_UNARY(T, ceil, ceil(x))                                                   \
  CUEMU_HALF_UNARY(T, floor, floor(x))                                                 \
  CUEMU_HALF_UNARY(T, rint, rint(x))                                                   \
  CUEMU_HALF_UNARY(T, sqrt, sqrt(x))                                                   \
  CUEMU_HALF_UNARY(T, rsqrt, 1 / sqrt(x))                                              \
  CUEMU_HALF_UNARY(T, rcp, 1 / x)                                                      \
  CUEMU_HALF_UNARY(T, log, log(x))                                                     \
  CUEMU_HALF_UNARY(T, log2, log2(x))                                                   \
  CUEMU_HALF_UNARY(T, log10, log10(x))                                                 \
  CUEMU_HALF_UNARY(T, exp, exp(x))                                                     \
  CUEMU_HALF_UNARY(T, exp2, exp2(x))                                                   \
  CUEMU_HALF_UNARY(T, exp10, exp10(x))                                                 \
  CUEMU_HALF_UNARY(T, sin, sin(x))                                                     \
  CUEMU_HALF_UNARY(T, cos, cos(x))                                                     \
  CUEMU_HALF_UNARY(T, tanh, tanh(x))                                                   \
  CUEMU_HALF_UNARY(T, tanh_approx, tanh(x))                                            \
  CUEMU_HALF_FUSED(T, , x)                                                             \
  CUEMU_HALF_FUSED(T, _sat, x > 0 ? fmin(x, 1) : 0)                                    \
  CUEMU_HALF_FUSED(T, _relu, x <= 0 ? 0 : x)                                           \
  CUEMU_HALF_TO_INTEGER(T, short, short)                                               \
  CUEMU_HALF_TO_INTEGER(T, ushort, unsigned short)                                     \
  CUEMU_HALF_TO_INTEGER(T, int, int)                                                   \
  CUEMU_HALF_TO_INTEGER(T, uint, unsigned)                                             \
  CUEMU_HALF_TO_INTEGER(T, ll, long long)                                              \
  CUEMU_HALF_TO_INTEGER(T, ull, unsigned long long)                                    \
  CUEMU_HALF_SHUFFLES(__##T)                                                           \
  CUEMU_HALF_SHUFFLES(__##T##2)                                                        \
  inline __##T##2 __hcmadd(__##T##2 a, __##T##2 b, __##T##2 c)                         \
  {                                                                                    \
    return { __hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)),                          \
             __hfma(a.y, b.x, __hfma(a.x, b.y, c.y)) };                                \
  }                                                                                    \
  CUEMU_BUILTIN __##T atomicAdd(__##T *address, __##T value)                           \
  {                                                                                    \
    return __ushort_as_##T(cuemu::atomic_update(                                       \
            reinterpret_cast<unsigned short *>(address), [value](unsigned short old) { \
          return __##T##_as_ushort(__hadd(__ushort_as_##T(old), value));               \
            }));                                                                       \
  }                                                                                    \
  CUEMU_BUILTIN __##T##2 atomicAdd(__##T##2 * address, __##T##2 value)                 \
  {                                                                                    \
    return { atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y) };       \
  }
