// The heap of a kernel's malloc and new.

#include "memory/heap.h"

#include "base/hooks.h"
#include "base/status.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { DEFAULT_LIMIT = 8 << 20 };

struct header
{
    _Alignas(16) size_t size;
};

static _Atomic size_t limit = DEFAULT_LIMIT, used;
static atomic_bool is_in_use;

static void *allocate(size_t size)
{
    if (cuemu_hooks)
        return cuemu_hooks->allocate_on_heap(size);
    struct header *header = malloc(sizeof *header + size);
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
        free(header);
    }
}

bool cuemu_heap_is_in_use(void)
{
    return is_in_use;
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
