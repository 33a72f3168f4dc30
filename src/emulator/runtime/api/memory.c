// Allocating, freeing and asking about memory.

#include "memory/allocation.h"
#include "graph/capture.h"
#include "base/hardware.h"
#include "queue/pool.h"
#include "base/status.h"
#include "queue/stream.h"

#include <inttypes.h>
#include <stdio.h>

static cudaError_t allocate(void **memory, size_t size, enum cudaMemoryType type, unsigned flags)
{
    CUEMU_TRY(cuemu_check_unsafe_call());
    return cuemu_allocate(memory, size, type, flags);
}

cudaError_t cudaMalloc(void **memory, size_t size)
{
    return allocate(memory, size, cudaMemoryTypeDevice, 0);
}

cudaError_t cudaMallocManaged(void **memory, size_t size, unsigned flags)
{
    CUEMU_REQUIRE(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost,
                  cudaErrorInvalidValue);
    return allocate(memory, size, cudaMemoryTypeManaged, 0);
}

cudaError_t cudaHostAlloc(void **memory, size_t size, unsigned flags)
{
    CUEMU_REQUIRE(
            flags <= (cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined),
            cudaErrorInvalidValue);
    return allocate(memory, size, cudaMemoryTypeHost,
                    (flags & cudaHostAllocWriteCombined) | cudaHostAllocMapped);
}

cudaError_t cudaMallocHost(void **memory, size_t size)
{
    return cudaHostAlloc(memory, size, cudaHostAllocDefault);
}

cudaError_t cudaMallocPitch(void **memory, size_t *pitch, size_t width, size_t height)
{
    const size_t step = cuemu_properties.textureAlignment;
    size_t size = 0;
    CUEMU_REQUIRE(pitch, cudaErrorInvalidValue);
    *pitch = (width + step - 1) / step * step;
    CUEMU_REQUIRE(*pitch >= width && !__builtin_mul_overflow(*pitch, height, &size),
                  cudaErrorMemoryAllocation);
    if (size == 0)
        *pitch = 0;
    return cudaMalloc(memory, size);
}

cudaError_t cudaMalloc3D(struct cudaPitchedPtr *memory, struct cudaExtent extent)
{
    size_t rows = 0;
    CUEMU_REQUIRE(memory, cudaErrorInvalidValue);
    CUEMU_REQUIRE(!__builtin_mul_overflow(extent.height, extent.depth, &rows),
                  cudaErrorMemoryAllocation);
    memory->xsize = extent.width;
    memory->ysize = extent.height;
    return cudaMallocPitch(&memory->ptr, &memory->pitch, extent.width, rows);
}

// Queued work may still be using the memory.
static cudaError_t remove_when_idle(void *memory)
{
    CUEMU_TRY(cuemu_check_unsafe_call());
    if (!cuemu_thread.on_device)
        CUEMU_TRY(cuemu_wait_for_device());
    if (cuemu_is_pooled(memory))
        return cuemu_pooled_set_live(memory, false, NULL);
    return cuemu_result(cuemu_allocation_remove(memory) ? cudaSuccess : cudaErrorInvalidValue);
}

static cudaError_t free_memory(void *memory, bool is_host)
{
    CUEMU_ENTER();
    if (!memory)
        return cudaSuccess;
    const struct cuemu_allocation allocation = cuemu_allocation_find(memory);
    CUEMU_REQUIRE(cuemu_allocation_is_freed_by(&allocation, memory)
                          && (allocation.type == cudaMemoryTypeHost) == is_host,
                  cudaErrorInvalidValue);
    return remove_when_idle(memory);
}

cudaError_t cudaFree(void *memory)
{
    return free_memory(memory, false);
}

cudaError_t cudaFreeHost(void *memory)
{
    return free_memory(memory, true);
}

