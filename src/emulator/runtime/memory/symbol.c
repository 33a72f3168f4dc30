// Finding a __device__, __constant__ or __managed__ variable by its address.

#include "memory/symbol.h"

#include "base/hooks.h"
#include "base/status.h"

#include <cuemu/grids.h>

bool cuemu_is_constant(const void *address)
{
    return cuemu_allocation_find(address).is_constant;
}

cudaError_t cuemu_find_symbol(struct cuemu_allocation *found, const void *symbol)
{
    CUEMU_ENTER();
    *found = cuemu_allocation_find(symbol);
    return symbol && found->start == symbol && found->owner == CUEMU_OWNED_BY_PROGRAM
            ? cudaSuccess
            : cudaErrorInvalidSymbol;
}

cudaError_t cuemu_check_symbol_copy(const void *symbol, size_t offset, size_t size,
                                    enum cudaMemcpyKind kind, enum cudaMemcpyKind with_host)
{
    struct cuemu_allocation found;
    if (size == 0)
        return cudaSuccess;
    CUEMU_TRY(cuemu_find_symbol(&found, symbol));
    CUEMU_HOOK(covers(symbol, offset + size, false));
    CUEMU_REQUIRE(offset <= found.size && size <= found.size - offset, cudaErrorInvalidValue);
    CUEMU_REQUIRE(kind == with_host || kind == cudaMemcpyDeviceToDevice
                          || kind == cudaMemcpyDefault,
                  cudaErrorInvalidMemcpyDirection);
    return cudaSuccess;
}
