#include "rings.h"

#include <cuda_check.h>

__global__ void rings(QRgb *pixels, int width, int height, int centreX, int centreY)
{
    const int x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    const int y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
    if (x >= width || y >= height)
        return;

    const float distance = hypotf(static_cast<float>(x - centreX), static_cast<float>(y - centreY));
    const auto green = static_cast<QRgb>(127.5F + 127.5F * cosf(distance / 8));
    pixels[y * width + x] = 0xff000060 | green << 8;
}

QImage renderRings(QSize size, QPoint centre)
{
    QImage image(size, QImage::Format_RGB32);
    if (image.isNull())
        return image;
    const auto bytes = static_cast<size_t>(image.sizeInBytes());
    const dim3 threads(16, 16);
    const dim3 blocks((static_cast<unsigned>(size.width()) + threads.x - 1) / threads.x,
                      (static_cast<unsigned>(size.height()) + threads.y - 1) / threads.y);

    QRgb *pixels = nullptr;
    CUDA_CHECK(cudaMalloc(&pixels, bytes));
    rings<<<blocks, threads>>>(pixels, size.width(), size.height(), centre.x(), centre.y());
    CUDA_CHECK_LAUNCH("rings");
    CUDA_CHECK(cudaMemcpy(image.bits(), pixels, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(pixels));
    return image;
}
