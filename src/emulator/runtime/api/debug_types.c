// The runtime has no debug information, so that no debugger steps into it. This file has, and so
// gives scripts/emulation-gdb the types that it reads.

#include "debugger/debugger.h"
#include "exec/shared.h"
#include "exec/worker.h"
#include "memory/allocation.h"

struct
{
    struct cuemu_debugger *debugger;
    struct cuemu_lines *lines;
    struct cuemu_worker *worker;
    struct cuemu_allocation *allocation;
    struct cuemu_shared_variable *shared_variable;
} cuemu_debug_types;
