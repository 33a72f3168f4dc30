// The calls that copy and fill plain memory.

#include "api/enqueue.h"
#include "base/status.h"
#include "memory/allocation.h"
#include "memory/array.h"

static struct cuemu_region rows_at(const void *start, size_t pitch)
{
    return (struct cuemu_region){ (char *)start, pitch, 0 };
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

static cudaError_t fill_slices(struct cudaPitchedPtr to, int byte, struct cudaExtent extent,
                               cudaStream_t stream, enum cuemu_waiting waiting)
{
    CUEMU_ENTER();
    CUEMU_REQUIRE(!extent.width || !extent.depth || extent.height <= to.ysize,
                  cudaErrorInvalidValue);
    return fill_3d(cuemu_slices_at(to, (struct cudaPos){ 0 }), byte, extent, stream, waiting);
}

cudaError_t cudaMemset3D(struct cudaPitchedPtr to, int byte, struct cudaExtent extent)
{
    return fill_slices(to, byte, extent, NULL, CUEMU_SYNCHRONOUS);
}

cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr to, int byte, struct cudaExtent extent,
                              cudaStream_t stream)
{
    return fill_slices(to, byte, extent, stream, CUEMU_ASYNCHRONOUS);
}
