// What translator/device/conversions.c and nans.c write.

#pragma once

#include <cuemu/builtin.h>

#include <type_traits>

namespace cuemu {

template<class T>
using if_real = typename std::enable_if<std::is_floating_point<T>::value, T>::type;

// A GPU saturates. It turns a NaN into 0 where both types are 32 bits wide, else into the top bit.
template<class Integer, class Real, class Bits = typename std::make_unsigned<Integer>::type,
         Bits top = Bits(1) << (8 * sizeof(Bits) - 1),
         bool is_signed = std::is_signed<Integer>::value>
CUEMU_BUILTIN constexpr Integer to_integer(Real x)
{
    return __builtin_expect(
                   is_signed ? x > -Real(top) && x < Real(top) : x > -1 && x < 2 * Real(top), 1)
            ? Integer(x)
            : Integer(x > 0           ? top - 1 + (is_signed ? 0 : top)
                              : x < 0 ? (is_signed ? top : 0)
                              : sizeof(Integer) + sizeof(Real) == 8 ? 0
                                                                    : top);
}

// What is narrower than an int is converted to 32 bits, and cut.
template<class T, bool = std::is_integral<T>::value && !std::is_same<T, bool>::value>
struct conversion
{
};

template<class T>
struct conversion<T, true>
{
    using wide = typename std::conditional<
            sizeof(T) >= sizeof(int), T,
            typename std::conditional<std::is_signed<T>::value, int, unsigned>::type>::type;

    template<class Real, class = if_real<Real>>
    CUEMU_BUILTIN constexpr T operator,(Real x) const
    {
        return T(to_integer<wide>(x));
    }
};

// No function, which a debugger would step into.
template<class T>
using to = conversion<typename std::decay<T>::type>;

struct computed
{
    template<class Real, class = typename std::enable_if<std::is_same<Real, float>::value>::type>
    CUEMU_BUILTIN constexpr float operator,(Real x) const
    {
        return __builtin_isnan(x) ? __builtin_nanf("0x3fffff") : x;
    }
};

} // namespace cuemu
