// Sets of a block's threads, as masks of lanes.

#ifndef CUEMU_THREAD_SET_H
#define CUEMU_THREAD_SET_H

#include <cuemu/steering.h>

enum { WARPS = CUEMU_MAX_THREADS / CUEMU_WARP_SIZE };

struct threads
{
    unsigned warps; // those with a lane
    unsigned lanes[WARPS];
};

static inline unsigned take_lowest(unsigned *bits)
{
    const unsigned lowest = (unsigned)__builtin_ctz(*bits);
    *bits &= *bits - 1;
    return lowest;
}

static inline void add(struct threads *threads, unsigned warp, unsigned lanes)
{
    threads->lanes[warp] |= lanes;
    threads->warps |= (unsigned)(lanes != 0) << warp;
}

static inline void subtract(struct threads *threads, unsigned warp, unsigned lanes)
{
    threads->lanes[warp] &= ~lanes;
    threads->warps &= ~((unsigned)(threads->lanes[warp] == 0) << warp);
}

static inline struct cuemu_run *list_runs(const struct threads *threads, struct cuemu_run *runs)
{
    struct cuemu_run *end = runs;
    struct cuemu_run row = { 0 };
    for (unsigned warps = threads->warps; warps;) {
        const unsigned warp = take_lowest(&warps);
        for (uint64_t lanes = threads->lanes[warp]; lanes;) {
            const unsigned lane = (unsigned)__builtin_ctzll(lanes);
            const unsigned thread = warp * CUEMU_WARP_SIZE + lane;
            if (thread >= row.row + blockDim.x) {
                const uint3 index = cuemu_thread_index(thread, blockDim);
                row = (struct cuemu_run){ .row = thread - index.x, .y = index.y, .z = index.z };
            }
            row.first = thread - row.row;
            row.end = row.first + (unsigned)__builtin_ctzll(~(lanes >> lane));
            row.end = row.end < blockDim.x ? row.end : blockDim.x;
            lanes &= ~0ULL << (lane + row.end - row.first);
            if (end > runs && end[-1].row == row.row && end[-1].end == row.first)
                end[-1].end = row.end;
            else
                *end++ = row;
        }
    }
    return end;
}

// The lanes whose value is that of one of them.
static inline unsigned lanes_like(const unsigned values[CUEMU_WARP_SIZE], unsigned lanes)
{
    const unsigned value = values[__builtin_ctz(lanes)];
    unsigned differences = 0;
    for (unsigned lane = 0; lane < CUEMU_WARP_SIZE; ++lane)
        differences |= values[lane] ^ value;
    for (unsigned lane = 0; differences && lane < CUEMU_WARP_SIZE; ++lane)
        lanes &= ~((unsigned)(values[lane] != value) << lane);
    return lanes;
}

// By a table of the lanes' bits, these two loops can be vectorised on any x86-64.
#define FOUR_BITS(first) 1U << (first), 2U << (first), 4U << (first), 8U << (first)
static const unsigned lane_bits[] = { FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),  FOUR_BITS(12),
                                      FOUR_BITS(16), FOUR_BITS(20), FOUR_BITS(24), FOUR_BITS(28) };

static inline unsigned lanes_equal_to(const unsigned values[CUEMU_WARP_SIZE], unsigned value)
{
    unsigned lanes = 0;
    for (unsigned lane = 0; lane < CUEMU_WARP_SIZE; ++lane)
        lanes |= lane_bits[lane] & -(unsigned)(values[lane] == value);
    return lanes;
}

static inline void set_lanes(unsigned values[CUEMU_WARP_SIZE], unsigned lanes, unsigned value)
{
    for (unsigned lane = 0; lane < CUEMU_WARP_SIZE; ++lane)
        values[lane] ^= (values[lane] ^ value) & -(unsigned)((lanes & lane_bits[lane]) != 0);
}

#endif
