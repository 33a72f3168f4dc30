#include "sorter.h"

#include <time.h>

#define CUDA_CHECK_HANDLER(error, what, file, line) return error
#include <cuda_check.h>

/* Emulated, the host holds all three buffers and Thrust's temporaries. */
enum { EMULATED_COPIES = 5 };

static size_t key_bytes(const Sorter *sorter)
{
    return sorter->count * sizeof(int32_t);
}

cudaError_t sorter_create(Sorter *sorter, size_t count)
{
    *sorter = (Sorter){ .count = count };
    if (count >= SIZE_MAX / sizeof(int32_t) / EMULATED_COPIES)
        return cudaErrorMemoryAllocation;
    /* An allocation of nothing gives NULL, which must not be passed to memcpy. */
    const size_t bytes = count ? key_bytes(sorter) : sizeof(int32_t);
#ifdef QMAKE_CUDA_EMULATION
    /* Ask for it all at once: running out later, inside Thrust's threads, would abort. */
    void *everything = NULL;
    CUDA_CHECK(cudaMalloc(&everything, EMULATED_COPIES * bytes));
    CUDA_CHECK(cudaFree(everything));
#endif
    /* The device comes first: it refuses too much at once, where the host would start to swap. */
    CUDA_CHECK(cudaMalloc((void **)&sorter->device_keys, bytes));
    CUDA_CHECK(cudaMallocHost((void **)&sorter->input, bytes));
    CUDA_CHECK(cudaMallocHost((void **)&sorter->output, bytes));
    return cudaSuccess;
}

void sorter_destroy(Sorter *sorter)
{
    cudaFree(sorter->scratch.data);
    cudaFree(sorter->device_keys);
    cudaFreeHost(sorter->input);
    cudaFreeHost(sorter->output);
}

cudaError_t sorter_run(Sorter *sorter, double phase_ms[PHASE_COUNT])
{
    const size_t bytes = key_bytes(sorter);
    const double start = sorter_clock_ms();
    CUDA_CHECK(cudaMemcpy(sorter->device_keys, sorter->input, bytes, cudaMemcpyHostToDevice));
    const double uploaded = sorter_clock_ms();
    CUDA_CHECK(thrust_sort(sorter->device_keys, sorter->count, &sorter->scratch));
    const double sorted = sorter_clock_ms();
    CUDA_CHECK(cudaMemcpy(sorter->output, sorter->device_keys, bytes, cudaMemcpyDeviceToHost));

    phase_ms[PHASE_DOWNLOAD] = sorter_clock_ms() - sorted;
    phase_ms[PHASE_SORT] = sorted - uploaded;
    phase_ms[PHASE_UPLOAD] = uploaded - start;
    return cudaSuccess;
}

size_t sorter_device_bytes(const Sorter *sorter)
{
    return key_bytes(sorter) + sorter->scratch.size;
}

double sorter_clock_ms(void)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}
