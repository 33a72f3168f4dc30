#include "objects.h"

#include "support.h"

#include <string.h>

cudaError_t cuemu_gl_measure_buffer(const struct gl *gl, int name, size_t *size)
{
    REQUIRE(name, cudaErrorInvalidValue);
    REQUIRE(gl->IsBuffer(name), cudaErrorInvalidResourceHandle);
    const int bound = cuemu_gl_integer(gl, GL_COPY_READ_BUFFER);
    long long value = 0;
    gl->BindBuffer(GL_COPY_READ_BUFFER, name);
    gl->GetBufferParameteri64v(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &value);
    gl->BindBuffer(GL_COPY_READ_BUFFER, bound);
    *size = (size_t)value;
    return value ? cudaSuccess : cudaErrorMemoryAllocation;
}

// By way of a second buffer, since one with immutable storage may allow the client no access.
void cuemu_gl_transfer_buffer(const struct gl *gl, int name, void *bytes, size_t size,
                              enum direction direction)
{
    const int theirs = GL_COPY_READ_BUFFER;
    const int ours = GL_COPY_WRITE_BUFFER;
    const int bound[] = { cuemu_gl_integer(gl, theirs), cuemu_gl_integer(gl, ours) };
    int second = 0;
    gl->GenBuffers(1, &second);
    gl->BindBuffer(theirs, name);
    gl->BindBuffer(ours, second);
    gl->BufferData(ours, size, direction == TO_OPENGL ? bytes : NULL, GL_STREAM_COPY);
    if (direction == TO_OPENGL) {
        gl->CopyBufferSubData(ours, theirs, 0, 0, size);
    } else {
        gl->CopyBufferSubData(theirs, ours, 0, 0, size);
        memcpy(bytes, gl->MapBufferRange(ours, 0, size, GL_MAP_READ_BIT), size);
    }
    gl->BindBuffer(theirs, bound[0]);
    gl->BindBuffer(ours, bound[1]);
    gl->DeleteBuffers(1, &second);
}

static int binding_of(int target)
{
    switch (target) {
    case GL_RENDERBUFFER: // of the texture that stands in for it
    case GL_TEXTURE_2D:
        return GL_TEXTURE_BINDING_2D;
    case GL_TEXTURE_3D:
        return GL_TEXTURE_BINDING_3D;
    case GL_TEXTURE_RECTANGLE:
        return GL_TEXTURE_BINDING_RECTANGLE;
    case GL_TEXTURE_2D_ARRAY:
        return GL_TEXTURE_BINDING_2D_ARRAY;
    case GL_TEXTURE_CUBE_MAP:
        return GL_TEXTURE_BINDING_CUBE_MAP;
    default:
        return 0;
    }
}

static int renderbuffer_value(const struct gl *gl, int name, int parameter)
{
    const int bound = cuemu_gl_integer(gl, GL_RENDERBUFFER_BINDING);
    int value = 0;
    gl->BindRenderbuffer(GL_RENDERBUFFER, name);
    gl->GetRenderbufferParameteriv(GL_RENDERBUFFER, parameter, &value);
    gl->BindRenderbuffer(GL_RENDERBUFFER, bound);
    return value;
}

// An image while it is bound as a texture. A renderbuffer has a texture of its kind stand in.
struct visit
{
    const struct gl *gl;
    int texture, target;
    bool stands_in;
    int bound_before;
    struct gl_pixel_state state_before;
};

static void make_stand_in(const struct gl *gl, int renderbuffer)
{
    const int format = renderbuffer_value(gl, renderbuffer, GL_RENDERBUFFER_INTERNAL_FORMAT);
    const int width = renderbuffer_value(gl, renderbuffer, GL_RENDERBUFFER_WIDTH);
    const int height = renderbuffer_value(gl, renderbuffer, GL_RENDERBUFFER_HEIGHT);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    if (format == GL_RED || format == GL_RG || format == GL_RGB || format == GL_RGBA)
        gl->TexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, format, GL_UNSIGNED_BYTE, NULL);
    else
        gl->TexStorage2D(GL_TEXTURE_2D, 1, format, width, height);
}

