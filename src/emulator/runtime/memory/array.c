// CUDA arrays, and copies to and from them.

#include "memory/array.h"

#include "base/hardware.h"
#include "base/handle.h"
#include "base/status.h"

#include <sys/param.h>

struct cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                   enum cudaChannelFormatKind kind)
{
    return (struct cudaChannelFormatDesc){ x, y, z, w, kind };
}

cudaError_t cuemu_check_format(const struct cudaChannelFormatDesc *format)
{
    CUEMU_REQUIRE(format, cudaErrorInvalidValue);
    if (format->f > cudaChannelFormatKindNone)
        return cuemu_refuse("a channel format other than signed, unsigned or float");
    const int bits = format->x;
    CUEMU_REQUIRE(format->f != cudaChannelFormatKindNone
                          && (bits == 32 || bits == 16
                              || (bits == 8 && format->f != cudaChannelFormatKindFloat))
                          && (!format->y || format->y == bits) && format->z == format->w
                          && (!format->z || format->z == format->y),
                  cudaErrorInvalidChannelDescriptor);
    return cudaSuccess;
}

static bool is_valid_shape(struct cudaExtent extent, unsigned flags)
{
    const struct cudaDeviceProp *it = &cuemu_properties;
    const bool is_layered = flags & cudaArrayLayered;
    if (flags & cudaArrayCubemap
        && (extent.width != extent.height || !extent.depth || extent.depth % CUEMU_CUBE_FACES
            || (!is_layered && extent.depth != CUEMU_CUBE_FACES)))
        return false;
    if (is_layered ? !extent.depth : extent.depth && !extent.height)
        return false;
    const int *limits = is_layered || flags & cudaArrayCubemap ? it->maxTexture2DLayered
            : extent.depth                                     ? it->maxTexture3D
                                                               : it->maxTexture2D;
    return extent.width && extent.width <= (size_t)limits[0] && extent.height <= (size_t)limits[1]
            && (!extent.depth || extent.depth <= (size_t)limits[2]);
}

cudaError_t cudaMalloc3DArray(cudaArray_t *created, const struct cudaChannelFormatDesc *format,
                              struct cudaExtent extent, unsigned flags)
{
    CUEMU_ENTER();
    CUEMU_TRY(cuemu_check_format(format));
    if (flags >= 2 * cudaArrayTextureGather)
        return cuemu_refuse("a sparse array, or one with deferred mapping or for graphics");
    CUEMU_REQUIRE(created && is_valid_shape(extent, flags), cudaErrorInvalidValue);
    struct cuemu_region memory = { .pitch = extent.width * cuemu_element_size(format) };
    memory.slice_pitch = memory.pitch * MAX(extent.height, 1);
    CUEMU_TRY(cudaMalloc((void **)&memory.start, memory.slice_pitch * MAX(extent.depth, 1)));
    *created = cuemu_handle_create(CUEMU_ARRAY, sizeof **created);
    **created = (struct cudaArray){ memory, extent, *format, flags };
    return cudaSuccess;
}

cudaError_t cudaMallocArray(cudaArray_t *created, const struct cudaChannelFormatDesc *format,
                            size_t width, size_t height, unsigned flags)
{
    return cudaMalloc3DArray(created, format, (struct cudaExtent){ width, height, 0 }, flags);
}

cudaError_t cudaFreeArray(cudaArray_t array)
{
    if (!array)
        return cudaSuccess;
    CUEMU_REQUIRE(cuemu_handle_is(CUEMU_ARRAY, array), cudaErrorInvalidResourceHandle);
    CUEMU_TRY(cudaFree(array->memory.start));
    cuemu_handle_destroy(CUEMU_ARRAY, array);
    return cudaSuccess;
}

cudaError_t cudaArrayGetInfo(struct cudaChannelFormatDesc *format, struct cudaExtent *extent,
                             unsigned *flags, cudaArray_t array)
{
    CUEMU_REQUIRE(cuemu_handle_is(CUEMU_ARRAY, array), cudaErrorInvalidResourceHandle);
    if (format)
        *format = array->format;
    if (extent)
        *extent = array->extent;
    if (flags)
        *flags = array->flags;
    return cudaSuccess;
}

cudaError_t cudaGetChannelDesc(struct cudaChannelFormatDesc *format, cudaArray_const_t array)
{
    CUEMU_REQUIRE(format, cudaErrorInvalidValue);
    return cudaArrayGetInfo(format, NULL, NULL, (cudaArray_t)array);
}

