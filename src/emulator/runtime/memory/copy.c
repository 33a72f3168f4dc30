// Copies and fills. Each is of a three-dimensional region, whatever call it came from.

#include "memory/copy.h"

#include "memory/allocation.h"
#include "memory/array.h"
#include "base/hooks.h"
#include "base/status.h"

#include <string.h>

static char *row_of(struct cuemu_region region, size_t y, size_t z)
{
    return region.start + z * region.slice_pitch + y * region.pitch;
}

static bool is_empty(struct cudaExtent extent)
{
    return !extent.width || !extent.height || !extent.depth;
}

static void run_copy(const struct cuemu_operation *operation)
{
    const struct cuemu_copy *copy = (const struct cuemu_copy *)operation;
    for (size_t z = 0; z < copy->extent.depth && copy->extent.width && !cuemu_has_fault(); ++z) {
        for (size_t y = 0; y < copy->extent.height; ++y) {
            CUEMU_HOOK(device_writes(row_of(copy->to, y, z), copy->extent.width));
            memmove(row_of(copy->to, y, z), row_of(copy->from, y, z), copy->extent.width);
        }
    }
}

static void run_fill(const struct cuemu_operation *operation)
{
    const struct cuemu_fill *fill = (const struct cuemu_fill *)operation;
    for (size_t z = 0; z < fill->extent.depth && fill->extent.width && !cuemu_has_fault(); ++z) {
        for (size_t y = 0; y < fill->extent.height; ++y) {
            CUEMU_HOOK(device_writes(row_of(fill->to, y, z), fill->extent.width));
            memset(row_of(fill->to, y, z), fill->byte, fill->extent.width);
        }
    }
}

static bool is_valid(struct cuemu_region region, struct cudaExtent extent, bool is_on_device)
{
    const struct cuemu_allocation allocation = cuemu_allocation_find(region.start);
    const size_t size = (size_t)(row_of(region, extent.height - 1, extent.depth - 1) - region.start)
            + extent.width;
    CUEMU_HOOK(covers(region.start, size));
    if (allocation.type == cudaMemoryTypeUnregistered)
        return region.start && !is_on_device;
    return cuemu_allocation_holds(&allocation, region.start, size);
}

cudaError_t cuemu_copy_create(struct cuemu_copy *copy, struct cuemu_region to,
                              struct cuemu_region from, struct cudaExtent extent,
                              enum cudaMemcpyKind kind)
{
    CUEMU_ENTER();
    CUEMU_REQUIRE(kind <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
    *copy = (struct cuemu_copy){ { run_copy, sizeof *copy, NULL }, to, from, extent };
    if (is_empty(extent))
        return cudaSuccess;
    CUEMU_REQUIRE(extent.height == 1 || (extent.width <= to.pitch && extent.width <= from.pitch),
                  cudaErrorInvalidPitchValue);
    CUEMU_HOOK(copies(copy, kind));
    const bool is_within_device = kind == cudaMemcpyDeviceToDevice;
    CUEMU_REQUIRE(
            is_valid(to, extent, is_within_device || kind == cudaMemcpyHostToDevice)
                    && is_valid(from, extent, is_within_device || kind == cudaMemcpyDeviceToHost),
            cudaErrorInvalidValue);
    return cudaSuccess;
}

// The host may reuse pageable memory as soon as the call returns, and is not held up by a copy that
// stays on the device.
cudaError_t cuemu_copy_submit(const struct cuemu_copy *copy, cudaStream_t stream,
                              enum cuemu_waiting waiting)
{
    const enum cudaMemoryType to = cuemu_allocation_find(copy->to.start).type;
    const enum cudaMemoryType from = cuemu_allocation_find(copy->from.start).type;
    if (to == cudaMemoryTypeUnregistered || from == cudaMemoryTypeUnregistered)
        waiting = CUEMU_SYNCHRONOUS;
    else if (to == cudaMemoryTypeDevice && from == cudaMemoryTypeDevice)
        waiting = CUEMU_ASYNCHRONOUS;
    return cuemu_enqueue(stream, cudaGraphNodeTypeMemcpy, &copy->operation, waiting);
}

static struct cuemu_region rows_at(const void *start, size_t pitch)
{
    return (struct cuemu_region){ (char *)start, pitch, 0 };
}

static struct cuemu_region slices_at(struct cudaPitchedPtr memory, struct cudaPos position)
{
    struct cuemu_region region = { memory.ptr, memory.pitch, memory.pitch * memory.ysize };
    region.start = row_of(region, position.y, position.z) + position.x;
    return region;
}

static cudaError_t copy_2d(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                           size_t width, size_t height, enum cudaMemcpyKind kind,
                           cudaStream_t stream, enum cuemu_waiting waiting)
{
    struct cuemu_copy copy;
    CUEMU_TRY(cuemu_copy_create(&copy, rows_at(to, to_pitch), rows_at(from, from_pitch),
                                (struct cudaExtent){ width, height, 1 }, kind));
    return cuemu_copy_submit(&copy, stream, waiting);
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t size, enum cudaMemcpyKind kind)
{
    return copy_2d(to, 0, from, 0, size, 1, kind, NULL, CUEMU_SYNCHRONOUS);
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, enum cudaMemcpyKind kind,
                            cudaStream_t stream)
{
    return copy_2d(to, 0, from, 0, size, 1, kind, stream, CUEMU_ASYNCHRONOUS);
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                         size_t width, size_t height, enum cudaMemcpyKind kind)
{
    return copy_2d(to, to_pitch, from, from_pitch, width, height, kind, NULL, CUEMU_SYNCHRONOUS);
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                              size_t width, size_t height, enum cudaMemcpyKind kind,
                              cudaStream_t stream)
{
    return copy_2d(to, to_pitch, from, from_pitch, width, height, kind, stream, CUEMU_ASYNCHRONOUS);
}

cudaError_t cudaMemcpyPeerAsync(void *to, int to_device, const void *from, int from_device,
                                size_t size, cudaStream_t stream)
{
    CUEMU_REQUIRE(to_device == 0 && from_device == 0, cudaErrorInvalidDevice);
    return cudaMemcpyAsync(to, from, size, cudaMemcpyDeviceToDevice, stream);
}

cudaError_t cudaMemcpyPeer(void *to, int to_device, const void *from, int from_device, size_t size)
{
    return cudaMemcpyPeerAsync(to, to_device, from, from_device, size, NULL);
}

cudaError_t cuemu_copy_create_3d(struct cuemu_copy *copy, const struct cudaMemcpy3DParms *it)
{
    CUEMU_REQUIRE(it, cudaErrorInvalidValue);
    struct cuemu_region to = slices_at(it->dstPtr, it->dstPos);
    struct cuemu_region from = slices_at(it->srcPtr, it->srcPos);
    struct cudaExtent extent = it->extent;
    CUEMU_REQUIRE(!(it->dstArray && it->dstPtr.ptr) && !(it->srcArray && it->srcPtr.ptr),
                  cudaErrorInvalidValue);
    if (it->dstArray)
        CUEMU_TRY(cuemu_array_elements(&to, &extent.width, it->dstArray, it->dstPos, it->extent));
    if (it->srcArray)
        CUEMU_TRY(cuemu_array_elements(&from, &extent.width, it->srcArray, it->srcPos, it->extent));
    return cuemu_copy_create(copy, to, from, extent, it->kind);
}

cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *parameters)
{
    struct cuemu_copy copy;
    CUEMU_TRY(cuemu_copy_create_3d(&copy, parameters));
    return cuemu_copy_submit(&copy, NULL, CUEMU_SYNCHRONOUS);
}

cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *parameters, cudaStream_t stream)
{
    struct cuemu_copy copy;
    CUEMU_TRY(cuemu_copy_create_3d(&copy, parameters));
    return cuemu_copy_submit(&copy, stream, CUEMU_ASYNCHRONOUS);
}

cudaError_t cuemu_fill_create(struct cuemu_fill *fill, struct cuemu_region to, int byte,
                              struct cudaExtent extent)
{
    CUEMU_ENTER();
    *fill = (struct cuemu_fill){ { run_fill, sizeof *fill, NULL }, to, extent, byte };
    CUEMU_REQUIRE(is_empty(extent)
                          || ((extent.height == 1 || extent.width <= to.pitch)
                              && is_valid(to, extent, true)),
                  cudaErrorInvalidValue);
    return cudaSuccess;
}

// The host waits only for a fill of memory that it can read.
static cudaError_t fill_3d(struct cuemu_region to, int byte, struct cudaExtent extent,
                           cudaStream_t stream, enum cuemu_waiting waiting)
{
    struct cuemu_fill fill;
    CUEMU_TRY(cuemu_fill_create(&fill, to, byte, extent));
    const bool is_on_device = cuemu_allocation_find(to.start).type == cudaMemoryTypeDevice;
    return cuemu_enqueue(stream, cudaGraphNodeTypeMemset, &fill.operation,
                         is_on_device ? CUEMU_ASYNCHRONOUS : waiting);
}

cudaError_t cudaMemset(void *to, int byte, size_t size)
{
    return cudaMemset2D(to, 0, byte, size, 1);
}

cudaError_t cudaMemsetAsync(void *to, int byte, size_t size, cudaStream_t stream)
{
    return cudaMemset2DAsync(to, 0, byte, size, 1, stream);
}

cudaError_t cudaMemset2D(void *to, size_t pitch, int byte, size_t width, size_t height)
{
    return fill_3d(rows_at(to, pitch), byte, (struct cudaExtent){ width, height, 1 }, NULL,
                   CUEMU_SYNCHRONOUS);
}

cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int byte, size_t width, size_t height,
                              cudaStream_t stream)
{
    return fill_3d(rows_at(to, pitch), byte, (struct cudaExtent){ width, height, 1 }, stream,
                   CUEMU_ASYNCHRONOUS);
}

cudaError_t cudaMemset3D(struct cudaPitchedPtr to, int byte, struct cudaExtent extent)
{
    return fill_3d(slices_at(to, (struct cudaPos){ 0 }), byte, extent, NULL, CUEMU_SYNCHRONOUS);
}

cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr to, int byte, struct cudaExtent extent,
                              cudaStream_t stream)
{
    return fill_3d(slices_at(to, (struct cudaPos){ 0 }), byte, extent, stream, CUEMU_ASYNCHRONOUS);
}