cudaError_t cudaMallocFromPoolAsync(void **memory, size_t size, cudaMemPool_t pool,
                                    cudaStream_t stream)
{
    CUEMU_TRY(cuemu_stream_resolve(&stream));
    CUEMU_TRY(cuemu_check_pool_handle(pool));
    if (!memory || !size || !cuemu_is_captured(stream))
        return cuemu_pool_allocate(memory, size, pool, stream);
    struct cuemu_task task;
    CUEMU_TRY(cuemu_allocation_task(&task, size));
    *memory = task.memory;
    return cuemu_capture_task(stream, task);
}

cudaError_t cudaMallocAsync(void **memory, size_t size, cudaStream_t stream)
{
    cudaMemPool_t pool = NULL;
    CUEMU_TRY(cudaDeviceGetMemPool(&pool, 0));
    return cudaMallocFromPoolAsync(memory, size, pool, stream);
}

cudaError_t cudaFreeAsync(void *memory, cudaStream_t stream)
{
    CUEMU_TRY(cuemu_stream_resolve(&stream));
    if (!memory)
        return cudaSuccess;
    if (!cuemu_is_captured(stream))
        return cuemu_pool_free(memory, stream);
    struct cuemu_task task = { 0 };
    CUEMU_TRY(cuemu_free_task(&task, memory));
    return cuemu_capture_task(stream, task);
}

// Pinning needs every page to be mapped, and writable unless the device only reads it.
static bool can_pin(const void *memory, size_t size, bool is_read_only)
{
    FILE *maps = fopen("/proc/self/maps", "re");
    if (!maps)
        return true;
    uintptr_t reached = (uintptr_t)memory;
    uintptr_t start = 0;
    uintptr_t end = 0;
    char rights[5];
    while (fscanf(maps, "%" SCNxPTR "-%" SCNxPTR " %4s%*[^\n]", &start, &end, rights) == 3
           && start <= reached && reached - (uintptr_t)memory < size) {
        if (end > reached && rights[0] == 'r' && (is_read_only || rights[1] == 'w'))
            reached = end;
    }
    fclose(maps);
    return reached - (uintptr_t)memory >= size;
}

cudaError_t cudaHostRegister(void *memory, size_t size, unsigned flags)
{
    CUEMU_ENTER();
    CUEMU_REQUIRE(memory && size && flags < 2 * cudaHostRegisterReadOnly
                          && !(flags & cudaHostRegisterIoMemory)
                          && can_pin(memory, size, flags & cudaHostRegisterReadOnly),
                  cudaErrorInvalidValue);
    const struct cuemu_allocation known = cuemu_allocation_find(memory);
    CUEMU_REQUIRE(!known.start || known.owner == CUEMU_OWNED_BY_USER, cudaErrorInvalidValue);
    const struct cuemu_allocation allocation = { .start = memory,
                                                 .size = size,
                                                 .type = cudaMemoryTypeHost,
                                                 .owner = CUEMU_OWNED_BY_USER,
                                                 .flags = flags | cudaHostRegisterMapped };
    CUEMU_REQUIRE(cuemu_allocation_add(&allocation), cudaErrorHostMemoryAlreadyRegistered);
    return cudaSuccess;
}

cudaError_t cudaHostUnregister(void *memory)
{
    CUEMU_ENTER();
    CUEMU_REQUIRE(memory, cudaErrorInvalidValue);
    const struct cuemu_allocation allocation = cuemu_allocation_find(memory);
    CUEMU_REQUIRE(allocation.start, cudaErrorHostMemoryNotRegistered);
    CUEMU_REQUIRE(allocation.owner == CUEMU_OWNED_BY_USER, cudaErrorInvalidValue);
    return remove_when_idle(memory);
}

cudaError_t cudaHostGetDevicePointer(void **on_device, void *on_host, unsigned flags)
{
    CUEMU_ENTER();
    CUEMU_REQUIRE(on_device && flags == 0
                          && cuemu_allocation_find(on_host).type == cudaMemoryTypeHost,
                  cudaErrorInvalidValue);
    *on_device = on_host;
    return cudaSuccess;
}

