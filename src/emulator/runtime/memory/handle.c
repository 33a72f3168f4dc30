#include "memory/handle.h"

#include "base/report.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *tables[CUEMU_HANDLE_KINDS];

static int compare(const void *a, const void *b)
{
    return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

void *cuemu_handle_create(enum cuemu_handle_kind kind, size_t size)
{
    void *handle = cuemu_allocated(calloc(1, size));
    pthread_mutex_lock(&lock);
    cuemu_allocated(tsearch(handle, &tables[kind], compare));
    pthread_mutex_unlock(&lock);
    return handle;
}

bool cuemu_handle_is(enum cuemu_handle_kind kind, const void *handle)
{
    pthread_mutex_lock(&lock);
    const bool is_known = tfind(handle, &tables[kind], compare);
    pthread_mutex_unlock(&lock);
    return is_known;
}

void cuemu_handle_destroy(enum cuemu_handle_kind kind, void *handle)
{
    pthread_mutex_lock(&lock);
    tdelete(handle, &tables[kind], compare);
    pthread_mutex_unlock(&lock);
    free(handle);
}
