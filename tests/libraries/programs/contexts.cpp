// contexts core|es
// In the contexts that lack the older ways to transfer, each format and target still goes both
// ways.

#define GL_GLEXT_PROTOTYPES
#include <cuda_gl_interop.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <cstdio>
#include <cstring>
#include <vector>

using Bytes = std::vector<unsigned char>;

static Bytes pattern(size_t size, int first)
{
    Bytes bytes(size);
    for (size_t i = 0; i < size; ++i)
        bytes[i] = first + i % 23;
    return bytes;
}

// Gives what CUDA finds in an image, and leaves other bytes there. Each visit registers it anew.
static Bytes exchange(GLuint image, GLenum target, size_t pixelSize, size_t depth, Bytes bytes)
{
    cudaGraphicsResource_t resource = nullptr;
    cudaMipmappedArray_t mipmap = nullptr;
    cudaArray_t array = nullptr;
    cudaGraphicsGLRegisterImage(&resource, image, target, 0);
    cudaGraphicsMapResources(1, &resource);
    cudaGraphicsResourceGetMappedMipmappedArray(&mipmap, resource);
    cudaGetMipmappedArrayLevel(&array, mipmap, 0);
    Bytes found(bytes.size());
    cudaMemcpy3DParms out = {}, in = {};
    out.srcArray = in.dstArray = array;
    out.dstPtr = { found.data(), 3 * pixelSize, 3, 2 };
    in.srcPtr = { bytes.data(), 3 * pixelSize, 3, 2 };
    out.extent = in.extent = { 3, 2, depth };
    out.kind = in.kind = cudaMemcpyDefault;
    cudaMemcpy3D(&out);
    cudaMemcpy3D(&in);
    cudaGraphicsUnmapResources(1, &resource);
    cudaGraphicsUnregisterResource(resource);
    return found;
}

struct Format
{
    GLenum internal, layout, type;
    size_t size;
};

static bool goesBothWays(const Format &format, GLenum target)
{
    const size_t depth = target == GL_TEXTURE_3D || target == GL_TEXTURE_2D_ARRAY ? 4 : 1;
    const Bytes first = pattern(6 * depth * format.size, 0x10),
                second = pattern(first.size(), 0x21);
    GLuint image = 0;
    if (target == GL_RENDERBUFFER) {
        glGenRenderbuffers(1, &image);
        glBindRenderbuffer(target, image);
        glRenderbufferStorage(target, format.internal, 3, 2);
        exchange(image, target, format.size, depth, first);
    } else {
        glGenTextures(1, &image);
        glBindTexture(target, image);
        if (depth > 1)
            glTexImage3D(target, 0, format.internal, 3, 2, 4, 0, format.layout, format.type,
                         first.data());
        else
            glTexImage2D(target, 0, format.internal, 3, 2, 0, format.layout, format.type,
                         first.data());
    }
    return exchange(image, target, format.size, depth, second) == first
            && exchange(image, target, format.size, depth, first) == second;
}

int main(int, char *argv[])
{
    const bool isEmbedded = std::strcmp(argv[1], "es") == 0;
    const EGLint version[] = { EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 2,
                               EGL_NONE };
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    eglInitialize(display, nullptr, nullptr);
    eglBindAPI(isEmbedded ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                   eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version));
    std::printf("%s\n", glGetString(GL_VERSION));
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);

    const Format formats[] = {
        { GL_RGBA, GL_RGBA, GL_UNSIGNED_BYTE, 4 },
        { GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1 },
        { GL_RG8, GL_RG, GL_UNSIGNED_BYTE, 2 },
        { GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4 },
        { GL_R16F, GL_RED, GL_HALF_FLOAT, 2 },
        { GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, 8 },
        { GL_R32F, GL_RED, GL_FLOAT, 4 },
        { GL_RG32F, GL_RG, GL_FLOAT, 8 },
        { GL_RGBA32F, GL_RGBA, GL_FLOAT, 16 },
        { GL_R16I, GL_RED_INTEGER, GL_SHORT, 2 },
        { GL_RGBA8UI, GL_RGBA_INTEGER, GL_UNSIGNED_BYTE, 4 },
        { GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT, 8 },
    };
    int failures = 0;
    for (const Format &format : formats) {
        for (const GLenum target :
             { GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_2D_ARRAY, GL_RENDERBUFFER }) {
            if (target == GL_RENDERBUFFER && format.internal == GL_RGBA && isEmbedded)
                continue; // there is no such thing
            const bool isSame = goesBothWays(format, target);
            const unsigned gl = glGetError(), cuda = cudaGetLastError();
            if (!isSame || gl || cuda)
                std::printf("%d: format %#x, target %#x: %d %#x %u\n", ++failures, format.internal,
                            target, isSame, gl, cuda);
        }
    }
    return failures != 0;
}
