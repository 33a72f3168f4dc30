// Buffers, textures and renderbuffers, in an EGL context that has no window.

#include "buffer.h"

#define GL_GLEXT_PROTOTYPES
#include <cuda_gl_interop.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <cstring>

// With the last error, which it clears.
#define TRY(...) \
  (status = (__VA_ARGS__), std::printf("%s: %d %d\n", #__VA_ARGS__, status, cudaGetLastError()))

static int status;
static cudaGraphicsResource_t resource;

static bool makeContext()
{
    const auto queryDevices = PFNEGLQUERYDEVICESEXTPROC(eglGetProcAddress("eglQueryDevicesEXT"));
    EGLDeviceEXT device = nullptr;
    EGLint count = 0;
    queryDevices(1, &device, &count);
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    return eglInitialize(display, nullptr, nullptr) && eglBindAPI(EGL_OPENGL_API)
            && eglMakeCurrent(
                    display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                    eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, nullptr));
}

static GLuint makeBuffer(GLsizeiptr size, const void *data)
{
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, size, data, GL_DYNAMIC_DRAW);
    return buffer;
}

static GLuint makeTexture(GLenum target)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(target, texture);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    return texture;
}

static void showBytes(const unsigned char *bytes, size_t count)
{
    std::printf(" x");
    for (size_t i = 0; i < count; ++i)
        std::printf("%02x", bytes[i]);
}

static void checkBuffers()
{
    unsigned char bytes[6] = { 1, 2, 3, 4, 5, 6 };
    void *memory = nullptr;
    size_t size = 0;
    cudaStream_t stream = nullptr;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    for (unsigned flags = 0; flags <= cudaGraphicsRegisterFlagsWriteDiscard; ++flags) {
        const GLuint buffer = makeBuffer(sizeof bytes, bytes);
        unsigned char seen[6] = {};
        std::printf("flags %u: %d", flags, cudaGraphicsGLRegisterBuffer(&resource, buffer, flags));
        glBufferSubData(GL_ARRAY_BUFFER, 1, 1, "\x22");
        std::printf(" %d", cudaGraphicsMapResources(1, &resource, stream));
        std::printf(" %d", cudaGraphicsResourceGetMappedPointer(&memory, &size, resource));
        cudaMemcpyAsync(seen, memory, size, cudaMemcpyDeviceToHost, stream);
        if (flags != cudaGraphicsRegisterFlagsReadOnly)
            cudaMemsetAsync(memory, 9, flags ? size : 1, stream);
        std::printf(" %d %zu", cudaGraphicsUnmapResources(1, &resource, stream), size);
        showBytes(seen, flags == cudaGraphicsRegisterFlagsWriteDiscard ? 0 : size);
        glGetBufferSubData(GL_ARRAY_BUFFER, 0, sizeof seen, seen);
        showBytes(seen, size);
        std::printf(" %d\n", cudaGraphicsUnregisterResource(resource));
    }

    cudaArray_t array = nullptr;
    cudaMipmappedArray_t mipmap = nullptr;
    TRY(cudaGraphicsGLRegisterBuffer(&resource, 0, 0));
    TRY(cudaGraphicsGLRegisterBuffer(&resource, 999, 0));
    TRY(cudaGraphicsGLRegisterBuffer(&resource, makeBuffer(0, nullptr), 0));
    const GLuint buffer = makeBuffer(16, nullptr);
    for (const unsigned flags : { 3, 4, 8, 16 })
        TRY(cudaGraphicsGLRegisterBuffer(&resource, buffer, flags));
    TRY(cudaGraphicsGLRegisterBuffer(nullptr, buffer, 0));
    TRY(cudaGraphicsGLRegisterBuffer(&resource, buffer, 0));
    TRY(cudaGraphicsResourceGetMappedPointer(&memory, &size, resource));
    TRY(cudaGraphicsUnmapResources(1, &resource));
    TRY(cudaGraphicsResourceSetMapFlags(resource, 3));
    TRY(cudaGraphicsResourceSetMapFlags(resource, cudaGraphicsMapFlagsWriteDiscard));
    TRY(cudaGraphicsMapResources(0, &resource));
    TRY(cudaGraphicsMapResources(1, nullptr));
    TRY(cudaGraphicsMapResources(1, &resource));
    TRY(cudaGraphicsMapResources(1, &resource));
    TRY(cudaGraphicsResourceSetMapFlags(resource, cudaGraphicsMapFlagsNone));
    TRY(cudaGraphicsResourceGetMappedPointer(&memory, nullptr, resource));
    TRY(cudaGraphicsResourceGetMappedPointer(nullptr, &size, resource));
    TRY(cudaGraphicsSubResourceGetMappedArray(&array, resource, 0, 0));
    TRY(cudaGraphicsResourceGetMappedMipmappedArray(&mipmap, resource));
    TRY(cudaGraphicsUnmapResources(1, &resource));
    glBufferData(GL_ARRAY_BUFFER, 40, nullptr, GL_DYNAMIC_DRAW);
    TRY(cudaGraphicsMapResources(1, &resource));
    SHOW((cudaGraphicsResourceGetMappedPointer(&memory, &size, resource), size));
    TRY(cudaGraphicsUnregisterResource(resource));
    cudaGraphicsResource_t none = nullptr;
    TRY(cudaGraphicsUnregisterResource(none));
    TRY(cudaGraphicsMapResources(1, &none));
    TRY(cudaGraphicsResourceGetMappedPointer(&memory, &size, none));

    TRY(cudaGraphicsGLRegisterBuffer(&resource, makeBuffer(16, nullptr), 0));
    cudaGraph_t graph = nullptr;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    TRY(cudaGraphicsMapResources(1, &resource, stream));
    TRY(cudaStreamEndCapture(stream, &graph));
}

