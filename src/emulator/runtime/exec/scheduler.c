// Runs the threads of a block. They are a plain loop in the kernel's own code until one of them has
// to wait. From then on each of the rest is a fiber, and one that waits switches straight to the
// next ready lane of its warp. Only when there is none does the scheduler think: it completes the
// warp's collectives, or goes on to the next warp, or, after the last, opens the barrier. Threads
// that have exited are waited for by nobody.

#include "exec/scheduler.h"

#include "base/context.h"
#include "base/hooks.h"
#include "exec/warp.h"
#include "base/report.h"
#include "base/status.h"
#include "base/tools.h"
#include "exec/worker.h"

#include <cuemu/grids.h>

#include <stdatomic.h>

#include <string.h>
#include <time.h>

enum { SPIN_WARNING_SECONDS = 10, ROUNDS_BETWEEN_YIELDS = 8 };

static bool announces_switches;

__attribute__((constructor)) static void find_tools(void)
{
    announces_switches = cuemu_under_asan();
}

static struct cuemu_fiber *current(void)
{
    return (struct cuemu_fiber *)cuemu_thread.fiber;
}

static void number_fibers(struct cuemu_worker *worker, unsigned count)
{
    const dim3 shape = worker->shape = blockDim;
    for (unsigned i = 0; i < count; ++i) {
        struct cuemu_warp *warp = &worker->warps[i / CUEMU_WARP_SIZE];
        const unsigned lane = i % CUEMU_WARP_SIZE;
        warp->lanes = &worker->fibers[i - lane];
        warp->number = i / CUEMU_WARP_SIZE;
        warp->linked = 0;
        worker->fibers[i] =
                (struct cuemu_fiber){ .exchange = { .values = warp->values, .lane = lane },
                                      .warp = warp,
                                      .index = cuemu_thread_index(i, shape),
                                      .bit = 1U << lane };
    }
}

// The lanes of a warp whose threads are numbered below a limit.
static unsigned lanes_below(unsigned limit, unsigned warp)
{
    const int count = (int)limit - (int)warp * CUEMU_WARP_SIZE;
    return count <= 0 ? 0 : count >= CUEMU_WARP_SIZE ? ~0U : (1U << count) - 1;
}

// AddressSanitizer and a debugger must hear of each switch, which is left to the slow path.
static void link_ready(struct cuemu_warp *warp)
{
    if (warp->linked == warp->ready || announces_switches || cuemu_worker->is_watched)
        return;
    warp->linked = warp->ready;
    for (unsigned rest = warp->ready; rest;) {
        struct cuemu_fiber *fiber = cuemu_lowest_lane(warp, rest);
        rest &= rest - 1;
        fiber->next = rest ? cuemu_lowest_lane(warp, rest) : NULL;
    }
}

static void run_fiber(struct cuemu_transfer transfer);

// The lead's place holds its own context, and so loses any that was parked there.
void cuemu_start_warp(struct cuemu_worker *worker, struct cuemu_warp *warp)
{
    const unsigned lead = worker->lead->warp == warp ? worker->lead->bit : 0;
    for (unsigned rest = warp->live & ~warp->parked & ~lead; rest; rest &= rest - 1) {
        struct cuemu_fiber *fiber = cuemu_lowest_lane(warp, rest);
        fiber->context = cuemu_stack_start(worker, cuemu_stack_of(fiber), run_fiber);
    }
    warp->parked = (warp->parked | warp->live) & ~lead;
    warp->is_started = true;
}

// The threads before the calling one have run to their end.
__attribute__((noinline)) static void become_fibers(struct cuemu_site site)
{
    struct cuemu_worker *worker = cuemu_worker;
    if (!worker)
        cuemu_trap(cudaErrorLaunchFailure, site, "a barrier or a warp function outside a kernel");
    if (cuemu_thread.is_split) {
        cuemu_trap(cudaErrorLaunchFailure, site,
                   "this waits for other threads, in a call that was not foreseen when the kernel "
                   "was split into loops; CONFIG+=debug splits no kernel");
    }
    const unsigned count = blockDim.x * blockDim.y * blockDim.z;
    const unsigned lead = cuemu_thread_number();
    if (memcmp(&worker->shape, &blockDim, sizeof blockDim) != 0)
        number_fibers(worker, count);
    for (unsigned i = 0; i * CUEMU_WARP_SIZE < count; ++i) {
        struct cuemu_warp *warp = &worker->warps[i];
        warp->live = warp->ready = lanes_below(count, i) & ~lanes_below(lead, i);
        warp->syncing = warp->yielded = warp->held = warp->paused = warp->delays = 0;
        warp->is_started = warp->is_in_step = false;
        warp->parked = worker->has_parked_fibers ? warp->parked : 0;
        worker->warps_end = warp + 1;
    }
    worker->has_parked_fibers = true;
    worker->lead = &worker->fibers[lead];
    worker->barrier_count = 0;
    memset(worker->named, 0, sizeof worker->named);
    worker->spinning_since = 0;
    cuemu_thread.fiber = &worker->lead->exchange;
    cuemu_start_warp(worker, worker->lead->warp);
    link_ready(worker->lead->warp);
}

