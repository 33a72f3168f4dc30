// Finds host addresses in a kernel. Host and device code share one process, so they would work.
//
// Outside all regions, a kernel may access what the runtime keeps for its block, its thread-local
// variables, and the static data that was compiled for the device.

#include "checker.h"

#include <link.h>
#include <string.h>
#include <sys/param.h>

enum { REGION_REACH = 1 << 20 };

static void *const *grid_arguments;

void addresses_begin_grid(void *const *arguments)
{
    grid_arguments = arguments;
}

static int find_thread_data(struct dl_phdr_info *image, size_t info_size, void *data)
{
    (void)info_size;
    struct cuemu_range *range = data;
    const uintptr_t start = (uintptr_t)image->dlpi_tls_data;
    for (const ElfW(Phdr) *it = image->dlpi_phdr; it < image->dlpi_phdr + image->dlpi_phnum; ++it) {
        if (it->p_type == PT_TLS && start && range->start - start < it->p_memsz) {
            *range = (struct cuemu_range){ start, it->p_memsz };
            return true;
        }
    }
    return false;
}

// The number, from 1, of the parameter with the pointer that is closest below an address; or 0.
static int parameter_leading_to(const char *address, uintptr_t lowest, bool *is_pointer)
{
    const struct cuemu_parameter *parameters = running_grid.kernel->parameters;
    int found = 0;
    for (int i = 0; parameters[i].size; ++i) {
        const uintptr_t *words = grid_arguments[i];
        for (size_t j = 0;
             parameters[i].alignment >= sizeof *words && j < parameters[i].size / sizeof *words;
             ++j) {
            if (words[j] >= lowest && words[j] <= (uintptr_t)address
                && (parameters[i].is_pointer || (uintptr_t)address - words[j] < REGION_REACH)) {
                lowest = words[j];
                found = i + 1;
                *is_pointer = parameters[i].is_pointer;
            }
        }
    }
    return found;
}

void addresses_report(struct interval gap, const struct access *access)
{
    const struct cuemu_site site = access_site(access->instruction);
    if (!finding_begin(FINDING_HOST_ADDRESS, site, CUEMU_NO_SITE))
        return;
    bool is_pointer = false;
    const int parameter = parameter_leading_to(access->address, gap.start, &is_pointer);
    if (parameter)
        cuemu_report(site, "error", "%s through a plain host pointer, given %s parameter %d",
                     access_verb(access->kind), is_pointer ? "as" : "within", parameter);
    else
        cuemu_report(site, "error",
                     "%s at %p, which the device cannot reach: a plain host pointer, or a wild one",
                     access_verb(access->kind), (const void *)access->address);
    finding_end();
}

struct cuemu_range addresses_judge(struct interval gap, const struct access *access)
{
    struct cuemu_range range = cuemu_block_memory_at(access->address);
    if (range.size)
        return range;
    range.start = (uintptr_t)access->address;
    if (!regions_is_device_data(access->address, &range)
        && !dl_iterate_phdr(find_thread_data, &range))
        return (struct cuemu_range){ 0, 0 };
    const uintptr_t start = MAX(gap.start, range.start);
    return (struct cuemu_range){ start,
                                 MIN(gap.start + gap.size, range.start + range.size) - start };
}

void addresses_report_call(const void *instruction)
{
    struct trace trace;
    trace_take(&trace);
    // The call is in the frame after that of the host function.
    size_t inner = 0;
    while (inner + 2 < sizeof trace / sizeof(void *) && trace.frames[inner] != instruction)
        ++inner;
    memmove(trace.frames, trace.frames + inner + 1, sizeof trace - (inner + 1) * sizeof(void *));
    const struct cuemu_site call = trace_site(&trace);
    const struct cuemu_site site = call.file ? call : record_site(0, &running_grid);
    const struct cuemu_site function = call_site(instruction);
    if (!finding_begin(FINDING_HOST_ADDRESS, site, function)) {
        finding_stop_kernel();
        return;
    }
    cuemu_report(site, "error",
                 "a kernel calls a function by its address on the host: a function pointer, or the "
                 "virtual table of an object that the host made");
    cuemu_reported_kernel = NULL;
    if (function.file)
        cuemu_report(function, "note", "this is the host's function");
    finding_end();
    finding_stop_kernel();
}
