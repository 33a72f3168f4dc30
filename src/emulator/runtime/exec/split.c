// Steers the threads of a split kernel from region to region. While they keep together there is
// nothing to do. Once they part, each region has the threads that are ready to run it and those
// that wait to. The first region with threads that are ready, or whose warp function can be
// completed, runs next, so those behind catch up. With none, the barrier opens. The rules are those
// of fibers.

#include "base/report.h"
#include "base/status.h"
#include "exec/warp.h"

#include <cuemu/grids.h>
#include <cuemu/split_abi.h>
#include <cuemu/thread_set.h>

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { CACHE_LINE = 64, STEPS_BETWEEN_YIELDS = 1 << 14, LONGEST_WAIT_SECONDS = 30 };

struct queue
{
    struct threads ready, waiting;
};

struct buffer
{
    void *bytes;
    size_t size;
};

// The thread that last asked to give way.
struct waiter
{
    unsigned step, thread;
    uint64_t yields;
    time_t since;
};

struct steering
{
    struct cuemu_split block;
    const struct cuemu_region *regions;
    int region_count;
    unsigned steps;

    dim3 shape;
    struct threads all, live, running;
    bool are_together; // no live thread is in a queue
    struct cuemu_run runs_of_all[CUEMU_SPLIT_THREADS], *runs_of_all_end;
    struct cuemu_run runs[CUEMU_SPLIT_THREADS];

    struct queue *queues;
    int queue_count;
    struct buffer *buffers; // for the locals, and kept for the next block
    size_t buffer_count, buffers_taken;

    struct waiter waiter;
};

static CUEMU_THREAD_LOCAL struct steering *steering;

static void run_all(struct steering *it)
{
    it->block.runs = it->runs_of_all;
    it->block.runs_end = it->runs_of_all_end;
}

static void take_shape(struct steering *it)
{
    const unsigned count = blockDim.x * blockDim.y * blockDim.z;
    it->shape = blockDim;
    it->all = (struct threads){ 0 };
    for (unsigned thread = 0; thread < count; ++thread)
        add(&it->all, thread / CUEMU_WARP_SIZE, 1U << thread % CUEMU_WARP_SIZE);
    it->runs_of_all_end = list_runs(&it->all, it->runs_of_all);
}

struct cuemu_split *cuemu_split_begin(const struct cuemu_region *regions, int count)
{
    if (!steering)
        steering = cuemu_allocated(calloc(1, sizeof *steering));
    struct steering *it = steering;
    // A block that was abandoned may have left threads in the queues.
    if (count > it->queue_count || !it->are_together) {
        free(it->queues);
        it->queues = cuemu_allocated(calloc((size_t)count, sizeof *it->queues));
        it->queue_count = count;
    }
    if (memcmp(&it->shape, &blockDim, sizeof blockDim) != 0)
        take_shape(it);
    it->regions = regions;
    it->region_count = count;
    it->live = it->running = it->all;
    it->are_together = true;
    it->block.has_wide_offers = false;
    it->buffers_taken = it->steps = 0;
    it->waiter.yields = 0;
    run_all(it);
    cuemu_thread.is_split = true;
    return &it->block;
}

void *cuemu_split_allocate(size_t size, size_t alignment)
{
    struct steering *it = steering;
    if (it->buffers_taken == it->buffer_count) {
        it->buffers =
                cuemu_allocated(realloc(it->buffers, ++it->buffer_count * sizeof *it->buffers));
        it->buffers[it->buffers_taken] = (struct buffer){ 0 };
    }
    struct buffer *buffer = &it->buffers[it->buffers_taken++];
    size *= blockDim.x * blockDim.y * blockDim.z;
    if (buffer->size < size || (uintptr_t)buffer->bytes & (alignment - 1)) {
        free(buffer->bytes);
        *buffer = (struct buffer){ 0 };
        if (posix_memalign(&buffer->bytes, alignment > CACHE_LINE ? alignment : CACHE_LINE, size))
            cuemu_allocated(NULL);
        buffer->size = size;
    }
    return buffer->bytes;
}

static void send(struct steering *it, int region, unsigned warp, unsigned lanes)
{
    if (region == CUEMU_SPLIT_END)
        subtract(&it->live, warp, lanes);
    else if (it->regions[region].wait)
        add(&it->queues[region].waiting, warp, lanes);
    else
        add(&it->queues[region].ready, warp, lanes);
}

static void answer_widely(struct cuemu_split *block, unsigned first, unsigned lanes,
                          unsigned members)
{
    static const char nothing[CUEMU_WIDEST_OFFER];
    while (lanes) {
        const unsigned thread = first + take_lowest(&lanes);
        const unsigned source = block->sources[thread];
        memcpy(block->wide_answers[thread],
               members >> source & 1 ? block->wide_offers[first + source] : nothing,
               sizeof nothing);
    }
}

