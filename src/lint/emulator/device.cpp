// The front end as the device pass of a .cu reads it.

#define __CUDA_ARCH__ CUEMU_ARCHITECTURE
#define CUEMU_DEVICE_PASS

#include "templates.h"
