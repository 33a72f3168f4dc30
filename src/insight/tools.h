// Finds and runs NVIDIA's programs.
#ifndef INSIGHT_TOOLS_H
#define INSIGHT_TOOLS_H

#include "base/words.h"

// The project's toolkit, or that of a library which it links.
const char *toolkit_root(void);
// The path of nvdisasm, compute-sanitizer or ncu, or null.
const char *tool_find(const char *name);
// Says which package has that tool.
const char *tool_missing(const char *name);
// As tool_find(), but ends the program if there is none.
const char *tool_require(const char *name);

const char *scratch_file(const char *name);
// Returns a command's standard output. If it fails, shows what it said and ends the program.
const char *output_of(Words command);

typedef struct
{
    Words command;
    const char *log;
    int status;
} Task;

// Runs as many at once as make has job slots for.
void tasks_run(Task *tasks, size_t count);

#endif
