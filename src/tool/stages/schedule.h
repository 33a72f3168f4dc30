// Runs a plan's stages, each as soon as its inputs and a job slot are there.
#ifndef TOOL_SCHEDULE_H
#define TOOL_SCHEDULE_H

#include "fatbin.h"
#include "host.h"

typedef struct
{
    const Plan *plan;
    Hash key;
    // One for each stage.
    Task *task;
    // As with nvcc, no stage after the first that fails counts.
    size_t count;
    const Job *job;
    HostStage host;
    bool has_failed_shortcut;
    Fatbin fatbin;
    // What the preprocessors read.
    Words headers;
    bool has_headers;
} Schedule;

// Needs the plan, its key, the job and the host stage. Returns null, or why the result cannot be
// used.
const char *schedule_run(Schedule *schedule);
// After a success, has the next compilation's caches filled.
void schedule_finish(Schedule *schedule);

#endif
