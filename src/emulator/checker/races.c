// Races on shared memory, and reads of what was never written there.
//
// A worker has a clock that ticks at each synchronisation, and each word of shared memory remembers
// who last wrote and read it, and when. An earlier access is ordered before this one if the same
// thread made it, or a barrier has opened since, or collectives of their warp link the two threads.
// Anything else is a race, in whichever order the two happened to come.

#include "checker.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { WORD_SHIFT = 2, WARP_COUNT = CUEMU_MAX_THREADS / CUEMU_WARP_SIZE };

struct touch
{
    uint64_t time : 48, thread : 12, kind : 4;
    const void *instruction;
};

// Two readers are enough, if they are from different warps where there is the choice.
struct cell
{
    struct touch write, reads[2];
};

struct suspicion
{
    const struct region *region;
    size_t offset;
    struct touch touch, other;
};

struct clock
{
    uint64_t block, barrier; // what came before one of these times is ordered
    uint64_t whole_warp[WARP_COUNT];
    uint64_t lanes[CUEMU_MAX_THREADS][CUEMU_WARP_SIZE]; // for a thread, by the other's lane
    uint64_t acquired[CUEMU_MAX_THREADS];
    bool is_polling[CUEMU_MAX_THREADS];
    struct region *dynamic;

    // Held until the barrier, as a late write would make it a race.
    struct suspicion uninitialised;
    // Held until the write is done, as threads may all store the same value.
    struct suspicion overwrite;
    char overwritten[16];
    size_t overwritten_size;
};

CUEMU_THREAD_LOCAL uint64_t races_now;
static CUEMU_THREAD_LOCAL struct clock *clock_of_worker;

static struct cuemu_site become(struct touch touch)
{
    threadIdx = cuemu_thread_index(touch.thread, blockDim);
    return access_site(&(struct access){ .instruction = touch.instruction });
}

static _Noreturn void report_race(struct suspicion race)
{
    finding_begin();
    cuemu_report(become(race.touch), "error", "race on shared memory: %s at offset %zu of %s",
                 access_verb(race.touch.kind), race.offset, region_text(race.region));
    const bool is_one_warp =
            race.touch.thread / CUEMU_WARP_SIZE == race.other.thread / CUEMU_WARP_SIZE;
    cuemu_report(become(race.other), "note", "no %s separates it from this %s",
                 is_one_warp ? "__syncthreads() or __syncwarp()" : "__syncthreads()",
                 access_verb(race.other.kind));
    finding_end();
}

static void settle_overwrite(struct clock *clock)
{
    const struct suspicion *it = &clock->overwrite;
    if (memcmp(it->region->start + it->offset, clock->overwritten, clock->overwritten_size) != 0)
        report_race(*it);
    clock->overwrite.region = NULL;
}

void races_settle(void)
{
    struct clock *clock = clock_of_worker;
    if (clock->overwrite.region)
        settle_overwrite(clock);
    const struct suspicion *read = &clock->uninitialised;
    if (!read->region)
        return;
    finding_begin();
    cuemu_report(become(read->touch), "error",
                 "read of uninitialised shared memory at offset %zu of %s", read->offset,
                 region_text(read->region));
    finding_end();
}

void races_begin_block(void)
{
    if (!clock_of_worker)
        clock_of_worker = cuemu_allocated(calloc(1, sizeof *clock_of_worker));
    struct clock *clock = clock_of_worker;
    clock->block = clock->barrier = ++races_now;
    memset(clock->is_polling, 0, sizeof clock->is_polling);
    if (clock->dynamic)
        clock->dynamic->size = block_dynamic_shared;
}

void *races_allocate_shared(size_t size, size_t alignment, const char *name)
{
    struct region *region = regions_add_shared(size, alignment, name);
    region->shadow = cuemu_allocated(calloc(size, sizeof(struct cell)));
    region->shadow_shift = WORD_SHIFT;
    region->settled = cuemu_allocated(calloc((size >> WORD_SHIFT) + 1, sizeof *region->settled));
    if (!name) {
        region->size = block_dynamic_shared;
        clock_of_worker->dynamic = region;
    }
    return region->start;
}

