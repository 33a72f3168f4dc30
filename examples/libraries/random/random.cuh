#ifndef RANDOM_CUH
#define RANDOM_CUH

// The number at the given place in a fixed sequence that is uniform in [0, 1).
__device__ float uniform(unsigned place);

#endif
