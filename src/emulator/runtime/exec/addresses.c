// Host and device share one process, so a kernel could follow any pointer. The lowering has it ask
// here first. Memory is the host's if it is mapped, and is none of the kinds that a GPU can reach.

#include "base/hooks.h"
#include "base/report.h"
#include "base/tools.h"
#include "exec/kernels.h"
#include "exec/shared.h"
#include "exec/worker.h"
#include "memory/isolation.h"
#include "memory/symbol.h"

#include <cuemu/addresses.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LOWEST_ADDRESS = 65536, SLACK = 512, KNOWN_RANGES = 16, KNOWN_FUNCTIONS = 61 };

static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
static struct cuemu_module *modules;

// What was found in this launch; cuemu_thread.known_ranges counts the ranges.
static CUEMU_THREAD_LOCAL struct cuemu_range ranges[KNOWN_RANGES];
static CUEMU_THREAD_LOCAL const void *functions[KNOWN_FUNCTIONS];

void cuemu_add_module(struct cuemu_module *module)
{
    pthread_rwlock_wrlock(&lock);
    module->next = modules;
    modules = module;
    pthread_rwlock_unlock(&lock);
}

void cuemu_remove_module(const struct cuemu_module *module)
{
    pthread_rwlock_wrlock(&lock);
    struct cuemu_module **link = &modules;
    while (*link && *link != module)
        link = &(*link)->next;
    if (*link)
        *link = module->next;
    pthread_rwlock_unlock(&lock);
}

// A pointer to the end counts, as a kernel may come to its memory from there.
static bool holds(struct cuemu_range range, const void *address)
{
    return range.size && (uintptr_t)address - range.start <= range.size;
}

static struct cuemu_range static_data_at(const char *address)
{
    struct cuemu_range found = { 0, 0 };
    pthread_rwlock_rdlock(&lock);
    for (const struct cuemu_module *it = modules; it; it = it->next) {
        for (size_t i = 0; i < sizeof it->sections / sizeof *it->sections; ++i) {
            const uintptr_t start = (uintptr_t)it->sections[i][0];
            const uintptr_t size = (uintptr_t)it->sections[i][1] - start;
            if ((uintptr_t)address - start < size)
                found = (struct cuemu_range){ start, size - 1 };
        }
    }
    pthread_rwlock_unlock(&lock);
    return found;
}

// As on a GPU, a small overrun of an allocation goes unnoticed.
static struct cuemu_range allocation_at(const char *address)
{
    const size_t distances[] = { 0, 1, (uintptr_t)address % SLACK };
    for (size_t i = 0; i < sizeof distances / sizeof *distances; ++i) {
        const struct cuemu_allocation it = cuemu_allocation_find(address - distances[i]);
        const size_t slack = it.owner == CUEMU_OWNED_BY_RUNTIME ? SLACK - 1 : 0;
        const struct cuemu_range range = { (uintptr_t)it.start, it.size + slack };
        if (it.start && it.owner != CUEMU_OWNED_BY_PROGRAM && holds(range, address))
            return range;
    }
    return (struct cuemu_range){ 0, 0 };
}

static struct cuemu_range reachable_range_at(const char *address)
{
    const struct cuemu_range own[] = { { 0, LOWEST_ADDRESS },
                                       cuemu_block_memory_at(address),
                                       cuemu_shared_range_at(address),
                                       cuemu_worker->scratch,
                                       { (uintptr_t)&threadIdx, sizeof threadIdx },
                                       { (uintptr_t)&blockIdx, sizeof blockIdx },
                                       { (uintptr_t)&blockDim, sizeof blockDim },
                                       { (uintptr_t)&gridDim, sizeof gridDim } };
    for (size_t i = 0; i < sizeof own / sizeof *own; ++i) {
        if (holds(own[i], address))
            return own[i];
    }
    const struct cuemu_range allocation = allocation_at(address);
    return allocation.size ? allocation : static_data_at(address);
}

// The tools have checks of their own, and memory of their own for a kernel's variables.
static void learn_device_memory(void)
{
    const struct cuemu_range isolated = cuemu_isolated_range();
    const bool is_checked = isolated.size && !cuemu_hooks;
    cuemu_thread.device_start = is_checked ? isolated.start : 0;
    cuemu_thread.device_size = is_checked ? isolated.size : UINTPTR_MAX;
}

__attribute__((noinline)) static bool look_up(const char *address)
{
    if (!cuemu_thread.device_size)
        learn_device_memory();
    if (!cuemu_worker || cuemu_is_device_memory(address))
        return false;
    const struct cuemu_range range = reachable_range_at(address);
    if (range.size) {
        ranges[cuemu_thread.known_ranges++ % KNOWN_RANGES] = range;
        return false;
    }
    // An address that is not mapped faults by itself.
    const size_t offset = (uintptr_t)address % (size_t)getpagesize();
    return mincore((void *)(address - offset), 1, &(unsigned char){ 0 }) == 0;
}

bool cuemu_is_host_memory(const void *address)
{
    if (cuemu_is_device_memory(address))
        return false;
    for (uint64_t i = 0; i < cuemu_thread.known_ranges && i < KNOWN_RANGES; ++i) {
        if (holds(ranges[i], address))
            return false;
    }
    return look_up(address);
}

__attribute__((noinline)) _Noreturn static void refuse(const void *address, struct cuemu_site site)
{
    char text[512];
    const char *variable = cuemu_host_copy_at(address);
    if (variable)
        snprintf(text, sizeof text,
                 "illegal memory access: the kernel was given the host's address of '%s'; use "
                 "cudaGetSymbolAddress",
                 variable);
    else
        snprintf(text, sizeof text,
                 "illegal memory access: the kernel follows a pointer to plain host memory, at "
                 "%p; allocate that with cudaMalloc or cudaMallocManaged, and construct an "
                 "object with virtual functions in a kernel",
                 address);
    cuemu_trap(cudaErrorIllegalAddress, site, text);
}

void cuemu_refuse_host_memory(const void *address, struct cuemu_site site)
{
    if (cuemu_is_host_memory(address))
        refuse(address, site);
}

static bool is_device_function(const void *address)
{
    bool is_found = false;
    pthread_rwlock_rdlock(&lock);
    for (const struct cuemu_module *it = modules; it && !is_found; it = it->next) {
        for (const void *const *function = it->functions; *function; ++function)
            is_found |= *function == address;
    }
    pthread_rwlock_unlock(&lock);
    return is_found;
}

// A kernel may launch another by the address that the host has for it.
void cuemu_refuse_host_function(const void *address, struct cuemu_site site)
{
    const void **known = &functions[(uintptr_t)address % KNOWN_FUNCTIONS];
    if (*known == address || !cuemu_worker || cuemu_hooks)
        return;
    if (!is_device_function(address)
        && cuemu_find_kernel(&(struct cuemu_kernel *){ NULL }, address) != cudaSuccess) {
        cuemu_trap(cudaErrorIllegalAddress, site,
                   "the kernel calls an address that is not a device function's; take the address "
                   "in device code, or copy it from a __device__ variable");
    }
    *known = address;
}
