// Reads a Makefile that qmake wrote for nmake. nmake can run a program while it reads one, but has
// no safe way to hand it a macro's text.
#ifndef TOOL_MAKEFILE_H
#define TOOL_MAKEFILE_H

#include "../base/table.h"
#include "../base/words.h"

typedef struct
{
    Words targets, dependents;
} MakeRule;

typedef struct
{
    Table macros;
    MakeRule *rule;
    size_t count;
    // The manifest, with its macros expanded.
    Text manifest;
} Makefile;

Makefile makefile_read(const char *path);

#endif
