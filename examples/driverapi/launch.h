#ifndef LAUNCH_H
#define LAUNCH_H

#include <cuda.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Runs the kernel "square" of a module on the values. The module is PTX ending in a null, a cubin
 * or a fatbin. */
CUresult launch_square(const void *image, int *values, unsigned count);

#ifdef __cplusplus
}
#endif

#endif
