// Divergent barriers and wrong masks. A thread that leaves early by "return" is not waited for, on
// a GPU either. One that goes past a barrier or a warp function to the kernel's end has diverged.

#include "checker.h"

#include <stdlib.h>
#include <string.h>

static const char went_past[] = "went past it to the kernel's end";

static CUEMU_THREAD_LOCAL struct
{
    bool *has_ended;
    struct cuemu_site site;
} ends;

void barriers_begin_block(void)
{
    if (!ends.has_ended)
        ends.has_ended = cuemu_allocated(malloc(CUEMU_MAX_THREADS));
    memset(ends.has_ended, 0, CUEMU_MAX_THREADS);
}

void cuemu_checker_reaches_end(struct cuemu_site site)
{
    ends.has_ended[running_thread()] = true;
    ends.site = site;
}

static unsigned ended_lanes(unsigned warp)
{
    unsigned lanes = 0;
    for (unsigned rest = ~cuemu_live_lanes(warp); rest; rest &= rest - 1)
        lanes |= (unsigned)ends.has_ended[warp * CUEMU_WARP_SIZE + (unsigned)__builtin_ctz(rest)]
                << __builtin_ctz(rest);
    return lanes;
}

static unsigned lowest_thread(unsigned warp, unsigned lanes)
{
    return warp * CUEMU_WARP_SIZE + (unsigned)__builtin_ctz(lanes);
}

static struct cuemu_site site_of(unsigned warp, unsigned lanes)
{
    return cuemu_waiting_site(lowest_thread(warp, lanes));
}

static void become(unsigned warp, unsigned lanes)
{
    threadIdx = cuemu_thread_index(lowest_thread(warp, lanes), blockDim);
}

static bool begin(unsigned warp, unsigned lanes, struct cuemu_site other)
{
    if (!finding_begin(FINDING_DIVERGENCE, site_of(warp, lanes), other))
        return false;
    become(warp, lanes);
    return true;
}

static void end_with_note(unsigned warp, unsigned lanes, struct cuemu_site site, const char *note)
{
    become(warp, lanes);
    cuemu_report(site, "note", "this thread %s", note);
    finding_end();
}

static bool is_same(struct cuemu_site a, struct cuemu_site b)
{
    return a.line == b.line && (a.file == b.file || strcmp(a.file, b.file) == 0);
}

void barriers_check(void)
{
    unsigned first = 0;
    while (!cuemu_live_lanes(first))
        ++first;
    const struct cuemu_site site = site_of(first, cuemu_live_lanes(first));
    for (unsigned warp = 0; warp * CUEMU_WARP_SIZE < blockDim.x * blockDim.y * blockDim.z; ++warp) {
        unsigned elsewhere = cuemu_live_lanes(warp);
        while (elsewhere && is_same(site_of(warp, elsewhere), site))
            elsewhere &= elsewhere - 1;
        const unsigned ended = ended_lanes(warp);
        if (!ended && !elsewhere)
            continue;
        const struct cuemu_site other = ended ? ends.site : site_of(warp, elsewhere);
        if (!begin(first, cuemu_live_lanes(first), other))
            return;
        cuemu_report(site, "error", "divergent barrier: not all threads of the block reach it");
        end_with_note(warp, ended ? ended : elsewhere, other,
                      ended ? went_past : "waits at another barrier");
    }
}

void barriers_check_collective(unsigned warp, unsigned mask, unsigned members)
{
    const unsigned unnamed = members & ~mask;
    const unsigned absent = mask & ~members ? mask & ended_lanes(warp) : 0;
    if (unnamed && begin(warp, unnamed, CUEMU_NO_SITE)) {
        cuemu_report(site_of(warp, unnamed), "error",
                     "wrong mask: 0x%08x leaves out lane %d, which calls the function", mask,
                     __builtin_ctz(unnamed));
        finding_end();
    } else if (absent && begin(warp, members, CUEMU_NO_SITE)) {
        cuemu_report(site_of(warp, members), "error",
                     "wrong mask: 0x%08x names lane %d, which does not call the function", mask,
                     __builtin_ctz(absent));
        end_with_note(warp, absent, ends.site, went_past);
    }
}