static struct visit begin_visit(const struct gl *gl, const struct image *image)
{
    const bool stands_in = image->target == GL_RENDERBUFFER;
    struct visit it = { gl,
                        image->name,
                        stands_in ? GL_TEXTURE_2D : image->target,
                        stands_in,
                        cuemu_gl_integer(gl, binding_of(image->target)),
                        cuemu_gl_clear_pixel_state(gl) };
    if (stands_in)
        gl->GenTextures(1, &it.texture);
    gl->BindTexture(it.target, it.texture);
    if (stands_in)
        make_stand_in(gl, image->name);
    return it;
}

static void end_visit(const struct visit *it)
{
    it->gl->BindTexture(it->target, it->bound_before);
    if (it->stands_in)
        it->gl->DeleteTextures(1, &it->texture);
    cuemu_gl_set_pixel_state(it->gl, &it->state_before);
}

#define VISIT_UNTIL_RETURN(gl, image) \
  __attribute__((cleanup(end_visit))) const struct visit visit = begin_visit(gl, image)

static int target_of_slice(const struct visit *it, size_t slice)
{
    return it->target == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + (int)slice
                                             : it->target;
}

static int level_value(const struct visit *it, int level, int parameter)
{
    int value = 0;
    it->gl->GetTexLevelParameteriv(target_of_slice(it, 0), level, parameter, &value);
    return value;
}

static cudaError_t find_format(const struct visit *visit, struct image *image)
{
    enum { R = 1, G = 2, B = 4, A = 8, LUMINANCE = 16, INTENSITY = 32 };
    static const struct
    {
        int channels, count, layout, integer_layout;
    } layouts[] = {
        { R, 1, GL_RED, GL_RED_INTEGER },
        { R | G, 2, GL_RG, GL_RG_INTEGER },
        { R | G | B, 4, GL_RGBA, GL_RGBA_INTEGER },
        { R | G | B | A, 4, GL_RGBA, GL_RGBA_INTEGER },
        { A, 1, GL_ALPHA, GL_ALPHA_INTEGER },
        { LUMINANCE, 1, GL_LUMINANCE, GL_LUMINANCE_INTEGER },
        { LUMINANCE | A, 2, GL_LUMINANCE_ALPHA, GL_LUMINANCE_ALPHA_INTEGER },
        { INTENSITY, 1, GL_RED, GL_RED_INTEGER },
    };
    int channels = 0;
    int bits = 0;
    int kind = 0;
    for (int i = 0; i < (visit->gl->is_compatible ? 6 : 4); ++i) {
        const int size = level_value(visit, 0, GL_TEXTURE_RED_SIZE + i);
        if (!size)
            continue;
        REQUIRE((size == 8 || size == 16 || size == 32) && (!bits || size == bits),
                cudaErrorInvalidValue);
        channels |= 1 << i;
        bits = size;
        kind = level_value(visit, 0, GL_TEXTURE_RED_TYPE + i);
    }
    const bool is_integer = kind == GL_INT || kind == GL_UNSIGNED_INT;
    REQUIRE((is_integer || kind == GL_FLOAT || kind == GL_UNSIGNED_NORMALIZED)
                    && !level_value(visit, 0, GL_TEXTURE_COMPRESSED),
            cudaErrorInvalidValue);
    image->is_padded = channels == (R | G | B);
    REQUIRE(!image->is_padded || kind != GL_FLOAT || bits != 16, cudaErrorInvalidValue); // RGB16F
    if (visit->gl->is_embedded && (image->is_padded || !(channels & R)))
        return cuemu_refuse("in OpenGL ES, an image that is not red, red and green, or RGBA");

    size_t i = 0;
    while (i < COUNT_OF(layouts) && layouts[i].channels != channels)
        ++i;
    REQUIRE(i < COUNT_OF(layouts), cudaErrorInvalidValue);
    const int count = layouts[i].count;
    const int signed_type = bits == 8 ? GL_BYTE : bits == 16 ? GL_SHORT : GL_INT;
    image->layout = is_integer ? layouts[i].integer_layout : layouts[i].layout;
    image->type = kind == GL_FLOAT ? (bits == 16 ? GL_HALF_FLOAT : GL_FLOAT)
                                   : signed_type + (kind != GL_INT);
    image->format = cudaCreateChannelDesc(bits, count > 1 ? bits : 0, count > 2 ? bits : 0,
                                          count > 2 ? bits : 0,
                                          kind == GL_FLOAT         ? cudaChannelFormatKindFloat
                                                  : kind == GL_INT ? cudaChannelFormatKindSigned
                                                                   : cudaChannelFormatKindUnsigned);
    return cudaSuccess;
}

