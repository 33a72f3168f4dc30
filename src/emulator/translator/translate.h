#ifndef CUEMU_TRANSLATOR_TRANSLATE_H
#define CUEMU_TRANSLATOR_TRANSLATE_H

#include <stdbool.h>
#include <stdio.h>

// One side of a .cu file: preprocessed with __CUDA_ARCH__ for the device, or without for the host.
struct translation
{
    const char *text;
    size_t size;
    FILE *symbols; // where the device's side lists its names for the joiner; NULL for the host's
    FILE *splits; // where it says which kernels it has split; NULL to leave all on fibers
    const char *rejected; // the compiler's errors about an earlier try at splitting, or NULL
    size_t rejected_size;
    bool is_separable;
    bool is_for_lowering; // which gives device code its meaning, so that only syntax changes here
    bool keeps_expressions; // as they are written, with the CPU's meaning
};

// Writes C++ to output and diagnostics to messages. Returns false after an error.
bool translate(const struct translation *input, FILE *output, FILE *messages);

#endif
