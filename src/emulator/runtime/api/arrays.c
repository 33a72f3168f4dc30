// Making and freeing CUDA arrays.

#include "base/handle.h"
#include "base/hardware.h"
#include "base/hooks.h"
#include "base/status.h"
#include "memory/array.h"

#include <sys/param.h>

struct cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                   enum cudaChannelFormatKind kind)
{
    return (struct cudaChannelFormatDesc){ x, y, z, w, kind };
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
    // Textures and surfaces are not checked.
    CUEMU_HOOK(defines(memory.start, memory.slice_pitch * MAX(extent.depth, 1)));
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
