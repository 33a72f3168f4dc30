// Warp functions. The lanes of the mask meet, each with a value, and each works out its own result.

#pragma once

#include <cuemu/kernel.h>

namespace cuemu {

CUEMU_BUILTIN unsigned lane()
{
    return cuemu_thread_number() % warpSize;
}

template<class T>
CUEMU_BUILTIN const cuemu_exchange &meet(unsigned mask, T value, cuemu_site site)
{
    static_assert(sizeof value <= sizeof(uint64_t), "a lane brings at most 64 bits");
    uint64_t bits = 0;
    __builtin_memcpy(&bits, &value, sizeof value);
    cuemu_resume(cuemu_meet(mask, bits, site));
    return *cuemu_thread.fiber;
}

// A lane that took no part gives 0.
template<class T>
CUEMU_BUILTIN T value_of(const cuemu_exchange &exchange, unsigned lane)
{
    CUEMU_TELL_CHECKER(takes_value(&exchange, lane));
    const uint64_t bits = exchange.members >> lane & 1 ? exchange.values[lane] : 0;
    T value;
    __builtin_memcpy(static_cast<void *>(&value), &bits, sizeof value);
    return value;
}

inline unsigned lanes_with(const cuemu_exchange &exchange, uint64_t value)
{
    CUEMU_TELL_CHECKER(votes());
    unsigned lanes = 0;
    for (unsigned lane = 0; lane < warpSize; ++lane)
        lanes |= unsigned(exchange.values[lane] == value) << lane;
    return lanes & exchange.members;
}

CUEMU_BUILTIN unsigned lanes_like_this(const cuemu_exchange &exchange)
{
    return lanes_with(exchange, exchange.values[exchange.lane]);
}

enum class shuffle_mode { index, up, down, butterfly };

// As PTX's shfl: only five bits of the operand count, and a source out of range is the lane itself.
template<shuffle_mode mode>
CUEMU_BUILTIN int shuffle_source(int lane, unsigned operand, int width)
{
    const int segment_bits = (warpSize - width) & (warpSize - 1);
    const int first = lane & segment_bits;
    const int last = first | (~segment_bits & (warpSize - 1));
    const int step = operand % warpSize;
    const int source = mode == shuffle_mode::index ? first | (step & ~segment_bits)
            : mode == shuffle_mode::up             ? lane - step
            : mode == shuffle_mode::down           ? lane + step
                                                   : lane ^ step;
    const bool is_in_range = mode == shuffle_mode::up ? source >= first : source <= last;
    return is_in_range ? source : lane;
}

// lowering/split/meetings.c knows it by its name.
template<class Bits>
CUEMU_BUILTIN Bits take_from(unsigned mask, Bits bits, unsigned source, cuemu_site site)
{
    return value_of<Bits>(meet(mask, bits, site), source);
}

template<shuffle_mode mode, class T>
CUEMU_BUILTIN T shuffle(unsigned mask, T value, unsigned operand, int width, cuemu_site site)
{
    typename std::conditional<sizeof(T) <= 4, uint32_t, uint64_t>::type bits = 0;
    __builtin_memcpy(&bits, &value, sizeof value);
    bits = take_from(mask, bits, shuffle_source<mode>(lane(), operand, width), site);
    __builtin_memcpy(static_cast<void *>(&value), &bits, sizeof value);
    return value;
}

template<class T, class Combine>
inline T reduce(const cuemu_exchange &exchange, Combine combine)
{
    T result = value_of<T>(exchange, __builtin_ctz(exchange.members));
    for (unsigned rest = exchange.members; rest &= rest - 1;)
        result = combine(result, value_of<T>(exchange, __builtin_ctz(rest)));
    return result;
}

} // namespace cuemu

CUEMU_BUILTIN void __syncwarp(unsigned mask = ~0U, cuemu_site site = CUEMU_CALLER)
{
    cuemu::meet(mask, 0, site);
}

// lowering/lockstep.c replaces its calls.
CUEMU_BUILTIN unsigned __activemask(cuemu_site site = CUEMU_CALLER)
{
    return cuemu_converge(0, site);
}

CUEMU_BUILTIN unsigned __ballot_sync(unsigned mask, int predicate, cuemu_site site = CUEMU_CALLER)
{
    return cuemu::lanes_with(cuemu::meet(mask, predicate != 0, site), true);
}

