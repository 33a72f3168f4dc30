// Steers the threads of a lowered kernel from region to region. While they are one group, the
// kernel goes on by itself and comes here only for warp functions. Once they part, the groups that
// are not running are parked, each with its uniform values, and two that come to one region with
// the same values become one. The earliest region with threads that are ready runs next, so those
// behind catch up. With none, the barrier opens. The rules are those of fibers.

#include "base/report.h"
#include "exec/warp.h"
#include "steering/meetings.h"

#include "steering/thread_set.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

struct group
{
    int region;
    struct threads ready, waiting;
    uint64_t state[CUEMU_STATE_SIZE];
};

struct steering
{
    struct cuemu_steering block;
    const struct cuemu_stop *stops;
    size_t scratch_size;

    dim3 shape;
    struct threads all, live, running;
    bool have_parted; // so that live and running may differ from all
    struct cuemu_run runs_of_all[CUEMU_MAX_THREADS], *runs_of_all_end;
    struct cuemu_run runs[CUEMU_MAX_THREADS];

    unsigned changed_warps; // where a warp function may have become complete
    struct group groups[CUEMU_MAX_THREADS]; // the parked ones; none is empty
};

static CUEMU_THREAD_LOCAL struct steering *steering;

static void *allocate_aligned(size_t size)
{
    void *memory = NULL;
    return cuemu_allocated(posix_memalign(&memory, CUEMU_SCRATCH_ALIGNMENT, size) ? NULL : memory);
}

static void take_shape(struct steering *it)
{
    const unsigned count = blockDim.x * blockDim.y * blockDim.z;
    it->shape = blockDim;
    it->have_parted = true;
    it->all = (struct threads){ 0 };
    for (unsigned thread = 0; thread < count; ++thread)
        add(&it->all, thread / CUEMU_WARP_SIZE, 1U << thread % CUEMU_WARP_SIZE);
    it->runs_of_all_end = list_runs(&it->all, it->runs_of_all);
}

static void run_all(struct steering *it)
{
    it->block.runs = it->runs_of_all;
    it->block.runs_end = it->runs_of_all_end;
}

// A region that runs several threads at once does not know which of them faulted. Run again for one
// thread at a time, it faults with threadIdx set. The kernel has failed, so it does no harm that
// the threads before store twice.
static void find_faulting_thread(void)
{
    struct cuemu_steering *block = &steering->block;
    if (!block->repeatable)
        return;
    const struct cuemu_run *end = block->runs_end;
    for (const struct cuemu_run *run = block->runs; run < end; ++run) {
        for (struct cuemu_run one = *run; one.first < run->end; ++one.first) {
            one.end = one.first + 1;
            block->runs = &one;
            block->runs_end = &one + 1;
            block->repeatable(block, cuemu_worker->arguments);
        }
    }
    run_all(steering);
    threadIdx.x = UINT_MAX;
}

struct cuemu_steering *cuemu_steer_begin(const struct cuemu_stop *stops, size_t scratch_size)
{
    if (!steering)
        steering = memset(allocate_aligned(sizeof *steering), 0, offsetof(struct steering, groups));
    struct steering *it = steering;
    if (scratch_size > it->scratch_size) {
        free(it->block.scratch);
        it->block.scratch = allocate_aligned(scratch_size);
        it->scratch_size = scratch_size;
    }
    if (memcmp(&it->shape, &blockDim, sizeof blockDim) != 0)
        take_shape(it);
    it->stops = stops;
    if (it->have_parted)
        it->live = it->running = it->all;
    it->have_parted = false;
    it->block.parked = 0;
    it->block.repeatable = NULL;
    it->changed_warps = 0;
    run_all(it);
    cuemu_thread.is_split = true;
    cuemu_worker->scratch = (struct cuemu_range){ (uintptr_t)it->block.scratch, it->scratch_size };
    cuemu_worker->aftermath = find_faulting_thread;
    return &it->block;
}

static struct group *groups_end(struct steering *it)
{
    return it->groups + it->block.parked;
}

static size_t state_bytes(const struct steering *it, int region)
{
    return it->stops[region].state_size * sizeof(uint64_t);
}

static struct group *group_for(struct steering *it, int region)
{
    struct group *group = it->groups;
    for (; group < groups_end(it); ++group) {
        if (group->region == region
            && memcmp(group->state, it->block.state, state_bytes(it, region)) == 0)
            return group;
    }
    ++it->block.parked;
    group->region = region;
    group->ready = group->waiting = (struct threads){ 0 };
    memcpy(group->state, it->block.state, state_bytes(it, region));
    return group;
}

