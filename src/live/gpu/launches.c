// Leads launches and questions about kernels to the current code.
//
// A launch that is captured keeps the kernel that the program knows, as graphs.c expects.
#include "engine.h"

// The "_ptsz" calls are those of code that has a default stream for each thread.
static CUstream driver_stream(cudaStream_t stream, bool is_per_thread)
{
    return stream || !is_per_thread ? stream : CU_STREAM_PER_THREAD;
}

static bool is_capturing(cudaStream_t stream, bool is_per_thread)
{
    CUstreamCaptureStatus status = CU_STREAM_CAPTURE_STATUS_NONE;
    if (live_driver())
        live_driver()->cuStreamIsCapturing(driver_stream(stream, is_per_thread), &status);
    return status != CU_STREAM_CAPTURE_STATUS_NONE;
}

// Each of these takes the lock, which leave() gives back, and returns the kernel's new code or
// null.
static CUfunction enter(const void *function)
{
    const LiveContext *context = live_enter(true);
    return context ? live_new_function(context, live_kernel_at(function)) : NULL;
}

static CUfunction enter_launch(const void *function, cudaStream_t stream, bool is_per_thread)
{
    const bool is_captured = (live_engine()->reloads > 0 || live_engine()->captures > 0)
            && is_capturing(stream, is_per_thread);
    if (!is_captured)
        return enter(function);
    live_lock_for_reading();
    return NULL;
}

static cudaError_t leave(cudaError_t error)
{
    live_unlock();
    return error;
}

static CUresult launch(CUfunction function, dim3 grid, dim3 block, void **arguments, size_t shared,
                       CUstream stream, bool is_cooperative)
{
    if (shared > UINT32_MAX)
        return CUDA_ERROR_INVALID_VALUE;
    return is_cooperative
            ? live_driver()->cuLaunchCooperativeKernel(function, grid.x, grid.y, grid.z, block.x,
                                                       block.y, block.z, (unsigned)shared, stream,
                                                       arguments)
            : live_driver()->cuLaunchKernel(function, grid.x, grid.y, grid.z, block.x, block.y,
                                            block.z, (unsigned)shared, stream, arguments, NULL);
}

