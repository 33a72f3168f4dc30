// The wording that findings share, and the lines that they name.

#include "checker.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FRAME_COUNT = sizeof(struct trace) / sizeof(void *) };

CUEMU_THREAD_LOCAL void *const *block_arguments;
CUEMU_THREAD_LOCAL size_t block_dynamic_shared;

void trace_take(struct trace *trace)
{
    *trace = (struct trace){ 0 };
    backtrace(trace->frames, FRAME_COUNT);
}

static bool is_in_emulator(const void *instruction)
{
    Dl_info image;
    return dladdr(instruction, &image) && strstr(image.dli_fname, "/libcuda_emulation");
}

struct cuemu_site trace_site(const struct trace *trace)
{
    for (int i = 0; i < FRAME_COUNT && trace->frames[i]; ++i) {
        const char *call = (const char *)trace->frames[i] - 1;
        const struct cuemu_site site = is_in_emulator(call) ? CUEMU_NO_SITE : cuemu_site_of(call);
        if (site.file)
            return site;
    }
    return CUEMU_NO_SITE;
}

// An access in a library's header is put down to its caller, if the stack still shows that.
struct cuemu_site access_site(const struct access *access)
{
    struct cuemu_site site = cuemu_site_of((const char *)access->instruction - 1);
    struct trace trace;
    trace_take(&trace);
    for (int i = 0; !site.file && i < FRAME_COUNT; ++i) {
        if (trace.frames[i] == access->instruction)
            site = trace_site(&trace);
    }
    return site.file || !cuemu_reported_kernel ? site : cuemu_reported_kernel->site;
}

const char *access_verb(unsigned kind)
{
    return kind & ACCESS_WRITE ? "write" : "read";
}

const char *region_text(const struct region *region)
{
    static char text[256];
    snprintf(text, sizeof text, region->name ? "the %zu bytes of %s '%s'" : "%zu bytes of %s",
             region->size, region->description, region->name);
    return text;
}

void finding_begin(void)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    cuemu_output_flush();
    fflush(stdout);
}

// Other threads are still running, so the program's destructors are not safe to call.
void finding_end(void)
{
    fflush(stderr);
    _exit(EXIT_FAILURE);
}

void finding_end_with_history(const struct region *region)
{
    cuemu_reported_kernel = NULL; // what follows is not about the kernel
    if (region->is_freed)
        cuemu_report(trace_site(&region->freed_at), "note", "freed here");
    const struct cuemu_site allocation = trace_site(&region->allocated_at);
    if (allocation.file)
        cuemu_report(allocation, "note", "allocated here");
    finding_end();
}

void cuemu_checker_overruns_object(struct cuemu_site site)
{
    finding_begin();
    cuemu_report(site, "error", "out-of-bounds access of a variable");
    finding_end();
}
