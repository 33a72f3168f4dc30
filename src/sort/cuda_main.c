#include "cuda_main.h"

#include "device.h"
#include "keys.h"
#include "sorter.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const SortJob cuda_default_job = { .count = (size_t)1 << 24, .seed = 1, .repeat = 1 };

typedef struct
{
    double phase_ms[PHASE_COUNT];
} Run;

static double total_ms(const Run *run)
{
    return run->phase_ms[PHASE_UPLOAD] + run->phase_ms[PHASE_SORT] + run->phase_ms[PHASE_DOWNLOAD];
}

static int compare_runs(const void *a, const void *b)
{
    return (total_ms(a) > total_ms(b)) - (total_ms(a) < total_ms(b));
}

static cudaError_t time_median_run(Sorter *sorter, unsigned repeat, Run *median)
{
    Run *runs = calloc(repeat, sizeof *runs);
    cudaError_t error = runs ? cudaSuccess : cudaErrorMemoryAllocation;
    for (unsigned i = 0; i < repeat && error == cudaSuccess; ++i)
        error = sorter_run(sorter, runs[i].phase_ms);
    if (error == cudaSuccess) {
        qsort(runs, repeat, sizeof *runs, compare_runs);
        *median = runs[repeat / 2];
    }
    free(runs);
    return error;
}

static void print_phase(const char *name, double ms, size_t count)
{
    printf("%-14s %9.3f ms", name, ms);
    if (count > 0 && ms > 0)
        printf(" %10.1f Mkeys/s", (double)count / ms / 1e3);
    putchar('\n');
}

static void print_report(const SortJob *job, const Sorter *sorter, double setup_ms, const Run *run)
{
    if (job->input)
        printf("Keys           %zu\n", job->count);
    else
        printf("Keys           %zu, random with seed %" PRIu64 "\n", job->count, job->seed);
    printf("Device memory  %9.1f MiB\n", (double)sorter_device_bytes(sorter) / (1 << 20));
    print_phase("Set-up, once", setup_ms, 0);
    if (job->repeat > 1)
        printf("Median of %u runs:\n", job->repeat);
    print_phase("Upload", run->phase_ms[PHASE_UPLOAD], 0);
    print_phase("Sort", run->phase_ms[PHASE_SORT], job->count);
    print_phase("Download", run->phase_ms[PHASE_DOWNLOAD], 0);
    print_phase("Host to host", total_ms(run), job->count);
    printf("Checked        in order, and the same keys\n");
}

static cudaError_t report_failure(const SortJob *job, cudaError_t error)
{
    if (error == cudaErrorMemoryAllocation) {
        fprintf(stderr,
                "error: too little memory for %zu keys: they need about %.0f MiB on the "
                "device, and as much on the host\n",
                job->count, 2.0 * sizeof(int32_t) * (double)job->count / (1 << 20));
    } else {
        fprintf(stderr, "error: cannot sort: %s (%s)\n", cudaGetErrorString(error),
                cudaGetErrorName(error));
    }
    return error;
}

static cudaError_t sort_and_check(const SortJob *job, Sorter *sorter, double setup_ms)
{
    const size_t count = job->count;
    if (job->input)
        memcpy(sorter->input, job->input, count * sizeof(int32_t));
    else
        keys_fill_random(sorter->input, count, job->seed);

    /* The first run loads the kernels and allocates the scratch memory, so it counts as set-up. */
    Run first, median;
    cudaError_t error = sorter_run(sorter, first.phase_ms);
    if (error == cudaSuccess)
        error = time_median_run(sorter, job->repeat, &median);
    if (error != cudaSuccess)
        return report_failure(job, error);

    const bool ordered = keys_are_ordered(sorter->output, count);
    if (!ordered
        || keys_fingerprint(sorter->output, count) != keys_fingerprint(sorter->input, count)) {
        fprintf(stderr, "error: the result %s\n", ordered ? "holds other keys" : "is out of order");
        return cudaErrorUnknown;
    }
    if (job->output)
        memcpy(job->output, sorter->output, count * sizeof(int32_t));
    print_report(job, sorter, setup_ms + total_ms(&first), &median);
    return cudaSuccess;
}

cudaError_t cuda_run(const SortJob *job)
{
    if (job->repeat == 0)
        return report_failure(job, cudaErrorInvalidValue);

    const double start = sorter_clock_ms();
    cudaError_t error = device_open();
    if (error != cudaSuccess)
        return error;

    Sorter sorter;
    error = sorter_create(&sorter, job->count);
    error = error == cudaSuccess ? sort_and_check(job, &sorter, sorter_clock_ms() - start)
                                 : report_failure(job, error);
    sorter_destroy(&sorter);
    return error;
}

cudaError_t cuda_main(void)
{
    return cuda_run(&cuda_default_job);
}
