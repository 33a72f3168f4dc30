// The table of allocations: a search tree of ranges, in which ranges that overlap compare equal.

#include "memory/allocation.h"

#include "base/hardware.h"
#include "base/hooks.h"
#include "base/report.h"
#include "base/status.h"
#include "base/tools.h"
#include "memory/arena.h"
#include "memory/isolation.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

// A GPU hands out memory in these steps, and programs get away with overruns that stay within one.
enum { GRANULE = 512, PAGE = 4096 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
void *cuemu_allocations; // a debugger walks it
static _Atomic size_t allocated_size;

static int compare(const void *a, const void *b)
{
    const struct cuemu_allocation *first = a;
    const struct cuemu_allocation *second = b;
    if ((uintptr_t)first->start < (uintptr_t)second->start)
        return (uintptr_t)second->start - (uintptr_t)first->start < first->size ? 0 : -1;
    return (uintptr_t)first->start - (uintptr_t)second->start < second->size ? 0 : 1;
}

static struct cuemu_allocation *entry_at(const void *address)
{
    const struct cuemu_allocation key = { .start = (char *)address, .size = 1 };
    struct cuemu_allocation **node = tfind(&key, &cuemu_allocations, compare);
    return node ? *node : NULL;
}

bool cuemu_allocation_add(const struct cuemu_allocation *allocation)
{
    struct cuemu_allocation *entry = cuemu_allocated(malloc(sizeof *entry));
    static unsigned long long last_serial;
    *entry = *allocation;
    pthread_mutex_lock(&lock);
    entry->serial = ++last_serial;
    const bool is_new =
            *(void **)cuemu_allocated(tsearch(entry, &cuemu_allocations, compare)) == entry;
    pthread_mutex_unlock(&lock);
    if (is_new)
        CUEMU_HOOK(added(allocation->start, allocation->size, allocation->type, allocation->owner,
                         allocation->name));
    else
        free(entry);
    return is_new; // NOLINT(clang-analyzer-unix.Malloc): the tree holds the entry
}

struct cuemu_allocation cuemu_allocation_find(const void *address)
{
    pthread_mutex_lock(&lock);
    const struct cuemu_allocation *entry = entry_at(address);
    const struct cuemu_allocation found = entry ? *entry : (struct cuemu_allocation){ 0 };
    pthread_mutex_unlock(&lock);
    return found;
}

static void release(struct cuemu_allocation *entry)
{
    const bool is_owned = entry->owner == CUEMU_OWNED_BY_RUNTIME;
    allocated_size -= is_owned ? entry->size : 0;
    // A plugin may have loaded the checker since the allocation.
    if (cuemu_is_isolated(entry->start))
        cuemu_arena_free(entry->start, entry->size + GRANULE);
    else if (cuemu_hooks)
        cuemu_hooks->removed(entry->start, entry->owner);
    else if (is_owned)
        free(entry->start);
    free(entry->initial_value);
    free(entry);
}

bool cuemu_allocation_remove(const void *start)
{
    pthread_mutex_lock(&lock);
    struct cuemu_allocation *entry = entry_at(start);
    const bool is_found = entry && entry->start == start;
    if (is_found)
        tdelete(entry, &cuemu_allocations, compare);
    pthread_mutex_unlock(&lock);
    if (is_found)
        release(entry);
    return is_found;
}

bool cuemu_allocation_holds(const struct cuemu_allocation *allocation, const void *address,
                            size_t size)
{
    return size <= allocation->size - (size_t)((const char *)address - allocation->start);
}

static bool has_flag(const struct cuemu_allocation *allocation, unsigned flag)
{
    return allocation->type == cudaMemoryTypeDevice && allocation->flags & flag;
}

bool cuemu_allocation_is_freed_by(const struct cuemu_allocation *allocation, const void *address)
{
    return allocation->start == address && allocation->owner == CUEMU_OWNED_BY_RUNTIME
            && !has_flag(allocation, CUEMU_IS_LIBRARYS);
}

void *cuemu_heap_allocate(size_t size, size_t alignment)
{
    const size_t slack = cuemu_under_asan() || cuemu_under_valgrind() ? 0 : GRANULE;
    void *memory = NULL;
    return posix_memalign(&memory, alignment, size + slack) == 0 ? memory : NULL;
}

// Runs in a signal handler, just before the program is killed.
static void report_host_access(const void *address)
{
    const struct cuemu_allocation allocation = cuemu_allocation_find(address);
    struct cuemu_trace trace;
    cuemu_trace_take(&trace);
    const struct cuemu_site site = cuemu_trace_site(&trace);
    if (!allocation.start) {
        cuemu_report(site, "error", "host code touches device memory that is not allocated, at %p",
                     address);
        return;
    }
    cuemu_report(site, "error",
                 "host code touches device memory, at offset %td of %zu bytes. Copy it with "
                 "cudaMemcpy, or allocate it with cudaMallocManaged",
                 (const char *)address - allocation.start, allocation.size);
    const struct cuemu_site origin = cuemu_trace_site(&allocation.allocated_at);
    if (origin.file)
        cuemu_report(origin, "note", "allocated here");
}

static void *obtain(size_t size, enum cudaMemoryType type)
{
    if (cuemu_hooks)
        return cuemu_hooks->allocate(size);
    void *memory = type == cudaMemoryTypeDevice ? cuemu_arena_allocate(size + GRANULE) : NULL;
    if (memory)
        cuemu_isolation_catch_faults(report_host_access);
    const bool is_paged = type != cudaMemoryTypeDevice && size >= PAGE;
    return memory ? memory : cuemu_heap_allocate(size, is_paged ? PAGE : GRANULE);
}

cudaError_t cuemu_allocate(void **memory, size_t size, enum cudaMemoryType type, unsigned flags)
{
    CUEMU_ENTER();
    CUEMU_REQUIRE(memory, cudaErrorInvalidValue);
    *memory = NULL;
    if (size == 0)
        return cudaSuccess;
    CUEMU_REQUIRE(size <= cuemu_total_memory() && allocated_size + size <= cuemu_total_memory(),
                  cudaErrorMemoryAllocation);
    struct cuemu_allocation allocation = {
        .start = obtain(size, type), .size = size, .type = type, .flags = flags
    };
    CUEMU_REQUIRE(allocation.start, cudaErrorMemoryAllocation);
    if (cuemu_is_isolated(allocation.start) && !cuemu_thread.on_device)
        cuemu_trace_take(&allocation.allocated_at);
    if (!cuemu_allocation_add(&allocation)) {
        cuemu_report(
                CUEMU_NO_SITE, "error",
                "memory at %p was given to free() while CUDA still knew it; it needs cudaFree, "
                "cudaFreeHost or cudaHostUnregister",
                (void *)allocation.start);
        abort();
    }
    allocated_size += size;
    *memory = allocation.start;
    return cudaSuccess;
}

size_t cuemu_allocated_size(void)
{
    return allocated_size;
}

static bool is_zero(const char *bytes, size_t size)
{
    return !*bytes && memcmp(bytes, bytes + 1, size - 1) == 0;
}

bool cuemu_allocation_add_variable(struct cuemu_allocation variable)
{
    if (!is_zero(variable.start, variable.size))
        variable.initial_value =
                memcpy(cuemu_allocated(malloc(variable.size)), variable.start, variable.size);
    const bool is_new = cuemu_allocation_add(&variable);
    if (!is_new)
        free(variable.initial_value);
    return is_new;
}

// A const variable lies in read-only memory. It never differs from its initial value, so it is
// never written here.
static void reset_variable(const struct cuemu_allocation *entry)
{
    if (entry->initial_value && memcmp(entry->start, entry->initial_value, entry->size) != 0)
        memcpy(entry->start, entry->initial_value, entry->size);
    else if (!entry->initial_value && !is_zero(entry->start, entry->size))
        memset(entry->start, 0, entry->size);
}

static void reset_entry(void *node)
{
    struct cuemu_allocation *entry = node;
    if (entry->owner == CUEMU_OWNED_BY_PROGRAM)
        reset_variable(entry);
    if (entry->owner == CUEMU_OWNED_BY_PROGRAM || has_flag(entry, CUEMU_SURVIVES_RESET))
        cuemu_allocated(tsearch(entry, &cuemu_allocations, compare));
    else
        release(entry);
}

void cuemu_allocations_reset(void)
{
    pthread_mutex_lock(&lock);
    void *old_table = cuemu_allocations;
    cuemu_allocations = NULL;
    tdestroy(old_table, reset_entry);
    pthread_mutex_unlock(&lock);
}
