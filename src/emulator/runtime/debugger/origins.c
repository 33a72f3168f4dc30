// Where the host made a launch, for the stack of its kernel. Launches from one place share a trace.

#include "base/report.h"
#include "debugger/debugger.h"

#include <execinfo.h>
#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

typedef void *trace[CUEMU_LAUNCH_DEPTH + 1];

static int compare(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(trace));
}

void *const *cuemu_launch_origin(void)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static void *known;
    if (!cuemu_debugger.is_attached)
        return NULL;
    void **taken = cuemu_allocated(calloc(1, sizeof(trace)));
    backtrace(taken, CUEMU_LAUNCH_DEPTH);
    pthread_mutex_lock(&lock);
    void *const *origin = *(void ***)cuemu_allocated(tsearch(taken, &known, compare));
    pthread_mutex_unlock(&lock);
    if (origin != taken)
        free(taken);
    return origin; // NOLINT(clang-analyzer-unix.Malloc): the tree holds it
}
