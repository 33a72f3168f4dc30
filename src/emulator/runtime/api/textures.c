// Making texture and surface objects. A surface is a texture without settings.

#include "memory/handle.h"
#include "base/hardware.h"
#include "base/status.h"
#include "memory/allocation.h"
#include "memory/texture.h"
#include "queue/stream.h"

static cudaError_t describe_memory(struct cudaArray *array, void *start, size_t pitch,
                                   struct cudaExtent extent, struct cudaChannelFormatDesc format)
{
    CUEMU_REQUIRE(cuemu_allocation_find(start).start
                          && (uintptr_t)start % cuemu_properties.textureAlignment == 0,
                  cudaErrorInvalidValue);
    *array = (struct cudaArray){
        { start, pitch, 0 }, extent, format, 0, cuemu_reset_count(), false
    };
    return cudaSuccess;
}

static bool is_valid_image(size_t width, size_t height, size_t pitch, size_t element_size)
{
    const int *limits = cuemu_properties.maxTexture2DLinear;
    return width <= (size_t)limits[0] && height <= (size_t)limits[1] && pitch <= (size_t)limits[2]
            && pitch % cuemu_properties.texturePitchAlignment == 0
            && (!pitch || pitch >= width * element_size);
}

static cudaError_t describe(struct cudaArray *levels, unsigned *count,
                            const struct cudaResourceDesc *resource)
{
    const __typeof__(resource->res) *it = &resource->res;
    *count = 1;
    switch (resource->resType) {
    case cudaResourceTypeArray:
        CUEMU_TRY(cuemu_check_array(it->array.array));
        *levels = *it->array.array;
        return cudaSuccess;
    case cudaResourceTypeMipmappedArray:
        CUEMU_TRY(cuemu_check_mipmap(it->mipmap.mipmap));
        for (*count = 0; *count < it->mipmap.mipmap->level_count; ++*count)
            levels[*count] = *it->mipmap.mipmap->levels[*count];
        return cudaSuccess;
    case cudaResourceTypeLinear:
        CUEMU_TRY(cuemu_check_format(&it->linear.desc));
        CUEMU_REQUIRE(it->linear.sizeInBytes / cuemu_element_size(&it->linear.desc) <= INT32_MAX,
                      cudaErrorInvalidValue);
        return describe_memory(
                levels, it->linear.devPtr, 0,
                (struct cudaExtent){ it->linear.sizeInBytes / cuemu_element_size(&it->linear.desc),
                                     0, 0 },
                it->linear.desc);
    case cudaResourceTypePitch2D:
        CUEMU_TRY(cuemu_check_format(&it->pitch2D.desc));
        CUEMU_REQUIRE(is_valid_image(it->pitch2D.width, it->pitch2D.height,
                                     it->pitch2D.pitchInBytes,
                                     cuemu_element_size(&it->pitch2D.desc)),
                      cudaErrorInvalidValue);
        return describe_memory(levels, it->pitch2D.devPtr, it->pitch2D.pitchInBytes,
                               (struct cudaExtent){ it->pitch2D.width, it->pitch2D.height, 0 },
                               it->pitch2D.desc);
    }
    return cudaErrorInvalidValue;
}

static cudaError_t check_settings(const struct cudaTextureDesc *settings,
                                  const struct cudaChannelFormatDesc *format)
{
    const bool is_real = format->f == cudaChannelFormatKindFloat;
    const bool is_scaled = settings->readMode == cudaReadModeNormalizedFloat;
    const bool can_scale = !is_real && format->x < 32;
    CUEMU_REQUIRE(settings->filterMode <= cudaFilterModeLinear, cudaErrorInvalidValue);
    for (int i = 0; i < 3; ++i)
        CUEMU_REQUIRE(settings->addressMode[i] <= cudaAddressModeBorder, cudaErrorInvalidValue);
    CUEMU_REQUIRE(is_real || (is_scaled && can_scale)
                          || settings->filterMode == cudaFilterModePoint,
                  cudaErrorInvalidFilterSetting);
    CUEMU_REQUIRE(!is_scaled || can_scale, cudaErrorInvalidNormSetting);
    if (settings->sRGB)
        return cuemu_refuse("an sRGB texture");
    return settings->seamlessCubemap ? cuemu_refuse("a seamless cubemap") : cudaSuccess;
}

