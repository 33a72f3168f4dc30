#ifndef CUEMU_TRANSLATOR_TRANSLATE_H
#define CUEMU_TRANSLATOR_TRANSLATE_H

#include <stdbool.h>
#include <stdio.h>

// A .cu file, preprocessed with __CUDA_ARCH__ and without.
struct translation
{
    const char *device_text, *host_text;
    size_t device_size, host_size;
    bool is_separable;
};

// Writes C++ to output and diagnostics to messages. Returns false after an error.
bool translate(const struct translation *input, FILE *output, FILE *messages);

#endif
