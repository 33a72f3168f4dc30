// Stream-ordered allocation, and the memory of graphs. Memory is allocated at the call and freed in
// its stream's order. A pool caches no memory: it only counts what is in use.

#include "queue/pool.h"

#include "memory/handle.h"
#include "base/report.h"
#include "base/status.h"
#include "memory/allocation.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <sys/param.h>

// A pool is never freed, as its memory may outlive it.
struct CUmemPoolHandle_st
{
    _Atomic uint64_t attributes[cudaMemPoolAttrUsedMemHigh + 1];
    bool is_destroyed;
};

struct block
{
    void *start;
    size_t size;
    cudaMemPool_t pool; // none for memory from cudaMalloc
    int holders;
    bool is_live;
    bool is_freed_by_its_graph;
    cudaStream_t stream; // the stream that last used the memory
};

struct removal
{
    struct cuemu_operation operation;
    void *memory;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *table;
static struct CUmemPoolHandle_st of_graphs;
static cudaMemPool_t default_pool;
static _Atomic cudaMemPool_t current_pool;

static cudaMemPool_t create_pool(void)
{
    cudaMemPool_t pool = cuemu_handle_create(CUEMU_POOL, sizeof *pool);
    for (int i = cudaMemPoolReuseFollowEventDependencies; i < cudaMemPoolAttrReleaseThreshold; ++i)
        pool->attributes[i] = 1;
    return pool;
}

__attribute__((constructor)) static void create_default_pool(void)
{
    current_pool = default_pool = create_pool();
}

static int compare(const void *a, const void *b)
{
    const uintptr_t first = (uintptr_t)((const struct block *)a)->start;
    const uintptr_t second = (uintptr_t)((const struct block *)b)->start;
    return (first > second) - (first < second);
}

static struct block *block_at(void *memory)
{
    struct block **node = tfind(&(struct block){ .start = memory }, &table, compare);
    return node ? *node : NULL;
}

static struct block read_block(void *memory)
{
    pthread_mutex_lock(&lock);
    const struct block *block = block_at(memory);
    const struct block copy = block ? *block : (struct block){ 0 };
    pthread_mutex_unlock(&lock);
    return copy;
}

static void add_block(struct block block)
{
    struct block *entry = cuemu_allocated(malloc(sizeof *entry));
    *entry = block;
    pthread_mutex_lock(&lock);
    cuemu_allocated(tsearch(entry, &table, compare));
    pthread_mutex_unlock(&lock); // NOLINT(clang-analyzer-unix.Malloc): the tree holds the entry
}

static void run_removal(const struct cuemu_operation *operation)
{
    void *memory = ((const struct removal *)operation)->memory;
    pthread_mutex_lock(&lock);
    struct block *block = block_at(memory);
    if (block)
        tdelete(block, &table, compare);
    pthread_mutex_unlock(&lock);
    free(block);
    cuemu_allocation_remove(memory);
}

static void remove_if_unused(struct block block)
{
    const struct removal removal = { { run_removal, sizeof removal, NULL }, block.start };
    if (!block.start || block.holders || block.is_live)
        return;
    if (block.stream)
        cuemu_stream_submit(block.stream, cuemu_operation_copy(&removal.operation));
    else
        run_removal(&removal.operation);
}

void cuemu_pooled_hold(void *memory, int change)
{
    pthread_mutex_lock(&lock);
    struct block *block = block_at(memory);
    if (block)
        block->holders += change;
    const struct block copy = block ? *block : (struct block){ 0 };
    pthread_mutex_unlock(&lock);
    remove_if_unused(copy);
}

static void count_use(cudaMemPool_t pool, uint64_t change)
{
    _Atomic uint64_t *it = pool->attributes;
    it[cudaMemPoolAttrReservedMemCurrent] = it[cudaMemPoolAttrUsedMemCurrent] += change;
    it[cudaMemPoolAttrUsedMemHigh] =
            MAX(it[cudaMemPoolAttrUsedMemHigh], it[cudaMemPoolAttrUsedMemCurrent]);
    it[cudaMemPoolAttrReservedMemHigh] =
            MAX(it[cudaMemPoolAttrReservedMemHigh], it[cudaMemPoolAttrUsedMemCurrent]);
}

cudaError_t cuemu_pooled_set_live(void *memory, bool is_live, cudaStream_t stream)
{
    struct block copy = { 0 };
    pthread_mutex_lock(&lock);
    struct block *block = block_at(memory);
    if (block && (is_live || block->is_live)) {
        if (block->pool && block->is_live != is_live)
            count_use(block->pool, is_live ? block->size : -block->size);
        block->is_live = is_live;
        block->stream = stream;
        copy = *block;
    }
    pthread_mutex_unlock(&lock);
    remove_if_unused(copy);
    return cuemu_result(copy.start ? cudaSuccess : cudaErrorInvalidValue);
}

bool cuemu_is_pooled(void *memory)
{
    return read_block(memory).start;
}

bool cuemu_pooled_is_live(void *memory)
{
    return read_block(memory).is_live;
}

void cuemu_pools_reset(void)
{
    current_pool = default_pool;
}

cudaError_t cuemu_check_pool_handle(cudaMemPool_t pool)
{
    CUEMU_TRY(cuemu_check_caller());
    return cuemu_handle_is(CUEMU_POOL, pool) && !pool->is_destroyed ? cudaSuccess
                                                                    : cudaErrorInvalidValue;
}

cudaError_t cuemu_graph_memory_allocate(void **memory, size_t size)
{
    CUEMU_REQUIRE(size, cudaErrorInvalidValue);
    CUEMU_TRY(cuemu_allocate(memory, size, cudaMemoryTypeDevice, CUEMU_SURVIVES_RESET));
    add_block((struct block){ .start = *memory, .size = size, .pool = &of_graphs, .holders = 1 });
    return cudaSuccess;
}

bool cuemu_is_graph_memory(void *memory)
{
    return read_block(memory).pool == &of_graphs;
}

cudaError_t cuemu_graph_memory_add_free(void *memory, bool is_in_own_graph)
{
    pthread_mutex_lock(&lock);
    struct block *block = block_at(memory);
    const bool is_allowed = block && !block->is_freed_by_its_graph;
    if (is_allowed)
        block->is_freed_by_its_graph = is_in_own_graph;
    pthread_mutex_unlock(&lock);
    return is_allowed ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t cuemu_pool_allocate(void **memory, size_t size, cudaMemPool_t pool, cudaStream_t stream)
{
    CUEMU_TRY(cuemu_allocate(memory, size, cudaMemoryTypeDevice, CUEMU_SURVIVES_RESET));
    if (!size || !memory)
        return cudaSuccess;
    add_block((struct block){ .start = *memory, .size = size, .pool = pool });
    return cuemu_pooled_set_live(*memory, true, stream);
}

cudaError_t cuemu_pool_free(void *memory, cudaStream_t stream)
{
    if (!cuemu_is_pooled(memory)) {
        const struct cuemu_allocation allocation = cuemu_allocation_find(memory);
        CUEMU_REQUIRE(cuemu_allocation_is_freed_by(&allocation, memory)
                              && allocation.type != cudaMemoryTypeHost,
                      cudaErrorInvalidValue);
        CUEMU_REQUIRE(allocation.type == cudaMemoryTypeDevice, cudaErrorNotSupported);
        add_block((struct block){ .start = memory, .is_live = true });
    }
    return cuemu_pooled_set_live(memory, false, stream);
}

cudaError_t cuemu_check_pool(const struct cudaMemPoolProps *it)
{
    CUEMU_REQUIRE(it && it->allocType == cudaMemAllocationTypePinned, cudaErrorInvalidValue);
    if (it->handleTypes != cudaMemHandleTypeNone || it->location.type > cudaMemLocationTypeDevice)
        return cuemu_refuse("a memory pool that is on the host or shared between processes");
#if CUDART_VERSION >= 12020
    if (it->maxSize)
        return cuemu_refuse("a memory pool with a maxSize");
#endif
    return it->location.type == cudaMemLocationTypeDevice && it->location.id == 0
            ? cudaSuccess
            : cudaErrorInvalidValue;
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t *created, const struct cudaMemPoolProps *properties)
{
    CUEMU_TRY(cuemu_check_caller());
    CUEMU_REQUIRE(created, cudaErrorInvalidValue);
    CUEMU_TRY(cuemu_check_pool(properties));
    *created = create_pool();
    return cudaSuccess;
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool)
{
    CUEMU_TRY(cuemu_check_pool_handle(pool));
    CUEMU_REQUIRE(pool != default_pool, cudaErrorInvalidValue);
    pool->is_destroyed = true;
    atomic_compare_exchange_strong(&current_pool, &pool, default_pool);
    return cudaSuccess;
}

static cudaError_t give_pool(cudaMemPool_t *result, cudaMemPool_t pool, int device)
{
    CUEMU_TRY(cuemu_check_caller());
    CUEMU_REQUIRE(result && device == 0, cudaErrorInvalidValue);
    *result = pool;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device)
{
    return give_pool(pool, default_pool, device);
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *pool, int device)
{
    return give_pool(pool, current_pool, device);
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool)
{
    CUEMU_TRY(cuemu_check_device(device));
    CUEMU_TRY(cuemu_check_pool_handle(pool));
    current_pool = pool;
    return cudaSuccess;
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t kept)
{
    (void)kept;
    return cuemu_result(cuemu_check_pool_handle(pool));
}

cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const struct cudaMemAccessDesc *list,
                                 size_t count)
{
    CUEMU_TRY(cuemu_check_pool_handle(pool));
    for (size_t i = 0; i < count; ++i)
        CUEMU_REQUIRE(list && list[i].location.id == 0
                              && list[i].flags == cudaMemAccessFlagsProtReadWrite,
                      cudaErrorInvalidDevice);
    return cudaSuccess;
}

// The attributes before cudaMemPoolAttrReleaseThreshold are ints.
cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void *value)
{
    CUEMU_TRY(cuemu_check_pool_handle(pool));
    CUEMU_REQUIRE(value && attribute > 0 && attribute <= cudaMemPoolAttrUsedMemHigh,
                  cudaErrorInvalidValue);
    if (attribute < cudaMemPoolAttrReleaseThreshold)
        *(int *)value = (int)pool->attributes[attribute];
    else
        *(uint64_t *)value = pool->attributes[attribute];
    return cudaSuccess;
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void *value)
{
    CUEMU_TRY(cuemu_check_pool_handle(pool));
    const bool is_high_mark =
            attribute == cudaMemPoolAttrReservedMemHigh || attribute == cudaMemPoolAttrUsedMemHigh;
    CUEMU_REQUIRE(value
                          && (is_high_mark ? !*(uint64_t *)value
                                           : attribute > 0
                                              && attribute <= cudaMemPoolAttrReleaseThreshold),
                  cudaErrorInvalidValue);
    pool->attributes[attribute] =
            attribute < cudaMemPoolAttrReleaseThreshold ? *(int *)value != 0 : *(uint64_t *)value;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetGraphMemAttribute(int device, enum cudaGraphMemAttributeType attribute,
                                           void *value)
{
    CUEMU_TRY(cuemu_check_device(device));
    CUEMU_REQUIRE(value && attribute <= cudaGraphMemAttrReservedMemHigh, cudaErrorInvalidValue);
    const bool is_high_mark = attribute == cudaGraphMemAttrUsedMemHigh
            || attribute == cudaGraphMemAttrReservedMemHigh;
    *(uint64_t *)value = of_graphs.attributes[is_high_mark ? cudaMemPoolAttrUsedMemHigh
                                                           : cudaMemPoolAttrUsedMemCurrent];
    return cudaSuccess;
}

cudaError_t cudaDeviceGraphMemTrim(int device)
{
    return cuemu_check_device(device);
}
