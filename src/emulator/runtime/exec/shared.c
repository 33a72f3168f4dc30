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

enum { DYNAMIC_ALIGNMENT = 1024, STATIC_ALIGNMENT = 128, WINDOW_STEP = 1024, SLACK = 512 };

CUEMU_THREAD_LOCAL char *cuemu_dynamic_variable;
CUEMU_THREAD_LOCAL struct cuemu_shared_variable *cuemu_shared_variables;

static void *allocate(size_t size, size_t alignment, const char *name)
{
    char *start = cuemu_hooks && cuemu_thread.on_device
            ? cuemu_hooks->allocate_shared(size, alignment, name)
            : cuemu_allocated(cuemu_heap_allocate(size, alignment));
    struct cuemu_shared_variable *added = cuemu_allocated(malloc(sizeof *added));
    const size_t window =
            (cuemu_shared_variables ? cuemu_shared_variables->offset + cuemu_shared_variables->size
                                    : 0)
                    / WINDOW_STEP
            + 2;
    *added = (struct cuemu_shared_variable){
        start, size, (uint32_t)(window * WINDOW_STEP + (uintptr_t)start % WINDOW_STEP),
        cuemu_shared_variables
    };
    cuemu_shared_variables = added;
    return start;
}

bool cuemu_is_shared(const void *address)
{
    const struct cuemu_shared_variable *it = cuemu_shared_variables;
    while (it && (uintptr_t)address - (uintptr_t)it->start >= it->size)
        it = it->next;
    return it;
}

// A GPU's block has one stretch of shared memory, so a small overrun stays within it.
struct cuemu_range cuemu_shared_range_at(const void *address)
{
    const struct cuemu_shared_variable *it = cuemu_shared_variables;
    while (it && (uintptr_t)address - (uintptr_t)it->start >= it->size + SLACK)
        it = it->next;
    return (struct cuemu_range){ it ? (uintptr_t)it->start : 0, it ? it->size + SLACK - 1 : 0 };
}

uint32_t cuemu_shared_offset(const void *address)
{
    const struct cuemu_shared_variable *it = cuemu_shared_variables;
    while (it && (uintptr_t)address - (uintptr_t)it->start > it->size)
        it = it->next;
    return it ? it->offset + (uint32_t)((const char *)address - it->start) : 0;
}

void *cuemu_shared_address(uint32_t offset, struct cuemu_site site)
{
    const struct cuemu_shared_variable *it = cuemu_shared_variables;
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
    if (!cuemu_dynamic_variable)
        cuemu_dynamic_variable = allocate(CUEMU_SHARED_LIMIT, DYNAMIC_ALIGNMENT, NULL);
    return cuemu_dynamic_variable;
}

void cuemu_size_dynamic_shared(size_t size)
{
    if (!cuemu_under_asan() && !cuemu_under_valgrind())
        return;
    cuemu_tools_forbid(cuemu_dynamic_shared(), CUEMU_SHARED_LIMIT);
    cuemu_tools_allow(cuemu_dynamic_shared(), size);
}
