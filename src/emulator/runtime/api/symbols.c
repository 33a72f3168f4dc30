// The calls that take a __device__, __constant__ or __managed__ variable.

#include "base/status.h"
#include "memory/symbol.h"
#include "queue/stream.h"

void cuemu_remove_symbol(void *address)
{
    cuemu_wait_before_unloading();
    cuemu_symbol_remove(address);
}

cudaError_t cudaGetSymbolAddress(void **address, const void *symbol)
{
    struct cuemu_allocation found;
    CUEMU_TRY(cuemu_find_symbol(&found, symbol));
    CUEMU_REQUIRE(address, cudaErrorInvalidValue);
    *address = found.start;
    return cudaSuccess;
}

cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol)
{
    struct cuemu_allocation found;
    CUEMU_TRY(cuemu_find_symbol(&found, symbol));
    CUEMU_REQUIRE(size, cudaErrorInvalidValue);
    *size = found.size;
    return cudaSuccess;
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset,
                               enum cudaMemcpyKind kind)
{
    char *place = NULL;
    CUEMU_TRY(cuemu_locate_symbol_copy(&place, symbol, offset, size, kind, cudaMemcpyHostToDevice));
    return cudaMemcpy(place, from, size, kind);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size,
                                    size_t offset, enum cudaMemcpyKind kind, cudaStream_t stream)
{
    char *place = NULL;
    CUEMU_TRY(cuemu_locate_symbol_copy(&place, symbol, offset, size, kind, cudaMemcpyHostToDevice));
    return cudaMemcpyAsync(place, from, size, kind, stream);
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset,
                                 enum cudaMemcpyKind kind)
{
    char *place = NULL;
    CUEMU_TRY(cuemu_locate_symbol_copy(&place, symbol, offset, size, kind, cudaMemcpyDeviceToHost));
    return cudaMemcpy(to, place, size, kind);
}

cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream)
{
    char *place = NULL;
    CUEMU_TRY(cuemu_locate_symbol_copy(&place, symbol, offset, size, kind, cudaMemcpyDeviceToHost));
    return cudaMemcpyAsync(to, place, size, kind, stream);
}
