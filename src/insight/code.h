// A module's PTX or machine code as lines, each with the source line that it comes from.
#ifndef INSIGHT_CODE_H
#define INSIGHT_CODE_H

#include "modules.h"

typedef struct
{
    const char *text;
    // Null for a line that is no instruction, or has no source.
    const Place *place;
    // In machine code: the function, the instruction's offset in it, and the instruction.
    const char *symbol;
    unsigned long offset;
    const char *instruction;
} CodeLine;

typedef struct
{
    CodeLine *line;
    size_t count, capacity;
} Code;

Code code_of_ptx(const Module *module);
// Needs nvdisasm.
Code code_of_cubin(const Module *module);

#endif
