// What kernels call to use a texture or a surface. C and C++.

#ifndef CUEMU_TEXTURE_H
#define CUEMU_TEXTURE_H

#include <cuemu/abi.h>

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

// A channel as the hardware returns it: widened to 32 bits, and of the texture's type whichever
// type the kernel asked for.
union cuemu_channel {
    float real;
    uint32_t bits;
};

struct cuemu_lookup
{
    float position[3];
    int layer;
    float level;
};

void cuemu_texture_fetch(cudaTextureObject_t texture, int index, union cuemu_channel result[4]);
void cuemu_texture_sample(cudaTextureObject_t texture, const struct cuemu_lookup *lookup,
                          union cuemu_channel result[4]);
void cuemu_texture_gather(cudaTextureObject_t texture, float x, float y, int channel,
                          union cuemu_channel result[4]);

// The address of size bytes at a position whose x is in bytes, or NULL for one that is ignored.
void *cuemu_surface_at(cudaSurfaceObject_t surface, int x, int y, int z, size_t size,
                       enum cudaSurfaceBoundaryMode mode);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