// Prints a mapped array's shape and last bytes, and fills its last row.
static void visit(unsigned index, unsigned level)
{
    cudaArray_t array = nullptr;
    cudaChannelFormatDesc format = {};
    cudaExtent extent = {};
    unsigned flags = 0;
    if (const int error = cudaGraphicsSubResourceGetMappedArray(&array, resource, index, level)) {
        std::printf(" no array: %d", error);
        return;
    }
    cudaArrayGetInfo(&format, &extent, &flags, array);
    std::printf(" bits %d %d %d %d kind %d size %zu %zu %zu flags %u", format.x, format.y, format.z,
                format.w, format.f, extent.width, extent.height, extent.depth, flags);
    unsigned char row[256] = {};
    const size_t element = (format.x + format.y + format.z + format.w) / 8;
    cudaMemcpy3DParms copy = {};
    copy.srcArray = array, copy.dstPtr = { row, sizeof row, sizeof row, 1 };
    copy.srcPos = { 0, std::max<size_t>(extent.height, 1) - 1,
                    std::max<size_t>(extent.depth, 1) - 1 };
    copy.extent = { extent.width, 1, 1 }, copy.kind = cudaMemcpyDefault;
    cudaMemcpy3D(&copy);
    showBytes(row + (extent.width - 1) * element, element);
    for (size_t i = 0; i < sizeof row; ++i)
        row[i] = 0x30 + i % 16;
    std::swap(copy.srcArray, copy.dstArray), std::swap(copy.srcPos, copy.dstPos);
    std::swap(copy.srcPtr, copy.dstPtr);
    cudaMemcpy3D(&copy);
}

static bool roundTrip(GLuint image, GLenum target, unsigned flags = 0, unsigned index = 0,
                      unsigned level = 0)
{
    if (const int error = cudaGraphicsGLRegisterImage(&resource, image, target, flags)) {
        std::printf(" refused: %d", error);
        return false;
    }
    std::printf(" %d", cudaGraphicsMapResources(1, &resource));
    visit(index, level);
    std::printf(" %d", cudaGraphicsUnmapResources(1, &resource));
    cudaGraphicsUnregisterResource(resource);
    return true;
}

static unsigned char pattern[4096], pixels[4096];

