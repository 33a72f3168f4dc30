// How many of a multiprocessor's warps a kernel can keep resident, and what stops it having more.
#ifndef INSIGHT_OCCUPANCY_H
#define INSIGHT_OCCUPANCY_H

#include <stdbool.h>

typedef struct
{
    // For each thread, and for each block.
    unsigned registers, shared_bytes, barriers;
} Resources;

typedef struct
{
    unsigned threads, blocks, percent;
    const char *limit;
} Occupancy;

// The architecture is as in 86. With no block size, takes the largest of the best. Returns false
// for an architecture that is not known.
bool occupancy_of(unsigned architecture, Resources resources, unsigned threads, Occupancy *result);

#endif
