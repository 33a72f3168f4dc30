// Shared memory belongs to a thread of the system, which runs one block at a time. It comes from
// the heap, where AddressSanitizer and Valgrind see its bounds, and lasts as long as the thread.

#include "exec/shared.h"

#include "memory/allocation.h"
#include "base/hardware.h"
#include "base/hooks.h"
#include "base/report.h"
#include "base/tools.h"

#include <cuemu/grids.h>

#include <stdlib.h>

enum { DYNAMIC_ALIGNMENT = 1024, STATIC_ALIGNMENT = 128, WINDOW_STEP = 1024 };

static CUEMU_THREAD_LOCAL char *dynamic;
static CUEMU_THREAD_LOCAL struct variable
{
    char *start;
    size_t size;
    uint32_t offset; // in PTX's space, where it is aligned alike and has a gap on both sides
    struct variable *next;
} * variables;

static void *allocate(size_t size, size_t alignment, const char *name)
{
    char *start = cuemu_hooks && cuemu_thread.on_device
            ? cuemu_hooks->allocate_shared(size, alignment, name)
            : cuemu_allocated(cuemu_heap_allocate(size, alignment));
    struct variable *added = cuemu_allocated(malloc(sizeof *added));
    const size_t window = (variables ? variables->offset + variables->size : 0) / WINDOW_STEP + 2;
    *added = (struct variable){ start, size,
                                (uint32_t)(window * WINDOW_STEP + (uintptr_t)start % WINDOW_STEP),
                                variables };
    variables = added;
    return start;
}

bool cuemu_is_shared(const void *address)
{
    const struct variable *it = variables;
    while (it && (uintptr_t)address - (uintptr_t)it->start >= it->size)
        it = it->next;
    return it;
}

uint32_t cuemu_shared_offset(const void *address)
{
    const struct variable *it = variables;
    while (it && (uintptr_t)address - (uintptr_t)it->start > it->size)
        it = it->next;
    return it ? it->offset + (uint32_t)((const char *)address - it->start) : 0;
}

void *cuemu_shared_address(uint32_t offset, struct cuemu_site site)
{
    const struct variable *it = variables;
    while (it && offset - it->offset > it->size)
        it = it->next;
    if (!it)
        cuemu_trap(cudaErrorIllegalAddress, site, "this address is not in shared memory");
    return it->start + (offset - it->offset);
}

void *cuemu_static_shared(size_t size, size_t alignment, const char *name)
{
    return allocate(size, alignment > STATIC_ALIGNMENT ? alignment : STATIC_ALIGNMENT, name);
}

void *cuemu_dynamic_shared(void)
{
    if (!dynamic)
        dynamic = allocate(CUEMU_SHARED_LIMIT, DYNAMIC_ALIGNMENT, NULL);
    return dynamic;
}

void cuemu_size_dynamic_shared(size_t size)
{
    if (!cuemu_under_asan() && !cuemu_under_valgrind())
        return;
    cuemu_tools_forbid(cuemu_dynamic_shared(), CUEMU_SHARED_LIMIT);
    cuemu_tools_allow(cuemu_dynamic_shared(), size);
}
