// The functions that CUDA adds to math.h. The fast ones are as exact as the C library's.

#pragma once

#include <cuemu/kernel.h>

// To a GPU, -0 is less than +0. The joiner keeps these apart from the C library's.
#define CUEMU_EXTREME(name, T, beats, tie)                          \
  extern "C" __attribute__((used)) inline T name(T a, T b) noexcept \
  {                                                                 \
    return a beats b || b != b || (a == b && tie) ? a : b;          \
  }

#ifdef CUEMU_DEVICE_PASS
CUEMU_EXTREME(fminf, float, <, __builtin_signbit(a))
CUEMU_EXTREME(fmin, double, <, __builtin_signbit(a))
CUEMU_EXTREME(fmaxf, float, >, __builtin_signbit(b))
CUEMU_EXTREME(fmax, double, >, __builtin_signbit(b))
#endif

#define CUEMU_MIN_MAX(Result, A, B)       \
  inline Result min(A a, B b)             \
  {                                       \
    return (Result)a < (Result)b ? a : b; \
  }                                       \
  inline Result max(A a, B b)             \
  {                                       \
    return (Result)a > (Result)b ? a : b; \
  }

#define CUEMU_INTEGER_MIN_MAX(T)                    \
  CUEMU_MIN_MAX(T, T, T)                            \
  CUEMU_MIN_MAX(unsigned T, unsigned T, unsigned T) \
  CUEMU_MIN_MAX(unsigned T, T, unsigned T)          \
  CUEMU_MIN_MAX(unsigned T, unsigned T, T)

#define CUEMU_REAL_MIN_MAX(Result, A, B, f) \
  inline Result min(A a, B b)               \
  {                                         \
    return fmin##f(Result(a), Result(b));   \
  }                                         \
  inline Result max(A a, B b)               \
  {                                         \
    return fmax##f(Result(a), Result(b));   \
  }

CUEMU_INTEGER_MIN_MAX(int)
CUEMU_INTEGER_MIN_MAX(long)
CUEMU_INTEGER_MIN_MAX(long long)
CUEMU_REAL_MIN_MAX(float, float, float, f)
CUEMU_REAL_MIN_MAX(double, double, double, )
CUEMU_REAL_MIN_MAX(double, float, double, )
CUEMU_REAL_MIN_MAX(double, double, float, )

inline unsigned umin(unsigned a, unsigned b)
{
    return min(a, b);
}
inline unsigned umax(unsigned a, unsigned b)
{
    return max(a, b);
}
inline long long llmin(long long a, long long b)
{
    return min(a, b);
}
inline long long llmax(long long a, long long b)
{
    return max(a, b);
}
inline unsigned long long ullmin(unsigned long long a, unsigned long long b)
{
    return min(a, b);
}
inline unsigned long long ullmax(unsigned long long a, unsigned long long b)
{
    return max(a, b);
}

// glibc declares these names, and does not export them.
extern "C" {
inline float __sinf(float x) noexcept
{
    return sinf(x);
}
inline float __cosf(float x) noexcept
{
    return cosf(x);
}
inline float __tanf(float x) noexcept
{
    return tanf(x);
}
inline float __tanhf(float x) noexcept
{
    return tanhf(x);
}
inline float __expf(float x) noexcept
{
    return expf(x);
}
inline float __exp10f(float x) noexcept
{
    return exp10f(x);
}
inline float __logf(float x) noexcept
{
    return logf(x);
}
inline float __log2f(float x) noexcept
{
    return log2f(x);
}
inline float __log10f(float x) noexcept
{
    return log10f(x);
}
inline float __powf(float x, float y) noexcept
{
    return exp2f(y * log2f(x));
}
inline void __sincosf(float x, float *sine, float *cosine) noexcept
{
    sincosf(x, sine, cosine);
}
}

inline float __saturatef(float x)
{
    return x > 0 ? fminf(x, 1) : 0;
}
inline float fdividef(float x, float y)
{
    return x / y;
}
inline float __fdividef(float x, float y)
{
    return fabsf(y) > 0x1p126f ? x * copysignf(0, y) : x / y;
}
inline float __frsqrt_rn(float x)
{
    return float(1 / sqrt(double(x)));
}

