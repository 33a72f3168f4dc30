// Mirrors the runtime's table of allocations, and adds what that leaves out: shared memory, the
// kernels' heap, margins, and a quarantine that keeps freed memory from reuse for a while.

#include "checker.h"

#include <pthread.h>
#include <stdlib.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

enum {
    MARGIN = 4096,
    KERNEL_HEAP_MARGIN = 64,
    VARIABLE_MARGIN = 256,
    QUARANTINE_SIZE = 256 << 20,
    QUARANTINE_COUNT = 4096
};

_Atomic uint64_t regions_version = 1;

static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
static struct interval *sorted;
static size_t count, capacity;

static struct
{
    struct region *oldest, *newest;
    size_t size, count;
} quarantine;

static struct device_data
{
    struct cuemu_range range;
    const struct device_data *next;
} const *_Atomic device_data;

void regions_add_device_data(const char *start, const char *end)
{
    struct device_data *added = cuemu_allocated(malloc(sizeof *added));
    *added = (struct device_data){ { (uintptr_t)start, (uintptr_t)(end - start) }, device_data };
    device_data = added;
}

bool regions_is_device_data(const void *address, struct cuemu_range *range)
{
    const struct device_data *it = device_data;
    while (it && (uintptr_t)address - it->range.start >= it->range.size)
        it = it->next;
    if (it)
        *range = it->range;
    return it;
}

const char *region_text(const struct region *region)
{
    static char text[256];
    snprintf(text, sizeof text, region->name ? "the %zu bytes of %s '%s'" : "%zu bytes of %s",
             region->size, region->description, region->name);
    return text;
}

void region_end_finding(const struct region *region)
{
    cuemu_reported_kernel = NULL; // what follows is not about the kernel
    if (region->is_freed)
        cuemu_report(trace_site(&region->freed_at), "note", "freed here");
    const struct cuemu_site allocation = trace_site(&region->allocated_at);
    if (allocation.file)
        cuemu_report(allocation, "note", "allocated here");
    finding_end();
}

