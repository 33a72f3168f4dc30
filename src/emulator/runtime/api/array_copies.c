// Copies to and from CUDA arrays.

#include "api/enqueue.h"
#include "base/status.h"
#include "memory/array.h"

// The source or the destination of a copy: a position in an array, or else plain memory.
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
    return cuemu_array_bytes(region, side.array, (struct cudaPos){ side.x, side.y, 0 },
                             shape == RUN ? (struct cudaExtent){ 1, 1, 1 } : extent);
}

static cudaError_t copy(struct side to, struct side from, enum shape shape, size_t width,
                        size_t height, enum cudaMemcpyKind kind, cudaStream_t stream,
                        enum cuemu_waiting waiting)
{
    const struct cudaExtent extent = { width, height, 1 };
    struct cuemu_region regions[2];
    struct cuemu_copy operation;
    CUEMU_ENTER();
    CUEMU_REQUIRE(kind != cudaMemcpyHostToHost && !(to.is_array && kind == cudaMemcpyDeviceToHost)
                          && !(from.is_array && kind == cudaMemcpyHostToDevice),
                  cudaErrorInvalidMemcpyDirection);
    if (!width || !height)
        return cudaSuccess;
    CUEMU_TRY(region_of(&regions[0], to, extent, shape));
    CUEMU_TRY(region_of(&regions[1], from, extent, shape));
    if (shape == RUN)
        regions[0].pitch = regions[1].pitch = 0;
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