// A lane that takes no part gives 0.
static void answer(struct cuemu_split *block, enum cuemu_wait wait, unsigned warp, unsigned lanes,
                   unsigned members)
{
    const unsigned *sources = block->sources + warp * CUEMU_WARP_SIZE;
    const uint64_t *offers = block->offers + warp * CUEMU_WARP_SIZE;
    uint64_t *answers = block->answers + warp * CUEMU_WARP_SIZE;
    if (wait == CUEMU_WAIT_SHUFFLE && block->has_wide_offers)
        answer_widely(block, warp * CUEMU_WARP_SIZE, lanes, members);
    if (wait == CUEMU_WAIT_SHUFFLE && lanes == ~0U) {
#pragma GCC unroll 32
        for (unsigned lane = 0; lane < CUEMU_WARP_SIZE; ++lane)
            answers[lane] = offers[sources[lane]];
    } else if (wait == CUEMU_WAIT_SHUFFLE) {
        while (lanes) {
            const unsigned lane = take_lowest(&lanes);
            answers[lane] = members >> sources[lane] & 1 ? offers[sources[lane]] : 0;
        }
    } else if (wait == CUEMU_WAIT_VOTE) {
        unsigned votes = 0;
        for (unsigned lane = 0; lane < CUEMU_WARP_SIZE; ++lane)
            votes |= (unsigned)(offers[lane] & 1) << lane;
        while (lanes)
            answers[take_lowest(&lanes)] = votes & members;
    }
}

static bool is_in_warp_function(const struct steering *it, int region)
{
    return it->queues[region].waiting.warps && it->regions[region].wait >= CUEMU_WAIT_WARP;
}

// Lanes with the same mask meet, wherever they are, once it names no other live lane.
static bool complete_warp(struct steering *it, unsigned warp, const int *regions, int count)
{
    const unsigned *masks = it->block.masks + warp * CUEMU_WARP_SIZE;
    bool has_completed = false;
    unsigned rest = 0;
    for (int i = 0; i < count; ++i)
        rest |= it->queues[regions[i]].waiting.lanes[warp];
    while (rest) {
        const unsigned members = lanes_like(masks, rest);
        rest &= ~members;
        if (masks[__builtin_ctz(members)] & it->live.lanes[warp] & ~members)
            continue;
        for (int i = 0; i < count; ++i) {
            struct queue *queue = &it->queues[regions[i]];
            const unsigned lanes = queue->waiting.lanes[warp] & members;
            answer(&it->block, it->regions[regions[i]].wait, warp, lanes, members);
            subtract(&queue->waiting, warp, lanes);
            add(&queue->ready, warp, lanes);
        }
        has_completed = true;
    }
    return has_completed;
}

static int region_of(const struct steering *it, unsigned warp, unsigned lane)
{
    int region = 0;
    while (!(it->queues[region].waiting.lanes[warp] >> lane & 1))
        ++region;
    return region;
}

static _Noreturn void report_deadlock(const struct steering *it, unsigned warp)
{
    const unsigned *masks = it->block.masks + warp * CUEMU_WARP_SIZE;
    unsigned waiting = 0;
    for (int i = 0; i < it->region_count; ++i)
        waiting |= is_in_warp_function(it, i) ? it->queues[i].waiting.lanes[warp] : 0;
    const unsigned lanes[] = { (unsigned)__builtin_ctz(waiting),
                               (unsigned)__builtin_ctz(masks[__builtin_ctz(waiting)]
                                                       & it->live.lanes[warp]
                                                       & ~lanes_like(masks, waiting)) };
    struct cuemu_waiter waiters[2];
    for (int i = 0; i < 2; ++i) {
        waiters[i] = (struct cuemu_waiter){ .site = it->regions[region_of(it, warp, lanes[i])].site,
                                            .index = cuemu_thread_index(
                                                    warp * CUEMU_WARP_SIZE + lanes[i], blockDim),
                                            .lane = lanes[i],
                                            .mask = waiting >> lanes[i] & 1 ? masks[lanes[i]] : 0 };
    }
    cuemu_report_absent_lane(waiters[0], waiters[1]);
}

// Returns false if none could be completed, and then gives the warps that wait in one.
static bool complete_warp_functions(struct steering *it, unsigned *waiting)
{
    int regions[CUEMU_SPLIT_THREADS]; // each has a thread of its own
    int count = 0;
    unsigned warps = 0;
    for (int i = 0; i < it->region_count; ++i) {
        if (is_in_warp_function(it, i)) {
            regions[count++] = i;
            warps |= it->queues[i].waiting.warps;
        }
    }
    bool has_completed = false;
    for (unsigned rest = warps; rest;)
        has_completed |= complete_warp(it, take_lowest(&rest), regions, count);
    *waiting = warps;
    return has_completed;
}

