// Divergent barriers and wrong masks. A thread that leaves early by "return" is not waited for, on
// a GPU either. One that goes past a barrier or a warp function to the kernel's end has diverged.

#include "checker.h"

#include <string.h>

static CUEMU_THREAD_LOCAL unsigned ended[CUEMU_MAX_THREADS / CUEMU_WARP_SIZE]; // lanes, by warp
static CUEMU_THREAD_LOCAL struct cuemu_site end_site;

void barriers_begin_block(void)
{
    memset(ended, 0, sizeof ended);
}

void cuemu_checker_reaches_end(struct cuemu_site site)
{
    const unsigned thread = cuemu_thread_number();
    ended[thread / CUEMU_WARP_SIZE] |= 1U << thread % CUEMU_WARP_SIZE;
    end_site = site;
}

static unsigned lowest_thread(unsigned warp, unsigned lanes)
{
    return warp * CUEMU_WARP_SIZE + (unsigned)__builtin_ctz(lanes);
}

static struct cuemu_site become(unsigned warp, unsigned lanes)
{
    threadIdx = cuemu_thread_index(lowest_thread(warp, lanes), blockDim);
    return cuemu_waiting_site(lowest_thread(warp, lanes));
}

static _Noreturn void end_with_ended(unsigned warp, unsigned lanes)
{
    become(warp, lanes);
    cuemu_report(end_site, "note", "this thread went past it to the kernel's end");
    finding_end();
}

static bool is_same(struct cuemu_site a, struct cuemu_site b)
{
    return a.line == b.line && (a.file == b.file || strcmp(a.file, b.file) == 0);
}

static void begin_divergence(unsigned first)
{
    finding_begin();
    cuemu_report(become(first, cuemu_live_lanes(first)), "error",
                 "divergent barrier: not all threads of the block reach it");
}

void barriers_check(void)
{
    unsigned first = 0;
    while (!cuemu_live_lanes(first))
        ++first;
    const struct cuemu_site site =
            cuemu_waiting_site(lowest_thread(first, cuemu_live_lanes(first)));
    for (unsigned warp = 0; warp * CUEMU_WARP_SIZE < blockDim.x * blockDim.y * blockDim.z; ++warp) {
        if (ended[warp]) {
            begin_divergence(first);
            end_with_ended(warp, ended[warp]);
        }
        for (unsigned rest = cuemu_live_lanes(warp); rest; rest &= rest - 1) {
            if (is_same(cuemu_waiting_site(lowest_thread(warp, rest)), site))
                continue;
            begin_divergence(first);
            cuemu_report(become(warp, rest), "note", "this thread waits at another barrier");
            finding_end();
        }
    }
}

void barriers_check_collective(unsigned warp, unsigned mask, unsigned members)
{
    const unsigned unnamed = members & ~mask;
    const unsigned absent = mask & ended[warp];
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
