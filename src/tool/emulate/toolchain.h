// Has clang read a CUDA source as the project's own compiler would.
#ifndef TOOL_EMULATE_TOOLCHAIN_H
#define TOOL_EMULATE_TOOLCHAIN_H

#include "../base/words.h"

typedef struct
{
    bool is_gcc;
    // clang's flags for that compiler's target, headers, ABI and a wrapper's macros.
    Words flags;
} Toolchain;

// The command with which the project's compiler describes itself, given a .cpp file's flags.
Words toolchain_probe(Words compiler, Words flags);
// Reads what that printed.
Toolchain toolchain_read(const char *description);

#endif
