// What the checker may ask about the block that the calling thread runs.

#include "base/hooks.h"
#include "base/status.h"
#include "exec/worker.h"

unsigned cuemu_live_lanes(unsigned warp)
{
    const struct cuemu_warp *asked = &cuemu_worker->warps[warp];
    return asked < cuemu_worker->warps_end ? asked->live : 0;
}

struct cuemu_site cuemu_waiting_site(unsigned thread)
{
    return cuemu_worker->fibers[thread].site;
}

struct cuemu_range cuemu_block_memory_at(const void *address)
{
    const struct cuemu_worker *worker = cuemu_worker;
    const struct cuemu_range ranges[] = { { (uintptr_t)worker->stacks, CUEMU_STACKS_SIZE },
                                          { (uintptr_t)worker, sizeof *worker },
                                          { (uintptr_t)worker->launch,
                                            worker->launch->operation.size },
                                          { (uintptr_t)&cuemu_thread, sizeof cuemu_thread } };
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; ++i) {
        if ((uintptr_t)address - ranges[i].start < ranges[i].size)
            return ranges[i];
    }
    return (struct cuemu_range){ 0, 0 };
}

void cuemu_stop_kernel(void)
{
    cuemu_grid_cancel(true);
    cuemu_worker_abandon();
}
