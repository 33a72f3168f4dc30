// Divergent barriers and wrong masks. A thread that leaves early by "return" is not waited for, on
// a GPU either. One that goes past a barrier or a warp function to the kernel's end has diverged.

#include "checker.h"

#include "base/report.h"

#include <string.h>

static CUEMU_THREAD_LOCAL unsigned ended[CUEMU_MAX_THREADS / CUEMU_WARP_SIZE]; // lanes, by warp
static CUEMU_THREAD_LOCAL struct cuemu_site end_site;

void barriers_begin_block(void)
{
    memset(ended, 0, sizeof ended);
}

void cuemu_checker_reaches_end(struct cuemu_site site)
{
    const unsigned thread = thread_number();
    ended[thread / CUEMU_WARP_SIZE] |= 1U << thread % CUEMU_WARP_SIZE;
    end_site = site;
}

static struct cuemu_site become(const struct cuemu_warp *warp, unsigned lanes)
{
    const struct cuemu_fiber *fiber = cuemu_lowest_lane(warp, lanes);
    threadIdx = fiber->index;
    return fiber->site;
}

static _Noreturn void end_with_ended(const struct cuemu_warp *warp, unsigned lanes)
{
    become(warp, lanes);
    cuemu_report(end_site, "note", "this thread went past it to the kernel's end");
    finding_end();
}

static bool is_same(struct cuemu_site a, struct cuemu_site b)
{
    return a.line == b.line && (a.file == b.file || strcmp(a.file, b.file) == 0);
}

static void begin_divergence(const struct cuemu_warp *first)
{
    finding_begin();
    cuemu_report(become(first, first->live), "error",
                 "divergent barrier: not all threads of the block reach it");
}

void barriers_check(void)
{
    const struct cuemu_worker *worker = cuemu_worker;
    const struct cuemu_warp *first = worker->warps;
    while (!first->live)
        ++first;
    const struct cuemu_site site = cuemu_lowest_lane(first, first->live)->site;
    for (const struct cuemu_warp *warp = worker->warps; warp < worker->warps_end; ++warp) {
        if (ended[warp->number]) {
            begin_divergence(first);
            end_with_ended(warp, ended[warp->number]);
        }
        for (unsigned rest = warp->live; rest; rest &= rest - 1) {
            if (is_same(cuemu_lowest_lane(warp, rest)->site, site))
                continue;
            begin_divergence(first);
            cuemu_report(become(warp, rest), "note", "this thread waits at another barrier");
            finding_end();
        }
    }
}

void barriers_check_meeting(const struct cuemu_warp *warp, unsigned members)
{
    const unsigned mask = warp->masks[__builtin_ctz(members)];
    const unsigned unnamed = members & ~mask;
    const unsigned absent = mask & ended[warp->number];
    if (!unnamed && !absent)
        return;
    finding_begin();
    if (unnamed) {
        cuemu_report(become(warp, unnamed), "error",
                     "wrong mask: 0x%08x leaves out lane %d, which calls the function", mask,
                     __builtin_ctz(unnamed));
        finding_end();
    }
    cuemu_report(become(warp, members), "error",
                 "wrong mask: 0x%08x names lane %d, which does not call the function", mask,
                 __builtin_ctz(absent));
    end_with_ended(warp, absent);
}
