// Has Nsight Compute read the GPU's counters, for the memory accesses that cost more than they
// need.
#ifndef INSIGHT_COUNTERS_H
#define INSIGHT_COUNTERS_H

#include "base/words.h"

// Runs the program once more. Where ncu is missing or is refused, says so and does no more.
void counters_report(Words program);

#endif
