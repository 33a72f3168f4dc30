// Where code comes from, by its debug information.

#ifndef CUEMU_LOWERING_LINES_H
#define CUEMU_LOWERING_LINES_H

#include "ir.h"

// As constants that the runtime can be given.
struct site
{
    Value file, line;
};

// The innermost place outside the emulator's headers that an instruction was inlined from.
struct site site_of(Value instruction);
// The same place as a location, or NULL.
LLVMMetadataRef location_in_program(Value instruction);
// Begins a message on stderr with that place, if there is one.
void print_place(Value instruction);
// Whether an instruction is in the emulator's headers, which are written for the CPU.
bool is_emulators(Value instruction);
bool is_emulators_function(Value function);
// Calls a function with each instruction that is the program's own, or was inlined into its code,
// and with a map that starts empty in each block.
void visit_program(void (*visit)(Value instruction, struct map *of_block));

// Gives a new function the debug information that it needs to hold copies of another's code.
void describe_like(Value function, Value original);
// The location for the copy of an instruction in such a function.
LLVMMetadataRef location_in(Value function, Value original);
void finish_descriptions(void);

#endif
