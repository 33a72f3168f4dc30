// Reads and writes OpenGL's buffers, textures and renderbuffers, and leaves its state as it was.

#ifndef CUEMU_OPENGL_OBJECTS_H
#define CUEMU_OPENGL_OBJECTS_H

#include "gl.h"

#include <cuda_runtime_api.h>

enum { MAX_LEVELS = 16 };
enum direction { FROM_OPENGL, TO_OPENGL };

cudaError_t cuemu_gl_measure_buffer(const struct gl *gl, int name, size_t *size);
void cuemu_gl_transfer_buffer(const struct gl *gl, int name, void *bytes, size_t size,
                              enum direction direction);

// A texture or a renderbuffer. It has no padding, and is compared as bytes.
struct image
{
    int name, target;
    int width, height, depth; // the depth counts layers and faces too, and is 0 with none of them
    int level_count;
    struct cudaChannelFormatDesc format;
    int layout, type; // that format, to OpenGL
    int is_padded; // from three channels to four
};

// Fills in an image that has its name and target.
cudaError_t cuemu_gl_measure_image(const struct gl *gl, struct image *image);
struct cudaExtent cuemu_gl_extent(const struct image *image, int level);
size_t cuemu_gl_pixel_size(const struct image *image);
void cuemu_gl_transfer_image(const struct gl *gl, const struct image *image, int level,
                             void *pixels, enum direction direction);

#endif
