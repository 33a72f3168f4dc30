// The checker of cuda_emulation_sanitize. The compiler's thread instrumentation calls it before
// each load and store of the program, and the runtime calls it through its hooks. A module calls
// only those that are declared above it here.

#ifndef CUEMU_CHECKER_H
#define CUEMU_CHECKER_H

#include "findings.h"
#include "shadow.h"

#include <stdatomic.h>

struct access
{
    const char *address;
    size_t size;
    const void *instruction;
    unsigned kind;
};

static inline const char *access_verb(unsigned kind)
{
    return kind & ACCESS_WRITE ? "write" : "read";
}

enum region_kind {
    REGION_DEVICE, // out of the host's reach
    REGION_VISIBLE, // managed, pinned or registered
    REGION_SHARED,
    REGION_HOST_COPY // of a __device__ or __constant__ variable, which nothing should touch
};

// Memory that the device may use. Most has a margin on both sides.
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
    struct shadow *_Atomic shadow;
    size_t defined; // so many bytes from the start have been written, whatever the shadow says
    struct transfer *_Atomic transfers; // the newest first
    struct region *next_freed;
};

// A range of addresses that are all in one region's bounds or margins, or all between two regions.
struct interval
{
    uintptr_t start, size;
    struct region *region;
};

// shadow.c
struct entry
{
    const void *instruction;
    unsigned kind, bytes;
    unsigned width; // if not 0: threads in a row, up to the touch's own, took so many bytes each
};

// Gives the number of an entry, shifted to its place in a touch.
uint32_t entry_add(struct entry entry);
struct entry entry_of(touch it);
struct shadow *shadow_of(struct region *region);
void shadow_shrink(struct region *region);
void shadow_free(struct region *region);
// These three are for global memory.
const char *shadow_first_undefined(const struct region *region, const char *start, size_t size);
void shadow_define(struct region *region, const char *start, size_t size);
void shadow_copy(struct region *to, const char *start, const struct region *from,
                 const char *source, size_t size);

// ordering.c
struct vector_clock
{
    uint64_t *counts; // of operations, by the number of their stream
    size_t size;
};

// An operation in a stream.
struct origin
{
    atomic_uint holders;
    size_t stream;
    uint64_t count;
    struct vector_clock after;
    struct cuemu_site launch_site;
    struct trace trace;
    struct origin *next;
};

struct grid
{
    touch first; // below all of its touches, and above all of earlier grids'
    struct origin *origin;
    const struct cuemu_kernel *kernel;
    dim3 size, block;
};

extern CUEMU_THREAD_LOCAL struct origin *running_origin; // on a stream's thread
extern struct grid running_grid;
extern _Atomic touch next_time;
extern atomic_bool host_knows_all;

struct origin *origin_hold(struct origin *origin);
void origin_release(struct origin *origin);
struct cuemu_site origin_site(const struct origin *origin);
// With no later one, whether the host has waited for it.
bool origin_precedes(const struct origin *earlier, const struct origin *later);
void ordering_submit(struct cuemu_mark end);
void ordering_stream_waits(struct cuemu_mark waiter, struct cuemu_mark awaited);
void ordering_host_waited(struct cuemu_mark mark);
void ordering_host_saw(const struct origin *origin);
void ordering_begin_operation(struct cuemu_mark end);
void ordering_end_operation(void);
void ordering_call_host(void);
void ordering_begin_grid(const struct cuemu_kernel *kernel,
                         const struct cuemu_configuration *configuration);
void ordering_end_grid(void);
void ordering_kernel_polls(void);
// The touches below it are ordered before an operation, or with none before the host's next step.
touch ordering_horizon(const struct origin *origin);
// Has no origin if it is long forgotten.
struct grid ordering_grid_of(touch it);
// These wait until that is over, or seems to be waiting for the caller.
void ordering_let_device_finish(void);
void ordering_let_grid_finish(void);
// The line of an access of the calling thread (with no instruction, of its call), or of the running
// kernel's by another.
struct cuemu_site access_site(const void *instruction);
struct cuemu_site touch_site(touch it, const struct grid *grid);

// regions.c
extern _Atomic uint64_t regions_version;
struct interval regions_find(const void *address);
// Such as "the 64 bytes of shared memory 'tile'". These two are for use within a finding.
const char *region_text(const struct region *region);
void region_end_finding(const struct region *region);
void *regions_allocate(size_t size);
struct region *regions_add_shared(size_t size, size_t alignment, const char *name);
void regions_add(void *start, size_t size, enum cudaMemoryType type, enum cuemu_owner owner,
                 const char *name);
void regions_add_host_copy(void *start, size_t size, const char *name);
void regions_remove(void *start, enum cuemu_owner owner);
void *regions_kernel_allocate(size_t size);
size_t regions_kernel_free(void *memory);
// Static data that was compiled for the device.
void regions_add_device_data(const char *start, const char *end);
bool regions_is_device_data(const void *address, struct cuemu_range *range);

