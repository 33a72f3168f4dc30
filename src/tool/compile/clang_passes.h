// Runs the passes that clang's driver would run, each after precompiled headers of its own.
#ifndef TOOL_CLANG_PASSES_H
#define TOOL_CLANG_PASSES_H

#include "precompiled.h"
#include "../os.h"

typedef struct
{
    // As the driver prints it, and without its files and the preprocessor's options.
    Words planned, compiler;
    const char *name;
    Process process;
    bool takes_shortcut;
    Text text;
    Precompiled head;
} ClangPass;

typedef struct
{
    const Job *job;
    // Those of ptxas and fatbinary too, which have no name.
    ClangPass *step;
    size_t count;
    Words headers;
} ClangPasses;

// Preprocesses the source if it is being edited. There are no steps otherwise.
ClangPasses clang_passes_prepare(const Job *job, Words command);
// False if the driver must do it after all, which it must for any message.
bool clang_passes_run(const ClangPasses *passes);
// After a success, by either way.
void clang_passes_finish(const ClangPasses *passes, bool was_silent);

#endif
