// One grid runs at a time. Its stream's thread opens it, wakes the helpers and starts on the
// blocks itself. Each takes runs of blocks in rising order, and a helper that comes too late is not
// waited for.

#include "exec/grid.h"

#include "base/eventcount.h"
#include "base/hooks.h"
#include "base/status.h"
#include "base/threads.h"
#include "exec/scheduler.h"
#include "exec/worker.h"

enum { IS_OPEN = 1 << 30, RUNS_FOR_EACH_WORKER = 64, LONGEST_RUN = 256 };

static struct // NOLINT(clang-analyzer-optin.performance.Padding): a cache line for each use
{
    const struct cuemu_launch *launch;
    _Atomic uint64_t block_count;
    uint64_t run_length;
    _Alignas(64) _Atomic uint64_t next_block;
    _Alignas(64) atomic_uint members; // IS_OPEN, and the number of helpers at work
    struct cuemu_eventcount opened;
    _Alignas(64) struct cuemu_eventcount left;
} grid;

pthread_mutex_t cuemu_grid_lock = PTHREAD_MUTEX_INITIALIZER;
static void run_blocks(void *unused)
{
    (void)unused;
    for (;;) {
        uint64_t block = atomic_fetch_add(&grid.next_block, grid.run_length);
        for (const uint64_t end = block + grid.run_length; block < end; ++block) {
            if (block >= grid.block_count || cuemu_has_fault())
                return;
            cuemu_run_block(block);
        }
    }
}

static bool join(void)
{
    for (unsigned members = grid.members; members & IS_OPEN;) {
        if (grid.next_block >= grid.block_count)
            return false;
        if (atomic_compare_exchange_weak(&grid.members, &members, members + 1))
            return true;
    }
    return false;
}

static void *help(void *worker)
{
    for (;;) {
        const unsigned epoch = grid.opened.epoch;
        if (join()) {
            cuemu_worker_run(worker, grid.launch, run_blocks, NULL);
            if (--grid.members == 0)
                cuemu_notify(&grid.left);
        }
        cuemu_await_notice(&grid.opened, epoch);
    }
    return NULL;
}

void cuemu_run_grid(const struct cuemu_launch *launch)
{
    static struct cuemu_worker *worker;
    const dim3 size = launch->configuration.grid;

    pthread_mutex_lock(&cuemu_grid_lock);
    if (!worker) {
        worker = cuemu_worker_create();
        for (int i = 1; i < cuemu_worker_count(); ++i)
            cuemu_start_thread(help, cuemu_worker_create());
    }
    CUEMU_HOOK(grid_begins());
    grid.launch = launch;
    grid.block_count = (uint64_t)size.x * size.y * size.z;
    const uint64_t share =
            grid.block_count / (uint64_t)(RUNS_FOR_EACH_WORKER * cuemu_worker_count());
    grid.run_length = share < 1 ? 1 : share > LONGEST_RUN ? LONGEST_RUN : share;
    grid.next_block = 0;
    if (grid.block_count > 1) {
        grid.members = IS_OPEN;
        cuemu_notify(&grid.opened);
    }
    cuemu_worker_run(worker, launch, run_blocks, NULL);
    grid.members &= ~(unsigned)IS_OPEN;
    CUEMU_WAIT_UNTIL(&grid.left, grid.members == 0);
    pthread_mutex_unlock(&cuemu_grid_lock);
}
