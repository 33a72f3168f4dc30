// The reasons not to stage a compilation. Each function returns one, or null.
#ifndef TOOL_REASONS_H
#define TOOL_REASONS_H

#include "plan.h"
#include "../options.h"

const char *reason_in_command(const char *nvcc, const Options *options);
// The first with which a C++ compiler reads or writes more than its source and its object.
const char *reason_in_host_flags(Words flags);
const char *reason_in_plan(const Plan *plan);

#endif
