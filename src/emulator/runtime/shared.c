// Shared memory belongs to a thread of the system, which runs one block at a time. It comes from
// the heap, where AddressSanitizer and Valgrind see its bounds, and lasts as long as the thread.

#include "shared.h"

#include "allocation.h"
#include "device.h"
#include "hooks.h"
#include "report.h"
#include "tools.h"

enum { DYNAMIC_ALIGNMENT = 1024, STATIC_ALIGNMENT = 128 };

static CUEMU_THREAD_LOCAL char *dynamic;

static void *allocate(size_t size, size_t alignment, const char *name)
{
    return cuemu_hooks && cuemu_worker ? cuemu_hooks->allocate_shared(size, alignment, name)
                                       : cuemu_allocated(cuemu_heap_allocate(size, alignment));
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
