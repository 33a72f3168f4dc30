// The host compiler leaves the fatbin's section empty, so its object serves for any device code.
#ifndef TOOL_FATBIN_H
#define TOOL_FATBIN_H

#include "plan.h"

typedef struct
{
    Text bytes;
    char *section;
    // The C source around the bytes, without them.
    Text wrapper;
} Fatbin;

// Takes even the header out of the empty fatbin's wrapper. False if that has an unknown form.
bool fatbin_empty_wrapper(Fatbin *fatbin, const Plan *plan);
// Reads the real fatbin. False if it needs another wrapper.
bool fatbin_read(Fatbin *fatbin, const Plan *plan);

#endif
