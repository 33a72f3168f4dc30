// Runs a kernel on fixed numbers, and prints a digest of what it wrote.

#pragma once

#include "../../emulation/programs/show.h"

constexpr int blocks = 3;
constexpr int threads = 128;
constexpr int room = 4096;
constexpr unsigned everyLane = 0xffffffff;

#define RUN(kernel, block, ...)                                                \
  run(#kernel, [](const int *in, int *out) {                                   \
  kernel<<<blocks, block, threads * sizeof(double)>>>(in, out, ##__VA_ARGS__); \
  })

inline void run(const char *name, void (*launch)(const int *in, int *out))
{
    const Results<int> in(room);
    const Results<int> out(room);
    for (int i = 0; i < room; ++i)
        in[i] = (i * 7919 + 13) % 101;
    launch(in, out);
    out.showDigest(name);
}

__device__ inline int globalThread()
{
    return blockIdx.x * blockDim.x + threadIdx.x;
}
