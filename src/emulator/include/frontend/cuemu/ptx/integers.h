// PTX's integer instructions that are more than an operator.

#pragma once

#include <cuemu/device/warp.h>
#include <cuemu/ptx/registers.h>

#include <limits>

namespace cuemu {
namespace ptx {

CUEMU_BUILTIN s128 least(s128 a, s128 b)
{
    return a < b ? a : b;
}

CUEMU_BUILTIN s128 greatest(s128 a, s128 b)
{
    return a > b ? a : b;
}

CUEMU_BUILTIN s128 total(s128 a, s128 b)
{
    return a + b;
}

CUEMU_BUILTIN s128 difference(s128 a, s128 b)
{
    return a - b;
}

CUEMU_BUILTIN s128 distance(s128 a, s128 b)
{
    return a < b ? b - a : a - b;
}

CUEMU_BUILTIN s128 average(s128 a, s128 b)
{
    return (a + b + (a + b >= 0)) >> 1;
}

template<class T>
CUEMU_BUILTIN T clamp(s128 value)
{
    return T(least(greatest(value, std::numeric_limits<T>::min()), std::numeric_limits<T>::max()));
}

template<class T>
CUEMU_BUILTIN T high_half(T a, T b)
{
    return T(u128(a) * u128(b) >> 8 * sizeof(T));
}

// As bfe: a signed field is extended with its top bit, or the word's if it reaches past that.
template<class T>
CUEMU_BUILTIN T field_of(T word, u8 start, u8 length)
{
    const unsigned width = unsigned(least(length, 64));
    const u128 field = u128(s128(word) >> least(start, 64)) & ones(width);
    const bool is_negative = std::is_signed<T>::value && width && field >> (width - 1);
    return T(is_negative ? field | ~ones(width) : field);
}

CUEMU_BUILTIN u64 with_field(u64 field, u64 word, u8 start, u8 length)
{
    const unsigned shift = unsigned(least(start, 64));
    const u128 mask = ones(unsigned(least(length, 64))) << shift;
    return u64((word & ~mask) | (u128(field) << shift & mask));
}

template<class T>
CUEMU_BUILTIN s64 product24(T a, T b)
{
    return s64(field_of(a, 0, 24)) * field_of(b, 0, 24);
}

// The highest bit that differs from the sign, or -1.
template<class T>
CUEMU_BUILTIN int top_bit(T word)
{
    const u64 bits = u64(s128(word) < 0 ? ~word : word);
    return bits ? 63 - __builtin_clzll(bits) : -1;
}

CUEMU_BUILTIN u8 limited(u32 count, unsigned flags)
{
    return u8(flags & wraps ? count % 32 : least(count, 32));
}

CUEMU_BUILTIN u64 joined(u32 low, u32 high)
{
    return u64(high) << 32 | low;
}

inline u32 truth_table(u32 a, u32 b, u32 c, u32 table)
{
    u32 result = 0;
    for (unsigned row = 0; row < 8; ++row) {
        if (table >> row & 1)
            result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
    }
    return result;
}

// The top bit of a selector asks for the byte's sign.
inline u32 permuted(u32 low, u32 high, u64 selectors)
{
    u32 result = 0;
    for (unsigned i = 0; i < 4; ++i, selectors >>= 4) {
        const s8 byte = s8(joined(low, high) >> selectors % 8 * 8);
        result |= u32(place(u8(selectors & 8 ? byte >> 7 : byte), i, 8));
    }
    return result;
}

// Of the parts of one word, and as many bytes of another.
template<class A, class B, u8 width>
CUEMU_BUILTIN u32 dot(u32 a, u32 b)
{
    u32 result = 0;
    for (u8 i = 0; i < 32 / width; ++i)
        result += u32(field_of(A(a), i * width, width)) * u32(field_of(B(b), i * 8, 8));
    return result;
}

// vadd, vabsdiff4 and their kin, with no selectors.
template<u8 parts, class D, class A, class B, s128 operation(s128, s128)>
CUEMU_OUT_OF_LINE u32 video(u32 a, u32 b, u32 c, unsigned flags)
{
    const u8 width = 32 / parts;
    const s128 lowest = std::is_signed<D>::value ? -s128(ones(width - 1)) - 1 : 0;
    u32 result = flags & accumulates ? c : 0;
    for (u8 i = 0; i < parts; ++i) {
        s128 part = operation(field_of(A(a), i * width, width), field_of(B(b), i * width, width));
        if (flags & saturates)
            part = least(greatest(part, lowest), lowest + s128(ones(width)));
        result += flags & accumulates ? u32(part) : u32(place(part, i, width));
    }
    return result;
}

// The flag outlasts a statement, and other threads of the block may run before the next.
CUEMU_UNCHECKED inline bool &carry_flag()
{
    static thread_local bool of_threads[1024];
    return of_threads[cuemu_thread_number()];
}

template<unsigned size>
CUEMU_UNCHECKED inline u64 carried(u64 a, u64 b, bool carry, unsigned flags)
{
    const u128 sum = (a & ones(8 * size)) + (b & ones(8 * size))
            + (flags & takes_carry ? carry_flag() : carry);
    if (flags & sets_carry)
        carry_flag() = sum >> 8 * size;
    return u64(sum);
}

} // namespace ptx
} // namespace cuemu
