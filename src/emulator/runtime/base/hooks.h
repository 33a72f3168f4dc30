#ifndef CUEMU_HOOKS_H
#define CUEMU_HOOKS_H

#include "memory/allocation.h"
#include "memory/copy.h"
#include "exec/worker.h"

// What the runtime tells the checker of cuda_emulation_sanitize, a library of its own. No hook is
// on a path that each thread of a kernel takes.
struct cuemu_hooks
{
    // The checker provides memory, to have room around it and to keep it after it is freed.
    void *(*allocate)(size_t size);
    void *(*allocate_shared)(size_t size, size_t alignment, const char *name); // no name: dynamic
    void (*added)(const struct cuemu_allocation *allocation);
    void (*removed)(const struct cuemu_allocation *allocation);

    // A call is about to check its arguments.
    void (*copies)(const struct cuemu_copy *copy, enum cudaMemcpyKind kind);
    void (*covers)(const void *start, size_t size);

    // On the thread that calls the API, with the lock on the streams held for the first two.
    void (*submitted)(cudaStream_t stream);
    void (*stream_waits)(cudaStream_t stream, struct cuemu_mark mark);
    void (*host_waited)(struct cuemu_mark mark);
    void (*uses_thrust)(void);

    // On a stream's thread.
    void (*operation_begins)(cudaStream_t stream);
    void (*operation_ends)(void);
    void (*calls_host)(void);
    void (*device_writes)(const void *start, size_t size);
    void (*grid_begins)(void);

    // On a worker.
    void (*block_begins)(void);
    void (*block_ends)(void);
    void (*barrier_opens)(void);
    void (*warp_meets)(const struct cuemu_warp *warp, unsigned members);
    void (*kernel_failed)(void);
};

extern const struct cuemu_hooks *cuemu_hooks;

#define CUEMU_HOOK(call) (cuemu_hooks ? cuemu_hooks->call : (void)0)

#endif
