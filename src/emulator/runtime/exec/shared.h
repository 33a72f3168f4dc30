#ifndef CUEMU_SHARED_H
#define CUEMU_SHARED_H

#include "base/hooks.h"

struct cuemu_shared_variable
{
    char *start;
    size_t size;
    uint32_t offset; // in PTX's space, where it is aligned alike and has a gap on both sides
    struct cuemu_shared_variable *next;
};

// The calling thread's, which a debugger reads too. The list includes the dynamic one.
extern CUEMU_THREAD_LOCAL struct cuemu_shared_variable *cuemu_shared_variables;
extern CUEMU_THREAD_LOCAL char *cuemu_dynamic_variable;

// Tells the tools how much dynamic shared memory this thread's blocks may use.
void cuemu_size_dynamic_shared(size_t size);
// The variable of this thread of the system that holds an address, or an empty range.
struct cuemu_range cuemu_shared_range_at(const void *address);

#endif