static void checkFormats()
{
#define FORMAT(internal, layout, type, size)               \
  {                                                        \
#    internal, GL_##internal, GL_##layout, GL_##type, size \
  }
    const struct
    {
        const char *name;
        GLint internal;
        GLenum layout, type;
        size_t size;
    } formats[] = {
        FORMAT(RED, RED, UNSIGNED_BYTE, 1),
        FORMAT(RG, RG, UNSIGNED_BYTE, 2),
        FORMAT(RGBA, RGBA, UNSIGNED_BYTE, 4),
        FORMAT(RGB, RGB, UNSIGNED_BYTE, 3),
        FORMAT(R8, RED, UNSIGNED_BYTE, 1),
        FORMAT(RG16, RG, UNSIGNED_SHORT, 4),
        FORMAT(RGBA8, RGBA, UNSIGNED_BYTE, 4),
        FORMAT(RGB8, RGB, UNSIGNED_BYTE, 3),
        FORMAT(RGBA16, RGBA, UNSIGNED_SHORT, 8),
        FORMAT(R16F, RED, HALF_FLOAT, 2),
        FORMAT(RGBA16F, RGBA, HALF_FLOAT, 8),
        FORMAT(R32F, RED, FLOAT, 4),
        FORMAT(RG32F, RG, FLOAT, 8),
        FORMAT(RGB32F, RGB, FLOAT, 12),
        FORMAT(RGBA32F, RGBA, FLOAT, 16),
        FORMAT(R8I, RED_INTEGER, BYTE, 1),
        FORMAT(RG16I, RG_INTEGER, SHORT, 4),
        FORMAT(R16UI, RED_INTEGER, UNSIGNED_SHORT, 2),
        FORMAT(R32I, RED_INTEGER, INT, 4),
        FORMAT(RGBA8UI, RGBA_INTEGER, UNSIGNED_BYTE, 4),
        FORMAT(RGBA32UI, RGBA_INTEGER, UNSIGNED_INT, 16),
        FORMAT(LUMINANCE, LUMINANCE, UNSIGNED_BYTE, 1),
        FORMAT(LUMINANCE16, LUMINANCE, UNSIGNED_SHORT, 2),
        FORMAT(LUMINANCE32F_ARB, LUMINANCE, FLOAT, 4),
        FORMAT(ALPHA8, ALPHA, UNSIGNED_BYTE, 1),
        FORMAT(LUMINANCE_ALPHA, LUMINANCE_ALPHA, UNSIGNED_BYTE, 2),
        FORMAT(INTENSITY8, RED, UNSIGNED_BYTE, 1),
        FORMAT(SRGB8_ALPHA8, RGBA, UNSIGNED_BYTE, 4),
        FORMAT(RGBA8_SNORM, RGBA, BYTE, 4),
        FORMAT(DEPTH_COMPONENT32F, DEPTH_COMPONENT, FLOAT, 4),
        FORMAT(DEPTH_COMPONENT24, DEPTH_COMPONENT, UNSIGNED_INT, 4),
    };
    for (const auto &it : formats) {
        const GLuint texture = makeTexture(GL_TEXTURE_2D);
        glTexImage2D(GL_TEXTURE_2D, 0, it.internal, 3, 2, 0, it.layout, it.type, pattern);
        std::printf("%s:", it.name);
        if (roundTrip(texture, GL_TEXTURE_2D)) {
            glGetTexImage(GL_TEXTURE_2D, 0, it.layout, it.type, pixels);
            showBytes(pixels + 2 * it.size, 2 * it.size);
        }
        std::printf("\n");
    }
}

static void checkTarget(const char *name, GLuint texture, GLenum target, unsigned flags = 0,
                        unsigned index = 0, int level = 0)
{
    std::printf("%s:", name);
    roundTrip(texture, target, flags, index, level);
    std::memset(pixels, 0, sizeof pixels);
    glGetTextureImage(texture, level, GL_RED, GL_UNSIGNED_BYTE, sizeof pixels, pixels);
    showBytes(pixels, 24);
    std::printf("\n");
    glGetError();
}

