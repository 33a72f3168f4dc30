#pragma once

#include <QOpenGLBuffer>
#include <QOpenGLFunctions>
#include <QOpenGLShaderProgram>
#include <QOpenGLTexture>
#include <QOpenGLWidget>

struct cudaGraphicsResource;

class Pond : public QOpenGLWidget, protected QOpenGLFunctions
{
public:
    Pond();
    ~Pond() override;
    void setPhase(float phase);

protected:
    void initializeGL() override;
    void paintGL() override;

private:
    void runKernels();

    QOpenGLShaderProgram m_program;
    QOpenGLBuffer m_vertices;
    QOpenGLTexture m_texture{ QOpenGLTexture::Target2D };
    cudaGraphicsResource *m_resources[2] = {}; // those two, as CUDA knows them
    float m_phase = 0;
};
