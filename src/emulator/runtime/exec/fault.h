#ifndef CUEMU_FAULT_H
#define CUEMU_FAULT_H

#include "exec/launch.h"

// For a fault that the checker counts as a finding. True for the first, which is to be reported.
bool cuemu_fail_kernel(cudaError_t error);

// From now on, a kernel that crashes on this thread abandons its worker's job.
void cuemu_catch_faults(void);
// Reports the crash that did so, if one did.
void cuemu_report_caught_fault(void);
// From the context that a signal handler is given.
const void *cuemu_faulting_instruction(const void *context);

#endif
