#ifndef CUEMU_CONTEXT_H
#define CUEMU_CONTEXT_H

#include <cuemu/abi.h>

#ifdef __cplusplus
extern "C" {
#endif

// Boost.Context's two primitives, which newer versions give to C++ alone.
void *cuemu_context_make(void *stack_top, size_t size, void (*entry)(struct cuemu_transfer));
struct cuemu_transfer cuemu_context_jump(void *to, void **slot);

#ifdef __cplusplus
}
#endif

#endif
