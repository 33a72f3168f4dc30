// The part of OpenGL that interop uses. It is declared here and found at run time, so that a
// program with no interop needs neither OpenGL's headers nor its libraries.

#ifndef CUEMU_OPENGL_GL_H
#define CUEMU_OPENGL_GL_H

#include <stdbool.h>
#include <stddef.h>

// clang-format off
enum {
    GL_TEXTURE_2D = 0x0DE1, GL_TEXTURE_3D = 0x806F, GL_TEXTURE_RECTANGLE = 0x84F5,
    GL_TEXTURE_2D_ARRAY = 0x8C1A, GL_TEXTURE_CUBE_MAP = 0x8513, GL_TEXTURE_CUBE_MAP_POSITIVE_X = 0x8515,
    GL_TEXTURE_BINDING_2D = 0x8069, GL_TEXTURE_BINDING_3D = 0x806A, GL_TEXTURE_BINDING_RECTANGLE = 0x84F6,
    GL_TEXTURE_BINDING_2D_ARRAY = 0x8C1D, GL_TEXTURE_BINDING_CUBE_MAP = 0x8514,
    GL_TEXTURE_WIDTH = 0x1000, GL_TEXTURE_HEIGHT = 0x1001,
    GL_TEXTURE_DEPTH = 0x8071, GL_TEXTURE_COMPRESSED = 0x86A1,
    GL_TEXTURE_RED_SIZE = 0x805C, GL_TEXTURE_RED_TYPE = 0x8C10, // then G, B, A, luminance, intensity
    GL_TEXTURE_MIN_FILTER = 0x2801, GL_TEXTURE_MAG_FILTER = 0x2800, GL_NEAREST = 0x2600,

    GL_RED = 0x1903, GL_RG = 0x8227, GL_RGB = 0x1907, GL_RGBA = 0x1908, GL_ALPHA = 0x1906,
    GL_LUMINANCE = 0x1909, GL_LUMINANCE_ALPHA = 0x190A,
    GL_RED_INTEGER = 0x8D94, GL_RG_INTEGER = 0x8228, GL_RGBA_INTEGER = 0x8D99, GL_ALPHA_INTEGER = 0x8D97,
    GL_LUMINANCE_INTEGER = 0x8D9C, GL_LUMINANCE_ALPHA_INTEGER = 0x8D9D,
    GL_BYTE = 0x1400, GL_UNSIGNED_BYTE = 0x1401, GL_SHORT = 0x1402, GL_UNSIGNED_SHORT = 0x1403,
    GL_INT = 0x1404, GL_UNSIGNED_INT = 0x1405, GL_FLOAT = 0x1406, GL_HALF_FLOAT = 0x140B,
    GL_UNSIGNED_NORMALIZED = 0x8C17,

    GL_RENDERBUFFER = 0x8D41, GL_RENDERBUFFER_BINDING = 0x8CA7, GL_RENDERBUFFER_WIDTH = 0x8D42,
    GL_RENDERBUFFER_HEIGHT = 0x8D43, GL_RENDERBUFFER_INTERNAL_FORMAT = 0x8D44,
    GL_RENDERBUFFER_RED_SIZE = 0x8D50, GL_RENDERBUFFER_SAMPLES = 0x8CAB,
    GL_READ_FRAMEBUFFER = 0x8CA8, GL_READ_FRAMEBUFFER_BINDING = 0x8CAA, GL_COLOR_ATTACHMENT0 = 0x8CE0,

    GL_COPY_READ_BUFFER = 0x8F36, GL_COPY_WRITE_BUFFER = 0x8F37, // each names its own binding too
    GL_PIXEL_PACK_BUFFER = 0x88EB, GL_PIXEL_PACK_BUFFER_BINDING = 0x88ED,
    GL_PIXEL_UNPACK_BUFFER = 0x88EC, GL_PIXEL_UNPACK_BUFFER_BINDING = 0x88EF,
    GL_BUFFER_SIZE = 0x8764, GL_STREAM_COPY = 0x88E2, GL_MAP_READ_BIT = 1,

