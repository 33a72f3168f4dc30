// Release and acquire on flags in global memory. A thread's knowledge is a set of spans of time
// whose accesses happen before it. A release joins that set into the flag's, and an acquire joins
// the flag's into the thread's. When a set has too many spans, the closest are merged, which can
// hide a race but never invents one.

#include "checker.h"

#include <sched.h>
#include <string.h>
#include <sys/param.h>

enum { SLOT_COUNT = 4093 };

static struct slot
{
    atomic_flag is_locked;
    _Atomic access_record latest;
    const void *flag; // null if several flags hash to this slot
    struct knowledge knowledge;
} slots[SLOT_COUNT];

// The counter of grid.sync(). A block that is slow to leave one round must not acquire what the
// other blocks have released for the next.
static struct
{
    const char *address;
    unsigned blocks, arrived;
    struct slot slot;
    struct knowledge of_last_round;
} grid_barrier;

bool knowledge_has(const struct knowledge *knowledge, access_record it)
{
    unsigned i = 0;
    while (i < knowledge->count && it >= knowledge->spans[i].to)
        ++i;
    return i < knowledge->count && it >= knowledge->spans[i].from;
}

static void close_smallest_gap(struct span *spans, unsigned count)
{
    unsigned before = 0;
    for (unsigned i = 1; i + 1 < count; ++i) {
        if (spans[i + 1].from - spans[i].to < spans[before + 1].from - spans[before].to)
            before = i;
    }
    spans[before + 1].from = spans[before].from;
    memmove(spans + before, spans + before + 1, (count - before - 1) * sizeof *spans);
}

void knowledge_join(struct knowledge *into, const struct span *spans, unsigned count)
{
    struct span merged[2 * MOST_SPANS];
    unsigned size = 0;
    for (unsigned i = 0, j = 0; i < into->count || j < count;) {
        const bool is_own_next =
                j == count || (i < into->count && into->spans[i].from < spans[j].from);
        const struct span next = is_own_next ? into->spans[i++] : spans[j++];
        if (size && next.from <= merged[size - 1].to)
            merged[size - 1].to = MAX(merged[size - 1].to, next.to);
        else
            merged[size++] = next;
    }
    for (; size > MOST_SPANS; --size)
        close_smallest_gap(merged, size);
    memcpy(into->spans, merged, size * sizeof *merged);
    into->count = size;
}

void releases_begin_grid(const void *barrier, dim3 size)
{
    grid_barrier.address = barrier;
    grid_barrier.blocks = size.x * size.y * size.z;
    grid_barrier.arrived = grid_barrier.of_last_round.count = grid_barrier.slot.knowledge.count = 0;
}

bool releases_is_grid_barrier(const void *flag)
{
    return grid_barrier.address
            && (uintptr_t)flag - (uintptr_t)grid_barrier.address < sizeof(uint64_t);
}

static struct slot *slot_of(const void *flag)
{
    return releases_is_grid_barrier(flag) ? &grid_barrier.slot
                                          : &slots[(uintptr_t)flag / WORD % SLOT_COUNT];
}

static bool is_stale(const struct slot *slot)
{
    return slot->latest < worker.of_global.ordered_below;
}

static void lock(struct slot *slot)
{
    while (atomic_flag_test_and_set(&slot->is_locked))
        sched_yield();
}

// A block may need several tries for its update, but has a barrier of its own between rounds.
static void arrive(void)
{
    static CUEMU_THREAD_LOCAL access_record last_arrival;
    if (last_arrival != worker.of_shared.ordered_below
        && ++grid_barrier.arrived % grid_barrier.blocks == 0)
        grid_barrier.of_last_round = grid_barrier.slot.knowledge;
    last_arrival = worker.of_shared.ordered_below;
}

void releases_add(const void *flag, const struct knowledge *const parts[], size_t count)
{
    struct slot *slot = slot_of(flag);
    lock(slot);
    if (is_stale(slot))
        slot->knowledge.count = 0;
    slot->flag = is_stale(slot) || slot->flag == flag ? flag : NULL;
    slot->latest = worker.now;
    for (size_t i = 0; i < count; ++i) {
        if (parts[i]->count)
            knowledge_join(&slot->knowledge, parts[i]->spans, parts[i]->count);
    }
    if (slot == &grid_barrier.slot)
        arrive();
    atomic_flag_clear(&slot->is_locked);
}

bool releases_take(const void *flag, struct knowledge *into)
{
    struct slot *slot = slot_of(flag);
    if (is_stale(slot))
        return false;
    lock(slot);
    const struct knowledge *left =
            slot == &grid_barrier.slot ? &grid_barrier.of_last_round : &slot->knowledge;
    const bool is_its = !slot->flag || slot->flag == flag;
    if (is_its)
        knowledge_join(into, left->spans, left->count);
    atomic_flag_clear(&slot->is_locked);
    return is_its;
}