void races_pass_barrier(void)
{
    races_settle();
    clock_of_worker->barrier = ++races_now;
}

void races_pass_collective(unsigned warp, unsigned members)
{
    struct clock *clock = clock_of_worker;
    const size_t number = warp;
    uint64_t *acquired = clock->acquired + number * CUEMU_WARP_SIZE;
    uint64_t latest = 0;
    for (unsigned rest = members; rest; rest &= rest - 1)
        latest = MAX(latest, acquired[__builtin_ctz(rest)]);
    for (unsigned rest = latest > clock->barrier ? members : 0; rest; rest &= rest - 1)
        acquired[__builtin_ctz(rest)] = latest;

    ++races_now;
    if (members == ~0U) {
        clock->whole_warp[number] = races_now;
        return;
    }
    uint64_t(*lanes)[CUEMU_WARP_SIZE] = clock->lanes + number * CUEMU_WARP_SIZE;
    uint64_t known[CUEMU_WARP_SIZE] = { 0 };
    for (unsigned rest = members; rest; rest &= rest - 1) {
        for (unsigned other = 0; other < CUEMU_WARP_SIZE; ++other)
            known[other] = members >> other & 1
                    ? races_now
                    : MAX(known[other], lanes[__builtin_ctz(rest)][other]);
    }
    for (unsigned rest = members; rest; rest &= rest - 1)
        memcpy(lanes[__builtin_ctz(rest)], known, sizeof known);
}

// Called where a thread may be waiting for another. If it then reads shared memory as volatile or
// atomic, that is a flag or a lock, and is taken to order whatever came before.
void cuemu_checker_polls(void)
{
    if (!cuemu_thread.on_device)
        return;
    clock_of_worker->is_polling[cuemu_thread_number()] = true;
    ordering_kernel_polls();
}

static inline bool conflicts(const struct clock *clock, struct touch earlier, struct touch now)
{
    if (earlier.time < clock->barrier || earlier.thread == now.thread)
        return false;
    // A flag is polled as if atomically, and written as volatile.
    const unsigned careful = ACCESS_ATOMIC | ACCESS_VOLATILE;
    if ((earlier.kind | now.kind) & ACCESS_ATOMIC && earlier.kind & careful && now.kind & careful)
        return false;
    const unsigned warp = now.thread / CUEMU_WARP_SIZE;
    if (earlier.thread / CUEMU_WARP_SIZE == warp
        && earlier.time < MAX(clock->whole_warp[warp],
                              clock->lanes[now.thread][earlier.thread % CUEMU_WARP_SIZE]))
        return false;
    return earlier.time >= clock->acquired[now.thread];
}

static inline struct touch touch_of(unsigned thread, unsigned kind, const struct access *access)
{
    return (struct touch){ races_now & 0xffffffffffff, thread & 0xfff, kind & 0xf,
                           access->instruction };
}

static inline void note_read(const struct clock *clock, struct cell *cell, struct touch now)
{
    const unsigned warp = now.thread / CUEMU_WARP_SIZE;
    const bool keeps_other_warp = cell->reads[1].time >= clock->barrier
            && cell->reads[1].thread / CUEMU_WARP_SIZE != warp
            && cell->reads[0].thread / CUEMU_WARP_SIZE == warp;
    if (cell->reads[0].thread != now.thread && !keeps_other_warp)
        cell->reads[1] = cell->reads[0];
    cell->reads[0] = now;
}

