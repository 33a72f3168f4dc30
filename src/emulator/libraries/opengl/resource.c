#include "resource.h"

#include "support.h"

#include <string.h>

static int layer_count(const struct image *image)
{
    return image->target == GL_TEXTURE_3D ? 0 : image->depth;
}

cudaError_t cuemu_resource_create(cudaGraphicsResource_t it, const struct gl *gl, unsigned flags)
{
    TRY(it->image.target ? cuemu_gl_measure_image(gl, &it->image)
                         : cuemu_gl_measure_buffer(gl, it->buffer, &it->size));
    TRY(cudaStreamCreateWithFlags(&it->stream, cudaStreamNonBlocking));
    if (it->buffer)
        return cuemu_library_allocate(&it->memory, it->size);
    it->array_flags =
            (flags & cudaGraphicsRegisterFlagsSurfaceLoadStore ? cudaArraySurfaceLoadStore : 0)
            | (flags & cudaGraphicsRegisterFlagsTextureGather ? cudaArrayTextureGather : 0);
    const unsigned shape = it->image.target == GL_TEXTURE_2D_ARRAY ? cudaArrayLayered
            : it->image.target == GL_TEXTURE_CUBE_MAP              ? cudaArrayCubemap
                                                                   : 0;
    return cudaMallocMipmappedArray(&it->mipmap, &it->image.format, cuemu_gl_extent(&it->image, 0),
                                    (unsigned)it->image.level_count, it->array_flags | shape);
}

void cuemu_resource_destroy(cudaGraphicsResource_t it)
{
    for (int i = 0; it->layers && i < it->image.level_count * layer_count(&it->image); ++i)
        cudaFreeArray(it->layers[i]);
    free(it->layers);
    cudaFreeMipmappedArray(it->mipmap);
    cuemu_library_free(it->memory);
    if (it->stream)
        cudaStreamDestroy(it->stream);
}

// The copy is written for a mapping, and turned round for an unmapping.
static cudaError_t copy(cudaGraphicsResource_t it, struct cudaMemcpy3DParms in,
                        enum direction direction)
{
    struct cudaMemcpy3DParms out = { in.dstArray, in.dstPos, in.dstPtr, in.srcArray,
                                     in.srcPos,   in.srcPtr, in.extent, in.kind };
    TRY(cudaMemcpy3DAsync(direction == FROM_OPENGL ? &in : &out, it->stream));
    return cudaStreamSynchronize(it->stream);
}

static cudaError_t copy_layer(cudaGraphicsResource_t it, int level, int layer,
                              enum direction direction)
{
    struct cudaMemcpy3DParms in = { .srcPos.z = (size_t)layer,
                                    .dstArray = it->layers[level * layer_count(&it->image) + layer],
                                    .extent = cuemu_gl_extent(&it->image, level),
                                    .kind = cudaMemcpyDefault };
    in.extent.depth = 1;
    TRY(cudaGetMipmappedArrayLevel(&in.srcArray, it->mipmap, (unsigned)level));
    return in.dstArray ? copy(it, in, direction) : cudaSuccess;
}

static void release(void **memory)
{
    free(*memory);
}

static cudaError_t transfer_level(cudaGraphicsResource_t it, const struct gl *gl, int level,
                                  enum direction direction)
{
    struct cudaMemcpy3DParms in = { .extent = cuemu_gl_extent(&it->image, level),
                                    .kind = cudaMemcpyDefault };
    const size_t pitch = in.extent.width * cuemu_gl_pixel_size(&it->image);
    in.extent.depth = MAX(in.extent.depth, 1);
    __attribute__((cleanup(release))) void *pixels =
            allocate(in.extent.height * in.extent.depth, pitch);
    in.srcPtr = (struct cudaPitchedPtr){ pixels, pitch, in.extent.width, in.extent.height };
    TRY(cudaGetMipmappedArrayLevel(&in.dstArray, it->mipmap, (unsigned)level));
    if (direction == FROM_OPENGL) {
        cuemu_gl_transfer_image(gl, &it->image, level, pixels, direction);
        TRY(copy(it, in, direction));
    }
    for (int layer = 0; it->layers && layer < layer_count(&it->image); ++layer)
        TRY(copy_layer(it, level, layer, direction));
    if (direction == TO_OPENGL) {
        TRY(copy(it, in, direction));
        cuemu_gl_transfer_image(gl, &it->image, level, pixels, direction);
    }
    return cudaSuccess;
}

