// Interop under other contexts than the one that registered, and misuse of what a mapping gives.

#include "../../runtime/probes/probe.h"

#define GL_GLEXT_PROTOTYPES
#include <cuda_gl_interop.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>

static EGLDisplay display;
static cudaGraphicsResource_t resource;

static EGLContext use(EGLContext context)
{
    glFinish();
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
    return context;
}

static EGLContext useNew(EGLContext sharing = EGL_NO_CONTEXT)
{
    return use(eglCreateContext(display, EGL_NO_CONFIG_KHR, sharing, nullptr));
}

static EGLContext start()
{
    EGLDeviceEXT device = nullptr;
    EGLint count = 0;
    PFNEGLQUERYDEVICESEXTPROC(eglGetProcAddress("eglQueryDevicesEXT"))(1, &device, &count);
    display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    eglInitialize(display, nullptr, nullptr);
    eglBindAPI(EGL_OPENGL_API);
    return useNew();
}

static GLuint makeBuffer()
{
    GLuint name = 0;
    glGenBuffers(1, &name);
    glBindBuffer(GL_ARRAY_BUFFER, name);
    glBufferData(GL_ARRAY_BUFFER, 4, "\1\1\1\1", GL_DYNAMIC_DRAW);
    return name;
}

static GLuint makeTexture()
{
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, "\1\1\1\1");
    return name;
}

static int firstByte(bool ofTexture)
{
    unsigned char bytes[4] = {};
    if (ofTexture)
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
    else
        glGetBufferSubData(GL_ARRAY_BUFFER, 0, 4, bytes);
    return bytes[0];
}

// Maps the resource, and gives its first byte before it writes another.
static int exchange(bool ofTexture, unsigned char value)
{
    unsigned char seen[4] = {}, written[4] = { value };
    void *memory = nullptr;
    cudaArray_t array = nullptr;
    if (const cudaError_t status = cudaGraphicsMapResources(1, &resource))
        return -status;
    if (ofTexture) {
        cudaGraphicsSubResourceGetMappedArray(&array, resource, 0, 0);
        cudaMemcpy2DFromArray(seen, 4, array, 0, 0, 4, 1, cudaMemcpyDefault);
        cudaMemcpy2DToArray(array, 0, 0, written, 4, 4, 1, cudaMemcpyDefault);
    } else {
        size_t size = 0;
        cudaGraphicsResourceGetMappedPointer(&memory, &size, resource);
        cudaMemcpy(seen, memory, 4, cudaMemcpyDefault);
        cudaMemcpy(memory, written, 4, cudaMemcpyDefault);
    }
    cudaGraphicsUnmapResources(1, &resource);
    return seen[0];
}

static void checkContexts(bool ofTexture)
{
    EGLContext first = start();
    if (ofTexture)
        cudaGraphicsGLRegisterImage(&resource, makeTexture(), GL_TEXTURE_2D, 0);
    else
        cudaGraphicsGLRegisterBuffer(&resource, makeBuffer(), 0);
    EGLContext sharing = useNew(first);
    NUMBER(exchange(ofTexture, 2));
    EGLContext stranger = useNew();
    ofTexture ? makeTexture() : makeBuffer(); // it has the same name
    NUMBER(exchange(ofTexture, 3));
    NUMBER(firstByte(ofTexture));
    use(first);
    NUMBER(firstByte(ofTexture));
    use(sharing);
    eglDestroyContext(display, first);
    NUMBER(exchange(ofTexture, 4));
    use(stranger);
    STATUS(cudaGraphicsUnregisterResource(resource));
    NUMBER(firstByte(ofTexture));
    NUMBER(glGetError());
}

static void checkMisuse()
{
    start();
    void *memory = nullptr;
    size_t size = 0;
    cudaArray_t array = nullptr;
    cudaGraphicsGLRegisterBuffer(&resource, makeBuffer(), 0);
    cudaGraphicsMapResources(1, &resource);
    cudaGraphicsResourceGetMappedPointer(&memory, &size, resource);
    STATUS(cudaFree(memory));
    STATUS(cudaGraphicsUnmapResources(1, &resource));
    cudaGraphicsResource_t twice[] = { resource, resource };
    STATUS(cudaGraphicsMapResources(2, twice));
    STATUS(cudaGraphicsUnmapResources(1, twice));

    STATUS(cudaGraphicsGLRegisterImage(&resource, makeTexture(), GL_TEXTURE_3D, 0));
    NUMBER(exchange(true, 2));
    NUMBER(firstByte(true));
    STATUS(cudaGraphicsGLRegisterImage(&resource, makeTexture(), GL_TEXTURE_RECTANGLE, 0));
    STATUS(cudaGraphicsGLRegisterImage(&resource, makeTexture(), GL_TEXTURE_CUBE_MAP, 0));
    STATUS(cudaGraphicsGLRegisterImage(&resource, makeTexture(), GL_TEXTURE_2D, 0));
    NUMBER(glGetError());
    const GLuint halves = makeTexture();
    cudaGraphicsResource_t other = nullptr;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB16F, 1, 1, 0, GL_RGB, GL_FLOAT, nullptr);
    STATUS(cudaGraphicsGLRegisterImage(&other, halves, GL_TEXTURE_2D, 0));
    cudaGraphicsMapResources(1, &resource);
    cudaGraphicsSubResourceGetMappedArray(&array, resource, 0, 0);
    STATUS(cudaFreeArray(array));
    STATUS(cudaGraphicsUnmapResources(1, &resource));
}

int main()
{
    isolated("a buffer", [] { checkContexts(false); });
    isolated("a texture", [] { checkContexts(true); });
    isolated("misuse", checkMisuse);
}
