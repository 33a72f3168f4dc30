// The reasons not to stage a compilation. Each function returns one, or null.
#ifndef TOOL_REASONS_H
#define TOOL_REASONS_H

#include "plan.h"
#include "../options.h"

const char *reason_in_command(const char *nvcc, const Options *options);
const char *reason_in_plan(const Plan *plan);

#endif
