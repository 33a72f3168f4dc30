#ifndef CUEMU_SYMBOL_H
#define CUEMU_SYMBOL_H

#include "memory/allocation.h"

cudaError_t cuemu_find_symbol(struct cuemu_allocation *found, const void *symbol);
// Checks a copy to or from a symbol, and gives its address on the device. with_host is the
// cudaMemcpyKind of such a copy if the other end is on the host.
cudaError_t cuemu_locate_symbol_copy(char **place, const void *symbol, size_t offset, size_t size,
                                     enum cudaMemcpyKind kind, enum cudaMemcpyKind with_host);
// The name of the variable whose copy on the host holds an address, or NULL.
const char *cuemu_host_copy_at(const void *address);
void cuemu_symbol_remove(void *address);

#endif
