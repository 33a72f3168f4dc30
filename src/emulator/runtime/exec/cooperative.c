// The blocks of a cooperative launch wait for each other, so each has a thread of the system. The
// grid's barrier itself is the one in the toolkit's cooperative_groups.h.

#include "exec/cooperative.h"

#include "base/eventcount.h"
#include "base/hooks.h"
#include "base/report.h"
#include "base/status.h"
#include "base/threads.h"
#include "exec/grid.h"
#include "exec/scheduler.h"
#include "exec/worker.h"
#include "memory/allocation.h"

#include <cuemu/grids.h>

#include <sched.h>
#include <string.h>

enum { WORKSPACE_SIZE = 8 };

static struct
{
    const struct cuemu_launch *launch;
    atomic_uint unstarted, unfinished;
    struct cuemu_eventcount opened, finished;
    void *workspace;
} grid;

static CUEMU_THREAD_LOCAL bool is_member;

void *cuemu_grid_workspace(void)
{
    return is_member ? grid.workspace : NULL;
}

void cuemu_yield_to_grid(void)
{
    if (cuemu_has_fault())
        cuemu_worker_abandon();
    sched_yield();
}

static void run_block(void *block)
{
    cuemu_run_block(*(unsigned *)block);
}

static bool take_block(unsigned *block)
{
    for (unsigned count = grid.unstarted; count;) {
        *block = count - 1;
        if (atomic_compare_exchange_weak(&grid.unstarted, &count, *block))
            return true;
    }
    return false;
}

static void *serve(void *worker)
{
    is_member = true;
    for (;;) {
        unsigned block = 0;
        CUEMU_WAIT_UNTIL(&grid.opened, take_block(&block));
        cuemu_worker_run(worker, grid.launch, run_block, &block);
        if (--grid.unfinished == 0)
            cuemu_notify(&grid.finished);
    }
    return NULL;
}

void cuemu_run_cooperatively(const struct cuemu_launch *launch)
{
    static unsigned thread_count;
    const dim3 size = launch->configuration.grid;
    const unsigned count = size.x * size.y * size.z;
    if (cuemu_has_fault())
        return;

    pthread_mutex_lock(&cuemu_grid_lock);
    for (; thread_count < count; ++thread_count)
        cuemu_start_thread(serve, cuemu_worker_create());
    cuemu_allocate(&grid.workspace, WORKSPACE_SIZE, cudaMemoryTypeDevice, 0);
    memset(cuemu_allocated(grid.workspace), 0, WORKSPACE_SIZE);
    CUEMU_HOOK(grid_begins());
    grid.launch = launch;
    grid.unfinished = count;
    grid.unstarted = count;
    cuemu_notify(&grid.opened);
    CUEMU_WAIT_UNTIL(&grid.finished, grid.unfinished == 0);
    cuemu_allocation_remove(grid.workspace);
    pthread_mutex_unlock(&cuemu_grid_lock);
}
