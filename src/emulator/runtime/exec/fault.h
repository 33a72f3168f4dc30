#ifndef CUEMU_FAULT_H
#define CUEMU_FAULT_H

// From now on, a kernel that crashes on this thread abandons its worker's job.
void cuemu_catch_faults(void);
// Reports the crash that did so, if one did.
void cuemu_report_caught_fault(void);

#endif
