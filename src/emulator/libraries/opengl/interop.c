// The runtime's calls for OpenGL. The prototypes of some are in a header that needs OpenGL's.

#include "resource.h"
#include "support.h"

// Returns from a call with an error, which becomes the thread's last one.
#define CHECK(call)                   \
  do {                                \
    const cudaError_t error = (call); \
    REQUIRE(!error, kept(error));     \
  } while (0)
#define EXPECT(condition, error) REQUIRE(condition, kept(error))

static cudaError_t kept(cudaError_t error)
{
    if (error != cudaSuccess)
        cuemu_keep_error(error);
    return error;
}

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static cudaGraphicsResource_t resources;

// The link to a resource, or else to that of a buffer. It holds null if there is none.
static cudaGraphicsResource_t *link_to(cudaGraphicsResource_t resource, unsigned buffer)
{
    cudaGraphicsResource_t *link = &resources;
    while (*link
           && !((*link)->reset_count == cuemu_reset_count()
                && (buffer ? (*link)->buffer == (int)buffer : *link == resource)))
        link = &(*link)->next;
    return link;
}

static cudaGraphicsResource_t find(cudaGraphicsResource_t resource, unsigned buffer)
{
    LOCK_UNTIL_RETURN(&lock);
    return *link_to(resource, buffer);
}

static cudaError_t check_state(cudaGraphicsResource_t it, bool should_be_mapped)
{
    TRY(cuemu_check_caller());
    REQUIRE(find(it, 0), cudaErrorInvalidResourceHandle);
    REQUIRE(it->is_mapped == should_be_mapped,
            should_be_mapped ? cudaErrorNotMapped : cudaErrorAlreadyMapped);
    return cudaSuccess;
}

static bool is_read_only(unsigned flags)
{
    return (flags & (cudaGraphicsMapFlagsReadOnly | cudaGraphicsMapFlagsWriteDiscard))
            == cudaGraphicsMapFlagsReadOnly;
}

static cudaError_t add(cudaGraphicsResource_t *added, struct cudaGraphicsResource it,
                       unsigned flags)
{
    struct gl gl;
    CHECK(cuemu_check_caller());
    EXPECT(cuemu_gl_find(&gl), cudaErrorInvalidGraphicsContext);
    const cudaError_t status = cuemu_resource_create(&it, &gl, flags);
    if (status != cudaSuccess) {
        if (it.stream)
            cuemu_resource_destroy(&it);
        return kept(status);
    }
    LOCK_UNTIL_RETURN(&lock);
    it.group = cuemu_gl_mark_group(&gl);
    it.is_read_only = is_read_only(flags);
    it.reset_count = cuemu_reset_count();
    it.next = resources;
    *added = resources = allocate(1, sizeof it);
    **added = it;
    return cudaSuccess;
}

cudaError_t cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t *added, unsigned buffer,
                                         unsigned flags)
{
    EXPECT(added && flags <= cudaGraphicsRegisterFlagsWriteDiscard, cudaErrorInvalidValue);
    return add(added, (struct cudaGraphicsResource){ .buffer = (int)buffer }, flags);
}

cudaError_t cudaGraphicsGLRegisterImage(cudaGraphicsResource_t *added, unsigned image,
                                        unsigned target, unsigned flags)
{
    EXPECT(added && flags < 2 * cudaGraphicsRegisterFlagsTextureGather, cudaErrorInvalidValue);
    return add(
            added,
            (struct cudaGraphicsResource){ .image = { .name = (int)image, .target = (int)target } },
            flags);
}

cudaError_t cudaGraphicsUnregisterResource(cudaGraphicsResource_t it)
{
    struct gl gl;
    CHECK(check_state(it, false));
    EXPECT(cuemu_gl_find(&gl), cudaErrorInvalidGraphicsContext);
    cuemu_resource_destroy(it);
    cuemu_gl_unmark_group(&gl, &it->group);
    LOCK_UNTIL_RETURN(&lock);
    *link_to(it, 0) = it->next;
    free(it);
    return cudaSuccess;
}

cudaError_t cudaGraphicsResourceSetMapFlags(cudaGraphicsResource_t it, unsigned flags)
{
    CHECK(check_state(it, false));
    EXPECT(flags <= (cudaGraphicsMapFlagsReadOnly | cudaGraphicsMapFlagsWriteDiscard),
           cudaErrorInvalidValue);
    it->is_read_only = is_read_only(flags);
    return cudaSuccess;
}

// The current context need not share the object, and may have another of the same name.
static cudaError_t transfer_in_group(cudaGraphicsResource_t it, const struct gl *gl,
                                     enum direction direction)
{
    if (cuemu_gl_is_in_group(gl, &it->group))
        return cuemu_resource_transfer(it, gl, direction);
    struct gl_excursion excursion;
    struct gl other;
    if (!cuemu_gl_enter_group(&it->group, &excursion))
        return cuemu_refuse("mapping an OpenGL object whose context is gone, or cannot be shared, "
                            "under a context that does not share it");
    cuemu_gl_find(&other);
    const cudaError_t status = cuemu_resource_transfer(it, &other, direction);
    other.Finish();
    cuemu_gl_leave_group(&excursion);
    return status;
}

