#ifndef SAXPY_H
#define SAXPY_H

#include <QtGlobal>

#ifdef SAXPY_LIBRARY
#  define SAXPY_EXPORT Q_DECL_EXPORT
#else
#  define SAXPY_EXPORT Q_DECL_IMPORT
#endif

// Adds a * x to y, on the GPU. Both arrays are in the host's memory.
// Returns nullptr, or CUDA's description of what went wrong.
SAXPY_EXPORT const char *saxpy(float a, const float *x, float *y, unsigned count);

#endif