// As on a GPU, it does not matter at which barrier a thread waits.
static void open_barrier(struct steering *it)
{
    uint64_t sum = 0;
    bool counts = false;
    for (int i = 0; i < it->region_count; ++i) {
        struct queue *queue = &it->queues[i];
        if (!queue->waiting.warps)
            continue;
        queue->ready = queue->waiting;
        queue->waiting = (struct threads){ 0 };
        for (unsigned warp = 0; warp < WARPS && it->regions[i].wait == CUEMU_WAIT_COUNT; ++warp) {
            for (unsigned lanes = queue->ready.lanes[warp]; lanes; counts = true)
                sum += it->block.offers[warp * CUEMU_WARP_SIZE + take_lowest(&lanes)];
        }
    }
    for (unsigned i = 0; counts && i < blockDim.x * blockDim.y * blockDim.z; ++i)
        it->block.answers[i] = sum;
}

static void start(struct steering *it, struct threads *ready)
{
    if (memcmp(ready, &it->all, sizeof *ready) == 0) {
        run_all(it);
    } else if (memcmp(ready, &it->running, sizeof *ready) != 0) {
        it->block.runs = it->runs;
        it->block.runs_end = list_runs(ready, it->runs);
    }
    it->are_together = memcmp(ready, &it->live, sizeof *ready) == 0;
    it->running = *ready;
    *ready = (struct threads){ 0 };
}

static int choose(struct steering *it)
{
    it->are_together = !it->live.warps;
    while (it->live.warps) {
        unsigned stuck = 0;
        for (int i = 0; i < it->region_count; ++i) {
            if (!stuck && is_in_warp_function(it, i) && complete_warp_functions(it, &stuck))
                stuck = 0;
            if (it->queues[i].ready.warps) {
                start(it, &it->queues[i].ready);
                return i;
            }
        }
        if (stuck)
            report_deadlock(it, (unsigned)__builtin_ctz(stuck));
        open_barrier(it);
    }
    return CUEMU_SPLIT_END;
}

// A block that goes on for long may be waiting for another, which may have failed.
static struct steering *take_step(void)
{
    if (++steering->steps % STEPS_BETWEEN_YIELDS == 0)
        cuemu_yield_to_grid();
    return steering;
}

// The usual case needs no queues: whole warps are all at one warp function, with full masks.
static bool completes_at_once(struct steering *it, int region)
{
    unsigned common = ~0U;
    for (unsigned warps = it->running.warps; warps;) {
        const unsigned warp = take_lowest(&warps);
        const unsigned *masks = it->block.masks + warp * CUEMU_WARP_SIZE;
        common &= it->running.lanes[warp];
        for (unsigned lane = 0; lane < CUEMU_WARP_SIZE; ++lane)
            common &= masks[lane];
    }
    for (unsigned warps = it->running.warps; warps && common == ~0U;)
        answer(&it->block, it->regions[region].wait, take_lowest(&warps), ~0U, ~0U);
    return common == ~0U;
}

int cuemu_split_next(int region)
{
    struct steering *it = take_step();
    if (it->are_together
        && (region == CUEMU_SPLIT_END || it->regions[region].wait <= CUEMU_WAIT_BARRIER))
        return region;
    if (region != CUEMU_SPLIT_END && it->regions[region].wait >= CUEMU_WAIT_WARP
        && completes_at_once(it, region))
        return region;
    for (unsigned warps = it->running.warps; warps;) {
        const unsigned warp = take_lowest(&warps);
        send(it, region, warp, it->running.lanes[warp]);
    }
    return choose(it);
}

int cuemu_split_diverge(void)
{
    struct steering *it = take_step();
    for (unsigned warps = it->running.warps; warps;) {
        const unsigned warp = take_lowest(&warps);
        const int *ways = it->block.ways + warp * CUEMU_WARP_SIZE;
        for (unsigned rest = it->running.lanes[warp]; rest;) {
            const unsigned lanes = lanes_like((const unsigned *)ways, rest);
            send(it, ways[__builtin_ctz(rest)], warp, lanes);
            rest &= ~lanes;
        }
    }
    return choose(it);
}

// Kernels with loops that can wait are not split, so this is a loop that only looks like one, or
// one that the translator could not see. Only time can tell them apart.
void cuemu_split_yield(struct cuemu_site site)
{
    struct steering *it = steering;
    const unsigned thread = cuemu_thread_number();
    if (threadIdx.x == UINT_MAX || it->waiter.step != it->steps || it->waiter.thread != thread)
        it->waiter = (struct waiter){ .step = it->steps, .thread = thread };
    if (++it->waiter.yields % STEPS_BETWEEN_YIELDS != 0)
        return;
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    if (it->waiter.yields == STEPS_BETWEEN_YIELDS)
        it->waiter.since = now.tv_sec;
    if (now.tv_sec - it->waiter.since > LONGEST_WAIT_SECONDS) {
        cuemu_trap(cudaErrorLaunchFailure, site,
                   "this loop seems to wait for another thread, which cannot run, as the kernel "
                   "was split into loops; build with CONFIG+=debug, and report it");
    }
    cuemu_yield_to_grid();
}
