// One grid runs at a time. Its stream's thread opens it, wakes the helpers and starts on the blocks
// itself. Each takes runs of blocks in rising order, and a helper that comes too late is not waited
// for.
//
// There is a worker for each core. A GPU holds more blocks than that at once, and those may wait
// for each other, so spare workers join a cooperative launch, and any other whose blocks stall.

#include "exec/grid.h"

#include "base/eventcount.h"
#include "base/hooks.h"
#include "base/status.h"
#include "base/threads.h"
#include "debugger/debugger.h"
#include "exec/scheduler.h"
#include "exec/worker.h"
#include "memory/allocation.h"
#include "queue/reload.h"

#include <cuemu/grids.h>

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    IS_OPEN = 1 << 30,
    RUNS_FOR_EACH_WORKER = 64,
    LONGEST_RUN = 256,
    WORKSPACE_SIZE = 8,
    STALLS_BEFORE_SPARE = 64
};

static struct // NOLINT(clang-analyzer-optin.performance.Padding): a cache line for each use
{
    const struct cuemu_launch *launch;
    void *const *arguments;
    _Atomic uint64_t block_count, run_length;
    unsigned resident; // the blocks that the occupancy calls promise to run at once
    bool is_watched;
    void *workspace; // where cooperative_groups.h keeps the grid's barrier
    _Alignas(64) _Atomic uint64_t next_block;
    _Alignas(64) atomic_uint members; // IS_OPEN, and the number of helpers at work
    struct cuemu_eventcount opened;
    _Alignas(64) struct cuemu_eventcount left;
} grid;

struct spare
{
    struct cuemu_eventcount is_wanted;
    struct spare *next;
};

// Spares are called in order, so that only the first few ever hold the stacks of large blocks.
static struct
{
    pthread_mutex_t lock;
    struct spare *first, **uncalled;
    unsigned width; // the workers that the grid has now
} spares = { .lock = PTHREAD_MUTEX_INITIALIZER };

static CUEMU_THREAD_LOCAL unsigned stalls; // of the running block

static void run_blocks(void)
{
    for (;;) {
        const uint64_t length = grid.next_block < grid.resident ? 1 : grid.run_length;
        uint64_t block = atomic_fetch_add(&grid.next_block, length);
        for (const uint64_t end = block + length; block < end; ++block) {
            if (block >= grid.block_count || cuemu_grid_must_stop())
                return;
            stalls = 0;
            cuemu_run_block(block);
        }
    }
}

static void run_watched_blocks(void)
{
    for (;; cuemu_gate_leave()) {
        const uint64_t block = cuemu_gate_enter();
        ++grid.next_block;
        if (block >= grid.block_count || cuemu_grid_must_stop())
            return;
        stalls = 0;
        cuemu_run_block(block);
    }
}

static void work(struct cuemu_worker *worker)
{
    // Watched fibers must not be linked, so they are numbered afresh.
    if (worker->is_watched != grid.is_watched)
        worker->shape.x = 0;
    worker->is_watched = grid.is_watched;
    if (!grid.is_watched) {
        cuemu_worker_run(worker, grid.launch, grid.arguments, run_blocks);
        return;
    }
    // A job that was abandoned has left these.
    worker->thread = NULL;
    memset(worker->pauses, 0, sizeof worker->pauses);
    cuemu_worker_run(worker, grid.launch, grid.arguments, run_watched_blocks);
    cuemu_lines = (struct cuemu_lines){ 0 };
    cuemu_gate_leave();
}

static void take_part(struct cuemu_worker *worker)
{
    for (unsigned members = grid.members;
         members & IS_OPEN && grid.next_block < grid.block_count;) {
        if (!atomic_compare_exchange_weak(&grid.members, &members, members + 1))
            continue;
        work(worker);
        if (--grid.members == 0)
            cuemu_notify(&grid.left);
        return;
    }
}

static void *help(void *worker)
{
    for (;;) {
        const unsigned epoch = grid.opened.epoch;
        take_part(worker);
        cuemu_await_notice(&grid.opened, epoch);
    }
    return NULL;
}

static void *stand_by(void *argument)
{
    struct spare *spare = argument;
    struct cuemu_worker *worker = cuemu_worker_create(CUEMU_UNGUARDED);
    for (unsigned epoch = 0;; cuemu_sleep_until_notice(&spare->is_wanted, epoch)) {
        if (epoch == spare->is_wanted.epoch)
            continue;
        epoch = spare->is_wanted.epoch;
        take_part(worker);
    }
    return NULL;
}

