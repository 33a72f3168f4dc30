// The driver's calls, looked up in the library that CUDA's runtime has loaded.
#ifndef LIVE_DRIVER_H
#define LIVE_DRIVER_H

#include <cuda.h>

#include <stdbool.h>

#define LIVE_DRIVER_CALLS(X)                              \
  X(cuCtxGetCurrent)                                      \
  X(cuCtxGetId)                                           \
  X(cuCtxPopCurrent)                                      \
  X(cuCtxPushCurrent)                                     \
  X(cuCtxSynchronize)                                     \
  X(cuFuncGetAttribute)                                   \
  X(cuFuncGetModule)                                      \
  X(cuFuncSetAttribute)                                   \
  X(cuGetErrorString)                                     \
  X(cuGraphChildGraphNodeGetGraph)                        \
  X(cuGraphClone)                                         \
  X(cuGraphDestroy)                                       \
  X(cuGraphExecChildGraphNodeSetParams)                   \
  X(cuGraphExecKernelNodeSetParams)                       \
  X(cuGraphGetNodes)                                      \
  X(cuGraphKernelNodeGetParams)                           \
  X(cuGraphKernelNodeSetParams)                           \
  X(cuGraphNodeGetType)                                   \
  X(cuKernelGetFunction)                                  \
  X(cuLaunchCooperativeKernel)                            \
  X(cuLaunchKernel)                                       \
  X(cuLaunchKernelEx)                                     \
  X(cuMemAlloc)                                           \
  X(cuMemFree)                                            \
  X(cuMemcpyDtoH)                                         \
  X(cuMemcpyHtoD)                                         \
  X(cuModuleGetFunction)                                  \
  X(cuModuleGetGlobal)                                    \
  X(cuModuleLoadData)                                     \
  X(cuModuleUnload)                                       \
  X(cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags) \
  X(cuStreamIsCapturing)

typedef struct
{
#define LIVE_MEMBER(name) __typeof__(name) *name; // NOLINT(bugprone-macro-parentheses)
    LIVE_DRIVER_CALLS(LIVE_MEMBER)
#undef LIVE_MEMBER
    // Null before CUDA 12.4's driver.
    CUresult (*function_name)(const char **name, CUfunction function);
    CUresult (*function_parameter)(CUfunction function, size_t index, size_t *offset, size_t *size);
} LiveDriver;

// Null if there is no driver for CUDA 12 or later.
const LiveDriver *live_driver(void);
const char *live_error_text(CUresult result);

#define LIVE_TRY(call)                   \
  do {                                   \
    const CUresult live_result = (call); \
    if (live_result != CUDA_SUCCESS)     \
      return live_result;                \
  } while (0)

#endif
