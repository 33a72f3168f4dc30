#include "random.cuh"

__device__ float uniform(unsigned place)
{
    // Each round spreads every bit of the place over the others.
    unsigned bits = place;
    for (int round = 0; round < 3; ++round)
        bits = (bits ^ (bits >> 16)) * 0x9e3779b1U;
    return static_cast<float>(bits >> 8) / (1U << 24);
}