static size_t halved(size_t size)
{
    return size > 1 ? size / 2 : size;
}

cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t *created,
                                     const struct cudaChannelFormatDesc *format,
                                     struct cudaExtent extent, unsigned level_count, unsigned flags)
{
    CUEMU_REQUIRE(created, cudaErrorInvalidValue);
    const bool has_layers = flags & (cudaArrayLayered | cudaArrayCubemap);
    cudaMipmappedArray_t mipmap = cuemu_handle_create(CUEMU_MIPMAP, sizeof *mipmap);
    for (bool is_last = false; !is_last;) {
        const cudaError_t status =
                cudaMalloc3DArray(&mipmap->levels[mipmap->level_count], format, extent, flags);
        if (status != cudaSuccess) {
            cudaFreeMipmappedArray(mipmap);
            return status;
        }
        is_last = ++mipmap->level_count >= level_count
                || (extent.width | extent.height | (has_layers ? 0 : extent.depth)) == 1;
        extent = (struct cudaExtent){ halved(extent.width), halved(extent.height),
                                      has_layers ? extent.depth : halved(extent.depth) };
    }
    *created = mipmap;
    return cudaSuccess;
}

cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t *array, cudaMipmappedArray_const_t mipmap,
                                       unsigned level)
{
    CUEMU_REQUIRE(cuemu_handle_is(CUEMU_MIPMAP, mipmap), cudaErrorInvalidResourceHandle);
    CUEMU_REQUIRE(array && level < mipmap->level_count, cudaErrorInvalidValue);
    *array = mipmap->levels[level];
    return cudaSuccess;
}

cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t mipmap)
{
    if (!mipmap)
        return cudaSuccess;
    CUEMU_REQUIRE(cuemu_handle_is(CUEMU_MIPMAP, mipmap), cudaErrorInvalidResourceHandle);
    for (; mipmap->level_count; --mipmap->level_count)
        CUEMU_TRY(cudaFreeArray(mipmap->levels[mipmap->level_count - 1]));
    cuemu_handle_destroy(CUEMU_MIPMAP, mipmap);
    return cudaSuccess;
}

static bool is_within(size_t start, size_t count, size_t size)
{
    return start <= size && count <= size - start;
}

// The x of the position and the width are in bytes.
static cudaError_t array_bytes(struct cuemu_region *region, cudaArray_const_t array,
                               struct cudaPos position, struct cudaExtent extent)
{
    CUEMU_REQUIRE(cuemu_handle_is(CUEMU_ARRAY, array), cudaErrorInvalidResourceHandle);
    *region = array->memory;
    CUEMU_REQUIRE(is_within(position.x, extent.width, region->pitch)
                          && is_within(position.y, extent.height, MAX(array->extent.height, 1))
                          && is_within(position.z, extent.depth, MAX(array->extent.depth, 1)),
                  cudaErrorInvalidValue);
    region->start += position.z * region->slice_pitch + position.y * region->pitch + position.x;
    return cudaSuccess;
}

cudaError_t cuemu_array_elements(struct cuemu_region *region, size_t *width,
                                 cudaArray_const_t array, struct cudaPos position,
                                 struct cudaExtent extent)
{
    CUEMU_REQUIRE(cuemu_handle_is(CUEMU_ARRAY, array), cudaErrorInvalidResourceHandle);
    position.x *= cuemu_element_size(&array->format);
    *width = extent.width *= cuemu_element_size(&array->format);
    return array_bytes(region, array, position, extent);
}

// One side of a copy: a place in an array, or else plain memory.
struct side
{
    cudaArray_const_t array;
    size_t x, y;
    const void *memory;
    size_t pitch;
    bool is_array;
};

static struct side in_array(cudaArray_const_t array, size_t x, size_t y)
{
    return (struct side){ .array = array, .x = x, .y = y, .is_array = true };
}

static struct side in_memory(const void *memory, size_t pitch)
{
    return (struct side){ .memory = memory, .pitch = pitch };
}

// The older calls take a count of bytes, which runs on from one row into the next.
enum shape { RUN, RECTANGLE };

static cudaError_t region_of(struct cuemu_region *region, struct side side,
                             struct cudaExtent extent, enum shape shape)
{
    *region = (struct cuemu_region){ (char *)side.memory, side.pitch, 0 };
    if (!side.is_array)
        return cudaSuccess;
    return array_bytes(region, side.array, (struct cudaPos){ side.x, side.y, 0 },
                       shape == RUN ? (struct cudaExtent){ 1, 1, 1 } : extent);
}

