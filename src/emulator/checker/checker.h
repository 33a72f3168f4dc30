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
    REGION_HOST_COPY // the host's copy of a device variable, which no code should access
};

// Memory that the device may use. Most regions have a margin (a red zone) at both ends.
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
    size_t defined; // this many bytes from the start are initialised, whatever the shadow says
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
    unsigned width; // if not 0, consecutive threads up to the record's took this many bytes each
};

// Returns the number of an entry, shifted to its place in an access record.
uint32_t entry_add(struct entry entry);
struct entry entry_of(access_record it);
struct shadow *shadow_of(struct region *region);
void shadow_shrink(struct region *region);
void shadow_free(struct region *region);
// The next three track which bytes of global memory are initialised.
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
    access_record first; // a time before all its accesses, and after those of earlier grids
    struct origin *origin;
    const struct cuemu_kernel *kernel;
    dim3 size, block;
};

extern CUEMU_THREAD_LOCAL struct origin *running_origin; // on a stream's thread
extern struct grid running_grid;
extern _Atomic access_record next_time;
extern atomic_bool host_knows_all;

struct origin *origin_hold(struct origin *origin);
void origin_release(struct origin *origin);
struct cuemu_site origin_site(const struct origin *origin);
// Whether one operation happens before another. If later is null, whether the host has waited for
// the earlier one.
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
// Returns a time such that all earlier accesses happen before the operation, or if that is null,
// before the host's next step.
access_record ordering_horizon(const struct origin *origin);
// Returns the grid that made an access. Its origin is null if it is too old to be remembered.
struct grid ordering_grid_of(access_record it);
// These block until the device's work, or the running grid, has finished. They give up if that work
// seems to be polling for something that the caller has yet to do.
void ordering_let_device_finish(void);
void ordering_let_grid_finish(void);
// access_site gives the line of the calling thread's access, or of its API call if instruction is
// null. record_site gives the line of a recorded access.
struct cuemu_site access_site(const void *instruction);
struct cuemu_site record_site(access_record it, const struct grid *grid);

// regions.c
extern _Atomic uint64_t regions_version;
struct interval regions_find(const void *address);
// For use within a finding. The text reads like "the 64 bytes of shared memory 'tile'".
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
void regions_add_device_data(const char *start, const char *end)
        FOR_INSTRUMENTATION(add_device_data);
bool regions_is_device_data(const void *address, struct cuemu_range *range);

// Rows of a region that a copy, a fill or a library has read or written.
struct transfer
{
    struct origin *origin;
    uintptr_t start, width, pitch, rows;
    unsigned kind;
    bool may_have_gaps; // a library may have written only a part of the range
    struct transfer *next;
};

// releases.c: release and acquire. A thread's knowledge is the set of times that happen before it.
enum { MOST_SPANS = 32 };

struct knowledge
{
    unsigned count;
    struct span
    {
        access_record from, to;
    } spans[MOST_SPANS];
};

bool knowledge_has(const struct knowledge *knowledge, access_record it);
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
// Returns the last time before the block's latest fence, or 0 if it has had none.
access_record clocks_fenced(void);
access_record clocks_barrier(void);
// Release and acquire on a flag in global memory. A poll is an acquire whose load is yet to come.
void clocks_release(const void *flag);
void clocks_acquire(const void *flag);
void clocks_poll(const void *flag);
// Acquire on a flag in shared memory: orders the calling thread after the thread that wrote it.
void clocks_follow(unsigned thread);
// Returns DISTANCE_ORDERED if an access of this epoch happens before the calling thread. Otherwise
// it says how far apart the two are: in one warp, one block, one grid or different streams.
enum distance clocks_distance(access_record earlier);
bool clocks_precedes_block(access_record earlier);
// Blocks until a write that another worker has recorded has reached memory.
void clocks_await_write(access_record earlier, const char *address);
struct reported_thread clocks_reported_thread(access_record it, const struct grid *grid);

// flags.c
void flags_note_loop(void);
// Returns the kind that an access counts as, and performs the acquire that it implies.
unsigned flags_classify(const struct region *region, const struct access *access,
                        access_record last_write);
void flags_publish(const struct region *region, const struct access *access, unsigned kind);

// taint.c
struct undefined_read
{
    const struct region *region;
    const char *address;
    access_record now;
};

extern CUEMU_THREAD_LOCAL bool block_has_taint; // if so, all its accesses take the slow path
void taint_begin_block(void);
void taint_thread(struct undefined_read read, size_t size);
// Propagates taint through an access. Returns true if the access makes the taint observable.
bool taint_follow(const struct region *region, const struct access *access);
// Takes the taint off the calling thread, and gives the read that it came from, if any.
struct undefined_read taint_take(void);
void taint_pass_barrier(void);
void taint_pass_collective(unsigned warp, unsigned members);

// races.c
void races_check(struct region *region, const struct access *access);
// A fast path for plain reads of words that other threads have read. Returns false if they need
// races_check.
bool races_read_again(const struct shadow *shadow, const struct view *view, size_t first,
                      size_t count);
void races_begin_block(void);
// Records a pending finding if the calling thread, which is about to have an effect, is tainted.
void races_hold_taint(void);
// These report pending findings that did not turn out to be harmless.
void races_settle_write(void);
void races_settle_reads(bool has_grid_ended);

// async_copies.c has only functions that kernels call.

// addresses.c
// For an access outside all regions, returns the range around it that a kernel may access, or an
// empty range.
struct cuemu_range addresses_judge(struct interval gap, const struct access *access);
void addresses_report(struct interval gap, const struct access *access);
void addresses_begin_grid(void *const *arguments);
void addresses_report_call(const void *instruction) FOR_INSTRUMENTATION(report_call);

// transfers.c
void transfers_check_direction(const void *to, const void *from, enum cudaMemcpyKind kind);
void transfers_check_range(const void *start, size_t size, bool must_be_known);
void transfers_copy(void *to, const void *from, size_t size);
void transfers_library_reads(const void *start, size_t size);
void transfers_define(const void *start, size_t size);
// Reports a kernel's access that races with a transfer, and narrows the range to addresses that no
// such transfer covers.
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
