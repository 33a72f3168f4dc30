#ifndef TOOL_LIVE_PLAN_H
#define TOOL_LIVE_PLAN_H

#include "../stages/plan.h"
#include "../tracking/job.h"

// Adds the stages that offer the device code to a running program, which need not wait for the host
// compiler. Returns the file that will hold the object's description.
const char *live_extend_plan(Plan *plan, const Job *job, const char *settings);

#endif
