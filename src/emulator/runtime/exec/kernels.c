// The table of kernels by their addresses, their attributes, and occupancy.

#include "exec/kernels.h"

#include "base/hardware.h"
#include "base/report.h"
#include "base/status.h"
#include "queue/stream.h"

#include <pthread.h>
#include <search.h>
#include <sys/param.h>

enum { SHARED_GRANULE = 128 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *table;

static int compare(const void *a, const void *b)
{
    const uintptr_t first = (uintptr_t)((const struct cuemu_kernel *)a)->address;
    const uintptr_t second = (uintptr_t)((const struct cuemu_kernel *)b)->address;
    return (first > second) - (first < second);
}

void cuemu_add_kernel(struct cuemu_kernel *kernel)
{
    pthread_mutex_lock(&lock);
    cuemu_allocated(tsearch(kernel, &table, compare));
    pthread_mutex_unlock(&lock);
}

void cuemu_remove_kernel(struct cuemu_kernel *kernel)
{
    cuemu_wait_before_unloading();
    pthread_mutex_lock(&lock);
    struct cuemu_kernel **entry = tfind(kernel, &table, compare);
    if (entry && *entry == kernel)
        tdelete(kernel, &table, compare);
    pthread_mutex_unlock(&lock);
}

cudaError_t cuemu_find_kernel(struct cuemu_kernel **kernel, const void *function)
{
    CUEMU_ENTER();
    CUEMU_REQUIRE(function, cudaErrorInvalidDeviceFunction);
    pthread_mutex_lock(&lock);
    struct cuemu_kernel **entry =
            tfind(&(struct cuemu_kernel){ .address = function }, &table, compare);
    *kernel = entry ? *entry : NULL;
    pthread_mutex_unlock(&lock);
    CUEMU_REQUIRE(*kernel, cudaErrorInvalidResourceHandle);
    if ((*kernel)->parameters)
        return cudaSuccess;
    cuemu_report(
            CUEMU_NO_SITE, "error",
            "the kernel %s is from a library that was built for a GPU, and cannot be emulated. "
            "Use the library's code for the CPU under QMAKE_CUDA_EMULATION.",
            (*kernel)->name);
    return cuemu_result(cudaErrorNoKernelImageForDevice);
}

size_t cuemu_parameter_count(const struct cuemu_kernel *kernel)
{
    size_t count = 0;
    while (kernel->parameters[count].size)
        ++count;
    return count;
}

int cuemu_kernel_max_threads(const struct cuemu_kernel *kernel)
{
    return kernel->max_threads ? kernel->max_threads : CUEMU_MAX_THREADS;
}

size_t cuemu_kernel_max_dynamic_shared(const struct cuemu_kernel *kernel)
{
    if (kernel->dynamic_shared_limit)
        return kernel->dynamic_shared_limit - 1;
    return CUEMU_STATIC_SHARED_LIMIT - MIN(kernel->static_shared, CUEMU_STATIC_SHARED_LIMIT);
}

int cuemu_kernel_occupancy(const struct cuemu_kernel *kernel, int threads, size_t dynamic_shared)
{
    if (threads > CUEMU_MAX_THREADS || dynamic_shared > cuemu_kernel_max_dynamic_shared(kernel))
        return 0;
    const int warps = (threads + CUEMU_WARP_SIZE - 1) / CUEMU_WARP_SIZE;
    const struct cuemu_multiprocessor_limits limits = cuemu_multiprocessor_limits();
    const size_t shared = roundup(kernel->static_shared + dynamic_shared + limits.reserved_shared,
                                  (size_t)SHARED_GRANULE);
    const int by_threads = limits.threads / CUEMU_WARP_SIZE / warps;
    const int by_shared = shared ? (int)(limits.shared / shared) : by_threads;
    return MIN(MIN(by_threads, by_shared), limits.blocks);
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *function)
{
    struct cuemu_kernel *kernel = NULL;
    CUEMU_REQUIRE(attributes, cudaErrorInvalidValue);
    CUEMU_TRY(cuemu_find_kernel(&kernel, function));
    const int architecture = kernel->architecture ? kernel->architecture : cuemu_architecture();
    *attributes = (struct cudaFuncAttributes){
        .sharedSizeBytes = kernel->static_shared,
        .maxThreadsPerBlock = cuemu_kernel_max_threads(kernel),
        .numRegs = cuemu_properties.regsPerMultiprocessor / cuemu_multiprocessor_limits().threads,
        .ptxVersion = architecture / 10,
        .binaryVersion = architecture / 10,
        .maxDynamicSharedSizeBytes = (int)cuemu_kernel_max_dynamic_shared(kernel),
        .preferredShmemCarveout = cudaSharedmemCarveoutDefault
    };
    return cudaSuccess;
}

cudaError_t cudaFuncSetAttribute(const void *function, enum cudaFuncAttribute attribute, int value)
{
    struct cuemu_kernel *kernel = NULL;
    CUEMU_TRY(cuemu_find_kernel(&kernel, function));
    if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout)
        return cuemu_result(value >= -1 && value <= 100 ? cudaSuccess : cudaErrorInvalidValue);
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize)
        return cuemu_refuse("a thread block cluster");
    CUEMU_REQUIRE(value >= 0
                          && (size_t)value + kernel->static_shared
                                  <= cuemu_multiprocessor_limits().shared_of_block,
                  cudaErrorInvalidValue);
    kernel->dynamic_shared_limit = (size_t)value + 1;
    return cudaSuccess;
}

// A preference, which a GPU is free to ignore as well.
cudaError_t cudaFuncSetCacheConfig(const void *function, enum cudaFuncCache preference)
{
    struct cuemu_kernel *kernel = NULL;
    CUEMU_REQUIRE(preference <= cudaFuncCachePreferEqual, cudaErrorInvalidValue);
    return cuemu_find_kernel(&kernel, function);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
        int *blocks, const void *function, int threads, size_t dynamic_shared, unsigned flags)
{
    struct cuemu_kernel *kernel = NULL;
    CUEMU_TRY(cuemu_find_kernel(&kernel, function));
    CUEMU_REQUIRE(blocks && threads > 0 && flags <= cudaOccupancyDisableCachingOverride,
                  cudaErrorInvalidValue);
    *blocks = cuemu_kernel_occupancy(kernel, threads, dynamic_shared);
    return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *function,
                                                          int threads, size_t dynamic_shared)
{
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
            blocks, function, threads, dynamic_shared, cudaOccupancyDefault);
}
