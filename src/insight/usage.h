// Reads what ptxas and nvlink say of each function's resources under -v.
#ifndef INSIGHT_USAGE_H
#define INSIGHT_USAGE_H

#include "occupancy.h"
#include "base/table.h"

typedef struct
{
    Resources resources;
    unsigned stack_bytes, spill_stores, spill_loads;
} Usage;

// From symbols to their Usage.
Table usage_read(const char *text);

#endif
