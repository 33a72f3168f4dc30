#ifndef CUEMU_TRANSLATOR_TRANSLATE_H
#define CUEMU_TRANSLATOR_TRANSLATE_H

#include <stdbool.h>
#include <stdio.h>

// One pass over a .cu file: preprocessed with __CUDA_ARCH__ for the device, or without for the
// host.
struct translation
{
    const char *text;
    size_t size;
    FILE *symbols; // where the device pass lists its names for the joiner; NULL in the host pass
    bool is_separable;
    bool keeps_unused; // so that the headers come out the same, whatever follows them
};

// Writes C++ to output and diagnostics to messages. Returns false after an error.
bool translate(const struct translation *input, FILE *output, FILE *messages);

#endif
