// The happens-before order among the threads of a grid.
//
// A worker's clock ticks at each block and each synchronisation. Workers lease ranges of ticks from
// one counter, so a time identifies its worker. An earlier access happens before the current one if
// the same thread made it, if a barrier has opened since, if warp functions link the two lanes, or
// if a chain of releases and acquires does. A fence releases all that its block has done so far.

#include "checker.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <time.h>

enum {
    WARP_COUNT = CUEMU_MAX_THREADS / CUEMU_WARP_SIZE,
    TICKS_IN_LEASE = 256,
    REMEMBERED_LEASES = 1 << 22,
    REMEMBERED_TICKS = 1 << 20,
    MOST_WORKERS = 1 << 16,
    WIDEST_WRITE = 256,
    PATIENCE_IN_SECONDS = 2
};

static const access_record TICK = (access_record)1 << TIME_SHIFT;

struct clock
{
    uint16_t number;
    const volatile struct worker_state *worker;
    const volatile uint3 *thread;
    volatile unsigned steps; // changes once the worker's last write has reached memory

    access_record lease_end;
    access_record block, leased; // when the block began, and when its part of this lease did
    access_record barrier, fenced;
    uint32_t block_number;
    struct knowledge earlier_leases, published, of_block;

    // An access of this block that is earlier than one of these times happens before that warp or
    // thread.
    access_record whole_warp[WARP_COUNT], named_barrier[WARP_COUNT];
    access_record lanes[CUEMU_MAX_THREADS][CUEMU_WARP_SIZE]; // [thread][the other's lane]
    access_record followed[CUEMU_MAX_THREADS];

    bool threads_know; // polled or of_threads has an entry
    const void *polled[CUEMU_MAX_THREADS];
    struct knowledge of_threads[CUEMU_MAX_THREADS];
};

static CUEMU_THREAD_LOCAL struct clock *own;
static struct clock *clocks[MOST_WORKERS];
static uint16_t lease_holders[REMEMBERED_LEASES];
static uint32_t block_numbers[REMEMBERED_TICKS];

static uint16_t *holder_of(access_record it)
{
    return &lease_holders[(it / TICK - 1) / TICKS_IN_LEASE % REMEMBERED_LEASES];
}

static void renew_lease(struct clock *clock)
{
    knowledge_join(&clock->earlier_leases, &(struct span){ clock->leased, clock->lease_end }, 1);
    worker.now = clock->leased = atomic_fetch_add(&next_time, TICKS_IN_LEASE * TICK);
    clock->lease_end = worker.now + TICKS_IN_LEASE * TICK;
    *holder_of(worker.now) = clock->number;
    if (clock->lease_end < worker.now) {
        cuemu_report(CUEMU_NO_SITE, "error",
                     "the sanitizer follows at most 2^36 blocks and synchronisations; check a "
                     "shorter run");
        _Exit(EXIT_FAILURE);
    }
}

static access_record tick(struct clock *clock)
{
    worker.now += TICK;
    if (worker.now >= clock->lease_end || worker.now < running_grid.first)
        renew_lease(clock);
    block_numbers[worker.now / TICK % REMEMBERED_TICKS] = clock->block_number;
    return worker.now;
}

static struct knowledge *knowledge_of(struct clock *clock, unsigned thread)
{
    if (clock->polled[thread])
        releases_take(clock->polled[thread], &clock->of_threads[thread]);
    clock->polled[thread] = NULL;
    return &clock->of_threads[thread];
}

static void join(struct knowledge *into, const struct knowledge *other)
{
    if (other->count && into != other)
        knowledge_join(into, other->spans, other->count);
}

static void pool_knowledge(struct clock *clock)
{
    for (unsigned thread = 0; clock->threads_know && thread < CUEMU_MAX_THREADS; ++thread) {
        join(&clock->of_block, knowledge_of(clock, thread));
        clock->of_threads[thread].count = 0;
    }
    clock->threads_know = false;
}

