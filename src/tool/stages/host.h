// The host compiler's stage, which has two ways to be done sooner.
//
// All that it needs of cicc is the stub, which launches the kernels, and that seldom changes. So it
// starts on the last compilation's, and runs again if cicc writes another. And it skips the headers
// if those are precompiled.
#ifndef TOOL_STAGES_HOST_H
#define TOOL_STAGES_HOST_H

#include "task.h"
#include "../compile/precompiled.h"

typedef struct
{
    const Plan *plan;
    const Job *job;
    Hash key;
    // The last compilation's, while it is worth starting on.
    Text last_stub;
    Precompiled head;
    bool has_tried_head;
} HostStage;

HostStage host_stage(const Plan *plan, const Job *job, Hash plan_key);
// Makes the task ready, or finishes it from the cache. Without cicc's stub, it takes the last one.
void host_prepare(HostStage *host, Task *task, bool has_stub);
// Resets the task if it turns out that it must run again.
void host_check(HostStage *host, Task *task, bool has_stub);
// After a success.
void host_finish(HostStage *host, const Task *task);

#endif
