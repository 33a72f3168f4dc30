#include "pond.h"

#include "ripples.h"

#include <cuda_check.h>
#include <cuda_gl_interop.h>
#include <cuda_live.h>

// With CONFIG+=cuda_live, edit ripples.cu and run make: the pond changes as it runs.
Pond::Pond()
{
    cuda_live_set_callback(
            [](void *pond) { QMetaObject::invokeMethod(static_cast<Pond *>(pond), "update"); },
            this);
}

Pond::~Pond()
{
    cuda_live_set_callback(nullptr, nullptr);
    makeCurrent();
    for (cudaGraphicsResource *resource : m_resources) {
        if (resource)
            CUDA_CHECK(cudaGraphicsUnregisterResource(resource));
    }
}

void Pond::setPhase(float phase)
{
    m_phase = phase;
    update();
}

void Pond::initializeGL()
{
    initializeOpenGLFunctions();
    m_program.addShaderFromSourceCode(QOpenGLShader::Vertex, R"(
        attribute highp vec4 vertex;
        uniform highp mat4 camera;
        varying mediump vec2 place;
        void main() { place = vertex.xy / 2.0 + 0.5; gl_Position = camera * vertex; })");
    m_program.addShaderFromSourceCode(QOpenGLShader::Fragment, R"(
        uniform sampler2D colours;
        varying mediump vec2 place;
        void main() { gl_FragColor = texture2D(colours, place); })");

    m_vertices.create();
    m_vertices.bind();
    m_vertices.allocate(VertexCount * sizeof(float3));
    CUDA_CHECK(cudaGraphicsGLRegisterBuffer(&m_resources[0], m_vertices.bufferId(),
                                            cudaGraphicsRegisterFlagsWriteDiscard));

    m_texture.setFormat(QOpenGLTexture::RGBA8_UNorm);
    m_texture.setSize(TextureSize, TextureSize);
    m_texture.setMinMagFilters(QOpenGLTexture::Linear, QOpenGLTexture::Linear);
    m_texture.setWrapMode(QOpenGLTexture::ClampToEdge);
    m_texture.allocateStorage();
    CUDA_CHECK(cudaGraphicsGLRegisterImage(&m_resources[1], m_texture.textureId(), GL_TEXTURE_2D,
                                           cudaGraphicsRegisterFlagsSurfaceLoadStore));
}

// From mapping to unmapping, the buffer and the texture are CUDA's.
void Pond::runKernels()
{
    CUDA_CHECK(cudaGraphicsMapResources(2, m_resources));

    void *vertices = nullptr;
    size_t size = 0;
    CUDA_CHECK(cudaGraphicsResourceGetMappedPointer(&vertices, &size, m_resources[0]));
    shapeRipples(static_cast<float3 *>(vertices), m_phase);

    cudaResourceDesc pixels = {};
    cudaSurfaceObject_t surface = 0;
    pixels.resType = cudaResourceTypeArray;
    CUDA_CHECK(
            cudaGraphicsSubResourceGetMappedArray(&pixels.res.array.array, m_resources[1], 0, 0));
    CUDA_CHECK(cudaCreateSurfaceObject(&surface, &pixels));
    paintRipples(surface, m_phase);

    CUDA_CHECK(cudaGraphicsUnmapResources(2, m_resources));
    CUDA_CHECK(cudaStreamSynchronize(nullptr));
    CUDA_CHECK(cudaDestroySurfaceObject(surface));
}

void Pond::paintGL()
{
    runKernels();

    QMatrix4x4 camera;
    camera.perspective(34, float(width()) / float(height()), 1, 10);
    camera.lookAt({ 0.9f, -2.5f, 1.6f }, { 0, -0.1f, -0.15f }, { 0, 0, 1 });

    glClearColor(0.05f, 0.07f, 0.12f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    m_program.bind();
    m_program.setUniformValue("camera", camera);
    m_vertices.bind();
    m_program.setAttributeBuffer("vertex", GL_FLOAT, 0, 3);
    m_program.enableAttributeArray("vertex");
    m_texture.bind();
    glDrawArrays(GL_TRIANGLES, 0, VertexCount);
}
