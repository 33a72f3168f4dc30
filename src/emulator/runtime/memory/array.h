#ifndef CUEMU_ARRAY_H
#define CUEMU_ARRAY_H

#include "memory/copy.h"

enum { CUEMU_MAX_LEVELS = 18, CUEMU_CUBE_FACES = 6 };

// Elements in rows and slices. Layers and the faces of a cube are slices too.
struct cudaArray
{
    struct cuemu_region memory;
    struct cudaExtent extent; // in elements, with 0 for a dimension that it lacks
    struct cudaChannelFormatDesc format;
    unsigned flags;
    unsigned reset_count; // of the device, when the array was created
    bool is_level; // a mipmap's level, which is freed only with the mipmap
};

struct cudaMipmappedArray
{
    unsigned level_count;
    cudaArray_t levels[CUEMU_MAX_LEVELS];
};

// Checks a user's handle.
cudaError_t cuemu_check_array(cudaArray_const_t array);
cudaError_t cuemu_check_mipmap(cudaMipmappedArray_const_t mipmap);
cudaError_t cuemu_check_format(const struct cudaChannelFormatDesc *format);

static inline size_t cuemu_element_size(const struct cudaChannelFormatDesc *format)
{
    return (size_t)(format->x + format->y + format->z + format->w) / 8;
}

cudaError_t cuemu_copy_create_3d(struct cuemu_copy *copy,
                                 const struct cudaMemcpy3DParms *parameters);

// Gives the part of an array at a position. The x of the position and the width are in bytes.
cudaError_t cuemu_array_bytes(struct cuemu_region *region, cudaArray_const_t array,
                              struct cudaPos position, struct cudaExtent extent);

#endif
