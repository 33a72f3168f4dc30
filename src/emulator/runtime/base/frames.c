#include "base/frames.h"

#include "base/report.h"

#include <link.h>
#include <stdlib.h>
#include <unistd.h>
#include <unwind.h>

enum { DEPTH = sizeof(struct cuemu_trace) / sizeof(void *) };

struct search
{
    uintptr_t address;
    struct cuemu_image found;
};

static int visit(struct dl_phdr_info *image, size_t size, void *argument)
{
    struct search *search = argument;
    (void)size;
    for (const ElfW(Phdr) *it = image->dlpi_phdr; it < image->dlpi_phdr + image->dlpi_phnum; ++it) {
        if (it->p_type == PT_LOAD
            && search->address - image->dlpi_addr - it->p_vaddr < it->p_memsz) {
            search->found = (struct cuemu_image){ image->dlpi_name, image->dlpi_addr };
            return true;
        }
    }
    return false;
}

struct cuemu_image cuemu_image_at(const void *address)
{
    struct search search = { .address = (uintptr_t)address };
    dl_iterate_phdr(visit, &search);
    return search.found;
}

struct walk
{
    struct cuemu_trace *trace;
    int depth;
};

// A frame's address is the return address, after its call, unless a signal interrupted the frame.
static _Unwind_Reason_Code add_frame(struct _Unwind_Context *frame, void *argument)
{
    struct walk *walk = argument;
    int is_interrupted = 0;
    const uintptr_t address = _Unwind_GetIPInfo(frame, &is_interrupted);
    if (address)
        walk->trace->frames[walk->depth++] =
                (const char *)address - !is_interrupted; // NOLINT(*-int-to-ptr)
    return address && walk->depth < DEPTH ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void cuemu_trace_take(struct cuemu_trace *trace)
{
    *trace = (struct cuemu_trace){ 0 };
    _Unwind_Backtrace(add_frame, &(struct walk){ trace, 0 });
}

// The C library may have line tables, but its sources are not there.
struct cuemu_site cuemu_trace_site(const struct cuemu_trace *trace)
{
    for (int i = 0; i < DEPTH && trace->frames[i]; ++i) {
        const struct cuemu_site site = cuemu_site_of(trace->frames[i]);
        if (site.file && access(site.file, F_OK) == 0)
            return site;
        free((char *)site.file);
    }
    return CUEMU_NO_SITE;
}
