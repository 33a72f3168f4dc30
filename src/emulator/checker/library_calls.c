// The calls of the C library that the compiler or the linker's --wrap sends here.

#include "access.h"

#include <string.h>

// NOLINTBEGIN(bugprone-macro-parentheses, bugprone-reserved-identifier)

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

// NOLINTEND(bugprone-macro-parentheses, bugprone-reserved-identifier)
