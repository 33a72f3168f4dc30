// The front end as a device pass that will be lowered reads it.

#define __CUDA_ARCH__ CUEMU_ARCHITECTURE
#define CUEMU_DEVICE_SIDE
#define CUEMU_LOWERING

#include "templates.h"
