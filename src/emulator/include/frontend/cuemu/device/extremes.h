// The DPX functions: the greatest or least of several integers, or of their halves.

#pragma once

#include <cuemu/device/integers.h>
#include <cuemu/device/maths.h>

#define CUEMU_EXTREMES(which, suffix, T, pick, add) \
  inline T __vi##which##3_##suffix(T a, T b, T c)   \
  {                                                 \
    return pick(pick(a, b), c);                     \
  }                                                 \
  inline T __viadd##which##_##suffix(T a, T b, T c) \
  {                                                 \
    return pick(T(add), c);                         \
  }

#define CUEMU_EXTREMES_FROM_ZERO(which, suffix, T, pick, greater) \
  inline T __vi##which##_##suffix##_relu(T a, T b)                \
  {                                                               \
    return greater(pick(a, b), T(0));                             \
  }                                                               \
  inline T __vi##which##3_##suffix##_relu(T a, T b, T c)          \
  {                                                               \
    return greater(__vi##which##3_##suffix(a, b, c), T(0));       \
  }                                                               \
  inline T __viadd##which##_##suffix##_relu(T a, T b, T c)        \
  {                                                               \
    return greater(__viadd##which##_##suffix(a, b, c), T(0));     \
  }

// These also tell whether the first won.
#define CUEMU_EXTREME_OF_WORDS(which, suffix, T)             \
  inline T __vib##which##_##suffix(T a, T b, bool *is_first) \
  {                                                          \
    *is_first = which(a, b) == a;                            \
    return which(a, b);                                      \
  }

#define CUEMU_EXTREME_OF_HALVES(which, suffix, pick)                                   \
  inline unsigned __vib##which##_##suffix(unsigned a, unsigned b, bool *is_high_first, \
                                          bool *is_low_first)                          \
  {                                                                                    \
    *is_high_first = (pick(a, b) ^ a) >> 16 == 0;                                      \
    *is_low_first = (pick(a, b) ^ a) << 16 == 0;                                       \
    return pick(a, b);                                                                 \
  }

#define CUEMU_ALL_EXTREMES(which)                                            \
  CUEMU_EXTREMES(which, s32, int, which, unsigned(a) + unsigned(b))          \
  CUEMU_EXTREMES(which, u32, unsigned, which, a + b)                         \
  CUEMU_EXTREMES(which, s16x2, unsigned, __v##which##s2, __vadd2(a, b))      \
  CUEMU_EXTREMES(which, u16x2, unsigned, __v##which##u2, __vadd2(a, b))      \
  CUEMU_EXTREMES_FROM_ZERO(which, s32, int, which, max)                      \
  CUEMU_EXTREMES_FROM_ZERO(which, s16x2, unsigned, __v##which##s2, __vmaxs2) \
  CUEMU_EXTREME_OF_WORDS(which, s32, int)                                    \
  CUEMU_EXTREME_OF_WORDS(which, u32, unsigned)                               \
  CUEMU_EXTREME_OF_HALVES(which, s16x2, __v##which##s2)                      \
  CUEMU_EXTREME_OF_HALVES(which, u16x2, __v##which##u2)

CUEMU_ALL_EXTREMES(max)
CUEMU_ALL_EXTREMES(min)
