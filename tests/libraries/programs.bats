#!/usr/bin/env bats
# Each program prints, emulated, what it printed on a real GPU.

load helpers

setup() {
    enter_project
}

@test "cuBLAS: each routine in each type and pointer mode, and with each argument out of range" {
    matches_gpu cublas

    # OpenBLAS has other code for each kind of processor, and picks one by the model's number.
    local kind
    for kind in pni:Prescott avx2:Haswell avx2:Zen avx512bw:SkylakeX avx512_bf16:Cooperlake; do
        grep -qw "${kind%:*}" /proc/cpuinfo || continue
        echo "as on ${kind#*:}"
        OPENBLAS_CORETYPE=${kind#*:} prints_as_gpu cublas "$BUILD/cublas"
    done
}

@test "cuFFT: each type of transform in each layout, and bad plans" {
    matches_gpu cufft
}

@test "cuRAND: the numbers of six generators" {
    matches_gpu curand
}

@test "cuBLAS: NaNs, zero factors, long sums, and plain host memory" {
    matches_gpu cublas_limits
}

@test "cuFFT: work areas, inputs that are overwritten, and plain host memory" {
    matches_gpu cufft_limits
}

@test "cuRAND: a second seed, and graphs that are launched again" {
    matches_gpu curand_replay
}

@test "OpenGL: contexts that share and that do not, and misuse of a mapping" {
    matches_gpu opengl_sharing
}

@test "the driver's devices, contexts, memory, streams and events" {
    matches_gpu driver
}

@test "OpenGL's buffers, textures and renderbuffers, its state, and misuse" {
    matches_gpu opengl
}

@test "library calls take their turn in a stream, and in a graph" {
    matches_gpu order
}

@test "the sanitizer finds nothing in those" {
    matches_gpu order CONFIG+=cuda_emulation_sanitize
}

@test "the sanitizer names a library call that overruns its memory" {
    write k.cu '#include <cublas_v2.h>' 'int main() {' \
        'float *x, two = 2; cublasHandle_t blas; cublasCreate(&blas); cudaMalloc(&x, 36); cudaMemset(x, 0, 36);' \
        'cublasSscal(blas, 5, &two, x, 2);' \
        'cublasSscal(blas, 6, &two, x, 2);' '}'
    project 'CONFIG += cuda_emulation_sanitize' 'SOURCES = k.cu' 'CUDA_LIBS = cublas'
    configure
    build -s
    run ! "$BUILD/app"
    contains "$output" "k.cu:5: error:"
}

@test "examples/opengl draws the GPU's picture under GLX and EGL, and on OpenGL 2.1 and ES" {
    build_picture CONFIG+=cuda_emulation
    draws_as_gpu QT_QPA_PLATFORM=xcb QT_XCB_GL_INTEGRATION=xcb_glx xvfb-run -a
    draws_as_gpu QT_QPA_PLATFORM=xcb QT_XCB_GL_INTEGRATION=xcb_egl xvfb-run -a
    draws_as_gpu QT_QPA_PLATFORM=xcb MESA_GL_VERSION_OVERRIDE=2.1 xvfb-run -a
    draws_as_gpu "${HEADLESS[@]}" EGL_PLATFORM=surfaceless
}

@test "examples/opengl does so with Qt 6, and runs as it is" {
    QMAKE=qmake6 build_picture CONFIG+=cuda_emulation
    draws_as_gpu QT_QPA_PLATFORM=xcb QT_XCB_GL_INTEGRATION=xcb_glx xvfb-run -a
    draws_as_gpu QT_QPA_PLATFORM=xcb QT_XCB_GL_INTEGRATION=xcb_egl xvfb-run -a
    (cd "$BUILD" && qmake6 "$KIT/examples/opengl/opengl.pro" CONFIG+=cuda_emulation)
    build -s
    run -124 env QT_QPA_PLATFORM=xcb xvfb-run -a timeout 3 "$BUILD/opengl"
    lacks "$output" "ASSERT"
}

@test "Qt maps a buffer under a context that does not share it, with GLX and EGL, until its own is gone" {
    cat >main.cpp <<'END'
#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLBuffer>
#include <QOpenGLContext>
#include <cuda_gl_interop.h>
int main(int argc, char **argv)
{
    QGuiApplication application(argc, argv);
    QOffscreenSurface surface;
    surface.create();
    QOpenGLContext *contexts[2];
    QOpenGLBuffer buffers[2];
    cudaGraphicsResource_t resource;
    for (int i = 0; i < 2; ++i) {
        (contexts[i] = new QOpenGLContext)->create(), contexts[i]->makeCurrent(&surface);
        buffers[i].create(), buffers[i].bind(), buffers[i].allocate("\1", 1);
        if (i == 0)
            cudaGraphicsGLRegisterBuffer(&resource, buffers[i].bufferId(), 0);
    }
    void *memory;
    char bytes[2];
    cudaGraphicsMapResources(1, &resource), cudaGraphicsResourceGetMappedPointer(&memory, nullptr, resource);
    cudaMemset(memory, 7, 1), cudaGraphicsUnmapResources(1, &resource);
    buffers[1].read(0, &bytes[1], 1);
    contexts[0]->makeCurrent(&surface), buffers[0].read(0, &bytes[0], 1);
    delete contexts[0];
    contexts[1]->makeCurrent(&surface);
    printf("%d %d %s\n", bytes[0], bytes[1], cudaGetErrorName(cudaGraphicsMapResources(1, &resource)));
}
END
    emulated 'CONFIG += qt' 'QT = gui' 'SOURCES = main.cpp' 'CUDA_LIBS = cudart'
    configure
    build -s
    local system
    for system in xcb_glx xcb_egl; do
        QT_QPA_PLATFORM=xcb QT_XCB_GL_INTEGRATION=$system run -0 xvfb-run -a "$BUILD/app"
        contains "$output" '7 1 cudaErrorNotSupported'
        contains "$output" 'whose context is gone'
    done
}

@test "images go both ways in a core profile, and in OpenGL ES" {
    build_program contexts CONFIG+=cuda_emulation
    run -0 "$BUILD/contexts" core
    contains "$output" "Core Profile"
    run -0 "$BUILD/contexts" es
    contains "$output" "OpenGL ES"
}

@test "many and large transforms come back, and the driver's arrays are the runtime's" {
    build_program identities CONFIG+=cuda_emulation
    "$BUILD/identities"
}