static cudaError_t transfer(int count, cudaGraphicsResource_t *list, cudaStream_t stream,
                            enum direction direction)
{
    struct gl gl;
    enum cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
    EXPECT(count > 0 && list, cudaErrorInvalidValue);
    for (int i = 0; i < count; ++i) {
        CHECK(check_state(list[i], direction == TO_OPENGL));
        for (int j = 0; j < i; ++j)
            EXPECT(list[j] != list[i],
                   direction == TO_OPENGL ? cudaErrorNotMapped : cudaErrorAlreadyMapped);
    }
    EXPECT(cuemu_gl_find(&gl), cudaErrorInvalidGraphicsContext);
    CHECK(cudaStreamIsCapturing(stream, &capture));
    // OpenGL cannot wait for a stream, so the caller does. In a capture that fails, as mapping
    // must.
    if (direction == TO_OPENGL || capture != cudaStreamCaptureStatusNone)
        CHECK(cudaStreamSynchronize(stream));
    for (int i = 0; i < count; ++i) {
        if (direction == FROM_OPENGL || !list[i]->is_read_only)
            CHECK(transfer_in_group(list[i], &gl, direction));
        list[i]->is_mapped = direction == FROM_OPENGL;
    }
    if (direction == TO_OPENGL)
        gl.Finish(); // for the contexts that share the objects
    return cudaSuccess;
}

cudaError_t cudaGraphicsMapResources(int count, cudaGraphicsResource_t *list, cudaStream_t stream)
{
    return transfer(count, list, stream, FROM_OPENGL);
}

cudaError_t cudaGraphicsUnmapResources(int count, cudaGraphicsResource_t *list, cudaStream_t stream)
{
    return transfer(count, list, stream, TO_OPENGL);
}

cudaError_t cudaGraphicsResourceGetMappedPointer(void **memory, size_t *size,
                                                 cudaGraphicsResource_t it)
{
    CHECK(check_state(it, true));
    EXPECT(it->buffer, cudaErrorNotMappedAsPointer);
    if (memory)
        *memory = it->memory;
    if (size)
        *size = it->size;
    return cudaSuccess;
}

cudaError_t cudaGraphicsSubResourceGetMappedArray(cudaArray_t *array, cudaGraphicsResource_t it,
                                                  unsigned layer, unsigned level)
{
    CHECK(check_state(it, true));
    EXPECT(!it->buffer, cudaErrorNotMappedAsArray);
    return kept(array ? cuemu_resource_array(it, layer, level, array) : cudaErrorInvalidValue);
}

cudaError_t cudaGraphicsResourceGetMappedMipmappedArray(cudaMipmappedArray_t *mipmap,
                                                        cudaGraphicsResource_t it)
{
    CHECK(check_state(it, true));
    EXPECT(!it->buffer, cudaErrorNotMappedAsArray);
    return kept(mipmap ? cuemu_resource_mipmap(it, mipmap) : cudaErrorInvalidValue);
}

cudaError_t cudaGLGetDevices(unsigned *count, int *devices, unsigned room, unsigned which)
{
    struct gl gl;
    CHECK(cuemu_check_caller());
    EXPECT(count && (devices || !room) && which >= 1 && which <= 3, cudaErrorInvalidValue);
    EXPECT(cuemu_gl_find(&gl), cudaErrorInvalidGraphicsContext);
    *count = 1;
    if (room)
        *devices = 0;
    return cudaSuccess;
}

// The older calls, which know a resource by its buffer.

cudaError_t cudaGLSetGLDevice(int device)
{
    return cudaSetDevice(device);
}

cudaError_t cudaGLRegisterBufferObject(unsigned buffer)
{
    cudaGraphicsResource_t added = NULL;
    return cudaGraphicsGLRegisterBuffer(&added, buffer, cudaGraphicsRegisterFlagsNone);
}

cudaError_t cudaGLUnregisterBufferObject(unsigned buffer)
{
    return cudaGraphicsUnregisterResource(find(NULL, buffer));
}

cudaError_t cudaGLSetBufferObjectMapFlags(unsigned buffer, unsigned flags)
{
    return cudaGraphicsResourceSetMapFlags(find(NULL, buffer), flags);
}

cudaError_t cudaGLMapBufferObjectAsync(void **memory, unsigned buffer, cudaStream_t stream)
{
    cudaGraphicsResource_t it = find(NULL, buffer);
    TRY(cudaGraphicsMapResources(1, &it, stream));
    return cudaGraphicsResourceGetMappedPointer(memory, NULL, it);
}

cudaError_t cudaGLMapBufferObject(void **memory, unsigned buffer)
{
    return cudaGLMapBufferObjectAsync(memory, buffer, NULL);
}

cudaError_t cudaGLUnmapBufferObjectAsync(unsigned buffer, cudaStream_t stream)
{
    cudaGraphicsResource_t it = find(NULL, buffer);
    return cudaGraphicsUnmapResources(1, &it, stream);
}

cudaError_t cudaGLUnmapBufferObject(unsigned buffer)
{
    return cudaGLUnmapBufferObjectAsync(buffer, NULL);
}
