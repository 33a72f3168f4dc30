// Tells flags and locks from data. An access that counts as atomic does not race with a volatile or
// an atomic one, and may pass on order.
//
// In global memory, volatile is as good as a relaxed atomic, and a flag needs a fence before it. In
// shared memory, volatile is also how old code counts on the lockstep of a warp. There a read is a
// poll only in a loop that may be waiting, and orders its thread only after a write of a flag. In
// neither is a sum a flag: "sums[t] += sums[t + step]" is a plain write, volatile or not.

#include "checker.h"

#include <stdlib.h>

// Each holds if its time is since the last barrier.
struct habits
{
    touch looped, has_read;
    const char
            *reads[2]; // its last two volatile reads of different words, since its last such write
    touch swapped;
    const char *lock; // that it last swapped, or updated after a fence
};

static struct habits *habits_of_thread(void)
{
    static CUEMU_THREAD_LOCAL struct habits *all;
    if (!all)
        all = cuemu_allocated(calloc(CUEMU_MAX_THREADS, sizeof *all));
    return &all[cuemu_thread_number()];
}

void flags_note_loop(void)
{
    struct habits *habits = habits_of_thread();
    habits->looped = present.now;
    habits->has_read = 0;
}

static bool is_in(const struct region *region, const char *address)
{
    return (uintptr_t)address - (uintptr_t)region->start < region->size;
}

static unsigned classify_volatile_read(struct habits *habits, const struct region *region,
                                       const char *address)
{
    if (habits->has_read < clocks_barrier())
        habits->reads[0] = habits->reads[1] = NULL;
    if (habits->reads[0] != address)
        habits->reads[1] = habits->reads[0];
    habits->reads[0] = address;
    habits->has_read = present.now;
    if (region->kind != REGION_SHARED)
        clocks_poll(address);
    const bool is_poll = region->kind != REGION_SHARED || habits->looped >= clocks_barrier();
    return is_poll ? ACCESS_CAREFUL : ACCESS_VOLATILE;
}

static unsigned classify_volatile_write(struct habits *habits, const struct region *region,
                                        const char *address)
{
    const bool has_read_it = habits->has_read >= clocks_barrier()
            && (habits->reads[0] == address || habits->reads[1] == address);
    // A thread that has waited for its turn hands it on with a write of the same word.
    const bool is_sum = has_read_it
            && (habits->looped < clocks_barrier()
                || (is_in(region, habits->reads[0]) && is_in(region, habits->reads[1])));
    habits->looped = habits->has_read = 0;
    if (clocks_fenced() >= clocks_barrier() || (!is_sum && region->kind != REGION_SHARED))
        return ACCESS_CAREFUL | ACCESS_WRITE;
    return is_sum ? ACCESS_WRITE : ACCESS_VOLATILE | ACCESS_WRITE;
}

unsigned flags_classify(const struct region *region, const struct access *access, touch last_write)
{
    if (access->kind == ACCESS_READ)
        return ACCESS_READ;
    struct habits *habits = habits_of_thread();
    unsigned kind = access->kind;
    if (kind & ACCESS_ATOMIC && (kind & ACCESS_SWAP || clocks_fenced())) {
        habits->lock = access->address;
        habits->swapped = present.now;
    } else if (!(kind & ACCESS_ATOMIC) && kind & ACCESS_WRITE && habits->lock == access->address
               && habits->swapped >= present.of_shared.birth) {
        habits->lock = NULL;
        return ACCESS_ATOMIC | ACCESS_WRITE | ACCESS_SWAP;
    } else if (kind & ACCESS_VOLATILE) {
        kind = (kind & ACCESS_WRITE ? classify_volatile_write
                                    : classify_volatile_read)(habits, region, access->address);
    }

    if (region->kind != REGION_SHARED || !(kind & ACCESS_ATOMIC)
        || last_write < present.of_shared.floor)
        return kind;
    const bool is_waiting = kind & ACCESS_SWAP || habits->looped >= clocks_barrier();
    if ((is_waiting || clocks_fenced()) && entry_of(last_write).kind & ACCESS_CAREFUL
        && clocks_distance(last_write) != DISTANCE_ORDERED)
        clocks_follow(touch_thread(last_write));
    return kind;
}

// An atomic function does this for itself, as only it knows its order.
void flags_publish(const struct region *region, const struct access *access, unsigned kind)
{
    if (region->kind == REGION_SHARED || access->kind & ACCESS_ATOMIC || !(kind & ACCESS_ATOMIC)
        || !(kind & ACCESS_WRITE))
        return;
    if (kind & ACCESS_SWAP)
        clocks_fence();
    clocks_release(access->address);
}
