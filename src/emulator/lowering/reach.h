// Which functions may come to execute a certain kind of instruction, by any chain of calls.

#ifndef CUEMU_LOWERING_REACH_H
#define CUEMU_LOWERING_REACH_H

#include "ir.h"

struct reach
{
    bool (*is_sought)(Value instruction);
    struct map functions;
    bool through_pointers; // a function whose address is taken is among them
};

// The tables of kernels and of what must be kept are not the program's own pointers.
bool is_address_taken(Value value);
// With separable compilation, a function of another file may do anything.
struct reach find_reach(bool (*is_sought)(Value instruction), bool is_separable);
// Whether it is a call that may lead to such an instruction.
bool call_reaches(const struct reach *reach, Value instruction);
// The same, or it is one itself.
bool reaches(const struct reach *reach, Value instruction);

#endif
