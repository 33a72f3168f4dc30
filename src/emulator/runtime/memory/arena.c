// Divides the isolated range into allocations. Sizes are rounded up to one of eight classes for
// each power of two, and a freed block waits for the next allocation of its class. What is rounded
// up and never touched takes no memory.

#include "memory/arena.h"

#include "base/report.h"
#include "memory/isolation.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

enum {
    GRANULE = 512,
    STEP_BITS = 3,
    CLASS_COUNT = 64 << STEP_BITS,
    MOST_RESIDENT = 256 << 20 // of freed blocks; the pages of any more go back to the system
};

// The free lists are kept outside the isolated range, since the host cannot access that.
struct free_block
{
    char *start;
    bool is_resident;
    struct free_block *next;
};

struct size_class
{
    size_t size;
    struct free_block **blocks;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct free_block *free_blocks[CLASS_COUNT];
static size_t resident_size;

static struct size_class class_of(size_t size)
{
    const size_t granules = howmany(size, GRANULE);
    const int shift = MAX(63 - __builtin_clzl(granules) - STEP_BITS, 0);
    const size_t steps = howmany(granules, (size_t)1 << shift);
    return (struct size_class){ (steps << shift) * GRANULE,
                                &free_blocks[((size_t)shift << STEP_BITS) + steps] };
}

void *cuemu_arena_allocate(size_t size)
{
    const struct size_class class = class_of(size);
    pthread_mutex_lock(&lock);
    struct free_block *block = *class.blocks;
    if (block) {
        *class.blocks = block->next;
        resident_size -= block->is_resident ? class.size : 0;
    }
    pthread_mutex_unlock(&lock);
    void *memory = block ? block->start : cuemu_isolation_extend(class.size);
    free(block);
    return memory;
}

static void release_pages(char *start, size_t size)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t head = -(uintptr_t)start % page;
    if (size >= head + page)
        madvise(start + head, (size - head) / page * page, MADV_DONTNEED);
}

void cuemu_arena_free(void *memory, size_t size)
{
    const struct size_class class = class_of(size);
    struct free_block *block = cuemu_allocated(malloc(sizeof *block));
    pthread_mutex_lock(&lock);
    *block = (struct free_block){ memory, resident_size + class.size <= MOST_RESIDENT,
                                  *class.blocks };
    *class.blocks = block;
    if (block->is_resident)
        resident_size += class.size;
    else
        release_pages(memory, class.size);
    pthread_mutex_unlock(&lock);
}
