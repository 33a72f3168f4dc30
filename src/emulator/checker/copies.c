// Copies and fills with the wrong direction or size. CUDA answers some of these with an error code
// that programs ignore, and carries out others.

#include "checker.h"

static struct cuemu_site begin_finding_at_call(void)
{
    struct trace trace;
    trace_take(&trace);
    finding_begin();
    return trace_site(&trace);
}

void copies_check_range(const void *start, size_t size)
{
    const struct region *region = regions_find(start).region;
    if (!region || size == 0)
        return;
    const size_t offset = (size_t)((const char *)start - region->start);
    if (!region->is_freed && offset < region->size && size <= region->size - offset)
        return;
    cuemu_report(begin_finding_at_call(), "error",
                 "%s: this call covers %zu bytes from offset %td of %s",
                 region->is_freed ? "use after free" : "wrong size", size, (ptrdiff_t)offset,
                 region_text(region));
    finding_end_with_history(region);
}

static void check_side(const char *side, const void *start, enum cudaMemcpyKind kind,
                       bool should_be_device)
{
    static const char *const kinds[] = { "cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
                                         "cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToDevice" };
    const struct region *region = regions_find(start).region;
    if (should_be_device ? region != NULL : !region || region->kind == REGION_VISIBLE)
        return;
    cuemu_report(begin_finding_at_call(), "error", "wrong direction: %s, but the %s is %s memory",
                 kinds[kind], side, region ? "device" : "plain host");
    finding_end();
}

void copies_check(const void *to, const void *from, enum cudaMemcpyKind kind)
{
    if (kind == cudaMemcpyDefault)
        return;
    const bool is_within_device = kind == cudaMemcpyDeviceToDevice;
    check_side("destination", to, kind, is_within_device || kind == cudaMemcpyHostToDevice);
    check_side("source", from, kind, is_within_device || kind == cudaMemcpyDeviceToHost);
}
