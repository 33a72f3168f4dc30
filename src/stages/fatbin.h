// The host compiler leaves the fatbin's section empty, so its object serves for any device code.
#ifndef STAGES_FATBIN_H
#define STAGES_FATBIN_H

#include "plan.h"

typedef struct
{
    Text bytes;
    char *section;
} Fatbin;

// Takes the fatbin out of the source that the fatbinary stage wrote. False if its form is unknown.
bool fatbin_extract(Fatbin *fatbin, const Stage *stage);
// Writes the object with the fatbin in it. False if it has no empty section for that.
bool fatbin_embed(const Fatbin *fatbin, Text object, const char *path);

#endif
