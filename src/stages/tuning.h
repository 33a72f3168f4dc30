// Changes to nvcc's plan that make it quicker, and leave the object as nvcc could have made it.
#ifndef STAGES_TUNING_H
#define STAGES_TUNING_H

#include "plan.h"

void tune_plan(Plan *plan, Words nvcc);

#endif
