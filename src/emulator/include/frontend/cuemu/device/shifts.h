// The shifts that translator/device/shifts.c writes.

#pragma once

#include <cuemu/kernel.h>

namespace cuemu {

struct shift
{
};

template<class T>
struct shifted
{
    CUEMU_BUILTIN constexpr T operator<<(unsigned count) const
    {
        return count < 8 * sizeof(T) ? value << count : 0;
    }
    CUEMU_BUILTIN constexpr T operator>>(unsigned count) const
    {
        return count < 8 * sizeof(T) ? value >> count : value >> (8 * sizeof(T) - 1) >> 1;
    }
    // The count is of a class, whose own operator this is.
    template<class Count,
             class = typename std::enable_if<!std::is_convertible<Count, unsigned>::value>::type>
    CUEMU_BUILTIN constexpr auto operator<<(Count &&count) const
            -> decltype(T() << static_cast<Count &&>(count))
    {
        return value << static_cast<Count &&>(count);
    }
    template<class Count,
             class = typename std::enable_if<!std::is_convertible<Count, unsigned>::value>::type>
    CUEMU_BUILTIN constexpr auto operator>>(Count &&count) const
            -> decltype(T() >> static_cast<Count &&>(count))
    {
        return value >> static_cast<Count &&>(count);
    }
    T value;
};

template<class T>
using if_not_integer =
        typename std::enable_if<!std::is_integral<typename std::decay<T>::type>::value, T &&>::type;

#define CUEMU_SHIFT(direction)                                                         \
  template<class T, class = typename std::enable_if<std::is_integral<T>::value>::type> \
  CUEMU_BUILTIN constexpr shifted<decltype(+T())> operator direction(T value, shift)   \
  {                                                                                    \
    return { value };                                                                  \
  }                                                                                    \
  template<class T>                                                                    \
  CUEMU_BUILTIN constexpr if_not_integer<T> operator direction(T &&value, shift)       \
  {                                                                                    \
    return static_cast<T &&>(value);                                                   \
  }

CUEMU_SHIFT(<<)
CUEMU_SHIFT(>>)

} // namespace cuemu
