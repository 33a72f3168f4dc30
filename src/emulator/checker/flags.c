// Tells flags and locks from data. An access that counts as atomic does not race with a volatile or
// an atomic one, and may release or acquire.
//
// In global memory, volatile counts as a relaxed atomic, and a flag needs a fence before it. In
// shared memory, warp-synchronous code uses volatile too. So there a read counts as a poll only in
// a spin loop, and acquires only if the last write was a flag's. In either memory, an accumulation
// such as "sums[t] += sums[t + step]" is a plain write, volatile or not.

#include "checker.h"

#include <stdlib.h>

// What a thread has done lately. looped and has_read count only if they are after the last barrier.
struct history
{
    access_record looped, has_read; // when it last went round a spin loop, and read a volatile
    const char *reads[2]; // the last two volatile words that it read since its last volatile write
    access_record swapped;
    const char *lock; // the word that it last swapped, or updated after a fence
};

static struct history *history_of_thread(void)
{
    static CUEMU_THREAD_LOCAL struct history *all;
    if (!all)
        all = cuemu_allocated(calloc(CUEMU_MAX_THREADS, sizeof *all));
    return &all[cuemu_thread_number()];
}

void flags_note_loop(void)
{
    struct history *history = history_of_thread();
    history->looped = worker.now;
    history->has_read = 0;
}

static bool is_in(const struct region *region, const char *address)
{
    return (uintptr_t)address - (uintptr_t)region->start < region->size;
}

static unsigned classify_volatile_read(struct history *history, const struct region *region,
                                       const char *address)
{
    if (history->has_read < clocks_barrier())
        history->reads[0] = history->reads[1] = NULL;
    if (history->reads[0] != address)
        history->reads[1] = history->reads[0];
    history->reads[0] = address;
    history->has_read = worker.now;
    if (region->kind != REGION_SHARED)
        clocks_poll(address);
    const bool is_poll = region->kind != REGION_SHARED || history->looped >= clocks_barrier();
    return is_poll ? ACCESS_STRONG : ACCESS_VOLATILE;
}

static unsigned classify_volatile_write(struct history *history, const struct region *region,
                                        const char *address)
{
    const bool has_read_it = history->has_read >= clocks_barrier()
            && (history->reads[0] == address || history->reads[1] == address);
    // A thread that has waited for its turn hands it on with a write of the same word.
    const bool is_sum = has_read_it
            && (history->looped < clocks_barrier()
                || (is_in(region, history->reads[0]) && is_in(region, history->reads[1])));
    history->looped = history->has_read = 0;
    if (clocks_fenced() >= clocks_barrier() || (!is_sum && region->kind != REGION_SHARED))
        return ACCESS_STRONG | ACCESS_WRITE;
    return is_sum ? ACCESS_WRITE : ACCESS_VOLATILE | ACCESS_WRITE;
}

unsigned flags_classify(const struct region *region, const struct access *access,
                        access_record last_write)
{
    if (access->kind == ACCESS_READ)
        return ACCESS_READ;
    struct history *history = history_of_thread();
    unsigned kind = access->kind;
    if (kind & ACCESS_ATOMIC && (kind & ACCESS_SWAP || clocks_fenced())) {
        history->lock = access->address;
        history->swapped = worker.now;
    } else if (!(kind & ACCESS_ATOMIC) && kind & ACCESS_WRITE && history->lock == access->address
               && history->swapped >= worker.of_shared.block_start) {
        history->lock = NULL;
        return ACCESS_ATOMIC | ACCESS_WRITE | ACCESS_SWAP;
    } else if (kind & ACCESS_VOLATILE) {
        kind = (kind & ACCESS_WRITE ? classify_volatile_write
                                    : classify_volatile_read)(history, region, access->address);
    }

    if (region->kind != REGION_SHARED || !(kind & ACCESS_ATOMIC)
        || last_write < worker.of_shared.ordered_below)
        return kind;
    const bool is_waiting = kind & ACCESS_SWAP || history->looped >= clocks_barrier();
    if ((is_waiting || clocks_fenced()) && entry_of(last_write).kind & ACCESS_STRONG
        && clocks_distance(last_write) != DISTANCE_ORDERED)
        clocks_follow(record_thread(last_write));
    return kind;
}

// Performs the release of a volatile flag or a plain unlock. An atomic function does its own, since
// only it knows its memory order.
void flags_publish(const struct region *region, const struct access *access, unsigned kind)
{
    if (region->kind == REGION_SHARED || access->kind & ACCESS_ATOMIC || !(kind & ACCESS_ATOMIC)
        || !(kind & ACCESS_WRITE))
        return;
    if (kind & ACCESS_SWAP)
        clocks_fence();
    clocks_release(access->address);
}
