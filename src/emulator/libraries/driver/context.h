// The driver's calls are the runtime's under other names: the two share their types of handles and
// the numbers of their errors, flags and attributes. What the driver adds is the context.

#ifndef CUEMU_DRIVER_CONTEXT_H
#define CUEMU_DRIVER_CONTEXT_H

#include "support.h"

#include <cuda.h>

// What the driver asks of the runtime neither sets its last error nor makes a context current.
void leave_driver(const cudaError_t *last_error);
cudaError_t enter_driver(void);
CUresult check_started(void);
CUresult check_device(CUdevice device);
CUresult check_context(void);

// Opens a call that goes on to call the runtime.
#define ENTER(check)                                                                            \
  __attribute__((cleanup(leave_driver), unused)) const cudaError_t last_error = enter_driver(); \
  TRY(check)

// Defines a call that needs a context, and is one expression of the runtime's.
#define AS_RUNTIME(declaration, call) \
  CUresult declaration                \
  {                                   \
    ENTER(check_context());           \
    return (CUresult)(call);          \
  }

// Has the current context free an allocation when it is destroyed.
void context_adopt(const void *memory);

static inline void *pointer(CUdeviceptr address)
{
    return (void *)address; // NOLINT(performance-no-int-to-ptr): the driver's API has it so
}

#endif