static void checkTargets()
{
    GLuint texture = makeTexture(GL_TEXTURE_1D);
    glTexImage1D(GL_TEXTURE_1D, 0, GL_R8, 5, 0, GL_RED, GL_UNSIGNED_BYTE, pattern);
    checkTarget("1-D", texture, GL_TEXTURE_1D);
    texture = makeTexture(GL_TEXTURE_RECTANGLE);
    glTexImage2D(GL_TEXTURE_RECTANGLE, 0, GL_R8, 3, 2, 0, GL_RED, GL_UNSIGNED_BYTE, pattern);
    checkTarget("rectangle", texture, GL_TEXTURE_RECTANGLE, cudaGraphicsRegisterFlagsTextureGather);
    for (const GLenum target : { GL_TEXTURE_3D, GL_TEXTURE_2D_ARRAY }) {
        texture = makeTexture(target);
        glTexImage3D(target, 0, GL_R8, 3, 2, 4, 0, GL_RED, GL_UNSIGNED_BYTE, pattern);
        checkTarget("slices or layers", texture, target, cudaGraphicsRegisterFlagsSurfaceLoadStore);
        checkTarget("the second", texture, target, 0, 1);
        checkTarget("the fifth", texture, target, 0, 4);
    }
    texture = makeTexture(GL_TEXTURE_CUBE_MAP);
    for (int face = 0; face < 6; ++face)
        glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_R8, 2, 2, 0, GL_RED,
                     GL_UNSIGNED_BYTE, pattern + 4 * face);
    checkTarget("cube", texture, GL_TEXTURE_CUBE_MAP, 0, cudaGraphicsCubeFacePositiveY);

    texture = makeTexture(GL_TEXTURE_2D);
    for (int level = 0; level < 3; ++level)
        glTexImage2D(GL_TEXTURE_2D, level, GL_R8, 4 >> level, 4 >> level, 0, GL_RED,
                     GL_UNSIGNED_BYTE, pattern + level);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    checkTarget("level 1", texture, GL_TEXTURE_2D, 0, 0, 1);
    checkTarget("level 3", texture, GL_TEXTURE_2D, 0, 0, 3);

    void *memory = nullptr;
    size_t size = 0;
    cudaArray_t array = nullptr, level = nullptr;
    cudaMipmappedArray_t mipmap = nullptr;
    TRY(cudaGraphicsGLRegisterImage(&resource, 999, GL_TEXTURE_2D, 0));
    TRY(cudaGraphicsGLRegisterImage(&resource, texture, GL_ARRAY_BUFFER, 0));
    for (const unsigned flags : { 3, 6, 16 })
        TRY(cudaGraphicsGLRegisterImage(&resource, texture, GL_TEXTURE_2D, flags));
    TRY(cudaGraphicsGLRegisterImage(&resource, makeTexture(GL_TEXTURE_2D), GL_TEXTURE_2D, 0));
    TRY(cudaGraphicsGLRegisterImage(&resource, texture, GL_TEXTURE_2D, 0));
    TRY(cudaGraphicsSubResourceGetMappedArray(&array, resource, 0, 0));
    TRY(cudaGraphicsMapResources(1, &resource));
    TRY(cudaGraphicsResourceGetMappedPointer(&memory, &size, resource));
    TRY(cudaGraphicsResourceGetMappedMipmappedArray(&mipmap, resource));
    TRY(cudaGetMipmappedArrayLevel(&level, mipmap, 2));
    TRY(cudaGraphicsUnmapResources(1, &resource));
    for (const GLenum target : { GL_TEXTURE_2D_ARRAY, GL_TEXTURE_CUBE_MAP }) {
        texture = makeTexture(target);
        target == GL_TEXTURE_CUBE_MAP ? glTexStorage2D(target, 1, GL_R8, 2, 2)
                                      : glTexStorage3D(target, 1, GL_R8, 3, 2, 4);
        cudaGraphicsGLRegisterImage(&resource, texture, target, 0);
        cudaGraphicsMapResources(1, &resource);
        cudaGraphicsResourceGetMappedMipmappedArray(&mipmap, resource);
        cudaGetMipmappedArrayLevel(&level, mipmap, 0);
        cudaExtent extent = {};
        unsigned flags = 0;
        cudaArrayGetInfo(nullptr, &extent, &flags, level);
        std::printf("as a whole: %zu %u\n", flags & cudaArrayLayered ? extent.depth : extent.width,
                    flags);
        cudaGraphicsUnmapResources(1, &resource);
    }
    glGetError();
}

