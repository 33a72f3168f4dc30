// The built-in variables have a file of their own, compiled with debug information, so that a
// debugger knows them in every frame.

#include <cuemu/abi.h>

CUEMU_THREAD_LOCAL uint3 threadIdx, blockIdx;
CUEMU_THREAD_LOCAL dim3 blockDim, gridDim;
CUEMU_THREAD_LOCAL struct cuemu_thread cuemu_thread;
