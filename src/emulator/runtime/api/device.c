// Choosing the one device, and its settings.

#include "base/hardware.h"
#include "base/status.h"
#include "memory/allocation.h"
#include "memory/heap.h"
#include "queue/pool.h"
#include "queue/stream.h"

#include <stdio.h>
#include <sys/param.h>

enum { STACK_GRANULE = 16, LARGEST_STACK = 512 * 1024, LARGEST_L2_FETCH = 128 };

static atomic_uint device_flags;
static _Atomic enum cudaFuncCache cache_preference;

// Kernels get more than these limits, whatever they are set to. heap.c enforces the heap's.
static const size_t default_limits[] = {
    [cudaLimitStackSize] = 1024,           [cudaLimitPrintfFifoSize] = 1024 * 1024,
    [cudaLimitDevRuntimeSyncDepth] = 2,    [cudaLimitDevRuntimePendingLaunchCount] = 2048,
    [cudaLimitMaxL2FetchGranularity] = 64, [cudaLimitPersistingL2CacheSize] = 0,
};

static _Atomic size_t limits[sizeof default_limits / sizeof *default_limits];

__attribute__((constructor)) static void reset_settings(void)
{
    for (size_t i = 0; i < sizeof limits / sizeof *limits; ++i)
        limits[i] = default_limits[i];
    cache_preference = cudaFuncCachePreferNone;
    device_flags = 0;
    cuemu_output_is_in_use = false;
}

static cudaError_t give(int *result, int value)
{
    CUEMU_REQUIRE(result, cudaErrorInvalidValue);
    *result = value;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int *count)
{
    CUEMU_TRY(cuemu_start());
    return give(count, 1);
}

cudaError_t cudaGetDevice(int *device)
{
    CUEMU_TRY(cuemu_check_caller());
    return give(device, 0);
}

cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *wanted)
{
    CUEMU_TRY(cuemu_start());
    CUEMU_REQUIRE(wanted, cudaErrorInvalidValue);
    return give(device, 0);
}

cudaError_t cudaDriverGetVersion(int *version)
{
    return give(version, CUDART_VERSION);
}

cudaError_t cudaRuntimeGetVersion(int *version)
{
    return give(version, CUDART_VERSION);
}

cudaError_t cudaSetDevice(int device)
{
    cuemu_note_context_use();
    return cuemu_check_device(device);
}

cudaError_t cudaSetDeviceFlags(unsigned flags)
{
    CUEMU_TRY(cuemu_check_caller());
    const unsigned schedule = flags & cudaDeviceScheduleMask;
    CUEMU_REQUIRE(flags <= cudaDeviceMask && !(schedule & (schedule - 1)), cudaErrorInvalidValue);
    device_flags = flags;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceFlags(unsigned *flags)
{
    CUEMU_TRY(cuemu_check_caller());
    return give((int *)flags, (int)(device_flags | cudaDeviceMapHost));
}

cudaError_t cudaInitDevice(int device, unsigned flags, unsigned options)
{
    CUEMU_TRY(cudaSetDevice(device));
    return options & cudaInitDeviceFlagsAreValid ? cudaSetDeviceFlags(flags) : cudaSuccess;
}

cudaError_t cudaDeviceGetPCIBusId(char *id, int size, int device)
{
    CUEMU_REQUIRE(id && size > 0, cudaErrorInvalidValue);
    CUEMU_TRY(cudaSetDevice(device));
    CUEMU_REQUIRE(snprintf(id, (size_t)size, "0000:00:00.0") < size, cudaErrorInvalidValue);
    return cudaSuccess;
}

cudaError_t cudaDeviceCanAccessPeer(int *can_access, int device, int peer)
{
    CUEMU_TRY(cuemu_check_caller());
    CUEMU_REQUIRE(device == 0 && peer == 0, cudaErrorInvalidDevice);
    return give(can_access, 0);
}

cudaError_t cudaDeviceGetP2PAttribute(int *value, enum cudaDeviceP2PAttr attribute, int device,
                                      int peer)
{
    CUEMU_TRY(cuemu_check_caller());
    (void)attribute, (void)device, (void)peer;
    return cuemu_result(value ? cudaErrorInvalidDevice : cudaErrorInvalidValue);
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags)
{
    CUEMU_TRY(cuemu_check_caller());
    (void)peer;
    return cuemu_result(flags ? cudaErrorInvalidValue : cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceDisablePeerAccess(int peer)
{
    CUEMU_TRY(cuemu_check_caller());
    return cuemu_result(peer == 0 ? cudaErrorPeerAccessNotEnabled : cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value)
{
    CUEMU_ENTER();
    CUEMU_REQUIRE(limit < sizeof limits / sizeof *limits, cudaErrorInvalidValue);
    switch (limit) {
    case cudaLimitMallocHeapSize:
        return cuemu_heap_set_limit(value);
    case cudaLimitStackSize:
        CUEMU_REQUIRE(value <= LARGEST_STACK, cudaErrorInvalidValue);
        value = roundup(value, (size_t)STACK_GRANULE);
        break;
    case cudaLimitPrintfFifoSize:
        CUEMU_REQUIRE(!cuemu_output_is_in_use, cudaErrorInvalidValue);
        break;
    case cudaLimitMaxL2FetchGranularity:
        CUEMU_REQUIRE(value <= LARGEST_L2_FETCH, cudaErrorInvalidValue);
        break;
    case cudaLimitDevRuntimeSyncDepth:
        CUEMU_REQUIRE(cuemu_architecture() < 900, cudaErrorUnsupportedLimit);
        break;
    default:
        break;
    }
    limits[limit] = value;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit)
{
    CUEMU_ENTER();
    CUEMU_REQUIRE(value && limit < sizeof limits / sizeof *limits, cudaErrorInvalidValue);
    *value = limit == cudaLimitMallocHeapSize ? cuemu_heap_limit() : limits[limit];
    return cudaSuccess;
}

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache preference)
{
    CUEMU_ENTER();
    CUEMU_REQUIRE(preference <= cudaFuncCachePreferEqual, cudaErrorInvalidValue);
    cache_preference = preference;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *preference)
{
    CUEMU_ENTER();
    return give((int *)preference, (int)cache_preference);
}

// As on a GPU, these do nothing when no profiler is attached.
cudaError_t cudaProfilerStart(void)
{
    CUEMU_ENTER();
    return cudaSuccess;
}

cudaError_t cudaProfilerStop(void)
{
    CUEMU_TRY(cuemu_start());
    CUEMU_TRY(cuemu_sticky_error());
    return cudaSuccess;
}

cudaError_t cudaDeviceReset(void)
{
    CUEMU_TRY(cuemu_check_caller());
    CUEMU_REQUIRE(cudaDeviceSynchronize() != cudaErrorNotPermitted, cudaErrorNotPermitted);
    cuemu_pools_reset();
    cuemu_allocations_reset();
    cuemu_heap_reset();
    reset_settings();
    cuemu_status_reset();
    return cudaSuccess;
}