static void checkRenderbuffer()
{
    GLuint renderbuffer = 0, framebuffer = 0;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 2, 2);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer);
    glClearColor(1, 0, 1, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_SCISSOR_TEST); // with an empty box
    glScissor(0, 0, 0, 0);
    std::printf("renderbuffer:");
    roundTrip(renderbuffer, GL_RENDERBUFFER);
    glReadPixels(0, 0, 2, 2, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    showBytes(pixels, 16);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, GL_RGBA8, 2, 2);
    std::printf("\nmultisampled: %d\n",
                cudaGraphicsGLRegisterImage(&resource, renderbuffer, GL_RENDERBUFFER, 0));
}

static std::vector<GLint> state()
{
    std::vector<GLint> values;
    for (const GLenum name :
         { GL_TEXTURE_BINDING_2D, GL_PIXEL_PACK_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING,
           GL_ARRAY_BUFFER_BINDING, GL_COPY_READ_BUFFER_BINDING, GL_COPY_WRITE_BUFFER_BINDING,
           GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS,
           GL_UNPACK_SWAP_BYTES, GL_READ_FRAMEBUFFER_BINDING, GL_DRAW_FRAMEBUFFER_BINDING,
           GL_RENDERBUFFER_BINDING, GL_SCISSOR_TEST, GL_RED_SCALE })
        glGetIntegerv(name, &values.emplace_back());
    return values;
}

static void checkState()
{
    const GLuint texture = makeTexture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R16, 3, 2, 0, GL_RED, GL_UNSIGNED_SHORT, pattern);
    makeTexture(GL_TEXTURE_2D);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, makeBuffer(8, nullptr));
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, makeBuffer(8, nullptr));
    glPixelStorei(GL_PACK_ALIGNMENT, 8), glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    glPixelStorei(GL_PACK_ROW_LENGTH, 7), glPixelStorei(GL_UNPACK_SKIP_ROWS, 1);
    glPixelStorei(GL_UNPACK_SWAP_BYTES, 1), glPixelTransferf(GL_RED_SCALE, 2);
    const std::vector<GLint> before = state();
    glEnable(0); // an error, for the program to find later
    std::printf("in an awkward state:");
    roundTrip(texture, GL_TEXTURE_2D);
    std::printf(" %d %#x", state() == before, glGetError());
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0), glPixelTransferf(GL_RED_SCALE, 1);
    glPixelStorei(GL_PACK_ALIGNMENT, 1), glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    glGetTextureImage(texture, 0, GL_RED, GL_UNSIGNED_SHORT, sizeof pixels, pixels);
    showBytes(pixels, 12);
    std::printf(" %#x\n", glGetError());
}

int main()
{
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    unsigned count = 0;
    int device = -1;
    TRY(cudaGraphicsGLRegisterBuffer(&resource, 1, 0));
    TRY(cudaGLGetDevices(&count, &device, 1, cudaGLDeviceListAll));
    SHOW(makeContext());
    TRY(cudaGLGetDevices(&count, &device, 1, cudaGLDeviceListAll));
    SHOW(count * 10 + device);
    for (size_t i = 0; i < sizeof pattern; ++i)
        pattern[i] = 0x10 + i % 31;
    glPixelStorei(GL_PACK_ALIGNMENT, 1), glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    checkBuffers();
    checkFormats();
    checkTargets();
    checkRenderbuffer();
    checkState();

    TRY(cudaGraphicsGLRegisterBuffer(&resource, makeBuffer(16, nullptr), 0));
    eglMakeCurrent(eglGetCurrentDisplay(), EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    TRY(cudaGraphicsMapResources(1, &resource));
    TRY(cudaGraphicsUnmapResources(1, &resource));
    TRY(cudaGraphicsUnregisterResource(resource));
}
