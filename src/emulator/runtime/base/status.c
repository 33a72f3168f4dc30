// Error codes: each thread's last one, the device's sticky one, and their texts.

#include "base/status.h"

#include "base/report.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// The delay lets the calls between a launch and its synchronisation succeed, as they do on a GPU.
enum { FAULT_DELAY_MILLISECONDS = 400 };

static _Atomic cudaError_t fault, sticky_error;
static atomic_bool grid_is_cancelled;
static atomic_uint reset_count;
static _Atomic int64_t fault_time;

static int64_t milliseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

// In a kernel, each thread of the running block has its own.
static cudaError_t *last_error(void)
{
    static CUEMU_THREAD_LOCAL cudaError_t of_host, *of_block;
    static CUEMU_THREAD_LOCAL uint3 block;
    if (!cuemu_thread.on_device)
        return &of_host;
    if (!of_block)
        of_block = cuemu_allocated(malloc(CUEMU_MAX_THREADS * sizeof *of_block));
    if (!cuemu_thread.has_last_errors || memcmp(&block, &blockIdx, sizeof block) != 0)
        memset(of_block, 0, CUEMU_MAX_THREADS * sizeof *of_block);
    cuemu_thread.has_last_errors = true;
    block = blockIdx;
    return &of_block[cuemu_thread_number() % CUEMU_MAX_THREADS];
}

void cuemu_keep_error(cudaError_t error)
{
    *last_error() = error;
}

cudaError_t cuemu_refuse(const char *feature)
{
    cuemu_report(CUEMU_NO_SITE, "error", "%s is not emulated", feature);
    return cuemu_result(cudaErrorNotSupported);
}

bool cuemu_raise_fault(cudaError_t error)
{
    cudaError_t none = cudaSuccess;
    if (!cuemu_has_fault())
        fault_time = milliseconds_now();
    return atomic_compare_exchange_strong(&fault, &none, error);
}

bool cuemu_has_fault(void)
{
    return fault != cudaSuccess;
}

bool cuemu_grid_cancel(bool is_cancelled)
{
    return atomic_exchange(&grid_is_cancelled, is_cancelled);
}

bool cuemu_grid_must_stop(void)
{
    return fault != cudaSuccess || grid_is_cancelled;
}

unsigned cuemu_reset_count(void)
{
    return reset_count;
}

cudaError_t cuemu_notice_fault(void)
{
    if (cuemu_has_fault() && !sticky_error)
        sticky_error = fault;
    return sticky_error;
}

void cuemu_status_reset(void)
{
    ++reset_count;
    if (cuemu_has_fault())
        sticky_error = cudaErrorDevicesUnavailable;
}

cudaError_t cuemu_sticky_error(void)
{
    const bool has_arrived =
            cuemu_has_fault() && milliseconds_now() - fault_time > FAULT_DELAY_MILLISECONDS;
    return has_arrived ? cuemu_notice_fault() : sticky_error;
}

cudaError_t cuemu_check_context(void)
{
    cuemu_note_context_use();
    const cudaError_t status = cuemu_check_caller();
    return status != cudaSuccess ? status : cuemu_sticky_error();
}

cudaError_t cudaPeekAtLastError(void)
{
    return *last_error() != cudaSuccess ? *last_error() : cuemu_check_visible();
}

cudaError_t cudaGetLastError(void)
{
    const cudaError_t error = cudaPeekAtLastError();
    *last_error() = cudaSuccess;
    return error;
}

