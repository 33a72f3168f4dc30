// What all of the front end's headers build on.

#pragma once

#include <cuemu/abi.h>

#ifdef __clang__
#  define CUEMU_NO_DEBUG __attribute__((nodebug))
#else
#  define CUEMU_NO_DEBUG
#endif

// For functions that a debugger should step over, and a report should not name.
// The lowering knows them by their lines, which it takes away itself.
#ifdef CUEMU_DEVICE_PASS
#  define CUEMU_BUILTIN __attribute__((always_inline, artificial)) inline
#else
#  define CUEMU_BUILTIN __attribute__((always_inline)) CUEMU_NO_DEBUG inline
#endif
// For a function whose call is an error at its line, where code is made for that call.
#define CUEMU_REFUSED(message) __attribute__((error(message)))
// As a default argument, the line of the call.
#define CUEMU_CALLER ::cuemu::here()

#ifdef CUEMU_SANITIZE
#  define CUEMU_TELL_CHECKER(call) cuemu_checker_##call
#  define CUEMU_UNCHECKED __attribute__((no_sanitize_thread))
#else
#  define CUEMU_TELL_CHECKER(call) static_cast<void>(0)
#  define CUEMU_UNCHECKED
#endif

constexpr int warpSize = CUEMU_WARP_SIZE;

namespace cuemu {

CUEMU_BUILTIN cuemu_site here(const char *file = __builtin_FILE(), int line = __builtin_LINE())
{
    return { file, line };
}

// Called where a thread may be waiting for another. lowering/waits.c makes such loops give way.
CUEMU_BUILTIN void poll()
{
    CUEMU_TELL_CHECKER(polls());
}

// Called at a kernel's closing brace.
CUEMU_BUILTIN void reach_end(cuemu_site site = CUEMU_CALLER)
{
    static_cast<void>(site);
    CUEMU_TELL_CHECKER(reaches_end(site));
}

} // namespace cuemu
