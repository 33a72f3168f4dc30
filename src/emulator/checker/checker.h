// The checker of cuda_emulation_sanitize. The compiler's thread instrumentation calls it before
// each load and store of the program, and the runtime calls it through its hooks. The first finding
// ends the program.

#ifndef CUEMU_CHECKER_H
#define CUEMU_CHECKER_H

#include "base/hooks.h"

#include <stdatomic.h>

// A set of these describes an access. An update is a write that depends on the old value.
enum {
    ACCESS_READ = 0,
    ACCESS_WRITE = 1,
    ACCESS_ATOMIC = 2,
    ACCESS_VOLATILE = 4,
    ACCESS_UPDATE = 8
};

struct access
{
    const char *address;
    size_t size;
    const void *instruction;
    unsigned kind;
};

// Return addresses, from which the user's line is worked out if a finding needs it.
struct trace
{
    void *frames[14];
};

enum region_kind {
    REGION_DEVICE, // out of the host's reach
    REGION_VISIBLE, // managed, pinned or registered
    REGION_SHARED
};

// Memory that the device may use. The checker's own has a margin on both sides.
struct region
{
    char *start;
    size_t size;
    char *outer_start;
    size_t outer_size;
    enum region_kind kind;
    const char *description; // such as "managed memory"
    const char *name; // of a variable
    bool is_owned, is_freed, is_from_kernel;
    struct trace allocated_at, freed_at;
    void *_Atomic shadow; // of races.c for shared memory, of ordering.c for visible memory
    unsigned shadow_shift; // races.c has a cell for each 1 << shadow_shift bytes
    uint64_t *settled; // for each word of shared memory: see races_is_settled
    struct region *next_freed;
};

// A range of addresses that are all in one region's bounds or margins, or all between two regions.
struct interval
{
    uintptr_t start, size;
    struct region *region;
};

// findings.c
extern CUEMU_THREAD_LOCAL void *const *block_arguments;
extern CUEMU_THREAD_LOCAL size_t block_dynamic_shared;

void trace_take(struct trace *trace);
struct cuemu_site trace_site(const struct trace *trace);
struct cuemu_site access_site(const struct access *access);
const char *access_verb(unsigned kind);
// Such as "the 64 bytes of shared memory 'tile'". Only for use within a finding.
const char *region_text(const struct region *region);
// A finding is begun, printed with cuemu_report, and ended. Other threads' findings wait for ever.
void finding_begin(void);
_Noreturn void finding_end(void);
_Noreturn void finding_end_with_history(const struct region *region);

// regions.c
extern _Atomic uint64_t regions_version;
struct interval regions_find(const void *address);
void *regions_allocate(size_t size);
struct region *regions_add_shared(size_t size, size_t alignment, const char *name);
void regions_add(void *start, size_t size, enum cudaMemoryType type, enum cuemu_owner owner,
                 const char *name);
void regions_remove(void *start, enum cuemu_owner owner);
void *regions_kernel_allocate(size_t size);
void regions_kernel_free(void *memory);

// access.c
extern bool host_may_touch_device;
// Also after the block has freed memory.
void access_begin_block(void);
void access_end_block(void);

// races.c
void *races_allocate_shared(size_t size, size_t alignment, const char *name);
void races_check(struct region *region, const struct access *access);
void races_begin_block(void);
extern CUEMU_THREAD_LOCAL uint64_t races_now; // the worker's clock
void races_pass_barrier(void);
void races_pass_collective(unsigned warp, unsigned members);
// Reports what was held back in case it turned out to be something else.
void races_settle(void);

// barriers.c
void barriers_begin_block(void);
void barriers_check(void);
void barriers_check_collective(unsigned warp, unsigned mask, unsigned members);

// ordering.c
void ordering_submit(struct cuemu_mark end);
void ordering_stream_waits(struct cuemu_mark waiter, struct cuemu_mark mark);
void ordering_host_waited(struct cuemu_mark mark);
void ordering_begin_operation(struct cuemu_mark end);
void ordering_end_operation(void);
void ordering_call_host(void);
void ordering_begin_grid(void);
void ordering_kernel_polls(void);
void ordering_copy_writes(const void *start, size_t size);
void ordering_kernel_writes(struct region *region, const struct access *access);
void ordering_check_host(struct region *region, const struct access *access);
// Waits until the device is idle, or seems to be waiting for the host.
void ordering_let_device_finish(void);

// copies.c
void copies_check(const void *to, const void *from, enum cudaMemcpyKind kind);
void copies_check_range(const void *start, size_t size);

// A word is settled when more reads at this time, from one warp or from any, would change nothing.
enum { ANY_WARP = CUEMU_MAX_THREADS / CUEMU_WARP_SIZE };

static inline uint64_t races_settled_for(unsigned warp)
{
    return races_now * 2 * ANY_WARP + warp;
}

static inline bool races_is_settled(const uint64_t *settled, size_t offset, size_t size)
{
    if (size != 4 || offset % 4)
        return false;
    const uint64_t warp = settled[offset / 4] - races_settled_for(0);
    return warp == ANY_WARP || (warp < ANY_WARP && warp == cuemu_thread_number() / CUEMU_WARP_SIZE);
}

#endif