// The texts of the errors that the emulator gives. Any other is described by its name, from
// the cudaGetErrorName that build.mk makes.
// NOLINTBEGIN(bugprone-suspicious-missing-comma)
static const char *const descriptions[] = {
    [cudaSuccess] = "no error",
    [cudaErrorInvalidValue] = "invalid argument",
    [cudaErrorMemoryAllocation] = "out of memory",
    [cudaErrorInitializationError] = "initialization error",
    [cudaErrorCudartUnloading] = "driver shutting down",
    [cudaErrorInvalidConfiguration] = "invalid configuration argument",
    [cudaErrorInvalidPitchValue] = "invalid pitch argument",
    [cudaErrorInvalidSymbol] = "invalid device symbol",
    [cudaErrorInvalidMemcpyDirection] = "invalid copy direction for memcpy",
    [cudaErrorInvalidNormSetting] = "read as normalized float not supported for data type",
    [cudaErrorMissingConfiguration] = "__global__ function call is not configured",
    [cudaErrorInvalidDeviceFunction] = "invalid device function",
    [cudaErrorDevicesUnavailable] = "CUDA-capable device(s) is/are busy or unavailable",
    [cudaErrorNoDevice] = "no CUDA-capable device is detected",
    [cudaErrorInvalidDevice] = "invalid device ordinal",
    [cudaErrorUnsupportedLimit] = "limit is not supported on this architecture",
    [cudaErrorPeerAccessUnsupported] = "peer access is not supported between these two devices",
    [cudaErrorDeviceUninitialized] = "invalid device context",
    [cudaErrorAlreadyMapped] = "resource already mapped",
    [cudaErrorNoKernelImageForDevice] = "no kernel image is available for execution on the device",
    [cudaErrorNotMapped] = "resource not mapped",
    [cudaErrorNotMappedAsArray] = "resource not mapped as array",
    [cudaErrorNotMappedAsPointer] = "resource not mapped as pointer",
    [cudaErrorInvalidGraphicsContext] = "invalid OpenGL or DirectX context",
    [cudaErrorContextIsDestroyed] = "context is destroyed",
    [cudaErrorInvalidResourceHandle] = "invalid resource handle",
    [cudaErrorIllegalState] = "the operation cannot be performed in the present state",
    [cudaErrorSymbolNotFound] = "named symbol not found",
    [cudaErrorNotReady] = "device not ready",
    [cudaErrorIllegalAddress] = "an illegal memory access was encountered",
    [cudaErrorLaunchOutOfResources] = "too many resources requested for launch",
    [cudaErrorPeerAccessNotEnabled] = "peer access has not been enabled",
    [cudaErrorAssert] = "device-side assert triggered",
    [cudaErrorHostMemoryAlreadyRegistered] =
            "part or all of the requested memory range is already mapped",
    [cudaErrorHostMemoryNotRegistered] =
            "pointer does not correspond to a registered memory region",
    [cudaErrorMisalignedAddress] = "misaligned address",
    [cudaErrorLaunchFailure] = "unspecified launch failure",
    [cudaErrorCooperativeLaunchTooLarge] = "too many blocks in cooperative launch",
    [cudaErrorNotPermitted] = "operation not permitted",
    [cudaErrorNotSupported] = "operation not supported",
    [cudaErrorStreamCaptureUnsupported] = "operation not permitted when stream is capturing",
    [cudaErrorStreamCaptureInvalidated] = "operation failed due to a previous error during capture",
    [cudaErrorStreamCaptureMerge] =
            "operation would result in a merge of separate capture sequences",
    [cudaErrorStreamCaptureUnmatched] = "capture was not ended in the same stream as it began",
    [cudaErrorStreamCaptureUnjoined] = "capturing stream has unjoined work",
    [cudaErrorStreamCaptureIsolation] = "dependency created on uncaptured work in another stream",
    [cudaErrorStreamCaptureImplicit] =
            "operation would make the legacy stream depend on a capturing blocking stream",
    [cudaErrorCapturedEvent] =
            "operation not permitted on an event last recorded in a capturing stream",
    [cudaErrorStreamCaptureWrongThread] =
            "attempt to terminate a thread-local capture sequence from another thread",
    [cudaErrorGraphExecUpdateFailure] =
            "the graph update was not performed because it included changes which violated "
            "constraints specific to instantiated graph update",
    [cudaErrorUnknown] = "unknown error",
    [cudaErrorInvalidTexture] = "invalid texture reference",
    [cudaErrorInvalidChannelDescriptor] = "invalid channel descriptor",
    [cudaErrorInvalidFilterSetting] = "linear filtering not supported for non-float type",
    [cudaErrorLaunchMaxDepthExceeded] = "launch would exceed maximum depth of nested launches",
    [cudaErrorLaunchPendingCountExceeded] =
            "launch failed because launch would exceed cudaLimitDevRuntimePendingLaunchCount",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

const char *cudaGetErrorString(cudaError_t error)
{
    const bool is_described =
            (size_t)error < sizeof descriptions / sizeof *descriptions && descriptions[error];
    return is_described ? descriptions[error] : cudaGetErrorName(error);
}
