// What the kernels of generate.awk are made of.

#pragma once

#include "../emulation/programs/show.h"

constexpr int mostThreads = 128;

// Its destructor leaves a trace, whose order counts.
struct Box
{
    __device__ Box(unsigned &log, unsigned value) : log(log), value(value) { }
    __device__ ~Box() { log = log * 31 + value; }
    unsigned &log;
    unsigned value;
};

struct Wide
{
    __device__ explicit Wide(unsigned long long value) : bits(value * 0x100000003) { }
    __device__ Wide operator+(const Wide &other) const { return Wide(bits ^ other.bits >> 7); }
    __device__ unsigned folded() const { return unsigned(bits ^ bits >> 32); }
    unsigned long long bits;
};

struct Board
{
    __device__ unsigned swap(const unsigned &value, const unsigned &from) const
    {
        cells[thread] = value;
        __syncthreads();
        const unsigned taken = cells[from % 32];
        __syncthreads();
        return taken + value;
    }
    unsigned *cells;
    unsigned thread;
};

// Writes a thread's result, by whichever way it leaves.
struct Report
{
    __device__ ~Report() { *out = ((log * 3 + v0) * 5 + v1) * 7 + v2 + row[1] + row[2]; }
    unsigned *out;
    const unsigned &log, &v0, &v1, &v2, *row;
};

__device__ inline const unsigned &least(const unsigned &a, const unsigned &b)
{
    return b < a ? b : a;
}

#define BEGIN_KERNEL                                                                      \
  __shared__ unsigned cells[mostThreads];                                                 \
  const unsigned t = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); \
  const unsigned warp = t / 32;                                                           \
  unsigned log = 0, v0 = in[t], v1 = t, v2 = n, row[4] = { 1, warp, 3, t };               \
  const Report report{ out + blockIdx.x * mostThreads + t, log, v0, v1, v2, row };        \
  Box box(log, t);                                                                        \
  cells[t] = t;                                                                           \
  __syncthreads();

inline void run(const char *name, void (*kernel)(const unsigned *, unsigned *, unsigned))
{
    constexpr int blocks = 3;
    const Results<unsigned> in(256);
    for (unsigned i = 0; i < 256; ++i)
        in[i] = (i * 7919 + 13) % 101;
    unsigned n = 0;
    for (const dim3 shape : { dim3(128), dim3(70), dim3(12, 8), dim3(4, 5, 3) }) {
        const Results<unsigned> out(blocks * mostThreads);
        kernel<<<blocks, shape>>>(in, out, ++n);
        out.showDigest(name);
    }
}
