#ifndef CUEMU_FAULT_H
#define CUEMU_FAULT_H

// Ended by 0.
extern const int cuemu_fault_signals[];

// From now on, a kernel that crashes on this thread abandons its worker's job.
void cuemu_catch_faults(void);
// Reports the crash that did so, if one did.
void cuemu_report_caught_fault(void);

#endif