static cudaError_t transfer_buffer(cudaGraphicsResource_t it, const struct gl *gl,
                                   enum direction direction)
{
    __attribute__((cleanup(release))) void *bytes = allocate(it->size, 1);
    const bool is_in = direction == FROM_OPENGL;
    if (is_in)
        cuemu_gl_transfer_buffer(gl, it->buffer, bytes, it->size, direction);
    TRY(cudaMemcpyAsync(is_in ? it->memory : bytes, is_in ? bytes : it->memory, it->size,
                        cudaMemcpyDefault, it->stream));
    TRY(cudaStreamSynchronize(it->stream));
    if (!is_in)
        cuemu_gl_transfer_buffer(gl, it->buffer, bytes, it->size, direction);
    return cudaSuccess;
}

static bool is_as_registered(cudaGraphicsResource_t it, const struct gl *gl)
{
    size_t size = 0;
    struct image image = { .name = it->image.name, .target = it->image.target };
    if (it->buffer)
        return cuemu_gl_measure_buffer(gl, it->buffer, &size) == cudaSuccess && size == it->size;
    REQUIRE(cuemu_gl_measure_image(gl, &image) == cudaSuccess, false);
    image.level_count = MIN(image.level_count, it->image.level_count);
    return memcmp(&image, &it->image, sizeof image) == 0;
}

cudaError_t cuemu_resource_transfer(cudaGraphicsResource_t it, const struct gl *gl,
                                    enum direction direction)
{
    // A GPU goes on with the storage that was registered, and gives no error.
    if (!is_as_registered(it, gl)) {
        if (!it->has_warned)
            fprintf(stderr,
                    "cuda_emulation: warning: OpenGL's %s %d was resized or deleted after it was "
                    "registered. Unregister it, and register it again.\n",
                    it->buffer ? "buffer" : "image", it->buffer ? it->buffer : it->image.name);
        it->has_warned = true;
        return cudaSuccess;
    }
    for (int level = 0; level < it->image.level_count; ++level)
        TRY(transfer_level(it, gl, level, direction));
    return it->buffer ? transfer_buffer(it, gl, direction) : cudaSuccess;
}

static cudaError_t refuse_both_views(void)
{
    return cuemu_refuse("using a layered texture or a cube map both as a whole and by its layers");
}

cudaError_t cuemu_resource_array(cudaGraphicsResource_t it, unsigned layer, unsigned level,
                                 cudaArray_t *array)
{
    const unsigned count = (unsigned)layer_count(&it->image);
    REQUIRE(layer < MAX(count, 1) && level < (unsigned)it->image.level_count,
            cudaErrorInvalidValue);
    if (!count)
        return cudaGetMipmappedArrayLevel(array, it->mipmap, level);
    REQUIRE(!it->gave_mipmap, refuse_both_views());
    if (!it->layers)
        it->layers = allocate(count * (unsigned)it->image.level_count, sizeof(cudaArray_t));
    cudaArray_t *kept = &it->layers[level * count + layer];
    if (!*kept) {
        const struct cudaExtent extent = cuemu_gl_extent(&it->image, (int)level);
        TRY(cudaMallocArray(kept, &it->image.format, extent.width, extent.height, it->array_flags));
        TRY(copy_layer(it, (int)level, (int)layer, FROM_OPENGL));
    }
    *array = *kept;
    return cudaSuccess;
}

cudaError_t cuemu_resource_mipmap(cudaGraphicsResource_t it, cudaMipmappedArray_t *mipmap)
{
    REQUIRE(!it->layers, refuse_both_views());
    it->gave_mipmap = true;
    *mipmap = it->mipmap;
    return cudaSuccess;
}
