// Changes to nvcc's plan that make it quicker or repeatable, and leave the object as nvcc could
// have made it.
#ifndef TOOL_TUNING_H
#define TOOL_TUNING_H

#include "plan.h"

void tune_plan(Plan *plan, Words nvcc);

#endif