    GL_UNPACK_SWAP_BYTES = 0x0CF0, GL_UNPACK_ROW_LENGTH = 0x0CF2, GL_UNPACK_SKIP_ROWS = 0x0CF3,
    GL_UNPACK_SKIP_PIXELS = 0x0CF4, GL_UNPACK_ALIGNMENT = 0x0CF5, GL_UNPACK_SKIP_IMAGES = 0x806D,
    GL_UNPACK_IMAGE_HEIGHT = 0x806E,
    GL_PACK_SWAP_BYTES = 0x0D00, GL_PACK_ROW_LENGTH = 0x0D02, GL_PACK_SKIP_ROWS = 0x0D03,
    GL_PACK_SKIP_PIXELS = 0x0D04, GL_PACK_ALIGNMENT = 0x0D05, GL_PACK_SKIP_IMAGES = 0x806B,
    GL_PACK_IMAGE_HEIGHT = 0x806C,
    GL_MAP_COLOR = 0x0D10, GL_RED_SCALE = 0x0D14, GL_RED_BIAS = 0x0D15, GL_GREEN_SCALE = 0x0D18,
    GL_GREEN_BIAS = 0x0D19, GL_BLUE_SCALE = 0x0D1A, GL_BLUE_BIAS = 0x0D1B, GL_ALPHA_SCALE = 0x0D1C,
    GL_ALPHA_BIAS = 0x0D1D,

    GL_SYNC_GPU_COMMANDS_COMPLETE = 0x9117, GL_ACTIVE_TEXTURE = 0x84E0, GL_TEXTURE0 = 0x84C0,
    GL_VERSION = 0x1F02, GL_CONTEXT_PROFILE_MASK = 0x9126, GL_CONTEXT_COMPATIBILITY_PROFILE_BIT = 2
};

#define GL_FUNCTIONS(_) \
    _(const char *, GetString, int) \
    _(void, GetIntegerv, int, int *) \
    _(void, GetFloatv, int, float *) \
    _(void, Finish, void) \
    _(void *, FenceSync, int, int) \
    _(unsigned char, IsSync, void *) \
    _(void, DeleteSync, void *) \
    _(void, PixelStorei, int, int) \
    _(void, PixelTransferf, int, float) \
    _(unsigned char, IsBuffer, int) \
    _(void, GenBuffers, int, int *) \
    _(void, DeleteBuffers, int, const int *) \
    _(void, BindBuffer, int, int) \
    _(void, GetBufferParameteri64v, int, int, long long *) \
    _(void, BufferData, int, size_t, const void *, int) \
    _(void, CopyBufferSubData, int, int, size_t, size_t, size_t) \
    _(void *, MapBufferRange, int, size_t, size_t, int) \
    _(unsigned char, IsTexture, int) \
    _(void, GenTextures, int, int *) \
    _(void, DeleteTextures, int, const int *) \
    _(void, BindTexture, int, int) \
    _(void, BindTextureUnit, int, int) \
    _(void, TexParameteri, int, int, int) \
    _(void, GetTexLevelParameteriv, int, int, int, int *) \
    _(void, TexStorage2D, int, int, int, int, int) \
    _(void, TexImage2D, int, int, int, int, int, int, int, int, const void *) \
    _(void, TexSubImage2D, int, int, int, int, int, int, int, int, const void *) \
    _(void, TexSubImage3D, int, int, int, int, int, int, int, int, int, int, const void *) \
    _(void, GetTexImage, int, int, int, int, void *) \
    _(void, CopyImageSubData, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int) \
    _(unsigned char, IsRenderbuffer, int) \
    _(void, BindRenderbuffer, int, int) \
    _(void, GetRenderbufferParameteriv, int, int, int *) \
    _(void, GenFramebuffers, int, int *) \
    _(void, DeleteFramebuffers, int, const int *) \
    _(void, BindFramebuffer, int, int) \
    _(void, FramebufferTexture2D, int, int, int, int, int) \
    _(void, FramebufferTextureLayer, int, int, int, int, int) \
    _(void, ReadPixels, int, int, int, int, int, int, void *)
// clang-format on

// The calling thread's context.
struct gl
{
#define GL_MEMBER(result, name, ...) result (*name)(__VA_ARGS__); // NOLINT(*-macro-parentheses)
    GL_FUNCTIONS(GL_MEMBER)
    bool is_embedded, is_compatible; // OpenGL ES; with the functions from before 3.1
    int version; // 45 for 4.5
};

// Returns false if no context is current, of EGL or of GLX.
bool cuemu_gl_find(struct gl *gl);
int cuemu_gl_integer(const struct gl *gl, int name);

// What changes the meaning of a transfer of pixels.
struct gl_pixel_state
{
    int pack_buffer, unpack_buffer;
    float settings[23];
};

// Makes transfers tightly packed, unchanged and of the client's memory, and returns what was set.
struct gl_pixel_state cuemu_gl_clear_pixel_state(const struct gl *gl);
void cuemu_gl_set_pixel_state(const struct gl *gl, const struct gl_pixel_state *state);

#endif
