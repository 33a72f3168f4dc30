#ifndef CUEMU_CONTEXT_H
#define CUEMU_CONTEXT_H

#include <cuemu/abi.h>

#ifdef __cplusplus
extern "C" {
#endif

// Boost.Context's primitives, which newer versions give to C++ alone.
#pragma GCC visibility push(hidden)
extern void *(*const cuemu_context_make)(void *stack_top, size_t size,
                                         void (*entry)(struct cuemu_transfer));
extern struct cuemu_transfer (*const cuemu_context_jump)(void *to, void **slot);
// The same, but the other side first calls a function, and its own switch returns what that does.
extern struct cuemu_transfer (*const cuemu_context_call)(
        void *to, void **slot, struct cuemu_transfer (*function)(struct cuemu_transfer));
#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
