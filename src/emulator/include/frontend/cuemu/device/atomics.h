// Atomic functions, and the loads and stores with cache hints.

#pragma once

#include <cuemu/kernel.h>

namespace cuemu {

// Replaces a value with what update makes of it, and returns the old one.
template<class T, class Update>
CUEMU_BUILTIN T atomic_update(T *address, Update update, int order = __ATOMIC_RELAXED)
{
    T old;
    T updated;
    __atomic_load(address, &old, __ATOMIC_RELAXED);
    do
        updated = update(old);
    while (!__atomic_compare_exchange(address, &old, &updated, true, order, __ATOMIC_RELAXED));
    return old;
}

inline __uint128_t compare_and_swap(void *address, __uint128_t expected, __uint128_t value)
{
    return __sync_val_compare_and_swap(static_cast<__uint128_t *>(address), expected, value);
}

template<class T>
using if_wide =
        typename std::enable_if<sizeof(T) == 16 && std::alignment_of<T>::value >= 16, T>::type;

template<class T>
CUEMU_BUILTIN T swap_wide(T *address, const T *expected, T value)
{
    __uint128_t old = 0;
    __uint128_t bits = 0;
    poll();
    __builtin_memcpy(&bits, &value, sizeof value);
    if (expected)
        __builtin_memcpy(&old, expected, sizeof old);
    for (__uint128_t guess = old;
         (old = compare_and_swap(address, guess, bits)) != guess && !expected;)
        guess = old;
    __builtin_memcpy(static_cast<void *>(&value), &old, sizeof old);
    return value;
}

} // namespace cuemu

