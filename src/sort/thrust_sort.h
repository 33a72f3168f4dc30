/* thrust::sort behind a C interface. No exception crosses it. */
#ifndef THRUST_SORT_H
#define THRUST_SORT_H

#include <cuda_runtime_api.h>

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Device memory that one sort leaves for the next. Starts as zeros; free `data` with cudaFree. */
typedef struct
{
    void *data;
    size_t size;
} SortScratch;

/* Sorts keys in device memory, and returns when they are sorted. */
cudaError_t thrust_sort(int32_t *keys, size_t count, SortScratch *scratch);

#ifdef __cplusplus
}
#endif

#endif