static void park(struct steering *it, const struct threads *threads, int region)
{
    it->have_parted = true;
    const struct cuemu_stop *stop = region == CUEMU_SPLIT_END ? NULL : &it->stops[region];
    struct group *group = stop && threads->warps ? group_for(it, region) : NULL;
    if (!stop || stop->meeting >= CUEMU_MEET_WARP)
        it->changed_warps |= threads->warps;
    for (unsigned warps = threads->warps; warps;) {
        const unsigned warp = take_lowest(&warps);
        const unsigned lanes = threads->lanes[warp];
        if (!group) {
            subtract(&it->live, warp, lanes);
            continue;
        }
        add(stop->meeting >= CUEMU_MEET_BLOCK ? &group->waiting : &group->ready, warp, lanes);
        if (stop->has_full_mask)
            set_lanes(it->block.masks + warp * CUEMU_WARP_SIZE, lanes, ~0U);
    }
}

void cuemu_steer_part(unsigned exit, int region)
{
    struct steering *it = steering;
    struct threads threads = { 0 };
    for (unsigned warps = it->running.warps; warps;) {
        const unsigned warp = take_lowest(&warps);
        const unsigned lanes = lanes_equal_to(it->block.exits + warp * CUEMU_WARP_SIZE, exit);
        add(&threads, warp, lanes & it->running.lanes[warp]);
    }
    park(it, &threads, region);
}

static unsigned lanes_in_warp_function(const struct steering *it, const struct group *group,
                                       unsigned warp)
{
    return it->stops[group->region].meeting >= CUEMU_MEET_WARP ? group->waiting.lanes[warp] : 0;
}

static unsigned all_in_warp_functions(struct steering *it, unsigned warp)
{
    unsigned lanes = 0;
    for (const struct group *group = it->groups; group < groups_end(it); ++group)
        lanes |= lanes_in_warp_function(it, group, warp);
    return lanes;
}

// Lanes with the same mask meet, wherever they are, once it names no other live lane.
static void complete_warp_functions(struct steering *it, unsigned warp)
{
    const unsigned *masks = it->block.masks + warp * CUEMU_WARP_SIZE;
    for (unsigned rest = all_in_warp_functions(it, warp); rest;) {
        const unsigned mask = masks[__builtin_ctz(rest)];
        const unsigned members = lanes_equal_to(masks, mask) & rest;
        rest &= ~members;
        if (mask & it->live.lanes[warp] & ~members)
            continue;
        for (struct group *group = it->groups; group < groups_end(it); ++group) {
            const unsigned lanes = group->waiting.lanes[warp] & members;
            if (!lanes)
                continue;
            cuemu_answer(&it->block, &it->stops[group->region], warp, lanes, members);
            subtract(&group->waiting, warp, lanes);
            add(&group->ready, warp, lanes);
        }
    }
}

static struct cuemu_waiter lowest_waiter(struct steering *it, unsigned warp, unsigned lanes)
{
    const unsigned lane = (unsigned)__builtin_ctz(lanes);
    const unsigned thread = warp * CUEMU_WARP_SIZE + lane;
    const struct group *group = it->groups;
    while (!(group->waiting.lanes[warp] >> lane & 1))
        ++group;
    const struct cuemu_stop *stop = &it->stops[group->region];
    return (struct cuemu_waiter){ { stop->file, stop->line },
                                  cuemu_thread_index(thread, blockDim),
                                  lane,
                                  stop->meeting >= CUEMU_MEET_WARP ? it->block.masks[thread] : 0 };
}

// No thread is ready, so a warp function that is not complete never will be.
static void check_for_deadlock(struct steering *it)
{
    unsigned warps = 0;
    for (const struct group *group = it->groups; group < groups_end(it); ++group)
        warps |= it->stops[group->region].meeting >= CUEMU_MEET_WARP ? group->waiting.warps : 0;
    if (!warps)
        return;
    const unsigned warp = take_lowest(&warps);
    const unsigned waiting = all_in_warp_functions(it, warp);
    const struct cuemu_waiter waiter = lowest_waiter(it, warp, waiting);
    const unsigned present =
            waiting & lanes_equal_to(it->block.masks + warp * CUEMU_WARP_SIZE, waiter.mask);
    cuemu_report_absent_lane(
            waiter, lowest_waiter(it, warp, waiter.mask & it->live.lanes[warp] & ~present));
}

