// A cache of the results that one compilation of a source leaves for the next, in one file beside
// the object.
#ifndef TOOL_REUSE_H
#define TOOL_REUSE_H

#include "../base/hash.h"
#include "../base/words.h"

typedef struct
{
    Text output, messages;
} Result;

void reuse_load(const char *path);
bool reuse_peek(Hash key, Result *result);
// A result that is found so stays in the cache.
bool reuse_find(Hash key, Result *result);
void reuse_add(Hash key, Result result);
void reuse_save(const char *path);

#endif
