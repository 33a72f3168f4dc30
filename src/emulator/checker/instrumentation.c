// The functions that -fsanitize=thread has a program call. ThreadSanitizer's library is not linked.

#include "access.h"

// NOLINTBEGIN(bugprone-macro-parentheses, bugprone-reserved-identifier)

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

// The atomic hooks also perform the operation, always as sequentially consistent.
#define ATOMIC_WRITE (ACCESS_ATOMIC | ACCESS_WRITE)
#define ATOMIC_SWAP (ATOMIC_WRITE | (order == __ATOMIC_RELAXED ? 0 : ACCESS_SWAP))

// A thread that waits for a lock tries again and again, and publishes nothing by that.
#define UPDATE(kind, may_change, work)        \
  CHECK(address, sizeof value, kind);         \
  access_release(address, order, may_change); \
  const __typeof__(work) result = work;       \
  access_acquire(address);                    \
  return result

#define ATOMIC_FETCH(T, prefix, name)                                                              \
  T prefix##name(T *address, T value, int order)                                                   \
  {                                                                                                \
    UPDATE(ATOMIC_WRITE | ACCESS_UPDATE, true, __atomic_##name(address, value, __ATOMIC_SEQ_CST)); \
  }

#define ATOMIC_COMPARE(T, prefix, name)                                                   \
  int prefix##name(T *address, T *expected, T value, int order)                           \
  {                                                                                       \
    UPDATE(ATOMIC_SWAP | ACCESS_UPDATE | ACCESS_COMPARE, *address == *expected,           \
           __atomic_compare_exchange_n(address, expected, value, false, __ATOMIC_SEQ_CST, \
                                       __ATOMIC_SEQ_CST));                                \
  }

#define ATOMICS_OF(T, prefix)                                                                      \
  ATOMIC_FETCH(T, prefix, fetch_add)                                                               \
  ATOMIC_FETCH(T, prefix, fetch_sub)                                                               \
  ATOMIC_FETCH(T, prefix, fetch_and)                                                               \
  ATOMIC_FETCH(T, prefix, fetch_or)                                                                \
  ATOMIC_FETCH(T, prefix, fetch_xor)                                                               \
  ATOMIC_FETCH(T, prefix, fetch_nand)                                                              \
  ATOMIC_COMPARE(T, prefix, compare_exchange_strong)                                               \
  ATOMIC_COMPARE(T, prefix, compare_exchange_weak)                                                 \
  T prefix##compare_exchange_val(T *address, T expected, T value, int order)                       \
  {                                                                                                \
    UPDATE(ATOMIC_SWAP | ACCESS_UPDATE | ACCESS_COMPARE, *address == expected,                     \
           __sync_val_compare_and_swap(address, expected, value));                                 \
  }                                                                                                \
  T prefix##exchange(T *address, T value, int order)                                               \
  {                                                                                                \
    UPDATE(ATOMIC_SWAP, *address != value, __atomic_exchange_n(address, value, __ATOMIC_SEQ_CST)); \
  }                                                                                                \
  T prefix##load(T *address)                                                                       \
  {                                                                                                \
    CHECK(address, sizeof(T), ACCESS_ATOMIC);                                                      \
    const T value = __atomic_load_n(address, __ATOMIC_SEQ_CST);                                    \
    access_acquire(address);                                                                       \
    return value;                                                                                  \
  }                                                                                                \
  void prefix##store(T *address, T value, int order)                                               \
  {                                                                                                \
    CHECK(address, sizeof value, ATOMIC_WRITE);                                                    \
    access_release(address, order, true);                                                          \
    __atomic_store_n(address, value, __ATOMIC_SEQ_CST);                                            \
  }

#define ATOMICS(bits) ATOMICS_OF(uint##bits##_t, __tsan_atomic##bits##_)

ATOMICS(8)
ATOMICS(16)
ATOMICS(32)
ATOMICS(64)

void __tsan_atomic_signal_fence(int order)
{
    if (order >= __ATOMIC_RELEASE)
        access_fence();
}

void __tsan_atomic_thread_fence(int order)
{
    __tsan_atomic_signal_fence(order);
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

// Besides the compiler, Qt and the C++ library call some of these when they see the
// instrumentation.
#define IGNORED(name) \
  void __tsan_##name(void) { }

IGNORED(func_entry)
IGNORED(func_exit)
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

uint3 *cuemu_checker_thread_index(void)
{
    return &threadIdx;
}

// Only host code calls this.
__attribute__((visibility("hidden"))) void __sanitizer_cov_trace_pc(void)
{
    if (cuemu_thread.on_device)
        addresses_report_call(__builtin_return_address(0));
}

#pragma GCC visibility push(hidden)
// The linker marks the ends of the joiner's two sections. These keep both from being missing.
__attribute__((used, section("cuemu_device_data"))) static char some_data = 1;
__asm__(".pushsection cuemu_device_zeros, \"aw\", %nobits\n.zero 1\n.popsection");
extern const char __start_cuemu_device_data[], __stop_cuemu_device_data[];
extern const char __start_cuemu_device_zeros[], __stop_cuemu_device_zeros[];

// Each object calls this before its constructors.
void __tsan_init(void)
{
    static bool is_done;
    if (is_done)
        return;
    is_done = true;
    regions_add_device_data(__start_cuemu_device_data, __stop_cuemu_device_data);
    regions_add_device_data(__start_cuemu_device_zeros, __stop_cuemu_device_zeros);
}
#pragma GCC visibility pop

// NOLINTEND(bugprone-macro-parentheses, bugprone-reserved-identifier)
