// The functions that -fsanitize=thread has a program call, and those that the linker's --wrap sends
// here. ThreadSanitizer's own library is not linked.

#include "access.h"

#include <stdlib.h>
#include <string.h>

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses)

#define CHECK(address, size, kind) \
  access_check((const void *)(address), size, kind, __builtin_return_address(0))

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

#define COPY(name)                                    \
  void *name(void *to, const void *from, size_t size) \
  {                                                   \
    CHECK(from, size, ACCESS_READ);                   \
    CHECK(to, size, ACCESS_WRITE);                    \
    return memmove(to, from, size);                   \
  }

#define FILL(name)                            \
  void *name(void *to, int byte, size_t size) \
  {                                           \
    CHECK(to, size, ACCESS_WRITE);            \
    return memset(to, byte, size);            \
  }

COPY(__tsan_memcpy)
COPY(__tsan_memmove)
COPY(__wrap_memcpy)
COPY(__wrap_memmove)
FILL(__tsan_memset)
FILL(__wrap_memset)

// A kernel's malloc, new and new[], by their names in the object code. Sized deletes ignore the
// size.
#define ALLOCATOR(name)                                                         \
  void *name(size_t size);                                                      \
  void *__wrap_##name(size_t size)                                              \
  {                                                                             \
    return cuemu_thread.on_device ? regions_kernel_allocate(size) : name(size); \
  }

#define DEALLOCATOR(name, on_host)                                          \
  void on_host(void *memory);                                               \
  void __wrap_##name(void *memory)                                          \
  {                                                                         \
    cuemu_thread.on_device ? regions_kernel_free(memory) : on_host(memory); \
  }

ALLOCATOR(malloc)
ALLOCATOR(_Znwm)
ALLOCATOR(_Znam)
DEALLOCATOR(free, free)
DEALLOCATOR(_ZdlPv, _ZdlPv)
DEALLOCATOR(_ZdlPvm, _ZdlPv)
DEALLOCATOR(_ZdaPv, _ZdaPv)
DEALLOCATOR(_ZdaPvm, _ZdaPv)

// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)

uint3 *cuemu_checker_thread_index(void)
{
    return &threadIdx;
}
