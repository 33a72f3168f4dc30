#pragma once

#include <cuda_runtime_api.h>

constexpr int Cells = 128; // along each side, of two triangles each
constexpr int VertexCount = Cells * Cells * 6;
constexpr int TextureSize = 512;

void shapeRipples(float3 *vertices, float phase);
void paintRipples(cudaSurfaceObject_t texture, float phase);
