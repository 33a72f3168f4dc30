// Finding a __device__, __constant__ or __managed__ variable by the address that host code knows.

#include "memory/symbol.h"

#include "base/hooks.h"
#include "base/status.h"

#include <cuemu/grids.h>

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

// Symbols whose ranges on the host overlap compare equal.
struct symbol
{
    const char *on_host;
    size_t size;
    void *on_device;
    const char *name;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *table;

static int compare(const void *a, const void *b)
{
    const struct symbol *first = a;
    const struct symbol *second = b;
    const uintptr_t distance = (uintptr_t)first->on_host - (uintptr_t)second->on_host;
    if (distance < second->size || -distance < first->size)
        return 0;
    return (uintptr_t)first->on_host < (uintptr_t)second->on_host ? -1 : 1;
}

static struct symbol *symbol_at(const void *on_host)
{
    struct symbol **node =
            tfind(&(struct symbol){ .on_host = on_host, .size = 1 }, &table, compare);
    return node ? *node : NULL;
}

const char *cuemu_host_copy_at(const void *address)
{
    pthread_mutex_lock(&lock);
    const struct symbol *it = symbol_at(address);
    const char *name = it && it->on_host != it->on_device ? it->name : NULL;
    pthread_mutex_unlock(&lock);
    return name;
}

// Each file that has an inline variable adds it, and removes it.
void cuemu_add_symbol(void *address, void *on_host, size_t size, const char *name, bool is_managed,
                      bool is_constant)
{
    const struct cuemu_allocation variable = { .start = address,
                                               .size = size,
                                               .type = is_managed ? cudaMemoryTypeManaged
                                                                  : cudaMemoryTypeDevice,
                                               .owner = CUEMU_OWNED_BY_PROGRAM,
                                               .name = name,
                                               .on_host = on_host,
                                               .is_constant = is_constant };
    if (size == 0 || !cuemu_allocation_add_variable(variable))
        return;
    struct symbol *symbol = cuemu_allocated(malloc(sizeof *symbol));
    *symbol = (struct symbol){ on_host, size, address, name };
    pthread_mutex_lock(&lock);
    const bool is_new = *(void **)cuemu_allocated(tsearch(symbol, &table, compare)) == symbol;
    pthread_mutex_unlock(&lock);
    if (!is_new)
        free(symbol);
    else if (on_host != address)
        CUEMU_HOOK(added_host_copy(on_host, size, name));
} // NOLINT(clang-analyzer-unix.Malloc): the tree holds the entry

void cuemu_symbol_remove(void *address)
{
    char *on_host = cuemu_allocation_find(address).on_host;
    pthread_mutex_lock(&lock);
    struct symbol *symbol = symbol_at(on_host);
    if (symbol)
        tdelete(symbol, &table, compare);
    pthread_mutex_unlock(&lock);
    if (symbol && on_host != address)
        CUEMU_HOOK(removed(on_host, CUEMU_OWNED_BY_PROGRAM));
    free(symbol);
    cuemu_allocation_remove(address);
}

bool cuemu_is_constant(const void *address)
{
    return cuemu_allocation_find(address).is_constant;
}

cudaError_t cuemu_find_symbol(struct cuemu_allocation *found, const void *symbol)
{
    CUEMU_ENTER();
    pthread_mutex_lock(&lock);
    const struct symbol *entry = symbol_at(symbol);
    const void *on_device = entry && entry->on_host == symbol ? entry->on_device : NULL;
    pthread_mutex_unlock(&lock);
    *found = cuemu_allocation_find(on_device);
    return on_device ? cudaSuccess : cudaErrorInvalidSymbol;
}

cudaError_t cuemu_locate_symbol_copy(char **place, const void *symbol, size_t offset, size_t size,
                                     enum cudaMemcpyKind kind, enum cudaMemcpyKind with_host)
{
    struct cuemu_allocation found;
    *place = NULL;
    if (size == 0)
        return cudaSuccess;
    CUEMU_TRY(cuemu_find_symbol(&found, symbol));
    CUEMU_HOOK(covers(found.start, offset + size, false));
    CUEMU_REQUIRE(offset <= found.size && size <= found.size - offset, cudaErrorInvalidValue);
    CUEMU_REQUIRE(kind == with_host || kind == cudaMemcpyDeviceToDevice
                          || kind == cudaMemcpyDefault,
                  cudaErrorInvalidMemcpyDirection);
    *place = found.start + offset;
    return cudaSuccess;
}
