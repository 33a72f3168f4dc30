// PTX's barriers for a part of a block. A warp gathers its lanes, and then arrives as a whole.

#include "base/hooks.h"
#include "exec/scheduler.h"
#include "exec/worker.h"

static void open_barrier(struct cuemu_worker *worker, struct cuemu_named_barrier *barrier)
{
    CUEMU_HOOK(named_barrier_opens(barrier->waiting));
    for (unsigned rest = barrier->waiting; rest; rest &= rest - 1) {
        struct cuemu_warp *warp = &worker->warps[__builtin_ctz(rest)];
        warp->yielded |= warp->held;
        warp->held = 0;
        warp->must_wait = false;
        warp->barrier_result = barrier->count;
    }
    *barrier = (struct cuemu_named_barrier){ 0 };
    worker->spinning_since = 0;
}

int cuemu_named_barrier(unsigned id, unsigned threads, bool waits, bool counts,
                        struct cuemu_site site)
{
    const unsigned whole_block = (blockDim.x * blockDim.y * blockDim.z + CUEMU_WARP_SIZE - 1)
            / CUEMU_WARP_SIZE * CUEMU_WARP_SIZE;
    if (id >= CUEMU_NAMED_BARRIERS || threads % CUEMU_WARP_SIZE)
        cuemu_trap(
                cudaErrorIllegalInstruction, site,
                "a barrier has a number below 16, and a count of threads that is a multiple of 32");
    if (waits && !threads)
        return cuemu_barrier_count(counts, site);

    struct cuemu_warp *warp = cuemu_as_fiber()->warp;
    const unsigned arrivals = warp->arrivals;
    cuemu_resume(cuemu_meet(~0U, counts, site));
    const struct cuemu_exchange *exchange = cuemu_thread.fiber;
    // The first lane to go on arrives for all.
    if (warp->arrivals == arrivals) {
        ++warp->arrivals;
        struct cuemu_named_barrier *barrier = &cuemu_worker->named[id];
        for (unsigned rest = exchange->members; rest; rest &= rest - 1)
            barrier->count += (int)exchange->values[__builtin_ctz(rest)];
        barrier->waiting |= (unsigned)waits << warp->number;
        barrier->arrived += CUEMU_WARP_SIZE;
        warp->must_wait = waits;
        if (barrier->arrived >= (threads ? threads : whole_block))
            open_barrier(cuemu_worker, barrier);
    }
    if (warp->must_wait)
        cuemu_hold_thread(site);
    return warp->barrier_result;
}
