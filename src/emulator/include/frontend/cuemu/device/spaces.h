// Which kind of memory a pointer is to, and its address within that kind.

#pragma once

#include <cuemu/grids.h>
#include <cuemu/kernel.h>

inline unsigned __isShared(const void *address)
{
    return cuemu_is_shared(address);
}

inline unsigned __isLocal(const void *address)
{
    return cuemu_is_local(address);
}

inline unsigned __isConstant(const void *address)
{
    return cuemu_is_constant(address);
}

inline unsigned __isGlobal(const void *address)
{
    return !__isShared(address) && !__isLocal(address) && !__isConstant(address);
}

// libcu++ has this in branches that few programs take, so it is refused only when it runs.
CUEMU_BUILTIN unsigned __isGridConstant(const void *, cuemu_site site = CUEMU_CALLER)
{
    cuemu_trap(cudaErrorIllegalInstruction, site,
               "cuda_emulation does not emulate __isGridConstant");
}

// There are no clusters, so each block is one.
inline unsigned __isClusterShared(const void *address)
{
    return __isShared(address);
}

inline unsigned __isCtaShared(const void *address)
{
    return __isShared(address);
}

inline size_t __cvta_generic_to_shared(const void *address)
{
    return cuemu_shared_offset(address);
}

CUEMU_BUILTIN void *__cvta_shared_to_generic(size_t offset, cuemu_site site = CUEMU_CALLER)
{
    return cuemu_shared_address(uint32_t(offset), site);
}

// The toolkit's headers declare it again in their namespaces, where g++ does not see that it is
// inline.
extern "C" __attribute__((used)) inline unsigned __nvvm_get_smem_pointer(void *address)
{
    return cuemu_shared_offset(address);
}

#define CUEMU_PLAIN_ADDRESSES(space)                           \
  inline size_t __cvta_generic_to_##space(const void *address) \
  {                                                            \
    return reinterpret_cast<size_t>(address);                  \
  }                                                            \
  inline void *__cvta_##space##_to_generic(size_t address)     \
  {                                                            \
    return reinterpret_cast<void *>(address);                  \
  }

CUEMU_PLAIN_ADDRESSES(global)
CUEMU_PLAIN_ADDRESSES(local)
CUEMU_PLAIN_ADDRESSES(constant)
CUEMU_PLAIN_ADDRESSES(grid_constant)
