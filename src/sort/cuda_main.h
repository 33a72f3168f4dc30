/* The C shim between the Qt program and CUDA. */
#ifndef CUDA_MAIN_H
#define CUDA_MAIN_H

#include <cuda_runtime_api.h>

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct
{
    size_t count;
    const int32_t *input; /* `count` keys, or NULL for random ones */
    int32_t *output; /* room for `count` keys, or NULL */
    uint64_t seed;
    unsigned repeat; /* timed runs, at least one */
} SortJob;

extern const SortJob cuda_default_job;

/* Sorts, checks the result and prints a report. A failure is one line on stderr. */
cudaError_t cuda_run(const SortJob *job);

/* Runs the default job. */
cudaError_t cuda_main(void);

#ifdef __cplusplus
}
#endif

#endif
