// The lines and the threads that findings name.

#include "findings.h"

#include <execinfo.h>
#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

enum { FRAME_COUNT = sizeof(struct trace) / sizeof(void *) };

struct line
{
    const void *instruction;
    struct cuemu_site site;
};

void trace_take(struct trace *trace)
{
    *trace = (struct trace){ 0 };
    backtrace(trace->frames, FRAME_COUNT);
}

static int compare(const void *a, const void *b)
{
    const uintptr_t first = (uintptr_t)((const struct line *)a)->instruction;
    const uintptr_t second = (uintptr_t)((const struct line *)b)->instruction;
    return (first > second) - (first < second);
}

static struct cuemu_site look_up(const char *instruction)
{
    const char *path = cuemu_image_at(instruction).path;
    if (!path || strstr(path, "/libcuda_emulation"))
        return CUEMU_NO_SITE;
    return cuemu_site_of(instruction - 1);
}

// Lines are cached: a look-up runs addr2line, and a suppressed line may come up a million times.
struct cuemu_site call_site(const void *instruction)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static void *known;
    pthread_mutex_lock(&lock);
    struct line **found = tfind(&(struct line){ .instruction = instruction }, &known, compare);
    if (!found) {
        struct line *added = cuemu_allocated(malloc(sizeof *added));
        *added = (struct line){ instruction, look_up(instruction) };
        found = cuemu_allocated(tsearch(added, &known, compare));
    }
    const struct cuemu_site site =
            (*found)->site; // NOLINT(clang-analyzer-unix.Malloc): in the tree
    pthread_mutex_unlock(&lock);
    return site;
}

struct cuemu_site trace_site(const struct trace *trace)
{
    struct cuemu_site site = CUEMU_NO_SITE;
    for (int i = 0; i < FRAME_COUNT && trace->frames[i] && !site.file; ++i)
        site = call_site(trace->frames[i]);
    return site;
}

struct reported_thread reported_thread_now(void)
{
    return (struct reported_thread){ cuemu_reported_kernel, blockIdx, threadIdx };
}

struct reported_thread reported_thread_set(struct reported_thread reported)
{
    const struct reported_thread before = reported_thread_now();
    cuemu_reported_kernel = reported.kernel;
    blockIdx = reported.block;
    threadIdx = reported.thread;
    return before;
}
