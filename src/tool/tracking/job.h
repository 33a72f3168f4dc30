// Makes one output. It has no record until it is whole, so a run that fails or is killed leaves
// nothing that a later make trusts.
#ifndef TOOL_JOB_H
#define TOOL_JOB_H

#include "inputs.h"

#include <stdint.h>

typedef struct
{
    const char *rule, *source, *output;
    // Where a tool may write the output. The job gives it its name in the end.
    const char *part;
    // A folder that lasts as long as the job, and has the same name in each run.
    const char *scratch;
    // As they were before the work began.
    Words settings;
    int64_t start;
} Job;

// Waits for any other job with this output, and removes the old one. There is one job in a run.
const Job *job_begin(const char *rule, const char *source, const char *output);
// The name of a file in the scratch folder.
char *job_file(const Job *job, const char *name);
// Runs a command, and returns its status. Both its outputs are added to the text.
int job_run(const Job *job, Words command, Text *printed);
void job_finish(const Job *job, const Inputs *inputs);
// Under cuda_verbose, says why an output is being made.
void job_explain(const char *activity, const char *output);

#endif
