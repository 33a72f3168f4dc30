// The heap of a kernel's malloc and new. It is device memory, of which the arena hands out no
// small blocks, so those are cut from slabs.

#include "memory/heap.h"

#include "base/hooks.h"
#include "base/status.h"
#include "memory/arena.h"
#include "memory/isolation.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { DEFAULT_LIMIT = 8 << 20, STEP = 32, LARGEST_SMALL = 512, SLAB = 64 * 1024 };

struct header
{
    _Alignas(16) size_t size;
    struct header *next_free;
};

static _Atomic size_t limit = DEFAULT_LIMIT, used;
static atomic_bool is_in_use;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct header *free_blocks[LARGEST_SMALL / STEP + 1];

static size_t steps_for(size_t size)
{
    return (sizeof(struct header) + size + STEP - 1) / STEP;
}

static struct header *take_small_block(size_t steps)
{
    static char *slab;
    static size_t left;
    pthread_mutex_lock(&lock);
    struct header *block = free_blocks[steps];
    if (block) {
        free_blocks[steps] = block->next_free;
    } else {
        if (left < steps * STEP)
            left = (slab = cuemu_arena_allocate(SLAB)) ? SLAB : 0;
        if (left)
            block = (struct header *)(slab + (left -= steps * STEP));
    }
    pthread_mutex_unlock(&lock);
    return block;
}

static struct header *take_block(size_t size)
{
    if (!cuemu_isolated_range().size)
        return malloc(sizeof(struct header) + size);
    return steps_for(size) * STEP <= LARGEST_SMALL ? take_small_block(steps_for(size))
                                                   : cuemu_arena_allocate(steps_for(size) * STEP);
}

static void return_block(struct header *block)
{
    const size_t steps = steps_for(block->size);
    if (!cuemu_is_isolated(block)) {
        free(block);
    } else if (steps * STEP > LARGEST_SMALL) {
        cuemu_arena_free(block, steps * STEP);
    } else {
        pthread_mutex_lock(&lock);
        block->next_free = free_blocks[steps];
        free_blocks[steps] = block;
        pthread_mutex_unlock(&lock);
    }
}

static void *allocate(size_t size)
{
    if (cuemu_hooks)
        return cuemu_hooks->allocate_on_heap(size);
    struct header *header = take_block(size);
    if (!header)
        return NULL;
    header->size = size;
    return header + 1;
}

void *cuemu_malloc(size_t size)
{
    is_in_use = true;
    for (size_t before = used; size <= limit - before;) {
        if (!atomic_compare_exchange_weak(&used, &before, before + size))
            continue;
        void *memory = allocate(size);
        used -= memory ? 0 : size;
        return memory;
    }
    return NULL;
}

void cuemu_free(void *memory)
{
    if (memory && cuemu_hooks) {
        used -= cuemu_hooks->free_on_heap(memory);
    } else if (memory) {
        struct header *header = (struct header *)memory - 1;
        used -= header->size;
        return_block(header);
    }
}

size_t cuemu_heap_limit(void)
{
    return limit;
}

cudaError_t cuemu_heap_set_limit(size_t size)
{
    CUEMU_REQUIRE(!is_in_use, cudaErrorInvalidValue);
    limit = size;
    return cudaSuccess;
}

void cuemu_heap_reset(void)
{
    limit = DEFAULT_LIMIT;
    used = 0;
    is_in_use = false;
}
