// A warp function is a collective: an exchange among the lanes in its mask. Lanes that have exited
// are not waited for.

#include "exec/warp.h"

#include "base/hooks.h"
#include "base/report.h"
#include "debugger/debugger.h"
#include "exec/fault.h"

#include <string.h>

enum { CONVERGENCE_PATIENCE = 256 }; // in rounds of the block

static void complete_collective(struct cuemu_warp *warp, unsigned members)
{
    warp->syncing &= ~members;
    warp->ready |= members;
    if (members == ~0U) {
        for (unsigned lane = 0; lane < CUEMU_WARP_SIZE; ++lane)
            warp->lanes[lane].exchange.members = members;
        return;
    }
    for (unsigned rest = members; rest; rest &= rest - 1)
        cuemu_lowest_lane(warp, rest)->exchange.members = members;
}

static unsigned lanes_with_mask(const struct cuemu_warp *warp, unsigned mask)
{
    unsigned differences = 0;
    for (unsigned lane = 0; lane < CUEMU_WARP_SIZE; ++lane)
        differences |= warp->masks[lane] ^ mask;
    unsigned lanes = differences ? 0 : ~0U;
    for (unsigned lane = 0; differences && lane < CUEMU_WARP_SIZE; ++lane)
        lanes |= (unsigned)(warp->masks[lane] == mask) << lane;
    return lanes & warp->syncing;
}

// Of the lanes that ask for their company, those at the earliest place go first, so that the rest
// can be caught up with.
static unsigned earliest_of(const struct cuemu_warp *warp, unsigned lanes)
{
    uint64_t earliest = UINT64_MAX;
    unsigned members = 0;
    for (; lanes; lanes &= lanes - 1) {
        const int lane = __builtin_ctz(lanes);
        if (warp->offers[lane] < earliest) {
            earliest = warp->offers[lane];
            members = 0;
        }
        members |= (unsigned)(warp->offers[lane] == earliest) << lane;
    }
    return members;
}

// No lane is ready, so all have read the values of their last collective.
void cuemu_complete_collectives(struct cuemu_warp *warp)
{
    unsigned converging = 0;
    memcpy(warp->values, warp->offers, sizeof warp->values);
    for (unsigned rest = warp->syncing; rest;) {
        const unsigned mask = warp->masks[__builtin_ctz(rest)];
        const unsigned members = lanes_with_mask(warp, mask);
        rest &= ~members;
        if (mask == CUEMU_CONVERGED) {
            converging = members;
        } else if (!(mask & warp->live & ~members)) {
            CUEMU_HOOK(warp_syncs(warp->number, mask, members));
            complete_collective(warp, members);
        }
    }
    if (!converging || warp->ready)
        return;
    // Lanes that have yielded may only be in a long loop, or may be waiting for these.
    if (warp->yielded && ++warp->delays < CONVERGENCE_PATIENCE)
        return;
    // Once they were waiting, as for a lock, they get little more time in this block.
    warp->delays = warp->yielded ? CONVERGENCE_PATIENCE - 2 : 0;
    complete_collective(warp, earliest_of(warp, converging));
}

void cuemu_report_absent_lane(struct cuemu_waiter waiter, struct cuemu_waiter absent)
{
    if (cuemu_fail_kernel(cudaErrorLaunchFailure)) {
        threadIdx = waiter.index;
        cuemu_report(waiter.site, "error",
                     "deadlock: this warp function has the mask 0x%08x, and lane %u never joins it",
                     waiter.mask, absent.lane);
        threadIdx = absent.index;
        if (absent.mask)
            cuemu_report(absent.site, "note", "lane %u waits here with the mask 0x%08x",
                         absent.lane, absent.mask);
        else
            cuemu_report(absent.site, "note", "lane %u waits at this barrier", absent.lane);
        cuemu_stop_in_debugger();
        CUEMU_HOOK(kernel_failed());
    }
    cuemu_worker_abandon();
}

static struct cuemu_waiter lowest_waiter(const struct cuemu_warp *warp, unsigned lanes)
{
    const struct cuemu_fiber *fiber = cuemu_lowest_lane(warp, lanes);
    const unsigned lane = fiber->exchange.lane;
    return (struct cuemu_waiter){ fiber->site, fiber->index, lane,
                                  warp->syncing & fiber->bit ? warp->masks[lane] : 0 };
}

void cuemu_report_deadlock(const struct cuemu_warp *warp)
{
    const struct cuemu_waiter waiter =
            lowest_waiter(warp, warp->syncing ? warp->syncing : warp->held);
    if (!warp->syncing) {
        threadIdx = waiter.index;
        cuemu_trap(cudaErrorLaunchFailure, waiter.site,
                   "deadlock: too few threads come to this barrier");
    }
    cuemu_report_absent_lane(
            waiter,
            lowest_waiter(warp, waiter.mask & warp->live & ~lanes_with_mask(warp, waiter.mask)));
}