cudaError_t cudaHostGetFlags(unsigned *flags, void *memory)
{
    CUEMU_ENTER();
    const struct cuemu_allocation allocation = cuemu_allocation_find(memory);
    CUEMU_REQUIRE(flags && allocation.type == cudaMemoryTypeHost, cudaErrorInvalidValue);
    *flags = allocation.flags;
    return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer)
{
    CUEMU_TRY(cuemu_check_caller());
    CUEMU_REQUIRE(attributes, cudaErrorInvalidValue);
    const enum cudaMemoryType type = cuemu_allocation_find(pointer).type;
    const bool is_known = type != cudaMemoryTypeUnregistered;
    *attributes = (struct cudaPointerAttributes){
        .type = type,
        .device = is_known ? 0 : cudaInvalidDeviceId,
        .devicePointer = is_known ? (void *)pointer : NULL,
        .hostPointer = type != cudaMemoryTypeDevice ? (void *)pointer : NULL
    };
    return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *available, size_t *total)
{
    CUEMU_ENTER();
    if (available)
        *available = cuemu_total_memory() - cuemu_allocated_size();
    if (total)
        *total = cuemu_total_memory();
    return cudaSuccess;
}

// Managed memory has nowhere to move to, so hints about it are only checked.
static cudaError_t check_managed(const void *memory, size_t size, cudaStream_t stream)
{
    const struct cuemu_allocation allocation = cuemu_allocation_find(memory);
    CUEMU_TRY(cuemu_stream_resolve(&stream));
    CUEMU_REQUIRE(allocation.type == cudaMemoryTypeManaged
                          && cuemu_allocation_holds(&allocation, memory, size),
                  cudaErrorInvalidValue);
    return cudaSuccess;
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *memory, size_t size, unsigned flags)
{
    CUEMU_REQUIRE(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost
                          || flags == cudaMemAttachSingle,
                  cudaErrorInvalidValue);
    CUEMU_TRY(check_managed(memory, size, stream));
    CUEMU_TRY(cuemu_stream_resolve(&stream));
    const struct cuemu_allocation whole = cuemu_allocation_find(memory);
    CUEMU_REQUIRE(whole.start == memory && (!size || size == whole.size)
                          && (flags != cudaMemAttachSingle || !cuemu_is_legacy(stream)),
                  cudaErrorInvalidValue);
    return cudaSuccess;
}

#if CUDART_VERSION >= 13000
typedef struct cudaMemLocation location;

static bool is_given(location place)
{
    return place.type != cudaMemLocationTypeInvalid;
}

static bool exists(location place)
{
    return place.type != cudaMemLocationTypeDevice || place.id == 0;
}

cudaError_t cudaMemPrefetchAsync(const void *memory, size_t size, location place, unsigned flags,
                                 cudaStream_t stream)
{
    CUEMU_REQUIRE(flags == 0, cudaErrorInvalidValue);
#else
typedef int location;

static bool is_given(location place)
{
    (void)place;
    return true;
}

static bool exists(location place)
{
    return place == 0 || place == cudaCpuDeviceId;
}

cudaError_t cudaMemPrefetchAsync(const void *memory, size_t size, location place,
                                 cudaStream_t stream)
{
#endif
    CUEMU_REQUIRE(size && is_given(place), cudaErrorInvalidValue);
    CUEMU_REQUIRE(exists(place), cudaErrorInvalidDevice);
    return check_managed(memory, size, stream);
}

cudaError_t cudaMemAdvise(const void *memory, size_t size, enum cudaMemoryAdvise advice,
                          location place)
{
    CUEMU_REQUIRE(size && is_given(place) && advice >= cudaMemAdviseSetReadMostly
                          && advice <= cudaMemAdviseUnsetAccessedBy,
                  cudaErrorInvalidValue);
    CUEMU_REQUIRE(advice <= cudaMemAdviseUnsetReadMostly || exists(place), cudaErrorInvalidDevice);
    return check_managed(memory, size, NULL);
}
