#ifndef CUEMU_STATUS_H
#define CUEMU_STATUS_H

#include "base/process.h"

// Returns from an API call with an error, which becomes the thread's last one.
#define CUEMU_TRY(call)               \
  do {                                \
    const cudaError_t tried = (call); \
    if (tried != cudaSuccess)         \
      return cuemu_result(tried);     \
  } while (0)
#define CUEMU_REQUIRE(condition, error) CUEMU_TRY((condition) ? cudaSuccess : (error))
// Opens every API call that needs a context, and so fails once a kernel has failed.
#define CUEMU_ENTER() CUEMU_TRY(cuemu_check_context())
cudaError_t cuemu_check_context(void);

// Keeps an error as the thread's last one, and returns it.
static inline cudaError_t cuemu_result(cudaError_t error)
{
    if (error != cudaSuccess && error != cudaErrorNotReady)
        cuemu_keep_error(error);
    return error;
}

// A kernel's fault stops the device at once. As on a GPU, the host learns of it when it next
// synchronises, or else after a short delay.
bool cuemu_raise_fault(cudaError_t error); // true for the first
bool cuemu_has_fault(void);
// A cancelled grid stops as after a fault, but leaves no sticky error. Returns the previous state.
bool cuemu_grid_cancel(bool is_cancelled);
bool cuemu_grid_must_stop(void);
cudaError_t cuemu_notice_fault(void);
cudaError_t cuemu_sticky_error(void);
// A device that has had a fault is lost to the process, even after a reset.
void cuemu_status_reset(void);

static inline cudaError_t cuemu_check_device(int device)
{
    CUEMU_TRY(cuemu_check_caller());
    return cuemu_result(device == 0 ? cudaSuccess : cudaErrorInvalidDevice);
}

#endif