static void call_spares(unsigned count)
{
    pthread_mutex_lock(&spares.lock);
    for (; count && spares.width < grid.resident; --count, ++spares.width) {
        if (!*spares.uncalled) {
            *spares.uncalled = cuemu_allocated(calloc(1, sizeof(struct spare)));
            cuemu_start_thread(stand_by, *spares.uncalled);
        }
        cuemu_notify(&(*spares.uncalled)->is_wanted);
        spares.uncalled = &(*spares.uncalled)->next;
    }
    pthread_mutex_unlock(&spares.lock);
}

void cuemu_yield_to_grid(void)
{
    if (!cuemu_worker)
        return;
    if (cuemu_grid_must_stop())
        cuemu_worker_abandon();
    if (grid.is_watched)
        cuemu_gate_open();
    // What the block waits for may be in the rest of a run.
    if (grid.run_length > 1)
        grid.run_length = 1;
    if (++stalls % STALLS_BEFORE_SPARE == 0 && grid.next_block < grid.block_count)
        call_spares(1);
    sched_yield();
}

void *cuemu_grid_workspace(void)
{
    return grid.workspace;
}

static void open_grid(const struct cuemu_launch *launch)
{
    const dim3 size = launch->configuration.grid;
    const dim3 block = launch->configuration.block;
    const unsigned workers = (unsigned)cuemu_worker_count();
    const int each = cuemu_kernel_occupancy(launch->kernel, (int)(block.x * block.y * block.z),
                                            launch->configuration.shared);
    grid.launch = launch;
    // Opening the grid publishes these.
    atomic_store_explicit(&grid.block_count, (uint64_t)size.x * size.y * size.z,
                          memory_order_relaxed);
    grid.resident = (unsigned)MIN(grid.block_count, (uint64_t)each * workers);
    const uint64_t share = grid.block_count / RUNS_FOR_EACH_WORKER / workers;
    atomic_store_explicit(&grid.run_length, MAX(1, MIN(share, LONGEST_RUN)), memory_order_relaxed);
    atomic_store_explicit(&grid.next_block, 0, memory_order_relaxed);
    grid.is_watched = cuemu_debugger.is_attached;
    if (grid.is_watched)
        cuemu_gate_reset();
    spares.width = workers;
    spares.uncalled = &spares.first;
    if (grid.block_count == 1)
        return;
    grid.members = IS_OPEN;
    cuemu_notify(&grid.opened);
    if (launch->is_cooperative)
        call_spares(grid.resident);
}

void cuemu_run_grid(const struct cuemu_launch *launch)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static struct cuemu_worker *first_worker; // which the stream's thread is

    pthread_mutex_lock(&lock);
    if (!launch->is_child)
        cuemu_take_reloaded_code();
    if (!first_worker) {
        first_worker = cuemu_worker_create(CUEMU_GUARDED);
        for (int i = 1; i < cuemu_worker_count(); ++i)
            cuemu_start_thread(help, cuemu_worker_create(CUEMU_GUARDED));
    }
    if (launch->is_cooperative
        && cuemu_allocate(&grid.workspace, WORKSPACE_SIZE, cudaMemoryTypeDevice, 0)
                == cudaSuccess) {
        memset(grid.workspace, 0, WORKSPACE_SIZE);
        CUEMU_HOOK(defines(grid.workspace, WORKSPACE_SIZE));
    }
    void *arguments[cuemu_parameter_count(launch->kernel) + 1];
    cuemu_launch_arguments(launch, arguments);
    grid.arguments = arguments;
    CUEMU_HOOK(grid_begins(launch->kernel, &launch->configuration, arguments, grid.workspace));
    open_grid(launch);
    work(first_worker);
    grid.members &= ~(unsigned)IS_OPEN;
    CUEMU_WAIT_UNTIL(&grid.left, grid.members == 0);
    if (grid.is_watched && atomic_exchange(&cuemu_debugger.has_focus, false))
        cuemu_on_focus_ends();
    CUEMU_HOOK(grid_ends());
    grid.arguments = NULL;
    if (grid.workspace)
        cuemu_allocation_remove(grid.workspace);
    grid.workspace = NULL;
    cuemu_grid_cancel(false);
    pthread_mutex_unlock(&lock);
}
