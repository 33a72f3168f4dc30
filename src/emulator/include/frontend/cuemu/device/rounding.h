// Arithmetic and conversions with a named rounding mode, and the casts that keep the bits.

#pragma once

#include <cuemu/builtin.h>

#include <cmath>
#include <fenv.h>
#include <limits>

namespace cuemu {

template<class To, class From>
inline To bits_as(From from)
{
    To to;
    __builtin_memcpy(&to, &from, sizeof to);
    return to;
}

// Keeps the compiler from moving arithmetic across a change of mode, or fusing it with more.
template<class T>
inline T pinned(T value)
{
    __asm__ volatile("" : "+m"(value) : : "memory");
    return value;
}

template<int mode>
struct rounding
{
    rounding() { set(mode); }
    ~rounding() { set(FE_TONEAREST); }
    static void set(int to)
    {
        if (mode != FE_TONEAREST)
            fesetround(to);
    }

    template<class T>
    static T pin(T value)
    {
        // The lowering fuses nothing in these headers.
        return mode == FE_TONEAREST ? value : pinned(value);
    }
};

} // namespace cuemu

#define CUEMU_ROUNDED(name, mode, Result, parameters, result) \
  inline Result name parameters                               \
  {                                                           \
    const cuemu::rounding<mode> rounding;                     \
    return rounding.pin<Result>(result);                      \
  }

// Inlined, these would have their arguments worked out in the new mode too.
#define CUEMU_IN_EACH_MODE(name, ...)                                                \
  CUEMU_ROUNDED(name##_rn, FE_TONEAREST, __VA_ARGS__)                                \
  __attribute__((noinline)) CUEMU_ROUNDED(name##_rz, FE_TOWARDZERO, __VA_ARGS__)     \
          __attribute__((noinline)) CUEMU_ROUNDED(name##_ru, FE_UPWARD, __VA_ARGS__) \
                  __attribute__((noinline)) CUEMU_ROUNDED(name##_rd, FE_DOWNWARD, __VA_ARGS__)

#define CUEMU_ARITHMETIC(prefix, fused, T)                               \
  CUEMU_IN_EACH_MODE(prefix##add, T, (T x, T y), rounding.pin(x) + y)    \
  CUEMU_IN_EACH_MODE(prefix##sub, T, (T x, T y), rounding.pin(x) - y)    \
  CUEMU_IN_EACH_MODE(prefix##mul, T, (T x, T y), rounding.pin(x) * y)    \
  CUEMU_IN_EACH_MODE(prefix##div, T, (T x, T y), rounding.pin(x) / y)    \
  CUEMU_IN_EACH_MODE(prefix##rcp, T, (T x), 1 / rounding.pin(x))         \
  CUEMU_IN_EACH_MODE(prefix##sqrt, T, (T x), std::sqrt(rounding.pin(x))) \
  CUEMU_IN_EACH_MODE(fused, T, (T x, T y, T z), std::fma(rounding.pin(x), y, z))

CUEMU_ARITHMETIC(__f, __fmaf, float)
CUEMU_IN_EACH_MODE(__fmaf_ieee, float, (float x, float y, float z), std::fma(rounding.pin(x), y, z))
CUEMU_ARITHMETIC(__d, __fma, double)

// By way of long double, which holds every integer exactly.
#define CUEMU_TO_REAL(name, From, To) \
  CUEMU_IN_EACH_MODE(name, To, (From x), To(rounding.pin<long double>(x)))

CUEMU_TO_REAL(__int2float, int, float)
CUEMU_TO_REAL(__uint2float, unsigned, float)
CUEMU_TO_REAL(__ll2float, long long, float)
CUEMU_TO_REAL(__ull2float, unsigned long long, float)
CUEMU_TO_REAL(__ll2double, long long, double)
CUEMU_TO_REAL(__ull2double, unsigned long long, double)
CUEMU_TO_REAL(__double2float, double, float)

#define CUEMU_TO_INTEGER(name, From, To)   \
  inline To name##_rn(From x)              \
  {                                        \
    return static_cast<To>(std::rint(x));  \
  }                                        \
  inline To name##_rz(From x)              \
  {                                        \
    return static_cast<To>(std::trunc(x)); \
  }                                        \
  inline To name##_ru(From x)              \
  {                                        \
    return static_cast<To>(std::ceil(x));  \
  }                                        \
  inline To name##_rd(From x)              \
  {                                        \
    return static_cast<To>(std::floor(x)); \
  }

CUEMU_TO_INTEGER(__float2int, float, int)
CUEMU_TO_INTEGER(__float2uint, float, unsigned)
CUEMU_TO_INTEGER(__float2ll, float, long long)
CUEMU_TO_INTEGER(__float2ull, float, unsigned long long)
CUEMU_TO_INTEGER(__double2int, double, int)
CUEMU_TO_INTEGER(__double2uint, double, unsigned)
CUEMU_TO_INTEGER(__double2ll, double, long long)
CUEMU_TO_INTEGER(__double2ull, double, unsigned long long)

inline double __int2double_rn(int x)
{
    return x;
}
inline double __uint2double_rn(unsigned x)
{
    return x;
}

inline int __float_as_int(float x)
{
    return cuemu::bits_as<int>(x);
}
inline unsigned __float_as_uint(float x)
{
    return cuemu::bits_as<unsigned>(x);
}
inline float __int_as_float(int x)
{
    return cuemu::bits_as<float>(x);
}
inline float __uint_as_float(unsigned x)
{
    return cuemu::bits_as<float>(x);
}
inline long long __double_as_longlong(double x)
{
    return cuemu::bits_as<long long>(x);
}
inline double __longlong_as_double(long long x)
{
    return cuemu::bits_as<double>(x);
}
inline int __double2hiint(double x)
{
    return int(__double_as_longlong(x) >> 32);
}
inline int __double2loint(double x)
{
    return int(__double_as_longlong(x));
}
inline double __hiloint2double(int high, int low)
{
    return __longlong_as_double(uint64_t(high) << 32 | unsigned(low));
}
