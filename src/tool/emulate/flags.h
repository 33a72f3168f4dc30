// clang's flags for each pass over an emulated CUDA source.
#ifndef TOOL_EMULATE_FLAGS_H
#define TOOL_EMULATE_FLAGS_H

#include "../options.h"

typedef struct
{
    Words host, device;
    // The options of src/emulator/lowering.
    Words lowering;
    bool is_separable, counts_lines;
} PassFlags;

// Takes the flags that a .cpp gets, which may be g++'s, and nvcc's options.
PassFlags flags_of_passes(Words cxx_flags, const Options *options);

#endif
