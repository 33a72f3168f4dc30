// Finds the functions of PTX that was made with line information, and where each is declared.
#ifndef TOOL_PTX_H
#define TOOL_PTX_H

#include "../base/words.h"

typedef struct
{
    const char *symbol;
    bool is_kernel;
    // Null if the function has no line information.
    const char *file;
    unsigned line;
    // Its lines of PTX.
    Words text;
} PtxFunction;

typedef struct
{
    Words lines;
    // By the numbers that .loc uses. A number that stands for none has "".
    Words files;
    PtxFunction *function;
    size_t count;
} Ptx;

Ptx ptx_read(const char *path);
// Reads "FILE LINE" as .loc has them. Returns null for a place that is not known.
const char *ptx_place(const Ptx *ptx, const char *numbers, unsigned *line);
// A mangled name without what differs between two compilations of a source.
const char *symbol_stable(const char *symbol);

#endif
