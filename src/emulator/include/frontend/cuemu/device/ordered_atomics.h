// nvcc's built-in atomic functions, which take an order and a scope. Every scope is the system's.

#pragma once

#include <cuemu/device/atomics.h>

enum {
    __NV_ATOMIC_RELAXED = __ATOMIC_RELAXED,
    __NV_ATOMIC_CONSUME = __ATOMIC_CONSUME,
    __NV_ATOMIC_ACQUIRE = __ATOMIC_ACQUIRE,
    __NV_ATOMIC_RELEASE = __ATOMIC_RELEASE,
    __NV_ATOMIC_ACQ_REL = __ATOMIC_ACQ_REL,
    __NV_ATOMIC_SEQ_CST = __ATOMIC_SEQ_CST
};

enum {
    __NV_THREAD_SCOPE_THREAD,
    __NV_THREAD_SCOPE_BLOCK,
    __NV_THREAD_SCOPE_CLUSTER,
    __NV_THREAD_SCOPE_DEVICE,
    __NV_THREAD_SCOPE_SYSTEM
};

#define CUEMU_ORDERED(name, Result, call, ...)                              \
  template<class T, class Value = typename std::remove_cv<T>::type>         \
  CUEMU_BUILTIN Result __nv_atomic_##name(T *address, __VA_ARGS__, int = 0) \
  {                                                                         \
    return call;                                                            \
  }

// Its type is not deduced.
#define CUEMU_VALUE typename std::remove_cv<T>::type

CUEMU_ORDERED(load_n, Value, __atomic_load_n(address, order), int order)
CUEMU_ORDERED(load, void, __atomic_load(address, result, order), Value *result, int order)
CUEMU_ORDERED(store_n, void, __atomic_store_n(address, value, order), CUEMU_VALUE value, int order)
CUEMU_ORDERED(store, void, __atomic_store(address, value, order), Value *value, int order)
CUEMU_ORDERED(exchange_n, Value, __atomic_exchange_n(address, value, order), CUEMU_VALUE value,
              int order)
CUEMU_ORDERED(exchange, void, __atomic_exchange(address, value, old, order), Value *value,
              Value *old, int order)
CUEMU_ORDERED(compare_exchange_n, bool,
              __atomic_compare_exchange_n(address, expected, value, false, order, failure),
              Value *expected, CUEMU_VALUE value, bool, int order, int failure)
CUEMU_ORDERED(compare_exchange, bool,
              __atomic_compare_exchange(address, expected, value, false, order, failure),
              Value *expected, Value *value, bool, int order, int failure)

#define CUEMU_ORDERED_UPDATE(name, updated)                                                     \
  CUEMU_ORDERED(fetch_##name, Value,                                                            \
                cuemu::atomic_update(                                                           \
                        const_cast<Value *>(address),                                           \
                        [value](Value old) -> Value { return updated; }, order),                \
                CUEMU_VALUE value, int order)                                                   \
  CUEMU_ORDERED(name, void, static_cast<void>(__nv_atomic_fetch_##name(address, value, order)), \
                CUEMU_VALUE value, int order)

CUEMU_ORDERED_UPDATE(add, old + value)
CUEMU_ORDERED_UPDATE(sub, old - value)
CUEMU_ORDERED_UPDATE(min, value < old ? value : old)
CUEMU_ORDERED_UPDATE(max, value > old ? value : old)

// The words "and", "or" and "xor" are operators, and cannot be pasted.
#define CUEMU_ORDERED_BITS(name, fetching_name, operation)                                 \
  CUEMU_ORDERED(fetching_name, Value, operation(address, value, order), CUEMU_VALUE value, \
                int order)                                                                 \
  template<class T>                                                                        \
  CUEMU_BUILTIN void name(T *address, CUEMU_VALUE value, int order, int = 0)               \
  {                                                                                        \
    operation(address, value, order);                                                      \
  }

CUEMU_ORDERED_BITS(__nv_atomic_and, fetch_and, __atomic_fetch_and)
CUEMU_ORDERED_BITS(__nv_atomic_or, fetch_or, __atomic_fetch_or)
CUEMU_ORDERED_BITS(__nv_atomic_xor, fetch_xor, __atomic_fetch_xor)

CUEMU_BUILTIN void __nv_atomic_thread_fence(int order, int = 0)
{
    __atomic_thread_fence(order);
}
