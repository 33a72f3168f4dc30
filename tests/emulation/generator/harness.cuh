// What the generated kernels call, and what runs them.

#pragma once

#include "../programs/show.h"

#include <cmath>
#include <cstring>

typedef unsigned long long wide;

struct Values
{
    unsigned u[3];
    float f[3];
    wide w;
    double d;
};

__host__ __device__ inline unsigned next(unsigned &state)
{
    state = state * 1664525 + 1013904223;
    return state ^ state >> 15;
}

__device__ inline unsigned mixed(unsigned a, unsigned b, unsigned c)
{
    return a * 3 + b * 5 + c * 7;
}

__device__ inline unsigned rounded(float x)
{
    return x + 0.5f;
}

__device__ inline unsigned active()
{
    return __activemask();
}

// A quarter are the values at which arithmetic tends to go wrong.
inline float randomReal(unsigned &state)
{
    static const float edges[] = { 0,        -0.0f,     1,       -1,      0.5f,   2.5f,
                                   0x1p31f,  -0x1p31f,  0x1p32f, 0x1p63f, 1e-40f, 3e38f,
                                   INFINITY, -INFINITY, NAN,     255.5f };
    if (next(state) % 4 == 0)
        return edges[next(state) % 16];
    const int digits = int(next(state)) / 256;
    return std::ldexp(float(digits), int(next(state) % 40) - 30);
}

template<class Bits, class Real>
wide bitsOf(Real value)
{
    Bits bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return std::isnan(value) ? 1 : bits;
}

inline void run(unsigned number, void (*kernel)(Values *, const unsigned *), bool showsAll)
{
    static const Results<Values> all(64);
    static const Results<unsigned> counts(64);
    unsigned state = number;
    for (int t = 0; t < 64; ++t) {
        all[t] = { { next(state), next(state) % 100, 0 - next(state) % 5 },
                   { randomReal(state), randomReal(state), randomReal(state) },
                   wide(next(state)) * 0x123456789,
                   randomReal(state) * 1.0000001 };
        counts[t] = next(state) % 70;
    }
    kernel<<<1, 64>>>(all, counts);
    finish();
    wide digest = 0;
    for (int t = 0; t < 64; ++t) {
        const Values &it = all[t];
        const wide words[] = { it.u[0],
                               it.u[1],
                               it.u[2],
                               bitsOf<unsigned>(it.f[0]),
                               bitsOf<unsigned>(it.f[1]),
                               bitsOf<unsigned>(it.f[2]),
                               it.w,
                               bitsOf<wide>(it.d) };
        for (const wide word : words) {
            digest = (digest ^ word ^ digest >> 29) * 0x100000001b3;
            if (showsAll)
                printf("%llx ", word);
        }
    }
    printf("kernel %u: %016llx\n", number, digest);
}
