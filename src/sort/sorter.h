/* Sorting from host to host, with all memory kept from one run to the next. */
#ifndef SORTER_H
#define SORTER_H

#include "thrust_sort.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct
{
    size_t count;
    int32_t *input; /* page-locked, like `output`, so that copies run at the speed of the bus */
    int32_t *output;
    int32_t *device_keys;
    SortScratch scratch;
} Sorter;

enum { PHASE_UPLOAD, PHASE_SORT, PHASE_DOWNLOAD, PHASE_COUNT };

/* Call sorter_destroy afterwards, even if this fails. */
cudaError_t sorter_create(Sorter *sorter, size_t count);
void sorter_destroy(Sorter *sorter);

/* Sorts `input` into `output`, and tells how long each phase took. */
cudaError_t sorter_run(Sorter *sorter, double phase_ms[PHASE_COUNT]);

size_t sorter_device_bytes(const Sorter *sorter);

/* The clock that phases are timed with. */
double sorter_clock_ms(void);

#ifdef __cplusplus
}
#endif

#endif
