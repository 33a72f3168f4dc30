// Whether the process, and the calling thread, may use the device at all.

#ifndef CUEMU_PROCESS_H
#define CUEMU_PROCESS_H

#include <cuemu/abi.h>
#include <cuemu/library.h>

enum cuemu_thread_role {
    CUEMU_HOST_THREAD,
    CUEMU_STREAM_THREAD,
    CUEMU_HOST_FUNCTION // a stream's thread, while it runs a host function
};

extern CUEMU_THREAD_LOCAL enum cuemu_thread_role cuemu_thread_role;

// Each of these checks includes the one before it, and the first includes cuemu_check_visible.
// Starts the driver, as the first call does on a GPU.
cudaError_t cuemu_start(void);
// Fails once the runtime has shut down, which is before the destructors of older static objects.
cudaError_t cuemu_check_loaded(void);
// cuemu_check_caller also fails in a host function, and in a child forked after the start.

// On a GPU, most calls also make the primary context current.
void cuemu_note_context_use(void);

#endif