namespace cuemu {

// sin(pi * (x + quarter_turns / 2)), exact at the multiples of a half.
inline double sine_of_turns(double x, int quarter_turns)
{
    int quadrant = 0;
    const long double angle = M_PIl * remquo(x, 0.5, &quadrant);
    quadrant += quarter_turns;
    const double value = double(quadrant & 1 ? cosl(angle) : sinl(angle));
    return quadrant & 2 ? 0 - value : value;
}

// Solves erfc(x) = complement, or erf(x) = value near 0, by Newton's method on the logarithm.
inline double inverse_erf(long double value, long double complement)
{
    if (complement > 1)
        return -inverse_erf(-value, 2 - complement);
    if (!(complement > 0))
        return complement == 0 ? INFINITY : NAN;
    const bool is_small = value < 0.5;
    long double x = is_small ? value : sqrtl(-logl(complement));
    for (int step = 0; step < 8; ++step) {
        const long double slope = M_2_SQRTPIl * expl(-x * x);
        x += (is_small ? value - erfl(x) : logl(erfcl(x) / complement) * erfcl(x)) / slope;
    }
    return double(x);
}

// exp(x * x) * erfc(x), by the asymptotic series where the factors leave the range.
inline double scaled_erfc(long double x)
{
    const long double u = 1 / (2 * x * x);
    return double(x > 100 ? M_2_SQRTPIl / 2 / x * (1 - u * (1 - 3 * u * (1 - 5 * u * (1 - 7 * u))))
                          : expl(x * x) * erfcl(x));
}

inline double modified_bessel(int order, long double x)
{
    long double term = order ? x / 2 : 1;
    long double sum = term;
    for (int k = 1; std::isfinite(double(sum)) && fabsl(term) > fabsl(sum) * 1e-20L; ++k)
        sum += term *= x * x / (4.0L * k * (k + order));
    return double(sum);
}

template<class T>
inline double length(int count, const T *parts)
{
    long double result = 0;
    for (int i = 0; i < count; ++i)
        result = hypotl(result, parts[i]);
    return double(result);
}

} // namespace cuemu

#define CUEMU_UNARY(name, result)                                                      \
  inline double name(double x)                                                         \
  {                                                                                    \
    return result;                                                                     \
  }                                                                                    \
  inline float name##f(float x)                                                        \
  {                                                                                    \
    return float(name(double(x)));                                                     \
  }                                                                                    \
  inline float name(float x)                                                           \
  {                                                                                    \
    return name##f(x);                                                                 \
  }                                                                                    \
  template<class T, class = typename std::enable_if<std::is_integral<T>::value>::type> \
  inline double name(T x)                                                              \
  {                                                                                    \
    return name(double(x));                                                            \
  }

// Newer versions of glibc have the functions of C23.
#if __GLIBC_PREREQ(2, 41)
inline float sinpi(float x)
{
    return sinpif(x);
}
inline float cospi(float x)
{
    return cospif(x);
}
#else
CUEMU_UNARY(sinpi, cuemu::sine_of_turns(x, 0))
CUEMU_UNARY(cospi, cuemu::sine_of_turns(x, 1))
#endif
#if __GLIBC_PREREQ(2, 42)
inline float rsqrt(float x)
{
    return rsqrtf(x);
}
#else
CUEMU_UNARY(rsqrt, 1 / sqrt(x))
#endif
inline float exp10(float x)
{
    return exp10f(x);
}
template<class T,
         class = typename std::enable_if<!std::is_same<T, float>::value
                                         && std::is_arithmetic<T>::value>::type>
inline double exp10(T x)
{
    return exp10(double(x));
}
CUEMU_UNARY(rcbrt, 1 / cbrt(x))
CUEMU_UNARY(erfinv, cuemu::inverse_erf(x, 1.0L - x))
CUEMU_UNARY(erfcinv, cuemu::inverse_erf(1.0L - x, x))
CUEMU_UNARY(erfcx, cuemu::scaled_erfc(x))
CUEMU_UNARY(normcdf, double(erfcl(-x *M_SQRT1_2l) / 2))
CUEMU_UNARY(normcdfinv, 0 - M_SQRT2 * erfcinv(2 * x))
CUEMU_UNARY(cyl_bessel_i0, cuemu::modified_bessel(0, x))
CUEMU_UNARY(cyl_bessel_i1, cuemu::modified_bessel(1, x))

#define CUEMU_OF_SEVERAL(T, f)                     \
  inline void sincospi##f(T x, T *sine, T *cosine) \
  {                                                \
    *sine = sinpi(x), *cosine = cospi(x);          \
  }                                                \
  inline T rhypot##f(T x, T y)                     \
  {                                                \
    return T(1 / hypotl(x, y));                    \
  }                                                \
  inline T norm##f(int count, const T *parts)      \
  {                                                \
    return T(cuemu::length(count, parts));         \
  }                                                \
  inline T rnorm##f(int count, const T *parts)     \
  {                                                \
    return T(1 / cuemu::length(count, parts));     \
  }                                                \
  inline T norm4d##f(T x, T y, T z, T w)           \
  {                                                \
    return T(hypotl(hypotl(x, y), hypotl(z, w)));  \
  }                                                \
  inline T rnorm4d##f(T x, T y, T z, T w)          \
  {                                                \
    return T(1 / norm4d(x, y, z, w));              \
  }                                                \
  inline T norm3d##f(T x, T y, T z)                \
  {                                                \
    return T(norm4d(x, y, z, 0));                  \
  }                                                \
  inline T rnorm3d##f(T x, T y, T z)               \
  {                                                \
    return T(rnorm4d(x, y, z, 0));                 \
  }

CUEMU_OF_SEVERAL(double, )
CUEMU_OF_SEVERAL(float, f)

inline void sincos(float x, float *sine, float *cosine)
{
    sincosf(x, sine, cosine);
}
inline void sincospi(float x, float *sine, float *cosine)
{
    sincospif(x, sine, cosine);
}