// The number of regions that start at or before an address.
static size_t rank(const void *address)
{
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (sorted[middle].start <= (uintptr_t)address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct interval regions_find(const void *address)
{
    pthread_rwlock_rdlock(&lock);
    const size_t next = rank(address);
    struct interval found = next ? sorted[next - 1] : (struct interval){ 0 };
    if ((uintptr_t)address - found.start >= found.size) {
        const uintptr_t start = found.start + found.size;
        found = (struct interval){ start, (next < count ? sorted[next].start : UINTPTR_MAX) - start,
                                   NULL };
    }
    pthread_rwlock_unlock(&lock);
    return found;
}

static struct region *insert(struct region value)
{
    struct region *region = memcpy(cuemu_allocated(malloc(sizeof value)), &value, sizeof value);
    pthread_rwlock_wrlock(&lock);
    if (count == capacity) {
        capacity = 2 * capacity + 64;
        sorted = cuemu_allocated(realloc(sorted, capacity * sizeof *sorted));
    }
    const size_t place = rank(region->outer_start);
    memmove(sorted + place + 1, sorted + place, (count++ - place) * sizeof *sorted);
    sorted[place] = (struct interval){ (uintptr_t)region->outer_start, region->outer_size, region };
    ++regions_version;
    pthread_rwlock_unlock(&lock);
    return region;
}

static void unlist(const struct region *region)
{
    const size_t next = rank(region->outer_start);
    memmove(sorted + next - 1, sorted + next, (count-- - next) * sizeof *sorted);
}

static void forget_oldest(void)
{
    struct region *region = quarantine.oldest;
    quarantine.oldest = region->next_freed;
    quarantine.size -= region->size;
    --quarantine.count;
    if (region->is_owned) {
        unlist(region);
        free(region->outer_start);
    }
    shadow_free(region);
    for (struct transfer *it = region->transfers, *next = NULL; it; it = next) {
        next = it->next;
        origin_release(it->origin);
        free(it);
    }
    free(region);
}

// Quarantines a region. Memory that the checker did not allocate is unlisted at once, but its
// struct stays for threads that are still using it.
static void retire(struct region *region)
{
    trace_take(&region->freed_at);
    shadow_shrink(region);
    pthread_rwlock_wrlock(&lock);
    region->is_freed = true;
    if (!region->is_owned)
        unlist(region);
    while (quarantine.oldest
           && (quarantine.size > QUARANTINE_SIZE || quarantine.count > QUARANTINE_COUNT))
        forget_oldest();
    *(quarantine.oldest ? &quarantine.newest->next_freed : &quarantine.oldest) = region;
    quarantine.newest = region;
    quarantine.size += region->size;
    ++quarantine.count;
    ++regions_version;
    pthread_rwlock_unlock(&lock);
}

static char *allocate_with_margins(size_t size, size_t margin)
{
    void *outer = NULL;
    if (size > SIZE_MAX / 2 || posix_memalign(&outer, margin, size + 2 * margin) != 0)
        return NULL;
    return (char *)outer + margin;
}

static struct region described(char *start, size_t size, size_t margin, enum region_kind kind,
                               const char *description)
{
    return (struct region){ .start = start,
                            .size = size,
                            .outer_start = start - margin,
                            .outer_size = size + 2 * margin,
                            .kind = kind,
                            .description = description,
                            .is_owned = margin > 0 };
}

void *regions_allocate(size_t size)
{
    return allocate_with_margins(size, MARGIN);
}

void regions_add(void *start, size_t size, enum cudaMemoryType type, enum cuemu_owner owner,
                 const char *name)
{
    const bool is_device = type == cudaMemoryTypeDevice;
    struct region region = described(start, size, owner == CUEMU_OWNED_BY_RUNTIME ? MARGIN : 0,
                                     is_device ? REGION_DEVICE : REGION_VISIBLE,
                                     is_device                            ? "device memory"
                                             : type == cudaMemoryTypeHost ? "pinned memory"
                                                                          : "managed memory");
    region.name = name;
    struct cuemu_range data;
    if (!name) {
        trace_take(&region.allocated_at);
    } else if (regions_is_device_data(start, &data)) {
        region.outer_start -= MIN((uintptr_t)start - data.start, VARIABLE_MARGIN);
        region.outer_size += (size_t)(region.start - region.outer_start) + VARIABLE_MARGIN;
    }
    // Code that is not checked may write to what the host can reach.
    region.defined = is_device && !name ? 0 : size;
    insert(region);
}

void regions_add_host_copy(void *start, size_t size, const char *name)
{
    struct region region = described(start, size, 0, REGION_HOST_COPY, "the host's copy of");
    region.name = name;
    insert(region);
}

void regions_remove(void *start, enum cuemu_owner owner)
{
    struct region *region = regions_find(start).region;
    if (region)
        retire(region);
    else if (owner == CUEMU_OWNED_BY_RUNTIME) // from before a plugin loaded the checker
        free(start);
}

struct region *regions_add_shared(size_t size, size_t alignment, const char *name)
{
    const size_t margin = MAX(alignment, MARGIN);
    struct region region =
            described(cuemu_allocated(allocate_with_margins(size, margin)), size, margin,
                      REGION_SHARED, name ? "shared memory" : "dynamic shared memory");
    region.name = name;
    return insert(region);
}

void *regions_kernel_allocate(size_t size)
{
    char *start = allocate_with_margins(size, KERNEL_HEAP_MARGIN);
    if (!start)
        return NULL;
    struct region region =
            described(start, size, KERNEL_HEAP_MARGIN, REGION_DEVICE, "the kernels' heap");
    region.is_from_kernel = true;
    trace_take(&region.allocated_at);
    return insert(region)->start;
}

size_t regions_kernel_free(void *memory)
{
    struct region *region = regions_find(memory).region;
    if (region && region->is_from_kernel && region->start == memory && !region->is_freed) {
        const size_t size = region->size;
        retire(region);
        return size;
    }
    const struct cuemu_site site = access_site(NULL);
    if (finding_begin(FINDING_USE_AFTER_FREE, site, CUEMU_NO_SITE)) {
        cuemu_report(site, "error", "a kernel frees memory that is not live on the kernels' heap");
        region ? region_end_finding(region) : finding_end();
    }
    return 0;
}