void clocks_begin_block(void)
{
    static atomic_ushort count;
    if (!own) {
        own = cuemu_allocated(calloc(1, sizeof *own));
        own->number = count++;
        own->worker = &worker;
        own->thread = &threadIdx;
        clocks[own->number] = own;
    }
    struct clock *clock = own;
    if (worker.now < running_grid.first)
        worker.of_global.ordered_below = MIN(
                running_grid.first,
                running_grid.origin ? ordering_horizon(running_grid.origin) : running_grid.first);
    pool_knowledge(clock);
    clock->block_number = blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
    clock->block = clock->leased = clock->barrier = tick(clock);
    clock->fenced = 0;
    clock->earlier_leases.count = clock->of_block.count = 0;
    worker.of_shared = (struct epoch){ clock->block, clock->block };
}

void clocks_pass_barrier(void)
{
    pool_knowledge(own);
    worker.of_shared.ordered_below = own->barrier = tick(own);
}

void clocks_pass_named_barrier(unsigned warps)
{
    pool_knowledge(own);
    tick(own);
    for (; warps; warps &= warps - 1)
        own->named_barrier[__builtin_ctz(warps)] = worker.now;
}

static void share_within_warp(struct clock *clock, unsigned first, unsigned members)
{
    access_record latest = 0;
    struct knowledge all = { 0 };
    for (unsigned rest = members; rest; rest &= rest - 1) {
        const unsigned thread = first + (unsigned)__builtin_ctz(rest);
        latest = MAX(latest, clock->followed[thread]);
        join(&all, knowledge_of(clock, thread));
    }
    for (unsigned rest = members; rest; rest &= rest - 1) {
        const unsigned thread = first + (unsigned)__builtin_ctz(rest);
        clock->followed[thread] = latest;
        join(&clock->of_threads[thread], &all);
    }
}

void clocks_pass_collective(unsigned warp, unsigned members)
{
    struct clock *clock = own;
    if (clock->threads_know)
        share_within_warp(clock, warp * CUEMU_WARP_SIZE, members);
    const access_record now = tick(clock);
    if (members == ~0U) {
        clock->whole_warp[warp] = now;
        return;
    }
    access_record(*lanes)[CUEMU_WARP_SIZE] = clock->lanes + (size_t)warp * CUEMU_WARP_SIZE;
    access_record known[CUEMU_WARP_SIZE] = { 0 };
    for (unsigned rest = members; rest; rest &= rest - 1) {
        for (unsigned other = 0; other < CUEMU_WARP_SIZE; ++other)
            known[other] = members >> other & 1
                    ? now
                    : MAX(known[other], lanes[__builtin_ctz(rest)][other]);
    }
    for (unsigned rest = members; rest; rest &= rest - 1)
        memcpy(lanes[__builtin_ctz(rest)], known, sizeof known);
}

void clocks_fence(void)
{
    struct clock *clock = own;
    clock->fenced = worker.now;
    clock->published.count = 0;
    join(&clock->published, &clock->earlier_leases);
    knowledge_join(&clock->published, &(struct span){ clock->leased, worker.now + TICK }, 1);
    tick(clock);
}

access_record clocks_fenced(void)
{
    return own->fenced;
}

access_record clocks_barrier(void)
{
    return own->barrier;
}

void clocks_release(const void *flag)
{
    struct clock *clock = own;
    const struct knowledge *const parts[] = { &clock->published, &clock->of_block,
                                              knowledge_of(clock, cuemu_thread_number()) };
    if (clock->fenced)
        releases_add(flag, parts, sizeof parts / sizeof(void *));
}

void clocks_acquire(const void *flag)
{
    own->threads_know |= releases_take(flag, &own->of_threads[cuemu_thread_number()]);
}

