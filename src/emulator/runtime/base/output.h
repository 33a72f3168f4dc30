#ifndef CUEMU_OUTPUT_H
#define CUEMU_OUTPUT_H

#include <stdatomic.h>

// A kernel has printed since the last reset, so the buffer's size is fixed.
extern atomic_bool cuemu_output_is_in_use;

// Writes out what kernels have printed.
void cuemu_output_flush(void);

#endif
