// PTX's real numbers. Every format is widened to double, worked on there, and narrowed again.
// For the narrower ones, that rounds as one step would, but for a fused product.

#pragma once

#include <cuemu/device/rounding.h>
#include <cuemu/ptx/integers.h>

namespace cuemu {
namespace ptx {

// With no exponent, it is an integer, and a signed one if its fraction leaves a bit.
struct format
{
    int bits, exponent_bits, fraction_bits;

    CUEMU_BUILTIN constexpr int lowest_exponent() const { return 2 - (1 << (exponent_bits - 1)); }
    CUEMU_BUILTIN constexpr int padding() const { return bits - 1 - exponent_bits - fraction_bits; }
    CUEMU_BUILTIN constexpr u32 nan() const { return (1U << (exponent_bits + fraction_bits)) - 1; }
    // e4m3 has none: all that is above its largest number is one NaN.
    CUEMU_BUILTIN constexpr u32 infinity() const
    {
        return exponent_bits == 4 ? nan() : nan() >> fraction_bits << fraction_bits;
    }
};

constexpr format e4m3{ 8, 4, 3 }, e5m2{ 8, 5, 2 }, f16{ 16, 5, 10 }, bf16{ 16, 8, 7 },
        tf32{ 32, 8, 10 }, f32{ 32, 8, 23 }, f64{ 64, 11, 52 };

template<class T>
constexpr format whole()
{
    return { 8 * sizeof(T), 0, std::numeric_limits<T>::digits };
}

CUEMU_BUILTIN double power_of_2(int exponent)
{
    return from_bits<double>(u64(exponent + 1023) << 52);
}

CUEMU_BUILTIN int exponent_of(double x)
{
    return int(bits_of<u64>(x) >> 52 & 0x7ff) - 1023;
}

CUEMU_BUILTIN bool is_subnormal(double x, format of)
{
    return x != 0 && exponent_of(x) < of.lowest_exponent();
}

// In a conversion, .ftz is about floats alone.
CUEMU_BUILTIN bool is_flushed(format of, unsigned flags)
{
    return flags & flushes && (of.bits == 32 || !(flags & converts));
}

inline double rounded(double x, unsigned flags)
{
    return flags & toward_zero  ? __builtin_trunc(x)
            : flags & downward  ? __builtin_floor(x)
            : flags & upward    ? __builtin_ceil(x)
            : flags & ties_away ? __builtin_round(x)
                                : __builtin_rint(x);
}

CUEMU_OUT_OF_LINE double decoded(u32 bits, format of)
{
    const u32 magnitude = bits >> of.padding() & of.nan();
    const u32 step = magnitude >> of.fraction_bits ? (magnitude >> of.fraction_bits) - 1 : 0;
    double x = (magnitude - (step << of.fraction_bits))
            * power_of_2(of.lowest_exponent() + int(step) - of.fraction_bits);
    if (magnitude >= of.infinity())
        x = magnitude == of.infinity() && magnitude != of.nan() ? __builtin_inf()
                                                                : __builtin_nan("");
    return bits >> (of.bits - 1) & 1 ? -x : x;
}

CUEMU_OUT_OF_LINE u32 encoded(double x, format to, unsigned flags)
{
    if (x != x)
        return to.nan() << to.padding();
    const bool is_negative = __builtin_signbit(x);
    const int exponent = int(least(greatest(exponent_of(x), to.lowest_exponent()), 128));
    const double steps = __builtin_fabs(rounded(x * power_of_2(to.fraction_bits - exponent), flags))
            + (exponent - to.lowest_exponent()) * power_of_2(to.fraction_bits);
    const bool stops_short = flags & (toward_zero | (is_negative ? upward : downward));
    const u32 limit =
            to.infinity() - (flags & stays_finite || (stops_short && !__builtin_isinf(x)));
    u32 magnitude = steps < limit ? u32(steps) : limit;
    if (is_flushed(to, flags) && magnitude >> to.fraction_bits == 0)
        magnitude = 0;
    return u32(is_negative) << (to.bits - 1) | magnitude << to.padding();
}

CUEMU_BUILTIN double widen(u128 bits, format of, unsigned flags)
{
    const double x = of.bits == 64   ? from_bits<double>(u64(bits))
            : of.fraction_bits == 23 ? double(from_bits<float>(u64(bits)))
                                     : decoded(u32(bits), of);
    return is_flushed(of, flags) && is_subnormal(x, of) ? __builtin_copysign(0, x) : x;
}

CUEMU_BUILTIN u64 narrow(double x, format to, unsigned flags)
{
    if (flags & saturates)
        x = x > 1 ? 1 : x > 0 ? x : 0;
    if (flags & rectifies && x <= 0)
        x = 0;
    if (to.bits == 64)
        return bits_of<u64>(x);
    const unsigned special = toward_zero | downward | upward | flushes | stays_finite;
    const float nearest = float(x);
    if (to.fraction_bits == 23 && !(flags & special))
        return nearest == nearest ? bits_of<u32>(nearest) : to.nan();
    return encoded(x, to, flags);
}

#define CUEMU_AS_FLAGS_SAY(function, ...)                  \
  (flags & toward_zero        ? function##_rz(__VA_ARGS__) \
           : flags & downward ? function##_rd(__VA_ARGS__) \
           : flags & upward   ? function##_ru(__VA_ARGS__) \
                              : function##_rn(__VA_ARGS__))

CUEMU_BUILTIN double sum(double a, double b, unsigned flags)
{
    return CUEMU_AS_FLAGS_SAY(__dadd, a, b);
}

CUEMU_BUILTIN double product(double a, double b, unsigned flags)
{
    return CUEMU_AS_FLAGS_SAY(__dmul, a, b);
}

CUEMU_BUILTIN double quotient(double a, double b, unsigned flags)
{
    return CUEMU_AS_FLAGS_SAY(__ddiv, a, b);
}

CUEMU_BUILTIN double root(double a, unsigned flags)
{
    return CUEMU_AS_FLAGS_SAY(__dsqrt, a);
}

// x * y + z, for one more rounding. The product is exact, and a sum that is not is made odd, so
// that it is never mistaken for a tie.
CUEMU_OUT_OF_LINE double fused_for_narrowing(double x, double y, double z)
{
    const double product = x * y;
    const double sum = product + z;
    const double part = sum - product;
    const double error = (product - (sum - part)) + (z - part);
    if (!__builtin_isfinite(sum) || error == 0 || bits_of<u64>(sum) % 2)
        return sum;
    return __builtin_nextafter(sum, error * __builtin_inf());
}

CUEMU_BUILTIN double fused(double a, double b, double c, format to, unsigned flags)
{
    if (to.bits < 64 && !(flags & (toward_zero | downward | upward)))
        return fused_for_narrowing(a, b, c);
    return CUEMU_AS_FLAGS_SAY(__fma, a, b, c);
}

// Each half of the integer is exact as a double.
CUEMU_BUILTIN double real_of(s128 integer, format to, unsigned flags)
{
    return fused(double(s64(integer >> 32)), power_of_2(32), u32(integer), to, flags);
}

// A NaN becomes 0, or the top bit where either type has 64 bits.
template<class T>
CUEMU_OUT_OF_LINE T integer_of(double x, format of, unsigned flags)
{
    using limits = std::numeric_limits<T>;
    if (x != x)
        return of.bits == 64 || sizeof(T) == 8 ? T(u64(1) << (8 * sizeof(T) - 1)) : T(0);
    x = rounded(x, flags);
    return x <= double(limits::min())    ? limits::min()
            : x >= double(limits::max()) ? limits::max()
                                         : T(x);
}

// The greater for a direction of 1, and the less for -1.
CUEMU_OUT_OF_LINE double extreme(double a, double b, int direction, unsigned flags)
{
    if (flags & multiplies_signs) {
        const double magnitude =
                extreme(__builtin_fabs(a), __builtin_fabs(b), direction, flags & keeps_nan);
        return !__builtin_signbit(a) == !__builtin_signbit(b) ? magnitude : -magnitude;
    }
    if (a != a || b != b)
        return flags & keeps_nan ? a + b : a != a ? b : a;
    const bool is_less = a < b || (a == b && __builtin_signbit(a));
    return is_less == (direction < 0) ? a : b;
}

// In global memory, a float's atomic addition has no subnormal numbers.
CUEMU_BUILTIN double atomic_sum(double a, double b, unsigned flags)
{
    const auto flushed = [flags](double x) {
        return !(flags & in_shared) && is_subnormal(x, f32) ? __builtin_copysign(0, x) : x;
    };
    return flushed(flushed(a) + flushed(b));
}

} // namespace ptx
} // namespace cuemu