#define CUEMU_IN_EACH_SCOPE(define, name, ...) \
  define(name, __VA_ARGS__) define(name##_block, __VA_ARGS__) define(name##_system, __VA_ARGS__)

#define CUEMU_ATOMIC_FETCH(name, T, operation)          \
  CUEMU_BUILTIN T name(T *address, T value)             \
  {                                                     \
    return operation(address, value, __ATOMIC_RELAXED); \
  }

#define CUEMU_ATOMIC_UPDATE(name, T, updated)                                      \
  CUEMU_BUILTIN T name(T *address, T value)                                        \
  {                                                                                \
    return cuemu::atomic_update(address, [value](T old) -> T { return updated; }); \
  }

// Locks are made of these two, which the checker must know.
#define CUEMU_ATOMIC_EXCHANGE(name, T)                            \
  CUEMU_BUILTIN T name(T *address, T value)                       \
  {                                                               \
    cuemu::poll();                                                \
    __atomic_exchange(address, &value, &value, __ATOMIC_ACQ_REL); \
    return value;                                                 \
  }

#define CUEMU_ATOMIC_COMPARE(name, T)                                               \
  CUEMU_BUILTIN T name(T *address, T expected, T value)                             \
  {                                                                                 \
    cuemu::poll();                                                                  \
    __atomic_compare_exchange_n(address, &expected, value, false, __ATOMIC_ACQ_REL, \
                                __ATOMIC_ACQUIRE);                                  \
    return expected;                                                                \
  }

#define CUEMU_ORDERED_ATOMICS(T)                                                    \
  CUEMU_IN_EACH_SCOPE(CUEMU_ATOMIC_UPDATE, atomicMin, T, value < old ? value : old) \
  CUEMU_IN_EACH_SCOPE(CUEMU_ATOMIC_UPDATE, atomicMax, T, value > old ? value : old) \
  CUEMU_IN_EACH_SCOPE(CUEMU_ATOMIC_FETCH, atomicAnd, T, __atomic_fetch_and)         \
  CUEMU_IN_EACH_SCOPE(CUEMU_ATOMIC_FETCH, atomicOr, T, __atomic_fetch_or)           \
  CUEMU_IN_EACH_SCOPE(CUEMU_ATOMIC_FETCH, atomicXor, T, __atomic_fetch_xor)

#define CUEMU_INTEGER_ATOMICS(T)                                            \
  CUEMU_ORDERED_ATOMICS(T)                                                  \
  CUEMU_IN_EACH_SCOPE(CUEMU_ATOMIC_FETCH, atomicAdd, T, __atomic_fetch_add) \
  CUEMU_IN_EACH_SCOPE(CUEMU_ATOMIC_EXCHANGE, atomicExch, T)                 \
  CUEMU_IN_EACH_SCOPE(CUEMU_ATOMIC_COMPARE, atomicCAS, T)

CUEMU_INTEGER_ATOMICS(int)
CUEMU_INTEGER_ATOMICS(unsigned)
CUEMU_INTEGER_ATOMICS(unsigned long long)
CUEMU_ORDERED_ATOMICS(long long)
CUEMU_IN_EACH_SCOPE(CUEMU_ATOMIC_FETCH, atomicSub, int, __atomic_fetch_sub)
CUEMU_IN_EACH_SCOPE(CUEMU_ATOMIC_FETCH, atomicSub, unsigned, __atomic_fetch_sub)
CUEMU_IN_EACH_SCOPE(CUEMU_ATOMIC_UPDATE, atomicInc, unsigned, old >= value ? 0 : old + 1)
CUEMU_IN_EACH_SCOPE(CUEMU_ATOMIC_UPDATE, atomicDec, unsigned, !old || old > value ? value : old - 1)
CUEMU_IN_EACH_SCOPE(CUEMU_ATOMIC_UPDATE, atomicAdd, float, old + value)
CUEMU_IN_EACH_SCOPE(CUEMU_ATOMIC_UPDATE, atomicAdd, double, old + value)
CUEMU_IN_EACH_SCOPE(CUEMU_ATOMIC_EXCHANGE, atomicExch, float)
CUEMU_ATOMIC_COMPARE(atomicCAS, unsigned short)

// Each element is added on its own.
#define CUEMU_ATOMIC_VECTORS(name, ...)                                                          \
  CUEMU_BUILTIN float2 name(float2 *address, float2 value)                                       \
  {                                                                                              \
    return { name(&address->x, value.x), name(&address->y, value.y) };                           \
  }                                                                                              \
  CUEMU_BUILTIN float4 name(float4 *address, float4 value)                                       \
  {                                                                                              \
    return { name(&address->x, value.x), name(&address->y, value.y), name(&address->z, value.z), \
             name(&address->w, value.w) };                                                       \
  }

#define CUEMU_WIDE_EXCHANGE(name, ...)                      \
  template<class T>                                         \
  CUEMU_BUILTIN cuemu::if_wide<T> name(T *address, T value) \
  {                                                         \
    return cuemu::swap_wide<T>(address, nullptr, value);    \
  }

#define CUEMU_WIDE_COMPARE(name, ...)                                   \
  template<class T>                                                     \
  CUEMU_BUILTIN cuemu::if_wide<T> name(T *address, T expected, T value) \
  {                                                                     \
    return cuemu::swap_wide(address, &expected, value);                 \
  }

#if CUEMU_ARCHITECTURE >= 900
CUEMU_IN_EACH_SCOPE(CUEMU_ATOMIC_VECTORS, atomicAdd, )
CUEMU_IN_EACH_SCOPE(CUEMU_WIDE_EXCHANGE, atomicExch, )
CUEMU_IN_EACH_SCOPE(CUEMU_WIDE_COMPARE, atomicCAS, )
#endif

// Some of these bypass a GPU's caches, so none may be hoisted out of a loop.
#define CUEMU_LOAD(name)                 \
  template<class T>                      \
  CUEMU_BUILTIN T name(const T *address) \
  {                                      \
    __asm__ volatile("" : : : "memory"); \
    return *address;                     \
  }

#define CUEMU_STORE(name)                                                     \
  template<class T>                                                           \
  CUEMU_BUILTIN void name(T *address, typename std::remove_cv<T>::type value) \
  {                                                                           \
    *address = value;                                                         \
  }

template<class T>
CUEMU_BUILTIN T __ldg(const T *address)
{
    return *address;
}

CUEMU_LOAD(__ldca)
CUEMU_LOAD(__ldcg)
CUEMU_LOAD(__ldcs)
CUEMU_LOAD(__ldcv)
CUEMU_LOAD(__ldlu)
CUEMU_STORE(__stcg)
CUEMU_STORE(__stcs)
CUEMU_STORE(__stwb)
CUEMU_STORE(__stwt)
