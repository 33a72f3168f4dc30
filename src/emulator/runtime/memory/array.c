// The formats of CUDA arrays, and where their elements lie.

#include "memory/array.h"

#include "memory/handle.h"
#include "base/status.h"

#include <sys/param.h>

cudaError_t cuemu_check_array(cudaArray_const_t array)
{
    CUEMU_REQUIRE(cuemu_handle_is(CUEMU_ARRAY, array), cudaErrorInvalidResourceHandle);
    CUEMU_REQUIRE(array->reset_count == cuemu_reset_count(), cudaErrorDeviceUninitialized);
    return cudaSuccess;
}

cudaError_t cuemu_check_mipmap(cudaMipmappedArray_const_t mipmap)
{
    CUEMU_REQUIRE(cuemu_handle_is(CUEMU_MIPMAP, mipmap), cudaErrorInvalidResourceHandle);
    return mipmap->level_count ? cuemu_check_array(*mipmap->levels) : cudaSuccess;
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

static bool is_within(size_t start, size_t count, size_t size)
{
    return start <= size && count <= size - start;
}

cudaError_t cuemu_array_bytes(struct cuemu_region *region, cudaArray_const_t array,
                              struct cudaPos position, struct cudaExtent extent)
{
    CUEMU_TRY(cuemu_check_array(array));
    *region = array->memory;
    CUEMU_REQUIRE(is_within(position.x, extent.width, region->pitch)
                          && is_within(position.y, extent.height, MAX(array->extent.height, 1))
                          && is_within(position.z, extent.depth, MAX(array->extent.depth, 1)),
                  cudaErrorInvalidValue);
    region->start += position.z * region->slice_pitch + position.y * region->pitch + position.x;
    return cudaSuccess;
}

// The width of a copy is in bytes only if no array takes part.
static cudaError_t find_element_size(size_t *size, cudaArray_const_t to, cudaArray_const_t from)
{
    if (to)
        CUEMU_TRY(cuemu_check_array(to));
    if (from)
        CUEMU_TRY(cuemu_check_array(from));
    *size = to || from ? cuemu_element_size(&(to ? to : from)->format) : 1;
    CUEMU_REQUIRE(!from || cuemu_element_size(&from->format) == *size, cudaErrorInvalidValue);
    return cudaSuccess;
}

// Locates the source or the destination of a copy. CUDA first compares the pitch with the width as
// it was given, and ignores a pitch or a height of 0.
static cudaError_t locate(struct cuemu_region *region, cudaArray_const_t array,
                          struct cudaPitchedPtr memory, struct cudaPos position,
                          struct cudaExtent extent, size_t element_size)
{
    const struct cudaExtent in_bytes = { extent.width * element_size, extent.height, extent.depth };
    CUEMU_REQUIRE(!array != !memory.ptr, cudaErrorInvalidValue);
    if (array) {
        position.x *= element_size;
        return cuemu_array_bytes(region, array, position, in_bytes);
    }
    CUEMU_REQUIRE((extent.height * extent.depth == 1 || extent.width <= memory.pitch)
                          && (extent.depth == 1 || extent.height <= memory.ysize),
                  cudaErrorInvalidPitchValue);
    CUEMU_REQUIRE((!memory.pitch || is_within(position.x, in_bytes.width, memory.pitch))
                          && (!memory.ysize || is_within(position.y, extent.height, memory.ysize)),
                  cudaErrorInvalidValue);
    *region = cuemu_slices_at(memory, position);
    return cudaSuccess;
}

cudaError_t cuemu_copy_create_3d(struct cuemu_copy *copy, const struct cudaMemcpy3DParms *it)
{
    CUEMU_ENTER();
    CUEMU_REQUIRE(it, cudaErrorInvalidValue);
    struct cuemu_region to = { 0 };
    struct cuemu_region from = { 0 };
    struct cudaExtent extent = it->extent;
    if (extent.width && extent.height && extent.depth) {
        size_t element_size = 0;
        CUEMU_TRY(find_element_size(&element_size, it->dstArray, it->srcArray));
        CUEMU_TRY(locate(&from, it->srcArray, it->srcPtr, it->srcPos, extent, element_size));
        CUEMU_TRY(locate(&to, it->dstArray, it->dstPtr, it->dstPos, extent, element_size));
        CUEMU_REQUIRE(!it->srcArray || it->kind > cudaMemcpyHostToDevice, cudaErrorInvalidValue);
        extent.width *= element_size;
    }
    return cuemu_copy_create(copy, to, from, extent, it->kind);
}
