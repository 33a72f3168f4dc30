#include "ripples.h"

#include <cuda_check.h>

// Waves from two sources, on a square from -1 to 1.
__device__ float height(float x, float y, float phase)
{
    const float first = hypotf(x + 0.4f, y + 0.1f);
    const float second = hypotf(x - 0.4f, y - 0.2f);
    return cosf(22 * first - phase) / (1 + 4 * first)
            + cosf(22 * second - phase) / (1 + 4 * second);
}

__global__ void shape(float3 *vertices, float phase)
{
    const unsigned corner = threadIdx.y; // 0 to 2 make one triangle, and 3 to 5 the other
    const unsigned column = threadIdx.x + corner % 2;
    const unsigned row = blockIdx.x + (corner == 2 || corner > 3);
    const float x = 2 * float(column) / Cells - 1;
    const float y = 2 * float(row) / Cells - 1;
    vertices[(blockIdx.x * Cells + threadIdx.x) * 6 + corner] = { x, y, height(x, y, phase) / 12 };
}

__global__ void paint(cudaSurfaceObject_t texture, float phase)
{
    const float x = 2 * float(threadIdx.x) / TextureSize - 1;
    const float y = 2 * float(blockIdx.x) / TextureSize - 1;
    const float level = __saturatef(0.5f + 0.6f * height(x, y, phase));
    const uchar4 colour = { static_cast<unsigned char>(230 * level * level * level),
                            static_cast<unsigned char>(40 + 215 * level),
                            static_cast<unsigned char>(110 + 130 * level), 255 };
    surf2Dwrite(colour, texture, int(threadIdx.x * sizeof colour), int(blockIdx.x));
}

void shapeRipples(float3 *vertices, float phase)
{
    shape<<<Cells, dim3(Cells, 6)>>>(vertices, phase);
    CUDA_CHECK_LAUNCH("shape");
}

void paintRipples(cudaSurfaceObject_t texture, float phase)
{
    paint<<<TextureSize, TextureSize>>>(texture, phase);
    CUDA_CHECK_LAUNCH("paint");
}