static uint32_t sum_of_offers(const struct steering *it, const struct threads *threads)
{
    uint32_t sum = 0;
    for (unsigned warps = threads->warps; warps;) {
        const unsigned warp = take_lowest(&warps);
        const unsigned zeros = lanes_equal_to(it->block.offers[0] + warp * CUEMU_WARP_SIZE, 0);
        sum += (uint32_t)__builtin_popcount(threads->lanes[warp] & ~zeros);
    }
    return sum;
}

// As on a GPU, it does not matter at which barrier a thread waits.
static void open_barrier(struct steering *it)
{
    uint32_t sum = 0;
    unsigned counting = 0;
    for (struct group *group = it->groups; group < groups_end(it); ++group) {
        if (it->stops[group->region].meeting == CUEMU_MEET_COUNT) {
            sum += sum_of_offers(it, &group->waiting);
            counting |= group->waiting.warps;
        }
        group->ready = group->waiting;
        group->waiting = (struct threads){ 0 };
    }
    while (counting)
        set_lanes(it->block.answers[0] + take_lowest(&counting) * CUEMU_WARP_SIZE, ~0U, sum);
}

static void tell_active_lanes(struct steering *it)
{
    for (unsigned warps = it->running.warps; warps;) {
        const unsigned warp = take_lowest(&warps);
        const unsigned lanes = it->running.lanes[warp];
        set_lanes(it->block.answers[0] + warp * CUEMU_WARP_SIZE, lanes, lanes);
    }
}

static int start(struct steering *it, struct group *group)
{
    const int region = group->region;
    if (memcmp(&group->ready, &it->all, sizeof it->all) == 0) {
        run_all(it);
    } else if (memcmp(&group->ready, &it->running, sizeof it->all) != 0) {
        it->block.runs = it->runs;
        it->block.runs_end = list_runs(&group->ready, it->runs);
    }
    it->running = group->ready;
    memcpy(it->block.state, group->state, state_bytes(it, region));
    if (group->waiting.warps)
        group->ready = (struct threads){ 0 };
    else if (--it->block.parked != group - it->groups)
        *group = *groups_end(it);
    if (it->stops[region].meeting == CUEMU_MEET_ACTIVE)
        tell_active_lanes(it);
    return region;
}

static struct group *earliest_ready(struct steering *it)
{
    struct group *earliest = NULL;
    for (struct group *group = it->groups; group < groups_end(it); ++group) {
        if (group->ready.warps && (!earliest || group->region < earliest->region))
            earliest = group;
    }
    return earliest;
}

int cuemu_steer_on(void)
{
    struct steering *it = steering;
    if (!it->block.parked)
        return CUEMU_SPLIT_END;
    while (it->changed_warps)
        complete_warp_functions(it, take_lowest(&it->changed_warps));
    struct group *group = earliest_ready(it);
    if (!group) {
        check_for_deadlock(it);
        open_barrier(it);
        group = earliest_ready(it);
    }
    return start(it, group);
}

// The usual case needs no parking: whole warps are at one warp function, with full masks.
static bool are_whole_warps(const struct steering *it, const struct cuemu_stop *stop)
{
    if (!it->have_parted && stop->has_full_mask)
        return it->all.lanes[WARPS - 1 - __builtin_clz(it->all.warps)] == ~0U;
    for (unsigned warps = it->running.warps; warps;) {
        const unsigned warp = take_lowest(&warps);
        if (it->running.lanes[warp] != ~0U
            || (!stop->has_full_mask
                && lanes_equal_to(it->block.masks + warp * CUEMU_WARP_SIZE, ~0U) != ~0U))
            return false;
    }
    return true;
}

static bool goes_straight_on(struct steering *it, int region)
{
    const struct cuemu_stop *stop = &it->stops[region];
    const struct group *rival = earliest_ready(it);
    if (rival && rival->region <= region)
        return false;
    if (stop->meeting < CUEMU_MEET_WARP || !are_whole_warps(it, stop))
        return stop->meeting == CUEMU_MEET_NOBODY;
    cuemu_answer_whole_warps(&it->block, stop, it->running.warps);
    return true;
}

int cuemu_steer_to(int region)
{
    struct steering *it = steering;
    if (region != CUEMU_SPLIT_END && goes_straight_on(it, region))
        return region;
    park(it, &it->running, region);
    return cuemu_steer_on();
}
