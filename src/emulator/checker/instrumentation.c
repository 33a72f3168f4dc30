// The functions that -fsanitize=thread has a program call. ThreadSanitizer's library is not linked.

#include "access.h"

// NOLINTBEGIN(bugprone-macro-parentheses)

#define ACCESS(name, size, kind)                \
  void __tsan_##name##size(const void *address) \
  {                                             \
    CHECK(address, size, kind);                 \
  }

#define ACCESSES(prefix, size)                                       \
  ACCESS(prefix##read, size, ACCESS_READ)                            \
  ACCESS(prefix##write, size, ACCESS_WRITE)                          \
  ACCESS(prefix##volatile_read, size, ACCESS_READ | ACCESS_VOLATILE) \
  ACCESS(prefix##volatile_write, size, ACCESS_WRITE | ACCESS_VOLATILE)

ACCESSES(, 1)
ACCESSES(, 2)
ACCESSES(, 4)
ACCESSES(, 8)
ACCESSES(, 16)
ACCESSES(unaligned_, 2)
ACCESSES(unaligned_, 4)
ACCESSES(unaligned_, 8)
ACCESSES(unaligned_, 16)

void __tsan_read_range(const void *address, size_t size)
{
    CHECK(address, size, ACCESS_READ);
}
void __tsan_write_range(const void *address, size_t size)
{
    CHECK(address, size, ACCESS_WRITE);
}
void __tsan_vptr_read(const void *address)
{
    CHECK(address, sizeof(void *), ACCESS_READ);
}
void __tsan_vptr_update(const void *address)
{
    CHECK(address, sizeof(void *), ACCESS_WRITE);
}

// These also do the work. The strongest order serves for any, so the order's argument is left off.
#define ATOMIC_WRITE (ACCESS_ATOMIC | ACCESS_WRITE)

#define ATOMIC(bits, name, builtin, kind)                                                    \
  uint##bits##_t __tsan_atomic##bits##_##name(uint##bits##_t *address, uint##bits##_t value) \
  {                                                                                          \
    CHECK(address, sizeof value, kind);                                                      \
    return builtin(address, value, __ATOMIC_SEQ_CST);                                        \
  }

#define ATOMIC_FETCH(bits, name) ATOMIC(bits, name, __atomic_##name, ATOMIC_WRITE | ACCESS_UPDATE)

#define ATOMIC_COMPARE(bits, name)                                                        \
  int __tsan_atomic##bits##_##name(uint##bits##_t *address, uint##bits##_t *expected,     \
                                   uint##bits##_t value)                                  \
  {                                                                                       \
    CHECK(address, sizeof value, ATOMIC_WRITE | ACCESS_UPDATE);                           \
    return __atomic_compare_exchange_n(address, expected, value, false, __ATOMIC_SEQ_CST, \
                                       __ATOMIC_SEQ_CST);                                 \
  }

#define ATOMICS(bits)                                                             \
  ATOMIC(bits, exchange, __atomic_exchange_n, ATOMIC_WRITE)                       \
  ATOMIC_FETCH(bits, fetch_add)                                                   \
  ATOMIC_FETCH(bits, fetch_sub)                                                   \
  ATOMIC_FETCH(bits, fetch_and)                                                   \
  ATOMIC_FETCH(bits, fetch_or)                                                    \
  ATOMIC_FETCH(bits, fetch_xor)                                                   \
  ATOMIC_FETCH(bits, fetch_nand)                                                  \
  ATOMIC_COMPARE(bits, compare_exchange_strong)                                   \
  ATOMIC_COMPARE(bits, compare_exchange_weak)                                     \
  uint##bits##_t __tsan_atomic##bits##_compare_exchange_val(                      \
          uint##bits##_t *address, uint##bits##_t expected, uint##bits##_t value) \
  {                                                                               \
    CHECK(address, sizeof value, ATOMIC_WRITE | ACCESS_UPDATE);                   \
    return __sync_val_compare_and_swap(address, expected, value);                 \
  }                                                                               \
  uint##bits##_t __tsan_atomic##bits##_load(uint##bits##_t *address)              \
  {                                                                               \
    CHECK(address, sizeof *address, ACCESS_ATOMIC);                               \
    return __atomic_load_n(address, __ATOMIC_SEQ_CST);                            \
  }                                                                               \
  void __tsan_atomic##bits##_store(uint##bits##_t *address, uint##bits##_t value) \
  {                                                                               \
    CHECK(address, sizeof value, ATOMIC_WRITE);                                   \
    __atomic_store_n(address, value, __ATOMIC_SEQ_CST);                           \
  }

ATOMICS(8)
ATOMICS(16)
ATOMICS(32)
ATOMICS(64)

void __tsan_atomic_thread_fence(void)
{
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

// Besides the compiler, Qt and the C++ library call some of these when they see the
// instrumentation.
#define IGNORED(name) \
  void __tsan_##name(void) { }

IGNORED(init)
IGNORED(func_entry)
IGNORED(func_exit)
IGNORED(atomic_signal_fence)
IGNORED(ignore_thread_begin)
IGNORED(ignore_thread_end)
IGNORED(acquire)
IGNORED(release)
IGNORED(mutex_create)
IGNORED(mutex_destroy)
IGNORED(mutex_pre_lock)
IGNORED(mutex_post_lock)
IGNORED(mutex_pre_unlock)
IGNORED(mutex_post_unlock)
IGNORED(mutex_pre_signal)
IGNORED(mutex_post_signal)

// NOLINTEND(bugprone-macro-parentheses)

uint3 *cuemu_checker_thread_index(void)
{
    return &threadIdx;
}
