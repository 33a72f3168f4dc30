// Making and freeing CUDA arrays.

#include "memory/handle.h"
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

static bool fits(struct cudaExtent extent, int width, int height, int depth)
{
    return extent.width && extent.width <= (size_t)width && extent.height <= (size_t)height
            && extent.depth <= (size_t)depth;
}

static bool fits_volume(struct cudaExtent extent, const int limits[3])
{
    return fits(extent, limits[0], limits[1], limits[2]);
}

static bool is_valid_shape(struct cudaExtent extent, unsigned flags, bool is_level)
{
    const struct cudaDeviceProp *it = &cuemu_properties;
    const bool is_layered = flags & cudaArrayLayered;
    const bool is_surface = flags & cudaArraySurfaceLoadStore;
    if (flags & cudaArrayTextureGather)
        return !(flags & (cudaArrayLayered | cudaArrayCubemap)) && extent.height
                && fits(extent, it->maxTexture2DGather[0], it->maxTexture2DGather[1], 0);
    if (flags & cudaArrayCubemap)
        return extent.width == extent.height && extent.depth && extent.depth % CUEMU_CUBE_FACES == 0
                && fits(extent, it->maxTextureCubemap, it->maxTextureCubemap,
                        is_layered ? it->maxTextureCubemapLayered[1] : CUEMU_CUBE_FACES);
    if (is_layered)
        return extent.depth && fits_volume(extent, it->maxTexture2DLayered);
    if (extent.depth)
        return extent.height
                && (fits_volume(extent, it->maxTexture3D)
                    || (!is_surface && fits_volume(extent, it->maxTexture3DAlt)));
    if (!extent.height && is_surface)
        return fits(extent, it->maxSurface1D, 0, 0);
    const int *limits = is_level ? it->maxTexture2DMipmap : it->maxTexture2D;
    return fits(extent, limits[0], limits[1], 0);
}

static cudaError_t create(cudaArray_t *created, const struct cudaChannelFormatDesc *format,
                          struct cudaExtent extent, unsigned flags, bool is_level)
{
    CUEMU_ENTER();
    CUEMU_TRY(cuemu_check_format(format));
    if (flags >= 2 * cudaArrayTextureGather)
        return cuemu_refuse("a sparse array, or one with deferred mapping or for graphics");
    CUEMU_REQUIRE(created && is_valid_shape(extent, flags, is_level), cudaErrorInvalidValue);
    struct cuemu_region memory = { .pitch = extent.width * cuemu_element_size(format) };
    memory.slice_pitch = memory.pitch * MAX(extent.height, 1);
    CUEMU_TRY(cudaMalloc((void **)&memory.start, memory.slice_pitch * MAX(extent.depth, 1)));
    // Textures and surfaces are not checked.
    CUEMU_HOOK(defines(memory.start, memory.slice_pitch * MAX(extent.depth, 1)));
    *created = cuemu_handle_create(CUEMU_ARRAY, sizeof **created);
    **created = (struct cudaArray){ memory, extent, *format, flags, cuemu_reset_count(), is_level };
    return cudaSuccess;
}

static cudaError_t destroy(cudaArray_t array)
{
    CUEMU_TRY(cudaFree(array->memory.start));
    cuemu_handle_destroy(CUEMU_ARRAY, array);
    return cudaSuccess;
}

cudaError_t cudaMalloc3DArray(cudaArray_t *created, const struct cudaChannelFormatDesc *format,
                              struct cudaExtent extent, unsigned flags)
{
    return create(created, format, extent, flags, false);
}

cudaError_t cudaMallocArray(cudaArray_t *created, const struct cudaChannelFormatDesc *format,
                            size_t width, size_t height, unsigned flags)
{
    return cudaMalloc3DArray(created, format, (struct cudaExtent){ width, height, 0 }, flags);
}

cudaError_t cudaFreeArray(cudaArray_t array)
{
    CUEMU_ENTER();
    if (!array)
        return cudaSuccess;
    CUEMU_TRY(cuemu_check_array(array));
    return array->is_level ? cudaSuccess : destroy(array);
}

cudaError_t cudaArrayGetInfo(struct cudaChannelFormatDesc *format, struct cudaExtent *extent,
                             unsigned *flags, cudaArray_t array)
{
    CUEMU_TRY(cuemu_check_loaded());
    CUEMU_TRY(cuemu_sticky_error());
    CUEMU_TRY(cuemu_check_array(array));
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
    CUEMU_ENTER();
    CUEMU_REQUIRE(created, cudaErrorInvalidValue);
    const bool has_layers = flags & (cudaArrayLayered | cudaArrayCubemap);
    cudaMipmappedArray_t mipmap = cuemu_handle_create(CUEMU_MIPMAP, sizeof *mipmap);
    for (bool is_last = false; !is_last;) {
        const cudaError_t status =
                create(&mipmap->levels[mipmap->level_count], format, extent, flags, true);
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
    CUEMU_ENTER();
    CUEMU_TRY(cuemu_check_mipmap(mipmap));
    CUEMU_REQUIRE(array && level < mipmap->level_count, cudaErrorInvalidValue);
    *array = mipmap->levels[level];
    return cudaSuccess;
}

cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t mipmap)
{
    CUEMU_ENTER();
    if (!mipmap)
        return cudaSuccess;
    CUEMU_TRY(cuemu_check_mipmap(mipmap));
    for (; mipmap->level_count; --mipmap->level_count)
        CUEMU_TRY(destroy(mipmap->levels[mipmap->level_count - 1]));
    cuemu_handle_destroy(CUEMU_MIPMAP, mipmap);
    return cudaSuccess;
}
