#ifndef CUEMU_COPY_H
#define CUEMU_COPY_H

#include "base/operation.h"

// Rows of bytes in memory. A single row or slice needs no pitch.
struct cuemu_region
{
    char *start;
    size_t pitch, slice_pitch;
};

struct cuemu_copy
{
    struct cuemu_operation operation;
    struct cuemu_region to, from;
    struct cudaExtent extent; // the width is in bytes
};

struct cuemu_fill
{
    struct cuemu_operation operation;
    struct cuemu_region to;
    struct cudaExtent extent;
    int byte;
};

// These check what they are given, as the API calls do.
cudaError_t cuemu_copy_create(struct cuemu_copy *copy, struct cuemu_region to,
                              struct cuemu_region from, struct cudaExtent extent,
                              enum cudaMemcpyKind kind);
cudaError_t cuemu_fill_create(struct cuemu_fill *fill, struct cuemu_region to, int byte,
                              struct cudaExtent extent);

static inline char *cuemu_row_of(struct cuemu_region region, size_t y, size_t z)
{
    return region.start + z * region.slice_pitch + y * region.pitch;
}

static inline struct cuemu_region cuemu_slices_at(struct cudaPitchedPtr memory,
                                                  struct cudaPos position)
{
    struct cuemu_region region = { memory.ptr, memory.pitch, memory.pitch * memory.ysize };
    region.start = cuemu_row_of(region, position.y, position.z) + position.x;
    return region;
}

// An operation that holds the bytes of the copy's source as they are now.
struct cuemu_operation *cuemu_copy_stage(const struct cuemu_copy *copy);

static inline size_t cuemu_copy_size(const struct cuemu_copy *copy)
{
    return copy->extent.width * copy->extent.height * copy->extent.depth;
}

#endif