struct cuemu_fiber *cuemu_as_fiber(void)
{
    if (!current())
        become_fibers(CUEMU_NO_SITE);
    return current();
}

// Nothing can run but threads in loops that look like waits. What they wait for may be outside the
// block, so that is no proof of a deadlock.
static void note_spinning(struct cuemu_worker *worker, const struct cuemu_fiber *spinner)
{
    static atomic_flag has_warned = ATOMIC_FLAG_INIT;
    if (++worker->spinning_rounds % ROUNDS_BETWEEN_YIELDS)
        return;
    cuemu_yield_to_grid();
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    const double now = (double)time.tv_sec + (double)time.tv_nsec / 1e9;
    if (worker->spinning_since == 0)
        worker->spinning_since = now;
    if (now - worker->spinning_since > SPIN_WARNING_SECONDS
        && !atomic_flag_test_and_set(&has_warned)) {
        threadIdx = spinner->index;
        cuemu_report(spinner->site, "warning",
                     "possible deadlock: this loop has run for %d s, while the rest of its block "
                     "loops, waits or has exited",
                     SPIN_WARNING_SECONDS);
    }
}

bool cuemu_start_round(struct cuemu_worker *worker)
{
    const struct cuemu_warp *spinning = NULL;
    const struct cuemu_warp *stuck = NULL;
    unsigned live = 0;
    for (const struct cuemu_warp *warp = worker->warps_end; warp-- > worker->warps;) {
        spinning = warp->yielded ? warp : spinning;
        stuck = warp->syncing || warp->held ? warp : stuck;
        live |= warp->live;
    }
    if (spinning) {
        note_spinning(worker, cuemu_lowest_lane(spinning, spinning->yielded));
    } else if (stuck) {
        cuemu_report_deadlock(stuck);
    } else if (live) {
        CUEMU_HOOK(barrier_opens());
        worker->barrier_result = worker->barrier_count;
        worker->barrier_count = 0;
        worker->spinning_since = 0;
    }
    for (struct cuemu_warp *warp = worker->warps; warp < worker->warps_end; ++warp) {
        warp->ready = spinning ? warp->yielded : warp->live;
        warp->yielded = 0;
    }
    return live;
}

// Returns NULL when the block has ended.
static struct cuemu_fiber *choose_after(struct cuemu_warp *warp)
{
    struct cuemu_worker *worker = cuemu_worker;
    if (!warp->ready && warp->syncing)
        cuemu_complete_collectives(warp);
    while (!warp->ready) {
        if (++warp < worker->warps_end)
            continue;
        if (!cuemu_start_round(worker))
            return NULL;
        warp = worker->warps;
    }
    if (!warp->is_started)
        cuemu_start_warp(worker, warp);
    link_ready(warp);
    return cuemu_lowest_lane(warp, warp->ready);
}

static inline void make_current(struct cuemu_fiber *fiber)
{
    cuemu_thread.fiber = &fiber->exchange;
    threadIdx = fiber->index;
}

struct cuemu_transfer cuemu_switch_fiber(struct cuemu_fiber *self, struct cuemu_fiber *next)
{
    if (next) {
        make_current(next);
    } else {
        next = cuemu_worker->lead;
        cuemu_thread.fiber = NULL;
    }
    if (next == self)
        return (struct cuemu_transfer){ NULL, &self->context };
    if (!announces_switches)
        return cuemu_context_jump(next->context, &self->context);
    cuemu_stack_leave(cuemu_worker, cuemu_stack_of(self), cuemu_stack_of(next));
    const struct cuemu_transfer transfer = cuemu_context_jump(next->context, &self->context);
    cuemu_stack_enter(cuemu_worker, cuemu_stack_of(self));
    return transfer;
}

__attribute__((noinline)) static struct cuemu_transfer suspend_slowly(struct cuemu_fiber *self)
{
    if (cuemu_worker->is_watched)
        return cuemu_suspend_watched(self);
    self->warp->ready &= ~(2 * self->bit - 1);
    return cuemu_switch_fiber(self, choose_after(self->warp));
}