static cudaError_t create(enum cuemu_handle_kind kind, unsigned long long *created,
                          const struct cudaResourceDesc *resource,
                          const struct cudaTextureDesc *settings)
{
    struct cudaArray levels[CUEMU_MAX_LEVELS] = { 0 };
    unsigned count = 0;
    CUEMU_ENTER();
    CUEMU_REQUIRE(created && resource && settings, cudaErrorInvalidValue);
    CUEMU_TRY(describe(levels, &count, resource));
    CUEMU_TRY(check_settings(settings, &levels->format));
    struct cuemu_texture *texture =
            cuemu_handle_create(kind, sizeof *texture + count * sizeof *levels);
    *texture = (struct cuemu_texture){ *resource, *settings, count };
    for (unsigned i = 0; i < count; ++i)
        texture->levels[i] = levels[i];
    *created = (uintptr_t)texture;
    return cudaSuccess;
}

static cudaError_t destroy(enum cuemu_handle_kind kind, unsigned long long object)
{
    CUEMU_ENTER();
    if (!object)
        return cudaSuccess;
    CUEMU_REQUIRE(cuemu_handle_is(kind, cuemu_texture_of(object)), cudaErrorInvalidValue);
    // Queued kernels may still be using it.
    CUEMU_TRY(cuemu_wait_for_device());
    cuemu_handle_destroy(kind, cuemu_texture_of(object));
    return cudaSuccess;
}

static cudaError_t check_query(enum cuemu_handle_kind kind, unsigned long long object,
                               const void *result)
{
    const struct cuemu_texture *texture = cuemu_texture_of(object);
    CUEMU_ENTER();
    CUEMU_REQUIRE(result && cuemu_handle_is(kind, texture)
                          && texture->levels->reset_count == cuemu_reset_count(),
                  cudaErrorInvalidValue);
    return cudaSuccess;
}

static cudaError_t give_resource(enum cuemu_handle_kind kind, struct cudaResourceDesc *resource,
                                 unsigned long long object)
{
    CUEMU_TRY(check_query(kind, object, resource));
    *resource = cuemu_texture_of(object)->resource;
    return cudaSuccess;
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *created,
                                    const struct cudaResourceDesc *resource,
                                    const struct cudaTextureDesc *settings,
                                    const struct cudaResourceViewDesc *view)
{
    return view ? cuemu_refuse("a texture's resource view")
                : create(CUEMU_TEXTURE, created, resource, settings);
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture)
{
    return destroy(CUEMU_TEXTURE, texture);
}

cudaError_t cudaGetTextureObjectResourceDesc(struct cudaResourceDesc *resource,
                                             cudaTextureObject_t texture)
{
    return give_resource(CUEMU_TEXTURE, resource, texture);
}

cudaError_t cudaGetTextureObjectTextureDesc(struct cudaTextureDesc *settings,
                                            cudaTextureObject_t texture)
{
    CUEMU_TRY(check_query(CUEMU_TEXTURE, texture, settings));
    *settings = cuemu_texture_of(texture)->settings;
    return cudaSuccess;
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *created,
                                    const struct cudaResourceDesc *resource)
{
    CUEMU_REQUIRE(resource && resource->resType == cudaResourceTypeArray, cudaErrorInvalidValue);
    return create(CUEMU_SURFACE, created, resource, &(struct cudaTextureDesc){ .sRGB = 0 });
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface)
{
    return destroy(CUEMU_SURFACE, surface);
}

cudaError_t cudaGetSurfaceObjectResourceDesc(struct cudaResourceDesc *resource,
                                             cudaSurfaceObject_t surface)
{
    return give_resource(CUEMU_SURFACE, resource, surface);
}
