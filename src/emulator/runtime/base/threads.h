#ifndef CUEMU_THREADS_H
#define CUEMU_THREADS_H

// The signals that a kernel's own instructions can raise. The list ends with 0.
extern const int cuemu_fault_signals[];

// Starts a detached thread that takes none of the program's signals.
void cuemu_start_thread(void *(*run)(void *), void *argument);

#endif
