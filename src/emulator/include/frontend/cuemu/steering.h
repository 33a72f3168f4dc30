// What a kernel that lowering/split has cut into regions and the runtime know of each other.
// docs/design.md defines the terms.

#ifndef CUEMU_STEERING_H
#define CUEMU_STEERING_H

#include <cuemu/abi.h>

#pragma GCC visibility push(default)

enum { CUEMU_SPLIT_END = -1, CUEMU_STATE_SIZE = 32, CUEMU_SCRATCH_ALIGNMENT = 4096 };

// Arrays that are a multiple of a page apart would stall each other's loads.
enum { CUEMU_ROW = CUEMU_MAX_THREADS + 80 };

// What threads do together before a region. From CUEMU_MEET_WARP on, it is among a mask's lanes.
enum cuemu_meeting {
    CUEMU_MEET_NOBODY,
    CUEMU_MEET_ACTIVE, // answers with the lanes that run the region
    CUEMU_MEET_BLOCK,
    CUEMU_MEET_COUNT, // answers with the sum of the block's offers
    CUEMU_MEET_WARP,
    CUEMU_MEET_SHUFFLE,
    CUEMU_MEET_BALLOT,
    CUEMU_MEET_MATCH,
    CUEMU_MEET_ADD,
    CUEMU_MEET_MIN,
    CUEMU_MEET_MAX,
    CUEMU_MEET_UNSIGNED_MIN,
    CUEMU_MEET_UNSIGNED_MAX,
    CUEMU_MEET_AND,
    CUEMU_MEET_OR,
    CUEMU_MEET_XOR
};

// The start of a region.
struct cuemu_stop
{
    const char *file;
    int line;
    uint8_t meeting;
    uint8_t words; // of an offer: 0, 1 or 2
    uint8_t has_full_mask; // the threads then write none
    uint8_t state_size;
};

// Threads that differ only in threadIdx.x. The number of each is row + x.
struct cuemu_run
{
    unsigned row, first, end, y, z;
};

struct cuemu_steering
{
    const struct cuemu_run *runs, *runs_end; // the threads of the running group
    char *scratch; // for what each thread keeps between regions
    int parked; // the number of other groups
    uint64_t state[CUEMU_STATE_SIZE]; // the running group's uniform values
    // The running region, if it may fault with threadIdx not set, and can be run again to find it.
    unsigned (*repeatable)(struct cuemu_steering *block, void *const *arguments);
    // By thread.
    _Alignas(64) uint32_t exits[CUEMU_ROW];
    uint32_t masks[CUEMU_ROW];
    uint32_t sources[CUEMU_ROW]; // the lane that a shuffle reads
    uint32_t offers[2][CUEMU_ROW], answers[2][CUEMU_ROW]; // the low word first
};

// All threads of the block start as one group, with region 0.
struct cuemu_steering *cuemu_steer_begin(const struct cuemu_stop *stops, size_t scratch_size);
// Parks those of the running group that took an exit, given as its bit, with the state as it is
// now.
void cuemu_steer_part(unsigned exit, int region);
// These return the region to run next, or CUEMU_SPLIT_END: after the running group has parted,
// and when all of it goes to one region.
int cuemu_steer_on(void);
int cuemu_steer_to(int region);

// As cuemu_assert_fail, but the caller ends the thread.
void cuemu_report_assertion(const char *condition, const char *file, unsigned line,
                            const char *function);

#pragma GCC visibility pop

#endif
