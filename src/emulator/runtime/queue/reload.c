// The moment at which a cuda_live program changes over to new kernels.

#include "queue/reload.h"

#include <cuemu/reload.h>

#include <stdatomic.h>
#include <stddef.h>

static void (*_Atomic pending)(void);
static const uint64_t *translations;

void cuemu_before_next_grid(void (*function)(void))
{
    pending = function;
}

void cuemu_take_reloaded_code(void)
{
    void (*function)(void) = pending ? atomic_exchange(&pending, NULL) : NULL;
    if (function)
        function();
}

void cuemu_set_translations(const uint64_t *pairs)
{
    translations = pairs;
}

const void *cuemu_current_function(const void *pointer)
{
    for (const uint64_t *pair = translations; pair && *pair; pair += 2) {
        if (*pair == (uintptr_t)pointer)
            return (const void *)pair[1]; // NOLINT(performance-no-int-to-ptr)
    }
    return pointer;
}
