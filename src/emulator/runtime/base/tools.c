// The runtime is built once, without instrumentation, and finds the tools as it runs.

#include "base/tools.h"

#include "base/hooks.h"

// The header comes with Valgrind itself.
#if __has_include(<valgrind/memcheck.h>)
#  include <valgrind/memcheck.h>
#else
#  define RUNNING_ON_VALGRIND 0
#  define VALGRIND_MAKE_MEM_NOACCESS(memory, size) 0
#  define VALGRIND_MAKE_MEM_UNDEFINED(memory, size) 0
#  define VALGRIND_STACK_REGISTER(lowest, highest) ((void)(lowest), (highest))
#endif

// NOLINTBEGIN(bugprone-reserved-identifier)
__attribute__((weak)) void __asan_poison_memory_region(const volatile void *, size_t);
__attribute__((weak)) void __asan_unpoison_memory_region(const volatile void *, size_t);
__attribute__((weak)) void __sanitizer_start_switch_fiber(void **, const void *, size_t);
__attribute__((weak)) void __sanitizer_finish_switch_fiber(void *, const void **, size_t *);
// NOLINTEND(bugprone-reserved-identifier)

const struct cuemu_hooks *cuemu_hooks; // the checker sets it

bool cuemu_under_asan(void)
{
    return __sanitizer_start_switch_fiber;
}

bool cuemu_under_valgrind(void)
{
    return RUNNING_ON_VALGRIND;
}

void cuemu_tools_forbid(void *memory, size_t size)
{
    if (cuemu_under_asan())
        __asan_poison_memory_region(memory, size);
    (void)VALGRIND_MAKE_MEM_NOACCESS(memory, size);
}

void cuemu_tools_allow(void *memory, size_t size)
{
    if (cuemu_under_asan())
        __asan_unpoison_memory_region(memory, size);
    (void)VALGRIND_MAKE_MEM_UNDEFINED(memory, size);
}

void cuemu_tools_add_stack(char *lowest, size_t size)
{
    (void)VALGRIND_STACK_REGISTER(lowest, lowest + size);
}

void cuemu_asan_leave_stack(void **fake_stack, const void *to_lowest, size_t to_size)
{
    __sanitizer_start_switch_fiber(fake_stack, to_lowest, to_size);
}

void cuemu_asan_enter_stack(void *fake_stack, const void **from_lowest, size_t *from_size)
{
    __sanitizer_finish_switch_fiber(fake_stack, from_lowest, from_size);
}
