// What makes a staged compilation differ from nvcc's own. Each returns the reason, or null.
#ifndef STAGES_OBSTACLES_H
#define STAGES_OBSTACLES_H

#include "plan.h"

const char *obstacle_in_command(Words nvcc);
const char *obstacle_in_plan(const Plan *plan);

#endif
