// The formats of CUDA arrays, and where their elements lie.

#include "memory/array.h"

#include "base/handle.h"
#include "base/status.h"

#include <sys/param.h>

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
    return cuemu_array_bytes(region, array, position, extent);
}

cudaError_t cuemu_copy_create_3d(struct cuemu_copy *copy, const struct cudaMemcpy3DParms *it)
{
    CUEMU_REQUIRE(it, cudaErrorInvalidValue);
    struct cuemu_region to = cuemu_slices_at(it->dstPtr, it->dstPos);
    struct cuemu_region from = cuemu_slices_at(it->srcPtr, it->srcPos);
    struct cudaExtent extent = it->extent;
    CUEMU_REQUIRE(!(it->dstArray && it->dstPtr.ptr) && !(it->srcArray && it->srcPtr.ptr),
                  cudaErrorInvalidValue);
    if (it->dstArray)
        CUEMU_TRY(cuemu_array_elements(&to, &extent.width, it->dstArray, it->dstPos, it->extent));
    if (it->srcArray)
        CUEMU_TRY(cuemu_array_elements(&from, &extent.width, it->srcArray, it->srcPos, it->extent));
    return cuemu_copy_create(copy, to, from, extent, it->kind);
}