CUEMU_BUILTIN int __any_sync(unsigned mask, int predicate, cuemu_site site = CUEMU_CALLER)
{
    return __ballot_sync(mask, predicate, site) != 0;
}

CUEMU_BUILTIN int __all_sync(unsigned mask, int predicate, cuemu_site site = CUEMU_CALLER)
{
    return __ballot_sync(mask, !predicate, site) == 0;
}

CUEMU_BUILTIN int __uni_sync(unsigned mask, int predicate, cuemu_site site = CUEMU_CALLER)
{
    const cuemu_exchange &exchange = cuemu::meet(mask, predicate != 0, site);
    return cuemu::lanes_like_this(exchange) == exchange.members;
}

#define CUEMU_SHUFFLE(name, mode, T, Operand)                                            \
  CUEMU_BUILTIN T name(unsigned mask, T value, Operand operand, int width = warpSize,    \
                       cuemu_site site = CUEMU_CALLER)                                   \
  {                                                                                      \
    return cuemu::shuffle<cuemu::shuffle_mode::mode>(mask, value, operand, width, site); \
  }

#define CUEMU_WARP_FUNCTIONS(T)                                                                   \
  CUEMU_SHUFFLE(__shfl_sync, index, T, int)                                                       \
  CUEMU_SHUFFLE(__shfl_up_sync, up, T, unsigned)                                                  \
  CUEMU_SHUFFLE(__shfl_down_sync, down, T, unsigned)                                              \
  CUEMU_SHUFFLE(__shfl_xor_sync, butterfly, T, int)                                               \
  CUEMU_BUILTIN unsigned __match_any_sync(unsigned mask, T value, cuemu_site site = CUEMU_CALLER) \
  {                                                                                               \
    return cuemu::lanes_like_this(cuemu::meet(mask, value, site));                                \
  }                                                                                               \
  CUEMU_BUILTIN unsigned __match_all_sync(unsigned mask, T value, int *all,                       \
                                          cuemu_site site = CUEMU_CALLER)                         \
  {                                                                                               \
    const cuemu_exchange &exchange = cuemu::meet(mask, value, site);                              \
    *all = cuemu::lanes_like_this(exchange) == exchange.members;                                  \
    return *all ? exchange.members : 0;                                                           \
  }

CUEMU_WARP_FUNCTIONS(int)
CUEMU_WARP_FUNCTIONS(unsigned)
CUEMU_WARP_FUNCTIONS(long)
CUEMU_WARP_FUNCTIONS(unsigned long)
CUEMU_WARP_FUNCTIONS(long long)
CUEMU_WARP_FUNCTIONS(unsigned long long)
CUEMU_WARP_FUNCTIONS(float)
CUEMU_WARP_FUNCTIONS(double)

#if CUEMU_ARCHITECTURE < 800
#  define CUEMU_REDUCE(name, T, combination) \
    CUEMU_REFUSED(#name " needs CUDA_ARCH = 80 or later") T name(unsigned mask, T value);
#else
#  define CUEMU_REDUCE(name, T, combination)                                     \
    CUEMU_BUILTIN T name(unsigned mask, T value, cuemu_site site = CUEMU_CALLER) \
    {                                                                            \
      return cuemu::reduce<T>(cuemu::meet(mask, value, site),                    \
                              [](T a, T b) -> T { return combination; });        \
    }
#endif

CUEMU_REDUCE(__reduce_add_sync, int, unsigned(a) + unsigned(b))
CUEMU_REDUCE(__reduce_min_sync, int, a < b ? a : b)
CUEMU_REDUCE(__reduce_max_sync, int, a > b ? a : b)
CUEMU_REDUCE(__reduce_add_sync, unsigned, a + b)
CUEMU_REDUCE(__reduce_min_sync, unsigned, a < b ? a : b)
CUEMU_REDUCE(__reduce_max_sync, unsigned, a > b ? a : b)
CUEMU_REDUCE(__reduce_and_sync, unsigned, a &b)
CUEMU_REDUCE(__reduce_or_sync, unsigned, a | b)
CUEMU_REDUCE(__reduce_xor_sync, unsigned, a ^ b)
