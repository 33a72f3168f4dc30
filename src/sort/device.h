/* Opening the device, and saying why that cannot be done. */
#ifndef DEVICE_H
#define DEVICE_H

#include <cuda_runtime_api.h>

/* Starts CUDA on the first device and prints its name. A failure is one line on stderr. */
cudaError_t device_open(void);

#endif
