// Runs a compiler that may stand behind ccache, so that a hit is never stale.
#ifndef TOOL_CACHE_H
#define TOOL_CACHE_H

#include "../tracking/job.h"

typedef struct
{
    Words command;
    // The flags, in the host compiler's syntax.
    Words flags;
    // Reads the list of headers that the command wrote.
    Words (*read_headers)(const Job *job);
    // What the result depends on and ccache does not see: text, and the contents of files.
    Words key, key_files;
} Compilation;

// Has ccache go by the files themselves, and not by preprocessed text, which is only one pass's.
void cache_use_depend_mode(void);
// Returns the status. After a success, gives the inputs.
int cache_compile(const Job *job, const Compilation *compilation, Text *printed, Inputs *inputs);

#endif