static inline struct cuemu_transfer suspend(struct cuemu_fiber *self)
{
    struct cuemu_fiber *next = self->next;
    if (!next)
        return suspend_slowly(self);
    make_current(next);
    __builtin_prefetch(next[1].context);
    return cuemu_context_jump(next->context, &self->context);
}

struct cuemu_transfer cuemu_leave(void)
{
    struct cuemu_fiber *self = current();
    self->warp->live &= ~self->bit;
    return suspend(self);
}

__attribute__((noinline)) static void run_threads_on(unsigned stack)
{
    struct cuemu_worker *worker = cuemu_worker;
    worker->stack_bases[stack] = __builtin_dwarf_cfa();
    worker->launch->kernel->run_threads(worker->arguments);
}

// Never returns: its thread ends in cuemu_leave.
static void run_fiber(struct cuemu_transfer transfer)
{
    cuemu_resume(transfer);
    if (announces_switches)
        cuemu_stack_enter(cuemu_worker, cuemu_stack_of(current()));
    run_threads_on(cuemu_stack_of(current()));
}

void cuemu_run_block(uint64_t block)
{
    struct cuemu_worker *worker = cuemu_worker;
    const uint64_t row = block < gridDim.x ? 0 : block / gridDim.x;
    blockIdx = row ? (uint3){ (unsigned)(block % gridDim.x), (unsigned)(row % gridDim.y),
                              (unsigned)(row / gridDim.y) }
                   : (uint3){ (unsigned)block, 0, 0 };
    threadIdx = (uint3){ 0, 0, 0 };
    CUEMU_HOOK(block_begins(worker->launch->configuration.shared));
    worker->block = block;
    if (worker->is_watched)
        cuemu_watch_block();
    if (!setjmp(cuemu_worker->block_end))
        run_threads_on(0);
    CUEMU_HOOK(block_ends());
    worker->thread = NULL;
}

void cuemu_end_thread(void)
{
    if (cuemu_thread.is_split)
        cuemu_worker_abandon();
    // The fiber cannot go back to its loop over the threads, so a later block needs a new one.
    struct cuemu_fiber *self = cuemu_as_fiber();
    self->warp->parked &= ~self->bit;
    cuemu_resume(cuemu_leave());
    // Only the lead gets here, when the block has ended.
    longjmp(cuemu_worker->block_end, 1);
}

// The first wait of a block is apart, so that the usual path saves no registers.
__attribute__((noinline)) static struct cuemu_transfer first_barrier(struct cuemu_site site)
{
    become_fibers(site);
    current()->site = site;
    return suspend(current());
}

struct cuemu_transfer cuemu_barrier(struct cuemu_site site)
{
    struct cuemu_fiber *self = current();
    if (!self)
        return first_barrier(site);
    self->site = site;
    return suspend(self);
}

int cuemu_barrier_count(bool counts, struct cuemu_site site)
{
    if (!current())
        become_fibers(site);
    cuemu_worker->barrier_count += counts;
    cuemu_resume(cuemu_barrier(site));
    return cuemu_worker->barrier_result;
}

__attribute__((noinline)) static struct cuemu_transfer first_meet(unsigned mask, uint64_t value,
                                                                  struct cuemu_site site)
{
    become_fibers(site);
    return cuemu_meet(mask, value, site);
}

__attribute__((noinline)) struct cuemu_transfer cuemu_meet(unsigned mask, uint64_t value,
                                                           struct cuemu_site site)
{
    struct cuemu_fiber *self = current();
    if (!self)
        return first_meet(mask, value, site);
    struct cuemu_warp *warp = self->warp;
    self->site = site;
    warp->masks[self->exchange.lane] = mask;
    warp->offers[self->exchange.lane] = value;
    warp->syncing |= self->bit;
    return suspend(self);
}

unsigned cuemu_converge(uint64_t position, struct cuemu_site site)
{
    cuemu_resume(cuemu_meet(CUEMU_CONVERGED, position, site));
    return current()->exchange.members;
}

void cuemu_yield(struct cuemu_site site)
{
    if (!cuemu_thread.on_device)
        return;
    if (!current())
        become_fibers(site);
    struct cuemu_fiber *self = current();
    self->site = site;
    self->warp->yielded |= self->bit;
    cuemu_resume(suspend(self));
}

void cuemu_hold_thread(struct cuemu_site site)
{
    struct cuemu_fiber *self = current();
    self->site = site;
    self->warp->held |= self->bit;
    cuemu_resume(suspend(self));
}
