// The whole interface between the runtime and the checker of cuda_emulation_sanitize, which is a
// library of its own. The checker sees no structure of the runtime's: a stream is only a key to it.

#ifndef CUEMU_HOOKS_H
#define CUEMU_HOOKS_H

#include "base/frames.h"
#include "base/output.h"
#include "base/report.h"

// A point in a stream: the end of its first count operations. With no stream, it has been reached.
struct cuemu_mark
{
    cudaStream_t stream;
    uint64_t count;
};

enum cuemu_owner {
    CUEMU_OWNED_BY_RUNTIME, // cudaMalloc, cudaMallocManaged, cudaHostAlloc
    CUEMU_OWNED_BY_USER, // cudaHostRegister
    CUEMU_OWNED_BY_PROGRAM // a __device__, __constant__ or __managed__ variable
};

struct cuemu_range
{
    uintptr_t start, size;
};

// No hook is on a path that each thread of a kernel takes.
struct cuemu_hooks
{
    // The checker allocates, so that it can put margins around memory and quarantine it once freed.
    void *(*allocate)(size_t size);
    void *(*allocate_shared)(size_t size, size_t alignment, const char *name); // no name: dynamic
    void *(*allocate_on_heap)(size_t size);
    size_t (*free_on_heap)(void *memory); // gives its size
    void (*added)(void *start, size_t size, enum cudaMemoryType type, enum cuemu_owner owner,
                  const char *name);
    void (*added_host_copy)(void *start, size_t size, const char *name); // of a variable
    void (*removed)(void *start, enum cuemu_owner owner);
    void (*defines)(const void *start, size_t size); // written where the checker does not see it

    // A call is about to check its arguments.
    void (*copies)(const void *to, const void *from, enum cudaMemcpyKind kind);
    void (*covers)(const void *start, size_t size, bool must_be_known);

    // On the thread that calls the API, with the lock on the streams held for the first two.
    void (*submitted)(struct cuemu_mark end);
    void (*stream_waits)(struct cuemu_mark waiter, struct cuemu_mark awaited);
    void (*queued)(void);
    void (*host_waited)(struct cuemu_mark mark);

    // On a stream's thread.
    void (*operation_begins)(struct cuemu_mark end);
    void (*operation_ends)(void);
    void (*calls_host)(void);
    void (*transfers)(void *to, const void *from, size_t size); // from is null for a fill
    void (*library_reads)(const void *start, size_t size);
    void (*grid_begins)(const struct cuemu_kernel *kernel,
                        const struct cuemu_configuration *configuration, void *const *arguments,
                        const void *barrier);
    void (*grid_ends)(void);

    // On a worker.
    void (*block_begins)(size_t dynamic_shared);
    void (*block_ends)(void);
    void (*barrier_opens)(void);
    void (*named_barrier_opens)(unsigned warps);
    void (*warp_syncs)(unsigned warp, unsigned mask, unsigned members);
    void (*prints)(void);
    bool (*spares_device)(void); // whether a crash ends the kernel but leaves no sticky error
    void (*kernel_failed)(void); // after the runtime has reported the fault
};

extern const struct cuemu_hooks *cuemu_hooks;

#define CUEMU_HOOK(call) (cuemu_hooks ? cuemu_hooks->call : (void)0)

// What the checker may ask on a worker. The first two are valid once a thread of the block has
// reached a barrier or a warp function.
unsigned cuemu_live_lanes(unsigned warp);
struct cuemu_site cuemu_waiting_site(unsigned thread);
// The stacks, arguments or state of the block around an address; or an empty range.
struct cuemu_range cuemu_block_memory_at(const void *address);

// Whether this is a child of the process that used the device.
bool cuemu_is_forked(void);

// Stops in a debugger, if there is one. Call it after a report, with no lock held.
void cuemu_stop_in_debugger(void);

// Ends the running grid, with no error for the host.
_Noreturn void cuemu_stop_kernel(void);

#endif
