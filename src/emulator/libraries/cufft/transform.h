#ifndef CUEMU_CUFFT_TRANSFORM_H
#define CUEMU_CUFFT_TRANSFORM_H

#include <cufft.h>
#include <stdbool.h>

enum { MAX_RANK = 3 };

// Where the input or the output lies, in its own elements. With no stride it is packed.
struct layout
{
    long long embedding[MAX_RANK], stride, distance;
};

struct transform
{
    cufftType type;
    int rank;
    long long sizes[MAX_RANK], batch;
    struct layout in, out;
};

static inline bool is_double(cufftType type)
{
    return type == CUFFT_Z2Z || type == CUFFT_D2Z || type == CUFFT_Z2D;
}

static inline bool takes_real(cufftType type)
{
    return type == CUFFT_R2C || type == CUFFT_D2Z;
}

static inline bool gives_real(cufftType type)
{
    return type == CUFFT_C2R || type == CUFFT_Z2D;
}

cudaError_t transform_launch(const struct transform *transform, void *in, void *out, int direction,
                             cudaStream_t stream);

#endif
