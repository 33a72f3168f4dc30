// The calls of the C and C++ libraries that the compiler or the linker's --wrap sends here.

#include "access.h"

#include <stdlib.h>
#include <string.h>

// NOLINTBEGIN(bugprone-macro-parentheses)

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

#define DEALLOCATOR(name, on_host)                                               \
  void on_host(void *memory);                                                    \
  void __wrap_##name(void *memory)                                               \
  {                                                                              \
    cuemu_thread.on_device ? (regions_kernel_free(memory), access_begin_block()) \
                           : on_host(memory);                                    \
  }

ALLOCATOR(malloc)
ALLOCATOR(_Znwm)
ALLOCATOR(_Znam)
DEALLOCATOR(free, free)
DEALLOCATOR(_ZdlPv, _ZdlPv)
DEALLOCATOR(_ZdlPvm, _ZdlPv)
DEALLOCATOR(_ZdaPv, _ZdaPv)
DEALLOCATOR(_ZdaPvm, _ZdaPv)

// NOLINTEND(bugprone-macro-parentheses)
