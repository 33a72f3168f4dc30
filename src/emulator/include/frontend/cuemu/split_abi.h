// What a split kernel and the runtime know of each other. C and C++.

#ifndef CUEMU_SPLIT_ABI_H
#define CUEMU_SPLIT_ABI_H

#include <cuemu/abi.h>

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

enum { CUEMU_SPLIT_THREADS = 1024, CUEMU_SPLIT_END = -1, CUEMU_WIDEST_OFFER = 32 };

// From the fourth on, these are warp functions.
enum cuemu_wait {
    CUEMU_NO_WAIT,
    CUEMU_WAIT_BARRIER,
    CUEMU_WAIT_COUNT, // answers with the sum of the block's offers
    CUEMU_WAIT_WARP,
    CUEMU_WAIT_VOTE, // answers with the lanes whose offer is not 0
    CUEMU_WAIT_SHUFFLE // answers with the offer of another lane
};

// What threads wait for before they run a region.
struct cuemu_region
{
    enum cuemu_wait wait;
    struct cuemu_site site;
};

// Threads that differ only in threadIdx.x. The number of each is row + x.
struct cuemu_run
{
    unsigned row, first, end, y, z;
};

struct cuemu_split
{
    const struct cuemu_run *runs, *runs_end; // the threads that run the region
    // By thread.
    int ways[CUEMU_SPLIT_THREADS]; // the region that it goes to
    unsigned masks[CUEMU_SPLIT_THREADS];
    unsigned sources[CUEMU_SPLIT_THREADS]; // the lane that a shuffle reads
    uint64_t offers[CUEMU_SPLIT_THREADS];
    uint64_t answers[CUEMU_SPLIT_THREADS];
    // A tile of cooperative_groups can shuffle more than 64 bits.
    bool has_wide_offers;
    char wide_offers[CUEMU_SPLIT_THREADS][CUEMU_WIDEST_OFFER];
    char wide_answers[CUEMU_SPLIT_THREADS][CUEMU_WIDEST_OFFER];
};

// All threads of the block start with region 0.
struct cuemu_split *cuemu_split_begin(const struct cuemu_region *regions, int count);
// Room for a local of each thread, until the block ends.
__attribute__((malloc, returns_nonnull)) void *cuemu_split_allocate(size_t size, size_t alignment);
// The threads that ran all go to one region, or each goes its own way. Both return the region to
// run next, or CUEMU_SPLIT_END.
int cuemu_split_next(int region);
int cuemu_split_diverge(void);

// A thread of a split kernel asks to give way, which it cannot.
void cuemu_split_yield(struct cuemu_site site);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
