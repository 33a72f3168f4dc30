// Which kind of memory a pointer is to.

#pragma once

#include <cuemu/grids.h>

inline unsigned __isShared(const void *address)
{
    return cuemu_is_shared(address);
}

inline unsigned __isLocal(const void *address)
{
    return cuemu_is_local(address);
}

inline unsigned __isGlobal(const void *address)
{
    return !__isShared(address) && !__isLocal(address);
}

#define CUEMU_FOR_PTX \
  __attribute__((error("cuda_emulation does not emulate the addresses that inline PTX takes")))

size_t __cvta_generic_to_shared(const void *) CUEMU_FOR_PTX;
size_t __cvta_generic_to_global(const void *) CUEMU_FOR_PTX;