void clocks_poll(const void *flag)
{
    const unsigned thread = cuemu_thread_number();
    ++own->steps;
    if (own->polled[thread] != flag)
        knowledge_of(own, thread);
    own->polled[thread] = flag;
    own->threads_know = true;
}

void clocks_follow(unsigned thread)
{
    const unsigned follower = cuemu_thread_number();
    own->followed[follower] = tick(own);
    join(&own->of_threads[follower], knowledge_of(own, thread));
    own->threads_know = true;
}

static bool is_of_block(const struct clock *clock, access_record it)
{
    return it >= clock->block && *holder_of(it) == clock->number;
}

// Whether an earlier grid's access happens before the running grid. The last answer is cached,
// since a kernel mostly meets the records of a few grids.
static bool is_of_earlier_work(access_record it)
{
    static CUEMU_THREAD_LOCAL struct
    {
        access_record first, last, asker;
    } ordered;
    if (ordered.asker == running_grid.first && it >= ordered.first && it <= ordered.last)
        return true;
    const struct grid grid = ordering_grid_of(it);
    if (grid.origin && running_grid.origin && !origin_precedes(grid.origin, running_grid.origin))
        return false;
    ordered.first = grid.first;
    ordered.last = it | (TICK - 1);
    ordered.asker = running_grid.first;
    return true;
}

enum distance clocks_distance(access_record earlier)
{
    struct clock *clock = own;
    const unsigned thread = cuemu_thread_number();
    const unsigned other = record_thread(earlier);
    const unsigned warp = thread / CUEMU_WARP_SIZE;
    enum distance distance = DISTANCE_BLOCK;
    if (is_of_block(clock, earlier)) {
        distance = other / CUEMU_WARP_SIZE == warp ? DISTANCE_LANE : DISTANCE_WARP;
        if (other == thread
            || earlier
                    < MAX(clock->barrier, MAX(clock->followed[thread], clock->named_barrier[warp]))
            || (distance == DISTANCE_LANE
                && earlier < MAX(clock->whole_warp[warp],
                                 clock->lanes[thread][other % CUEMU_WARP_SIZE])))
            return DISTANCE_ORDERED;
    } else if (earlier < running_grid.first) {
        if (is_of_earlier_work(earlier))
            return DISTANCE_ORDERED;
        distance = DISTANCE_STREAM;
    }
    const bool is_known = knowledge_has(&clock->of_block, earlier)
            || (clock->threads_know && knowledge_has(knowledge_of(clock, thread), earlier));
    return is_known ? DISTANCE_ORDERED : distance;
}

bool clocks_precedes_block(access_record earlier)
{
    return is_of_block(own, earlier) ? earlier < own->barrier
                                     : knowledge_has(&own->of_block, earlier)
                    || (earlier < running_grid.first && is_of_earlier_work(earlier));
}

void clocks_await_write(access_record earlier, const char *address)
{
    const struct clock *other = clocks[*holder_of(earlier)];
    if (other == own || earlier < running_grid.first)
        return;
    const unsigned steps = other->steps;
    const uint3 writer = cuemu_thread_index(record_thread(earlier), blockDim);
    const time_t start = time(NULL);
    while (other->steps == steps && other->worker->now / TICK == earlier / TICK
           && other->thread->x == writer.x && other->thread->y == writer.y
           && other->thread->z == writer.z
           && (uintptr_t)address + WORD - (uintptr_t)other->worker->last_write < WIDEST_WRITE
           && time(NULL) - start < PATIENCE_IN_SECONDS) {
        ++own->steps;
        sched_yield();
    }
}

struct reported_thread clocks_reported_thread(access_record it, const struct grid *grid)
{
    if (!grid->kernel || (next_time - it) / TICK >= REMEMBERED_TICKS)
        return (struct reported_thread){ 0 };
    return (struct reported_thread){
        grid->kernel, cuemu_thread_index(block_numbers[it / TICK % REMEMBERED_TICKS], grid->size),
        cuemu_thread_index(record_thread(it), grid->block)
    };
}