// Rows of a region that a copy, a fill or a library has read or written.
struct transfer
{
    struct origin *origin;
    uintptr_t start, width, pitch, rows;
    unsigned kind;
    bool is_loose; // it may have left gaps
    struct transfer *next;
};

// releases.c: what a thread knows of other threads' pasts, and the flags that pass it on.
enum { MOST_SPANS = 32 };

struct knowledge
{
    unsigned count;
    struct span
    {
        touch from, to;
    } spans[MOST_SPANS];
};

bool knowledge_has(const struct knowledge *knowledge, touch it);
void knowledge_join(struct knowledge *into, const struct span *spans, unsigned count);
void releases_begin_grid(const void *barrier, dim3 size);
bool releases_is_grid_barrier(const void *flag);
void releases_add(const void *flag, const struct knowledge *const parts[], size_t count);
bool releases_take(const void *flag, struct knowledge *into);

// clocks.c
enum distance { DISTANCE_ORDERED, DISTANCE_LANE, DISTANCE_WARP, DISTANCE_BLOCK, DISTANCE_STREAM };

void clocks_begin_block(void);
void clocks_pass_barrier(void);
void clocks_pass_named_barrier(unsigned warps);
void clocks_pass_collective(unsigned warp, unsigned members);
void clocks_fence(void);
// The last time before the block's latest fence, or 0.
touch clocks_fenced(void);
touch clocks_barrier(void);
// Of a flag in global memory. A poll is an acquisition whose load is yet to come.
void clocks_release(const void *flag);
void clocks_acquire(const void *flag);
void clocks_poll(const void *flag);
// Of a flag in shared memory.
void clocks_follow(unsigned thread);
// What lies between an earlier access, at or above the floor, and the calling thread.
enum distance clocks_distance(touch earlier);
bool clocks_precedes_block(touch earlier);
// Until a write that another worker has announced is in memory.
void clocks_await_write(touch earlier, const char *address);
struct speaker clocks_speaker(touch it, const struct grid *grid);

// flags.c
void flags_note_loop(void);
// Gives the kind that an access counts as, and passes on the order that it stands for.
unsigned flags_classify(const struct region *region, const struct access *access, touch last_write);
void flags_publish(const struct region *region, const struct access *access, unsigned kind);

// taint.c
struct undefined_read
{
    const struct region *region;
    const char *address;
    touch now;
};

extern CUEMU_THREAD_LOCAL bool block_has_taint; // and each of its accesses must be followed
void taint_begin_block(void);
void taint_thread(struct undefined_read read, size_t size);
// Gives true if the access is an effect of the calling thread's taint.
bool taint_follow(const struct region *region, const struct access *access);
// Takes the taint off the calling thread, and gives the read that it came from, if any.
struct undefined_read taint_take(void);
void taint_pass_barrier(void);
void taint_pass_collective(unsigned warp, unsigned members);

// races.c
void races_check(struct region *region, const struct access *access);
// For plain reads of words that others have read too. Returns false if they need races_check.
bool races_read_again(const struct shadow *shadow, const struct view *view, size_t first,
                      size_t count);
void races_begin_block(void);
// The calling thread has an effect that may depend on an undefined value.
void races_hold_taint(void);
// Report what was held back in case it turned out to be something else.
void races_settle_write(void);
void races_settle_reads(bool has_grid_ended);

// async_copies.c has only calls for kernels.

// addresses.c
// For an access outside all regions: the range around it that a kernel may touch, or an empty one.
struct cuemu_range addresses_judge(struct interval gap, const struct access *access);
void addresses_report(struct interval gap, const struct access *access);
void addresses_begin_grid(void *const *arguments);
void addresses_report_call(const void *instruction);

// transfers.c
void transfers_check_direction(const void *to, const void *from, enum cudaMemcpyKind kind);
void transfers_check_range(const void *start, size_t size, bool must_be_known);
void transfers_copy(void *to, const void *from, size_t size);
void transfers_library_reads(const void *start, size_t size);
void transfers_define(const void *start, size_t size);
// Reports a kernel's access that races with a transfer, and cuts the range down to where none does.
void transfers_check_kernel(struct region *region, const struct access *access,
                            struct cuemu_range *range);
void transfers_check_host(struct region *region, const struct access *access);

// barriers.c
void barriers_begin_block(void);
void barriers_check(void);
void barriers_check_collective(unsigned warp, unsigned mask, unsigned members);

// access.c
void *access_allocate_shared(size_t size, size_t alignment, const char *name);
void access_begin_block(size_t dynamic_shared);
void access_forget(void);
void access_end_block(void);

#endif