static cudaError_t copy(struct side to, struct side from, enum shape shape, size_t width,
                        size_t height, enum cudaMemcpyKind kind, cudaStream_t stream,
                        enum cuemu_waiting waiting)
{
    const struct cudaExtent extent = { width, height, 1 };
    struct cuemu_region regions[2];
    struct cuemu_copy operation;
    CUEMU_REQUIRE(kind != cudaMemcpyHostToHost && !(to.is_array && kind == cudaMemcpyDeviceToHost)
                          && !(from.is_array && kind == cudaMemcpyHostToDevice),
                  cudaErrorInvalidMemcpyDirection);
    CUEMU_TRY(region_of(&regions[0], to, extent, shape));
    CUEMU_TRY(region_of(&regions[1], from, extent, shape));
    CUEMU_TRY(cuemu_copy_create(&operation, regions[0], regions[1], extent, kind));
    return cuemu_copy_submit(&operation, stream, waiting);
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch,
                                size_t width, size_t height, enum cudaMemcpyKind kind)
{
    return copy(in_array(to, x, y), in_memory(from, pitch), RECTANGLE, width, height, kind, NULL,
                CUEMU_SYNCHRONOUS);
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from,
                                     size_t pitch, size_t width, size_t height,
                                     enum cudaMemcpyKind kind, cudaStream_t stream)
{
    return copy(in_array(to, x, y), in_memory(from, pitch), RECTANGLE, width, height, kind, stream,
                CUEMU_ASYNCHRONOUS);
}

cudaError_t cudaMemcpy2DFromArray(void *to, size_t pitch, cudaArray_const_t from, size_t x,
                                  size_t y, size_t width, size_t height, enum cudaMemcpyKind kind)
{
    return copy(in_memory(to, pitch), in_array(from, x, y), RECTANGLE, width, height, kind, NULL,
                CUEMU_SYNCHRONOUS);
}

cudaError_t cudaMemcpy2DFromArrayAsync(void *to, size_t pitch, cudaArray_const_t from, size_t x,
                                       size_t y, size_t width, size_t height,
                                       enum cudaMemcpyKind kind, cudaStream_t stream)
{
    return copy(in_memory(to, pitch), in_array(from, x, y), RECTANGLE, width, height, kind, stream,
                CUEMU_ASYNCHRONOUS);
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t to_x, size_t to_y,
                                     cudaArray_const_t from, size_t x, size_t y, size_t width,
                                     size_t height, enum cudaMemcpyKind kind)
{
    return copy(in_array(to, to_x, to_y), in_array(from, x, y), RECTANGLE, width, height, kind,
                NULL, CUEMU_SYNCHRONOUS);
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t size,
                              enum cudaMemcpyKind kind)
{
    return copy(in_array(to, x, y), in_memory(from, 0), RUN, size, 1, kind, NULL,
                CUEMU_SYNCHRONOUS);
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from,
                                   size_t size, enum cudaMemcpyKind kind, cudaStream_t stream)
{
    return copy(in_array(to, x, y), in_memory(from, 0), RUN, size, 1, kind, stream,
                CUEMU_ASYNCHRONOUS);
}

cudaError_t cudaMemcpyFromArray(void *to, cudaArray_const_t from, size_t x, size_t y, size_t size,
                                enum cudaMemcpyKind kind)
{
    return copy(in_memory(to, 0), in_array(from, x, y), RUN, size, 1, kind, NULL,
                CUEMU_SYNCHRONOUS);
}

cudaError_t cudaMemcpyFromArrayAsync(void *to, cudaArray_const_t from, size_t x, size_t y,
                                     size_t size, enum cudaMemcpyKind kind, cudaStream_t stream)
{
    return copy(in_memory(to, 0), in_array(from, x, y), RUN, size, 1, kind, stream,
                CUEMU_ASYNCHRONOUS);
}

cudaError_t cudaMemcpyArrayToArray(cudaArray_t to, size_t to_x, size_t to_y, cudaArray_const_t from,
                                   size_t x, size_t y, size_t size, enum cudaMemcpyKind kind)
{
    return copy(in_array(to, to_x, to_y), in_array(from, x, y), RUN, size, 1, kind, NULL,
                CUEMU_SYNCHRONOUS);
}
