#include "render.h"

#include <algorithm>
#include <cmath>
#include <memory>

// A window should show a failure, not exit.
#define CUDA_CHECK_HANDLER(error, what, file, line) return error
#include <cuda_check.h>

static __device__ QRgb colorAt(double x, double y, int limit)
{
    double re = 0;
    double im = 0;
    int steps = 0;
    for (; steps < limit && re * re + im * im < 256; ++steps) {
        const double next = re * re - im * im + x;
        im = 2 * re * im + y;
        re = next;
    }
    QRgb color = 0xff;
    if (steps == limit)
        return color << 24;

    // How far the point overshot turns the count into a smooth value, with no bands.
    const float smooth = float(steps) + 4 - log2f(log2f(float(re * re + im * im)));
    const float phase = 0.9f * sqrtf(fmaxf(smooth, 0));
    for (int channel = 0; channel < 3; ++channel)
        color = color << 8 | QRgb(135 - 120 * cosf(phase - 1.9f + 0.6f * float(channel)));
    return color;
}

static __global__ void mandelbrot(QRgb *pixels, uint2 size, double2 center, double step, int limit)
{
    const unsigned column = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column < size.x && row < size.y) {
        pixels[row * size.x + column] = colorAt(center.x + (column - size.x / 2.0) * step,
                                                center.y + (row - size.y / 2.0) * step, limit);
    }
}

static cudaError_t draw(QImage &image, const View &view)
{
    const auto bytes = size_t(image.sizeInBytes());
    QRgb *pixels = nullptr;
    CUDA_CHECK(cudaMalloc(&pixels, bytes));
    const std::unique_ptr<QRgb, cudaError_t (*)(void *)> owner(pixels, cudaFree);

    const uint2 size = { unsigned(image.width()), unsigned(image.height()) };
    const double2 center = { view.center.x(), view.center.y() };
    const int limit = 256 + int(64 * std::max(0.0, std::log2(View().scale / view.scale)));
    const dim3 block(16, 16);
    const dim3 grid((size.x + block.x - 1) / block.x, (size.y + block.y - 1) / block.y);
    mandelbrot<<<grid, block>>>(pixels, size, center, view.scale / image.devicePixelRatio(), limit);
    CUDA_CHECK_LAUNCH("mandelbrot");

    return cudaMemcpy(image.bits(), pixels, bytes, cudaMemcpyDeviceToHost);
}

Frame renderFrame(const View &view, QSize size, qreal devicePixelRatio)
{
    QImage image(size * devicePixelRatio, QImage::Format_RGB32);
    image.setDevicePixelRatio(devicePixelRatio);
    const cudaError_t error = draw(image, view);
    if (error != cudaSuccess)
        return { view, {}, QString::fromLatin1(cudaGetErrorString(error)) };
    return { view, image, {} };
}