static void check_write(struct clock *clock, const struct cell *cell, struct suspicion race,
                        size_t size)
{
    if (conflicts(clock, cell->write, race.touch)) {
        race.other = cell->write;
        if (size > sizeof clock->overwritten || race.touch.kind & ACCESS_ATOMIC)
            report_race(race);
        clock->overwrite = race;
        clock->overwritten_size = size;
        memcpy(clock->overwritten, race.region->start + race.offset, size);
        return;
    }
    for (int i = 0; i < 2; ++i) {
        race.other = cell->reads[i];
        if (conflicts(clock, race.other, race.touch))
            report_race(race);
    }
}

// From the first access to part of a word, each byte has a cell.
static void split_cells(struct region *region)
{
    struct cell *cells = region->shadow;
    for (size_t i = region->size; i-- > 0;)
        cells[i] = cells[i >> WORD_SHIFT];
    region->shadow_shift = 0;
}

__attribute__((noinline)) static void check_in_full(struct region *region,
                                                    const struct access *access)
{
    struct clock *clock = clock_of_worker;
    if (clock->overwrite.region)
        settle_overwrite(clock);
    const size_t offset = (size_t)(access->address - region->start);
    if (region->shadow_shift && (offset | access->size) % (1U << WORD_SHIFT))
        split_cells(region);

    const unsigned thread = cuemu_thread_number();
    unsigned kind = access->kind;
    if (clock->is_polling[thread]) {
        clock->is_polling[thread] = false;
        if (kind & ACCESS_ATOMIC || kind == (ACCESS_READ | ACCESS_VOLATILE)) {
            kind |= ACCESS_ATOMIC;
            clock->acquired[thread] = ++races_now;
        }
    }
    const struct touch now = touch_of(thread, kind, access);

    bool is_initialised = false; // in any part: a struct has padding
    struct cell *cell = (struct cell *)region->shadow + (offset >> region->shadow_shift);
    for (const struct cell *end = cell + (access->size >> region->shadow_shift); cell < end;
         ++cell) {
        is_initialised |= cell->write.time >= clock->block;
        if (kind & ACCESS_WRITE) {
            if (MAX(cell->write.time, cell->reads[0].time) >= clock->barrier)
                check_write(clock, cell,
                            (struct suspicion){ .region = region, .offset = offset, .touch = now },
                            access->size);
            cell->write = now;
        } else {
            if (conflicts(clock, cell->write, now))
                report_race((struct suspicion){ region, offset, now, cell->write });
            note_read(clock, cell, now);
        }
    }
    const bool reads = !(kind & ACCESS_WRITE) || kind & ACCESS_UPDATE;
    if (reads && !is_initialised && !clock->uninitialised.region)
        clock->uninitialised =
                (struct suspicion){ .region = region, .offset = offset, .touch = now };
}

// Most accesses are plain ones, of whole words that nobody has written since the last barrier.
void races_check(struct region *region, const struct access *access)
{
    const struct clock *clock = clock_of_worker;
    const size_t offset = (size_t)(access->address - region->start);
    const unsigned thread = cuemu_thread_number();
    struct cell *cell = (struct cell *)region->shadow + (offset >> WORD_SHIFT);
    const struct touch now = touch_of(thread, access->kind, access);
    const bool is_usual = access->size == 1U << WORD_SHIFT && offset % (1U << WORD_SHIFT) == 0
            && region->shadow_shift && !clock->overwrite.region && !clock->is_polling[thread]
            && cell->write.time < clock->barrier;
    if (is_usual && access->kind == ACCESS_WRITE && cell->reads[0].time < clock->barrier) {
        cell->write = now;
    } else if (is_usual && access->kind == ACCESS_READ && cell->write.time >= clock->block) {
        note_read(clock, cell, now);
        const struct touch *other = &cell->reads[1];
        const unsigned warp = thread / CUEMU_WARP_SIZE;
        if (other->time == races_now && other->thread != thread && other->kind == ACCESS_READ)
            region->settled[offset >> WORD_SHIFT] =
                    races_settled_for(other->thread / CUEMU_WARP_SIZE == warp ? warp : ANY_WARP);
    } else {
        check_in_full(region, access);
    }
}
