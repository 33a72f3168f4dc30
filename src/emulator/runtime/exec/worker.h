#ifndef CUEMU_WORKER_H
#define CUEMU_WORKER_H

#include "base/hardware.h"
#include "base/hooks.h"
#include "exec/launch.h"

#include <setjmp.h>

enum {
    CUEMU_NAMED_BARRIERS = 16,
    CUEMU_GUARD_SIZE = 64 * 1024, // a page on any system
    CUEMU_STACK_STRIDE = CUEMU_GUARD_SIZE + CUEMU_STACK_SIZE,
    CUEMU_STACKS_SIZE = CUEMU_MAX_THREADS * CUEMU_STACK_STRIDE
};

// A thread of the kernel.
struct cuemu_fiber
{
    struct cuemu_exchange exchange; // first: cuemu_thread.fiber points at both
    void *context;
    struct cuemu_fiber *next; // the ready lane above it, or NULL for the scheduler to choose
    struct cuemu_warp *warp;
    uint3 index;
    unsigned bit; // its own, in the masks of its warp
    struct cuemu_site site; // where it last waited
};

// A live lane that is in none of the other masks waits at the barrier. Ready lanes run from the
// lowest up, so those below the one that is running have had their turn.
struct cuemu_warp
{
    unsigned live, ready, syncing, yielded, held; // held: at a named barrier
    unsigned paused; // at the start of a line, in a watched launch
    struct cuemu_fiber *lanes;
    unsigned linked; // the ready lanes that the fibers' next were set for
    unsigned parked; // lanes whose fibers are left from an earlier block of the job
    unsigned number;
    bool is_started, is_in_step;
    unsigned delays; // rounds that converging lanes have waited for yielded ones
    unsigned arrivals; // at named barriers, counted as they are made
    int barrier_result; // of a named barrier
    bool must_wait; // at a named barrier
    unsigned masks[CUEMU_WARP_SIZE]; // that the lanes in the collective named
    uint64_t offers[CUEMU_WARP_SIZE], values[CUEMU_WARP_SIZE]; // before and after a collective
};

static inline struct cuemu_fiber *cuemu_lowest_lane(const struct cuemu_warp *warp, unsigned lanes)
{
    return warp->lanes + __builtin_ctz(lanes);
}

struct cuemu_named_barrier
{
    unsigned arrived; // threads
    unsigned waiting; // warps, as a mask
    int count;
};

// Where a thread of a watched launch has given way. With no pc, it has not begun or has exited.
struct cuemu_pause
{
    const void *pc, *sp, *fp; // in the runtime
    uintptr_t line; // in the user's code, unless it waits for other threads
    bool is_interrupted; // line is where it goes on, not a hook before a line
    bool is_bare; // when resumed, it goes straight back to the kernel
    size_t depth; // of its stack, in bytes
};

// What it takes to run one block at a time, on whichever thread of the system borrows it.
struct cuemu_worker
{
    const struct cuemu_launch *launch;
    void *const *arguments;
    uint64_t block;
    bool is_watched; // see debugger/debugger.h
    // Each module defines these variables, and a debugger would not know whose are in use. Null
    // between blocks.
    const struct cuemu_thread *thread;
    const uint3 *thread_index;

    struct cuemu_fiber fibers[CUEMU_MAX_THREADS + 1]; // the scheduler looks one ahead
    struct cuemu_warp warps[CUEMU_MAX_THREADS / CUEMU_WARP_SIZE];
    struct cuemu_warp *warps_end;
    struct cuemu_fiber *lead; // the first thread that waited, which stays on stack 0
    bool has_parked_fibers;
    dim3 shape; // that the fibers are numbered for
    int barrier_count, barrier_result;
    struct cuemu_named_barrier named[CUEMU_NAMED_BARRIERS];
    unsigned spinning_rounds;
    double spinning_since;

    struct cuemu_range scratch; // where a split kernel has its local variables
    char *stacks;
    unsigned stack_count;
    bool has_guards;
    unsigned number;
    void *fake_stacks[CUEMU_MAX_THREADS]; // AddressSanitizer's
    const char *stack_bases[CUEMU_MAX_THREADS]; // where the kernel's frames begin
    struct cuemu_fiber *reporter; // that has resumed another only for a debugger to stop in it
    struct cuemu_pause pauses[CUEMU_MAX_THREADS];

    void (*job)(void);
    void (*aftermath)(void); // runs in the same way if the job is abandoned; may be NULL
    jmp_buf block_end; // for a lead that ends without returning
    void *home; // the context of the borrower
    const void *home_stack;
    size_t home_stack_size;
};

// Of the calling thread, while it runs a kernel.
extern CUEMU_THREAD_LOCAL struct cuemu_worker *cuemu_worker;

// The system allows only so many mappings, and each guard below a stack costs two.
enum cuemu_stack_kind { CUEMU_GUARDED, CUEMU_UNGUARDED };

struct cuemu_worker *cuemu_worker_create(enum cuemu_stack_kind stack_kind);
// Calls job, which runs blocks of the launch, on stack 0.
void cuemu_worker_run(struct cuemu_worker *worker, const struct cuemu_launch *launch,
                      void *const *arguments, void (*job)(void));
// Leaves the job at once, from any stack.
_Noreturn void cuemu_worker_abandon(void);

// A context that will start in entry on a stack, which is made if it is the first use.
void *cuemu_stack_start(struct cuemu_worker *worker, unsigned stack,
                        void (*entry)(struct cuemu_transfer));
// Announce a switch to AddressSanitizer, before and after it.
void cuemu_stack_leave(struct cuemu_worker *worker, unsigned from, unsigned to);
void cuemu_stack_enter(struct cuemu_worker *worker, unsigned stack);

#endif
