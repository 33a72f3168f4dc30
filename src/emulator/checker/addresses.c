// The host's addresses in a kernel. Here one process has both sides, so they would work.
//
// Outside all regions, a kernel may touch what the runtime keeps for its block, its thread's
// variables, and the static data that was compiled for the device. A __device__ variable has one
// address on both sides, which the host may hand to the device only once CUDA has given it out.

#include "checker.h"

#include <link.h>
#include <string.h>
#include <sys/param.h>

enum { REGION_REACH = 1 << 20, LONGEST_SCAN = 64 * 1024 };

static uintptr_t lowest_variable = UINTPTR_MAX, highest_variable;
static void *const *grid_arguments;

void addresses_note_variable(const void *start, size_t size)
{
    lowest_variable = MIN(lowest_variable, (uintptr_t)start);
    highest_variable = MAX(highest_variable, (uintptr_t)start + size);
}

void addresses_give(const void *symbol)
{
    struct region *region = regions_find(symbol).region;
    if (region)
        region->has_given_address = true;
}

void addresses_scan(const void *bytes, size_t size, bool is_for_device)
{
    for (size_t offset = 0; size <= LONGEST_SCAN && offset + sizeof(void *) <= size;
         offset += sizeof(void *)) {
        const char *address = NULL;
        memcpy(&address, (const char *)bytes + offset, sizeof address);
        const bool is_near =
                (uintptr_t)address >= lowest_variable && (uintptr_t)address < highest_variable;
        struct region *region = is_near ? regions_find(address).region : NULL;
        if (region && region->name && region->kind == REGION_DEVICE)
            *(is_for_device ? &region->has_leaked_address : &region->has_given_address) = true;
    }
}

// An operation's later grids were launched by its first.
void addresses_begin_grid(void *const *arguments)
{
    static CUEMU_THREAD_LOCAL uint64_t last_operation;
    const struct cuemu_parameter *parameters = running_grid.kernel->parameters;
    grid_arguments = arguments;
    if (!running_origin || running_origin->count == last_operation)
        return;
    last_operation = running_origin->count;
    for (size_t i = 0; parameters[i].size; ++i) {
        if (parameters[i].alignment >= sizeof(void *))
            addresses_scan(arguments[i], parameters[i].size, true);
    }
}

void addresses_check_variable(struct region *region, const struct access *access)
{
    if (!region->has_leaked_address || region->has_given_address)
        return;
    const struct cuemu_site site = access_site(access->instruction);
    const struct cuemu_site launch =
            running_grid.origin ? origin_site(running_grid.origin) : CUEMU_NO_SITE;
    if (!finding_begin(FINDING_HOST_ADDRESS, site, launch))
        return;
    region->has_leaked_address = false;
    cuemu_report(site, "error",
                 "%s of '%s', whose address on the host was handed to the device; use "
                 "cudaGetSymbolAddress",
                 access_verb(access->kind), region->name);
    cuemu_reported_kernel = NULL;
    cuemu_report(launch, "note", "launched here");
    finding_end();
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
            if (words[j] > lowest && words[j] <= (uintptr_t)address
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
    const struct cuemu_site site = call.file ? call : touch_site(0, &running_grid);
    const struct cuemu_site function = call_site(instruction);
    if (!finding_begin(FINDING_HOST_ADDRESS, site, function))
        return;
    cuemu_report(site, "error",
                 "a kernel calls a function by its address on the host: a function pointer, or the "
                 "virtual table of an object that the host made");
    cuemu_reported_kernel = NULL;
    if (function.file)
        cuemu_report(function, "note", "this is the host's function");
    finding_end();
}
