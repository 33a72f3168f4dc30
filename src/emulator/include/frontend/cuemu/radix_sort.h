// A stable radix sort in CUB's order, as kernels with one thread for each part of the keys.

#pragma once

#include <cuda_runtime.h>

#include <cstdint>
#include <type_traits>

namespace cuemu {
namespace radix {

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS, SMALLEST_PART = 1 << 16, MOST_PARTS = 64 };

template<class Key>
using if_number = typename std::enable_if<std::is_arithmetic<Key>::value && sizeof(Key) <= 8>::type;

template<class Key>
struct pass
{
    using bits = typename std::conditional<
            (sizeof(Key) <= 2),
            typename std::conditional<sizeof(Key) == 1, uint8_t, uint16_t>::type,
            typename std::conditional<sizeof(Key) == 4, uint32_t, uint64_t>::type>::type;

    const bits *from;
    bits *to;
    size_t count;
    size_t (*tallies)[DIGITS]; // of each part
    unsigned shift, mask;
    bool is_descending;

    __device__ size_t start_of(unsigned part) const { return count * part / gridDim.x; }

    // The two zeros of a real number are equal.
    __device__ unsigned digit_of(bits key) const
    {
        const bits sign = bits(1) << (8 * sizeof key - 1);
        if (std::is_floating_point<Key>::value)
            key = key > sign ? bits(~key) : bits(key | sign);
        else if (std::is_signed<Key>::value)
            key ^= sign;
        return unsigned(bits(is_descending ? ~key : key) >> shift % 64) & mask;
    }
};

template<class Key>
__global__ void tally(pass<Key> it)
{
    size_t tallies[DIGITS] = {};
    for (size_t i = it.start_of(blockIdx.x), end = it.start_of(blockIdx.x + 1); i < end; ++i)
        ++tallies[it.digit_of(it.from[i])];
    for (unsigned digit = 0; digit < DIGITS; ++digit)
        it.tallies[blockIdx.x][digit] = tallies[digit];
}

template<class Key, class Value>
__global__ void scatter(pass<Key> it, const Value *values, Value *sorted_values)
{
    size_t places[DIGITS];
    size_t before = 0;
    for (unsigned digit = 0; digit < DIGITS; ++digit) {
        for (unsigned part = 0; part < gridDim.x; ++part) {
            if (part == blockIdx.x)
                places[digit] = before;
            before += it.tallies[part][digit];
        }
    }
    for (size_t i = it.start_of(blockIdx.x), end = it.start_of(blockIdx.x + 1); i < end; ++i) {
        const auto key = it.from[i];
        const size_t place = places[it.digit_of(key)]++;
        it.to[place] = key;
        if (values)
            sorted_values[place] = values[i];
    }
}

// As cub::DeviceRadixSort::SortPairs with double buffers, of which those of the values may be null.
template<template<class> class Buffers, class Key, class Value>
cudaError_t sort(void *storage, size_t &size, Buffers<Key> &keys, Buffers<Value> &values,
                 size_t count, int first_bit, int end_bit, bool is_descending, cudaStream_t stream)
{
    const unsigned parts =
            unsigned(count / SMALLEST_PART < MOST_PARTS ? count / SMALLEST_PART + 1 : MOST_PARTS);
    const size_t needed = parts * sizeof(size_t[DIGITS]) + alignof(size_t);
    if (!storage) {
        size = needed;
        return cudaSuccess;
    }
    if (size < needed)
        return cudaErrorInvalidValue;
    char *aligned = static_cast<char *>(storage) + -uintptr_t(storage) % alignof(size_t);
    using bits = typename pass<Key>::bits;
    for (int bit = first_bit; bit < end_bit && count; bit += DIGIT_BITS) {
        const int width = end_bit - bit < DIGIT_BITS ? end_bit - bit : DIGIT_BITS;
        const pass<Key> it = { reinterpret_cast<bits *>(keys.Current()),
                               reinterpret_cast<bits *>(keys.Alternate()),
                               count,
                               reinterpret_cast<size_t(*)[DIGITS]>(aligned),
                               unsigned(bit),
                               (1U << width) - 1,
                               is_descending };
        tally<Key><<<parts, 1, 0, stream>>>(it);
        scatter<Key, Value><<<parts, 1, 0, stream>>>(it, values.Current(), values.Alternate());
        keys.selector ^= 1;
        values.selector ^= 1;
    }
    return cudaPeekAtLastError();
}

} // namespace radix
} // namespace cuemu
