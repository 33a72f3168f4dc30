// PTX's registers hold bits. These are their types, and the ways in and out of them.

#pragma once

#include <cuemu/builtin.h>

#include <type_traits>

// For what is too long to have a copy at each instruction, as a kernel would inline it.
#define CUEMU_OUT_OF_LINE __attribute__((noinline)) inline

namespace cuemu {
namespace ptx {

using pred = bool;
using u8 = uint8_t;
using s8 = int8_t;
using u16 = uint16_t;
using s16 = int16_t;
using u32 = uint32_t;
using s32 = int32_t;
using u64 = uint64_t;
using s64 = int64_t;
using u128 = __uint128_t;
using s128 = __int128_t;

// What an instruction's modifiers ask for: see translator/ptx/names.c.
enum : unsigned {
    toward_zero = 1U << 0,
    downward = 1U << 1,
    upward = 1U << 2,
    ties_away = 1U << 3,
    flushes = 1U << 4,
    converts = 1U << 5,
    saturates = 1U << 6,
    stays_finite = 1U << 7,
    rectifies = 1U << 8,
    keeps_nan = 1U << 9,
    multiplies_signs = 1U << 10,
    if_less = 1U << 11,
    if_equal = 1U << 12,
    if_greater = 1U << 13,
    if_unordered = 1U << 14,
    with_and = 1U << 15,
    with_or = 1U << 16,
    with_xor = 1U << 17,
    accumulates = 1U << 18,
    sets_carry = 1U << 19,
    takes_carry = 1U << 20,
    wraps = 1U << 21,
    in_shared = 1U << 22,
    is_ordered = 1U << 23,
    acquires = 1U << 24,
    transposes = 1U << 25,
};

// NOLINTBEGIN(bugprone-sizeof-expression): an operand may be a pointer

// An integer is extended as its type says, which a constant such as "n"(-1) relies on.
template<class Register, class T>
CUEMU_BUILTIN Register bits_of(T value)
{
    if (!std::is_floating_point<T>::value)
        return Register(value);
    Register bits = 0;
    __builtin_memcpy(&bits, &value, sizeof(T) < sizeof bits ? sizeof(T) : sizeof bits);
    return bits;
}

template<class T, class Register>
CUEMU_BUILTIN void hand_back(T &output, Register bits)
{
    static_assert(sizeof(T) <= sizeof bits, "an output of inline PTX is wider than its register");
    typename std::remove_cv<T>::type value;
    __builtin_memcpy(&value, &bits, sizeof(T));
    output = value;
}

// NOLINTEND(bugprone-sizeof-expression)

template<class T>
CUEMU_BUILTIN T from_bits(u64 bits)
{
    T value;
    hand_back(value, bits);
    return value;
}

template<class Register>
CUEMU_BUILTIN void assign(Register &destination, u128 bits)
{
    destination = Register(bits);
}

CUEMU_BUILTIN void assign(pred &destination, u128 bits)
{
    destination = bits & 1;
}

CUEMU_BUILTIN u128 ones(unsigned count)
{
    return (u128(1) << count) - 1;
}

// An element of a list, in its place.
CUEMU_BUILTIN u128 place(u128 element, unsigned index, unsigned width)
{
    return (element & ones(width)) << index * width;
}

// For a destination that is written d|p.
CUEMU_BUILTIN u128 pair(u64 first, bool second)
{
    return first | place(second, 1, 64);
}

// Of setp: the comparison and its opposite, each combined with a third predicate.
template<class T>
CUEMU_BUILTIN u128 compared(T a, T b, bool third, unsigned flags)
{
    const bool holds = flags
            & (a < b            ? if_less
                       : a == b ? if_equal
                       : a > b  ? if_greater
                                : if_unordered);
    if ((flags & with_and && !third) || (flags & with_or && third))
        return pair(third, third);
    const bool result = holds != (flags & with_xor && third);
    return pair(result, !result);
}

[[noreturn]] CUEMU_BUILTIN void refuse(const char *what, cuemu_site site = CUEMU_CALLER)
{
    cuemu_trap(cudaErrorIllegalInstruction, site, what);
}

} // namespace ptx
} // namespace cuemu