static bool has_another_level(const struct visit *visit, const struct image *image)
{
    const struct cudaExtent last = cuemu_gl_extent(image, image->level_count - 1);
    const struct cudaExtent next = cuemu_gl_extent(image, image->level_count);
    return image->target != GL_TEXTURE_RECTANGLE && image->level_count < MAX_LEVELS
            && memcmp(&last, &next, sizeof next) != 0
            && level_value(visit, image->level_count, GL_TEXTURE_WIDTH) == (int)next.width
            && level_value(visit, image->level_count, GL_TEXTURE_HEIGHT) == (int)next.height;
}

// CUDA goes by a texture's own target. From OpenGL 4.5 on, a texture can be bound without naming
// it.
static int own_target(const struct gl *gl, const struct image *image)
{
    static const int targets[] = { GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_RECTANGLE,
                                   GL_TEXTURE_2D_ARRAY, GL_TEXTURE_CUBE_MAP };
    int bound[COUNT_OF(targets)];
    int found = image->target;
    REQUIRE(!gl->is_embedded && gl->version >= 45, found);
    for (size_t i = 0; i < COUNT_OF(targets); ++i)
        bound[i] = cuemu_gl_integer(gl, binding_of(targets[i]));
    gl->BindTextureUnit(cuemu_gl_integer(gl, GL_ACTIVE_TEXTURE) - GL_TEXTURE0, image->name);
    for (size_t i = 0; i < COUNT_OF(targets); ++i) {
        if (cuemu_gl_integer(gl, binding_of(targets[i])) == image->name)
            found = targets[i];
        gl->BindTexture(targets[i], bound[i]);
    }
    return found;
}

cudaError_t cuemu_gl_measure_image(const struct gl *gl, struct image *image)
{
    REQUIRE(image->name && binding_of(image->target), cudaErrorInvalidValue);
    if (image->target == GL_RENDERBUFFER) {
        REQUIRE(gl->IsRenderbuffer(image->name), cudaErrorInvalidResourceHandle);
        REQUIRE(renderbuffer_value(gl, image->name, GL_RENDERBUFFER_WIDTH)
                        && renderbuffer_value(gl, image->name, GL_RENDERBUFFER_RED_SIZE)
                        && !renderbuffer_value(gl, image->name, GL_RENDERBUFFER_SAMPLES),
                cudaErrorInvalidValue);
    } else {
        REQUIRE(gl->IsTexture(image->name), cudaErrorInvalidResourceHandle);
        image->target = own_target(gl, image);
    }
    VISIT_UNTIL_RETURN(gl, image);
    REQUIRE(cuemu_gl_integer(gl, binding_of(image->target)) == visit.texture,
            cudaErrorInvalidValue);
    image->width = level_value(&visit, 0, GL_TEXTURE_WIDTH);
    image->height = level_value(&visit, 0, GL_TEXTURE_HEIGHT);
    REQUIRE(image->width && image->height, cudaErrorInvalidValue);
    if (image->target == GL_TEXTURE_3D || image->target == GL_TEXTURE_2D_ARRAY)
        image->depth = level_value(&visit, 0, GL_TEXTURE_DEPTH);
    if (image->target == GL_TEXTURE_CUBE_MAP)
        image->depth = 6;
    for (image->level_count = 1; has_another_level(&visit, image);)
        ++image->level_count;
    return find_format(&visit, image);
}