// What the driver refuses is given to the runtime too, which fails and so sets the thread's last
// error.
#define WRAP_LAUNCH(name, is_per_thread, is_cooperative)                                         \
  LIVE_WRAP(cudaError_t, name, const void *function, dim3 grid, dim3 block, void **arguments,    \
            size_t shared, cudaStream_t stream)                                                  \
  {                                                                                              \
    CUfunction code = enter_launch(function, stream, is_per_thread);                             \
    if (code                                                                                     \
        && !launch(code, grid, block, arguments, shared, driver_stream(stream, is_per_thread),   \
                   is_cooperative))                                                              \
      return leave(cudaSuccess);                                                                 \
    return leave(__real_##name(code ? code : function, grid, block, arguments, shared, stream)); \
  }

WRAP_LAUNCH(cudaLaunchKernel, false, false)
WRAP_LAUNCH(cudaLaunchKernel_ptsz, true, false)
WRAP_LAUNCH(__cudaLaunchKernel, false, false)
WRAP_LAUNCH(__cudaLaunchKernel_ptsz, true, false)
WRAP_LAUNCH(cudaLaunchCooperativeKernel, false, true)
WRAP_LAUNCH(cudaLaunchCooperativeKernel_ptsz, true, true)

static CUresult launch_configured(CUfunction function, const cudaLaunchConfig_t *given,
                                  void **arguments, bool is_per_thread)
{
    _Static_assert(sizeof(CUlaunchAttribute) == sizeof(cudaLaunchAttribute), "they are one type");
    const CUlaunchConfig config = { given->gridDim.x,
                                    given->gridDim.y,
                                    given->gridDim.z,
                                    given->blockDim.x,
                                    given->blockDim.y,
                                    given->blockDim.z,
                                    (unsigned)given->dynamicSmemBytes,
                                    driver_stream(given->stream, is_per_thread),
                                    (CUlaunchAttribute *)given->attrs,
                                    given->numAttrs };
    return live_driver()->cuLaunchKernelEx(&config, function, arguments, NULL);
}

#define WRAP_CONFIGURED_LAUNCH(name, is_per_thread)                                    \
  LIVE_WRAP(cudaError_t, name, const cudaLaunchConfig_t *config, const void *function, \
            void **arguments)                                                          \
  {                                                                                    \
    if (!config)                                                                       \
      return __real_##name(config, function, arguments);                               \
    CUfunction code = enter_launch(function, config->stream, is_per_thread);           \
    if (code && !launch_configured(code, config, arguments, is_per_thread))            \
      return leave(cudaSuccess);                                                       \
    return leave(__real_##name(config, code ? code : function, arguments));            \
  }

WRAP_CONFIGURED_LAUNCH(cudaLaunchKernelExC, false)
WRAP_CONFIGURED_LAUNCH(cudaLaunchKernelExC_ptsz, true)

static int attribute_of(CUfunction function, CUfunction_attribute attribute)
{
    int value = 0;
    live_driver()->cuFuncGetAttribute(&value, attribute, function);
    return value;
}

LIVE_WRAP(cudaError_t, cudaFuncGetAttributes, struct cudaFuncAttributes *all, const void *function)
{
    CUfunction code = enter(function);
    const cudaError_t error = __real_cudaFuncGetAttributes(all, function);
    if (code && error == cudaSuccess) {
        all->numRegs = attribute_of(code, CU_FUNC_ATTRIBUTE_NUM_REGS);
        all->maxThreadsPerBlock = attribute_of(code, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
        all->localSizeBytes = (size_t)attribute_of(code, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES);
        all->sharedSizeBytes = (size_t)attribute_of(code, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES);
        all->maxDynamicSharedSizeBytes =
                attribute_of(code, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES);
    }
    return leave(error);
}

LIVE_WRAP(cudaError_t, cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, int *blocks,
          const void *function, int threads, size_t shared, unsigned flags)
{
    CUfunction code = enter(function);
    const cudaError_t error = __real_cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
            blocks, function, threads, shared, flags);
    if (!code || error != cudaSuccess)
        return leave(error);
    return leave((cudaError_t)live_driver()->cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
            blocks, code, threads, shared, flags));
}

LIVE_WRAP(cudaError_t, cudaOccupancyMaxActiveBlocksPerMultiprocessor, int *blocks,
          const void *function, int threads, size_t shared)
{
    return __wrap_cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
            blocks, function, threads, shared, cudaOccupancyDefault);
}

LIVE_WRAP(cudaError_t, cudaFuncSetAttribute, const void *function, enum cudaFuncAttribute attribute,
          int value)
{
    const cudaError_t error = __real_cudaFuncSetAttribute(function, attribute, value);
    live_lock_for_reading();
    LiveKernel *kernel = live_kernel_at(function);
    if (kernel)
        kernel->settings++;
    return leave(error);
}

static cudaError_t leave_with_capture(cudaError_t error)
{
    live_engine()->captures += error == cudaSuccess;
    return leave(error);
}

// A program may launch nothing but graphs that it has just captured.
#define WRAP_CAPTURE(suffix, is_per_thread)                                                      \
  LIVE_WRAP(cudaError_t, cudaStreamBeginCapture##suffix, cudaStream_t stream, int mode)          \
  {                                                                                              \
    live_enter(true);                                                                            \
    return leave_with_capture(__real_cudaStreamBeginCapture##suffix(stream, mode));              \
  }                                                                                              \
  LIVE_WRAP(cudaError_t, cudaStreamBeginCaptureToGraph##suffix, cudaStream_t stream,             \
            cudaGraph_t graph, const void *nodes, const void *edges, size_t count, int mode)     \
  {                                                                                              \
    live_enter(true);                                                                            \
    return leave_with_capture(__real_cudaStreamBeginCaptureToGraph##suffix(stream, graph, nodes, \
                                                                           edges, count, mode)); \
  }                                                                                              \
  LIVE_WRAP(cudaError_t, cudaStreamEndCapture##suffix, cudaStream_t stream, cudaGraph_t *graph)  \
  {                                                                                              \
    const bool was_capturing = is_capturing(stream, is_per_thread);                              \
    const cudaError_t error = __real_cudaStreamEndCapture##suffix(stream, graph);                \
    if (was_capturing && !is_capturing(stream, is_per_thread) && live_engine()->captures > 0)    \
      live_engine()->captures--;                                                                 \
    return error;                                                                                \
  }

WRAP_CAPTURE(, false)
WRAP_CAPTURE(_ptsz, true)
