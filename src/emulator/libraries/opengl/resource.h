// An object of OpenGL's, and its double in device memory. Mapping fills the double, and unmapping
// writes it back. Its address stays the same from one mapping to the next, as on a GPU.

#ifndef CUEMU_OPENGL_RESOURCE_H
#define CUEMU_OPENGL_RESOURCE_H

#include "contexts.h"
#include "objects.h"

struct cudaGraphicsResource
{
    struct gl_share_group group;
    int buffer; // 0 for an image
    size_t size;
    void *memory;

    struct image image;
    unsigned array_flags;
    cudaMipmappedArray_t mipmap;
    cudaArray_t *layers; // of each level; a layer or a face is copied out once it is asked for
    bool gave_mipmap;

    cudaStream_t stream; // for the copies, which need not wait for the program's kernels
    bool is_mapped, is_read_only, has_warned;
    unsigned reset_count; // a reset of the device ends it
    struct cudaGraphicsResource *next;
};

// Makes the double of a resource that has its buffer, or its image's name and target.
cudaError_t cuemu_resource_create(cudaGraphicsResource_t resource, const struct gl *gl,
                                  unsigned flags);
void cuemu_resource_destroy(cudaGraphicsResource_t resource);
cudaError_t cuemu_resource_transfer(cudaGraphicsResource_t resource, const struct gl *gl,
                                    enum direction direction);
cudaError_t cuemu_resource_array(cudaGraphicsResource_t resource, unsigned layer, unsigned level,
                                 cudaArray_t *array);
cudaError_t cuemu_resource_mipmap(cudaGraphicsResource_t resource, cudaMipmappedArray_t *mipmap);

#endif
