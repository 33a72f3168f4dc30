// Backtraces, and the executable or library that holds an address.

#ifndef CUEMU_FRAMES_H
#define CUEMU_FRAMES_H

#include <cuemu/abi.h>

// An executable or a shared library.
struct cuemu_image
{
    const char *path; // empty for the executable, and null for an address in no image
    uintptr_t base;
};

// Unlike dladdr, it does not wait for a dlclose, which may itself be waiting for the caller's
// kernel.
struct cuemu_image cuemu_image_at(const void *address);

// A backtrace of the calling thread. It is turned into a line only if a report needs it.
struct cuemu_trace
{
    const char *frames[16];
};

void cuemu_trace_take(struct cuemu_trace *trace);
// Returns the innermost line that is in the user's code, or no site.
struct cuemu_site cuemu_trace_site(const struct cuemu_trace *trace);

#endif
