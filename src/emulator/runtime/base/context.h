#ifndef CUEMU_CONTEXT_H
#define CUEMU_CONTEXT_H

#include <cuemu/abi.h>

#ifdef __cplusplus
extern "C" {
#endif

// Boost.Context's two primitives, which newer versions give to C++ alone.
#pragma GCC visibility push(hidden)
extern void *(*const cuemu_context_make)(void *stack_top, size_t size,
                                         void (*entry)(struct cuemu_transfer));
extern struct cuemu_transfer (*const cuemu_context_jump)(void *to, void **slot);
#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
