// The C++ compiler's flags for each pass over an emulated CUDA source.
#ifndef TOOL_EMULATE_FLAGS_H
#define TOOL_EMULATE_FLAGS_H

#include "../options.h"

typedef enum { CompilerGcc, CompilerClang, CompilerClangAndLowering } PassCompiler;

typedef struct
{
    Words host, device;
    // The device's, once kernels are split.
    Words split;
    // The options of src/emulator/lowering.
    Words lowering;
    // What the linker must know to join the two passes.
    Words target;
    bool is_separable, splits_kernels, tells_of_splits;
} PassFlags;

// Takes the flags that a .cpp gets, and nvcc's options.
PassFlags flags_of_passes(Words cxx_flags, const Options *options, PassCompiler compiler);

#endif
