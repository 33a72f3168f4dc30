// The calls that take a __device__, __constant__ or __managed__ variable.

#include "memory/allocation.h"
#include "memory/copy.h"
#include "base/hooks.h"
#include "base/report.h"
#include "base/status.h"

static cudaError_t find_symbol(struct cuemu_allocation *found, const void *symbol)
{
    CUEMU_ENTER();
    *found = cuemu_allocation_find(symbol);
    if (symbol && found->start == symbol && found->owner == CUEMU_OWNED_BY_PROGRAM)
        return cudaSuccess;
    cuemu_report(CUEMU_NO_SITE, "note",
                 "%p is no device symbol; a variable template cannot be used as one here", symbol);
    return cudaErrorInvalidSymbol;
}

cudaError_t cudaGetSymbolAddress(void **address, const void *symbol)
{
    struct cuemu_allocation found;
    CUEMU_TRY(find_symbol(&found, symbol));
    CUEMU_REQUIRE(address, cudaErrorInvalidValue);
    *address = found.start;
    return cudaSuccess;
}

cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol)
{
    struct cuemu_allocation found;
    CUEMU_TRY(find_symbol(&found, symbol));
    CUEMU_REQUIRE(size, cudaErrorInvalidValue);
    *size = found.size;
    return cudaSuccess;
}

cudaError_t cuemu_check_symbol_copy(const void *symbol, size_t offset, size_t size,
                                    enum cudaMemcpyKind kind, enum cudaMemcpyKind with_host)
{
    struct cuemu_allocation found;
    CUEMU_TRY(find_symbol(&found, symbol));
    CUEMU_HOOK(covers(symbol, offset + size));
    CUEMU_REQUIRE(offset <= found.size && size <= found.size - offset, cudaErrorInvalidValue);
    CUEMU_REQUIRE(kind == with_host || kind == cudaMemcpyDeviceToDevice
                          || kind == cudaMemcpyDefault,
                  cudaErrorInvalidMemcpyDirection);
    return cudaSuccess;
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset,
                               enum cudaMemcpyKind kind)
{
    CUEMU_TRY(cuemu_check_symbol_copy(symbol, offset, size, kind, cudaMemcpyHostToDevice));
    return cudaMemcpy((char *)symbol + offset, from, size, kind);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size,
                                    size_t offset, enum cudaMemcpyKind kind, cudaStream_t stream)
{
    CUEMU_TRY(cuemu_check_symbol_copy(symbol, offset, size, kind, cudaMemcpyHostToDevice));
    return cudaMemcpyAsync((char *)symbol + offset, from, size, kind, stream);
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset,
                                 enum cudaMemcpyKind kind)
{
    CUEMU_TRY(cuemu_check_symbol_copy(symbol, offset, size, kind, cudaMemcpyDeviceToHost));
    return cudaMemcpy(to, (const char *)symbol + offset, size, kind);
}

cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream)
{
    CUEMU_TRY(cuemu_check_symbol_copy(symbol, offset, size, kind, cudaMemcpyDeviceToHost));
    return cudaMemcpyAsync(to, (const char *)symbol + offset, size, kind, stream);
}
