// The results that one compilation of a source leaves for the next, in one file beside the object.
#ifndef STAGES_KEPT_H
#define STAGES_KEPT_H

#include "base/hash.h"
#include "base/text.h"

typedef struct
{
    Text output, messages;
} Result;

void kept_load(const char *path);
// A result that is found is also kept for the next time.
bool kept_find(Hash key, Result *result);
void kept_add(Hash key, Result result);
void kept_save(const char *path);

#endif
