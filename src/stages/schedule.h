// Runs a plan's stages, each as soon as its inputs and a job slot are there.
#ifndef STAGES_SCHEDULE_H
#define STAGES_SCHEDULE_H

#include "fatbin.h"
#include "task.h"

typedef struct
{
    Words nvcc;
    const Plan *plan;
    Hash key;
    // One for each stage.
    Task *task;
    // As with nvcc, no stage after the first that fails counts.
    size_t count;
    Fatbin fatbin;
} Schedule;

// Needs the command, the plan and its key. Returns null, or why the result cannot be used.
const char *schedule_run(Schedule *schedule);

#endif
