#ifndef CUEMU_COPY_H
#define CUEMU_COPY_H

#include "queue/stream.h"

// Rows of bytes in memory. A pitch counts only where there is more than one row, or slice.
struct cuemu_region
{
    char *start;
    size_t pitch, slice_pitch;
};

struct cuemu_copy
{
    struct cuemu_operation operation;
    struct cuemu_region to, from;
    struct cudaExtent extent; // the width is in bytes
};

struct cuemu_fill
{
    struct cuemu_operation operation;
    struct cuemu_region to;
    struct cudaExtent extent;
    int byte;
};

// These check what they are given, as the API calls do.
cudaError_t cuemu_copy_create(struct cuemu_copy *copy, struct cuemu_region to,
                              struct cuemu_region from, struct cudaExtent extent,
                              enum cudaMemcpyKind kind);
cudaError_t cuemu_copy_create_3d(struct cuemu_copy *copy,
                                 const struct cudaMemcpy3DParms *parameters);
cudaError_t cuemu_fill_create(struct cuemu_fill *fill, struct cuemu_region to, int byte,
                              struct cudaExtent extent);

// In symbol.c. with_host is the kind that a copy between the host and the symbol has.
cudaError_t cuemu_check_symbol_copy(const void *symbol, size_t offset, size_t size,
                                    enum cudaMemcpyKind kind, enum cudaMemcpyKind with_host);

// Queues a copy, and waits for it where CUDA would.
cudaError_t cuemu_copy_submit(const struct cuemu_copy *copy, cudaStream_t stream,
                              enum cuemu_waiting waiting);

#endif
