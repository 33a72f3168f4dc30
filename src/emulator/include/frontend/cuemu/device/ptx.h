// The instructions that translator/ptx.c knows. Outputs come first, as in an asm statement.

#pragma once

#include <cuemu/device/atomics.h>
#include <cuemu/device/integers.h>
#include <cuemu/device/synchronisation.h>
#include <cuemu/device/warp.h>
#include <cuemu/grids.h>

namespace cuemu {
namespace ptx {

template<class T>
CUEMU_BUILTIN void lane_id(T &result)
{
    result = lane();
}

template<class T>
CUEMU_BUILTIN void warp_id(T &result)
{
    result = cuemu_thread_number() / warpSize;
}

template<bool below, bool own, bool above, class T>
CUEMU_BUILTIN void lanes(T &result)
{
    const unsigned bit = 1U << lane();
    result = (below ? bit - 1 : 0) | (own ? bit : 0) | (above ? ~(bit - 1) - bit : 0);
}

template<class T>
CUEMU_BUILTIN void time(T &result)
{
    result = clock64();
}

template<class T>
CUEMU_BUILTIN void find_top_bit(T &result, unsigned word)
{
    result = 31 - __clz(word);
}

template<class T>
CUEMU_BUILTIN void add_byte_differences(T &result, unsigned a, unsigned b, unsigned sum)
{
    result = sum + __vsadu4(a, b);
}

[[noreturn]] CUEMU_BUILTIN void trap(cuemu_site site = CUEMU_CALLER)
{
    __trap(site);
}

template<int shift>
CUEMU_BUILTIN void grid_workspace(unsigned &half)
{
    half = uintptr_t(cuemu_grid_workspace()) >> shift;
}

CUEMU_BUILTIN void fetch_add(unsigned &old, unsigned *address, unsigned value)
{
    old = atomicAdd(address, value);
}

CUEMU_BUILTIN void fetch_or(unsigned &old, unsigned *address, unsigned bits)
{
    CUEMU_TELL_CHECKER(polls());
    old = atomicOr(address, bits);
}

CUEMU_BUILTIN void set_bits(unsigned *address, unsigned bits)
{
    atomicOr(address, bits);
}

CUEMU_BUILTIN void keep_bits(unsigned *address, unsigned bits)
{
    atomicAnd(address, bits);
}

CUEMU_BUILTIN void poll_block(unsigned &result, const unsigned *address)
{
    cuemu_yield(here());
    CUEMU_TELL_CHECKER(polls());
    result = __atomic_load_n(address, __ATOMIC_ACQUIRE);
}

CUEMU_BUILTIN void poll_grid(unsigned &result, const unsigned *address)
{
    cuemu_yield_to_grid();
    result = __atomic_load_n(address, __ATOMIC_ACQUIRE);
}

// What a GPU sets aside for the barriers of tiles that are larger than a warp.
inline void reserved_shared(unsigned long long &address)
{
    static thread_local void *const memory = cuemu_static_shared(288, 8, "cooperative_groups");
    address = uintptr_t(memory);
}

CUEMU_BUILTIN void elect(unsigned &leader, int &is_leader, unsigned mask)
{
    __syncwarp(mask);
    leader = __builtin_ctz(mask);
    is_leader |= leader == lane();
}

template<class T>
CUEMU_BUILTIN void multiply_wide(T &result, unsigned a, unsigned b, uint64_t sum = 0)
{
    result = uint64_t(a) * b + sum;
}

CUEMU_BUILTIN void reciprocal_root(float &result, float x)
{
    result = 1 / sqrtf(x);
}

CUEMU_BUILTIN void reciprocal(float &result, float x)
{
    result = 1 / x;
}

CUEMU_BUILTIN void power_of_2(float &result, float x)
{
    result = exp2f(x);
}

CUEMU_BUILTIN void logarithm(float &result, float x)
{
    result = log2f(x);
}

} // namespace ptx
} // namespace cuemu
