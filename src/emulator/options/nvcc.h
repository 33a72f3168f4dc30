#ifndef CUEMU_OPTIONS_NVCC_H
#define CUEMU_OPTIONS_NVCC_H

#include "words.h"

// What nvcc's options mean to an emulated build.
struct nvcc
{
    struct words flags; // for the compiler
    struct words files; // the options files that were read
    int architecture; // the lowest that was named, as in __CUDA_ARCH__, or 0
    const char *fmad, *ftz, *rdc; // "true", "false", or NULL if not given
    bool is_fast_math;
};

// Reads a command line, between NVCC_PREPEND_FLAGS and NVCC_APPEND_FLAGS.
void nvcc_read(struct nvcc *nvcc, const struct words *line);

#endif
