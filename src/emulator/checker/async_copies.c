// cp.async. The emulator copies at once, but on a GPU the bytes arrive at any time until the thread
// that asked for them waits. So they are marked as in flight, and count as written at the wait.

#include "checker.h"

#include <stdlib.h>
#include <string.h>

struct copy
{
    struct access write;
    unsigned group;
};

// A thread's copies that it has not waited for, the oldest first.
struct copies
{
    struct copy *items;
    size_t count, capacity;
    unsigned open_group;
    access_record block;
};

static struct copies *copies_of_thread(void)
{
    static CUEMU_THREAD_LOCAL struct copies *all;
    if (!all)
        all = cuemu_allocated(calloc(CUEMU_MAX_THREADS, sizeof *all));
    struct copies *own = &all[cuemu_thread_number()];
    if (own->block != worker.of_shared.block_start)
        own->count = own->open_group = 0;
    own->block = worker.of_shared.block_start;
    return own;
}

// Returns null for a copy that is out of bounds, which has been reported.
static struct region *mark(const struct access *write, bool is_in_flight)
{
    struct region *region = regions_find(write->address).region;
    if (!region || write->address < region->start
        || write->address + write->size > region->start + region->size)
        return NULL;
    const struct shadow *shadow = shadow_of(region);
    const size_t first = (uintptr_t)write->address / WORD - shadow->first_word;
    for (size_t word = first; word < first + write->size / WORD; ++word) {
        shadow->written[word] = is_in_flight ? WHOLE_WORD | IN_FLIGHT : WHOLE_WORD;
        // The note sends the copying thread's own read down the slow path too.
        shadow->cells[word].write |= is_in_flight ? NOTE_COMPLEX : 0;
    }
    return region;
}

void cuemu_checker_copies_async(const void *to, size_t size)
{
    struct copies *own = copies_of_thread();
    if (own->count == own->capacity) {
        own->capacity = 2 * own->capacity + 4;
        own->items = cuemu_allocated(reallocarray(own->items, own->capacity, sizeof *own->items));
    }
    const struct access write = { to, size, __builtin_return_address(0), ACCESS_WRITE };
    own->items[own->count++] = (struct copy){ write, own->open_group };
    mark(&write, true);
}

void cuemu_checker_commits_copies(void)
{
    ++copies_of_thread()->open_group;
}

void cuemu_checker_awaits_copies(unsigned pending_groups)
{
    struct copies *own = copies_of_thread();
    size_t done = 0;
    for (; done < own->count && own->open_group - own->items[done].group > pending_groups; ++done) {
        struct region *region = mark(&own->items[done].write, false);
        if (region)
            races_check(region, &own->items[done].write);
    }
    own->count -= done;
    if (done)
        memmove(own->items, own->items + done, own->count * sizeof *own->items);
}

// From here on the mbarrier orders the copies, as it does any other write.
void cuemu_checker_hands_over_copies(void)
{
    struct copies *own = copies_of_thread();
    while (own->count)
        mark(&own->items[--own->count].write, false);
}