struct cudaExtent cuemu_gl_extent(const struct image *image, int level)
{
    const int depth = image->target == GL_TEXTURE_3D ? MAX(image->depth >> level, 1) : image->depth;
    return (struct cudaExtent){ (size_t)MAX(image->width >> level, 1),
                                (size_t)MAX(image->height >> level, 1), (size_t)depth };
}

size_t cuemu_gl_pixel_size(const struct image *image)
{
    return (size_t)(image->format.x + image->format.y + image->format.z + image->format.w) / 8;
}

// OpenGL ES reads pixels only from a framebuffer.
static void read_as_framebuffer(const struct visit *it, const struct image *image, int level,
                                size_t slice, void *pixels)
{
    const struct gl *gl = it->gl;
    const struct cudaExtent extent = cuemu_gl_extent(image, level);
    const int bound = cuemu_gl_integer(gl, GL_READ_FRAMEBUFFER_BINDING);
    int framebuffer = 0;
    gl->GenFramebuffers(1, &framebuffer);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    if (extent.depth && it->target != GL_TEXTURE_CUBE_MAP)
        gl->FramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, it->texture, level,
                                    (int)slice);
    else
        gl->FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                 target_of_slice(it, slice), it->texture, level);
    gl->ReadPixels(0, 0, (int)extent.width, (int)extent.height, image->layout, image->type, pixels);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, bound);
    gl->DeleteFramebuffers(1, &framebuffer);
}

void cuemu_gl_transfer_image(const struct gl *gl, const struct image *image, int level,
                             void *pixels, enum direction direction)
{
    VISIT_UNTIL_RETURN(gl, image);
    const struct cudaExtent extent = cuemu_gl_extent(image, level);
    const int width = (int)extent.width;
    const int height = (int)extent.height;
    const size_t pixel_size = cuemu_gl_pixel_size(image);
    const size_t slice_size = extent.width * extent.height * pixel_size;
    const size_t slice_count = MAX(extent.depth, 1);
    const bool is_volume = extent.depth && image->target != GL_TEXTURE_CUBE_MAP;

    if (visit.stands_in && direction == FROM_OPENGL)
        gl->CopyImageSubData(image->name, GL_RENDERBUFFER, 0, 0, 0, 0, visit.texture, visit.target,
                             0, 0, 0, 0, width, height, 1);
    for (size_t i = 0; i < slice_count; ++i) {
        char *slice = (char *)pixels + i * slice_size;
        const int target = target_of_slice(&visit, i);
        if (direction == TO_OPENGL && is_volume)
            gl->TexSubImage3D(target, level, 0, 0, (int)i, width, height, 1, image->layout,
                              image->type, slice);
        else if (direction == TO_OPENGL)
            gl->TexSubImage2D(target, level, 0, 0, width, height, image->layout, image->type,
                              slice);
        else if (gl->is_embedded)
            read_as_framebuffer(&visit, image, level, i, slice);
        else if (!is_volume || i == 0) // it gives a whole volume
            gl->GetTexImage(target, level, image->layout, image->type, slice);
    }
    if (visit.stands_in && direction == TO_OPENGL)
        gl->CopyImageSubData(visit.texture, visit.target, 0, 0, 0, 0, image->name, GL_RENDERBUFFER,
                             0, 0, 0, 0, width, height, 1);

    // OpenGL reads the missing alpha as 1, where a GPU's memory has 0.
    for (size_t end = pixel_size; image->is_padded && end <= slice_size * slice_count;
         end += pixel_size)
        memset((char *)pixels + end - pixel_size / 4, 0, pixel_size / 4);
}
