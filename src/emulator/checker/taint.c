// Reads of uninitialised shared memory whose values are then dropped, as in a reduction whose first
// warp loads a slot for every lane. Such a read taints its thread, and is a finding only once a
// tainted thread has an effect: it writes global memory, votes, prints or faults.
//
// The checker sees no registers, so a thread is tainted as a whole. A shuffle propagates the taint
// to the lane that takes the value, and a write of shared memory to whichever thread reads it. A
// thread is clean again if the first value that it shuffles is the identity of a reduction, or at a
// barrier after it has passed its value on. The uninitialised bytes are filled with a pattern that
// is no identity.

#include "checker.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PLACES = 128, PATTERN = 0x7ffa7ffb }; // a NaN of any width, and a large integer

struct taint
{
    struct undefined_read read; // its region is null if the thread is clean
    bool is_passed_on;
};

static CUEMU_THREAD_LOCAL struct taints
{
    struct taint of_threads[CUEMU_MAX_THREADS];
    struct taint offered[CUEMU_MAX_THREADS]; // in the last collective
    struct place
    {
        struct cuemu_range range;
        struct undefined_read read;
    } places[MOST_PLACES];
    unsigned place_count;
} * taints;

CUEMU_THREAD_LOCAL bool block_has_taint;

void taint_begin_block(void)
{
    if (block_has_taint)
        memset(taints, 0, sizeof *taints);
    block_has_taint = false;
}

static void add(struct undefined_read read)
{
    struct taint *own = &taints->of_threads[cuemu_thread_number()];
    if (!own->read.region)
        own->read = read;
    own->is_passed_on = false;
}

void taint_thread(struct undefined_read read, size_t size)
{
    if (!taints)
        taints = cuemu_allocated(calloc(1, sizeof *taints));
    block_has_taint = true;
    add(read);
    for (char *byte = (char *)read.address; byte < read.address + size; ++byte)
        *byte = (char)(PATTERN >> (uintptr_t)byte % WORD * 8);
}

struct undefined_read taint_take(void)
{
    if (!block_has_taint)
        return (struct undefined_read){ 0 };
    struct taint *own = &taints->of_threads[cuemu_thread_number()];
    const struct undefined_read read = own->read;
    own->read.region = NULL;
    return read;
}

bool taint_follow(const struct region *region, const struct access *access)
{
    struct taint *own = &taints->of_threads[cuemu_thread_number()];
    const struct cuemu_range range = { (uintptr_t)access->address, access->size };
    const bool is_write = access->kind & ACCESS_WRITE;
    if (region->kind != REGION_SHARED)
        return is_write && own->read.region;
    for (unsigned i = taints->place_count; i-- > 0;) {
        struct place *it = &taints->places[i];
        if (range.start >= it->range.start + it->range.size
            || it->range.start >= range.start + range.size)
            continue;
        if (!is_write || access->kind & ACCESS_UPDATE)
            add(it->read);
        else
            *it = taints->places[--taints->place_count];
    }
    if (!is_write || !own->read.region)
        return false;
    if (taints->place_count == MOST_PLACES || access->kind & ACCESS_ATOMIC)
        return true;
    taints->places[taints->place_count++] = (struct place){ range, own->read };
    own->is_passed_on = true;
    return false;
}

void taint_pass_barrier(void)
{
    for (unsigned thread = 0; block_has_taint && thread < CUEMU_MAX_THREADS; ++thread) {
        if (taints->of_threads[thread].is_passed_on)
            taints->of_threads[thread] = (struct taint){ 0 };
    }
}

void taint_pass_collective(unsigned warp, unsigned members)
{
    for (unsigned lane = 0; block_has_taint && lane < CUEMU_WARP_SIZE; ++lane) {
        const unsigned thread = warp * CUEMU_WARP_SIZE + lane;
        if (members >> lane & 1)
            taints->offered[thread] = taints->of_threads[thread];
    }
}

// Whether a value is the identity of a sum, product, minimum, maximum or logical operation, as an
// int, a float or a double.
static bool is_identity(uint64_t bits)
{
    static const uint64_t magnitudes[] = {
        0,          1,         INT32_MAX,          0x3f800000,         0x7f7fffff,
        0x7f800000, INT64_MAX, 0x3ff0000000000000, 0x7fefffffffffffff, 0x7ff0000000000000
    };
    bits &= bits >> 32 ? INT64_MAX : INT32_MAX;
    size_t i = 0;
    while (i < sizeof magnitudes / sizeof *magnitudes && magnitudes[i] != bits)
        ++i;
    return i < sizeof magnitudes / sizeof *magnitudes;
}

static bool was_dropped(const struct taint *offered, uint64_t value)
{
    return !offered->is_passed_on && is_identity(value);
}

void cuemu_checker_takes_value(const struct cuemu_exchange *exchange, unsigned lane)
{
    if (!block_has_taint)
        return;
    const unsigned thread = cuemu_thread_number();
    const struct taint *offered = &taints->offered[thread - exchange->lane];
    struct taint *own = &taints->of_threads[thread];
    if (was_dropped(own, exchange->values[exchange->lane]))
        own->read.region = NULL;
    if (exchange->members >> lane & 1 && offered[lane].read.region
        && !was_dropped(&offered[lane], exchange->values[lane]))
        add(offered[lane].read);
    own->is_passed_on = true;
}
