#ifndef CUEMU_SCHEDULER_H
#define CUEMU_SCHEDULER_H

#include <stdint.h>

// Runs one block of the launch to its end. For a worker's job to call.
void cuemu_run_block(uint64_t block);
// Ends the calling thread of a kernel, and the job once the rest of its block has ended.
_Noreturn void cuemu_end_thread(void);

#endif
