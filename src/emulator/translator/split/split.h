#ifndef CUEMU_TRANSLATOR_SPLIT_H
#define CUEMU_TRANSLATOR_SPLIT_H

#include "../outline.h"
#include "../translate.h"

// Writes the device's text with its edits. The class of each kernel that can be split gets the
// member __cuemu_run_block. The report gets a line for each kernel that waits.
void write_with_split_kernels(const struct outline *device, const struct translation *input,
                              FILE *output);

#endif
