#ifndef CUEMU_TRANSLATOR_SPLIT_H
#define CUEMU_TRANSLATOR_SPLIT_H

#include "../outline.h"

// Writes the device's text with its edits. The class of each kernel that can be split gets the
// member __cuemu_run_block. The report gets a line for each kernel that waits.
void write_with_split_kernels(const struct outline *device, bool is_separable, FILE *output,
                              FILE *report);

#endif
