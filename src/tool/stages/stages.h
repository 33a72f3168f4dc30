// Makes the object that nvcc would make, from nvcc's own plan. The host pass and the device passes
// run at once, and a stage whose inputs are unchanged is not run again.
#ifndef TOOL_STAGES_H
#define TOOL_STAGES_H

#include "../options.h"
#include "../tracking/job.h"

typedef struct
{
    const char *nvcc;
    const Options *options;
    // The words that name the source and the output.
    Words input;
    const Job *job;

    int status;
    Text printed;
    Words headers;
    // As the end of a sentence.
    Text reused;
} Staging;

// Needs the first four members. Returns null and gives the rest, or returns why nvcc must do it.
const char *stages_compile(Staging *staging);

#endif
