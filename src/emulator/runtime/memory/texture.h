#ifndef CUEMU_RUNTIME_TEXTURE_H
#define CUEMU_RUNTIME_TEXTURE_H

#include "memory/array.h"

// A texture object is the address of one of these.
struct cuemu_texture
{
    struct cudaResourceDesc resource;
    struct cudaTextureDesc settings;
    unsigned level_count;
    struct cudaArray levels[]; // plain memory is described as an array too
};

static inline struct cuemu_texture *cuemu_texture_of(cudaTextureObject_t object)
{
    return (struct cuemu_texture *)(uintptr_t)object; // NOLINT(performance-no-int-to-ptr)
}

#endif
