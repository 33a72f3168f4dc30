#ifndef CUEMU_OUTPUT_H
#define CUEMU_OUTPUT_H

// Writes out what kernels have printed.
void cuemu_output_flush(void);

#endif
