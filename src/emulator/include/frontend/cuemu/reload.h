// What the runtime does for src/live/emulated, which replaces the code of kernels. C.

#ifndef CUEMU_RELOAD_H
#define CUEMU_RELOAD_H

#include <stdint.h>

#pragma GCC visibility push(default)

// Has the function called once, while no grid runs, before the next that the host has launched.
void cuemu_before_next_grid(void (*function)(void));
// For that function to call. The list has pairs of a function pointer's value and of the code that
// it now stands for, and then a zero.
void cuemu_set_translations(const uint64_t *pairs);
// Live device code asks this before each call through a pointer.
const void *cuemu_current_function(const void *pointer);

#pragma GCC visibility pop

#endif
