// The GPU that a program runs on, and the source lines of the code that runs there.
#ifndef INSIGHT_GPU_H
#define INSIGHT_GPU_H

#include "output.h"

// The command that runs the project's program with these arguments. Ends this program if there is
// no GPU, with the given advice. Gives no words in a library of a subdirs build.
Words gpu_program(const char *target, const char *advice, Words arguments);

// Where a function is declared. It has no file if no source, or more than one, has that function.
Place gpu_place_of_function(const char *symbol);
// The line of an instruction, or no file. If the instruction is given, the code must have it there.
Place gpu_place_of_instruction(const char *symbol, unsigned long offset, const char *instruction);
// Why that may not find a function's lines, and what to do.
const char *gpu_reason_for_no_line(void);

#endif
